//! An index of every position along a book's plans, so that advice holds from shift to shift.

use rustc_hash::FxHashMap;

use super::entry::Entry;
use crate::game::{Action, Board, Cookie, Cursor, Outcome, Play, Shift};
use crate::solver::{Objective, TimedPlan};

/// A lossless key for a board, with its kinds renamed in reading order, and a cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct PositionKey([u64; 3]);

impl PositionKey {
    /// The key for `board` with the cursor at (0, 0). [`Self::with`] adds another cursor.
    fn of(board: &Board) -> Self {
        const UNNAMED: u8 = u8::MAX;
        let (mut names, mut unused) = ([UNNAMED; Cookie::ALL.len()], 0);
        names[Cookie::Yoshi.number()] = 7;
        // Three rows of three-bit cells fill a word. The last word also holds the size and cursor.
        let mut words = [0; 3];
        for y in 0..board.height() {
            let mut row = 0;
            for x in 0..board.width() {
                let name = &mut names[board.at(x, y).number()];
                if *name == UNNAMED {
                    (*name, unused) = (unused, unused + 1);
                }
                row = row << 3 | u64::from(*name);
            }
            words[y / 3] = words[y / 3] << 21 | row;
        }
        words[2] |= (board.width() as u64) << 32 | (board.height() as u64) << 40;
        Self(words)
    }

    fn with(mut self, cursor: Cursor) -> Self {
        self.0[2] |= u64::from(cursor.x) << 48 | u64::from(cursor.y) << 56;
        self
    }
}

/// The remainder of a plan from some position.
#[derive(Clone, Copy, Debug)]
struct Remainder {
    /// The index of the first shift in [`Positions::shifts`].
    first: u32,
    shifts: u16,
    frames: u16,
}

/// The best remainder and the lower bound for a position, for one objective.
#[derive(Clone, Copy, Debug)]
struct Advice {
    rest: Remainder,
    bound: u16,
    source: Source,
}

/// Which plan a remainder comes from. On a tie, the earlier variant wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    WholeBest,
    EndOfBest,
    Other,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Positions {
    /// The shifts of all the plans, concatenated.
    shifts: Vec<Shift>,
    /// Indexed by [`Objective`].
    advice: FxHashMap<PositionKey, [Advice; 2]>,
}

impl Positions {
    pub fn with_capacity(positions: usize) -> Self {
        let advice = FxHashMap::with_capacity_and_hasher(positions, Default::default());
        Self { shifts: Vec::new(), advice }
    }

    /// Replays the plans of `entry`, and adds their positions. The error has the index of the first
    /// plan that does not clear the board in its stated shifts and frames.
    pub fn add(&mut self, board: Board, entry: &Entry) -> Result<(), (usize, String)> {
        let best = Objective::ALL.map(|objective| entry.best(objective));
        for (index, timed) in entry.plans.iter().enumerate() {
            let is_best = best.map(|best| best.is_some_and(|best| std::ptr::eq(best, timed)));
            self.add_plan(board, timed, entry.bounds, is_best)
                .map_err(|problem| (index, problem))?;
        }
        Ok(())
    }

    fn add_plan(
        &mut self,
        board: Board,
        timed: &TimedPlan,
        bounds: [u32; 2],
        is_best: [bool; 2],
    ) -> Result<(), String> {
        let mut play = Play::bare(board, Cursor::start(&board));
        // A parsed plan has at most 1,000 shifts, so correct figures always fit in a `u16`.
        let left = |all: u32, spent: u32| all.saturating_sub(spent) as u16;
        for &action in timed.plan.actions() {
            let Action::Shift(shift) = action else {
                return Err("a plan in the book is made of shifts alone".into());
            };
            let rest = Remainder {
                first: self.shifts.len() as u32,
                shifts: left(timed.shifts, play.shifts()),
                frames: left(timed.frames, play.frames()),
            };
            let advice = Objective::ALL.map(|objective| Advice {
                rest,
                // A better remainder would give the whole board a plan that beats its bound.
                bound: left(
                    bounds[objective as usize],
                    objective.rank(play.shifts(), play.frames()).0,
                ),
                source: match (is_best[objective as usize], play.shifts()) {
                    (true, 0) => Source::WholeBest,
                    (true, _) => Source::EndOfBest,
                    (false, _) => Source::Other,
                },
            });
            if let Some(cursor) = play.cursor() {
                self.insert(PositionKey::of(play.board()).with(cursor), advice);
            }
            self.shifts.push(shift);
            play.act(action, &mut ()).map_err(|error| error.to_string())?;
        }
        let (shifts, frames) = (play.shifts(), play.frames());
        if play.outcome() != Outcome::Cleared {
            Err(format!("the plan leaves {}", play.board()))
        } else if (shifts, frames) != (timed.shifts, timed.frames) {
            Err(format!("the plan takes {shifts} shifts and {frames} frames"))
        } else {
            Ok(())
        }
    }

    fn insert(&mut self, position: PositionKey, update: [Advice; 2]) {
        let kept = self.advice.entry(position).or_insert(update);
        for ((kept, new), objective) in kept.iter_mut().zip(update).zip(Objective::ALL) {
            let rank = |it: &Advice| (objective.rank(it.rest.shifts, it.rest.frames), it.source);
            let better = if rank(&new) < rank(kept) { new } else { *kept };
            *kept = Advice { bound: kept.bound.max(new.bound), ..better };
        }
    }

    pub fn get(&self, board: &Board, cursor: Cursor, objective: Objective) -> Option<Known> {
        self.find(PositionKey::of(board).with(cursor), objective)
    }

    /// The result of [`Self::get`] for each cursor with which a plan passes through `board`.
    pub fn with_any_cursor(
        &self,
        board: &Board,
        objective: Objective,
    ) -> impl Iterator<Item = Known> {
        let (key, width, height) =
            (PositionKey::of(board), board.width() as u8, board.height() as u8);
        let cursors = (0..height).flat_map(move |y| (0..width).map(move |x| Cursor { x, y }));
        cursors.filter_map(move |cursor| self.find(key.with(cursor), objective))
    }

    fn find(&self, position: PositionKey, objective: Objective) -> Option<Known> {
        let Advice { rest, bound, .. } = self.advice.get(&position)?[objective as usize];
        let shifts = &self.shifts[rest.first as usize..][..rest.shifts.into()];
        let plan = shifts.iter().copied().map(Action::Shift).collect();
        let rest = TimedPlan { shifts: rest.shifts.into(), frames: rest.frames.into(), plan };
        Some(Known { rest, bound: bound.into() })
    }
}

/// The best remainder of a plan from a position, and the highest bound that any plan implies.
pub(super) struct Known {
    pub rest: TimedPlan,
    pub bound: u32,
}
