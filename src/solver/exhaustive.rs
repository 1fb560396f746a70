//! Visits every board that shifts can reach, to decide whether a board has any plan at all.
//!
//! Deepening never ends on a board with no plan, and a beam that finds none proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::bounds::RecipeCache;
use super::control::{Halted, Meter};
use super::grid::{Grid, PackedGrid};
use super::path::{Link, codes_to};
use super::shift::{self, ShiftCode};
use crate::game::Axis;

struct Visit {
    key: PackedGrid,
    parent: Link,
}

/// Any plan for a settled board, or `None` if there is none. The search stores every board that it
/// visits, so the meter's cap also caps its memory.
///
/// The smallest boards go first: they are the nearest to the end, and the quickest to exhaust.
pub fn any_plan(
    start: &Grid,
    cache: &mut RecipeCache,
    meter: &mut Meter,
) -> Result<Option<Vec<ShiftCode>>, Halted> {
    let mut seen = FxHashSet::from_iter([start.key()]);
    let mut visits = vec![Visit { key: start.key(), parent: None }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, index))) = queue.pop() {
        let grid = Grid::from_key(visits[index].key);
        meter.spend(shift::all(&grid).count_ones())?;
        for shift in shift::each(shift::all(&grid)) {
            let child = grid.after(shift);
            let parent = Some((index, shift));
            if child.is_empty() {
                return Ok(Some(codes_to(parent, |index| visits[index].parent)));
            }
            let is_live = child.lines == grid.lines || cache.recipe_set(child.stock()).is_some();
            if is_live && seen.insert(child.key()) {
                let cells = child.line_count(Axis::Row) * child.line_count(Axis::Column);
                queue.push(Reverse((cells, visits.len())));
                visits.push(Visit { key: child.key(), parent });
            }
        }
    }
    Ok(None)
}
