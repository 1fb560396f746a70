//! The kinds of cookie.

/// One cell of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cookie {
    /// Kind 0, written `H`.
    Heart,
    /// Kind 1, written `F`.
    Flower,
    /// Kind 2, written `D`.
    Diamond,
    /// Kind 3, written `C`.
    Check,
    /// Kind 4, written `O`.
    Circle,
    /// The wild cookie, written `Y`.
    Yoshi,
    /// An ordinary kind of its own from Round 11 on, written `S`.
    Shell,
}

impl Cookie {
    /// Every cookie, in the order of its number.
    pub const ALL: [Self; 7] = [
        Self::Heart,
        Self::Flower,
        Self::Diamond,
        Self::Check,
        Self::Circle,
        Self::Yoshi,
        Self::Shell,
    ];

    /// How many kinds the generator deals from.
    pub(crate) const DEALT_KINDS: usize = 5;

    /// The cookie's index in [`Self::ALL`].
    pub fn number(self) -> usize {
        self as usize
    }

    /// The cookie's letter in the notation.
    pub fn letter(self) -> char {
        char::from(b"HFDCOYS"[self.number()])
    }

    /// The cookie that a letter of either case stands for.
    pub fn from_letter(letter: char) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|it| it.letter() == letter)
    }

    /// The cookie's name in words.
    pub fn name(self) -> &'static str {
        ["heart", "flower", "diamond", "check", "circle", "yoshi", "shell"][self.number()]
    }
}

/// The one ordinary kind among `cookies`, or Yoshi if there is none; `None` if they do not match.
pub(super) fn common_kind(cookies: impl IntoIterator<Item = Cookie>) -> Option<Cookie> {
    let mut ordinary = cookies.into_iter().filter(|&it| it != Cookie::Yoshi);
    let kind = ordinary.next().unwrap_or(Cookie::Yoshi);
    ordinary.all(|it| it == kind).then_some(kind)
}
