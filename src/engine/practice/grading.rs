//! Compares a person's shifts with their plan, and times them in the simulated runner's terms.

use crate::game::{Action, Board, Command, Cursor, PadFrame, Plan, Position, Shift};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    /// The plan's next shift.
    Planned,
    /// A wrong shift in place of the plan's next.
    Slip,
    /// A shift that undoes the last wrong one.
    Undo,
    /// Any other shift, once the player has left the plan.
    Astray,
}

pub struct GradedShift {
    pub shift: Shift,
    pub frame: u32,
    pub grade: Grade,
    /// How many of the plan's shifts came before this one.
    pub place: usize,
    /// The play frames since the last shift, whether idle or moving the cursor.
    pub play_frames: u32,
    /// The frames from each move of the cursor to the next move, or to the shift.
    pub step_frames: Vec<u32>,
    /// The cursor moves that a plan needs to reach the shift's line.
    pub needed_steps: u32,
}

pub(super) struct Grader {
    planned: Vec<Shift>,
    place: usize,
    /// The wrong shifts that have not been undone.
    wrong: Vec<Shift>,
    /// The position after the last shift.
    last_position: Position,
    play_frames: u32,
    step_frames: Vec<u32>,
}

/// Whether two shifts have the same effect. On a line such as `HFHF`, both directions do.
fn are_alike(one: Shift, other: Shift, board: &Board) -> bool {
    let slid = |shift: Shift| {
        let cursor = Cursor::start(board).on_line(shift.direction.axis(), shift.index_on(board)?);
        let mut slid = *board;
        slid.shift(cursor, shift.direction);
        Some(slid)
    };
    one == other || one == other.undone() && slid(one) == slid(other)
}

impl Grader {
    pub fn new(plan: &Plan, start: Position) -> Self {
        let shift = |action: &Action| if let Action::Shift(it) = *action { Some(it) } else { None };
        let planned = plan.actions().iter().filter_map(shift).collect();
        let (wrong, step_frames) = (Vec::new(), Vec::new());
        Self { planned, place: 0, wrong, last_position: start, play_frames: 0, step_frames }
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
            // A clear cannot be undone, so the rest of the plan no longer applies.
            self.planned.truncate(self.place);
            self.wrong.clear();
        } else {
            self.wrong.push(shift);
        }
        if due.is_some() { Grade::Slip } else { Grade::Astray }
    }

    /// Records one play frame, and grades the shift that it began, if any.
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
            needed_steps: std::mem::replace(&mut self.last_position, *after)
                .steps_to(shift)
                .unwrap_or(0),
        })
    }
}
