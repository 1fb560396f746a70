//! Which menu count gives the best run.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::route::Totals;
use super::survey::Surveyed;
use crate::book::Book;
use crate::replies::words::BoardText;
use crate::solver::Objective;

/// The consecutive menu counts that deal the same run: how far a human may miss the press by. It
/// may wrap, as 254 to 3 does.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Window {
    pub first: u8,
    pub last: u8,
    pub length: u16,
}

impl Window {
    fn round(count: u8, same_as: impl Fn(u8) -> u8) -> Self {
        let is_same = |other: &u8| same_as(*other) == same_as(count);
        let before = (1..=u8::MAX).map(|by| count.wrapping_sub(by)).take_while(is_same).count();
        let room = u8::MAX - before as u8;
        let after = (1..=room).map(|by| count.wrapping_add(by)).take_while(is_same).count();
        Self {
            first: count.wrapping_sub(before as u8),
            last: count.wrapping_add(after as u8),
            length: (before + 1 + after) as u16,
        }
    }
}

/// One menu count's route, without its stages.
#[derive(Clone, Serialize, ToSchema)]
pub struct RankedRoute {
    pub menu_count: u8,
    /// The run's first board.
    pub board: BoardText,
    /// The lowest count that deals the same run.
    pub same_as: u8,
    pub window: Window,
    #[serde(flatten)]
    pub totals: Totals,
}

/// Menu counts, best first: complete before blocked, then by the objective, then the wider window,
/// then the shorter wait (count 0 is a wait of 256 frames).
#[derive(Serialize, ToSchema)]
pub struct Ranking {
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    pub routes: Vec<RankedRoute>,
}

impl Ranking {
    pub fn new(survey: &[Surveyed], objective: Objective) -> Self {
        let row = |it: &Surveyed| RankedRoute {
            menu_count: it.menu_count,
            board: it.route.stages[0].deal.board.clone(),
            same_as: it.same_as,
            window: Window::round(it.menu_count, |count| survey[usize::from(count)].same_as),
            totals: it.route.totals.clone(),
        };
        let mut routes: Vec<_> = survey.iter().map(row).collect();
        routes.sort_by_key(|RankedRoute { totals, window, menu_count, .. }| {
            let cost = if objective == Objective::Shifts { totals.shifts } else { totals.frames };
            (!totals.complete, cost, Reverse(window.length), menu_count.wrapping_sub(1))
        });
        Self { book: Book::shipped().digest(), routes }
    }

    /// Only the counts whose window is at least `length` wide.
    pub fn with_window(&self, length: u16) -> Self {
        let routes = self.routes.iter().filter(|route| route.window.length >= length);
        Self { book: self.book, routes: routes.cloned().collect() }
    }
}
