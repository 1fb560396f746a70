//! The proof against every timing, by the plain rules, at the slowest pace that it accepts.

use rustc_hash::FxHashSet;

use super::latest_end;
use crate::book::Book;
use crate::game::{Action, Carry, Generator, Outcome, Position, Round, Script, Speed, Stage};
use crate::people::Person;
use crate::steer::clock::Clock;
use crate::steer::track::{Draws, Track};
use crate::steer::waits::{act, frames_until_drawn};

/// `position` after `action`, unless a line is drawn or lands.
fn quietly(position: Position, action: Action) -> Option<Position> {
    let mut script = Script::ready(position.into());
    act(&mut script, action)?;
    (script.play().lines_drawn() == 0).then(|| *script.play().position())
}

fn at_the_next_line(position: Position) -> Option<Position> {
    let mut script = Script::ready(position.into());
    let frames = frames_until_drawn(script.play(), 1)?;
    act(&mut script, Action::Wait(frames))?;
    Some(*script.play().position())
}

/// Every end of the stage within `person`'s limits, unless some timing meets a line with no cue or
/// lets one land. The timers cannot tell a slow step from an idle frame.
fn every_end(start: Position, track: &Track, cues: Draws, person: Person) -> Option<Vec<Position>> {
    let mut positions = vec![start];
    for (place, (planned, &shift)) in track.planned.iter().zip(track.plan.actions()).enumerate() {
        if cues.places().any(|cue| cue == place) {
            positions = positions.into_iter().map(at_the_next_line).collect::<Option<_>>()?;
        }
        let mut seen = FxHashSet::from_iter(positions.iter().copied());
        for _ in 0..person.pace + (person.tap - 1) * planned.steps {
            positions =
                positions.iter().map(|&it| quietly(it, Action::Wait(1))).collect::<Option<_>>()?;
            positions.retain(|&position| seen.insert(position));
        }
        positions = seen.into_iter().map(|it| quietly(it, shift)).collect::<Option<_>>()?;
    }
    Some(positions)
}

/// A stage's start or a later moment, with the rest of one of the book's plans.
fn random_case(rng: &mut fastrand::Rng) -> Option<(Position, Track)> {
    let stage = Stage::new(Round::new(rng.u8(1..=10))?, rng.u8(1..=9))?;
    let carry = Carry::new(stage, rng.choice(Speed::ALL)?, Generator(rng.u8(..)));
    let start = Carry { round_seconds: rng.u16(..200), ..carry }.deal().play();
    let plans: Vec<_> = Book::shipped().plans(start.board()).collect();
    let shifts = rng.choice(plans)?.actions();
    let (played, rest) = shifts.split_at(if rng.bool() { 0 } else { rng.usize(..shifts.len()) });
    let mut script = Script::ready(start);
    for &shift in played {
        act(&mut script, Action::Wait(rng.u32(..150)))?;
        act(&mut script, shift)?;
    }
    if rng.u8(..8) == 0 {
        act(&mut script, Action::Hurry)?;
    }
    let play = script.play();
    let track = Track::new(*play.board(), play.cursor()?, &rest.iter().copied().collect())?;
    Some((*play.position(), track))
}

#[test]
fn what_is_proved_holds_at_every_timing_and_little_more_does() {
    const SLOWEST: u32 = 120;
    let mut rng = fastrand::Rng::with_seed(11);
    let (mut by_cues, mut near_the_truth) = ([0; 3], 0);
    while by_cues.iter().sum::<u32>() < 45 {
        let Some((start, track)) = random_case(&mut rng) else { continue };
        let Some(clock) = Clock::of(&start) else { continue };
        let (lines, tap) = (rng.usize(..=2), rng.u32(1..=8));
        let all_cues = Draws::all(track.shifts(), lines).filter(|it| it.count() == lines);
        let Some(cues) = rng.choice(Vec::from_iter(all_cues)) else { continue };
        let proved = (0..SLOWEST)
            .rev()
            .find_map(|pace| Some((pace, latest_end(&clock, &track, cues, Person { pace, tap })?)));
        let Some((pace, latest)) = proved.filter(|&(pace, _)| pace + 1 < SLOWEST) else { continue };

        let case = format!("{} {} {cues:?} {pace} {tap}", start.state().unwrap(), track.plan);
        let ends = every_end(start, &track, cues, Person { pace, tap }).expect(&case);
        let next = |end: &Position| end.next().map(|it| Carry { round_seconds: 0, ..it });
        for end in &ends {
            assert_eq!((end.outcome(), next(end)), (Outcome::Cleared, next(&ends[0])), "{case}");
            assert!(end.incoming.unwrap().stage_frames <= latest, "{case}");
        }
        by_cues[lines] += 1;
        let slower = Person { pace: pace + 8, tap };
        near_the_truth += u32::from(every_end(start, &track, cues, slower).is_none());
    }
    assert!(by_cues.iter().all(|&cases| cases >= 5), "{by_cues:?}");
    assert!(near_the_truth >= 38, "{near_the_truth}");
}
