//! Several plans for one start.

use super::verified::{Verified, rank};
use crate::game::{Lines, Transcript};

fn lines_cleared(transcript: &Transcript) -> impl Iterator<Item = Lines> {
    transcript.steps.iter().flat_map(|step| &step.clears).map(|clear| clear.lines)
}

/// The `best` plan and then the best of the `others`, up to `count` in all. No two of them clear the
/// same lines in the same order.
pub fn distinct(best: &Verified, mut others: Vec<Transcript>, count: usize) -> Vec<Transcript> {
    others.sort_by_key(|other| rank(other, best.objective));
    let first = best.plan.as_ref().map(|_| best.transcript.clone());
    let mut listed: Vec<Transcript> = Vec::new();
    for new in first.into_iter().chain(others) {
        if listed.len() < count
            && !listed.iter().any(|it| lines_cleared(it).eq(lines_cleared(&new)))
        {
            listed.push(new);
        }
    }
    listed
}
