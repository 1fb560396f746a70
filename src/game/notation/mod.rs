//! Reads boards and plans as people type and paste them.

mod board;
pub(crate) mod emoji;
mod markdown;
mod plan;

use std::borrow::Cow;

pub use board::{BoardError, Glimpse};
pub use plan::PlanError;
pub(super) use plan::read_actions;

/// White space, and the invisible marks that editors and chat programs leave in pasted text.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}'..='\u{200F}')
}

/// The quotes that spreadsheets and shells put round a value.
fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

/// Removes the fence of a Markdown code block, as copied from a chat. Other text is unchanged.
pub(crate) fn unfenced(text: &str) -> &str {
    // Only known languages are removed, because a row such as `sh` may also follow the fence.
    const LANGUAGES: [&str; 8] =
        ["csv", "json", "markdown", "md", "plaintext", "text", "tsv", "txt"];
    let inside =
        text.trim_matches(is_blank).strip_prefix("```").and_then(|it| it.strip_suffix("```"));
    inside.map_or(text, |inside| match inside.split_once(['\r', '\n']) {
        Some((language, rest)) if LANGUAGES.contains(&language) => rest,
        _ => inside,
    })
}

/// Undoes what chat programs and keyboards do: a code block, the full-width characters of Japanese
/// input, and three dots turned into one character.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    let text = unfenced(text);
    if text.is_ascii() {
        return text.into();
    }
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '、' => ',',
        _ => character,
    };
    text.replace('…', "...").chars().map(narrow).collect()
}
