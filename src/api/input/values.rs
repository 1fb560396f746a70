//! Reads one parameter's value.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde_json::Value as Json;

use crate::api::problem::{Problem, excerpt};
use crate::api::settings::Settings;
use crate::game::notation::{is_blank, plain};
use crate::game::{Board, Cookie, Generator, Plan};
use crate::replies::words::Word;

pub enum Value<'a> {
    /// From a query or a form, or a JSON string or number.
    Text(Cow<'a, str>),
    /// A JSON array or object, not yet parsed.
    Json(&'a str),
}

impl Value<'_> {
    /// The value in ASCII, if it was typed on a full-width keyboard.
    pub(super) fn narrowed(self) -> Self {
        match self {
            Self::Text(text) if !text.is_ascii() => Self::Text(plain(&text).into_owned().into()),
            value => value,
        }
    }

    /// The value as it was written, without the blanks round it.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text.trim_matches(is_blank),
            Self::Json(json) => json,
        }
    }

    fn is_not(&self, wanted: impl std::fmt::Display) -> Problem {
        match self.text() {
            "" => Problem::invalid(format!("the value is empty; give {wanted}")),
            text => Problem::invalid(format!("{:?} cannot be read; give {wanted}", excerpt(text))),
        }
    }
}

/// The digits of a whole number. Lua and spreadsheets may write one as `5.0`.
fn digits(text: &str) -> Option<&str> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let text = text.strip_suffix(".0").unwrap_or(text);
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
}

pub fn number<T>(value: &Value, range: RangeInclusive<T>) -> Result<T, Problem>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    let number =
        digits(value.text()).and_then(|it| it.parse().ok()).filter(|it| range.contains(it));
    let (least, most) = (range.start(), range.end());
    number.ok_or_else(|| value.is_not(format_args!("a whole number from {least} to {most}")))
}

/// A whole number of any length, mod 256.
pub fn menu_count(value: &Value) -> Result<u8, Problem> {
    let digits = digits(value.text()).ok_or_else(|| value.is_not("a whole number from 0 up"))?;
    Ok(digits.bytes().fold(0, |count: u8, digit| count.wrapping_mul(10).wrapping_add(digit - b'0')))
}

pub fn generator(value: &Value) -> Result<Generator, Problem> {
    let text = value.text();
    let byte = match ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix)) {
        Some(hex) => u8::from_str_radix(hex, 16).ok().filter(|_| !hex.starts_with('+')),
        None => digits(text).and_then(|digits| digits.parse().ok()),
    };
    byte.map(Generator).ok_or_else(|| value.is_not("a byte, written as 195, 0xC3 or $C3"))
}

pub fn choice<T: Copy>(
    value: &Value,
    choices: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, Problem> {
    let chosen = choices.iter().find(|&&it| name(it).eq_ignore_ascii_case(value.text()));
    chosen.copied().ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|&it| name(it)).collect();
        value.is_not(format_args!("one of {}", names.join(", ")))
    })
}

pub fn word<T: Word>(value: &Value, _: &Settings) -> Result<T, Problem> {
    choice(value, T::CHOICES, T::word)
}

pub fn column_slots(value: &Value) -> Result<[Option<Cookie>; 8], Problem> {
    let symbols = value.text().chars().filter(|&it| !is_blank(it) && it != ',');
    let slot = |it| if it == '.' { Some(None) } else { Cookie::from_letter(it).map(Some) };
    let slots = symbols.map(slot).collect::<Option<Vec<_>>>().and_then(|it| it.try_into().ok());
    slots.ok_or_else(|| value.is_not("eight letters with . for an empty slot, such as ....HFDH"))
}

/// A row and a column, written as `1,2`.
pub fn read_cell(text: &str) -> Option<(usize, usize)> {
    let parts = text.split(|it| is_blank(it) || ",;()[]".contains(it)).filter(|it| !it.is_empty());
    let mut numbers = parts.map(|part| digits(part)?.parse().ok());
    let cell = (numbers.next()??, numbers.next()??);
    numbers.next().is_none().then_some(cell)
}

/// A JSON string or number as text.
fn scalar(json: &Json) -> Option<String> {
    match json {
        Json::String(text) => Some(text.trim_matches(is_blank).to_owned()),
        Json::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn cell(value: &Value) -> Result<(usize, usize), Problem> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Cell {
        row: Json,
        column: Json,
    }
    let from_json = || {
        let Cell { row, column } = serde_json::from_str(value.text()).ok()?;
        let index = |json| digits(&scalar(json)?)?.parse().ok();
        Some((index(&row)?, index(&column)?))
    };
    read_cell(value.text()).or_else(from_json).ok_or_else(|| {
        value.is_not(r#"a row from the top and a column, from 0: 1,2 or {"row": 1, "column": 2}"#)
    })
}

/// One row of a board that was given as an array.
fn row_text(row: &Json) -> Option<String> {
    let symbol = |cell| scalar(cell).filter(|text| text.parse().is_ok_and(char::is_alphanumeric));
    match row {
        Json::String(text) => Some(text.clone()),
        Json::Array(cells) => cells.iter().map(symbol).collect(),
        _ => None,
    }
}

pub fn board(value: &Value) -> Result<Board, Problem> {
    let Value::Json(json) = value else { return value.text().parse().map_err(Problem::invalid) };
    let rows: Vec<Json> =
        serde_json::from_str(json).map_err(|_| value.is_not("a string or an array of rows"))?;
    let read_row = |(index, row)| {
        // Rows are checked alone first, so that a blank or a `/` cannot change their number.
        let text = row_text(row).filter(|it| !it.contains(['/', '\n', '\r']));
        text.filter(|it| it.contains(char::is_alphanumeric)).ok_or_else(|| {
            let wanted = "a string of cookies, or an array of single letters or digits";
            Problem::invalid(format!("row {index} cannot be read; give {wanted}"))
        })
    };
    let texts = rows.iter().enumerate().map(read_row).collect::<Result<Vec<_>, _>>()?;
    let board: Board = texts.join("/").parse().map_err(Problem::invalid)?;
    if board.height() == rows.len() {
        Ok(board)
    } else {
        Err(Problem::invalid("row 0 is ambiguous; write its cookies with no separators"))
    }
}

pub fn plan(value: &Value, settings: &Settings) -> Result<Plan, Problem> {
    let text = match value {
        Value::Text(text) => Cow::Borrowed(&**text),
        Value::Json(json) => serde_json::from_str::<Vec<String>>(json)
            .map(|actions| Cow::Owned(actions.join(",")))
            .map_err(|_| {
                value.is_not(r#"a string or an array of actions, such as ["R1", "U0"]"#)
            })?,
    };
    Ok(Plan::read(&text, settings.max_actions, settings.max_wait)?)
}
