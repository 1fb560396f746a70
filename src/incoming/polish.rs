//! Local search on a plan that clears: small changes are replayed, and kept if they improve it.
//!
//! The estimate is too coarse to tell which shifts fit inside a wait, or where B saves a frame.

use super::beam::Rank;
use super::moves::{Move, to_plan};
use crate::game::{Plan, Play, Script};
use crate::solver::{Cancelled, Control, Weight};

/// A move is tried up to this many places earlier and later.
const MAX_DISTANCE: usize = 4;
/// The most sweeps through a plan.
const MAX_SWEEPS: usize = 6;

/// Gives the rank of a plan that stops at a play, or `None` if no plan may stop there.
type Ranker<'a> = &'a dyn Fn(&Play) -> Option<Rank>;

/// Improves `moves`, which lead from `start` to a play that `goal` ranks, until no change helps.
pub fn polish(
    goal: Ranker,
    start: Play,
    mut moves: Vec<Move>,
    control: &Control,
) -> Result<Vec<Move>, Cancelled> {
    let Some((mut best, _)) = finish(goal, start, &moves) else { return Ok(moves) };
    for _ in 0..MAX_SWEEPS {
        let (best_before, mut play, mut index) = (best, start, 0);
        while index < moves.len() && !control.is_over_budget() {
            control.check()?;
            for rest in variations(&moves[index..]) {
                // Replaying a move with no estimate takes less time, so it has the lower weight.
                control.count_positions(rest.len() as u64, Weight::Exact);
                let Some((rank, used)) = finish(goal, play, &rest) else { continue };
                let changed = [&moves[..index], &rest[..used]].concat();
                if rank < best
                    && to_plan(Script::new(start), &changed).actions().len() < Plan::MAX_ACTIONS
                {
                    (best, moves) = (rank, changed);
                }
            }
            play = moves[index].play(play, drop).expect("these moves were played before");
            index += 1;
        }
        if best == best_before {
            break;
        }
    }
    Ok(moves)
}

/// The rank at which `moves` reach the goal and the number of moves used, or `None` if they fail.
fn finish(goal: Ranker, mut play: Play, moves: &[Move]) -> Option<(Rank, usize)> {
    for (used, choice) in (1..).zip(moves) {
        play = choice.play(play, drop)?;
        if let Some(rank) = goal(&play) {
            return Some((rank, used));
        }
    }
    None
}

/// Variants of `moves` that drop, move or change the first move.
fn variations(moves: &[Move]) -> Vec<Vec<Move>> {
    let mut orders = vec![moves.to_vec(), moves[1..].to_vec()];
    for last in 1..moves.len().min(MAX_DISTANCE + 1) {
        let (mut later, mut sooner) = (moves.to_vec(), moves.to_vec());
        later[..=last].rotate_left(1);
        sooner[..=last].rotate_right(1);
        orders.push(later);
        orders.extend((last > 1).then_some(sooner));
    }
    let mut variations = Vec::new();
    for order in orders {
        if let [Move::Shift(shift) | Move::HurriedShift(shift), rest @ ..] = &order[..] {
            let (plain, hurried) = (Move::Shift(*shift), Move::HurriedShift(*shift));
            variations.push([&[plain], rest].concat());
            variations.push([&[hurried], rest].concat());
            variations.push([&[Move::WaitForFiring, hurried], rest].concat());
            // With B, the line that a later wait was for may come during the shifts.
            if let Some(wait) = rest.iter().position(|&it| it == Move::WaitForLine) {
                variations.push([&[hurried], &rest[..wait], &rest[wait + 1..]].concat());
            }
        } else {
            variations.push(order);
        }
    }
    variations
}
