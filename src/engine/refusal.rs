//! Why a question has no answer.

use super::review::PlaybackError;
use crate::game::{PlayError, Round, Stage};
use crate::solver::Cancelled;

/// Why a well-formed question has no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error("in the plan for {} ({stage}), {error}", stage.short_name())]
    GivenPlan { stage: Stage, error: PlayError },
    #[error(
        "the cursor is off the board; give a row from 0 to {} and a column from 0 to {}",
        height - 1,
        width - 1
    )]
    CursorOffBoard { width: usize, height: usize },
    #[error("there are {given} plans for {stages} stages; remove some, or raise last_round")]
    TooManyPlans { given: usize, stages: usize },
    #[error("there are {given} boards, but a run from there has {stages} stages; give fewer")]
    TooManyBoards { given: usize, stages: usize },
    #[error(
        "Round {} is an expert round, whose shell clears only with incoming cookies",
        .0.number()
    )]
    ExpertRound(Round),
    #[error(
        "a game of rounds 1 to 10 ends there, and rounds 11 to 99 are a game of their own; lower \
         last_round from {}, or start in Round 11",
        .0.number()
    )]
    ExpertLastRound(Round),
    #[error("the run starts in Round {}; give a last_round of at least that", .0.number())]
    EndsBeforeStart(Round),
    #[error(transparent)]
    Playback(#[from] PlaybackError),
    #[error(
        "nothing fits: the movie's input clears no board that our rules deal{}; it may be of \
         another game or release, end within its first stage, or start from a savestate that needs \
         its state",
        if *is_narrowed { " from the start that you gave" } else { "" }
    )]
    NothingFits { is_narrowed: bool },
    #[error("the search was stopped")]
    Cancelled,
}

impl From<Cancelled> for Refusal {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
