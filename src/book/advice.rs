//! The book's answers for positions in the middle of its plans.

use super::Book;
use super::positions::Known;
use crate::game::{Action, Board, Cursor, Plan, Play, Shift};
use crate::solver::{Objective, Request, Solution, TimedPlan, Verdict};

impl Book {
    /// The best remainder of any plan that passes through `board` with `cursor`, whatever its kinds
    /// are called, and the bound that the book implies. The look-up takes about a microsecond.
    ///
    /// After the advice's first shift, the next advice is its remainder or no worse, so following
    /// it always makes progress. `None` if no plan passes here, or the plan beats the book's bound.
    pub fn advice(&self, board: &Board, cursor: Cursor, objective: Objective) -> Option<Solution> {
        let Known { rest, bound } = self.positions().get(board, cursor, objective)?;
        (bound <= rest.rank(objective).0).then(|| Solution::of_plan(rest, objective, bound))
    }

    /// The answer to `request` if it needs no search: a book board with a stage's starting cursor,
    /// or [advice](Self::advice) that is proved best. A better known plan replaces the book's.
    ///
    /// # Panics
    ///
    /// If the known plan beats the book's bound, which is then wrong.
    pub fn answer(&self, request: &Request) -> Option<Solution> {
        let &Request { ref board, cursor, objective, .. } = request;
        let Some(advice) = self.advice(board, cursor, objective) else {
            return self.solution(board, cursor, objective).filter(|it| it.plan.is_none());
        };
        let is_dealt =
            || cursor == Cursor::start(board) && self.entries.contains_key(&board.canonical());
        if advice.verdict != Verdict::Optimal && !is_dealt() {
            return None;
        }
        let to_beat = objective.rank(advice.shifts?, advice.frames?);
        Some(match request.known().filter(|known| known.rank(objective) < to_beat) {
            Some(known) => Solution::of_plan(known, objective, advice.lower_bound?),
            None => advice,
        })
    }

    /// Adds to `request` the book's plans and bound for its board, and the plans for each board one
    /// shift away, with any cursor. A search then starts from them, and is never worse. If it finds
    /// a plan that beats the bound, the book is wrong and the search panics.
    pub fn inform(&self, request: &mut Request) {
        let (positions, objective) = (self.positions(), request.objective);
        let start = Play::bare(request.board, request.cursor).settled();
        let Some(cursor) = start.cursor() else { return };
        let board = *start.board();

        let (mut plans, mut bound) = (Vec::new(), 0);
        if let Some(Known { rest, bound: implied }) = positions.get(&board, cursor, objective) {
            plans.push(rest.plan);
            bound = implied + objective.rank(0, start.frames()).0;
        }
        plans.extend(self.plans(&board).cloned());
        for Known { rest, bound: implied } in positions.with_any_cursor(&board, objective) {
            plans.push(rest.plan);
            if objective == Objective::Shifts {
                bound = bound.max(implied);
            }
        }
        for shift in board.shifts() {
            let Ok(next) = start.run(&after(shift, &Plan::default())) else { continue };
            let rests = positions.with_any_cursor(next.board(), objective);
            plans.extend(rests.map(|known| after(shift, &known.rest.plan)));
        }
        (request.book_plans, request.book_bound) = (plans, bound);
    }

    /// The best plan made of the start of one of `board`'s plans, followed by the book's advice.
    pub(super) fn best_splice(&self, board: &Board, objective: Objective) -> Option<TimedPlan> {
        let start = Play::bare(*board, Cursor::start(board));
        let mut best = self.entries.get(board)?.best(objective)?.clone();
        for plan in self.plans(board) {
            let mut play = start;
            for (index, &action) in plan.actions().iter().enumerate() {
                let Known { rest, .. } =
                    self.positions().get(play.board(), play.cursor()?, objective)?;
                let (shifts, frames) = (play.shifts() + rest.shifts, play.frames() + rest.frames);
                if objective.rank(shifts, frames) < best.rank(objective) {
                    let actions = plan.actions()[..index].iter().chain(rest.plan.actions());
                    best = TimedPlan::replay(start, actions.copied().collect())?;
                }
                play.act(action, &mut ()).ok()?;
            }
        }
        Some(best)
    }
}

fn after(first: Shift, rest: &Plan) -> Plan {
    [Action::Shift(first)].into_iter().chain(rest.actions().iter().copied()).collect()
}
