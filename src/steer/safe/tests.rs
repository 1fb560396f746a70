//! Compares the worked-out chances with the simulated runner, who plays by the rules.

use std::sync::Arc;

use super::{Advisor, Belief, CostTable, CostTableKey, Predictor, Tuning};
use crate::game::{Carry, Odds, Speed, Stage, State};
use crate::people::{CuedPlan, HumanPlay, Runner};
use crate::solver::Control;
use crate::steer::tests::{Case, cases};

const PLAYS: usize = 400;

/// The plays of `cued` that clear the stage with no landing.
fn successes(runner: Runner, start: State, cued: &CuedPlan) -> Vec<HumanPlay> {
    let mut rng = fastrand::Rng::with_seed(1);
    let plays = (0..PLAYS).map(|_| runner.play(HumanPlay::new(start.play()), cued, &mut rng));
    plays.filter(|end| end.is_cleared() && end.play().landings() == 0).collect()
}

#[test]
fn predicted_chances_frames_and_next_boards_are_those_of_simulated_play() {
    let runner = Runner { think: 30, walk: 7, slips: 30 };
    let (mut risky, mut errors) = (0, [0.0; 3]);
    for Case { start, clock, trace, lines } in cases(14).take(100) {
        let start = start.position().state().unwrap();
        let cued = CuedPlan { plan: trace.plan(), cues: lines.cues(&clock.timers) };
        let (mut predictor, ends) = (Predictor::new(runner), successes(runner, start, &cued));
        let outcome = predictor.predict(&start.into(), &cued).unwrap();
        risky += u32::from((0.1..0.9).contains(&outcome.clear_chance));
        errors[0] += (outcome.clear_chance - ends.len() as f32 / PLAYS as f32).abs();
        if let Some((pattern, belief)) = predictor.by_pattern(&outcome.next).first() {
            let nexts =
                ends.iter().map(|end| end.play().next().unwrap().deal().board().canonical());
            errors[1] += (belief.chance()
                - nexts.filter(|it| it == pattern).count() as f32 / PLAYS as f32)
                .abs();
        }
        if outcome.clear_chance > 0.9 {
            let frames: u32 = ends.iter().map(|end| end.play().frames()).sum();
            errors[2] += (outcome.frames * ends.len() as f32 / frames as f32 - 1.0).abs();
        }
    }
    // Over 100 cases, each sum is a mean error in percentage points.
    assert!(risky >= 15 && errors.iter().all(|&error| error < 2.0), "{risky} {errors:?}");
}

#[test]
fn the_advised_plans_nearly_always_clear_round_1() {
    let (runner, last_round, control) =
        (Runner::default(), Stage::FIRST.round(), Control::default());
    let tuning = Tuning::new(runner, Runner::DEFAULT_MARGIN);
    let key = CostTableKey { tuning, speed: Speed::Medium, odds: Odds::ASSUMED, last_round };
    let mut advisor =
        Advisor::new(Predictor::new(runner), Arc::new(CostTable::new(key, &control).unwrap()));
    let mut next = Some(Carry::from_menu(120, last_round, key.speed));
    for _stage in last_round.stages() {
        let start = State::from(next.unwrap());
        let cued = advisor.plan(&Belief::from(start), &control).unwrap().unwrap();
        let ends = successes(runner, start, &cued);
        assert!(ends.len() >= PLAYS * 95 / 100, "{start} {cued}: {}", ends.len());
        next = ends[0].play().next();
    }
}
