//! The searches' own forms of positions and plans.

use super::cost::Prices;
use super::grid::Grid;
use super::shift::{self, ShiftCode};
use crate::game::{Action, Cursor, Plan};

/// A board on which nothing matches, and its cursor.
#[derive(Clone, Copy)]
pub struct Settled {
    pub grid: Grid,
    pub cursor: Cursor,
}

impl Settled {
    /// Plays `shift` and its passes, and returns the frames taken, cursor moves included.
    #[inline(always)]
    pub fn play(&mut self, shift: ShiftCode) -> u32 {
        let walk = shift.walk(&self.grid, &mut self.cursor);
        self.grid = self.grid.shifted(shift);
        walk + self.grid.settle_timed(&mut self.cursor)
    }
}

/// Shifts that clear a settled board.
#[derive(Clone)]
pub struct Path {
    pub codes: Vec<ShiftCode>,
    pub frames: u32,
}

impl Path {
    /// Plays `codes`. `None` if a shift's line is off the board, or the board is not left empty.
    pub fn play(mut position: Settled, codes: Vec<ShiftCode>) -> Option<Self> {
        let mut frames = 0;
        for &shift in &codes {
            if !position.grid.has_line(shift) {
                return None;
            }
            frames += position.play(shift);
        }
        position.grid.is_empty().then_some(Self { codes, frames })
    }

    /// The shifts of `plan`, if they clear the board. With no timers, waits only waste frames.
    pub fn read(start: Settled, plan: &Plan) -> Option<Self> {
        let shifts = plan.actions().iter().copied().filter(|it| matches!(it, Action::Shift(_)));
        Self::play(start, shift::read(start.grid, &shifts.collect())?)
    }

    pub fn shifts(&self) -> u32 {
        self.codes.len() as u32
    }

    pub fn cost(&self, prices: Prices) -> u32 {
        prices.of(self.shifts(), self.frames)
    }
}

/// How a search reached a position: the parent's index and the shift from it. `None` at the start.
pub type Link = Option<(usize, ShiftCode)>;

/// The shifts from the start up to and including `last`. `link` returns the link at each index.
pub fn codes_to(last: Link, link: impl Fn(usize) -> Link) -> Vec<ShiftCode> {
    let links = std::iter::successors(last, |&(parent, _)| link(parent));
    let mut codes: Vec<ShiftCode> = links.map(|(_, shift)| shift).collect();
    codes.reverse();
    codes
}
