//! Holds a person's shifts against their plan, and times them as the model of a runner does.

use crate::game::{Action, Board, Command, PadFrame, Plan, Position, Shift};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    /// The plan's next shift.
    Planned,
    /// Another in its place.
    Slip,
    /// It takes back the last shift that was not the plan's.
    Undo,
    /// Any other.
    Astray,
}

pub struct GradedShift {
    pub shift: Shift,
    pub frame: u32,
    pub grade: Grade,
    /// How many of the plan's shifts came before it.
    pub place: usize,
    /// Since the last shift: idle ones, and those of the cursor's moves.
    pub play_frames: u32,
    /// From each move of the cursor to the next move, or to the shift.
    pub step_frames: Vec<u32>,
    /// The moves that a plan takes to reach its line.
    pub needed_steps: u32,
}

pub(super) struct Grader {
    planned: Vec<Shift>,
    place: usize,
    /// Those that have not been taken back.
    wrong: Vec<Shift>,
    /// After the last shift.
    rest: Position,
    play_frames: u32,
    step_frames: Vec<u32>,
}

/// A line of two turns alike either way.
fn are_alike(one: Shift, other: Shift, board: &Board) -> bool {
    one == other || one == other.undone() && board.line_length(one.direction.axis()) == 2
}

impl Grader {
    pub fn new(plan: &Plan, start: Position) -> Self {
        let shift = |action: &Action| if let Action::Shift(it) = *action { Some(it) } else { None };
        let planned = plan.actions().iter().filter_map(shift).collect();
        Self {
            planned,
            place: 0,
            wrong: Vec::new(),
            rest: start,
            play_frames: 0,
            step_frames: Vec::new(),
        }
    }

    fn grade(&mut self, shift: Shift, before: &Board, after: &Board) -> Grade {
        if self.wrong.pop_if(|last| are_alike(last.undone(), shift, before)).is_some() {
            return Grade::Undo;
        }
        let due = self.planned.get(self.place).filter(|_| self.wrong.is_empty()).copied();
        if due.is_some_and(|due| are_alike(due, shift, before)) {
            self.place += 1;
            return Grade::Planned;
        }
        if after.area() < before.area() {
            // Cleared cookies cannot be had back, so the plan is at its end.
            self.planned.truncate(self.place);
            self.wrong.clear();
        } else {
            self.wrong.push(shift);
        }
        if due.is_some() { Grade::Slip } else { Grade::Astray }
    }

    /// Takes in one play frame, and gives the shift that it began.
    pub fn frame(
        &mut self,
        frame: u32,
        effect: &PadFrame,
        before: &Position,
        after: &Position,
    ) -> Option<GradedShift> {
        let Some(shift) = effect.shift else {
            self.step_frames.extend(matches!(effect.command, Some(Command::Move(_))).then_some(0));
            self.step_frames.last_mut().into_iter().for_each(|frames| *frames += 1);
            self.play_frames += 1;
            return None;
        };
        Some(GradedShift {
            shift,
            frame,
            place: self.place,
            grade: self.grade(shift, before.board(), after.board()),
            play_frames: std::mem::take(&mut self.play_frames),
            step_frames: std::mem::take(&mut self.step_frames),
            needed_steps: std::mem::replace(&mut self.rest, *after).steps_to(shift).unwrap_or(0),
        })
    }
}
