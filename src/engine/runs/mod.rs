//! Questions about runs of several stages.

mod departure;
pub mod follow;
mod forecast;
pub mod given;
pub mod hypotheses;
pub mod identify;
mod lost_frames;
pub mod player;
pub mod ranking;
mod rounds;
pub mod route;
mod router;
pub mod run;
pub mod stage;
pub mod survey;
pub mod windows;
pub mod workable;

use crate::engine::Refusal;
use crate::game::{Round, Stage};

/// The stages from `first` to the end of `last_round`, if a run may span them.
fn span(first: Stage, last_round: Round, uses_incoming: bool) -> Result<Vec<Stage>, Refusal> {
    let round = first.round();
    if round.is_expert() && !uses_incoming {
        Err(Refusal::ExpertRound(round))
    } else if last_round.is_expert() && !round.is_expert() {
        Err(Refusal::ExpertLastRound(last_round))
    } else if last_round < round {
        Err(Refusal::EndsBeforeStart(round))
    } else {
        Ok(first.through(last_round).collect())
    }
}
