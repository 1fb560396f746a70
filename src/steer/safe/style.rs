//! Steering for the simulated runner, with the cost table as its heuristic.

use std::rc::Rc;

use super::cost_table::{Choice, CostCache};
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Carry, Plan, Play, Stage};
use crate::people::{CuedPlan, HumanPlay, Person, Runner, Timing};
use crate::solver::Objective;
use crate::steer::clock::Clock;
use crate::steer::next_stage;
use crate::steer::setups::{SetupId, Setups};
use crate::steer::style::{Attempt, Checked, Penalties, PlayStyle, StagePlan, Strategy};

/// The most random plays that are tried to find one that succeeds. No strategy is used unless it is
/// predicted to succeed once in 1,000.
const MAX_TRIALS: u64 = 10_000;

impl CostCache {
    fn choice(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<Choice> {
        let Attempt { id, seconds, strategy } = attempt;
        let key = (id, self.period(setups[id].clock.stage, seconds));
        if !self.steered.contains_key(&key) {
            let choices = self.choices(setups, id, seconds);
            self.steered.insert(key, choices);
        }
        let identity = |it: Strategy| (it.trace, it.appearances, it.outcome);
        self.steered[&key].iter().find(|it| identity(it.strategy) == identity(strategy)).copied()
    }
}

impl PlayStyle for CostCache {
    fn penalties(&self) -> Penalties {
        let usual = Penalties::of(Objective::Frames);
        Penalties { missing_count: 8, new_board: 25, second_plan: 100, ..usual }
    }

    fn has_exact_heuristic(&self) -> bool {
        true
    }

    fn heuristic(&mut self, setups: &mut Setups, ids: &[SetupId]) -> u32 {
        ids.iter().map(|&id| self.cost(setups, id)).max().unwrap_or(0)
    }

    fn period(&self, stage: Stage, seconds: u32) -> u32 {
        self.planning_seconds(stage, seconds) / ROUND_PERIOD
    }

    fn strategies(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Rc<[Strategy]> {
        let choices = self.last_choices(setups, id, seconds).into_iter();
        let mut strategies =
            Vec::from_iter(choices.filter(Choice::is_feasible).map(|it| it.strategy));
        strategies.sort_by_key(|strategy| strategy.cost);
        strategies.into()
    }

    fn successor(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<(SetupId, u32)> {
        let choice = self.choice(setups, attempt).filter(Choice::is_feasible)?;
        Some((choice.next?, choice.strategy.cost))
    }

    fn check(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<Checked> {
        let frames = self.choice(setups, attempt)?.frames;
        Some(Checked { cost: attempt.strategy.cost, seconds: attempt.seconds + frames / 60 })
    }

    fn stage_plan(&mut self, setups: &mut Setups, attempt: Attempt) -> Option<StagePlan> {
        let choice = self.choice(setups, attempt)?;
        let cued = setups.cued_plan(attempt.id, choice.strategy);
        Some(StagePlan { cued, appearances: Some(choice.appearances) })
    }

    /// The fastest play that waits for each line where the route expects it. If that one fails, the
    /// first of the runner's seeded random plays that succeeds.
    fn timed_plan(&self, start: &Play, plan: &StagePlan) -> Option<Plan> {
        let (ready, cued, appearances) = (start.ready(), &plan.cued, plan.appearances?);
        let cues = appearances.cues(&Clock::of(ready.position())?.timers);
        let (awaited, recorded) = (CuedPlan { cues, ..cued.clone() }, HumanPlay::recorded(*start));
        let fastest = Person { pace: 0, tap: 1 }.play(recorded.clone(), &awaited, Timing::Fastest);
        let (runner, mut rng) = (Runner { slips: 0, ..self.runner }, fastrand::Rng::with_seed(0));
        let random = (0..MAX_TRIALS).map(|_| runner.play(recorded.clone(), cued, &mut rng));
        let next = next_stage(start, &cued.plan, appearances);
        let succeeds = |end: &HumanPlay| {
            end.is_cleared()
                && end.play().landings() == ready.landings()
                && end.play().next().map(Carry::without_clock) == next
        };
        [fastest].into_iter().chain(random).find(succeeds).map(|end| end.timed_plan())
    }
}
