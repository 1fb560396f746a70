//! The incoming cookies: the row, the column, and the corner cookie where those two meet. Each is
//! drawn with a *guard*, a neighbour that it tends to differ from. `y` counts rows from the bottom.

use super::carry::after_banner;
use super::dealer::Dealer;
use super::{Axis, Board, Carry, Cookie, Lines, Odds, Speed, Stage};

/// The game's storage for an incoming line. A row's index is `x`, and a column's is `7 - y`.
pub(crate) type Slots = [Option<Cookie>; 8];

/// Cleared cookies of one kind that buy a Yoshi cookie.
pub(crate) const YOSHI_PRICE: u16 = 15;
/// `wild_slot`, from 0 to 7, picks the next Yoshi cookie's place. This value means the corner.
const WILD_CORNER: u8 = 7;
/// How many seconds into a stage [`Supply::rescue`] starts to act, indexed by level.
const RESCUE_SECONDS: [u32; 11] = [0, 2, 10, 19, 27, 36, 44, 53, 61, 70, 87];

/// A line's cookies: a row's from the left, a column's from the bottom.
pub(crate) type LineCookies = [Cookie; Board::MAX_SIDE];

/// The state that decides a stage's incoming cookies. It depends on the order in which lines appear
/// and clear, but never on their timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Supply {
    pub stage: Stage,
    pub odds: Odds,
    pub dealer: Dealer,
    pub column_slots: Slots,
    pub wild_slot: Option<u8>,
    pub row_slots: Slots,
    pub corner: Option<Cookie>,
    /// The *counters*: the cookies of each kind that have cleared since that kind last earned a
    /// Yoshi cookie.
    pub cleared: [u16; Cookie::DEALT_KINDS],
}

impl Supply {
    /// After filling the board, the game draws a corner, a column and a row that are never seen.
    pub fn set_up(carry: &Carry, mut dealer: Dealer, board: &Board) -> Self {
        let Carry { stage, odds, column_slots, wild_slot_set, .. } = *carry;
        dealer.grow_list(stage.round().incoming_kinds());
        let mut supply = Self {
            stage,
            odds,
            dealer,
            column_slots,
            // No Yoshi cookie is due yet, so the value does not matter. A wild slot that is already
            // set only saves the generator a step.
            wild_slot: wild_slot_set.then_some(0),
            row_slots: [None; 8],
            corner: None,
            cleared: [0; Cookie::DEALT_KINDS],
        };
        supply.draw_corner(Axis::Row, board);
        supply.draw_line(Axis::Column, board);
        supply.draw_line(Axis::Row, board);
        supply.wild_slot = None;
        supply
    }

    /// The slot of a row's cookie at `x`, or of a column's at `y`.
    fn slot(&mut self, axis: Axis, along: usize) -> &mut Option<Cookie> {
        match axis {
            Axis::Row => &mut self.row_slots[along],
            Axis::Column => &mut self.column_slots[7 - along],
        }
    }

    /// The incoming line's cookies. Slots beyond the board's edge may be empty, and read as hearts.
    pub fn line(&self, axis: Axis) -> LineCookies {
        std::array::from_fn(|along| match axis {
            Axis::Row => self.row_slots[along].unwrap_or(Cookie::Heart),
            Axis::Column => self.column_slots[7 - along].unwrap_or(Cookie::Heart),
        })
    }

    fn draw_line(&mut self, axis: Axis, board: &Board) {
        let (width, height) = (board.width(), board.height());
        let guard_rule = self.odds.guard_rule(self.stage);
        match axis {
            Axis::Row => {
                let mut left = None;
                for x in 0..width {
                    let guard = board.at(x, height - 1);
                    left = Some(self.dealer.guarded_draw_beside(guard_rule, guard, left));
                    self.row_slots[x] = left;
                }
            }
            Axis::Column => {
                for y in (0..height).rev() {
                    let above = *self.slot(axis, y + 1);
                    let cookie =
                        self.dealer.guarded_draw_beside(guard_rule, board.at(width - 1, y), above);
                    *self.slot(axis, y) = Some(cookie);
                }
            }
        }
    }

    /// Draws the corner, once the line of `axis` is drawn. Its guard is the other line's nearest
    /// cookie.
    fn draw_corner(&mut self, axis: Axis, board: &Board) {
        let generator = &mut self.dealer.generator;
        let wild_slot = *self.wild_slot.get_or_insert_with(|| generator.step() % 8);
        self.corner = Some(if wild_slot == WILD_CORNER && self.spend_counter() {
            Cookie::Yoshi
        } else {
            let guard = *self.slot(axis.other(), board.line_count(axis) - 1);
            self.dealer.guarded_draw(self.odds.guard_rule(self.stage), guard)
        });
    }

