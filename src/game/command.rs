//! The commands that a play frame can run.

use super::Direction;

/// The command that the game reads from the buttons on a play frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Command {
    /// Move the cursor one cell.
    Move(Direction),
    /// Shift the cursor's row or column.
    Shift(Direction),
    /// A with no direction. This does nothing, but a firing line defers it like any other command.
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

    /// The reverse of [`Self::code`]. The outer `None` means that `code` is invalid.
    pub(super) fn from_code(code: u8) -> Option<Option<Self>> {
        match code.checked_sub(1) {
            None => Some(None),
            Some(place) => Self::ALL.get(usize::from(place)).copied().map(Some),
        }
    }
}
