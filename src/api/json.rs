//! Writes the very bytes that `serde_json` would, with fewer instructions.
//!
//! `serde_json` looks for characters to escape a byte at a time, in field names too, and that was
//! the largest cost of a fresh reply. Here field names are copied as they are, a string is tested
//! whole, and whatever is rare is left to `serde_json`.

use std::fmt::{self, Display, Write};

use serde::Serialize;
use serde::ser::{self, Serializer};
use serde_json::Error;

type Written = Result<(), Error>;

pub fn to_vec(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    // Room for the outcome of a usual plan on the largest dealt board.
    let mut json = Json(Vec::with_capacity(4096));
    value.serialize(&mut json)?;
    // So every reply of every test checks this file.
    debug_assert_eq!(str::from_utf8(&json.0), Ok(&*serde_json::to_string(value)?));
    Ok(json.0)
}

struct Json(Vec<u8>);

#[inline]
fn needs_escapes(text: &[u8]) -> bool {
    // With no early exit, the compiler tests a whole block at once.
    fn block_needs(block: &[u8]) -> bool {
        block.iter().fold(false, |found, &it| found | (it < b' ') | (it == b'"') | (it == b'\\'))
    }
    fn in_blocks<const SIZE: usize>(text: &[u8]) -> bool {
        let found = text.last_chunk::<SIZE>().is_some_and(|it| block_needs(it));
        text.as_chunks::<SIZE>().0.iter().fold(found, |found, it| found | block_needs(it))
    }
    match text.len() {
        16.. => in_blocks::<16>(text),
        4.. => in_blocks::<4>(text),
        _ => block_needs(text),
    }
}

impl Json {
    fn by_serde_json(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        serde_json::to_writer(&mut self.0, value)
    }

    #[inline(always)]
    fn put(&mut self, text: &str) -> Written {
        self.0.extend_from_slice(text.as_bytes());
        Ok(())
    }

    #[inline(always)]
    fn name(&mut self, name: &'static str) -> Written {
        self.0.reserve(name.len() + 3);
        self.put("\"")?;
        self.put(name)?;
        self.put("\":")
    }

    /// Every item ends in a comma, and [`Self::close`] takes back the last.
    #[inline(always)]
    fn item(&mut self, value: &(impl Serialize + ?Sized)) -> Written {
        value.serialize(&mut *self)?;
        self.put(",")
    }

    #[inline(always)]
    fn open(&mut self, bracket: &str) -> Result<&mut Self, Error> {
        self.put(bracket).map(|()| self)
    }

    #[inline(always)]
    fn close(&mut self, brackets: &str) -> Written {
        self.0.pop_if(|last| *last == b',');
        self.put(brackets)
    }
}

impl Write for Json {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.put(text).map_err(|_| fmt::Error)
    }
}

macro_rules! integers {
    ($($method:ident: $type:ty),*) => {$(
        #[inline]
        fn $method(self, value: $type) -> Written {
            match value {
                0..10 => self.0.push(b'0' + value as u8),
                _ => self.put(itoa::Buffer::new().format(value))?,
            }
            Ok(())
        }
    )*};
}

macro_rules! rare {
    ($($method:ident: $type:ty),*) => {$(
        fn $method(self, value: $type) -> Written {
            self.by_serde_json(&value)
        }
    )*};
}

impl Serializer for &mut Json {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers!(serialize_u8: u8, serialize_u16: u16, serialize_u32: u32, serialize_u64: u64);
    rare!(serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_i64: i64);
    rare!(serialize_f32: f32, serialize_f64: f64, serialize_char: char, serialize_bytes: &[u8]);

    #[inline]
    fn serialize_bool(self, value: bool) -> Written {
        if value { self.put("true") } else { self.put("false") }
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Written {
        if needs_escapes(text.as_bytes()) {
            return self.by_serde_json(text);
        }
        self.put("\"")?;
        self.put(text)?;
        self.put("\"")
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Written {
        let start = self.0.len();
        self.put("\"")?;
        write!(self, "{value}").map_err(ser::Error::custom)?;
        if needs_escapes(&self.0[start + 1..]) {
            self.0.truncate(start);
            return self.by_serde_json(&value.to_string());
        }
        self.put("\"")
    }

    #[inline]
    fn serialize_unit(self) -> Written {
        self.put("null")
    }

    #[inline]
    fn serialize_none(self) -> Written {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_unit_struct(self, _: &str) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Written {
        self.serialize_str(variant)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        self.open("{")?.name(variant)?;
        value.serialize(&mut *self)?;
        self.put("}")
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.open("[")
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.open("[")
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.open("[")
    }

    fn serialize_tuple_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.open("{")?.name(name)?;
        self.open("[")
    }

    #[inline]
    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.open("{")
    }

    #[inline]
    fn serialize_struct(self, _: &str, _: usize) -> Result<Self, Error> {
        self.open("{")
    }

    fn serialize_struct_variant(
        self,
        _: &str,
        _: u32,
        name: &'static str,
        _: usize,
    ) -> Result<Self, Error> {
        self.open("{")?.name(name)?;
        self.open("{")
    }
}

macro_rules! compound {
    ($trait:ident::$method:ident($($name:ident)?) $brackets:literal) => {
        impl ser::$trait for &mut Json {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Written {
                $(self.name($name)?;)?
                self.item(value)
            }

            #[inline]
            fn end(self) -> Written {
                self.close($brackets)
            }
        }
    };
}

compound!(SerializeSeq::serialize_element() "]");
compound!(SerializeTuple::serialize_element() "]");
compound!(SerializeTupleStruct::serialize_field() "]");
compound!(SerializeTupleVariant::serialize_field() "]}");
compound!(SerializeStruct::serialize_field(name) "}");
compound!(SerializeStructVariant::serialize_field(name) "}}");

impl ser::SerializeMap for &mut Json {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        let start = self.0.len();
        key.serialize(&mut **self)?;
        if self.0[start] != b'"' {
            self.0.insert(start, b'"');
            self.put("\"")?;
        }
        self.put(":")
    }

    #[inline]
    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.item(value)
    }

    #[inline]
    fn end(self) -> Written {
        self.close("}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    enum Shape {
        Unit,
        Newtype(Option<u8>),
        Tuple(i8, f32),
        Struct { list: Vec<u64>, map: BTreeMap<u16, ()> },
    }

    #[test]
    fn every_shape_and_character_is_written_as_serde_json_does() {
        let with_padding = |it| (0..40).map(move |at| format!("{:at$}{it}{:1$}", "", at % 7));
        let texts = Vec::from_iter(('\0'..='é').flat_map(with_padding));
        let shapes = [
            Shape::Unit,
            Shape::Newtype(None),
            Shape::Tuple(-1, 0.5),
            Shape::Struct { list: vec![], map: [].into() },
            Shape::Struct { list: vec![0, 9, 10, u64::MAX], map: [(7, ()), (70, ())].into() },
        ];
        let value = (texts, shapes, format_args!("{}\"", 1), format_args!("{},", 1), true);
        assert_eq!(to_vec(&value).unwrap(), serde_json::to_vec(&value).unwrap());
    }
}
