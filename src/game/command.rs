//! What a play frame can be told to do.

use super::Direction;

/// What the game makes of the buttons on a play frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Move the cursor one cell.
    Move(Direction),
    /// Turn the cursor's row or column.
    Shift(Direction),
    /// A with no direction. It does nothing, but a firing line keeps it like any other.
    Nothing,
}

impl Command {
    /// Every command, in the order of the game's codes for them, which begin at 1.
    pub(super) const ALL: [Self; 9] = {
        use Direction::{Down, Left, Right, Up};
        [
            Self::Shift(Right),
            Self::Shift(Left),
            Self::Shift(Down),
            Self::Shift(Up),
            Self::Move(Right),
            Self::Move(Left),
            Self::Move(Down),
            Self::Move(Up),
            Self::Nothing,
        ]
    };

    /// The game's code for a command, or 0 for none.
    pub(super) fn code(command: Option<Self>) -> u8 {
        Self::ALL.iter().position(|&it| Some(it) == command).map_or(0, |place| place as u8 + 1)
    }

    /// The reverse of [`Self::code`], if `code` is one.
    pub(super) fn from_code(code: u8) -> Option<Option<Self>> {
        match code.checked_sub(1) {
            None => Some(None),
            Some(place) => Self::ALL.get(usize::from(place)).copied().map(Some),
        }
    }
}
