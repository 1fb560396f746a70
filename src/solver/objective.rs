//! What makes one plan better than another.

/// What a plan should have least of. The other breaks ties.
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

    /// The one of `shifts` and `frames` that it counts, then the one that breaks ties.
    pub fn rank<T>(self, shifts: T, frames: T) -> (T, T) {
        if self == Self::Shifts { (shifts, frames) } else { (frames, shifts) }
    }
}
