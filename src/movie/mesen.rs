//! Mesen's input, whose lines are BizHawk's without the closing bar: `|RP|UDLRSsBA`.

use super::error::{LineFault, MovieError, excerpt};
use super::frame::{Frame, Restart, check_count};
use super::lines::{self, TextLine};
use super::{Movie, bk2};

/// The length of a line's first field, which has reset and power.
const CONSOLE_FIELD: usize = 2;

/// Whether `line`, which is not an fm2's, identifies the text as Mesen's.
pub fn recognises(line: &TextLine) -> bool {
    let last_field = line.text.rsplit('|').next().unwrap_or_default();
    line.is_frame() && bk2::read_pad(last_field).is_some()
}

/// Checks a movie's `GameSettings.txt`.
pub fn check_settings(settings: &[u8]) -> Result<(), MovieError> {
    lines::of(settings).try_for_each(|line| match line.entry() {
        ("emu.consoleType", name) if !name.eq_ignore_ascii_case("Nes") => {
            Err(MovieError::OtherPlatform(excerpt(name)))
        }
        ("nes.region", name) if name.eq_ignore_ascii_case("Pal") => Err(MovieError::Pal),
        _ => Ok(()),
    })
}

fn read_line(line: &TextLine) -> Result<Frame, MovieError> {
    let mut fields = line.text.split('|').skip(1);
    let console = fields.next().filter(|it| it.len() == CONSOLE_FIELD).map(str::as_bytes);
    let (Some(console), Some(buttons)) = (console, fields.next().and_then(bk2::read_pad)) else {
        return Err(line.fault(LineFault::NotMesen));
    };
    if fields.any(|it| it.len() == CONSOLE_FIELD) {
        return Err(line.fault(LineFault::SeveralFrames));
    }
    Ok(Frame { buttons, restart: Restart::of(console[0] != b'.', console[1] != b'.') })
}

pub fn read(input: &[u8]) -> Result<Movie, MovieError> {
    let mut frames = Vec::new();
    for line in lines::of(input) {
        if line.is_frame() {
            frames.push(read_line(&line)?);
            check_count(frames.len())?;
        } else {
            line.check_holds_no_frame()?;
        }
    }
    Movie::new(frames, 0)
}
