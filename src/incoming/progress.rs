//! Shifts that leave as few cookies as they can on a bare board.

use super::beam::{Beam, Goal, Promise, Rank};
use super::exact::Exact;
use super::leftovers::{KINDS, LeftoverCache};
use super::line_gaps::Lanes;
use super::moves::to_plan;
use super::widths;
use crate::game::stock::Stock;
use crate::game::{Axis, Board, Cursor, Plan, Play, Script};
use crate::solver::{Cancelled, Control, Effort};

/// Shifts to play while waiting for new cookies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The shifts, with no waits. Empty if none were found that clear anything.
    pub plan: Plan,
    /// The board that the shifts leave.
    pub board: Board,
}

/// Searches for shifts that leave the fewest of `board`'s cookies, and then take the fewest shifts
/// and frames. [`Effort::Unlimited`] counts as [`Effort::Deep`].
pub fn progress(
    board: Board,
    cursor: Cursor,
    effort: Effort,
    control: &Control,
) -> Result<Progress, Cancelled> {
    control.check()?;
    let start = Play::bare(board, cursor).settled();
    let mut goal = FewestCookies::default();
    let (record, bound) = (goal.rank(&start), goal.bound(&start));
    let mut found = Vec::new();
    // A wider beam may do worse, so the narrower ones run too.
    for width in widths(effort, [40, 600, 8_000]).filter(|_| Some(bound) < record) {
        found.extend(Beam::new(&mut goal, Exact::from(start), record, width, control).run()?);
    }
    let best = found.into_iter().rev().min_by_key(|&(rank, _)| rank);
    let plan = best.map(|(_, moves)| to_plan(Script::new(start), &moves)).unwrap_or_default();
    let end = start.run(&plan).expect("the search played each of the plan's moves");
    Ok(Progress { plan, board: *end.board() })
}

#[derive(Default)]
struct FewestCookies {
    leftovers: LeftoverCache,
}

impl Goal for FewestCookies {
    /// A line may take this many shifts to complete, on the largest boards.
    const PATIENCE: usize = 20;

    fn rank(&self, play: &Play) -> Option<Rank> {
        let cookies = play.board().width() * play.board().height();
        Some([cookies as u32, play.shifts(), play.frames()])
    }

    fn bound(&mut self, play: &Play) -> Rank {
        let fewest = self.leftovers.of(Stock::of(play.board())).cookies;
        [fewest.into(), play.shifts() + 1, play.frames()]
    }

    /// Scores by the cookies that must be left, then by the frames of clears and the shifts to one.
    fn promise(&mut self, child: &Play) -> Promise {
        let (board, stock) = (child.board(), Stock::of(child.board()));
        let leftover = self.leftovers.of(stock);
        let mut shifts = None;
        for axis in Axis::ALL {
            let lanes = Lanes::new(board, axis);
            for (kind, cookie) in KINDS.into_iter().enumerate() {
                let after = self.leftovers.after_cut(stock, axis, kind);
                if after.is_some_and(|after| after.cookies == leftover.cookies) {
                    let needed = lanes.gaps(cookie).shifts() as u32;
                    shifts = Some(needed.min(shifts.unwrap_or(needed)));
                }
            }
        }
        let frames = u32::from(leftover.frames) + 16 * shifts.unwrap_or(0);
        let score = (u32::from(leftover.cookies) << 16) + frames;
        Promise { score, niche: 8 * stock.width + stock.height }
    }
}
