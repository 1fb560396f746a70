//! The time to prove a dealt board's fewest shifts, by its size and the solution's length.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use yoshis_cookie::game::Board;
use yoshis_cookie::solver::{Control, Objective, is_lower_bound};

use crate::{baseline, boards, duration, timed};

/// The boards of each size and length that are timed.
const SAMPLE: usize = 3;
const BASELINE_PATIENCE: Duration = Duration::from_secs(5);

/// The mean time for `prove` to show that no plan is shorter, unless it gives up on a board.
fn mean_seconds(boards: &[Board], prove: impl Fn(&Board) -> Option<bool>) -> Option<f64> {
    let (proved, seconds) = timed(|| boards.iter().map(prove).collect::<Option<Vec<_>>>());
    assert!(proved?.iter().all(|&holds| holds), "a plan is shorter than the book's");
    Some(seconds / boards.len() as f64)
}

pub fn run() {
    let mut groups: BTreeMap<_, Vec<Board>> = BTreeMap::new();
    for (board, shifts) in boards::dealt().filter(|(board, _)| board.width() == board.height()) {
        groups.entry((board.width(), shifts)).or_default().push(board);
    }
    groups.retain(|&(_, shifts), _| shifts >= 4);

    println!("| size | shifts | boards | solver | baseline | ratio |\n|---|--:|--:|--:|--:|--:|");
    let mut outgrown_side = 0;
    for ((side, shifts), boards) in groups {
        let sample = &boards[..boards.len().min(SAMPLE)];
        let ours = mean_seconds(sample, |&board| {
            let request = boards::request(board, Objective::Shifts);
            is_lower_bound(&request, shifts, &Control::default()).ok()
        });
        let ours = ours.expect("nothing cancels the search");
        let plain = mean_seconds(sample, |board| {
            let patience = if side == outgrown_side { Duration::ZERO } else { BASELINE_PATIENCE };
            baseline::is_lower_bound(board, shifts, Instant::now() + patience)
        });
        if plain.is_none() {
            outgrown_side = side;
        }
        let plain =
            plain.map_or("- | -".into(), |it| format!("{} | {:.0}", duration(it), it / ours));
        println!("| {side}x{side} | {shifts} | {} | {} | {plain} |", boards.len(), duration(ours));
    }
}
