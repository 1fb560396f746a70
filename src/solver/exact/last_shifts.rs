//! The last few shifts of the search by shifts, where nearly all of its positions are.
//!
//! Each board here carries its hitting sets, so that one look-ahead tests all of its children.

use super::Prover;
use crate::game::Axis;
use crate::solver::bounds::{BudgetFilter, LineSet, Lookahead, Splits};
use crate::solver::control::Halted;
use crate::solver::grid::Grid;
use crate::solver::kernel::Kernel;
use crate::solver::shift::ShiftCode;

/// Hitting sets are few enough to list once a plan must leave this many lines untouched.
const UNTOUCHED_LINES: usize = 7;
/// Room for all sets of up to five of twelve lines, plus those of up to four, and so on.
pub const MAX_SETS: usize = 3_000;

/// Whether a plan of `shifts` is short enough for this search.
#[inline(always)]
pub fn applies_to(grid: &Grid, shifts: usize) -> bool {
    let lines = |axis| grid.line_count(axis).min(6);
    shifts + UNTOUCHED_LINES <= lines(Axis::Row) + lines(Axis::Column)
}

/// A hitting set that fits in the remaining shifts, and how each child inherits it.
#[derive(Clone, Copy, Default)]
pub struct Hitting {
    pub lines: LineSet,
    /// The mask of shifts after which the set still hits without the shifted line.
    freeing: u32,
    /// The mask of shifts after which the whole set still fits in the remaining shifts.
    keeping: u32,
}

impl Prover<'_> {
    /// Searches a board whose hitting sets are the first `count` of `sets`. The rest is scratch.
    pub(super) fn expand_last_shifts(
        &mut self,
        kernel: impl Kernel,
        grid: &Grid,
        (shifts, awake): (usize, u32),
        (sets, count): (&mut [Hitting], usize),
    ) -> Result<bool, Halted> {
        kernel.run(
            #[inline(always)]
            || {
                self.meter.spend(1)?;
                let (mask, useful) = look_ahead(kernel, grid, (shifts, awake), &mut sets[..count]);
                if mask == 0 {
                    return Ok(false);
                }
                let (sets, inherited) = sets.split_at_mut(useful);
                self.search_children(
                    kernel,
                    grid,
                    (shifts, mask),
                    #[inline(always)]
                    |prover, child, shift, left| {
                        let count = inherit(sets, shift, inherited);
                        prover.expand_last_shifts(kernel, child, left, (inherited, count))
                    },
                )
            },
        )
    }
}

/// Writes to `sets` the hitting sets that fit one of `splits`, and returns their number.
#[inline(always)]
pub fn list<K: Kernel>(
    grid: &Grid,
    filter: &BudgetFilter<K>,
    splits: Splits<K>,
    sets: &mut [Hitting],
) -> usize {
    let mut count = 0;
    filter.hitting_sets(grid, splits, |lines| {
        sets[count].lines = lines;
        count += 1;
    });
    count
}

/// Computes what each shift does to each of `sets`, and moves the sets that some shift can use to
/// the front. Returns the mask of usable shifts, and the number of usable sets.
#[inline(always)]
pub fn look_ahead(
    kernel: impl Kernel,
    grid: &Grid,
    (shifts, awake): (usize, u32),
    sets: &mut [Hitting],
) -> (u32, usize) {
    let lookahead = Lookahead::of(kernel, grid);
    let (mut mask, mut useful) = (0, 0);
    for index in 0..sets.len() {
        let lines = sets[index].lines;
        let freeing = lookahead.freeing(lines) & awake;
        let keeping = if lines.size() < shifts { lines.shift_mask() & awake } else { 0 };
        sets[useful] = Hitting { lines, freeing, keeping };
        useful += usize::from(freeing | keeping != 0);
        mask |= freeing | keeping;
    }
    (mask, useful)
}

/// Writes to `inherited` the hitting sets of the child after `shift`, and returns their number.
#[inline(always)]
pub fn inherit(sets: &[Hitting], shift: ShiftCode, inherited: &mut [Hitting]) -> usize {
    let mut count = 0;
    // Writing every set and counting only some avoids an unpredictable branch.
    for set in sets {
        inherited[count].lines = set.lines.without(shift);
        count += (set.freeing >> shift.0 & 1) as usize;
        inherited[count].lines = set.lines;
        count += (set.keeping >> shift.0 & 1) as usize;
    }
    count
}
