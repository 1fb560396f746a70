//! Which menu count gives the best run.

use std::cmp::Reverse;

use super::chances::MaybeOutlook;
use super::route::Totals;
use super::survey::{Menu, Surveyed};
use super::windows::Window;
use super::{Steer, Style};
use crate::engine::Refusal;
use crate::engine::search::{Informed, Key, Search};
use crate::engine::solve::Until;
use crate::game::Board;
use crate::solver::Control;
use crate::steer::safe::price_of;

/// One menu count's route, without its stages.
pub struct RankedRoute {
    pub menu_count: u8,
    pub first_board: Board,
    pub same_as: u8,
    /// The counts round it that deal the same run.
    pub window: Window,
    /// The counts round it on which its plans and cues work.
    pub plan_window: Window,
    pub lessons: usize,
    pub totals: Totals,
}

impl RankedRoute {
    fn new(it: &Surveyed, survey: &[Surveyed]) -> Self {
        let window =
            Window::round(it.menu_count, |other| survey[usize::from(other)].same_as == it.same_as);
        Self {
            menu_count: it.menu_count,
            first_board: it.route.stages[0].board,
            same_as: it.same_as,
            window,
            plan_window: it.route.plan_window.unwrap_or(window),
            lessons: it.route.lessons().len(),
            totals: it.route.totals(),
        }
    }

    /// The lower, the better.
    fn rank(&self, style: &Style) -> impl Ord + use<> {
        let Totals { blocked_at, shifts, frames, last_press, chance, .. } = self.totals;
        let risk = chance.filter(|_| style.steer == Steer::Safe).map_or(0, price_of);
        let frames =
            if style.until == Until::End { frames.map(|it| it + risk) } else { last_press };
        let (cost, _) = style.objective.rank(shifts, frames);
        let widths = match style.steer {
            Steer::None => (0, self.window.length),
            // Frame-perfect input needs no window.
            Steer::Hurry => (0, 0),
            Steer::Cues | Steer::Safe => (self.plan_window.length, self.window.length),
        };
        // Count 0 is a wait of 256 frames.
        (blocked_at.map(Reverse), cost, Reverse(widths), self.menu_count.wrapping_sub(1))
    }
}

/// A menu's counts, best first, which are far smaller to keep than their survey.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ranking(pub Menu);

impl Search for Informed<Ranking, MaybeOutlook> {
    type Answer = Vec<RankedRoute>;

    fn key(&self) -> Key {
        Key::of(&self.0)
    }

    fn run(&self, control: &Control) -> Result<Vec<RankedRoute>, Refusal> {
        let Self(Ranking(menu), outlook) = self;
        let survey = menu.survey(outlook.clone(), control)?;
        let mut routes: Vec<_> = survey.iter().map(|it| RankedRoute::new(it, &survey)).collect();
        routes.sort_by_key(|route| route.rank(&menu.style));
        Ok(routes)
    }

    fn is_short(&self) -> bool {
        self.0.0.is_short()
    }

    fn heap_bytes(routes: &Vec<RankedRoute>) -> usize {
        size_of_val(&routes[..])
    }
}
