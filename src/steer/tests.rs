//! Steering works out the timers by formulas of its own. These tests compare each with the rules.

use rustc_hash::FxHashSet;

use super::appearances::Appearances;
use super::clock::Clock;
use super::guarantee::latest_end;
use super::trace::Trace;
use super::{next_stage, paced, perfect};
use crate::book::Book;
use crate::game::{Action, Carry, Generator, Outcome, Play, Position, Round, Speed, Stage};
use crate::people::{CuedPlan, Person};

/// `position` after `action`, unless a line appears or lands.
fn quietly(position: Position, action: Action) -> Option<Position> {
    let end = Play::from(position).ready().after(action)?;
    (end.lines_drawn() + end.landings() == 0).then(|| *end.position())
}

fn at_the_next_line(position: Position) -> Option<Position> {
    let start = Play::from(position).ready();
    Some(*start.after(Action::Wait(perfect::frames_until_lines(&start, 1)?))?.position())
}

/// Every end of the stage within `person`'s limits, unless some timing meets a line with no cue or
/// lets one land. The timers cannot tell a slow step from an idle frame.
fn every_end(
    start: Position,
    trace: &Trace,
    cues: Appearances,
    person: Person,
) -> Option<Vec<Position>> {
    let mut positions = vec![start];
    for (place, traced) in trace.shifts.iter().enumerate() {
        if cues.places().any(|cue| cue == place) {
            positions = positions.into_iter().map(at_the_next_line).collect::<Option<_>>()?;
        }
        let mut seen = FxHashSet::from_iter(positions.iter().copied());
        for _ in 0..person.pace + (person.tap - 1) * traced.steps {
            positions =
                positions.iter().map(|&it| quietly(it, Action::Wait(1))).collect::<Option<_>>()?;
            positions.retain(|&position| seen.insert(position));
        }
        let shifted = seen.into_iter().map(|it| quietly(it, Action::Shift(traced.shift)));
        positions = shifted.collect::<Option<_>>()?;
    }
    Some(positions)
}

/// A stage's start or a later moment, the rest of one of the book's plans, and places for new lines.
pub struct Case {
    pub start: Play,
    pub clock: Clock,
    pub trace: Trace,
    pub lines: Appearances,
}

fn random_case(rng: &mut fastrand::Rng) -> Option<Case> {
    let stage = Stage::new(Round::new(rng.u8(1..=10))?, rng.u8(1..=9))?;
    let carry = Carry::new(stage, rng.choice(Speed::ALL)?, Generator(rng.u8(..)));
    let mut play = Carry { round_seconds: rng.u16(..200), ..carry }.deal().play();
    let shifts = rng.choice(Vec::from_iter(Book::shipped().plans(play.board())))?.actions();
    let (played, rest) = shifts.split_at(if rng.bool() { 0 } else { rng.usize(..shifts.len()) });
    for &shift in played {
        let waited = play.after(Action::Wait(rng.u32(..150)))?;
        play = waited.after(shift).filter(|it| it.landings() == 0)?;
    }
    if rng.u8(..8) == 0 {
        play = play.after(Action::Hurry)?;
    }
    let trace = Trace::new(*play.board(), play.cursor()?, &rest.iter().copied().collect())?;
    let (start, clock) = (Play::from(*play.position()), Clock::of(play.position())?);
    let count = rng.usize(..=clock.timers.pending().count());
    let lines = rng.choice(Vec::from_iter(Appearances::exactly(rest.len(), count)))?;
    Some(Case { start, clock, trace, lines })
}

pub fn cases(seed: u64) -> impl Iterator<Item = Case> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || random_case(&mut rng)).flatten()
}

#[test]
fn what_is_proved_holds_at_every_timing_and_little_more_does() {
    const SLOWEST: u32 = 120;
    let proved = cases(11).zip((1..=8).cycle()).filter_map(|(case, tap)| {
        let prove = |pace| {
            Some((pace, latest_end(&case.clock, &case.trace, case.lines, Person { pace, tap })?))
        };
        let (pace, latest) = (0..SLOWEST).rev().find_map(prove).filter(|it| it.0 + 1 < SLOWEST)?;
        Some((case, Person { pace, tap }, latest))
    });
    let (mut by_cues, mut nearly_tight) = ([0; 3], 0);
    for (Case { start, trace, lines, .. }, person, latest) in proved.take(45) {
        let case =
            format!("{} {} {lines:?} {person:?}", start.position().state().unwrap(), trace.plan());
        let next = next_stage(&start, &trace.plan(), lines);
        for end in every_end(*start.position(), &trace, lines, person).expect(&case) {
            assert_eq!(end.outcome(), Outcome::Cleared, "{case}");
            assert_eq!(end.next().map(Carry::without_clock), next, "{case}");
            assert!(end.incoming.unwrap().stage_frames <= latest, "{case}");
        }
        by_cues[lines.count()] += 1;
        let slower = Person { pace: person.pace + 8, ..person };
        nearly_tight += u32::from(every_end(*start.position(), &trace, lines, slower).is_none());
    }
    assert!(by_cues.iter().all(|&cases| cases >= 5), "{by_cues:?}");
    assert!(nearly_tight >= 40, "{nearly_tight}");
}

/// Checks 1,000 `pairs` of an estimate and the rules' frames: most are equal, and few are far apart.
fn assert_mostly_close(pairs: impl Iterator<Item = (Option<u32>, u32)>) {
    let errors =
        Vec::from_iter(pairs.take(1_000).filter_map(|(it, frames)| Some(it?.abs_diff(frames))));
    let [equal, close] = [0, 8].map(|most| errors.iter().filter(|&&it| it <= most).count());
    assert!(equal >= 640 && close >= 900, "{equal} {close}");
}

#[test]
fn the_estimate_for_perfect_input_is_close_to_the_rules() {
    let from_starts =
        cases(12).filter(|case| case.clock.frames == 0 && !case.start.position().hurry_due);
    assert_mostly_close(from_starts.filter_map(|Case { start, clock, trace, lines }| {
        let frames = perfect::timed(&start, &trace, lines)?.play().frames();
        Some((perfect::estimate(&clock.timers, &trace, lines), frames))
    }));
}

#[test]
fn the_estimate_for_a_person_is_close_to_the_rules() {
    let person = Person { pace: 15, tap: 4 };
    assert_mostly_close(cases(13).filter_map(|Case { start, clock, trace, lines }| {
        let estimate = paced::estimate(person, &clock.timers, &trace, lines)?;
        let cued = CuedPlan { plan: trace.plan(), cues: lines.cues(&clock.timers) };
        let end =
            start.run(&person.paced_plan(&start, &cued)?).ok().filter(|it| it.landings() == 0)?;
        Some((Some(estimate), end.frames()))
    }));
}
