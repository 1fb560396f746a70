//! The cues of a plan for a person, and chances.

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use super::words::{AxisWord, EventWord};
use crate::game::Plan;
use crate::people::{Cue, CuedPlan};

/// A probability from 0 to 1, to four significant figures.
#[derive(Clone, Copy, ToSchema)]
#[schema(value_type = f64)]
pub struct Chance(pub f32);

impl Chance {
    pub fn rounded(self) -> f64 {
        format!("{:.3e}", self.0.clamp(0.0, 1.0)).parse().unwrap_or_default()
    }
}

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.rounded())
    }
}

/// What a cue waits for: the `count`th time since the start that this line appears (`drawn`)
/// or lands (`landed`). If that has happened already, there is no wait.
#[derive(Serialize, ToSchema)]
struct CueEvent {
    axis: AxisWord,
    event: EventWord,
    count: u8,
}

/// The cues of a plan for a person. For any other plan the keys are null, except for a route's
/// `cued_plan`.
#[derive(Serialize, ToSchema)]
#[schema(as = Cues)]
pub struct CuesReply {
    /// Places in `plan`, from 0: wait before that shift. A place may repeat, and may be the plan's
    /// length, for a wait after the last shift.
    cues: Option<Vec<usize>>,
    /// What each cue waits for.
    cue_events: Option<Vec<CueEvent>>,
    /// The plan with its cues inside it, as `format=text` writes it. Any `plan` parameter reads it.
    #[schema(example = "U2 (row appears) D1 R0")]
    cued_plan: Option<String>,
}

impl CuesReply {
    /// The reply for a plan that is not for a person.
    pub fn without_cues(plan: Option<&Plan>) -> Self {
        Self { cued_plan: plan.map(Plan::to_string), ..None.into() }
    }
}

impl From<Option<&CuedPlan>> for CuesReply {
    fn from(cued: Option<&CuedPlan>) -> Self {
        let cues = cued.map(|it| &it.cues);
        let event = |Cue { event, .. }: &Cue| CueEvent {
            axis: AxisWord(event.axis),
            event: EventWord(event.kind),
            count: event.count,
        };
        Self {
            cues: cues.map(|cues| cues.iter().map(|cue| cue.place).collect()),
            cue_events: cues.map(|cues| cues.iter().map(event).collect()),
            cued_plan: cued.map(CuedPlan::to_string),
        }
    }
}
