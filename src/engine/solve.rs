//! The best plan for a start: from the book or a search, then replayed on the real stage.

use super::Refusal;
use super::search::Search;
use crate::book::Book;
use crate::game::{Action, Board, Cursor, Deal, EventKind, Outcome, Plan, Play, Transcript};
use crate::solver::{self, Control, Effort, Objective, Request, Solution, Verdict};

/// All that a search's result depends on. The solver knows nothing of timers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub board: Board,
    pub cursor: Cursor,
    pub objective: Objective,
    pub effort: Effort,
}

/// A solution, and the digest of the book if it came from there.
#[derive(Clone)]
pub struct Found {
    solution: Solution,
    book: Option<&'static str>,
}

impl Found {
    pub fn is_proved(&self) -> bool {
        matches!(self.solution.verdict, Verdict::Optimal | Verdict::Impossible)
    }

    pub fn actions(&self) -> usize {
        self.solution.plan.as_ref().map_or(0, |plan| plan.actions().len())
    }
}

impl Puzzle {
    /// The puzzle of a stage that has not begun.
    pub fn new(start: &Play, objective: Objective, effort: Effort) -> Self {
        let board = *start.board();
        Self { board, cursor: start.cursor().unwrap_or(Cursor::start(&board)), objective, effort }
    }

    pub fn look_up(&self) -> Option<Found> {
        let book = Book::shipped();
        let solution = book.solution(&self.board, self.cursor, self.objective)?;
        Some(Found { solution, book: Some(book.digest()) })
    }

    /// The solution if it takes only microseconds: the book has it, or the board is dead.
    pub fn at_once(&self) -> Option<Found> {
        let refute = || self.search(1, &Control::default()).ok();
        self.look_up().or_else(|| self.board.is_dead().then(refute).flatten())
    }

    pub fn search(&self, threads: usize, control: &Control) -> Result<Found, Refusal> {
        let mut request = Request::new(self.board, self.cursor, self.objective);
        (request.effort, request.threads) = (self.effort, threads);
        Ok(Found { solution: solver::solve(&request, control)?, book: None })
    }
}

/// Why there is no plan.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// A stable name for the cause.
    pub code: &'static str,
    /// The cause in words.
    pub detail: String,
}

/// A solution that has been played on its real stage, timers and all.
pub struct Verified {
    pub verdict: Verdict,
    pub plan: Option<Plan>,
    pub lower_bound: Option<u32>,
    pub reason: Option<Obstacle>,
    pub book: Option<&'static str>,
    pub objective: Objective,
    /// Of the plan, or of the empty plan if there is none.
    pub transcript: Transcript,
}

fn clears_undisturbed(transcript: &Transcript) -> bool {
    transcript.end.outcome() == Outcome::Cleared
        && transcript.events.iter().all(|event| event.kind == EventKind::Drawn)
}

impl Verified {
    pub fn new(start: &Play, objective: Objective, found: Found) -> Result<Self, Refusal> {
        let Solution { mut verdict, mut plan, lower_bound, reason, .. } = found.solution;
        let mut reason = reason.map(|it| Obstacle { code: it.code(), detail: it.to_string() });
        let replay = plan.as_ref().and_then(|plan| start.transcribe(plan).ok());
        let transcript = match replay.filter(clears_undisturbed) {
            Some(transcript) => transcript,
            None => {
                if let Some(spoilt) = plan.take() {
                    let detail = format!("new cookies land before the best plan, {spoilt}, ends");
                    reason = Some(Obstacle { code: "spoilt_by_landing", detail });
                    verdict = Verdict::Unknown;
                }
                start.transcribe(&Plan::default())?
            }
        };
        // A line that fires puts a command off by a frame, which the bare board's proof left out.
        let delayed =
            objective == Objective::Frames && lower_bound != Some(transcript.end.frames());
        if verdict == Verdict::Optimal && delayed {
            verdict = Verdict::BestKnown;
        }
        Ok(Self { verdict, plan, lower_bound, reason, book: found.book, objective, transcript })
    }

    /// What `solve` gives a dealt board. The book or a count of its cookies settles every one.
    pub fn of_deal(deal: &Deal, objective: Objective, control: &Control) -> Result<Self, Refusal> {
        let start = deal.play();
        let puzzle = Puzzle::new(&start, objective, Effort::default());
        let found = puzzle.look_up().map_or_else(|| puzzle.search(1, control), Ok)?;
        Self::new(&start, objective, found)
    }
}

impl Search for Puzzle {
    type Answer = Found;

    fn run(&self, control: &Control) -> Result<Found, Refusal> {
        self.search(1, control)
    }

    fn heap_bytes(found: &Found) -> usize {
        found.actions() * size_of::<Action>()
    }
}
