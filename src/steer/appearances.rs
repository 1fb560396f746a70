//! Where in a plan new lines appear.

use super::clock::LineTimers;
use crate::people::Cue;

/// The *places* of the first and the second line to appear. A place is the index of the next shift.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Appearances {
    places: [u16; 2],
    count: u8,
}

impl Appearances {
    pub fn count(self) -> usize {
        self.count.into()
    }

    pub fn places(self) -> impl Iterator<Item = usize> {
        self.places.into_iter().take(self.count()).map(usize::from)
    }

    pub fn distinct_places(self) -> usize {
        self.count() - self.implied()
    }

    /// How many of the first cues need not be written. A wait for the second line is also a wait for
    /// the first, so it is stored as a cue for each line at the same place.
    pub fn implied(self) -> usize {
        usize::from(self.count == 2 && self.places[0] == self.places[1])
    }

    /// Adds the next line, which appears at `place`.
    pub fn and(mut self, place: usize) -> Self {
        self.places[self.count()] = place as u16;
        Self { count: self.count + 1, ..self }
    }

    /// A cue to wait for each line at its place.
    pub fn cues(self, timers: &LineTimers) -> Vec<Cue> {
        let lines = self.places().zip(timers.pending());
        lines.map(|(place, (axis, _))| Cue::first_appearance(place, axis)).collect()
    }

    /// The places at which `cues` wait. A wait for the second line is also a wait for the first.
    pub fn awaited(cues: &[Cue], timers: &LineTimers) -> Self {
        let first_place =
            |(axis, _)| cues.iter().find(|cue| cue.event.axis == axis).map(|cue| cue.place);
        let places = Vec::from_iter(timers.pending().map(first_place));
        let latest = (0..places.len()).map_while(|line| places[line..].iter().flatten().min());
        latest.fold(Self::default(), |all, &place| all.and(place))
    }

    /// Every placing of at most `lines` lines in a plan of `shifts`, the fewest lines first.
    pub fn all(shifts: usize, lines: usize) -> impl Iterator<Item = Self> {
        let end = |needed| if lines >= needed { shifts as u16 } else { 0 };
        let (singles, pairs) = (end(1), end(2));
        let one = (0..singles).map(|place| Self { places: [place, 0], count: 1 });
        let two = (0..pairs).flat_map(move |first| {
            (first..pairs).map(move |second| Self { places: [first, second], count: 2 })
        });
        std::iter::once(Self::default()).chain(one).chain(two)
    }

    /// Every placing of exactly `lines` lines in a plan of `shifts`.
    pub fn exactly(shifts: usize, lines: usize) -> impl Iterator<Item = Self> {
        Self::all(shifts, lines).filter(move |it| it.count() == lines)
    }
}
