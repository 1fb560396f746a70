//! The facts that change with every move: the layout and the timers.

use super::features::{self, Facts, scaled};
use super::ledger::{Ledger, ShellHunt};
use crate::game::incoming::{Incoming, landing_position};
use crate::game::{Axis, Board};
use crate::incoming::leftovers::KINDS;
use crate::incoming::nearness::Lanes;

/// Notes how near the lines that the counts allow are to matching, on a settled board.
pub fn note_layout(board: &Board, ledger: &Ledger, facts: &mut Facts) {
    for axis in Axis::ALL {
        let Some(length) = board.line_length(axis).checked_sub(2) else { continue };
        let lanes = Lanes::new(board, axis);
        let mut nearest = usize::MAX;
        for (cut, kind) in ledger.cuts[axis as usize].iter().zip(KINDS) {
            let Some(cut) = cut else { continue };
            let line = lanes.nearness(kind);
            let second = if cut.repeats { (line.next_holes() - 1).min(2) } else { 3 };
            facts.note(features::LINE, [axis as usize, length, line.holes() - 1, line.far_holes()]);
            facts.note(features::CUT, [cut.worth.into(), line.shifts() - 1, second]);
            if !cut.strands {
                nearest = nearest.min(line.shifts() - 1);
            }
        }
        facts.note(features::NEAREST, [axis as usize, length, nearest]);
    }
}

/// Notes how soon each line can come, and how long it can be put off.
pub fn note_timers(board: &Board, incoming: &Incoming, hunt: ShellHunt, facts: &mut Facts) {
    let (stage, seconds) = (incoming.supply.stage, incoming.stage_frames / 60);
    let interval = incoming.interval(board);
    let [interval, hang] = [interval, incoming.speed.hang(interval)].map(usize::from);
    let (round, level) = (stage.round(), usize::from(stage.round().level()));
    facts.note(features::PACE, [incoming.speed as usize, scaled(interval) - scaled(7)]);
    facts.note(features::CLOCK, [round.is_expert().into(), level - 1, seconds as usize / 9]);

    for axis in Axis::ALL {
        let (line, thickness) = (axis as usize, board.line_count(axis));
        let (position, drawn) = (incoming.positions[line], usize::from(incoming.drawn[line]));
        facts.note(features::APPROACH, [line, drawn, thickness - 1, position.into()]);

        let timer = usize::from(incoming.timers.get(axis));
        let hang = if position == 0 { hang } else { 0 };
        let steps = usize::from(landing_position(thickness).saturating_sub(position.max(1) + 1));
        let hurried_timer = if incoming.timers.hurried[line] { timer } else { timer / 4 };
        let soonest = hurried_timer + hang / 4 + steps * (interval / 4 + 2);
        let latest = timer + hang + steps * (interval + 1);
        let (has_shell, is_full) = (hunt != ShellHunt::NoShell, thickness == Board::MAX_SIDE);
        facts.note(features::SOONEST, [line, drawn, has_shell.into(), scaled(soonest)]);
        facts.note(features::LATEST, [is_full.into(), scaled(latest)]);
        if drawn == 0 {
            let is_needed = hunt == ShellHunt::YoshiNeeded;
            facts.note(features::APPEARANCE, [line, is_needed.into(), scaled(timer)]);
        }
    }
}
