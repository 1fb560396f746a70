//! Several plans for one start.

use super::verified::{Clearing, Verified};
use crate::game::Lines;

fn lines_cleared(clearing: &Clearing) -> impl Iterator<Item = Lines> {
    clearing.transcript.steps.iter().flat_map(|step| &step.clears).map(|clear| clear.lines)
}

/// The `best` plan and then the best of the `others`, up to `count` of which no two clear the same
/// lines in the same order.
pub fn distinct(best: &Verified, mut others: Vec<Clearing>, count: usize) -> Vec<Clearing> {
    others.sort_by_key(|other| other.rank(best.objective));
    let first =
        best.plan.clone().map(|plan| Clearing { plan, transcript: best.transcript.clone() });
    let mut listed: Vec<Clearing> = Vec::new();
    for new in first.into_iter().chain(others) {
        if listed.len() < count
            && !listed.iter().any(|it| lines_cleared(it).eq(lines_cleared(&new)))
        {
            listed.push(new);
        }
    }
    listed
}
