//! How well a trial explains a movie's presses.
//!
//! Dealt boards are close to solved, so any long input clears one sooner or later. What tells real play
//! from chance is that its presses have a use: each that has none adds to the trial's cost.

use super::presses::{Presses, Trial, within};
use crate::book::Book;
use crate::game::Board;
use crate::game::frames::SHIFT;

/// The cost of explaining a stage by another board than the rules deal.
pub const OTHER_BOARD: u32 = 16;
/// The costs of a shift or a move before the first frame, a shift that the game did not read, and a
/// press of A alone in the stage.
const STRAY_SHIFT: u32 = 6;
const STRAY_MOVE: u32 = 2;
const LOST_SHIFT: u32 = 4;
const TAP_IN_PLAY: u32 = 3;
/// The cost of shifts in the stage's last clear, or after it with no press that could end a screen.
const GOING_ON: u32 = 6;
/// The evidence that each needed shift gives, in units of cost.
const NEEDED_SHIFT: u32 = 4;
/// If the book has no plan for a board, it is taken to need a shift for every so many cookies.
const COOKIES_PER_SHIFT: usize = 3;
const SHIFTS_BEYOND_CHANCE: u32 = 7;
/// The noise that any player may make on the smallest board.
const USUAL_NOISE: u32 = 4;
/// A trial with more noise than this has run on through the input of other stages.
const MAX_NOISE: u32 = 60;

#[derive(Clone, Copy)]
pub struct Score {
    /// The fewest shifts that clear the board.
    pub needed_shifts: u32,
    extra_shifts: u32,
    /// The shifts that were pressed after the stage before, but before the trial's first frame.
    pub stray_shifts: u32,
    /// The cost of the other presses that did nothing, and of pauses, which may be screens instead.
    noise: u32,
    /// Whether the input seems to go on with the stage after the trial has ended it.
    goes_on: bool,
}

impl Score {
    /// The score of a `trial` on `board`, if the stage before it ended on frame `from`.
    pub fn of(trial: &Trial, board: &Board, presses: &Presses, from: u32) -> Self {
        let count = |list: &[u32], frames| within(list, frames).len() as u32;
        let in_play = trial.first_frame..trial.last_read;
        // The cursor's moves may be a menu's, if a press that ends a screen follows them.
        let opening = presses.after_screens(from..trial.first_shift);
        let next_shift = presses.shifts_from(trial.end_frame).first();
        let goes_on = next_shift.is_some_and(|&it| !presses.may_hold_screens(trial.end_frame..it))
            || count(&presses.shifts, trial.last_read + SHIFT..trial.end_frame) > 0;
        let pressed_shifts = count(&presses.shifts, trial.first_frame..trial.end_frame);
        let noise = STRAY_MOVE * count(&presses.commands, opening.start..trial.first_frame)
            + TAP_IN_PLAY * count(&presses.taps, in_play.clone())
            + count(&presses.starts, in_play)
            + trial.lost_presses
            + LOST_SHIFT * pressed_shifts.saturating_sub(trial.end.shifts())
            + if goes_on { GOING_ON } else { 0 };
        let fewest = Book::shipped().plans(board).next().map(|it| it.actions().len() as u32);
        Self {
            needed_shifts: fewest.unwrap_or((board.cookies().count() / COOKIES_PER_SHIFT) as u32),
            extra_shifts: fewest.map_or(0, |it| trial.end.shifts().saturating_sub(it)),
            stray_shifts: count(&presses.shifts, from..trial.first_frame),
            noise,
            goes_on,
        }
    }

    /// This score for a stage that is not cleared, whose shifts say nothing of its board.
    pub fn unfinished(self) -> Self {
        Self { extra_shifts: 0, ..self }
    }

    pub fn cost(self) -> u32 {
        STRAY_SHIFT * self.stray_shifts + self.noise + self.extra_shifts
    }

    /// How much a clear with this score says that the movie is of this game.
    pub fn evidence(self) -> u32 {
        (NEEDED_SHIFT * self.needed_shifts).saturating_sub(self.cost())
    }

    /// Whether the trial is so unlike chance that it identifies its board among many.
    pub fn is_clean(self) -> bool {
        self.stray_shifts == 0 && self.cost() <= 2 * self.needed_shifts
    }

    /// Whether the board needs so many shifts that no other stage's input clears it.
    pub fn is_beyond_chance(self) -> bool {
        self.needed_shifts >= SHIFTS_BEYOND_CHANCE
    }

    /// Whether the trial is good enough that no other explanation need be sought.
    pub fn is_good(self) -> bool {
        self.stray_shifts == 0 && !self.goes_on && self.noise <= USUAL_NOISE + self.needed_shifts
    }

    /// Whether the trial will do if there is no better one.
    pub fn is_passable(self) -> bool {
        self.noise <= MAX_NOISE && (self.stray_shifts <= 2 || self.evidence() > 0)
    }
}
