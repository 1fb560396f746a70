//! Fills a book by solving the boards that it lacks.

use std::sync::{Mutex, mpsc};
use std::time::Instant;

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

use super::entry::Entry;
use super::file::BookFile;
use super::{Book, BookError, dealable_boards, variety};
use crate::game::{Board, Cursor};
use crate::solver::{self, Cancelled, Control, Effort, Objective, Request, Solver, TimedPlan};

/// Between saves, a build waits this many times as long as the last save took.
const SAVE_INTERVAL_FACTOR: u32 = 20;

/// Which boards to solve, and how far.
pub struct Scope {
    /// This shard's number, from 0, and the number of shards.
    pub shard: (usize, usize),
    pub max_cells: usize,
    pub objectives: Vec<Objective>,
    /// Boards of up to this many cells have their fewest frames proved, however long it takes.
    pub prove_cells: usize,
    /// Boards whose plan is within this many frames of its bound are also proved in full.
    pub prove_gap: u32,
    /// The budget, in millions of positions, for each board that is not proved in full.
    pub budget: u32,
    /// The budget, in millions of positions, for each board's alternative plans. `None`: no search.
    pub alternatives: Option<u32>,
}

#[derive(Clone, Copy)]
enum TaskKind {
    Best(Objective),
    Alternatives,
}

/// One search of one board.
pub struct Task {
    board: Board,
    kind: TaskKind,
    /// Millions of positions, or `None` to search until the answer is proved.
    budget: Option<u32>,
}

pub fn cells(board: &Board) -> usize {
    board.width() * board.height()
}

/// The searches that `book` still needs. Shifts come first, so that frames start with a plan to
/// beat. Large boards come first, so that the build does not end with one long search on one core.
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
                tasks.push(Task { board, kind: TaskKind::Best(objective), budget });
            }
        }
    }
    if let budget @ Some(_) = scope.alternatives {
        let live = boards.iter().rev().filter(|board| !board.is_dead());
        tasks.extend(live.map(|&board| Task { board, kind: TaskKind::Alternatives, budget }));
    }
    tasks
}

impl Task {
    /// Runs the search, and returns what it adds to `known`, the board's entry so far.
    fn run(&self, known: &Entry, control: &Control) -> Result<Entry, Cancelled> {
        let request = |objective| {
            let mut request = Request::new(self.board, Cursor::start(&self.board), objective);
            request.book_plans = known.plans.iter().map(|timed| timed.plan.clone()).collect();
            request.effort = if self.budget.is_some() { Effort::Normal } else { Effort::Unlimited };
            request.extra_positions = 1_000_000 * u64::from(self.budget.unwrap_or(0));
            request
        };
        let mut entry = Entry { dead: self.board.is_dead(), ..Entry::default() };
        match self.kind {
            TaskKind::Best(objective) => {
                let solution = solver::solve(&request(objective), control)?;
                if let (Some(plan), Some(shifts), Some(frames)) =
                    (solution.plan, solution.shifts, solution.frames)
                {
                    entry.plans.push(TimedPlan { shifts, frames, plan });
                    entry.bounds[objective as usize] = solution.lower_bound.unwrap_or(0);
                    entry.searched = self.budget.unwrap_or(0);
                }
            }
            TaskKind::Alternatives => {
                for objective in Objective::ALL {
                    let slack = objective.rank(variety::SLACK_SHIFTS, variety::SLACK_FRAMES).0;
                    let mut solver = Solver::default();
                    entry.plans.extend(solver.variants(&request(objective), slack, control)?);
                }
                entry.sort_plans();
                entry.plans = known.merged(&entry, self.board).plans;
            }
        }
        Ok(entry)
    }
}

/// Runs `tasks` on `pool`, starting from `book`, and adds their results to `file`. Saves on this
/// thread, so that no search waits for the disk. `saved` gets each save's number of tasks.
pub fn run(
    book: Book,
    file: &mut BookFile,
    (tasks, pool): (&[Task], &ThreadPool),
    mut saved: impl FnMut(usize),
) -> Result<(), String> {
    let book = Mutex::new(book);
    let lock = || book.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let control = Control::default();
    let work = |task: &Task| -> Result<(Board, Entry), String> {
        let known = lock().entries.get(&task.board).cloned().unwrap_or_default();
        let update = task.run(&known, &control).map_err(|error| error.to_string())?;
        lock().improve(task.board, update.clone()).map_err(|error| error.to_string())?;
        Ok((task.board, update))
    };
    let (sender, ended) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            // Sending fails only after a save has failed, and the other tasks are then skipped.
            let send = |it: &mut mpsc::Sender<_>, task| it.send(work(task)).ok();
            tasks.iter().par_bridge().try_for_each_with(sender, send);
        });
        let (ended, mut next_save) = (ended, Instant::now());
        let result = ended.iter().try_for_each(|first| {
            let until_due =
                || ended.recv_timeout(next_save.checked_duration_since(Instant::now())?).ok();
            let mut results = vec![first];
            results.extend(std::iter::from_fn(until_due));
            results.extend(ended.try_iter());
            let started = Instant::now();
            let mut found = results.iter().flatten().cloned();
            file.update(|book| found.try_for_each(|(board, update)| book.improve(board, update)))?;
            next_save = Instant::now() + SAVE_INTERVAL_FACTOR * started.elapsed();
            saved(results.len());
            results.into_iter().try_for_each(|result| result.map(drop))
        });
        control.cancel();
        result
    })
}

/// Improves each board's best plans by continuing its plans with other boards' plans.
pub fn splice(book: &mut Book) -> Result<(), BookError> {
    let mut better = Vec::new();
    for (&board, entry) in &book.entries {
        for objective in Objective::ALL {
            let spliced = book.best_splice(&board, objective);
            if spliced.as_ref() != entry.best(objective) {
                better.push((board, Entry { plans: Vec::from_iter(spliced), ..Entry::default() }));
            }
        }
    }
    better.into_iter().try_for_each(|(board, update)| book.improve(board, update))
}
