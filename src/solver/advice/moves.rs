//! Rates every first shift by the best plan that starts with it.

use crate::game::{Action, Board, Plan, Shift};
use crate::solver::control::Cancelled;
use crate::solver::objective::Objective;
use crate::solver::path::{Path, Settled};
use crate::solver::schedule;
use crate::solver::search::{Progress, Root, Searcher, Status};
use crate::solver::shift::{self, ShiftCode};
use crate::solver::solution::{Solution, Verdict};

/// A first shift, and the best plan found that starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The shift.
    pub shift: Shift,
    /// The board after the shift and its clears.
    pub board: Board,
    /// Whether `board` is [dead](Board::is_dead).
    pub dead: bool,
    /// The best plan that begins with the shift. Its figures include the shift.
    pub solution: Solution,
    /// The extra shifts or frames of this move's plan over the best move's. `None` with no plan.
    pub loss: Option<u32>,
}

/// A move while it is being searched.
struct Branch {
    shift: Shift,
    board: Board,
    code: ShiftCode,
    /// The frames of the cursor's walk, the shift and its passes.
    frames: u32,
    /// The search of the position after the shift.
    rest: Progress,
}

impl Branch {
    fn new(searcher: &mut Searcher, root: &Root, shift: Shift) -> Option<Self> {
        let plan = Plan::from_iter([Action::Shift(shift)]);
        let board = *root.settled.run(&plan).ok()?.board();
        let code = *shift::read(root.start.grid, &plan)?.first()?;
        let mut start = root.start;
        let frames = start.play(code);
        let rest = if board.is_empty() {
            Progress { start, best: Path::play(start, vec![]), bound: 0, status: Status::Proved }
        } else {
            searcher.initial_progress(start)
        };
        Some(Self { shift, board, code, frames, rest })
    }

    /// The cost of the move itself, in the unit of `objective`.
    fn spent(&self, objective: Objective) -> u32 {
        objective.rank(1, self.frames).0
    }

    /// The best plan that begins with the move.
    fn whole(&self) -> Option<Path> {
        let rest = self.rest.best.as_ref()?;
        Some(Path {
            codes: [&[self.code], &rest.codes[..]].concat(),
            frames: self.frames + rest.frames,
        })
    }

    /// Adapts `other`, a plan for the board before the move, in two ways: by leaving out one of its
    /// shifts, which the move may replace, and by inserting a shift that undoes the move.
    fn adapt(&mut self, other: &Path, objective: Objective) {
        let undo = ShiftCode(self.code.0 ^ 1);
        for index in 0..other.codes.len() {
            let (before, after) = other.codes.split_at(index);
            for codes in [[before, &after[1..]].concat(), [before, &[undo], after].concat()] {
                if let Some(path) = Path::play(self.rest.start, codes) {
                    self.rest.offer(path, objective);
                }
            }
        }
    }

    fn into_move(self, root: &Root, objective: Objective) -> Move {
        let dead = self.board.is_dead();
        let bound = self.spent(objective) + self.rest.bound;
        let whole = Progress { start: root.start, best: self.whole(), bound, ..self.rest };
        let solution = if dead { Solution::dead(&self.board) } else { root.solution(&whole) };
        Move { shift: self.shift, board: self.board, dead, solution, loss: None }
    }
}

fn is_same(one: &Settled, other: &Settled) -> bool {
    (one.grid.key(), one.cursor) == (other.grid.key(), other.cursor)
}

pub fn moves(searcher: &mut Searcher, root: &Root) -> Result<Vec<Move>, Cancelled> {
    let objective = searcher.request.objective;
    let branch = |shift| Branch::new(searcher, root, shift);
    let mut branches: Vec<Branch> = root.board().shifts().filter_map(branch).collect();
    if root.without_search().is_none() {
        let solved = searcher.solve(root)?;
        // Of equal moves, the one that `solve` gives is listed first.
        let first_code = solved.best.as_ref().map(|best| best.codes[0]);
        branches.sort_by_key(|branch| Some(branch.code) != first_code);
        search(searcher, root, &solved, &mut branches)?;
    }

    let mut moves: Vec<Move> =
        branches.into_iter().map(|it| it.into_move(root, objective)).collect();
    let rank = |it: &Move| objective.rank(it.solution.shifts, it.solution.frames);
    moves.sort_by_key(|it| {
        (it.solution.plan.is_none(), it.solution.verdict == Verdict::Impossible, rank(it))
    });
    let least = moves.first().and_then(|first| rank(first).0);
    for it in &mut moves {
        it.loss = rank(it).0.zip(least).map(|(own, least)| own - least);
    }
    Ok(moves)
}

/// Searches after each move, starting from what is known of the board before it.
fn search(
    searcher: &mut Searcher,
    root: &Root,
    solved: &Progress,
    branches: &mut [Branch],
) -> Result<(), Cancelled> {
    let (request, objective) = (searcher.request, searcher.request.objective);
    let (phases, tie_break) = schedule::after_move(request);
    let known: Vec<Path> = solved.best.iter().cloned().chain(root.known_paths()).collect();
    for branch in branches.iter_mut() {
        if solved.status == Status::Impossible {
            branch.rest.status = Status::Impossible;
        }
        // The board's lower bound also holds for plans that begin with this move.
        branch.rest.raise_bound(solved.bound.saturating_sub(branch.spent(objective)));
        known.iter().for_each(|path| branch.adapt(path, objective));
    }

    for index in 0..branches.len() {
        let (earlier, [branch, ..]) = branches.split_at_mut(index) else { break };
        if let Some(twin) = earlier.iter().find(|it| is_same(&it.rest.start, &branch.rest.start)) {
            let (bound, own) = (branch.rest.bound, branch.rest.best.take());
            branch.rest = twin.rest.clone();
            branch.rest.raise_bound(bound);
            own.into_iter().for_each(|path| branch.rest.offer(path, objective));
        } else if !branch.board.is_empty() {
            let reported = |_| root.opening() + solved.bound;
            searcher.narrow(&mut branch.rest, &phases, tie_break, &reported)?;
        }
        if let Some(path) = branch.whole() {
            branches.iter_mut().for_each(|other| other.adapt(&path, objective));
        }
    }

    // Adapting may have made a new best plan, which each move that clears nothing can then adapt.
    let best = |branches: &[Branch]| {
        branches.iter().filter_map(Branch::whole).min_by_key(|it| it.cost(searcher.prices()))
    };
    let mut shared = None;
    while let Some(path) = best(branches).filter(|it| Some((it.shifts(), it.frames)) != shared) {
        branches.iter_mut().for_each(|branch| branch.adapt(&path, objective));
        shared = Some((path.shifts(), path.frames));
    }
    Ok(())
}
