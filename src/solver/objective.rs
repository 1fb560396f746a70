//! What makes one plan better than another.

/// The quantity that a plan should minimise. The other quantity breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Objective {
    /// The easiest plan to learn.
    #[default]
    Shifts,
    /// The fastest plan, played perfectly.
    Frames,
}

impl Objective {
    /// Both objectives.
    pub const ALL: [Self; 2] = [Self::Shifts, Self::Frames];

    /// `shifts` or `frames`.
    pub fn name(self) -> &'static str {
        ["shifts", "frames"][self as usize]
    }

    /// Orders `shifts` and `frames` as (the quantity minimised, the tie-breaker).
    pub fn rank<T>(self, shifts: T, frames: T) -> (T, T) {
        if self == Self::Shifts { (shifts, frames) } else { (frames, shifts) }
    }
}
