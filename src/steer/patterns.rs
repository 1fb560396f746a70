//! The ways to play each board, whatever its kinds are called and whatever comes after it.

use std::cell::OnceCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::clock::Countdowns;
use super::player::{Input, Player};
use super::track::{Draws, Track};
use crate::book::Book;
use crate::game::{Board, Cursor, Plan, Stage};
use crate::solver::{Control, Effort, Objective, Request, Solver};

/// The most ways to play a board that are tried, the cheapest first.
const WAYS: usize = 100;
/// Boards up to this size are cleared before a line can come, so drawing one means a wait to fill.
const MOST_CELLS_TO_VARY: usize = 16;
/// A variant is within this many frames of the fastest plan.
const VARIANT_SLACK: u32 = 20;

/// A plan, by its number among its pattern's, and the lines that are drawn during it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    pub track: u8,
    pub draws: Draws,
    /// An estimate.
    pub cost: u32,
}

/// A board with its kinds renamed, and the plans for it.
pub struct Pattern {
    pub board: Board,
    cursor: Cursor,
    /// Most patterns are met and never played, so the book's plans are laid out only when wanted.
    tracks: OnceCell<Vec<Track>>,
    /// Whether its [`variants`] follow the book's plans.
    is_varied: bool,
    pub has_plan: bool,
    least_cost: OnceCell<Option<u32>>,
}

fn lay_out<'a>(board: Board, cursor: Cursor, plans: impl Iterator<Item = &'a Plan>) -> Vec<Track> {
    plans.filter_map(|plan| Track::new(board, cursor, plan)).take(u8::MAX.into()).collect()
}

/// The fastest plan through each board that a good plan can pass, if it is not among `known`. The
/// book keeps only the fastest with each top row, but a slower one may have less left to do after it.
fn variants(board: Board, cursor: Cursor, known: &[Plan]) -> Vec<Plan> {
    let request = Request::new(board, cursor, Objective::Frames);
    let request = Request { effort: Effort::Quick, book_plans: known.to_vec(), ..request };
    let found = Solver::default().variants(&request, VARIANT_SLACK, &Control::default());
    let mut found = found.expect("nothing can cancel this search");
    found.sort_by_key(|timed| timed.frames);
    found.into_iter().map(|timed| timed.plan).filter(|plan| !known.contains(plan)).collect()
}

impl Pattern {
    pub fn tracks(&self) -> &[Track] {
        let Self { board, cursor, .. } = *self;
        self.tracks.get_or_init(|| {
            let mut plans = Vec::from_iter(Book::shipped().plans(&board).cloned());
            if self.is_varied {
                plans.extend(variants(board, cursor, &plans));
            }
            lay_out(board, cursor, plans.iter())
        })
    }

    pub fn track(&self, way: Way) -> &Track {
        &self.tracks()[usize::from(way.track)]
    }

    /// The track of a plan that need not be its own.
    pub fn track_of(&self, plan: &Plan) -> Option<Track> {
        Track::new(self.board, self.cursor, plan)
    }
}

/// The stages that are not played as the book has them.
#[derive(Default)]
pub struct OwnPlans {
    /// The plans that some must choose from, in place of the book's.
    pub by_stage: FxHashMap<Stage, Vec<Plan>>,
    /// One of those, if it costs only the frames to its last press.
    pub finale: Option<Stage>,
}

/// Every pattern met so far, by number.
pub struct Patterns {
    pub player: Player,
    own_plans: OwnPlans,
    all: Vec<Pattern>,
    numbers: FxHashMap<(Board, Cursor, Option<Stage>), usize>,
    ways: FxHashMap<(usize, Countdowns), Rc<[Way]>>,
}

impl std::ops::Index<usize> for Patterns {
    type Output = Pattern;

    fn index(&self, number: usize) -> &Pattern {
        &self.all[number]
    }
}

/// The book's plans, for no player in particular.
impl Default for Patterns {
    fn default() -> Self {
        let anyone = Player { input: Input::ShiftsAlone, objective: Objective::Shifts };
        Self::new(anyone, Default::default())
    }
}

impl Patterns {
    pub fn new(player: Player, own_plans: OwnPlans) -> Self {
        let (numbers, ways) = Default::default();
        Self { player, own_plans, all: Vec::new(), numbers, ways }
    }

    pub fn change_player(&mut self, player: Player) {
        self.player = player;
        self.all.iter_mut().for_each(|it| _ = it.least_cost.take());
        self.ways.clear();
    }

    pub fn number(&mut self, stage: Stage, board: &Board, cursor: Cursor) -> usize {
        let (board, own_plans) = (board.canonical(), self.own_plans.by_stage.get(&stage));
        *self.numbers.entry((board, cursor, own_plans.map(|_| stage))).or_insert_with(|| {
            let mut own = own_plans.map(|plans| lay_out(board, cursor, plans.iter()));
            if self.own_plans.finale == Some(stage) {
                own.iter_mut().flatten().for_each(Track::time_to_last_press);
            }
            let is_in_book = || Book::shipped().plans(&board).next().is_some();
            let has_plan = own.as_ref().map_or_else(is_in_book, |tracks| !tracks.is_empty());
            let (tracks, least_cost) =
                (own.map(OnceCell::from).unwrap_or_default(), OnceCell::new());
            let is_varied = self.player.input == Input::Hurried
                && self.player.objective == Objective::Frames
                && board.width() * board.height() <= MOST_CELLS_TO_VARY;
            self.all.push(Pattern { board, cursor, tracks, is_varied, has_plan, least_cost });
            self.all.len() - 1
        })
    }

    pub fn has_own_plans(&self, stage: Stage) -> bool {
        self.own_plans.by_stage.contains_key(&stage)
    }

    /// No way costs less. `None` if there is no plan.
    pub fn least_cost(&self, number: usize) -> Option<u32> {
        let pattern = &self.all[number];
        *pattern.least_cost.get_or_init(|| self.player.least_cost(pattern.tracks()))
    }

    /// The ways that `timers` seem to allow, the cheapest first. Among equals, the simpler is first.
    pub fn ways(&mut self, number: usize, timers: Countdowns) -> Rc<[Way]> {
        let (player, tracks) = (self.player, self.all[number].tracks());
        Rc::clone(self.ways.entry((number, timers)).or_insert_with(|| {
            let lines = player.most_lines().min(timers.pending().count());
            let mut ways = Vec::new();
            for (track, index) in tracks.iter().zip(0..=u8::MAX) {
                ways.extend(Draws::all(track.shifts(), lines).filter_map(|draws| {
                    Some(Way { track: index, draws, cost: player.estimate(&timers, track, draws)? })
                }));
            }
            ways.sort_by_key(|way| (way.cost, way.draws.count()));
            ways.truncate(WAYS);
            ways.into()
        }))
    }
}
