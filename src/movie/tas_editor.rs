//! What FCEUX's TAS Editor puts on the clipboard: `TAS 3`, then a line of letters for each frame.

use super::error::{LineFault, MovieError};
use super::frame::{Frame, check_count};
use super::lines::{self, TextLine};
use crate::game::Buttons;

/// The number of frames, if this is the text's first line.
pub fn frame_count(line: &TextLine) -> Option<usize> {
    let (key, count) = line.entry();
    let is_number = !count.is_empty() && count.bytes().all(|byte| byte.is_ascii_digit());
    (key.eq_ignore_ascii_case("TAS") && is_number).then(|| count.parse().unwrap_or(usize::MAX))
}

fn read_line(line: &TextLine) -> Result<Buttons, MovieError> {
    if line.text.starts_with('+') {
        return Err(line.fault(LineFault::SkipsFrames));
    }
    let button = |letter: char| Buttons::from_letter(letter.to_ascii_uppercase());
    if !line.text.chars().all(|it| it == '|' || button(it).is_some()) {
        return Err(line.fault(LineFault::NotButtons));
    }
    // A bar begins the next pad.
    Ok(line.text.chars().map_while(button).fold(Buttons::NONE, |all, it| all | it))
}

pub fn read(file: &[u8], first: &TextLine, count: usize) -> Result<Vec<Frame>, MovieError> {
    check_count(count)?;
    // Idle frames are blank lines, which are often trimmed from the end of a paste.
    let mut frames = vec![Frame::default(); count];
    let lines = lines::of(file).skip(first.number).take_while(|line| line.text != "```");
    for (index, line) in lines.enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let frame = frames.get_mut(index).ok_or_else(|| line.fault(LineFault::PastCount))?;
        frame.buttons = read_line(&line)?;
    }
    Ok(frames)
}
