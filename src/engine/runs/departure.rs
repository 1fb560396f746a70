//! Where a run will leave its route, given the state that it has really reached. A state can deal the
//! route's board and still differ in what is hidden, which changes a later board.

use super::route::Route;
use super::stage::{RouteStage, SAMPLED_PLAYS};
use crate::game::{Stage, State};
use crate::people::Runner;
use crate::steer::safe::{Belief, Predictor};

/// The first of `stages` whose board the runner gets less than half as often as the route says.
fn for_runner(stages: &[RouteStage], reached: State, runner: Runner) -> Option<Stage> {
    let (mut predictor, mut belief) = (Predictor::new(runner), Belief::from(reached));
    for (stage, next) in stages.iter().zip(&stages[1..]) {
        let (Some(cued), Some(chance)) = (stage.cued(), stage.chance) else { break };
        let outcome = match stage.stage_plan.as_ref()?.appearances {
            Some(_) => predictor.predict(&belief, cued).unwrap_or_default(),
            None => predictor.sample(&belief, cued, SAMPLED_PLAYS),
        };
        let mut parts = predictor.by_pattern(&outcome.next).into_iter();
        let kept = parts.find(|(pattern, _)| *pattern == next.board.canonical());
        let Some((_, kept)) = kept.filter(|(_, it)| it.chance() >= chance / 2.0) else {
            return Some(next.from.stage());
        };
        belief = Belief { seconds: outcome.next.seconds, ..kept.normalised() };
    }
    None
}

/// The first of `stages` whose board perfect input does not get.
fn for_perfect_input(stages: &[RouteStage], mut reached: State) -> Option<Stage> {
    for (stage, next) in stages.iter().zip(&stages[1..]) {
        let dealt = reached.play().cleared_by(stage.plan()?).and_then(|end| end.next());
        match dealt.filter(|it| it.pattern() == next.board.canonical()) {
            Some(carry) => reached = carry.into(),
            None => return Some(next.from.stage()),
        }
    }
    None
}

impl Route {
    /// The first stage whose pattern will not be the route's, if its plans are played from `reached`.
    pub fn departure(&self, reached: State) -> Option<Stage> {
        let index = self.stages.iter().position(|it| it.from.stage() == reached.stage())?;
        let stages = &self.stages[index..];
        if reached.play().ready().board().canonical() != stages[0].board.canonical() {
            return Some(reached.stage());
        }
        match self.player.runner() {
            Some(runner) => for_runner(stages, reached, runner),
            None => for_perfect_input(stages, reached),
        }
    }
}