    fn spend_counter(&mut self) -> bool {
        let Some(counter) = self.cleared.iter_mut().find(|count| **count >= YOSHI_PRICE) else {
            return false;
        };
        *counter = 0;
        self.wild_slot = None;
        true
    }

    fn give_yoshi_if_due(&mut self, axis: Axis, board: &Board) {
        let Some(wild_slot) = self.wild_slot.filter(|&slot| slot != WILD_CORNER) else { return };
        if !self.spend_counter() {
            return;
        }
        let (byte, length) = (usize::from(self.dealer.generator.0), board.line_length(axis));
        let along = match axis {
            Axis::Column => length - 1 - byte % length,
            Axis::Row if usize::from(wild_slot) < length => wild_slot.into(),
            Axis::Row => byte.checked_rem(2 * length - 2).map_or(0, |it| it.div_ceil(2)),
        };
        *self.slot(axis, along) = Some(Cookie::Yoshi);
    }

    /// Picks the cookies of a line that appears, then any Yoshi cookie, then the corner.
    pub fn draw(&mut self, axis: Axis, board: &Board) {
        self.draw_line(axis, board);
        self.give_yoshi_if_due(axis, board);
        self.draw_corner(axis, board);
    }

    /// If only one row or column is left late in a stage, makes the new line a rotated copy of it.
    pub fn rescue(&mut self, axis: Axis, board: &Board, stage_seconds: u32) {
        let round = self.stage.round();
        let expert_column = round.is_expert() && axis == Axis::Column;
        let level = if expert_column { (round.number() - 11).min(10) } else { round.level() };
        let length = board.line_length(axis);
        let just_the_shell = length == 1 && board.at(0, 0) == Cookie::Shell;
        if board.line_count(axis) != 1
            || stage_seconds <= RESCUE_SECONDS[usize::from(level)]
            || (expert_column && just_the_shell)
        {
            return;
        }
        for (from, cookie) in board.line(axis, 0).enumerate() {
            let slot = self.slot(axis, (from + length - 1) % length);
            if *slot != Some(Cookie::Yoshi) {
                *slot = Some(cookie);
            }
        }
        if let Some(shell) = self.line(axis)[..length].iter().position(|&it| it == Cookie::Shell) {
            self.replace_shell(axis, shell, length);
        }
        self.give_yoshi_if_due(axis, board);
    }

    fn replace_shell(&mut self, axis: Axis, along: usize, length: usize) {
        loop {
            let cookie = self.dealer.draw();
            *self.slot(axis, along) = Some(cookie);
            if length == 1 || self.line(axis)[..length].iter().any(|&it| it != cookie) {
                return;
            }
        }
    }

    /// After a landing the corner joins the other line, alongside the new cookies.
    pub fn pass_corner_on(&mut self, landed: Axis, board: &Board) {
        *self.slot(landed.other(), board.line_count(landed) - 1) = self.corner;
    }

    /// Counts `cookies` cleared as `kind`. Shells and lines of Yoshi cookies have no counter.
    pub fn count_cleared(&mut self, kind: Option<Cookie>, cookies: usize) {
        if let Some(counter) = kind.and_then(|kind| self.cleared.get_mut(kind.number())) {
            *counter = counter.saturating_add(cookies as u16);
        }
    }

    /// Updates the counters and the slots for a pass that removes `lines` from `board`.
    pub fn follow_pass(&mut self, board: &Board, lines: Lines) {
        for index in lines.indices() {
            self.count_cleared(board.line_kind(lines.axis, index), board.line_length(lines.axis));
        }
        self.delete_slots(lines);
    }

    /// What the next stage inherits, if there is one. The caller must fill in the round's seconds,
    /// and combine the evidence with that of earlier stages.
    pub fn carry_on(&self, speed: Speed) -> Option<Carry> {
        let (stage, Dealer { generator, previous_pick, .. }) = (self.stage.next()?, self.dealer);
        let has_banner = stage.round() != self.stage.round();
        Some(Carry {
            stage,
            speed,
            generator: if has_banner {
                after_banner(stage, generator, previous_pick)
            } else {
                generator
            },
            column_slots: self.column_slots,
            wild_slot_set: self.wild_slot.is_some(),
            round_seconds: 0,
            evidence: self.odds.evidence(self.stage),
            odds: self.odds,
        })
    }

    /// Clearing a row also removes the incoming column's cookie beside it, and vice versa.
    pub fn delete_slots(&mut self, cleared: Lines) {
        for index in cleared.indices().rev() {
            match cleared.axis {
                Axis::Row => self.column_slots.copy_within(..7 - index, 1),
                Axis::Column => self.row_slots.copy_within(index + 1.., index),
            }
        }
    }
}

#[cfg(test)]
mod tests;
