//! What a route and its row in a ranking have in common.

use serde::Serialize;
use utoipa::ToSchema;

use crate::book::Book;
use crate::engine::runs::player::Player;
use crate::engine::runs::route::Totals;
use crate::engine::runs::windows::Window;
use crate::game::Stage;
use crate::replies::cues::Chance;
use crate::replies::words::EvidenceWord;

/// A stage of a run.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Blockage)]
pub struct StageNumbers {
    pub round: u8,
    pub stage: u8,
}

impl From<Stage> for StageNumbers {
    fn from(stage: Stage) -> Self {
        Self { round: stage.round().number(), stage: stage.number() }
    }
}

/// Consecutive menu counts: how far a person may miss the press by. They may wrap, as 254 to 3 do.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Window)]
pub struct WindowReply {
    first: u8,
    last: u8,
    length: u16,
}

impl From<Window> for WindowReply {
    fn from(Window { first, last, length }: Window) -> Self {
        Self { first, last, length }
    }
}

impl WindowReply {
    pub fn cells(self) -> (u8, u8, u16) {
        (self.first, self.last, self.length)
    }
}

/// A route's totals, which are null unless it is complete.
#[derive(Serialize, ToSchema)]
#[schema(as = RouteTotals)]
pub struct TotalsReply {
    /// Whether every stage is cleared.
    pub complete: bool,
    /// The first stage that is not cleared.
    pub blocked_at: Option<StageNumbers>,
    pub shifts: Option<u32>,
    /// The stages' frames added up, without the screens between them. With `steer=safe`, the mean
    /// of the runs that keep to the route.
    pub frames: Option<u32>,
    /// The frame, from 0 and counted like `frames`, on which a button is last down.
    pub last_press: Option<u32>,
    /// The lowest `max_pace` of any stage; null if any stage's is null.
    pub max_pace: Option<u32>,
    /// The weakest evidence of any stage.
    pub evidence: EvidenceWord,
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    /// With `steer=cues`: the most idle play frames before each shift that the route allows for.
    pace: Option<u32>,
    /// The play frames for each step of the cursor that `max_pace` and any cues allow for.
    tap: u32,
    /// With `steer=safe` or `cues`: the stages' cues added up.
    pub cue_count: Option<u32>,
    /// With `steer=safe` or `cues`: the chance that a run keeps to the route to its end. With `cues`,
    /// it is for the default simulated runner.
    pub chance: Option<Chance>,
}

impl TotalsReply {
    pub fn new(totals: Totals, player: Player) -> Self {
        Self {
            complete: totals.blocked_at.is_none(),
            blocked_at: totals.blocked_at.map(Into::into),
            shifts: totals.shifts,
            frames: totals.frames,
            last_press: totals.last_press,
            max_pace: totals.max_pace,
            evidence: EvidenceWord(totals.evidence),
            book: Book::shipped().digest(),
            pace: if let Player::Cues { person, .. } = player { Some(person.pace) } else { None },
            tap: player.options().tap,
            cue_count: totals.cues,
            chance: totals.chance.map(Chance),
        }
    }
}
