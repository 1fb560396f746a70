//! What a plan is timed to, and the best plan by a TAS's clock.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::question::{IncomingPolicy, Question};
use super::verified::{Verified, clearing, undisturbed};
use crate::book::Book;
use crate::engine::Refusal;
use crate::game::{Board, Cursor, Plan, Play, Transcript};
use crate::incoming::last_press;
use crate::solver::{Control, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Until {
    /// Of the last clear.
    #[default]
    End,
    LastPress,
}

impl Until {
    pub fn name(self) -> &'static str {
        ["end", "last_press"][self as usize]
    }

    /// The frames of `end` that count, and then all of them, which break ties.
    pub fn rank(self, end: &Play) -> (u32, u32) {
        (if self == Self::End { end.frames() } else { end.pressed_frames() }, end.frames())
    }
}

/// What was found for each pattern, among questions of one effort.
#[derive(Default)]
pub struct Finales(FxHashMap<(Board, Cursor), Option<Plan>>);

impl Question {
    /// The plan that presses last soonest, given the `quickest` to its end.
    pub(super) fn by_last_press(
        &self,
        quickest: Verified,
        finales: &mut Finales,
        control: &Control,
    ) -> Result<Verified, Refusal> {
        let (start, ready) = (self.start(), self.start().ready());
        let mut rivals = Vec::from_iter(self.known_clearing());
        if let Some(cursor) = ready.cursor().filter(|_| !ready.board().is_dead()) {
            let pattern = (ready.board().canonical(), cursor);
            if let Entry::Vacant(entry) = finales.0.entry(pattern) {
                entry.insert(last_press::by_shifts(pattern.0, cursor, self.effort, control)?);
            }
            let plans = finales.0[&pattern].iter().chain(Book::shipped().plans(ready.board()));
            rivals.extend(plans.filter_map(|plan| undisturbed(&start, plan)));
        }
        if self.incoming == IncomingPolicy::Use && self.position.stage().is_some() {
            let plans = last_press::through_incoming(start, self.effort, control)?;
            rivals.extend(plans.iter().filter_map(|plan| clearing(&start, plan)));
        }

        let own = quickest.plan.as_ref().map(|_| quickest.transcript.clone());
        let rank = |it: &Transcript| Until::LastPress.rank(&it.end);
        let Some(transcript) = own.into_iter().chain(rivals).min_by_key(rank) else {
            return Ok(Verified { lower_bound: None, ..quickest });
        };
        Ok(Verified {
            verdict: Verdict::BestKnown,
            plan: Some(transcript.plan()),
            lower_bound: None,
            reason: None,
            book: None,
            objective: self.objective,
            transcript,
        })
    }
}
