//! Boards and plans in emoji, for a chat.

use std::borrow::Cow;

/// A letter's first symbol is the one written. The symbols differ in shape as well as in colour.
const COOKIES: [(char, char); 9] = [
    ('H', '❤'),
    ('F', '🌼'),
    ('D', '💎'),
    ('C', '🏁'),
    ('O', '🔵'),
    ('Y', '⭐'),
    ('S', '🐚'),
    ('.', '❔'),
    ('H', '♥'),
];
const ACTIONS: [(char, char); 10] = [
    ('R', '➡'),
    ('L', '⬅'),
    ('U', '⬆'),
    ('D', '⬇'),
    ('B', '🅱'),
    ('W', '⏳'),
    ('R', '→'),
    ('L', '←'),
    ('U', '↑'),
    ('D', '↓'),
];
/// The variation selector that makes a symbol show as an emoji, not as text.
const AS_EMOJI: char = '\u{FE0F}';

fn letter(symbols: &[(char, char)], symbol: char) -> Option<char> {
    symbols.iter().find(|it| it.1 == symbol).map(|it| it.0)
}

/// Replaces the symbols of `own` with letters. A message may hold both a board and its plan, so
/// lines with only `other`'s symbols are dropped.
fn in_letters<'a>(
    text: Cow<'a, str>,
    own: &[(char, char)],
    other: &[(char, char)],
) -> Cow<'a, str> {
    if text.is_ascii() {
        return text;
    }
    let has = |symbols, text: &str| text.chars().any(|it| letter(symbols, it).is_some());
    let is_message = has(own, &text);
    let lines =
        text.split_inclusive('\n').filter(|it| !is_message || has(own, it) || !has(other, it));
    // Variation selectors, and the frame round a keycap's digit.
    let symbols =
        lines.flat_map(str::chars).filter(|it| !matches!(*it, '\u{FE0E}' | AS_EMOJI | '\u{20E3}'));
    symbols.map(|it| letter(own, it).unwrap_or(it)).collect()
}

pub(super) fn board_in_letters(text: Cow<'_, str>) -> Cow<'_, str> {
    in_letters(text, &COOKIES, &ACTIONS)
}

pub(crate) fn plan_in_letters(text: Cow<'_, str>) -> Cow<'_, str> {
    in_letters(text, &ACTIONS, &COOKIES)
}

fn written(text: &str, symbols: &[(char, char)]) -> String {
    let symbol = |letter| symbols.iter().find(|it| it.0 == letter).map_or(letter, |it| it.1);
    let selector = |it: char| "❤➡⬅⬆⬇🅱".contains(it).then_some(AS_EMOJI);
    text.chars().map(symbol).flat_map(|it| [it].into_iter().chain(selector(it))).collect()
}

/// A line for each row of a board, and then one for any plan, whose cues stay in words.
pub(crate) fn message(board: &super::Glimpse, plan: Option<&str>) -> String {
    let plan = plan.filter(|it| !it.is_empty()).map(|it| written(it, &ACTIONS) + "\n");
    written(&board.to_string().replace('/', "\n"), &COOKIES) + "\n" + &plan.unwrap_or_default()
}
