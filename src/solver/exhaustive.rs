//! Visits every board that shifts can reach, to settle whether a stubborn board has any plan.
//!
//! Deepening never ends on a board with no plan, and a beam that finds none proves nothing.

use rustc_hash::FxHashSet;

use super::bounds::Cookbook;
use super::control::{Halted, Meter};
use super::grid::Grid;
use super::turn::{self, Turn};

/// Some plan for a settled board, or `None` if there is none. It holds every board that it meets,
/// so the meter's cap is also its cap on memory.
pub fn any_plan(
    start: &Grid,
    cookbook: &mut Cookbook,
    meter: &mut Meter,
) -> Result<Option<Vec<Turn>>, Halted> {
    let mut seen = FxHashSet::from_iter([start.key()]);
    let mut queue = vec![(start.key(), 0, Turn(0))];
    let mut place = 0;
    while let Some(&(key, ..)) = queue.get(place) {
        let grid = Grid::from_key(key);
        meter.spend(turn::all(&grid).count_ones())?;
        for turn in turn::each(turn::all(&grid)) {
            let mut child = grid.turned(turn);
            child.settle(|_, _| ());
            if child.is_empty() {
                let ancestors = std::iter::successors(Some(place), |&it| Some(queue[it].1));
                let mut turns: Vec<_> =
                    ancestors.take_while(|&it| it != 0).map(|it| queue[it].2).collect();
                turns.reverse();
                turns.push(turn);
                return Ok(Some(turns));
            }
            if cookbook.recipe_set(child.stock()).is_some() && seen.insert(child.key()) {
                queue.push((child.key(), place, turn));
            }
        }
        place += 1;
    }
    Ok(None)
}
