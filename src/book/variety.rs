//! Chooses the plans that a book keeps besides the best: the ones that give a route more choices.
//!
//! When a row appears, the game may redraw each cookie that equals the one below it. So the board's
//! top row decides how many random numbers are used, and hence the next board. Cleared rows also
//! remove incoming cookies, which can change a later board.

use rustc_hash::FxHashSet;

use crate::game::{Action, Axis, Board, Clear, Cursor, Observer, Play, frames};
use crate::people::slips::slipped_boards;
use crate::solver::TimedPlan;

/// A fast plan is within this many frames of the fastest.
pub const SLACK_FRAMES: u32 = 20;
/// A short plan is within this many shifts of the shortest.
pub const SLACK_SHIFTS: u32 = 1;
/// Routes make a line appear only during a plan's last few shifts, since an earlier one would land.
const LAST_SHIFTS: usize = 7;
/// The frames that a person is assumed to add to each shift, and to each cursor move.
const THINK_FRAMES: u32 = 20;
const TAP_FRAMES: u32 = 7;
/// A shift has four likely slips. Each one that would clear a line costs this many frames.
const SLIP_PENALTY: u32 = 60;
const MAX_SHORT_PLANS: usize = 4;
const MAX_SAFE_PLANS: usize = 8;
/// `LAST_SHIFTS` for a person, who plays more slowly.
const LAST_SHIFTS_BY_HAND: usize = 4;

/// Large boards have longer plans, which take longer to read, and routes seldom choose them.
fn max_fast_plans(board: &Board) -> usize {
    if board.width() * board.height() <= 25 { 40 } else { 12 }
}

/// The features of a plan that matter to a route.
#[derive(Default)]
struct PlanProfile {
    /// The top row before each shift.
    tops: Vec<Board>,
    rows_cleared: usize,
    clearing_frames: u32,
    /// The number of likely slips that would clear a line, and so ruin the plan.
    bad_slips: u32,
}

impl Observer for PlanProfile {
    fn clear(&mut self, clear: Clear) {
        self.clearing_frames += clear.frames;
        if clear.lines.axis == Axis::Row {
            self.rows_cleared += clear.lines.count();
        }
    }
}

impl PlanProfile {
    /// `None` if the plan returns to an earlier board, since a wait would do as well.
    fn of(board: Board, timed: &TimedPlan) -> Option<Self> {
        let mut play = Play::bare(board, Cursor::start(&board));
        let (mut profile, mut boards) = (Self::default(), Vec::new());
        for &action in timed.plan.actions() {
            let board = *play.board();
            if boards.contains(&board) {
                return None;
            }
            boards.push(board);
            profile.tops.push(board.edge(Axis::Row));
            if let Action::Shift(shift) = action {
                let slipped = slipped_boards(board, shift);
                profile.bad_slips +=
                    slipped.filter(|left| left.area() < board.area()).count() as u32;
            }
            play.act(action, &mut profile).ok()?;
        }
        Some(profile)
    }

    /// Adds to `offered` the (top row, rows cleared) of the `last` shifts. True if any pair is new.
    fn adds_to(&self, offered: &mut FxHashSet<(Board, usize)>, last: usize) -> bool {
        let before = offered.len();
        offered.extend(self.tops.iter().rev().take(last).map(|&top| (top, self.rows_cleared)));
        offered.len() > before
    }

    fn frames_by_hand(&self, timed: &TimedPlan) -> u32 {
        let steps = timed.frames - self.clearing_frames - frames::SHIFT * timed.shifts;
        timed.frames + THINK_FRAMES * timed.shifts + TAP_FRAMES * steps
    }
}

/// The `best` plans of `board`, followed by the plans of `others` that add a choice.
pub fn choose(board: Board, best: Vec<TimedPlan>, others: &[TimedPlan]) -> Vec<TimedPlan> {
    let (Some(shortest), Some(fastest)) = (best.first(), best.last()) else { return best };
    let is_fast = |timed: &TimedPlan| timed.frames <= fastest.frames + SLACK_FRAMES;
    let is_short = |timed: &TimedPlan| timed.shifts <= shortest.shifts + SLACK_SHIFTS;
    let others = others.iter().filter(|timed| is_fast(timed) || is_short(timed));
    let with_profile = |timed| Some((timed, PlanProfile::of(board, timed)?));
    let mut plans: Vec<_> = best.iter().chain(others).filter_map(with_profile).collect();

    // Fast plans, for steering with B: each differs from all faster ones in a top row, or in how
    // many rows it clears.
    plans.sort_by_key(|(timed, _)| (timed.frames, timed.shifts));
    let mut offered = FxHashSet::default();
    let fast =
        plans.iter().filter(|(timed, it)| is_fast(timed) && it.adds_to(&mut offered, LAST_SHIFTS));
    let mut chosen: Vec<&TimedPlan> = fast.take(max_fast_plans(&board)).map(|it| it.0).collect();

    // Short plans, for people: the quickest by hand for each number of rows cleared.
    plans.sort_by_key(|(timed, profile)| profile.frames_by_hand(timed));
    let mut counts = FxHashSet::default();
    let short =
        plans.iter().filter(|(timed, it)| is_short(timed) && counts.insert(it.rows_cleared));
    chosen.extend(short.take(MAX_SHORT_PLANS).map(|it| it.0));

    // Safe plans, for people who slip: chosen like fast plans, by hand time plus slip penalties.
    plans.sort_by_key(|(timed, profile)| {
        profile.frames_by_hand(timed) + SLIP_PENALTY * profile.bad_slips
    });
    offered.clear();
    let safe = plans.iter().filter(|(_, it)| it.adds_to(&mut offered, LAST_SHIFTS_BY_HAND));
    chosen.extend(safe.take(MAX_SAFE_PLANS).map(|it| it.0));

    chosen.sort();
    chosen.dedup();
    chosen.retain(|timed| !best.contains(timed));
    best.iter().chain(chosen).cloned().collect()
}
