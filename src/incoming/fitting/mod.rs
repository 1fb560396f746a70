//! Fits `estimate/weights.bin`: the network plays stages by its own estimates, and learns what
//! they came to cost (temporal differences).

pub mod learner;

use fastrand::Rng;
use learner::{Learner, Lesson};
use rustc_hash::FxHashSet;

use super::beam::likeness;
use super::estimate::{Estimator, Network, baseline, points};
use super::moves::{Move, each_child};
use crate::game::{Action, Carry, Cookie, Generator, Outcome, Play, Round, Speed, Stage};
use crate::solver::Objective;

/// What losing the game costs, in points.
const LOSS: f32 = 30_000.0;
/// A game is broken off after this many moves.
const MOST_MOVES: usize = 120;
/// How many recent lessons are kept to be learnt from, in random order.
const REMEMBERED: usize = 12_000;

/// How often a lesson is learnt from, on average.
const REPEATS: usize = 2;
/// One move in this many is not the best, so that the network meets poor positions too.
const STRAY_ONCE_IN: usize = 25;

/// A stretch of fitting, over which the rate falls evenly.
pub struct Course {
    pub games: u32,
    pub rates: [f32; 2],
    /// How far a lesson trusts what came later over the next position's estimate, from 0 to 1.
    pub hindsight: f32,
}

/// A dealt stage, or what a careless player has made of one.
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

/// One move of a game.
struct Turn {
    lesson: Lesson,
    baseline: f32,
    /// The best child's cost and estimate together.
    expected: f32,
    /// The cost of the move, if it was the best child's.
    paid: Option<f32>,
}

/// Plays one game, with a random move now and then. Gives its lessons, and its end if it was won.
fn play_game(
    network: &Network,
    (estimator, objective): (&mut Estimator, Objective),
    hindsight: f32,
    rng: &mut Rng,
) -> (Vec<Lesson>, Option<Play>) {
    let mut play = random_start(rng);
    let (mut turns, mut seen) = (Vec::new(), FxHashSet::default());
    while turns.len() < MOST_MOVES && !play.board().is_empty() {
        seen.insert(likeness(&play));
        estimator.turn_to(network, play.position());
        let mut children: Vec<(u32, Move)> = Vec::new();
        each_child(&play, |choice, child| {
            let is_won = child.board().is_empty();
            let to_come = if is_won { 0 } else { estimator.estimate(network, child.position()).0 };
            let expected = points(objective, child) - points(objective, &play) + to_come;
            children.push((expected, choice));
            expected
        });
        children.sort_by_key(|&(expected, _)| expected);
        let mut fresh = children.iter().filter_map(|&(expected, choice)| {
            let child = choice.play(play, drop).filter(|child| !seen.contains(&likeness(child)))?;
            Some((expected as f32, child))
        });
        let best = fresh.next();
        let stray = if rng.usize(..STRAY_ONCE_IN) == 0 { fresh.nth(rng.usize(..12)) } else { None };

        let (facts, head) = estimator.describe(play.position());
        let cost = |(_, child)| (points(objective, &child) - points(objective, &play)) as f32;
        turns.push(Turn {
            lesson: Lesson { facts, head, points: 0.0 },
            baseline: baseline(play.board()) as f32,
            expected: best.map_or(LOSS, |(expected, _)| expected),
            paid: best.filter(|_| stray.is_none()).map(cost),
        });
        let Some((_, child)) = stray.or(best) else { break };
        play = child;
    }
    (lessons_of(&turns, hindsight), Some(play).filter(|end| end.board().is_empty()))
}

fn lessons_of(turns: &[Turn], hindsight: f32) -> Vec<Lesson> {
    let mut later: Option<f32> = None;
    let lesson = |turn: &Turn| {
        let actual = turn.paid.zip(later).map_or(turn.expected, |(paid, later)| paid + later);
        let worth = turn.expected + hindsight * (actual - turn.expected);
        later = Some(worth);
        Lesson { points: worth - turn.baseline, ..turn.lesson }
    };
    turns.iter().rev().map(lesson).collect()
}

/// Teaches `learner`, and prints how each tenth of the games went.
pub fn fit(learner: &mut Learner, course: &Course, rng: &mut Rng) {
    let mut estimators = Objective::ALL.map(Estimator::new);
    let mut remembered: Vec<Lesson> = Vec::new();
    let (mut won, mut spent) = ([0u32; 2], [0u32; 2]);
    for game in 1..=course.games {
        let objective = if game % 4 == 0 { Objective::Shifts } else { Objective::Frames };
        let index = objective as usize;
        let player = (&mut estimators[index], objective);
        let (lessons, end) = play_game(&learner.network, player, course.hindsight, rng);
        let [first, last] = course.rates;
        let rate = first + (last - first) * game as f32 / course.games as f32;
        for lesson in lessons {
            match remembered.len() {
                REMEMBERED => remembered[rng.usize(..REMEMBERED)] = lesson,
                _ => remembered.push(lesson),
            }
            for _ in 0..REPEATS {
                learner.learn(&remembered[rng.usize(..remembered.len())], rate);
            }
        }
        if let Some(end) = end {
            won[index] += 1;
            spent[index] += objective.rank(end.shifts(), end.frames()).0;
        }
        if game % course.games.div_ceil(10) == 0 {
            let [shifts, frames] = [0, 1].map(|it| f64::from(spent[it]) / f64::from(won[it]));
            println!("{game} games: {won:?} won, in {shifts:.1} shifts or {frames:.0} frames");
            (won, spent) = ([0; 2], [0; 2]);
        }
    }
}

/// Goes on from the weights as they are, or from nothing if their file is empty.
#[test]
#[ignore = "rewrites weights.bin, in some minutes"]
fn refit() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/incoming/estimate/weights.bin");
    let mut rng = Rng::with_seed(1);
    let mut learner = match std::fs::read(path).unwrap() {
        bytes if bytes.is_empty() => Learner::untaught(&mut rng),
        bytes => Learner::from(Network::read(&bytes)),
    };
    fit(&mut learner, &Course { games: 100_000, rates: [5e-5, 3e-6], hindsight: 0.5 }, &mut rng);
    std::fs::write(path, learner.bytes()).unwrap();
}

#[test]
fn lessons_are_learnt_by_the_rounded_network_and_survive_its_file() {
    let mut rng = Rng::with_seed(1);
    let (mut learner, mut estimator) =
        (Learner::untaught(&mut rng), Estimator::new(Objective::Frames));
    let taught = [2_000, 5_000, 9_000].map(|points| (*random_start(&mut rng).position(), points));
    for (position, points) in taught.iter().cycle().take(6_000) {
        let (facts, head) = estimator.describe(position);
        let points = (points - baseline(position.board())) as f32;
        learner.learn(&Lesson { facts, head, points }, 5e-5);
    }
    let network = Network::read(&learner.bytes());
    for (position, points) in taught {
        let (estimate, _) = estimator.estimate(&network, &position);
        assert!(estimate.abs_diff(points as u32) < 300, "{estimate} for {points}");
    }
}
