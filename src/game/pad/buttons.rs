//! The eight buttons.

use std::fmt;
use std::ops::{BitOr, Sub};

use crate::game::Direction;

/// The buttons held on one frame.
///
/// Displayed as their letters from `RLDUTSBA` (`T` is Start, `S` Select); `{:#}` adds a `.` for
/// each button that is up, as a movie file does. `|` joins two sets, and `-` takes one away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

const LETTERS: &str = "RLDUTSBA";

#[allow(missing_docs, reason = "each is named for its button")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const RIGHT: Self = Self(0x80);
    pub const LEFT: Self = Self(0x40);
    pub const DOWN: Self = Self(0x20);
    pub const UP: Self = Self(0x10);
    pub const START: Self = Self(0x08);
    pub const SELECT: Self = Self(0x04);
    pub const B: Self = Self(0x02);
    pub const A: Self = Self(0x01);
}

impl Buttons {
    /// From a byte whose bits are `RLDUTSBA`, with A the lowest.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether all of `buttons` are held.
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        LETTERS.find(letter).map(|place| Self(Self::RIGHT.0 >> place))
    }

    /// The direction that the game takes, however many are held.
    pub(crate) fn direction(self) -> Option<Direction> {
        let by_priority = [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
        by_priority.into_iter().find(|&direction| self.contains(Self::toward(direction)))
    }

    pub(super) fn toward(direction: Direction) -> Self {
        match direction {
            Direction::Right => Self::RIGHT,
            Direction::Left => Self::LEFT,
            Direction::Down => Self::DOWN,
            Direction::Up => Self::UP,
        }
    }
}

impl BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Buttons {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, letter) in LETTERS.char_indices() {
            if self.0 & Self::RIGHT.0 >> place != 0 {
                fmt::Write::write_char(f, letter)?;
            } else if f.alternate() {
                f.write_str(".")?;
            }
        }
        Ok(())
    }
}
