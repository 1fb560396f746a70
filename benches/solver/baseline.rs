//! The baseline: plain iterative deepening with a transposition table, and no bound. It knows no
//! Yoshi cookies, which no dealt board holds.

use std::time::Instant;

use rustc_hash::FxHashMap;
use yoshis_cookie::game::Board;

/// A byte for each cookie. The cells off the board are 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cells {
    rows: [[u8; 6]; 6],
    width: usize,
    height: usize,
}

impl Cells {
    fn transposed(&self) -> Self {
        let rows = std::array::from_fn(|x| std::array::from_fn(|y| self.rows[y][x]));
        Self { rows, width: self.height, height: self.width }
    }

    fn turned(mut self, y: usize, by: usize) -> Self {
        self.rows[y][..self.width].rotate_left(by);
        self
    }

    fn without_matched_rows(&self) -> Option<Self> {
        let mut rest = Self { rows: [[0; 6]; 6], width: self.width, height: 0 };
        for row in &self.rows[..self.height] {
            if self.width < 2 || row[1..self.width].iter().any(|&cookie| cookie != row[0]) {
                rest.rows[rest.height] = *row;
                rest.height += 1;
            }
        }
        (rest.height < self.height).then_some(rest)
    }

    fn settled(mut self) -> Self {
        let without_columns = |it: Self| Some(it.transposed().without_matched_rows()?.transposed());
        while let Some(rest) = self.without_matched_rows().or_else(|| without_columns(self)) {
            self = rest;
        }
        self
    }
}

struct Deepening {
    refuted: FxHashMap<Cells, u32>,
    deadline: Instant,
}

impl Deepening {
    fn clears(&mut self, cells: Cells, shifts: u32) -> Option<bool> {
        if cells.width == 0 || cells.height == 0 {
            return Some(true);
        }
        if shifts == 0 || self.refuted.get(&cells).is_some_and(|&known| known >= shifts) {
            return Some(false);
        }
        if shifts > 2 && Instant::now() > self.deadline {
            return None;
        }
        for (lines, are_columns) in [(cells, false), (cells.transposed(), true)] {
            for (y, by) in (0..lines.height).flat_map(|y| [(y, 1), (y, lines.width - 1)]) {
                let child = lines.turned(y, by);
                let child = if are_columns { child.transposed() } else { child };
                if self.clears(child.settled(), shifts - 1)? {
                    return Some(true);
                }
            }
        }
        self.refuted.insert(cells, shifts);
        Some(false)
    }
}

/// Whether every plan takes at least `bound` shifts, unless `deadline` comes first.
pub fn is_lower_bound(board: &Board, bound: u32, deadline: Instant) -> Option<bool> {
    let mut cells = Cells { rows: [[0; 6]; 6], width: board.width(), height: board.height() };
    for (row, text) in cells.rows.iter_mut().zip(board.to_string().split('/')) {
        row[..text.len()].copy_from_slice(text.as_bytes());
    }
    let mut search = Deepening { refuted: FxHashMap::default(), deadline };
    (1..bound).try_fold(true, |holds, shifts| Some(holds && !search.clears(cells, shifts)?))
}
