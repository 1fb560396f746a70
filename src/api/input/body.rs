//! A `POST` body: a JSON object or a form, whatever its content type claims.

use std::fmt;

use axum::body::{Body, Bytes};
use axum::http::HeaderMap;
use axum::http::header::CONTENT_TYPE;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::Fields;
use super::values::Value;
use crate::api::problem::{Code, Problem};
use crate::game::notation::{is_blank, unfenced};

fn unreadable(detail: impl fmt::Display) -> Problem {
    Problem::new(Code::InvalidBody, detail)
}

/// The body's bytes. The transport has already read them, within its limits on size and time.
pub async fn read_body(body: Body) -> Result<Bytes, Problem> {
    axum::body::to_bytes(body, usize::MAX).await.map_err(|_| Problem::internal())
}

/// An object's members in order, with repeats kept so that they can be refused.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Members<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object of parameters")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

/// How deeply the brackets outside strings nest.
fn depth(json: &str) -> usize {
    let (mut depth, mut deepest, mut in_string) = (0_usize, 0, false);
    let mut bytes = json.bytes();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => _ = bytes.next(),
            (b'[' | b'{', false) => depth += 1,
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}

fn add_json<'a>(json: &'a str, fields: &mut Fields<'a>) -> Result<(), Problem> {
    let limit = fields.settings.max_json_depth;
    if depth(json) > limit {
        let detail = format!("the JSON nests more than {limit} deep; a request needs at most 3");
        return Err(Problem::new(Code::JsonTooDeep, detail));
    }
    let malformed = |error| unreadable(format!("the body is not a JSON object: {error}"));
    let Members(members) = serde_json::from_str(json).map_err(malformed)?;
    let value = |raw: &'a RawValue| {
        Ok::<_, Problem>(match raw.get().as_bytes() {
            b"null" => None,
            [b'[' | b'{', ..] => Some(Value::Json(raw.get())),
            [b'"', ..] => Some(Value::Text(serde_json::from_str(raw.get()).map_err(malformed)?)),
            // A number keeps its own digits, however many they are.
            _ => Some(Value::Text(raw.get().into())),
        })
    };
    members.into_iter().try_for_each(|(name, raw)| {
        // A parameter that repeats in a query is an array in JSON.
        let items = fields.repeats(&name).then(|| serde_json::from_str(raw.get()).ok()).flatten();
        items.unwrap_or(vec![raw]).into_iter().try_for_each(|it| fields.add(&name, value(it)?))
    })
}

pub fn add_fields<'a>(
    body: &'a [u8],
    headers: &HeaderMap,
    fields: &mut Fields<'a>,
) -> Result<(), Problem> {
    let content_type = headers.get(CONTENT_TYPE).and_then(|it| it.to_str().ok()).unwrap_or("");
    let text = str::from_utf8(body).ok().filter(|text| !text.contains('\0'));
    let advice = match content_type.starts_with("multipart/") {
        true => "send a file as the whole body, not in a multipart form",
        false => "save it as UTF-8",
    };
    let text = text.ok_or_else(|| unreadable(format!("the body is not UTF-8 text; {advice}")))?;
    let text = unfenced(text).trim_matches(is_blank);
    if text.is_empty() {
        return Ok(());
    }
    // `curl -d` labels every body as a form, so the text is checked before the content type.
    if text.starts_with(['{', '[']) || content_type.contains("json") {
        add_json(text, fields)
    } else if text.contains('=') && !content_type.starts_with("multipart/") {
        fields.add_form(text)
    } else {
        Err(unreadable(r#"send a JSON object such as {"menu_count": 1}, or a form: menu_count=1"#))
    }
}
