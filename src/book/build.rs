//! Fills a book by solving the boards that it lacks.

use std::sync::{Mutex, mpsc};

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entry::{Entry, TimedPlan};
use super::{Book, BookError, dealable_boards};
use crate::game::{Board, Cursor};
use crate::solver::{self, Cancelled, Control, Effort, Objective, Request};

/// Which boards to solve, and how far.
pub struct Scope {
    /// This shard's number from 0, and how many there are.
    pub shard: (usize, usize),
    pub max_cells: usize,
    pub objectives: Vec<Objective>,
    /// Boards up to this size have their fewest frames proved, however long it takes.
    pub prove_cells: usize,
    /// So do boards whose plan is already within this many frames of its bound.
    pub prove_gap: u32,
    /// The millions of positions that each other board gets.
    pub budget: u32,
}

/// One board, for one objective.
pub struct Task {
    board: Board,
    objective: Objective,
    /// Millions of positions, or `None` to go on to a proof.
    budget: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error(transparent)]
    Book(#[from] BookError),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("cannot save the book: {0}")]
    Save(#[from] std::io::Error),
}

pub(super) fn cells(board: &Board) -> usize {
    board.width() * board.height()
}

/// What is left to do for `book`. Shifts come first, so that frames start with a plan to beat, and
/// large boards first, so that no core is left alone with one at the end.
pub fn tasks(book: &Book, scope: &Scope) -> Vec<Task> {
    let (shard, shards) = scope.shard;
    let mut boards: Vec<Board> =
        dealable_boards().into_iter().skip(shard).step_by(shards).collect();
    boards.retain(|board| cells(board) <= scope.max_cells);

    let mut tasks = Vec::new();
    for &objective in &scope.objectives {
        for &board in boards.iter().rev() {
            let entry = book.entries.get(&board);
            let is_near =
                entry.and_then(Entry::frames_gap).is_some_and(|gap| gap <= scope.prove_gap);
            let capped =
                objective == Objective::Frames && cells(&board) > scope.prove_cells && !is_near;
            let budget = capped.then_some(scope.budget);
            let is_done = |entry: &Entry| {
                let has_searched = budget.is_some_and(|budget| entry.searched >= budget);
                has_searched || entry.is_proved(objective)
            };
            if !entry.is_some_and(is_done) {
                tasks.push(Task { board, objective, budget });
            }
        }
    }
    tasks
}

impl Task {
    fn request(&self, book: &Book) -> Request {
        let mut request = Request::new(self.board, Cursor::start(&self.board), self.objective);
        let known = book.entries.get(&self.board).and_then(|entry| entry.best(self.objective));
        request.known_plan = known.map(|timed| timed.plan.clone());
        request.effort = if self.budget.is_some() { Effort::Normal } else { Effort::Unlimited };
        request.extra_positions = 1_000_000 * u64::from(self.budget.unwrap_or(0));
        request
    }

    fn solve(&self, request: &Request, control: &Control) -> Result<Entry, Cancelled> {
        let solution = solver::solve(request, control)?;
        let mut entry = Entry { dead: self.board.is_dead(), ..Entry::default() };
        if let (Some(plan), Some(shifts), Some(frames)) =
            (solution.plan, solution.shifts, solution.frames)
        {
            entry.plans.push(TimedPlan { shifts, frames, plan });
            entry.bounds[self.objective as usize] = solution.lower_bound.unwrap_or(0);
            entry.searched = self.budget.unwrap_or(0);
        }
        Ok(entry)
    }
}

/// Runs `tasks` on `pool`. Whenever some have ended, `save` gets the book and their number; it runs
/// on this thread, so that no search waits for the disk.
pub fn run(
    book: Book,
    (tasks, pool): (&[Task], &ThreadPool),
    mut save: impl FnMut(&Book, usize) -> std::io::Result<()>,
) -> Result<Book, BuildError> {
    let book = Mutex::new(book);
    let lock = || book.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let control = Control::default();
    let work = |task: &Task| -> Result<(), BuildError> {
        let request = task.request(&lock());
        let entry = task.solve(&request, &control)?;
        Ok(lock().improve(task.board, &entry)?)
    };
    let (sender, ended) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            // Sending fails only once saving has, and then the rest is not wanted.
            let _ =
                tasks.iter().par_bridge().try_for_each_with(sender, |it, task| it.send(work(task)));
        });
        let ended = ended;
        let saved = ended.iter().try_for_each(|first| {
            let batch: Vec<()> =
                [first].into_iter().chain(ended.try_iter()).collect::<Result<_, _>>()?;
            let snapshot = lock().clone();
            Ok(save(&snapshot, batch.len())?)
        });
        control.cancel();
        saved.map(|()| lock().clone())
    })
}
