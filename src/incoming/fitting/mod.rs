//! Fits `estimate/weights.bin` by temporal-difference learning: the network plays stages by its own
//! estimates, and learns from their actual costs.

mod learner;
mod tests;

use fastrand::Rng;
use learner::{Example, Learner};
use rustc_hash::FxHashSet;

use super::beam::StateKeys;
use super::estimate::features::{FAMILIES, Facts};
use super::estimate::{Estimator, Network, baseline, points};
use super::moves::{Move, each_child};
use crate::game::{Action, Carry, Cookie, Generator, Outcome, Play, Position, Round, Speed, Stage};
use crate::solver::Objective;

/// The cost of a lost game, in points.
const LOSS: f32 = 30_000.0;
/// A game is abandoned after this many moves.
const MAX_MOVES: usize = 120;
/// The number of recent examples kept, to be learnt from in random order.
const BUFFER_SIZE: usize = 12_000;

/// How often an example is learnt from, on average.
const REPEATS: usize = 2;
/// One move in this many is random, so that the network sees poor positions too.
const EXPLORE_ONCE_IN: usize = 25;

/// A phase of training, over which the learning rate falls linearly.
struct TrainingPhase {
    games: u32,
    rates: [f32; 2],
    /// Extra points for each shift, when frames are the objective.
    surcharge: u32,
}

/// The first phase makes shifts costly, or an untrained network would seldom finish a stage.
const PHASES: [TrainingPhase; 2] = [
    TrainingPhase { games: 20_000, rates: [1e-4, 5e-5], surcharge: 112 },
    TrainingPhase { games: 280_000, rates: [5e-5, 2e-6], surcharge: 0 },
];

/// The λ of TD(λ), from 0 to 1: the weight of later results against the next position's estimate.
const LAMBDA: f32 = 0.5;

/// A dealt stage, sometimes after random shifts and waits.
fn random_start(rng: &mut Rng) -> Play {
    let round = match rng.u8(..10) {
        0..3 => rng.u8(1..=10),
        3..8 => rng.u8(11..=20),
        _ => 20,
    };
    let stage = Round::new(round).and_then(|round| Stage::new(round, rng.u8(1..=10))).unwrap();
    let mut carry = Carry::new(stage, Speed::ALL[rng.usize(..3)], Generator(rng.u8(..)));
    let slowness = if rng.u8(..4) == 0 { 120 } else { 25 };
    carry.round_seconds = u16::from(stage.number() - 1) * rng.u16(..slowness);
    carry.column_slots = [(); 8].map(|()| rng.choice(Cookie::ALL[..5].to_vec()));
    let mut play = carry.deal().play();
    for _ in 0..if rng.u8(..4) == 0 { rng.u8(..40) } else { 0 } {
        let shift = rng.choice(play.position().moves().collect::<Vec<_>>());
        let actions = shift.map(Action::Shift).into_iter().chain([Action::Wait(rng.u32(..60))]);
        match play.run(&actions.collect()) {
            Ok(later) if later.outcome() == Outcome::Unfinished => play = later,
            _ => break,
        }
    }
    play
}

/// The facts of seeded positions of every kind.
fn sample_of_facts() -> Vec<Facts> {
    let mut rng = Rng::with_seed(0);
    let (mut estimators, mut sample) = (Objective::ALL.map(Estimator::new), Vec::new());
    for game in 0..1_000 {
        let mut parts = random_start(&mut rng).position().parts().unwrap();
        // Random play seldom earns a Yoshi cookie by itself.
        parts.counters = parts.counters.map(|_| rng.u16(..18));
        let mut play = Some(Play::from(Position::try_from(parts).unwrap()));
        while let Some(now) = play.filter(|it| it.outcome() == Outcome::Unfinished) {
            sample.push(estimators[game % 2].describe(now.position()).0);
            let shift = rng.choice(Vec::from_iter(now.position().moves())).filter(|_| rng.bool());
            play = shift.map_or(Move::WaitForLine, Move::Shift).play(now, drop);
        }
    }
    sample
}

/// A hash that changes when the facts are renumbered, and when any fact changes its meaning.
fn hash_of_facts() -> [u8; 4] {
    let (mut hasher, sample) = (crc32fast::Hasher::new(), sample_of_facts());
    let ends = FAMILIES.into_iter().map(|(numbers, _)| numbers.end);
    for number in ends.chain(sample.iter().flat_map(Facts::numbers)) {
        hasher.update(&(number as u32).to_le_bytes());
    }
    hasher.finalize().to_le_bytes()
}

/// One move of a game.
struct Ply {
    example: Example,
    baseline: f32,
    /// The best move's cost, plus the estimate after it.
    expected: f32,
    /// The cost of the move played, or `None` if that was not the best move.
    paid: Option<f32>,
}

