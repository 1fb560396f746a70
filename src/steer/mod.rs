//! Steers a run past dead boards and toward quick ones.

use crate::book::Book;
use crate::game::{Carry, Plan, Round};
use crate::solver::{Cancelled, Control};

/// A plan for each stage from `start` to the end of `last_round`, as far as boards can be cleared.
pub fn plans(start: Carry, last_round: Round, control: &Control) -> Result<Vec<Plan>, Cancelled> {
    let (mut plans, mut next) = (Vec::new(), Some(start));
    while let Some(carry) = next.filter(|carry| carry.stage.round() <= last_round) {
        control.check()?;
        let play = carry.deal().play();
        let Some(plan) = Book::shipped().plans(play.board()).last() else { break };
        next = play.run(plan).ok().and_then(|end| end.next());
        plans.push(plan.clone());
    }
    Ok(plans)
}
