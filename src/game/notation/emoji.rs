//! The emoji of cookies and actions, and the names that chats send in their place.

use std::borrow::Cow;

/// Pairs of a letter and a symbol that stands for it.
pub(super) struct Alphabet(&'static [(char, char)]);

/// A letter's first symbol is the one written. The symbols differ in shape as well as in colour.
pub(super) const COOKIES: Alphabet = Alphabet(&[
    ('H', '❤'),
    ('F', '🌼'),
    ('D', '💎'),
    ('C', '🏁'),
    ('O', '🔵'),
    ('Y', '⭐'),
    ('S', '🐚'),
    ('.', '❔'),
    ('H', '♥'),
]);
pub(super) const ACTIONS: Alphabet = Alphabet(&[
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
]);

/// Slack's name for each of our emoji and for the keycaps, and Discord's where it differs.
const SHORTCODES: [(&str, char); 29] = [
    (":heart:", '❤'),
    (":hearts:", '♥'),
    (":blossom:", '🌼'),
    (":gem:", '💎'),
    (":checkered_flag:", '🏁'),
    (":large_blue_circle:", '🔵'),
    (":blue_circle:", '🔵'),
    (":star:", '⭐'),
    (":shell:", '🐚'),
    (":grey_question:", '❔'),
    (":arrow_right:", '➡'),
    (":arrow_left:", '⬅'),
    (":arrow_up:", '⬆'),
    (":arrow_down:", '⬇'),
    (":b:", '🅱'),
    (":hourglass_flowing_sand:", '⏳'),
    (":white_check_mark:", '✅'),
    (":x:", '❌'),
    (":construction:", '🚧'),
    (":zero:", '0'),
    (":one:", '1'),
    (":two:", '2'),
    (":three:", '3'),
    (":four:", '4'),
    (":five:", '5'),
    (":six:", '6'),
    (":seven:", '7'),
    (":eight:", '8'),
    (":nine:", '9'),
];

/// The variation selector that makes a symbol show as an emoji, not as text.
const AS_EMOJI: char = '\u{FE0F}';

impl Alphabet {
    fn letter(&self, symbol: char) -> Option<char> {
        self.0.iter().find(|it| it.1 == symbol).map(|it| it.0)
    }

    pub fn has(&self, symbol: char) -> bool {
        self.letter(symbol).is_some()
    }

    /// Replaces each of the alphabet's symbols with its letter.
    pub fn read(&self, text: &str) -> String {
        text.chars().map(|it| self.letter(it).unwrap_or(it)).collect()
    }

    /// Replaces each of the alphabet's letters with its symbol.
    pub fn write(&self, text: &str) -> String {
        let symbol = |letter| self.0.iter().find(|it| it.0 == letter).map_or(letter, |it| it.1);
        let selector = |it: char| "❤➡⬅⬆⬇🅱".contains(it).then_some(AS_EMOJI);
        text.chars().map(symbol).flat_map(|it| [it].into_iter().chain(selector(it))).collect()
    }
}

/// Replaces each name such as `:heart:` with its emoji.
pub(super) fn without_shortcodes(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains(':') {
        return text;
    }
    let (mut replaced, mut rest) = (String::with_capacity(text.len()), &*text);
    while let Some(colon) = rest.find(':') {
        let is_here = |(name, _): &(&str, char)| {
            rest[colon..].get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
        };
        let (name, symbol) = SHORTCODES.into_iter().find(is_here).unwrap_or((":", ':'));
        replaced.push_str(&rest[..colon]);
        replaced.push(symbol);
        rest = &rest[colon + name.len()..];
    }
    (replaced + rest).into()
}
