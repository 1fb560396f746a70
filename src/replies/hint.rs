//! What to play now, for a player who sees only the screen.

use serde::Serialize;
use utoipa::ToSchema;

use super::words::{BoardText, PlanText, ThenWord};
use crate::hint::Hint;

/// Shifts to play now, and what follows them. The plan is empty if the player should wait.
#[derive(Serialize, ToSchema)]
#[schema(as = Hint)]
pub struct HintReply {
    plan: PlanText,
    then: ThenWord,
    /// Whether it is safe to hold B while waiting, once the plan is played.
    hurry: bool,
    /// The settled board after each shift of the plan, if no line lands.
    boards: Vec<BoardText>,
}

impl From<&Hint> for HintReply {
    fn from(hint: &Hint) -> Self {
        Self {
            plan: PlanText(hint.plan.clone()),
            then: ThenWord(hint.then),
            hurry: hint.hurry,
            boards: hint.boards.iter().copied().map(BoardText).collect(),
        }
    }
}

/// The hint on one line, such as `R1 U0, then wait`.
pub fn line(hint: &Hint) -> String {
    let (then, hurry) = (hint.then.name(), if hint.hurry { " and hold B" } else { "" });
    match hint.plan.actions() {
        [] => format!("{then}{hurry}\n"),
        _ => format!("{}, then {then}{hurry}\n", hint.plan),
    }
}
