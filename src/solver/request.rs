//! The input to a search.

use super::objective::Objective;
use super::techniques::Techniques;
use super::timed_plan::TimedPlan;
use crate::game::{Action, Board, Cursor, Plan, Play};

/// A cap on the positions searched. Capping positions, not time, makes answers reproducible.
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
    /// Every effort but `Unlimited`.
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
    /// The instruction sets that this processor has, slowest first.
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

    pub(super) fn fastest() -> Self {
        Self::available().pop().unwrap_or(Self::Portable)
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
    /// What to minimise.
    pub objective: Objective,
    /// How hard to try.
    pub effort: Effort,
    /// The threads that an [`Effort::Unlimited`] search may use. The answer does not depend on it.
    pub threads: usize,
    /// By default the fastest available. If the processor lacks the set, portable code runs.
    pub instructions: Instructions,
    /// A plan to beat: the answer is never worse. Only its shifts count, and it is ignored unless
    /// they clear the board.
    pub known_plan: Option<Plan>,
    /// More plans to beat, from a book. On a tie they win over `known_plan`.
    pub(crate) book_plans: Vec<Plan>,
    /// A lower bound that a book has proved, in the objective's unit.
    pub(crate) book_bound: u32,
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
            instructions: Instructions::fastest(),
            known_plan: None,
            book_plans: Vec::new(),
            book_bound: 0,
            extra_positions: 0,
            techniques: Techniques::ALL,
        }
    }

    /// Whether there is a known plan, and its shifts clear the board.
    pub fn known_clears(&self) -> bool {
        self.known().is_some()
    }

    /// The known plan's shifts, if they clear the board.
    pub(crate) fn known(&self) -> Option<TimedPlan> {
        self.replay(self.known_plan.as_ref()?)
    }

    /// The shifts of `plan` as the rules play them, if they clear the board.
    pub(crate) fn replay(&self, plan: &Plan) -> Option<TimedPlan> {
        let shifts = plan.actions().iter().copied().filter(|it| matches!(it, Action::Shift(_)));
        TimedPlan::replay(Play::bare(self.board, self.cursor), shifts.collect())
    }
}