/// Plays one game, with occasional random moves. Returns its examples, and its end if it was won.
fn play_game(
    network: &Network,
    (estimator, objective): (&mut Estimator, Objective),
    surcharge: u32,
    rng: &mut Rng,
) -> (Vec<Example>, Option<Play>) {
    let mut play = random_start(rng);
    let (mut plies, mut seen, mut keys) = (Vec::new(), FxHashSet::default(), StateKeys::default());
    let surcharge = objective.rank(0, surcharge).0;
    let spent = |play: &Play| points(objective, play) + surcharge * play.shifts();
    while plies.len() < MAX_MOVES && !play.board().is_empty() {
        seen.insert(keys.of(&play));
        estimator.set_parent(network, play.position());
        let mut children: Vec<(u32, Move)> = Vec::new();
        each_child(&play, |choice, child| {
            let is_won = child.board().is_empty();
            let to_come = if is_won { 0 } else { estimator.estimate(network, child.position()).0 };
            let expected = spent(child) - spent(&play) + to_come;
            children.push((expected, choice));
            expected
        });
        children.sort_by_key(|&(expected, _)| expected);
        let mut fresh = children.iter().filter_map(|&(expected, choice)| {
            let child = choice.play(play, drop).filter(|child| !seen.contains(&keys.of(child)))?;
            Some((expected as f32, child))
        });
        let best = fresh.next();
        let random =
            if rng.usize(..EXPLORE_ONCE_IN) == 0 { fresh.nth(rng.usize(..12)) } else { None };

        let (facts, head) = estimator.describe(play.position());
        let cost = |(_, child)| (spent(&child) - spent(&play)) as f32;
        plies.push(Ply {
            example: Example { facts, head, points: 0.0 },
            baseline: baseline(play.board()) as f32,
            expected: best.map_or(LOSS, |(expected, _)| expected),
            paid: best.filter(|_| random.is_none()).map(cost),
        });
        let Some((_, child)) = random.or(best) else { break };
        play = child;
    }
    (examples_of(&plies), Some(play).filter(|end| end.board().is_empty()))
}

fn examples_of(plies: &[Ply]) -> Vec<Example> {
    let mut later: Option<f32> = None;
    let example = |ply: &Ply| {
        let actual = ply.paid.zip(later).map_or(ply.expected, |(paid, later)| paid + later);
        let target = ply.expected + LAMBDA * (actual - ply.expected);
        later = Some(target);
        Example { points: target - ply.baseline, ..ply.example }
    };
    plies.iter().rev().map(example).collect()
}

/// Trains `learner`, and prints the results of each tenth of the games.
fn fit(learner: &mut Learner, phase: &TrainingPhase, rng: &mut Rng) {
    let mut estimators = Objective::ALL.map(Estimator::new);
    let mut buffer: Vec<Example> = Vec::new();
    let (mut won, mut spent) = ([0u32; 2], [0u32; 2]);
    for game in 1..=phase.games {
        let objective = if game % 4 == 0 { Objective::Shifts } else { Objective::Frames };
        let index = objective as usize;
        let player = (&mut estimators[index], objective);
        let (examples, end) = play_game(&learner.network, player, phase.surcharge, rng);
        let [first, last] = phase.rates;
        let rate = first + (last - first) * game as f32 / phase.games as f32;
        for example in examples {
            match buffer.len() {
                BUFFER_SIZE => buffer[rng.usize(..BUFFER_SIZE)] = example,
                _ => buffer.push(example),
            }
            for _ in 0..REPEATS {
                learner.learn(&buffer[rng.usize(..buffer.len())], rate);
            }
        }
        if let Some(end) = end {
            won[index] += 1;
            spent[index] += objective.rank(end.shifts(), end.frames()).0;
        }
        if game % phase.games.div_ceil(10) == 0 {
            let [shifts, frames] = [0, 1].map(|it| f64::from(spent[it]) / f64::from(won[it]));
            println!("{game} games: {won:?} won, in {shifts:.1} shifts or {frames:.0} frames");
            (won, spent) = ([0; 2], [0; 2]);
        }
    }
}

/// Trains `weights.bin` from scratch. Arithmetic is exactly rounded and in a fixed order.
#[test]
#[ignore = "rewrites weights.bin, in some minutes"]
fn fit_weights() {
    let mut rng = Rng::with_seed(1);
    let mut learner = Learner::untrained(&mut rng);
    PHASES.iter().for_each(|phase| fit(&mut learner, phase, &mut rng));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/incoming/estimate/weights.bin");
    std::fs::write(path, [&hash_of_facts()[..], &learner.bytes()].concat()).unwrap();
}
