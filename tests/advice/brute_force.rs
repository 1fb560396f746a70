//! The best plans by trying everything, with the plain rules and no bound.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use fastrand::Rng;
use yoshis_cookie::game::{Action, Axis, Direction, Plan, Play, Shift, Transcript};
use yoshis_cookie::solver::{Effort, Objective, Request};

use crate::support::*;

/// Each pass's lines.
pub type Clears = Vec<(Axis, Vec<usize>)>;

pub fn clears(transcript: &Transcript) -> Clears {
    let passes = transcript.steps.iter().flat_map(|step| &step.clears);
    passes.map(|clear| (clear.lines.axis, clear.lines.indices().collect())).collect()
}

pub fn one(shift: Shift) -> Plan {
    Plan::from_iter([Action::Shift(shift)])
}

pub fn start(request: &Request) -> Play {
    Play::bare(request.board, request.cursor).run(&Plan::default()).unwrap()
}

/// Every shift of a line of two or more.
pub fn shifts(play: &Play) -> Vec<Shift> {
    let board = play.board();
    let directions = [Direction::Right, Direction::Left, Direction::Up, Direction::Down];
    let lines = |direction: Direction| {
        let can_turn = board.line_count(direction.axis().other()) >= 2;
        let count = if can_turn { board.line_count(direction.axis()) } else { 0 };
        (0..count as u8).map(move |line| Shift { direction, line })
    };
    directions.into_iter().flat_map(lines).collect()
}

/// The shifts and frames of the `count` best plans that differ in their clears, by Dijkstra's method.
pub fn best(start: Play, objective: Objective, count: usize) -> Vec<(u32, u32)> {
    let rank = |play: &Play| objective.rank(play.shifts(), play.frames());
    let mut ways = vec![(start, Clears::new())];
    let mut queue = BinaryHeap::from([Reverse((rank(&start), 0))]);
    let (mut done, mut best) = (HashSet::new(), Vec::new());
    while let Some(Reverse((_, place))) = queue.pop().filter(|_| best.len() < count) {
        let (play, cleared) = ways[place].clone();
        if !done.insert((*play.board(), play.cursor(), cleared.clone())) {
            continue;
        }
        if play.board().is_empty() {
            best.push((play.shifts(), play.frames()));
        }
        for shift in shifts(&play) {
            let step = play.transcribe(&one(shift)).unwrap();
            queue.push(Reverse((rank(&step.end), ways.len())));
            ways.push((step.end, [cleared.clone(), clears(&step)].concat()));
        }
    }
    best
}

/// Seeded boards of up to nine cells, with any cursor: dead ones, matched ones, and Yoshi cookies.
pub fn small_requests(seed: u64, count: usize) -> impl Iterator<Item = Request> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(move |case| {
        let size = [(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (3, 3), (1, 3)][case % 7];
        let letters = [&b"HF"[..], b"HFD", b"HFSY"][case % 3];
        let board = if case % 5 == 0 || size.0 == 1 {
            random_board(&mut rng, size, letters)
        } else {
            scrambled_board(&mut rng, size, letters, 6)
        };
        let mut request = request(board, Objective::ALL[case % 2], Effort::Normal);
        request.cursor = random_cursor(&mut rng, &board);
        request
    })
}
