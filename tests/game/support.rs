//! Helpers that set up stages for the tests.

use serde_json::Value;
use yoshis_cookie::game::{
    Board, Carry, Cursor, Deal, Generator, Plan, Play, Round, Speed, Stage, Transcript,
};

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn plan(text: &str) -> Plan {
    text.parse().unwrap()
}

pub fn stage(round: u8, number: u8) -> Stage {
    Stage::new(Round::new(round).unwrap(), number).unwrap()
}

pub fn stages(rounds: impl Iterator<Item = u8>) -> impl Iterator<Item = Stage> {
    rounds.flat_map(|round| Round::new(round).unwrap().stages())
}

/// Round 1 Stage 1. Count 1 deals `FCFC/CFCF/FCFC/CFCF`.
pub fn first_deal(menu_count: u8) -> Deal {
    Carry::from_menu(menu_count, Stage::FIRST.round(), Speed::Medium).deal()
}

/// The stage's setup from each of the generator's bytes.
pub fn every_deal(stage: Stage) -> impl Iterator<Item = Deal> {
    (0..=u8::MAX).map(move |byte| Carry::new(stage, Speed::Medium, Generator(byte)).deal())
}

pub fn bare(board: Board) -> Play {
    Play::bare(board, Cursor::start(&board))
}

pub fn played(start: Play, text: &str) -> Transcript {
    start.transcribe(&plan(text)).unwrap()
}

/// Every stage of the recorded runs, with its plan.
pub fn recorded_stages() -> Vec<(Carry, Plan)> {
    let mut stages = Vec::new();
    for line in include_str!("../vectors/runs.jsonl").lines() {
        let run: Value = serde_json::from_str(line).unwrap();
        let mut next = Some(start_of(&run));
        for case in run["stages"].as_array().unwrap() {
            let (carry, plan) = (next.unwrap(), plan(case["plan"].as_str().unwrap()));
            next = carry.deal().play().run(&plan).unwrap().next();
            stages.push((carry, plan));
        }
    }
    stages
}

/// Where a line of `runs.jsonl` starts.
pub fn start_of(run: &Value) -> Carry {
    let speed = Speed::ALL.into_iter().find(|speed| run["speed"] == speed.name()).unwrap();
    Carry::from_menu(byte(&run["menu_count"]), Round::new(byte(&run["round"])).unwrap(), speed)
}

pub fn byte(value: &Value) -> u8 {
    value.as_u64().unwrap().try_into().unwrap()
}
