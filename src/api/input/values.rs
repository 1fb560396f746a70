//! Reads one parameter's value.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::str::FromStr;

use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use serde::Deserialize;
use serde_json::Value as Json;

use crate::api::problem::{Problem, excerpt};
use crate::api::settings::Settings;
use crate::game::notation::{is_blank, plain, plan_text, unfenced};
use crate::game::{Board, BoardError, Cookie, Generator, Glimpse, Plan};
use crate::people::{Cue, CueEvent, CuedPlan};
use crate::replies::words::Word;

/// The most cues in a plan. No plan that the service finds has so many.
const MAX_CUES: usize = 64;

pub enum Value<'a> {
    /// From a query or a form, or a JSON string or number.
    Text(Cow<'a, str>),
    /// A JSON array or object, not yet parsed.
    Json(&'a str),
}

impl Value<'_> {
    /// The value without invisible characters, and in ASCII if it was typed on a full-width keyboard.
    pub fn into_ascii(self) -> Self {
        match self {
            Self::Text(text) if !text.is_ascii() => Self::Text(plain(&text).into_owned().into()),
            value => value,
        }
    }

    /// The value as it was written, without the blanks around it.
    pub fn text(&self) -> &str {
        match self {
            Self::Text(text) => text.trim_matches(is_blank),
            Self::Json(json) => json,
        }
    }

    /// The value as JSON. Text that holds JSON is parsed too, even with Python's quotes. If it is a
    /// whole reply, its member `key` is taken.
    fn json(&self, key: &str) -> Option<Json> {
        if let Self::Json(json) = self {
            return serde_json::from_str(json).ok();
        }
        let text = Some(unfenced(self.text()).trim_matches(is_blank))
            .filter(|it| it.starts_with(['[', '{']))?;
        let read = |text: &str| serde_json::from_str::<Json>(text).ok();
        let mut json = read(text).or_else(|| read(&text.replace('\'', "\"")))?;
        Some(json.get_mut(key).map(Json::take).unwrap_or(json))
    }

    pub(super) fn is_not(&self, wanted: impl std::fmt::Display) -> Problem {
        match self.text() {
            "" => Problem::invalid(format!("the value is empty; give {wanted}")),
            text => Problem::invalid(format!("{:?} cannot be read; give {wanted}", excerpt(text))),
        }
    }
}

/// The parameter in a request's path. One that is not UTF-8 becomes a value that no reader accepts.
pub fn in_path(path: Result<Path<String>, PathRejection>) -> Value<'static> {
    let text = path.map_or_else(|_| char::REPLACEMENT_CHARACTER.into(), |Path(text)| text);
    Value::Text(text.into()).into_ascii()
}

/// The digits of a whole number. Lua and spreadsheets may write one as `5.0`.
pub(super) fn digits(text: &str) -> Option<&str> {
    let text = text.strip_prefix('+').unwrap_or(text);
    let text = text.strip_suffix(".0").unwrap_or(text);
    (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then_some(text)
}

pub fn number<T>(value: &Value, range: RangeInclusive<T>) -> Result<T, Problem>
where
    T: FromStr + std::fmt::Display + PartialOrd,
{
    let number =
        digits(value.text()).and_then(|it| it.parse().ok()).filter(|it| range.contains(it));
    let (least, most) = (range.start(), range.end());
    number.ok_or_else(|| value.is_not(format_args!("a whole number from {least} to {most}")))
}

fn hex_digits(text: &str) -> Option<&str> {
    let hex = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix))?;
    (!hex.is_empty() && hex.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(hex)
}

/// The digits of a whole number, and their base.
fn any_digits(text: &str) -> Option<(&str, u32)> {
    hex_digits(text).map(|hex| (hex, 16)).or_else(|| Some((digits(text)?, 10)))
}

/// A whole number of any length, mod 256.
pub fn menu_count(value: &Value) -> Result<u8, Problem> {
    let wanted = "a whole number from 0 up, written as 120, 0x78 or $78";
    let (digits, base) = any_digits(value.text()).ok_or_else(|| value.is_not(wanted))?;
    let digits = digits.chars().filter_map(|it| it.to_digit(base));
    Ok(digits.fold(0, |count, digit| (count * base + digit) % 256) as u8)
}

