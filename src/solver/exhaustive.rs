//! Visits every board that shifts can reach, to settle whether a stubborn board has any plan.
//!
//! Deepening never ends on a board with no plan, and a beam that finds none proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::bounds::Cookbook;
use super::control::{Halted, Meter};
use super::grid::{Grid, PackedGrid};
use super::path::{Link, turns_to};
use super::turn::{self, Turn};
use crate::game::Axis;

struct Visit {
    key: PackedGrid,
    parent: Link,
}

/// Some plan for a settled board, or `None` if there is none. It holds every board that it meets,
/// so the meter's cap is also its cap on memory.
///
/// The smallest boards go first: they are the nearest to the end, and the soonest exhausted.
pub fn any_plan(
    start: &Grid,
    cookbook: &mut Cookbook,
    meter: &mut Meter,
) -> Result<Option<Vec<Turn>>, Halted> {
    let mut seen = FxHashSet::from_iter([start.key()]);
    let mut visits = vec![Visit { key: start.key(), parent: None }];
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, place))) = queue.pop() {
        let grid = Grid::from_key(visits[place].key);
        meter.spend(turn::all(&grid).count_ones())?;
        for turn in turn::each(turn::all(&grid)) {
            let mut child = grid.turned(turn);
            child.settle(|_, _| ());
            let parent = Some((place, turn));
            if child.is_empty() {
                return Ok(Some(turns_to(parent, |place| visits[place].parent)));
            }
            let is_live = child.lines == grid.lines || cookbook.recipe_set(child.stock()).is_some();
            if is_live && seen.insert(child.key()) {
                let cells = child.line_count(Axis::Row) * child.line_count(Axis::Column);
                queue.push(Reverse((cells, visits.len())));
                visits.push(Visit { key: child.key(), parent });
            }
        }
    }
    Ok(None)
}
