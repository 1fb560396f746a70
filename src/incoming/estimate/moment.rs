//! The facts that change with every move: the layout and the timers.

use super::counts::{CountFacts, ShellProgress};
use super::features::{self, Facts, scaled};
use crate::game::incoming::{Incoming, landing_position};
use crate::game::timers::HURRY_DIVISOR;
use crate::game::{Axis, Board};
use crate::incoming::leftovers::KINDS;
use crate::incoming::line_gaps::Lanes;

/// Notes how near the lines that the counts allow are to matching, on a settled board.
pub fn note_layout(board: &Board, counts: &CountFacts, facts: &mut Facts) {
    for axis in Axis::ALL {
        let Some(length) = board.line_length(axis).checked_sub(2) else { continue };
        let lanes = Lanes::new(board, axis);
        let mut nearest = usize::MAX;
        for (cut, kind) in counts.cuts[axis as usize].iter().zip(KINDS) {
            let Some(cut) = cut else { continue };
            let line = lanes.gaps(kind);
            let second = if cut.repeats { (line.next_holes() - 1).min(2) } else { 3 };
            facts.note(features::LINE, [axis as usize, length, line.holes() - 1, line.far_holes()]);
            facts.note(features::CUT, [cut.category.into(), line.shifts() - 1, second]);
            if !cut.strands {
                nearest = nearest.min(line.shifts() - 1);
            }
        }
        facts.note(features::NEAREST, [axis as usize, length, nearest]);
    }
}

/// About the frames until a line lands if nothing is shifted: with B, and without.
fn frames_to_landing(board: &Board, incoming: &Incoming, axis: Axis, interval: u16) -> [usize; 2] {
    let (position, divisor) = (incoming.positions[axis as usize], HURRY_DIVISOR as usize);
    let hang = if position == 0 { incoming.speed.hang(interval) } else { 0 };
    let [timer, hang, interval] = [incoming.timers.get(axis), hang, interval].map(usize::from);
    let steps = landing_position(board.line_count(axis)).saturating_sub(position.max(1) + 1);
    let hurried = if incoming.timers.hurried[axis as usize] { timer } else { timer / divisor };
    let soonest = hurried + hang / divisor + usize::from(steps) * (interval / divisor + 2);
    [soonest, timer + hang + usize::from(steps) * (interval + 1)]
}

/// Notes how soon each line can land, and how long that can be delayed.
pub fn note_timers(board: &Board, incoming: &Incoming, shell: ShellProgress, facts: &mut Facts) {
    let (stage, seconds) = (incoming.supply.stage, incoming.stage_frames / 60);
    let interval = incoming.interval(board);
    let (round, level) = (stage.round(), usize::from(stage.round().level()));
    facts.note(features::PACE, [incoming.speed as usize, scaled(interval.into()) - scaled(7)]);
    facts.note(features::CLOCK, [round.is_expert().into(), level - 1, seconds as usize / 9]);

    for axis in Axis::ALL {
        let (line, thickness) = (axis as usize, board.line_count(axis));
        let (position, drawn) = (incoming.positions[line], usize::from(incoming.drawn[line]));
        facts.note(features::APPROACH, [line, drawn, thickness - 1, position.into()]);

        let [soonest, latest] = frames_to_landing(board, incoming, axis, interval);
        let (has_shell, is_full) = (shell != ShellProgress::NoShell, thickness == Board::MAX_SIDE);
        facts.note(features::SOONEST, [line, drawn, has_shell.into(), scaled(soonest)]);
        facts.note(features::LATEST, [is_full.into(), scaled(latest)]);
        if drawn == 0 {
            let timer = usize::from(incoming.timers.get(axis));
            let is_needed = shell == ShellProgress::YoshiNeeded;
            facts.note(features::APPEARANCE, [line, is_needed.into(), scaled(timer)]);
        }
    }
}

#[test]
fn the_frames_to_a_landing_are_close_to_those_of_the_rules() {
    use crate::game::{Action, Carry, Play, Round, Speed};
    use crate::incoming::moves::Move;
    let steps: [fn(&Play) -> Option<Play>; 2] =
        [|play| Move::WaitForFiring.play(*play, drop), |play| play.after(Action::Wait(1))];
    for (count, speed) in (0..=u8::MAX).zip(Speed::ALL.into_iter().cycle()) {
        let round = Round::new(1 + count % 10).unwrap();
        let start = Carry::from_menu(count, round, speed).deal().play();
        let (board, incoming) = (start.board(), start.position().incoming.unwrap());
        let estimates =
            Axis::ALL.map(|it| frames_to_landing(board, &incoming, it, incoming.interval(board)));
        // With B, the last step is a whole wait for a firing, which `last` leaves out.
        for (index, allowed) in [-1..=19, -1..=6].into_iter().enumerate() {
            let plays = std::iter::successors(Some(start), steps[index]);
            let last = plays.take_while(|it| it.landings() == 0).last().unwrap();
            let error =
                estimates[0][index].min(estimates[1][index]) as i64 - i64::from(last.frames());
            assert!(allowed.contains(&error), "count {count}: {error} frames off");
        }
    }
}
