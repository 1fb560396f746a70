//! A file's lines, split as bytes: a header may be in any encoding, and binary data may follow.

use std::borrow::Cow;

use super::error::{LineFault, MovieError, excerpt};
use crate::game::notation::{is_blank, plain};

pub struct TextLine<'a> {
    /// The line's number from 1, as editors count.
    pub number: usize,
    /// The line's byte offset in the file.
    pub offset: usize,
    /// The line, with blanks trimmed from both ends.
    pub text: Cow<'a, str>,
}

fn tidy(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => text.trim().into(),
        _ => plain(&String::from_utf8_lossy(bytes)).trim_matches(is_blank).to_owned().into(),
    }
}

/// The lines of `file`, which may end in LF, CRLF or CR.
pub fn of(file: &[u8]) -> impl Iterator<Item = TextLine<'_>> {
    let mut next = 0;
    (1..).map_while(move |number| {
        let (offset, rest) = (next, file.get(next..).filter(|rest| !rest.is_empty())?);
        let length = rest.iter().position(|it| matches!(it, b'\r' | b'\n')).unwrap_or(rest.len());
        next += length + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(TextLine { number, offset, text: tidy(&rest[..length]) })
    })
}

impl TextLine<'_> {
    pub fn is_frame(&self) -> bool {
        self.text.starts_with('|')
    }

    /// A frame's number and the frame, if it is one that TAStudio copied as `0700 |..|...R...A|`.
    pub fn numbered_frame(&self) -> Option<(usize, TextLine<'_>)> {
        let (number, rest) = self.entry();
        let frame = TextLine { text: rest.into(), ..*self };
        let is_numbered = number.bytes().all(|it| it.is_ascii_digit()) && frame.is_frame();
        is_numbered.then(|| (number.parse().unwrap_or(usize::MAX), frame))
    }

    /// A header line's key and value.
    pub fn entry(&self) -> (&str, &str) {
        self.text.split_once(is_blank).map_or((&self.text, ""), |(key, value)| (key, value.trim()))
    }

    /// The fields between a frame's bars. Emulators ignore any text after the last bar.
    pub fn fields(&self) -> Result<Vec<&str>, MovieError> {
        // Far more than any console's ports.
        const MAX_FIELDS: usize = 64;
        let inside = self.text.rsplit_once('|').map_or("", |(inside, _)| inside);
        let fields: Vec<&str> = inside.split('|').skip(1).take(MAX_FIELDS).collect();
        // Two frames on one line show as an empty field (`||`) and then the console's field, which
        // has one or two characters. A zapper's or a pad's field is longer.
        let meet = |pair: &[&str]| pair[0].trim().is_empty() && (1..=2).contains(&pair[1].len());
        if fields.windows(2).any(meet) || fields.len() == MAX_FIELDS {
            return Err(self.fault(LineFault::SeveralFrames));
        }
        Ok(fields)
    }

    /// Emulators skip a line that does not begin with a bar. If it was meant as a frame, that
    /// would silently make every later frame one early.
    pub fn check_holds_no_frame(&self) -> Result<(), MovieError> {
        let is_note = matches!(self.entry().0, "comment" | "subtitle");
        let is_pad = |field: &str| field.len() == 8 && field.contains('.');
        if is_note || !self.text.contains('|') {
            return Ok(());
        }
        match self.text.split('|').filter(|field| is_pad(field)).count() {
            0 => Ok(()),
            1..=4 => Err(self.fault(LineFault::NoOpeningBar)),
            _ => Err(self.fault(LineFault::SeveralFrames)),
        }
    }

    pub fn fault(&self, fault: LineFault) -> MovieError {
        MovieError::Line { number: self.number, text: excerpt(&self.text), fault }
    }
}
