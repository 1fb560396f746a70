//! One frame of a movie.

use super::error::{MAX_FRAMES, MovieError};
use crate::game::Buttons;

/// How the console is restarted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Restart {
    /// The Reset button.
    Reset,
    /// Off and on again.
    Power,
}

impl Restart {
    /// `reset` or `power cycle`.
    pub fn name(self) -> &'static str {
        ["reset", "power cycle"][self as usize]
    }

    pub(super) fn of(reset: bool, power: bool) -> Option<Self> {
        power.then_some(Self::Power).or(reset.then_some(Self::Reset))
    }
}

/// The parts of a movie's frame that affect a one-player game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Frame {
    /// The buttons held on the first pad.
    pub buttons: Buttons,
    /// Whether the console is restarted.
    pub restart: Option<Restart>,
}

pub(super) fn check_count(frames: usize) -> Result<(), MovieError> {
    if frames > MAX_FRAMES { Err(MovieError::TooLong) } else { Ok(()) }
}
