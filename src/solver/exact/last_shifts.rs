//! The last few shifts of the search by shifts, where nearly all of its positions are.
//!
//! Each board here carries its hitting sets, so that one look ahead tests all of its children.

use super::Prover;
use crate::game::Axis;
use crate::solver::bounds::{Allowance, LineSet, Lookahead, Splits};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::turn::Turn;

/// Sets are few enough to list once a plan must leave this many lines untouched.
const UNTOUCHED_LINES: usize = 7;
/// All sets of up to five of twelve lines, then of four and so on, with room to spare.
pub const MOST_SETS: usize = 3_000;

/// Whether a plan of `shifts` is short enough for this search.
#[inline(always)]
pub fn suits(grid: &Grid, shifts: usize) -> bool {
    let lines = |axis| grid.line_count(axis).min(6);
    shifts + UNTOUCHED_LINES <= lines(Axis::Row) + lines(Axis::Column)
}

/// A hitting set that the shifts left can afford, and what becomes of it in each child.
#[derive(Clone, Copy, Default)]
pub struct Hitting {
    pub lines: LineSet,
    /// The turns after which it hits without the turned line.
    freeing: u32,
    /// The turns after which it can still be afforded whole.
    keeping: u32,
}

impl<K: Kernel> Prover<'_, K> {
    /// Searches a board whose hitting sets are the first `count` of `sets`. The rest is scratch.
    pub(super) fn expand_last_shifts(
        &mut self,
        grid: &Grid,
        (shifts, awake): (usize, u32),
        (sets, count): (&mut [Hitting], usize),
    ) -> Result<bool, Halted> {
        let kernel = self.kernel;
        kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(1)?;
                let (turns, useful) = look_ahead(kernel, grid, (shifts, awake), &mut sets[..count]);
                if turns == 0 {
                    return Ok(false);
                }
                let (sets, inherited) = sets.split_at_mut(useful);
                self.search_children(
                    grid,
                    (shifts, turns),
                    #[inline(always)]
                    |prover, child, turn, left| {
                        let count = inherit(sets, turn, inherited);
                        prover.expand_last_shifts(child, left, (inherited, count))
                    },
                )
            },
        )
    }
}

/// Lists the hitting sets that a plan with one of `splits` can afford, and gives their number.
#[inline(always)]
pub fn list<K: Kernel>(
    grid: &Grid,
    allowance: &Allowance<K>,
    splits: Splits<K>,
    sets: &mut [Hitting],
) -> usize {
    let mut count = 0;
    allowance.hitting_sets(grid, splits, |lines| {
        sets[count].lines = lines;
        count += 1;
    });
    count
}

/// Works out what each turn does to each of `sets`, and moves those that some turn can use to the
/// front. Gives those turns, and the number of those sets.
#[inline(always)]
pub fn look_ahead(
    kernel: impl Kernel,
    grid: &Grid,
    (shifts, awake): (usize, u32),
    sets: &mut [Hitting],
) -> (u32, usize) {
    let lookahead = Lookahead::of(kernel, grid);
    let (mut turns, mut useful) = (0, 0);
    for place in 0..sets.len() {
        let lines = sets[place].lines;
        let freeing = lookahead.freeing(lines) & awake;
        let keeping = if lines.size() < shifts { lines.turns() & awake } else { 0 };
        sets[useful] = Hitting { lines, freeing, keeping };
        useful += usize::from(freeing | keeping != 0);
        turns |= freeing | keeping;
    }
    (turns, useful)
}

/// Lists the hitting sets of the child after `turn`, and gives their number.
#[inline(always)]
pub fn inherit(sets: &[Hitting], turn: Turn, inherited: &mut [Hitting]) -> usize {
    let mut count = 0;
    // Writing every set and counting only some spares a branch that cannot be predicted.
    for set in sets {
        inherited[count].lines = set.lines.without(turn);
        count += (set.freeing >> turn.0 & 1) as usize;
        inherited[count].lines = set.lines;
        count += (set.keeping >> turn.0 & 1) as usize;
    }
    count
}
