//! The best plan by trying everything, with the plain rules and no bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use yoshis_cookie::game::{Action, Board, Cursor, Direction, Plan, Play, Shift};
use yoshis_cookie::solver::Objective;

fn children(play: Play) -> impl Iterator<Item = Play> {
    let directions = [Direction::Right, Direction::Left, Direction::Up, Direction::Down];
    directions.into_iter().flat_map(move |direction| {
        (0..play.board().line_count(direction.axis()) as u8).map(move |line| {
            play.run(&Plan::from_iter([Action::Shift(Shift { direction, line })])).unwrap()
        })
    })
}

fn settled(board: Board, cursor: Cursor) -> Play {
    Play::bare(board, cursor).run(&Plan::default()).unwrap()
}

/// The shifts and frames of the best plan, by Dijkstra's method over boards and cursors.
pub fn best(board: Board, cursor: Cursor, objective: Objective) -> Option<(u32, u32)> {
    let rank = |play: &Play| objective.rank(play.shifts(), play.frames());
    let mut plays = vec![settled(board, cursor)];
    let mut queue = BinaryHeap::from([Reverse((rank(&plays[0]), 0))]);
    let mut done = FxHashSet::default();
    while let Some(Reverse((_, place))) = queue.pop() {
        let play = plays[place];
        if play.board().is_empty() {
            return Some((play.shifts(), play.frames()));
        }
        if done.insert((*play.board(), play.cursor())) {
            for child in children(play).filter(|it| !done.contains(&(*it.board(), it.cursor()))) {
                queue.push(Reverse((rank(&child), plays.len())));
                plays.push(child);
            }
        }
    }
    None
}

/// The shifts and frames of every plan of at most `shifts`, for boards too large for [`best`].
pub fn short_plans(board: Board, cursor: Cursor, shifts: u32) -> Vec<(u32, u32)> {
    let (mut plans, mut stack) = (Vec::new(), vec![settled(board, cursor)]);
    while let Some(play) = stack.pop() {
        if play.board().is_empty() {
            plans.push((play.shifts(), play.frames()));
        } else if play.shifts() < shifts {
            stack.extend(children(play));
        }
    }
    plans
}
