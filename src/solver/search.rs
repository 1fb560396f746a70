//! Narrows the gap between the best plan found and the lower bound, until it closes or the effort
//! is spent.

use super::beam::{Beam, Taste};

use super::control::{Cancelled, Control, Halted, Meter};
use super::cost::{self, Prices};
use super::exact::{self, Budget, Prover};
use super::grid::Grid;
use super::kernel::Kernel;
use super::schedule::{self, Round};
use super::turn::{self, Turn};
use super::{Objective, Request, exhaustive};
use crate::game::{Cursor, Plan, Play, frames};

/// Each deepening by frames allows this many more: about one more shift.
const FRAME_STEP: u32 = 9;

/// A plan for the settled board.
pub struct Found {
    pub turns: Vec<Turn>,
    pub frames: u32,
}

impl Found {
    /// Plays `turns`. `None` unless they end on an empty board.
    fn play(mut grid: Grid, mut cursor: Cursor, turns: Vec<Turn>) -> Option<Self> {
        let mut frames = 0;
        for &turn in &turns {
            frames += turn.walk(&grid, &mut cursor);
            grid = grid.turned(turn);
            frames += grid.settle_timed(&mut cursor);
        }
        grid.is_empty().then_some(Self { turns, frames })
    }

    pub fn cost(&self, prices: Prices) -> u32 {
        prices.of(self.turns.len() as u32, self.frames)
    }
}

pub struct Search<'a, K> {
    kernel: K,
    request: &'a Request,
    control: &'a Control,
    grid: Grid,
    cursor: Cursor,
    /// What the opening clears took of the objective.
    opening: u32,
    by_shifts: Prover<'a, K>,
    by_cost: Prover<'a, K>,
    best: Option<Found>,
    /// In the objective's unit, from the settled board.
    bound: u32,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Open,
    /// The best plan is proved best.
    Settled,
    Impossible,
}

impl<'a, K: Kernel> Search<'a, K> {
    /// A search of a settled board that is not empty.
    pub fn new(kernel: K, request: &'a Request, control: &'a Control, settled: &Play) -> Self {
        let grid = Grid::new(&settled.board().canonical());
        let cursor = settled.cursor().unwrap_or(request.cursor);
        let prover = |counts_frames| Prover::new(kernel, request, control, counts_frames);
        let (by_shifts, mut by_cost) = (prover(false), prover(true));
        let floor = by_cost.cookbook.menu(grid.stock()).map_or(0, |menu| menu.floor);
        let known_turns = request.known_plan.as_ref().and_then(|plan| turn::read(grid, plan));
        Self {
            kernel,
            request,
            control,
            grid,
            cursor,
            opening: request.objective.rank(0, settled.frames()).0,
            by_shifts,
            by_cost,
            best: known_turns.and_then(|turns| Found::play(grid, cursor, turns)),
            bound: request.objective.rank(1, floor + frames::SHIFT).0,
            progress: Progress::Open,
        }
    }

    pub fn plan(&self) -> Option<Plan> {
        self.best.as_ref().map(|best| turn::plan(self.grid, &best.turns))
    }

    /// `None` if it is proved that there is no plan.
    pub fn lower_bound(&self) -> Option<u32> {
        (self.progress != Progress::Impossible).then_some(self.opening + self.bound)
    }

    pub fn run(&mut self) -> Result<(), Cancelled> {
        // Reaching a cap is no failure: what was found and proved until then stands.
        for round in schedule::rounds(self.request) {
            // The taste for few frames is the surer to find some plan.
            let taste =
                if self.best.is_some() { self.request.objective } else { Objective::Frames };
            let _ = self.run_beam(round, taste);
            let _ = self.run_exact(round.exact_positions);
            self.control.check()?;
            if self.progress != Progress::Open {
                break;
            }
        }
        if self.request.objective == Objective::Shifts && self.progress == Progress::Settled {
            let _ = self.break_tie();
        }
        self.control.check()
    }

