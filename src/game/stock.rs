//! A board's counts, and whether they can be cut into whole lines.

use rustc_hash::FxHashSet;

use super::{Axis, Board, Cookie};

/// A board's size and its count of each kind, without its layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Stock {
    pub width: u8,
    pub height: u8,
    pub wild: u8,
    pub kinds: [u8; Self::KINDS],
}

impl Stock {
    /// The ordinary kinds: every cookie but the Yoshi cookie.
    pub const KINDS: usize = Cookie::ALL.len() - 1;

    pub fn of(board: &Board) -> Self {
        let [heart, flower, diamond, check, circle, wild, shell] = board.counts();
        let kinds = [heart, flower, diamond, check, circle, shell];
        Self { width: board.width() as u8, height: board.height() as u8, wild, kinds }
    }

    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// How many rows or columns there are.
    pub fn line_count(self, axis: Axis) -> u8 {
        if axis == Axis::Row { self.height } else { self.width }
    }

    /// The stock with its counts sorted, so that stocks differing only in kinds' names are equal.
    pub fn sorted(mut self) -> Self {
        self.kinds.sort_unstable();
        self
    }

    /// Whether some cookie is the last of its kind, with no Yoshi cookie left to match it.
    pub fn strands_a_cookie(self) -> bool {
        self.kinds.iter().filter(|&&count| count == 1).count() > usize::from(self.wild)
    }

    /// The stock after a line of `kind` clears, or `None` if there are too few cookies. Yoshi
    /// cookies are used last, because one that is kept can replace the cookie it would have saved.
    pub fn without_line(mut self, axis: Axis, kind: usize) -> Option<Self> {
        let length = Some(self.line_count(axis.other())).filter(|&length| length >= 2)?;
        let ordinary = self.kinds[kind].min(length);
        self.wild = self.wild.checked_sub(length - ordinary)?;
        self.kinds[kind] -= ordinary;
        match axis {
            Axis::Row => self.height -= 1,
            Axis::Column => self.width -= 1,
        }
        Some(self)
    }

    /// The stock with `cookies` added to its counts, and its size unchanged.
    pub fn with_cookies(mut self, cookies: &[Cookie]) -> Self {
        for &cookie in cookies {
            match cookie {
                Cookie::Yoshi => self.wild += 1,
                Cookie::Shell => self.kinds[Self::KINDS - 1] += 1,
                _ => self.kinds[cookie.number()] += 1,
            }
        }
        self
    }

    /// The stock once `line` has landed along `axis`.
    pub fn with_line(mut self, axis: Axis, line: &[Cookie]) -> Self {
        match axis {
            Axis::Row => self.height += 1,
            Axis::Column => self.width += 1,
        }
        self.with_cookies(line)
    }

    /// Whether a sorted stock can be cut into whole lines. `dead` caches the stocks that cannot.
    pub fn can_be_emptied(self, dead: &mut FxHashSet<Self>) -> bool {
        if self.is_empty() {
            return true;
        }
        if self.strands_a_cookie() || dead.contains(&self) {
            return false;
        }
        for kind in (0..Self::KINDS).rev() {
            // Kinds with equal counts leave the same stock.
            if self.kinds.get(kind + 1) == Some(&self.kinds[kind]) {
                continue;
            }
            for axis in Axis::ALL {
                let rest = self.without_line(axis, kind);
                if rest.is_some_and(|rest| rest.sorted().can_be_emptied(dead)) {
                    return true;
                }
            }
        }
        // Only failures are cached, so the usual board, whose first try works, allocates nothing.
        dead.insert(self);
        false
    }
}

impl Board {
    /// Whether the board's counts of each kind cannot be cut into whole lines that empty it. Only
    /// incoming cookies can rescue a dead board. A board that is not dead may still have no plan.
    pub fn is_dead(&self) -> bool {
        !Stock::of(self).sorted().can_be_emptied(&mut FxHashSet::default())
    }
}
