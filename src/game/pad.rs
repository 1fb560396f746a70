//! The buttons that give each frame's command.

use std::fmt;
use std::ops::Range;

use super::{Command, Direction};

/// What a plan asks of one frame that reads the pad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PadRead {
    pub frame: u32,
    pub command: Option<Command>,
    pub hurry: bool,
}

/// The buttons held on one frame.
///
/// Displayed as their letters from `RLDUTSBA` (`T` is Start, `S` Select); `{:#}` adds a `.` for
/// each button that is up, as a movie file does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u8);

const LETTERS: &str = "RLDUTSBA";
const RIGHT: u8 = 0x80;
const LEFT: u8 = 0x40;
const DOWN: u8 = 0x20;
const UP: u8 = 0x10;
const SELECT: u8 = 0x04;
const B: u8 = 0x02;
const A: u8 = 0x01;

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, letter) in LETTERS.char_indices() {
            if self.0 & RIGHT >> place != 0 {
                fmt::Write::write_char(f, letter)?;
            } else if f.alternate() {
                f.write_str(".")?;
            }
        }
        Ok(())
    }
}

fn direction_button(direction: Direction) -> u8 {
    match direction {
        Direction::Right => RIGHT,
        Direction::Left => LEFT,
        Direction::Down => DOWN,
        Direction::Up => UP,
    }
}

/// The game takes a command only on a new press, so a move that repeats the last frame's adds a
/// button that does nothing: Select, or Up, which every other direction outranks.
fn press(read: PadRead, held_before: u8) -> u8 {
    let command = match read.command {
        None => 0,
        Some(Command::Nothing) => A,
        Some(Command::Shift(direction)) => A | direction_button(direction),
        Some(Command::Move(direction)) => match direction_button(direction) {
            button if held_before & button == 0 => button,
            button if held_before & SELECT == 0 => button | SELECT,
            button => button | UP,
        },
    };
    command | if read.hurry { B } else { 0 }
}

/// The buttons for each real frame of `frames`. All are released on frames not in `reads`.
pub(super) fn buttons(reads: &[PadRead], frames: Range<u32>) -> Vec<Buttons> {
    let mut buttons = vec![Buttons::default(); frames.len()];
    for &read in reads {
        let frame = (read.frame - frames.start) as usize;
        let held_before = frame.checked_sub(1).map_or(0, |before| buttons[before].0);
        buttons[frame] = Buttons(press(read, held_before));
    }
    buttons
}
