//! The plan with the soonest last press, which is how a TAS is timed.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::until::Until;
use super::verified::{Verified, clearing, without_landing};
use crate::book::Book;
use crate::engine::Refusal;
use crate::game::{Board, Cursor, Plan, Transcript};
use crate::incoming::last_press;
use crate::solver::{Control, Effort};

/// The plan of shifts with the soonest last press for each pattern and effort.
#[derive(Default)]
pub struct LastPressCache(FxHashMap<(Board, Cursor, Effort), Option<Plan>>);

impl LastPressCache {
    /// Improves on `quickest`, the plan that ends soonest, and on the `known` one. Lines may land only
    /// if it `uses_incoming`.
    pub(super) fn best(
        &mut self,
        quickest: Verified,
        known: Option<Transcript>,
        uses_incoming: bool,
        effort: Effort,
        control: &Control,
    ) -> Result<Verified, Refusal> {
        let start = quickest.transcript.start;
        let (ready, mut rivals) = (start.ready(), Vec::from_iter(known));
        if let Some(cursor) = ready.cursor().filter(|_| !ready.board().is_dead()) {
            let pattern = (ready.board().canonical(), cursor, effort);
            if let Entry::Vacant(entry) = self.0.entry(pattern) {
                entry.insert(last_press::by_shifts(pattern.0, cursor, effort, control)?);
            }
            let plans = self.0[&pattern].iter().chain(Book::shipped().plans(ready.board()));
            rivals.extend(plans.filter_map(|plan| without_landing(&start, plan)));
        }
        if uses_incoming {
            let plans = last_press::through_incoming(start, effort, control)?;
            rivals.extend(plans.iter().filter_map(|plan| clearing(&start, plan)));
        }

        let own = quickest.plan.as_ref().map(|_| quickest.transcript.clone());
        Ok(match own.into_iter().chain(rivals).min_by_key(|it| Until::LastPress.rank(&it.end)) {
            Some(transcript) => Verified::cleared(transcript, quickest.objective, None),
            None => Verified { lower_bound: None, ..quickest },
        })
    }
}