pub fn generator(value: &Value) -> Result<Generator, Problem> {
    let byte =
        any_digits(value.text()).and_then(|(digits, base)| u8::from_str_radix(digits, base).ok());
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

/// Letters of cookies, with `.` for none.
fn slots(value: &Value) -> Option<Vec<Option<Cookie>>> {
    let symbols = value.text().chars().filter(|&it| !is_blank(it) && it != ',');
    let slot = |it| if it == '.' { Some(None) } else { Cookie::from_letter(it).map(Some) };
    symbols.map(slot).collect()
}

pub fn incoming_line(value: &Value) -> Result<Vec<Option<Cookie>>, Problem> {
    let line = slots(value).filter(|line| !line.is_empty());
    line.ok_or_else(|| value.is_not("letters with . for a hidden cookie, such as HF.D"))
}

pub fn column_slots(value: &Value) -> Result<[Option<Cookie>; 8], Problem> {
    let slots = slots(value).and_then(|it| it.try_into().ok());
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
    let is_symbol = |text: &String| text.parse::<Glimpse>().is_ok_and(|it| it.size() == (1, 1));
    match row {
        Json::String(text) => Some(text.clone()),
        Json::Array(cells) => cells.iter().map(|cell| scalar(cell).filter(is_symbol)).collect(),
        _ => None,
    }
}

/// A board that was given as an array of rows, with a row on each line.
fn rows_text(rows: &[Json]) -> Result<String, Problem> {
    let read_row = |(index, row)| {
        // Rows are checked alone first, so that a blank or a `/` cannot change their number.
        let text = row_text(row).filter(|it| !it.contains(['/', '\n', '\r']));
        text.filter(|it| it.parse::<Glimpse>() != Err(BoardError::Empty)).ok_or_else(|| {
            let wanted = "a string of cookies, or an array of single letters or digits";
            Problem::invalid(format!("row {index} cannot be read; give {wanted}"))
        })
    };
    let texts = rows.iter().enumerate().map(read_row).collect::<Result<Vec<_>, _>>()?;
    match &texts[..] {
        [only] if only.parse::<Glimpse>().is_ok_and(|it| it.size().1 > 1) => {
            Err(Problem::invalid("row 0 is ambiguous; write its cookies with no separators"))
        }
        _ => Ok(texts.join("/")),
    }
}

/// Reads a [`Board`] or a [`Glimpse`].
pub fn board<T: FromStr<Err = BoardError>>(value: &Value) -> Result<T, Problem> {
    let text = match value.json("board") {
        None if matches!(value, Value::Text(_)) => Cow::Borrowed(value.text()),
        Some(Json::String(text)) => text.into(),
        Some(Json::Array(rows)) => rows_text(&rows)?.into(),
        _ => return Err(value.is_not("a string or an array of rows")),
    };
    text.parse().map_err(Problem::invalid)
}

/// A board in any form that a request's text may have.
pub fn read_board(text: &str) -> Result<Board, String> {
    board(&Value::Text(text.into()).into_ascii()).map_err(|problem| problem.detail)
}

/// A menu count in any form that a request may have.
pub fn read_menu_count(text: &str) -> Result<u8, String> {
    menu_count(&Value::Text(text.into()).into_ascii()).map_err(|problem| problem.detail)
}

/// Reads a plan that may have cues among its actions, as in `R1 (row appears) U2`.
pub fn cued_plan(value: &Value, settings: &Settings) -> Result<CuedPlan, Problem> {
    let text = match (value, value.json("plan")) {
        (Value::Text(text), None) => Some(Cow::Borrowed(&**text)),
        (_, Some(Json::String(text))) => Some(text.into()),
        (_, json) => json
            .and_then(|json| serde_json::from_value::<Vec<String>>(json).ok())
            .map(|actions| actions.join(",").into()),
    };
    let text = text
        .ok_or_else(|| value.is_not(r#"a string or an array of actions, such as ["R1", "U0"]"#))?;
    let text = plan_text(&text);
    let read = |actions: &str| Plan::read(actions, settings.max_actions, settings.max_wait);
    let mut parts = text.split('(');
    let (mut actions, mut cues) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for part in parts {
        let cue =
            part.split_once(')').and_then(|(words, rest)| Some((CueEvent::read(words)?, rest)));
        let (event, rest) = cue.filter(|_| cues.len() < MAX_CUES).ok_or_else(|| {
            let wanted = format!("at most {MAX_CUES}, like (row appears) or (column 2 lands)");
            Problem::invalid(format!("cue {} cannot be read; give {wanted}", cues.len() + 1))
        })?;
        cues.push(Cue { place: read(&actions)?.actions().len(), event });
        actions.extend([",", rest]);
    }
    Ok(CuedPlan { plan: read(&actions)?, cues })
}
