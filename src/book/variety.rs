//! Which plans besides the best a book keeps: those that give a route another choice.
//!
//! A row that is drawn in play avoids the cookies of the top row, so the top row steers the
//! generator. Rows that clear take waiting cookies with them, which can change a later board.

use rustc_hash::FxHashSet;

use crate::game::{Action, Axis, Board, Clear, Cursor, Observer, Play, frames};
use crate::people::slips::slipped_boards;
use crate::solver::TimedPlan;

/// A fast plan is within this many frames of the fastest.
pub const SLACK_FRAMES: u32 = 20;
/// A short plan is within this many shifts of the shortest.
pub const SLACK_SHIFTS: u32 = 1;
/// No line can be drawn long before the end without landing.
const LAST_SHIFTS: usize = 7;
/// What a person is taken to add to each shift, and to each step of the cursor.
const FRAMES_TO_THINK: u32 = 20;
const FRAMES_TO_TAP: u32 = 7;
/// What it costs them that one of a shift's four likely slips would clear a line.
const FRAMES_A_TRAP: u32 = 60;
const MOST_SHORT_PLANS: usize = 4;
const MOST_STEADY_PLANS: usize = 8;
/// A person meets a new line during this many last shifts, or else waits for it there.
const LAST_SHIFTS_BY_HAND: usize = 4;

/// Large boards have longer plans, which take longer to read, and routes seldom choose them.
fn most_fast_plans(board: &Board) -> usize {
    if board.width() * board.height() <= 25 { 40 } else { 12 }
}

/// What a route sees of a plan.
#[derive(Default)]
struct Course {
    /// Before each shift.
    tops: Vec<Board>,
    rows_cleared: usize,
    clearing_frames: u32,
    /// The slips that would clear a line, and so end the plan.
    traps: u32,
}

impl Observer for Course {
    fn clear(&mut self, clear: Clear) {
        self.clearing_frames += clear.frames;
        if clear.lines.axis == Axis::Row {
            self.rows_cleared += clear.lines.count();
        }
    }
}

impl Course {
    /// `None` if the plan comes back to a board, which a wait would do as well.
    fn of(board: Board, timed: &TimedPlan) -> Option<Self> {
        let mut play = Play::bare(board, Cursor::start(&board));
        let (mut course, mut boards) = (Self::default(), Vec::new());
        for &action in timed.plan.actions() {
            let board = *play.board();
            if boards.contains(&board) {
                return None;
            }
            boards.push(board);
            course.tops.push(board.edge(Axis::Row));
            if let Action::Shift(shift) = action {
                let slipped = slipped_boards(board, shift);
                course.traps += slipped.filter(|left| left.area() < board.area()).count() as u32;
            }
            play.act(action, &mut course).ok()?;
        }
        Some(course)
    }

    /// Whether one of its `last` shifts has a top row, with its count of rows, that is not yet `offered`.
    fn adds_to(&self, offered: &mut FxHashSet<(Board, usize)>, last: usize) -> bool {
        let before = offered.len();
        offered.extend(self.tops.iter().rev().take(last).map(|&top| (top, self.rows_cleared)));
        offered.len() > before
    }

    fn frames_by_hand(&self, timed: &TimedPlan) -> u32 {
        let steps = timed.frames - self.clearing_frames - frames::SHIFT * timed.shifts;
        timed.frames + FRAMES_TO_THINK * timed.shifts + FRAMES_TO_TAP * steps
    }
}

/// The `best` plans of `board`, then those of `others` that add to them.
pub fn choose(board: Board, best: Vec<TimedPlan>, others: &[TimedPlan]) -> Vec<TimedPlan> {
    let (Some(shortest), Some(fastest)) = (best.first(), best.last()) else { return best };
    let is_fast = |timed: &TimedPlan| timed.frames <= fastest.frames + SLACK_FRAMES;
    let is_short = |timed: &TimedPlan| timed.shifts <= shortest.shifts + SLACK_SHIFTS;
    let others = others.iter().filter(|timed| is_fast(timed) || is_short(timed));
    let mut plans: Vec<(&TimedPlan, Course)> = best
        .iter()
        .chain(others)
        .filter_map(|timed| Some((timed, Course::of(board, timed)?)))
        .collect();

    // Fast plans, for steering with B: each has a top row or a count of rows that no faster one has.
    plans.sort_by_key(|(timed, _)| (timed.frames, timed.shifts));
    let mut offered = FxHashSet::default();
    let fast =
        plans.iter().filter(|(timed, it)| is_fast(timed) && it.adds_to(&mut offered, LAST_SHIFTS));
    let mut chosen: Vec<&TimedPlan> = fast.take(most_fast_plans(&board)).map(|it| it.0).collect();

    // Short plans, for people: the quickest by hand for each count of rows.
    plans.sort_by_key(|(timed, course)| course.frames_by_hand(timed));
    let mut counts = FxHashSet::default();
    let short =
        plans.iter().filter(|(timed, it)| is_short(timed) && counts.insert(it.rows_cleared));
    chosen.extend(short.take(MOST_SHORT_PLANS).map(|it| it.0));

    // Steady plans, for people who slip: as the fast ones, but by hand and with the traps priced in.
    plans
        .sort_by_key(|(timed, course)| course.frames_by_hand(timed) + FRAMES_A_TRAP * course.traps);
    offered.clear();
    let steady = plans.iter().filter(|(_, it)| it.adds_to(&mut offered, LAST_SHIFTS_BY_HAND));
    chosen.extend(steady.take(MOST_STEADY_PLANS).map(|it| it.0));

    chosen.sort();
    chosen.dedup();
    chosen.retain(|timed| !best.contains(timed));
    best.iter().chain(chosen).cloned().collect()
}
