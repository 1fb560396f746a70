//! A position's fields as plain data, and the checks that turn them back into a position.

use super::dealer::Dealer;
use super::incoming::{Incoming, MAX_STAGE_FRAMES, landing_position};
use super::supply::Supply;
use super::timers::Timers;
use super::{
    Axis, Board, Command, Cookie, Cursor, Evidence, Generator, Odds, Outcome, Position, Speed,
    Stage,
};

/// Above any timer that the game sets: at most 17 intervals, each of under 90 frames.
const MAX_TIMER: u16 = 2_000;

/// The row that comes from the top, or the column that comes from the right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IncomingLine {
    /// The play frames left before the line fires.
    pub timer: u16,
    /// How far the line has advanced; 0 is out of sight.
    pub position: u8,
    /// Whether the line has appeared, and has not landed since.
    pub drawn: bool,
    /// Whether B has shortened the timer since the line last fired.
    pub hurried: bool,
    /// A row's slots by `x`, or a column's from the top, so that 7 is beside the bottom row.
    pub slots: [Option<Cookie>; 8],
}

/// Every part of a stage's [`Position`], unchecked. Take one apart with [`Position::parts`], change
/// what you like, and put it together with [`Position::try_from`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parts {
    /// The stage in play.
    pub stage: Stage,
    /// The speed chosen in the menu.
    pub speed: Speed,
    /// The cartridge's odds.
    pub odds: Odds,
    /// The weakest evidence that the stage's first board depends on.
    pub evidence: Evidence,
    /// The board. Lines that already match clear next.
    pub board: Board,
    /// The cursor.
    pub cursor: Cursor,
    /// The generator.
    pub generator: Generator,
    /// The kind that was last picked, which the next round's banner starts from.
    pub previous_pick: Cookie,
    /// The kinds that cookies are drawn from. Only the first
    /// [`incoming_kinds`](super::Round::incoming_kinds) are used.
    pub kinds: [Cookie; 5],
    /// The row, then the column.
    pub lines: [IncomingLine; 2],
    /// The cookie that the two lines share.
    pub corner: Option<Cookie>,
    /// The place chosen for the next Yoshi cookie, from 0 to 7.
    pub wild_slot: Option<u8>,
    /// The cleared cookies of each kind; 15 buy a Yoshi cookie.
    pub counters: [u16; 5],
    /// All the stage's frames so far, including slides and clears.
    pub stage_frames: u32,
    /// The whole seconds of each earlier stage of the round, added up.
    pub earlier_seconds: u16,
    /// A command that a firing line deferred to the next play frame.
    pub kept: Option<Command>,
    /// Whether B is to be held on the next frame that reads the pad.
    pub hurry_due: bool,
    /// Whether the last play frame began a shift, whose slide is yet to be taken off the timers.
    pub slide_uncharged: bool,
}

/// Why [`Parts`] do not make a valid position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PositionError {
    #[error("the cursor is off the board")]
    CursorOffBoard,
    #[error("the list of kinds, or the last pick, repeats a kind or holds one that is never dealt")]
    Kinds,
    #[error("the {}'s timer is longer than any that the game sets", .0.name())]
    Timer(Axis),
    #[error("the {} is past the place where it lands", .0.name())]
    PastLanding(Axis),
    #[error("the {} is on its way, but not all of its cookies are drawn", .0.name())]
    Undrawn(Axis),
    #[error("the wild slot is above 7")]
    WildSlot,
    #[error("the stage's clock is past 65,535 seconds")]
    Clock,
}

