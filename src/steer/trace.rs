//! A plan of shifts, played once on its bare board so that each shift's effects can be looked up.

use super::appearances::Appearances;
use super::clock::LineTimers;
use crate::game::supply::Supply;
use crate::game::timers::SLIDE_CHARGE;
use crate::game::{
    Action, Board, Clear, Cookie, Cursor, Lines, Outcome, Plan, Play, Shift, frames,
};

/// One shift of a plan.
pub struct TracedShift {
    pub shift: Shift,
    /// The board before the shift.
    pub board: Board,
    /// The cursor's steps to the shift's line.
    pub steps: u32,
    /// The cursor's steps for all earlier shifts.
    earlier_steps: u32,
    /// The frames of the shift's slide and clears.
    frames: u32,
    pub passes: Box<[Pass]>,
}

/// The lines that clear together, and how many cookies of each kind they count as.
pub struct Pass {
    pub lines: Lines,
    cookies: [u8; Cookie::DEALT_KINDS],
}

impl From<&Clear> for Pass {
    fn from(&Clear { board, lines, .. }: &Clear) -> Self {
        let mut cookies = [0; Cookie::DEALT_KINDS];
        let kinds = lines.indices().filter_map(|index| board.line_kind(lines.axis, index));
        for kind in kinds.filter(|kind| kind.number() < Cookie::DEALT_KINDS) {
            cookies[kind.number()] += board.line_length(lines.axis) as u8;
        }
        Self { lines, cookies }
    }
}

impl TracedShift {
    pub fn cleared_lines(&self) -> u8 {
        self.passes.iter().map(|pass| pass.lines.count() as u8).sum()
    }

    /// The frames of the shift's slide and clears that the timers are not charged for.
    pub fn untimed_frames(&self) -> u32 {
        self.frames - 1 - SLIDE_CHARGE
    }
}

/// A plan of shifts that clears its board.
#[derive(Default)]
pub struct Trace {
    pub shifts: Vec<TracedShift>,
    /// The plan's frames with perfect input.
    pub frames: u32,
    /// The frames at the plan's end that do not count toward its cost.
    pub free_frames: u32,
    /// The cursor's steps in all.
    pub steps: u32,
}

impl Trace {
    /// `None` unless `plan` is shifts alone and clears `board`.
    pub fn new(mut board: Board, cursor: Cursor, plan: &Plan) -> Option<Self> {
        let played = Play::bare(board, cursor).transcribe(plan).ok();
        let played =
            played.filter(|it| it.opening.is_empty() && it.end.outcome() == Outcome::Cleared)?;
        let mut trace = Self { frames: played.end.frames(), ..Self::default() };
        trace.shifts.reserve_exact(played.steps.len());
        for step in played.steps {
            let Action::Shift(shift) = step.action else { return None };
            let frames = frames::SHIFT + step.clears.iter().map(|it| it.frames).sum::<u32>();
            let (steps, earlier_steps) = (step.frames - frames, trace.steps);
            let passes = step.clears.iter().map(Pass::from).collect();
            trace.shifts.push(TracedShift { shift, board, steps, earlier_steps, frames, passes });
            trace.steps += steps;
            board = step.board;
        }
        Some(trace)
    }

    pub fn plan(&self) -> Plan {
        self.shifts.iter().map(|traced| Action::Shift(traced.shift)).collect()
    }

    /// Makes the frames after the last press free, as in a TAS's last stage.
    pub fn time_to_last_press(&mut self) {
        self.free_frames = self.shifts.last().map_or(0, |last| last.frames);
    }

    /// `supply` after this plan, if lines appear at `appearances` and none lands. `kinds` has the real
    /// cookie for each of the trace's. The supply depends on the order of events, not their times.
    pub fn supply_after(
        &self,
        mut supply: Supply,
        appearances: Appearances,
        timers: &LineTimers,
        kinds: &[Cookie; Cookie::ALL.len()],
    ) -> Supply {
        let mut lines = appearances.places().zip(timers.pending()).peekable();
        for (place, traced) in self.shifts.iter().enumerate() {
            while let Some((_, (axis, _))) = lines.next_if(|&(it, _)| it == place) {
                supply.draw(axis, &traced.board.renamed(kinds));
            }
            for pass in &traced.passes {
                // The Yoshi counters matter only to a line that is still to appear.
                if lines.peek().is_some() {
                    for (&kind, cookies) in kinds.iter().zip(pass.cookies) {
                        supply.count_cleared(Some(kind), cookies.into());
                    }
                }
                supply.delete_slots(pass.lines);
            }
        }
        supply
    }

    /// The timer frames of the shifts before `place`, with their slides, for a player who idles `pace`
    /// frames before each shift and takes `tap` frames for each step.
    pub fn timer_frames(&self, place: usize, pace: u32, tap: u32) -> u32 {
        place as u32 * (pace + 1 + SLIDE_CHARGE) + self.steps_before(place) * tap
    }

    pub fn steps_before(&self, place: usize) -> u32 {
        self.shifts.get(place).map_or(self.steps, |traced| traced.earlier_steps)
    }
}
