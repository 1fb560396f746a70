//! The buttons that give each frame's command.

use std::ops::Range;

use super::buttons::Buttons;
use crate::game::Command;

/// A plan's input on one frame that reads the pad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PadRead {
    pub frame: u32,
    pub command: Option<Command>,
    pub hurry: bool,
}

/// The game accepts a command only on a new press, so a move that repeats the last frame's adds a
/// button that does nothing: Select, or Up, which every other direction overrides.
fn press(read: PadRead, held_before: Buttons) -> Buttons {
    let command = match read.command {
        None => Buttons::NONE,
        Some(Command::Nothing) => Buttons::A,
        Some(Command::Shift(direction)) => Buttons::A | Buttons::toward(direction),
        Some(Command::Move(direction)) => match Buttons::toward(direction) {
            button if !held_before.contains(button) => button,
            button if !held_before.contains(Buttons::SELECT) => button | Buttons::SELECT,
            button => button | Buttons::UP,
        },
    };
    command | if read.hurry { Buttons::B } else { Buttons::NONE }
}

/// The buttons for each real frame of `frames`. All are released on frames not in `reads`.
pub(in crate::game) fn buttons(reads: &[PadRead], frames: Range<u32>) -> Vec<Buttons> {
    let mut buttons = vec![Buttons::NONE; frames.len()];
    for &read in reads {
        let frame = (read.frame - frames.start) as usize;
        let held_before = frame.checked_sub(1).map_or(Buttons::NONE, |before| buttons[before]);
        buttons[frame] = press(read, held_before);
    }
    buttons
}