impl Parts {
    /// A line's cookies, if it has appeared: a row's from the left, a column's from the top.
    pub fn cookies(&self, axis: Axis) -> Option<impl Iterator<Item = Cookie> + '_> {
        self.lines[axis as usize]
            .drawn
            .then(|| self.slots_alongside(axis).iter().flatten().copied())
    }

    /// The position at which a line lands on the current board, or finds no room.
    pub fn lands_at(&self, axis: Axis) -> u8 {
        landing_position(self.board.line_count(axis))
    }

    fn slots_alongside(&self, axis: Axis) -> &[Option<Cookie>] {
        let slots = &self.lines[axis as usize].slots;
        match axis {
            Axis::Row => &slots[..self.board.width()],
            Axis::Column => &slots[slots.len() - self.board.height()..],
        }
    }

    fn list(&self) -> &[Cookie] {
        &self.kinds[..self.stage.round().incoming_kinds()]
    }

    fn check(&self) -> Result<(), PositionError> {
        let require = |holds: bool, error| if holds { Ok(()) } else { Err(error) };
        let is_on_board = |axis| self.cursor.line(axis) < self.board.line_count(axis);
        require(Axis::ALL.into_iter().all(is_on_board), PositionError::CursorOffBoard)?;

        // A list with a repeat could make a draw go on for ever.
        let (list, is_dealt) = (self.list(), |kind: &Cookie| kind.number() < Cookie::DEALT_KINDS);
        let repeats = (1..list.len()).any(|place| list[..place].contains(&list[place]));
        let all_dealt = list.iter().chain([&self.previous_pick]).all(is_dealt);
        require(all_dealt && !repeats, PositionError::Kinds)?;

        for (axis, line) in Axis::ALL.into_iter().zip(&self.lines) {
            require(line.timer <= MAX_TIMER, PositionError::Timer(axis))?;
            require(line.position < self.lands_at(axis), PositionError::PastLanding(axis))?;
            let is_filled =
                self.slots_alongside(axis).iter().chain([&self.corner]).all(Option::is_some);
            let is_valid = if line.drawn { is_filled } else { line.position == 0 };
            require(is_valid, PositionError::Undrawn(axis))?;
        }
        require(self.wild_slot.is_none_or(|slot| slot < 8), PositionError::WildSlot)?;
        require(self.stage_frames <= MAX_STAGE_FRAMES, PositionError::Clock)
    }
}

impl TryFrom<Parts> for Position {
    type Error = PositionError;

    fn try_from(parts: Parts) -> Result<Self, PositionError> {
        parts.check()?;
        let Parts { stage, odds, lines, corner, wild_slot, .. } = parts;
        let incoming = Incoming {
            timers: Timers { left: lines.map(|it| it.timer), hurried: lines.map(|it| it.hurried) },
            supply: Supply {
                stage,
                odds,
                dealer: Dealer::new(parts.generator, parts.previous_pick).with_list(parts.list()),
                row_slots: lines[0].slots,
                column_slots: lines[1].slots,
                corner,
                wild_slot,
                cleared: parts.counters,
            },
            positions: lines.map(|it| it.position),
            drawn: lines.map(|it| it.drawn),
            speed: parts.speed,
            stage_frames: parts.stage_frames,
            earlier_seconds: parts.earlier_seconds,
            evidence: parts.evidence,
        };
        let mut position = Self::new(parts.board, parts.cursor, Some(incoming));
        position.kept = parts.kept;
        (position.hurry_due, position.slide_uncharged) = (parts.hurry_due, parts.slide_uncharged);
        Ok(position)
    }
}

impl Position {
    /// The position's parts, or `None` if the board is bare or the stage has ended.
    pub fn parts(&self) -> Option<Parts> {
        let incoming = self.incoming.as_ref().filter(|_| self.outcome() == Outcome::Unfinished)?;
        let Incoming { timers, supply, .. } = incoming;
        let line = |index: usize, slots| IncomingLine {
            timer: timers.left[index],
            position: incoming.positions[index],
            drawn: incoming.drawn[index],
            hurried: timers.hurried[index],
            slots,
        };
        Some(Parts {
            stage: supply.stage,
            speed: incoming.speed,
            odds: supply.odds,
            evidence: incoming.evidence,
            board: self.board,
            cursor: self.cursor,
            generator: supply.dealer.generator,
            previous_pick: supply.dealer.previous_pick,
            kinds: supply.dealer.kinds,
            lines: [line(0, supply.row_slots), line(1, supply.column_slots)],
            corner: supply.corner,
            wild_slot: supply.wild_slot,
            counters: supply.cleared,
            stage_frames: incoming.stage_frames,
            earlier_seconds: incoming.earlier_seconds,
            kept: self.kept,
            hurry_due: self.hurry_due,
            slide_uncharged: self.slide_uncharged,
        })
    }
}
