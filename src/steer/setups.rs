//! Every setup met so far, by number.

use rustc_hash::FxHashMap;

use super::patterns::{GivenCues, Pattern, Patterns};
use super::setup::Setup;
use super::style::Strategy;
use super::trace::Trace;
use crate::game::supply::Supply;
use crate::game::{Board, Carry, Speed, State};
use crate::people::CuedPlan;

/// A setup's number. It depends on earlier searches, so no result may depend on its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SetupId(u32);

#[derive(Default)]
pub struct Setups {
    pub patterns: Patterns,
    all: Vec<Setup>,
    by_carry: FxHashMap<Carry, SetupId>,
    /// Many carries give the same setup, because a setup overwrites most of the slots.
    by_contents: FxHashMap<(Board, Supply, Speed), SetupId>,
}

impl std::ops::Index<SetupId> for Setups {
    type Output = Setup;

    fn index(&self, id: SetupId) -> &Setup {
        &self.all[id.0 as usize]
    }
}

impl Setups {
    pub fn new(patterns: Patterns) -> Self {
        Self { patterns, ..Self::default() }
    }

    pub fn pattern(&self, id: SetupId) -> &Pattern {
        &self.patterns[self[id].pattern]
    }

    pub fn trace(&self, id: SetupId, strategy: Strategy) -> &Trace {
        &self.pattern(id).traces()[usize::from(strategy.trace)]
    }

    pub fn given_cues(&self, id: SetupId) -> Option<&GivenCues> {
        self.patterns.given_cues.get(&self[id].clock.stage)
    }

    /// The plan of `strategy` with its cues, as a sheet writes it.
    pub fn cued_plan(&self, id: SetupId, strategy: Strategy) -> CuedPlan {
        let none = GivenCues::default();
        let given = self.given_cues(id).unwrap_or(&none);
        let cues = given.with_added(strategy.appearances, &self[id].clock.timers);
        CuedPlan { plan: self.trace(id, strategy).plan(), cues }
    }

    /// The setup that `carry` deals.
    pub fn dealt(&mut self, carry: Carry) -> SetupId {
        let mut key = carry.without_clock();
        key.column_slots[9 - carry.stage.layout().height..].fill(None);
        *self.by_carry.entry(key).or_insert_with(|| {
            let start = State::from(carry).position();
            let supply = start.incoming.expect("a deal has timers").supply;
            *self.by_contents.entry((*start.board(), supply, carry.speed)).or_insert_with(|| {
                let setup = Setup::new(carry.into(), &start, &mut self.patterns);
                self.all.push(setup.expect("a deal has a cursor and a clock"));
                SetupId(self.all.len() as u32 - 1)
            })
        })
    }

    /// The setup of `state`. `None` if the stage ends unplayed, or has no
    /// [clock](super::clock::Clock::of).
    pub fn of(&mut self, state: State) -> Option<SetupId> {
        if let State::Start(carry) = state {
            return Some(self.dealt(carry));
        }
        self.all.push(Setup::new(state, state.play().ready().position(), &mut self.patterns)?);
        Some(SetupId(self.all.len() as u32 - 1))
    }
}
