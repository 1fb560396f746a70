//! The network's inputs from a position's counts, which only a clear or an incoming line changes.

use std::cmp::Reverse;

use super::features::{self, Facts};
use crate::game::incoming::Incoming;
use crate::game::stock::Stock;
use crate::game::supply::YOSHI_PRICE;
use crate::game::{Axis, Board, Cookie};
use crate::incoming::leftovers::{KINDS, Leftover, LeftoverCache};
use crate::solver::Objective;

/// A line that costs at most this many frames more than the best counts as equally good.
const SLACK_FRAMES: u16 = 16;

/// A stage's progress towards clearing its shell, which needs a Yoshi cookie.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShellProgress {
    NoShell,
    YoshiNeeded,
    YoshiComing,
    YoshiHere,
}

/// A line that the counts allow to be cleared next.
#[derive(Clone, Copy)]
pub struct Cut {
    /// Whether clearing this line first increases the cookies that must be left over.
    pub strands: bool,
    /// Whether the counts allow a second line like it.
    pub repeats: bool,
    /// A category: 0 if as good as any line, 1 if slower, 2 if it strands cookies; plus 3 if its
    /// kind is nearest to earning a Yoshi cookie, or 6 if it clears the shell.
    pub category: u8,
}

#[derive(Clone, Copy)]
pub struct CountFacts {
    pub shell: ShellProgress,
    /// Indexed by axis and kind.
    pub cuts: [[Option<Cut>; Stock::KINDS]; 2],
    /// The board's size and `shell`, as one number.
    pub class: usize,
}

/// How many values [`CountFacts::class`] has.
pub const CLASSES: usize = features::SHELL_STATES * Board::MAX_SIDE * Board::MAX_SIDE;

impl CountFacts {
    /// Analyses a board that is not empty, and adds its facts to `facts`.
    pub fn read(
        board: &Board,
        incoming: &Incoming,
        objective: Objective,
        leftovers: &mut LeftoverCache,
        facts: &mut Facts,
    ) -> Self {
        let summary = Counts::new(board, incoming);
        let (shell, width, height) = (summary.shell(), board.width() - 1, board.height() - 1);
        facts.note(features::SIZE, [objective as usize, shell as usize, width, height]);
        summary.note_counts(shell, facts);
        summary.note_supply(shell, facts);
        summary.note_leftovers(shell, leftovers, facts);
        let earner = (shell == ShellProgress::YoshiNeeded).then(|| summary.note_savings(facts));
        let class = (shell as usize * Board::MAX_SIDE + width) * Board::MAX_SIDE + height;
        Self { shell, cuts: summary.cuts(earner, leftovers), class }
    }
}

struct Counts<'a> {
    incoming: &'a Incoming,
    stock: Stock,
    /// Indexed by axis: the stock after the line lands, or `None` if it has not appeared or has no
    /// room.
    landed: [Option<Stock>; 2],
}

impl<'a> Counts<'a> {
    fn new(board: &Board, incoming: &'a Incoming) -> Self {
        let stock = Stock::of(board);
        let landed = Axis::ALL.map(|axis| {
            let line = &incoming.supply.line(axis)[..board.line_length(axis)];
            let can_land = board.line_count(axis) < Board::MAX_SIDE;
            (incoming.drawn[axis as usize] && can_land).then(|| stock.with_line(axis, line))
        });
        Self { incoming, stock, landed }
    }

    /// Which of the row, the column and the corner hold a Yoshi cookie, as bits.
    fn yoshis_coming(&self) -> usize {
        let [row, column] = self.landed.map(|it| it.is_some_and(|it| it.wild > self.stock.wild));
        let corner = self.incoming.supply.corner == Some(Cookie::Yoshi);
        usize::from(row) | usize::from(column) << 1 | usize::from(corner) << 2
    }

    fn shell(&self) -> ShellProgress {
        let [.., shells] = self.stock.kinds;
        match (shells, self.stock.wild, self.yoshis_coming()) {
            (0, ..) => ShellProgress::NoShell,
            (_, 0, 0) => ShellProgress::YoshiNeeded,
            (_, 0, _) => ShellProgress::YoshiComing,
            _ => ShellProgress::YoshiHere,
        }
    }

    fn note_counts(&self, shell: ShellProgress, facts: &mut Facts) {
        let Stock { width, height, wild, kinds } = self.stock;
        let present = kinds[..Cookie::DEALT_KINDS].iter().filter(|&&count| count > 0);
        facts.note(features::VARIETY, [shell as usize, present.clone().count(), wild.into()]);
        for &count in present {
            for length in [width, height] {
                facts.note(features::COUNT, [length - 1, count - 1].map(usize::from));
            }
        }
    }

