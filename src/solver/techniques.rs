//! The parts of the exact search that only save time.

/// Benchmarks turn each technique off to measure its gain, and tests to check the others without
/// it. The fields follow the solver's internals, so they are not part of the stable API.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Techniques {
    pub two_axis: bool,
    pub untouched_lines: bool,
    /// Has no effect without `untouched_lines`.
    pub lookahead: bool,
    pub sleep: bool,
    pub near_cursors: bool,
    /// The positions that a search by frames spends before it builds a perimeter. `None`: never.
    pub perimeter_after: Option<u32>,
}

impl Techniques {
    pub const ALL: Self = Self {
        two_axis: true,
        untouched_lines: true,
        lookahead: true,
        sleep: true,
        near_cursors: true,
        perimeter_after: Some(20_000),
    };

    /// The counts bound and the transposition table alone.
    pub const NONE: Self = Self {
        two_axis: false,
        untouched_lines: false,
        lookahead: false,
        sleep: false,
        near_cursors: false,
        perimeter_after: None,
    };
}
