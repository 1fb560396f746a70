//! Why a movie may have stopped fitting our rules.

use super::reading::Stop;
use crate::game::Evidence;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StopCause {
    WrongFirstFrame,
    WrongStart,
    WrongEstimate,
    Lag,
    GameOver,
    WrongRule,
}

impl StopCause {
    pub const ALL: [Self; 6] = [
        Self::WrongFirstFrame,
        Self::WrongStart,
        Self::WrongEstimate,
        Self::Lag,
        Self::GameOver,
        Self::WrongRule,
    ];

    pub fn name(self) -> &'static str {
        ["wrong_first_frame", "wrong_start", "wrong_estimate", "lag", "game_over", "wrong_rule"]
            [self as usize]
    }

    pub fn detail(self) -> &'static str {
        match self {
            Self::WrongFirstFrame => {
                "a first frame that you gave for this stage or the one before is wrong"
            }
            Self::WrongStart => "the count, round, speed or state that you gave is wrong",
            Self::WrongEstimate => {
                "one of our estimated bytes is wrong; your own cartridge's odds would tell"
            }
            Self::Lag => "lag frames changed when a line appeared, or which presses were read",
            Self::GameOver => "the game was lost or given up here",
            Self::WrongRule => {
                "a rule that was read from the game's code is wrong, or the movie was edited and \
                 has desynced"
            }
        }
    }
}

impl Stop {
    /// The likely causes, the likeliest first. `is_given` says whether the caller gave the first frame
    /// of this stage or of the one before, and `follows_start` whether its deal follows from a start
    /// that they gave.
    pub fn causes(&self, is_given: bool, follows_start: bool) -> Vec<StopCause> {
        let applies = |cause: &StopCause| match cause {
            StopCause::WrongFirstFrame => is_given,
            StopCause::WrongStart => follows_start,
            StopCause::WrongEstimate => {
                let own_odds = self.predicted.odds.evidence(self.predicted.stage);
                self.predicted.evidence.min(own_odds) == Evidence::Estimated
            }
            StopCause::GameOver => self.resumed_at.is_none(),
            StopCause::Lag | StopCause::WrongRule => true,
        };
        StopCause::ALL.into_iter().filter(applies).collect()
    }
}
