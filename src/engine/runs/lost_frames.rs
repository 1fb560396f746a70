//! How much slower a caller's plan is than the best for its board.

use super::player::Player;
use super::stage::{RouteStage, StageBuilder};
use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::solve::{LastPressCache, Until};
use crate::game::{Cursor, Plan, Play};
use crate::solver::Control;
use crate::steer::safe::Predictor;

impl StageBuilder {
    /// The frames that the cleared `stage` takes beyond the best plan for its board alone. For a
    /// person that is the quickest with no cue. `None` if no such plan was found.
    pub fn lost_frames(
        &self,
        stage: &RouteStage,
        is_last: bool,
        predictor: Option<&Predictor>,
        control: &Control,
    ) -> Result<Option<i32>, Refusal> {
        let ends_at_press = is_last && self.player.until() == Until::LastPress;
        let timed = |it: &RouteStage| match ends_at_press {
            true => it.frames - it.frames_after_press.unwrap_or(it.frames),
            false => it.frames,
        };
        let solved = match ends_at_press {
            true => self.to_last_press(None, &mut LastPressCache::default(), control)?,
            false => self.solved(control)?,
        };
        let ready = self.from.play().ready();
        let plans = Book::shipped().plans(ready.board()).chain(solved.plan()).chain(stage.plan());
        let best = match (self.player, predictor) {
            (Player::Cues { person, .. }, _) => {
                let bare = Play::bare(
                    *ready.board(),
                    ready.cursor().unwrap_or(Cursor::start(ready.board())),
                );
                let slowest =
                    |plan: &Plan| bare.cleared_by(&person.paced_plan(&bare, &plan.clone().into())?);
                plans.filter_map(slowest).map(|end| ready.frames() + end.frames()).min()
            }
            (_, Some(predictor)) => plans.filter_map(|it| predictor.mean_frames(&ready, it)).min(),
            _ => solved.is_cleared().then(|| timed(&solved)),
        };
        Ok(best.and_then(|best| timed(stage).checked_signed_diff(best)))
    }
}
