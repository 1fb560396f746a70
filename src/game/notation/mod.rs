//! Reads boards and plans as people type and paste them.

mod board;
mod emoji;
mod markdown;
pub(crate) mod message;
mod plan;

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex_syntax::hir::{Class, HirKind};

pub use board::{BoardError, Glimpse};
pub use plan::PlanError;
pub(super) use plan::read_actions;
pub(crate) use plan::{list_item, plan_text};

const LINE_ENDS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];

/// Whether Unicode lists the character as default-ignorable: it shows as nothing. Editors and chat
/// programs leave such characters in text.
fn is_ignorable(character: char) -> bool {
    static IGNORABLE: LazyLock<Vec<RangeInclusive<char>>> = LazyLock::new(|| {
        match regex_syntax::parse(r"\p{Default_Ignorable_Code_Point}").map(|it| it.into_kind()) {
            Ok(HirKind::Class(Class::Unicode(class))) => {
                class.iter().map(|it| it.start()..=it.end()).collect()
            }
            _ => unreachable!("the feature unicode-bool has this property"),
        }
    });
    !character.is_ascii() && IGNORABLE.iter().any(|it| it.contains(&character))
}

/// White space, and the characters that show as nothing.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || is_ignorable(character)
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

/// Undoes what chat programs and keyboards do: a code block, invisible characters, names in place of
/// emoji, the full-width characters of Japanese input, and three dots turned into one character.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    /// The frame round a keycap's digit.
    const KEYCAP: char = '\u{20E3}';

    if text.is_ascii() {
        return emoji::without_shortcodes(unfenced(text).into());
    }
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        '、' => ',',
        _ => character,
    };
    let visible = text.replace(|it| is_ignorable(it) || it == KEYCAP, "");
    emoji::without_shortcodes(unfenced(&visible).replace('…', "...").chars().map(narrow).collect())
}
