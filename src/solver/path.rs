//! Positions and plans as the searches hold them.

use super::cost::Prices;
use super::grid::Grid;
use super::turn::{self, Turn};
use crate::game::{Action, Cursor, Plan};

/// A board on which nothing matches, and its cursor.
#[derive(Clone, Copy)]
pub struct Settled {
    pub grid: Grid,
    pub cursor: Cursor,
}

impl Settled {
    /// Plays `turn` and its passes, and gives their frames.
    #[inline(always)]
    pub fn play(&mut self, turn: Turn) -> u32 {
        let walk = turn.walk(&self.grid, &mut self.cursor);
        self.grid = self.grid.turned(turn);
        walk + self.grid.settle_timed(&mut self.cursor)
    }

    fn has_line(&self, turn: Turn) -> bool {
        !self.grid.is_empty() && turn.index() < self.grid.line_count(turn.axis())
    }
}

/// Turns that clear a settled board.
#[derive(Clone)]
pub struct Path {
    pub turns: Vec<Turn>,
    pub frames: u32,
}

impl Path {
    /// Plays `turns`. `None` unless each has its line and the last empties the board.
    pub fn play(mut position: Settled, turns: Vec<Turn>) -> Option<Self> {
        let mut frames = 0;
        for &turn in &turns {
            if !position.has_line(turn) {
                return None;
            }
            frames += position.play(turn);
        }
        position.grid.is_empty().then_some(Self { turns, frames })
    }

    /// The shifts of `plan`, if they clear the board. With no timers, its other actions only waste
    /// frames.
    pub fn read(start: Settled, plan: &Plan) -> Option<Self> {
        let shifts = plan.actions().iter().copied().filter(|it| matches!(it, Action::Shift(_)));
        Self::play(start, turn::read(start.grid, &shifts.collect())?)
    }

    pub fn shifts(&self) -> u32 {
        self.turns.len() as u32
    }

    pub fn cost(&self, prices: Prices) -> u32 {
        prices.of(self.shifts(), self.frames)
    }
}

/// How a search reached a position: its parent's place and the turn from there, unless it is the start.
pub type Link = Option<(usize, Turn)>;

/// The turns from the start that end with `last`, where `link` gives each place's.
pub fn turns_to(last: Link, link: impl Fn(usize) -> Link) -> Vec<Turn> {
    let links = std::iter::successors(last, |&(parent, _)| link(parent));
    let mut turns: Vec<Turn> = links.map(|(_, turn)| turn).collect();
    turns.reverse();
    turns
}