    /// Whether no plan takes less than `bound` of the objective.
    pub fn rules_out_below(&mut self, bound: u32) -> Result<bool, Cancelled> {
        let Some(most) = bound.checked_sub(self.opening + 1) else { return Ok(true) };
        let budget = match self.request.objective {
            Objective::Shifts => Budget::Shifts(most.min(cost::MOST_SHIFTS) as usize),
            Objective::Frames => Budget::Cost(
                self.prices(),
                self.prices().of(cost::MOST_SHIFTS, most.min(cost::MOST_FRAMES)),
            ),
        };
        self.improve(budget, self.request.threads).map(|found| !found).map_err(|Halted| Cancelled)
    }

    fn run_beam(&mut self, round: Round, taste: Objective) -> Result<(), Halted> {
        let judges = (self.prices(), Taste::of(taste, round.is_untidy));
        let tools = (&mut Meter::new(self.control, u64::MAX), &mut self.by_cost.cookbook);
        Beam::new(self.kernel, tools, judges, round, &mut self.best).run(&self.grid, self.cursor)
    }

    /// Looks for the fastest of the shortest plans.
    fn break_tie(&mut self) -> Result<(), Halted> {
        let round = schedule::tie_break(self.request);
        let _ = self.run_beam(round, Objective::Frames);
        self.by_cost.meter.left = round.exact_positions.unwrap_or(u64::MAX);
        while let Some(cost) = self.best_cost() {
            if !self.improve(Budget::Cost(self.prices(), cost - 1), 1)? {
                break;
            }
        }
        Ok(())
    }

    fn run_exact(&mut self, cap: Option<u64>) -> Result<(), Halted> {
        let positions = cap.unwrap_or(u64::MAX);
        (self.by_shifts.meter.left, self.by_cost.meter.left) = (positions, positions);
        if self.best.is_none() {
            let mut meter = Meter::new(self.control, schedule::exhaustive_positions(cap));
            let cookbook = &mut self.by_cost.cookbook;
            match exhaustive::any_plan(&self.grid, cookbook, &mut meter) {
                Ok(Some(turns)) => self.best = Found::play(self.grid, self.cursor, turns),
                Ok(None) => {
                    self.progress = Progress::Impossible;
                    return Ok(());
                }
                Err(Halted) => {}
            }
        }
        let threads = if cap.is_none() { self.request.threads } else { 1 };
        self.close_gap(threads)?;
        self.progress = Progress::Settled;
        Ok(())
    }

    fn prices(&self) -> Prices {
        Prices::new(self.request.objective)
    }

    fn best_cost(&self) -> Option<u32> {
        self.best.as_ref().map(|best| best.cost(self.prices()))
    }

    /// Deepens until the lower bound meets the best plan.
    fn close_gap(&mut self, threads: usize) -> Result<(), Halted> {
        loop {
            self.control.report_lower_bound(self.opening + self.bound);
            let best = self.best.as_ref().map(|best| (best.turns.len() as u32, best.frames));
            let (shifts, frames) = best.unwrap_or((u32::MAX, u32::MAX));
            match self.request.objective {
                Objective::Shifts if self.bound == shifts => return Ok(()),
                Objective::Shifts => {
                    if !self.improve(Budget::Shifts(self.bound as usize), threads)? {
                        self.bound += 1;
                    }
                }

                Objective::Frames => {
                    // Steps are counted back from the best plan, so that none is nearly repeated.
                    let step = frames.saturating_sub(self.bound + 1) % FRAME_STEP + 1;
                    let next_bound = frames.min(self.bound + step);
                    let cost = match self.best_cost() {
                        Some(cost) if next_bound == frames => cost,
                        _ => self.prices().of(0, next_bound),
                    };
                    if !self.improve(Budget::Cost(self.prices(), cost - 1), threads)? {
                        self.bound = next_bound;
                        if next_bound == frames {
                            return Ok(());
                        }
                    }
                }
            }
        }
    }

    /// Whether there is a plan within `budget`, which then becomes the best.
    fn improve(&mut self, budget: Budget, threads: usize) -> Result<bool, Halted> {
        let prover = match budget {
            Budget::Shifts(_) => &mut self.by_shifts,
            Budget::Cost(..) => &mut self.by_cost,
        };
        let turns = if threads > 1 {
            exact::find_in_parallel(prover, threads, (&self.grid, self.cursor), budget)?
        } else {
            prover.find(&self.grid, self.cursor, budget)?
        };
        let Some(turns) = turns else { return Ok(false) };
        self.best = Found::play(self.grid, self.cursor, turns);
        Ok(true)
    }
}