    fn note_supply(&self, shell: ShellProgress, facts: &mut Facts) {
        let supply = &self.incoming.supply;
        let is_earned = supply.cleared.iter().any(|&counter| counter >= YOSHI_PRICE);
        let wild_slot = supply.wild_slot.map_or(0, |slot| 1 + usize::from(slot) / Board::MAX_SIDE);
        let kinds = supply.stage.round().incoming_kinds();
        facts.note(features::SUPPLY, [shell as usize, kinds - 3, is_earned.into(), wild_slot]);

        let [row, column] = self.incoming.drawn.map(usize::from);
        facts.note(features::WAITING, [shell as usize, row, column, self.yoshis_coming()]);
        for (axis, landed) in self.landed.iter().enumerate() {
            let counts = landed.iter().flat_map(|landed| landed.kinds).zip(self.stock.kinds);
            for (after, before) in counts.filter(|(after, before)| after > before) {
                facts.note(features::ARRIVAL, [axis, (after - before - 1).into(), before.into()]);
            }
        }
    }

    fn note_leftovers(
        &self,
        shell: ShellProgress,
        leftovers: &mut LeftoverCache,
        facts: &mut Facts,
    ) {
        let supply = &self.incoming.supply;
        let both =
            self.landed[0].zip(self.landed[1]).zip(supply.corner).map(|((row, _), corner)| {
                let height = usize::from(self.stock.height);
                let mut column = supply.line(Axis::Column);
                column[height] = corner;
                row.with_line(Axis::Column, &column[..=height])
            });
        let futures = [Some(self.stock), self.landed[0], self.landed[1], both];
        for (which, stock) in futures.into_iter().enumerate() {
            let Some(Leftover { cookies, frames }) = stock.map(|it| leftovers.of(it)) else {
                continue;
            };
            let (cookies, frames) = (usize::from(cookies), usize::from(frames));
            facts.note(features::LEFTOVER, [which, shell as usize, cookies]);
            facts.note(features::CLEARING, [which, cookies, frames / 48]);
            if cookies == 0 {
                facts.note(features::CLEARING_REST, [which, frames % 48 / 8]);
            }
        }
    }

    /// Adds the facts on how near each kind is to earning a Yoshi cookie. Returns the nearest kind.
    fn note_savings(&self, facts: &mut Facts) -> usize {
        let (supply, price) = (&self.incoming.supply, usize::from(YOSHI_PRICE));
        let listed = &supply.dealer.kinds[..supply.stage.round().incoming_kinds()];
        let savings: [_; Cookie::DEALT_KINDS] = std::array::from_fn(|kind| {
            let here = self.stock.kinds[kind];
            let coming: u8 = self.landed.iter().flatten().map(|it| it.kinds[kind] - here).sum();
            let counter = usize::from(supply.cleared[kind]).min(price);
            let in_sight = usize::from(here + coming);
            // A draw counts coin tosses, so the middle of the list comes most often.
            let place = listed.iter().position(|&it| it == KINDS[kind]);
            let frequency = place.map_or(0, |place| 1 + place.min(listed.len() - 1 - place));
            facts.note(features::SAVINGS, [counter, in_sight]);
            facts.note(features::PROSPECT, [frequency, counter + in_sight]);
            let unseen = price.saturating_sub(counter + in_sight);
            (unseen, price - counter, Reverse(frequency), kind)
        });
        let (unseen, to_clear, _, kind) = savings.into_iter().min().unwrap_or_default();
        let lines = self.landed.iter().flatten().count();
        facts.note(features::SHORTFALL, [to_clear, unseen, lines]);
        kind
    }

    fn cuts(
        &self,
        earner: Option<usize>,
        leftovers: &mut LeftoverCache,
    ) -> [[Option<Cut>; Stock::KINDS]; 2] {
        let (stock, best) = (self.stock, leftovers.of(self.stock));
        Axis::ALL.map(|axis| {
            std::array::from_fn(|kind| {
                let count = Some(stock.kinds[kind]).filter(|&count| count > 0)?;
                let after = leftovers.after_cut(stock, axis, kind)?;
                let strands = after.cookies > best.cookies;
                let is_slower = after.frames > best.frames + SLACK_FRAMES;
                let role = match KINDS[kind] {
                    Cookie::Shell => 6,
                    _ if earner == Some(kind) => 3,
                    _ => 0,
                };
                Some(Cut {
                    strands,
                    repeats: count + stock.wild >= 2 * stock.line_count(axis.other()),
                    category: role + if strands { 2 } else { u8::from(is_slower) },
                })
            })
        })
    }
}
