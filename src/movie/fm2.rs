//! FCEUX's movies, text and binary, and lines copied from one. An `.fm3` begins as one.

use super::error::{LineFault, MovieError};
use super::frame::{Frame, Restart, check_count};
use super::lines::{self, TextLine};
use crate::game::Buttons;

const PAD: usize = 1;
const ZAPPER: usize = 2;
const ZAPPER_BYTES: usize = 12;

/// The header's settings for reading the frames. Copied lines have no header.
#[derive(Default)]
struct Header {
    ports: [Option<usize>; 2],
    four_pads: bool,
    binary: bool,
    pal: bool,
    /// The number of frames. Any data after them is not input.
    length: Option<usize>,
}

impl Header {
    fn read_entry(&mut self, line: &TextLine) -> Result<(), MovieError> {
        let (key, value) = line.entry();
        let number = || match value {
            "false" => Ok(0),
            "true" => Ok(1),
            _ => value.parse::<usize>().map_err(|_| line.fault(LineFault::NotANumber)),
        };
        match key {
            "port0" => self.ports[0] = Some(number()?),
            "port1" => self.ports[1] = Some(number()?),
            "fourscore" => self.four_pads = number()? != 0,
            "binary" => self.binary = number()? != 0,
            "palFlag" => self.pal = number()? != 0,
            "length" if value != "-1" => self.length = Some(number()?),
            _ => line.check_holds_no_frame()?,
        }
        Ok(())
    }

    /// The header, and the line that ends it.
    fn read(file: &[u8]) -> Result<(Self, Option<TextLine<'_>>), MovieError> {
        let mut header = Self::default();
        for line in lines::of(file) {
            if line.is_frame() {
                return Ok((header, Some(line)));
            }
            header.read_entry(&line)?;
        }
        Ok((header, None))
    }

    fn pads(&self) -> usize {
        if self.four_pads { 4 } else { 1 + usize::from(self.ports[1] == Some(PAD)) }
    }
}

/// Whether `line` identifies the file as an fm2.
pub fn recognises(line: &TextLine) -> bool {
    let commands = line.text.strip_prefix('|').unwrap_or_default();
    matches!(line.entry().0, "port0" | "binary") || commands.starts_with(|it: char| it.is_numeric())
}

pub fn is_binary(file: &[u8]) -> bool {
    Header::read(file).is_ok_and(|(header, _)| header.binary)
}

/// Whether `head`, the start of a project file, holds all of its input. Savestates come later.
pub fn ends_within(head: &[u8]) -> bool {
    let Ok((Header { length: Some(length), pal, .. }, _)) = Header::read(head) else {
        return false;
    };
    pal || read(head).is_ok_and(|frames| frames.len() == length)
}

pub fn read(file: &[u8]) -> Result<Vec<Frame>, MovieError> {
    let (header, first) = Header::read(file)?;
    if header.pal {
        return Err(MovieError::Pal);
    }
    let first = first.ok_or(MovieError::NoFrames)?;
    if !header.four_pads && header.ports[0].is_some_and(|device| device != PAD) {
        return Err(MovieError::NoPad);
    }
    if header.binary {
        let records = file[first.offset..].splitn(2, |&byte| byte == b'|').nth(1);
        return read_binary(&header, records.unwrap_or_default());
    }
    let mut frames = Vec::new();
    for line in lines::of(file).skip(first.number - 1) {
        if header.length == Some(frames.len()) {
            break;
        } else if line.is_frame() {
            frames.push(read_line(&header, &line)?);
            check_count(frames.len())?;
        } else {
            line.check_holds_no_frame()?;
        }
    }
    Ok(frames)
}

/// Reads reset and power. The other commands, for disks and coins, do not affect a cartridge.
fn frame(commands: u8, pad: u8) -> Frame {
    let restart = Restart::of(commands & 1 != 0, commands & 2 != 0);
    Frame { buttons: Buttons::from_bits(pad), restart }
}

fn read_line(header: &Header, line: &TextLine) -> Result<Frame, MovieError> {
    let fields = line.fields()?;
    let malformed = || line.fault(LineFault::NotFm2);
    let [commands, pad, others @ ..] = &fields[..] else { return Err(malformed()) };
    let commands = commands.parse().map_err(|_| malformed())?;
    if pad.len() != 8 || !pad.is_ascii() {
        return Err(malformed());
    }
    if others.iter().take_while(|field| field.len() == 8).count() + 1 < header.pads() {
        return Err(line.fault(LineFault::MissingPad));
    }
    let bits = pad.bytes().fold(0, |bits, mark| bits << 1 | u8::from(!matches!(mark, b'.' | b' ')));
    Ok(frame(commands, bits))
}

fn read_binary(header: &Header, records: &[u8]) -> Result<Vec<Frame>, MovieError> {
    let has_zapper = !header.four_pads && header.ports[1] == Some(ZAPPER);
    let size = 1 + header.pads() + if has_zapper { ZAPPER_BYTES } else { 0 };
    let count = header.length.unwrap_or(usize::MAX).min(records.len().div_ceil(size));
    check_count(count)?;
    let records = records.get(..count * size).ok_or(MovieError::CutBinary)?;
    Ok(records.chunks_exact(size).map(|record| frame(record[0], record[1])).collect())
}
