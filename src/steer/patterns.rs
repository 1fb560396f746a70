//! The plans for each pattern: a board with its kinds renamed as in the book.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::appearances::Appearances;
use super::clock::LineTimers;
use super::trace::Trace;
use crate::book::Book;
use crate::game::{Board, Cursor, Plan, Stage};
use crate::people::Cue;
use crate::solver::{Control, Effort, Objective, Request, Solver};

/// The largest board that gets [`variants`]. A small board is cleared before a line can appear, so a
/// strategy that needs a line has to wait for it, and a slower plan may then cost nothing.
const MAX_CELLS_FOR_VARIANTS: usize = 16;
/// A variant is within this many frames of the fastest plan.
const VARIANT_SLACK: u32 = 20;

/// A board with its kinds renamed, and the plans for it.
pub struct Pattern {
    pub board: Board,
    pub cursor: Cursor,
    /// Most patterns are met but never played, so the book's plans are traced only when needed.
    traces: OnceCell<Vec<Trace>>,
    has_variants: bool,
    pub has_plan: bool,
}

fn trace_all(board: Board, cursor: Cursor, plans: &[Plan]) -> Vec<Trace> {
    plans.iter().filter_map(|plan| Trace::new(board, cursor, plan)).take(u8::MAX.into()).collect()
}

/// More plans than the `known` ones: the fastest through each board that a good plan can reach. The
/// book keeps only the fastest with each top row, but a slower one may have less to do after a wait.
fn variants(board: Board, cursor: Cursor, known: &[Plan]) -> Vec<Plan> {
    let request = Request::new(board, cursor, Objective::Frames);
    let request = Request { effort: Effort::Quick, book_plans: known.to_vec(), ..request };
    let found = Solver::default().variants(&request, VARIANT_SLACK, &Control::default());
    let mut found = found.expect("nothing can cancel this search");
    found.sort_by_key(|timed| timed.frames);
    found.into_iter().map(|timed| timed.plan).filter(|plan| !known.contains(plan)).collect()
}

impl Pattern {
    pub fn traces(&self) -> &[Trace] {
        let Self { board, cursor, .. } = *self;
        self.traces.get_or_init(|| {
            let mut plans = Vec::from_iter(Book::shipped().plans(&board).cloned());
            if self.has_variants {
                plans.extend(variants(board, cursor, &plans));
            }
            trace_all(board, cursor, &plans)
        })
    }
}

/// The cues that a caller wrote in their plan for one stage. None is ever dropped or moved.
#[derive(Default)]
pub struct GivenCues {
    pub cues: Vec<Cue>,
    /// Whether the route may add a cue for a line that has none.
    pub may_add: bool,
}

impl GivenCues {
    /// These cues, and any more that it takes to wait for the pending lines at `places`.
    pub fn with_added(&self, places: Appearances, timers: &LineTimers) -> Vec<Cue> {
        let mut added = places.cues(timers).split_off(places.implied());
        added.retain(|cue| self.cues.iter().all(|given| given.event != cue.event));
        let mut cues = [&self.cues[..], &added].concat();
        cues.sort_by_key(|cue| cue.place);
        cues
    }

    /// Whether the route may have the player wait for the pending lines at `places`.
    pub fn allows(&self, places: Appearances, timers: &LineTimers) -> bool {
        let cues = if self.may_add { &self.with_added(places, timers) } else { &self.cues };
        Appearances::awaited(cues, timers) == places
    }
}

/// Every pattern met so far, by number. By default each has the book's plans.
#[derive(Default)]
pub struct Patterns {
    /// The stages that must choose from these plans, and not from the book's.
    pub custom_plans: FxHashMap<Stage, Vec<Plan>>,
    /// The cues of the stages whose one custom plan is the caller's own.
    pub given_cues: FxHashMap<Stage, GivenCues>,
    /// A stage with custom plans that costs only the frames up to its last press.
    pub last_press_stage: Option<Stage>,
    /// Whether small boards get [`variants`] too.
    pub has_variants: bool,
    all: Vec<Pattern>,
    numbers: FxHashMap<(Board, Cursor, Option<Stage>), usize>,
}

impl std::ops::Index<usize> for Patterns {
    type Output = Pattern;

    fn index(&self, number: usize) -> &Pattern {
        &self.all[number]
    }
}

impl Patterns {
    pub fn number(&mut self, stage: Stage, board: &Board, cursor: Cursor) -> usize {
        let (board, custom_plans) = (board.canonical(), self.custom_plans.get(&stage));
        *self.numbers.entry((board, cursor, custom_plans.map(|_| stage))).or_insert_with(|| {
            let mut custom = custom_plans.map(|plans| trace_all(board, cursor, plans));
            if self.last_press_stage == Some(stage) {
                custom.iter_mut().flatten().for_each(Trace::time_to_last_press);
            }
            let is_in_book = || Book::shipped().plans(&board).next().is_some();
            let has_plan = custom.as_ref().map_or_else(is_in_book, |traces| !traces.is_empty());
            let traces = custom.map(OnceCell::from).unwrap_or_default();
            let has_variants =
                self.has_variants && board.width() * board.height() <= MAX_CELLS_FOR_VARIANTS;
            self.all.push(Pattern { board, cursor, traces, has_variants, has_plan });
            self.all.len() - 1
        })
    }

    pub fn has_custom_plans(&self, stage: Stage) -> bool {
        self.custom_plans.contains_key(&stage)
    }
}
