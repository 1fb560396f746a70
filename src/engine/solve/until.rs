//! The moment that a plan is timed to.

use crate::game::Play;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Until {
    /// The end of the last clear.
    #[default]
    End,
    /// The last frame with a button down, as a TAS is timed.
    LastPress,
}

impl Until {
    pub fn name(self) -> &'static str {
        ["end", "last_press"][self as usize]
    }

    /// A sort key for the play `end`: the frames up to this moment, and then all its frames.
    pub fn rank(self, end: &Play) -> (u32, u32) {
        (if self == Self::End { end.frames() } else { end.pressed_frames() }, end.frames())
    }
}
