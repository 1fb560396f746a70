//! What a search is asked.

use super::Techniques;
use crate::game::{Board, Cursor, Plan};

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

/// A cap on the positions searched. It is not a time, so that answers are reproducible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effort {
    /// Meant to fit in one frame of the game.
    Quick,
    /// Meant to take a quarter of a second at most.
    #[default]
    Normal,
    /// Meant to take five seconds at most.
    Deep,
    /// Goes on until the answer is proved, or the search is cancelled.
    Unlimited,
}

impl Effort {
    /// The efforts that always end soon.
    pub const CAPPED: [Self; 3] = [Self::Quick, Self::Normal, Self::Deep];

    /// `quick`, `normal`, `deep` or `unlimited`.
    pub fn name(self) -> &'static str {
        ["quick", "normal", "deep", "unlimited"][self as usize]
    }
}

/// The processor instructions to search with. All give the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Instructions {
    /// Safe code for any processor.
    Portable,
    /// 256-bit vectors, on x86-64.
    Avx2,
    /// 512-bit vectors, on x86-64.
    Avx512,
}

impl Instructions {
    /// Those that this processor has, slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let vectors = {
            use super::kernel::x86::{Avx2, Avx512};
            [Avx2::detect().map(|_| Self::Avx2), Avx512::detect().map(|_| Self::Avx512)]
        };
        #[cfg(not(target_arch = "x86_64"))]
        let vectors = [None];
        [Self::Portable].into_iter().chain(vectors.into_iter().flatten()).collect()
    }
}

/// A board to solve, and how.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The board. Lines that already match clear first, and their frames count.
    pub board: Board,
    /// Where the cursor starts.
    pub cursor: Cursor,
    /// What to have least of.
    pub objective: Objective,
    /// How hard to try.
    pub effort: Effort,
    /// The threads that an [`Effort::Unlimited`] search may use. The answer does not depend on it.
    pub threads: usize,
    /// The fastest available, unless set. One that the processor lacks gives way to portable code.
    pub instructions: Instructions,
    /// A plan to beat. It is ignored unless it clears the board by shifts alone.
    pub known_plan: Option<Plan>,
    /// Positions to spend on proof after the effort's own, for a book build with a budget.
    pub(crate) extra_positions: u64,
    #[doc(hidden)]
    pub techniques: Techniques,
}

impl Request {
    /// A search at the default effort, on one thread.
    pub fn new(board: Board, cursor: Cursor, objective: Objective) -> Self {
        Self {
            board,
            cursor,
            objective,
            effort: Effort::default(),
            threads: 1,
            instructions: Instructions::available().pop().unwrap_or(Instructions::Portable),
            known_plan: None,
            extra_positions: 0,
            techniques: Techniques::ALL,
        }
    }
}
