//! The console's memory, as hex or as raw bytes.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::api::problem::{Code, Problem};
use crate::game::MEMORY_BYTES;
use crate::game::notation::{is_blank, unfenced};

pub type Ram = Box<[u8; MEMORY_BYTES]>;

/// The console's 2,048 bytes of RAM, from address 0.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a body in the OpenAPI document")]
pub struct RawDump(Ram);

/// Hex digits of either case, with any blanks or commas between them.
pub fn from_hex(text: &str) -> Result<Ram, Problem> {
    let digit = |(place, symbol): (usize, char)| {
        symbol.to_digit(16).ok_or_else(|| {
            let address = place / 2;
            Problem::invalid(format!(
                "{symbol:?}, at ${address:04X}, is not a hex digit; give 0 to F"
            ))
        })
    };
    let symbols = unfenced(text).chars().filter(|&it| !is_blank(it) && it != ',');
    let digits = symbols.enumerate().map(digit).collect::<Result<Vec<_>, _>>()?;
    let bytes = Vec::from_iter(digits.chunks_exact(2).map(|pair| (16 * pair[0] + pair[1]) as u8));
    bytes.try_into().ok().filter(|_| digits.len() == 2 * MEMORY_BYTES).ok_or_else(|| {
        let given = digits.len();
        Problem::invalid(format!("there are {given} hex digits; give 4096, for $0000 to $07FF"))
    })
}

/// Reads a body that is a raw dump, or hex: alone, or as `ram` in a form or a JSON object.
pub fn from_body(body: &[u8]) -> Result<Ram, Problem> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Named {
        ram: String,
    }
    if let Ok(raw) = body.to_vec().try_into() {
        return Ok(raw);
    }
    let text = str::from_utf8(body).ok().filter(|it| it.len() > MEMORY_BYTES && !it.contains('\0'));
    let Some(text) = text else {
        let detail = format!("the body has {} bytes; send the 2048 of $0000 to $07FF", body.len());
        return Err(Problem::new(Code::InvalidBody, detail));
    };
    let in_json = serde_json::from_str(text).ok().map(|Named { ram }| ram);
    let in_form =
        || form_urlencoded::parse(body).find(|(name, _)| name == "ram").map(|it| it.1.into());
    from_hex(&in_json.or_else(in_form).unwrap_or_else(|| text.to_owned()))
}
