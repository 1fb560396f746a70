//! Stages to solve, for the tests and the benchmark.

use fastrand::Rng;
use serde_json::Value;
use yoshis_cookie::game::{
    Action, Carry, Cookie, Generator, Outcome, Play, Position, Round, Speed, Stage,
};
use yoshis_cookie::incoming::{self, Request};
use yoshis_cookie::solver::{Control, Effort, Objective};

pub fn carry(round: u8, stage: u8, speed: Speed, generator: u8) -> Carry {
    let stage = Round::new(round).and_then(|round| Stage::new(round, stage)).expect("a stage");
    Carry::new(stage, speed, Generator(generator))
}

pub fn start_of(carry: Carry) -> Position {
    *carry.deal().play().position()
}

/// The expert stages or else the dead boards of `incoming.jsonl`, each with the prototype's frames.
pub fn vectors(expert: bool) -> Vec<(Position, u32)> {
    let read = |line| {
        let vector: Value = serde_json::from_str(line).expect("a line of JSON");
        let number = |field: &str| vector[field].as_u64().expect("a number") as u32;
        let speed =
            Speed::ALL.into_iter().find(|it| vector["speed"] == it.name()).expect("a speed");
        let [round, stage, generator] = ["round", "stage", "rng"].map(|it| number(it) as u8);
        let start = start_of(carry(round, stage, speed, generator));
        assert_eq!(vector["board"], start.board().to_string());
        ((round > 10) == expert).then_some((start, number("frames")))
    };
    include_str!("../vectors/incoming.jsonl").lines().filter_map(read).collect()
}

/// A stage that no shifts alone clear, at any speed, after earlier stages that took up to
/// `seconds` each. Rounds past 20 play as Round 20 does.
pub fn hard_stage(rng: &mut Rng, expert: bool, seconds: u16) -> Position {
    loop {
        let round = if expert { rng.u8(11..=21) } else { rng.u8(1..=10) };
        let stage = rng.u8(1..=10);
        let mut carry = carry(round, stage, Speed::ALL[rng.usize(..3)], rng.u8(..));
        carry.round_seconds = u16::from(stage - 1) * rng.u16(..=seconds);
        carry.column_slots = [(); 8].map(|()| Some(Cookie::ALL[rng.usize(..5)]));
        carry.wild_slot_set = rng.bool();
        let start = start_of(carry);
        if start.board().is_dead() {
            return start;
        }
    }
}

/// A stage of any round after a player has dawdled and shifted at random, until its board holds
/// at least `cookies`.
pub fn after_mistakes(rng: &mut Rng, cookies: usize) -> Position {
    loop {
        let carry = carry(rng.u8(1..=20), rng.u8(1..=10), Speed::ALL[rng.usize(..3)], rng.u8(..));
        let (mut play, least_shifts) = (carry.deal().play(), rng.u32(1..30));
        while play.outcome() == Outcome::Unfinished {
            let board = play.board();
            if play.shifts() >= least_shifts && board.width() * board.height() >= cookies {
                return *play.position();
            }
            let shift = rng.choice(board.shifts().collect::<Vec<_>>()).map(Action::Shift);
            let actions = shift.into_iter().chain([Action::Wait(rng.u32(..60))]);
            let Ok(later) = play.run(&actions.collect()) else { break };
            play = later;
        }
    }
}

/// The end of the plan that is found, once it has been written down and read back.
pub fn solved(position: Position, objective: Objective, effort: Effort) -> Option<Play> {
    let mut request = Request::new(position, objective);
    request.effort = effort;
    let plan = incoming::solve(&request, &Control::default()).expect("nothing cancels it")?;
    let plan = plan.to_string().parse().expect("the plan is within the limits");
    let end = Play::from(position).run(&plan).expect("the plan can be played");
    assert_eq!(end.outcome(), Outcome::Cleared, "{plan}");
    Some(end)
}
