//! BizHawk's input log, and lines copied from TAStudio.

use super::Movie;
use super::error::{LineFault, MovieError, excerpt};
use super::frame::{Frame, Restart, check_count};
use super::lines::{self, TextLine};
use crate::game::Buttons;

const KEY_PREFIX: &str = "LogKey:";

/// A pad's buttons in the order of both cores, with their names and letters.
const PAD: [(Buttons, &str, char); 8] = [
    (Buttons::UP, "P1 Up", 'U'),
    (Buttons::DOWN, "P1 Down", 'D'),
    (Buttons::LEFT, "P1 Left", 'L'),
    (Buttons::RIGHT, "P1 Right", 'R'),
    (Buttons::START, "P1 Start", 'S'),
    (Buttons::SELECT, "P1 Select", 's'),
    (Buttons::B, "P1 B", 'B'),
    (Buttons::A, "P1 A", 'A'),
];

/// A pad's field of a line.
pub fn pad_field(held: Buttons) -> String {
    PAD.iter()
        .map(|&(button, _, letter)| if held.contains(button) { letter } else { '.' })
        .collect()
}

/// The buttons of a pad's field, if it has a character for each.
pub fn read_pad(field: &str) -> Option<Buttons> {
    let held = field.bytes().zip(PAD).filter(|&(mark, _)| mark != b'.');
    let fits = field.is_ascii() && field.len() == PAD.len();
    fits.then(|| held.fold(Buttons::NONE, |all, (_, it)| all | it.0))
}

/// The index of a field in a line, and of a character in that field.
type Place = (usize, usize);

/// The position of each control in a line.
struct LogKey {
    /// The number of controls in each field.
    widths: Vec<usize>,
    pad: [Place; 8],
    reset: Option<Place>,
    power: Option<Place>,
    is_stated: bool,
}

impl LogKey {
    /// The default key, for lines that were copied without theirs.
    fn usual() -> Self {
        let pad = std::array::from_fn(|place| (1, place));
        Self { widths: vec![2, 8], pad, reset: None, power: None, is_stated: false }
    }

    /// Reads a key such as `#Power|Reset|#P1 Up|P1 Down|`, in which `#` begins a field.
    fn from_key(key: &str) -> Result<Self, MovieError> {
        let fields = || {
            let fields = key.split('#').filter(|field| !field.is_empty());
            fields.map(|field| field.split('|').filter(|name| !name.is_empty()))
        };
        let find = |wanted: &str| {
            let mut fields = fields().enumerate();
            fields.find_map(|(field, mut names)| Some((field, names.position(|it| it == wanted)?)))
        };
        if find("Reset Cycle").is_some() {
            return Err(MovieError::SubFrames);
        }
        let mut pad = [(0, 0); 8];
        for (place, (_, name, _)) in pad.iter_mut().zip(PAD) {
            *place = find(name).ok_or(MovieError::NoPad)?;
        }
        let widths = fields().map(Iterator::count).collect();
        Ok(Self { widths, pad, reset: find("Reset"), power: find("Power"), is_stated: true })
    }

    /// The frame, and whether its line has every field of the key.
    fn read(&self, line: &TextLine) -> Result<(Frame, bool), MovieError> {
        let fields = line.fields()?;
        let fits = |&(field, _): &Place| {
            fields.get(field).is_some_and(|it| it.is_ascii() && it.len() == self.widths[field])
        };
        let mut places = self.pad.iter().chain(&self.reset).chain(&self.power).chain(&[(0, 0)]);
        if !places.all(fits) {
            return Err(line.fault(LineFault::NotBk2));
        }
        let is_pressed = |(field, place): Place| fields[field].as_bytes()[place] != b'.';
        let restart = if self.is_stated {
            Restart::of(self.reset.is_some_and(is_pressed), self.power.is_some_and(is_pressed))
        } else {
            // The cores put Reset and Power in opposite orders, but write the same letters.
            Restart::of(fields[0] != "..", fields[0].contains('P'))
        };
        let held = self.pad.into_iter().zip(PAD).filter(|&(place, _)| is_pressed(place));
        let buttons = held.fold(Buttons::NONE, |all, (_, it)| all | it.0);
        Ok((Frame { buttons, restart }, fields.len() >= self.widths.len()))
    }
}

/// Whether `line`, which is not an fm2's, identifies the text as BizHawk's.
pub fn recognises(line: &TextLine) -> bool {
    line.is_frame() || line.numbered_frame().is_some() || line.text.starts_with(KEY_PREFIX)
}

/// Checks a movie's `Header.txt`.
pub fn check_header(header: &[u8]) -> Result<(), MovieError> {
    lines::of(header).try_for_each(|line| match line.entry() {
        ("Platform", name) if !name.eq_ignore_ascii_case("NES") => {
            Err(MovieError::OtherPlatform(excerpt(name)))
        }
        ("PAL", value) if value == "1" || value.eq_ignore_ascii_case("true") => {
            Err(MovieError::Pal)
        }
        ("Core", "SubNESHawk") => Err(MovieError::SubFrames),
        _ => Ok(()),
    })
}

pub fn read(log: &[u8]) -> Result<Movie, MovieError> {
    let (mut log_key, mut frames, mut first_number) = (LogKey::usual(), Vec::new(), None);
    // A key may name a pad that was never plugged in, but then no line has it.
    let (mut first_short_line, mut has_whole_line) = (None, false);
    for line in lines::of(log) {
        if let Some(key) = line.text.strip_prefix(KEY_PREFIX).map(str::trim) {
            log_key = if key.is_empty() { LogKey::usual() } else { LogKey::from_key(key)? };
            continue;
        }
        let (number, unnumbered) = line.numbered_frame().unzip();
        if number.is_none() && !line.is_frame() {
            line.check_holds_no_frame()?;
            continue;
        }
        if frames.is_empty() {
            first_number = number;
        } else if number != first_number.map(|first| first + frames.len()) {
            return Err(line.fault(LineFault::Misnumbered));
        }
        let (frame, is_whole) = log_key.read(unnumbered.as_ref().unwrap_or(&line))?;
        frames.push(frame);
        check_count(frames.len().saturating_add(first_number.unwrap_or(0)))?;
        has_whole_line |= is_whole;
        if !is_whole {
            first_short_line.get_or_insert_with(|| line.fault(LineFault::MissingPad));
        }
    }
    match first_short_line.filter(|_| has_whole_line) {
        Some(fault) => Err(fault),
        None => Movie::new(frames, first_number.unwrap_or(0)),
    }
}
