//! BizHawk's input log, and lines copied from TAStudio.

use super::error::{LineFault, MovieError, excerpt};
use super::frame::{Frame, Restart, check_count};
use super::lines::{self, Line};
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

/// A field of a line, and a place in it.
type Place = (usize, usize);

/// Where each control stands in a line.
struct Layout {
    /// The controls in each field.
    widths: Vec<usize>,
    pad: [Place; 8],
    reset: Option<Place>,
    power: Option<Place>,
    is_from_key: bool,
}

impl Layout {
    /// For lines that were copied without their key.
    fn usual() -> Self {
        let pad = std::array::from_fn(|place| (1, place));
        Self { widths: vec![2, 8], pad, reset: None, power: None, is_from_key: false }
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
        Ok(Self { widths, pad, reset: find("Reset"), power: find("Power"), is_from_key: true })
    }

    fn read(&self, line: &Line) -> Result<Frame, MovieError> {
        let fields = line.fields()?;
        let fits = |&(field, _): &Place| {
            fields.get(field).is_some_and(|it| it.is_ascii() && it.len() == self.widths[field])
        };
        let mut places = self.pad.iter().chain(&self.reset).chain(&self.power).chain(&[(0, 0)]);
        if !places.all(fits) {
            return Err(line.fault(LineFault::NotBk2));
        }
        if fields.len() < self.widths.len() {
            return Err(line.fault(LineFault::MissingPad));
        }
        let is_pressed = |(field, place): Place| fields[field].as_bytes()[place] != b'.';
        let restart = if self.is_from_key {
            Restart::of(self.reset.is_some_and(is_pressed), self.power.is_some_and(is_pressed))
        } else {
            // The cores put these two in opposite orders, but write the same letters.
            Restart::of(fields[0] != "..", fields[0].contains('P'))
        };
        let held = self.pad.into_iter().zip(PAD).filter(|&(place, _)| is_pressed(place));
        Ok(Frame { buttons: held.fold(Buttons::NONE, |all, (_, it)| all | it.0), restart })
    }
}

/// Whether a line that is not an fm2's shows the text to be BizHawk's.
pub fn claims(line: &Line) -> bool {
    line.is_frame() || line.text.starts_with(KEY_PREFIX)
}

/// Checks a movie's `Header.txt`.
pub fn check_header(header: &[u8]) -> Result<(), MovieError> {
    lines::of(header).try_for_each(|line| match line.entry() {
        ("Platform", name) if !name.eq_ignore_ascii_case("NES") => {
            Err(MovieError::OtherPlatform(excerpt(name)))
        }
        ("Core", "SubNESHawk") => Err(MovieError::SubFrames),
        _ => Ok(()),
    })
}

pub fn read(log: &[u8]) -> Result<Vec<Frame>, MovieError> {
    let (mut layout, mut frames) = (Layout::usual(), Vec::new());
    for line in lines::of(log) {
        if line.is_frame() {
            frames.push(layout.read(&line)?);
            check_count(frames.len())?;
        } else if let Some(key) = line.text.strip_prefix(KEY_PREFIX) {
            layout = Layout::from_key(key.trim())?;
        } else {
            line.check_holds_no_frame()?;
        }
    }
    Ok(frames)
}
