//! The pad: the buttons that give a plan's commands, and the commands that any buttons give.

mod buttons;
mod playback;
mod presses;

pub use buttons::Buttons;
pub use playback::{PadFrame, PadPlay, Phase};
pub(crate) use presses::PadRead;
pub(super) use presses::buttons;
