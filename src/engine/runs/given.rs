//! The caller's own plans for a route's first stages.

use super::player::Player;
use crate::game::{Carry, EventKind, Stage, State};
use crate::people::{Cue, CuedPlan};
use crate::steer::{GivenCues, Patterns};

/// Why a plan cannot be given to a person, as the end of a sentence about that plan.
pub const HAS_B_OR_W: &str = "has B or W, but a person's plan is shifts and cues alone";

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct GivenPlans {
    pub plans: Vec<CuedPlan>,
    /// Whether the plans are a sheet, to which no cue may be added.
    pub is_sheet: bool,
}

/// Whether each cue comes before a shift, and waits for a line that is out of sight at `start` to
/// appear. Steering can work out the effect of no other cue.
pub fn has_plain_cues(CuedPlan { plan, cues }: &CuedPlan, start: Option<State>) -> bool {
    let in_sight = start.and_then(|it| it.position().incoming).map_or([false; 2], |it| it.drawn);
    cues.iter().all(|&Cue { place, event }| {
        (event.kind, event.count) == (EventKind::Drawn, 1)
            && place < plan.actions().len()
            && !in_sight[event.axis as usize]
    })
}

impl GivenPlans {
    /// Whether the plan at `index` [has plain cues](has_plain_cues), in a run from `start`.
    fn is_plain(&self, index: usize, start: State) -> bool {
        has_plain_cues(&self.plans[index], Some(start).filter(|_| index == 0))
    }

    /// Makes these the only plans that steering may choose for the first stages of `span`.
    pub(super) fn restrict(&self, patterns: &mut Patterns, span: &[Stage], start: State) {
        // Steering cannot see past a plan with other cues, so a cue added before it might spoil it.
        let mut may_add = !self.is_sheet;
        for (index, (cued, &stage)) in self.plans.iter().zip(span).enumerate().rev() {
            let is_plain = self.is_plain(index, start);
            may_add &= is_plain;
            let plans = Vec::from_iter(is_plain.then(|| cued.plan.clone()));
            patterns.custom_plans.insert(stage, plans);
            patterns.given_cues.insert(stage, GivenCues { cues: cued.cues.clone(), may_add });
        }
    }

    /// For each plan that clears its board with perfect input, the start of the stage after it.
    pub(super) fn at_perfect_speed(&self, start: State) -> Vec<Option<Carry>> {
        let nexts = self.plans.iter().scan(Some(start), |from, cued| {
            let play = (*from)?.play();
            let next = play.cleared_by(&cued.with_waits(play))?.next();
            *from = next.map(State::from);
            Some(next)
        });
        nexts.collect()
    }

    /// Why `player` cannot be given the plan at `index`, if they cannot.
    pub fn conflict(&self, index: usize, player: Player, start: State) -> Option<&'static str> {
        let cued = &self.plans[index];
        if !player.is_by_hand() {
            let detail = "has a cue, so it goes with steer=safe or steer=cues";
            return (!cued.cues.is_empty()).then_some(detail);
        }
        if !cued.plan.is_shifts_alone() {
            return Some(HAS_B_OR_W);
        }
        let is_provable = self.is_plain(index, start);
        (matches!(player, Player::Cues { .. }) && !is_provable).then_some(
            "has a cue that goes only with steer=safe: with steer=cues, each comes before a shift \
             and waits for a line's first appearance",
        )
    }
}
