//! Which menu count gives the best run.

use std::cmp::Reverse;

use super::player::{Player, SafeTable};
use super::route::Totals;
use super::survey::{CountRoute, Survey};
use super::windows::Window;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::game::Board;
use crate::solver::Control;
use crate::steer::safe::risk_penalty;

/// One menu count's route, without its stages.
pub struct RankedRoute {
    pub menu_count: u8,
    pub first_board: Board,
    pub same_as: u8,
    /// The consecutive counts that deal the same run.
    pub window: Window,
    /// The consecutive counts on which this count's plans and cues work.
    pub plan_window: Window,
    pub boards_to_learn: usize,
    pub totals: Totals,
}

impl RankedRoute {
    fn new(it: &CountRoute, survey: &[CountRoute]) -> Self {
        let window =
            Window::around(it.menu_count, |other| survey[usize::from(other)].same_as == it.same_as);
        Self {
            menu_count: it.menu_count,
            first_board: it.route.stages[0].board,
            same_as: it.same_as,
            window,
            plan_window: it.route.plan_window.unwrap_or(window),
            boards_to_learn: it.route.boards_to_learn().len(),
            totals: it.route.totals(),
        }
    }

    /// The sort key of the ranking: lower is better.
    fn rank(&self, player: Player) -> impl Ord + use<> {
        let Totals { blocked_at, shifts, chance, .. } = self.totals;
        let risk = chance.filter(|_| matches!(player, Player::Safe { .. })).map_or(0, risk_penalty);
        let frames = self.totals.timed(player.until()).map(|it| it + risk);
        let (cost, _) = player.objective().rank(shifts, frames);
        let widths = match player {
            Player::Unsteered { .. } | Player::UnsteeredToLastPress { .. } => {
                (0, self.window.length)
            }
            // Frame-perfect input needs no window.
            Player::Hurry { .. } => (0, 0),
            Player::Cues { .. } | Player::Safe { .. } => {
                (self.plan_window.length, self.window.length)
            }
        };
        // Count 0 is a wait of 256 frames.
        (blocked_at.map(Reverse), cost, Reverse(widths), self.menu_count.wrapping_sub(1))
    }
}

/// A survey's counts, best first. The ranking is cached in place of the survey, which is far larger.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Ranking(pub Survey);

impl Search<SafeTable> for Ranking {
    type Answer = Vec<RankedRoute>;

    fn run(&self, table: &SafeTable, control: &Control) -> Result<Vec<RankedRoute>, Refusal> {
        let survey = self.0.run(table, control)?;
        let mut routes: Vec<_> = survey.iter().map(|it| RankedRoute::new(it, &survey)).collect();
        routes.sort_by_key(|route| route.rank(self.0.player));
        Ok(routes)
    }

    fn length(&self) -> Length {
        self.0.length()
    }

    fn heap_bytes(routes: &Vec<RankedRoute>) -> usize {
        size_of_val(&routes[..])
    }
}
