//! A route, in JSON and for a spreadsheet.

use serde::Serialize;
use utoipa::ToSchema;

use super::totals::{TotalsReply, WindowReply};
use crate::api::formats::{self, Reply};
use crate::engine::runs::Departure;
use crate::engine::runs::route::Route;
use crate::engine::runs::stage::RouteStage;
use crate::engine::start::Origin;
use crate::game::{Plan, State};
use crate::replies::deal::DealReply;
use crate::replies::moment::MomentReply;
use crate::replies::solution::ReasonReply;
use crate::replies::words::{AxisWord, BoardText, PlanText, VerdictWord};

/// A deal, or the moment that the route starts from.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = RouteStart)]
enum DepartureReply {
    Deal(DealReply),
    Moment(MomentReply),
}

impl From<Departure> for DepartureReply {
    fn from(Departure { state, menu_count, .. }: Departure) -> Self {
        match state {
            State::Start(carry) => Self::Deal(DealReply::of(Origin { carry, menu_count })),
            State::Moment(_) => Self::Moment(MomentReply::of(state)),
        }
    }
}

/// A stage of a route: where it starts, and how it is played.
#[derive(Serialize, ToSchema)]
#[schema(as = RouteStage)]
struct StageReply {
    #[serde(flatten)]
    start: DepartureReply,
    /// Null if none was found that clears the board.
    plan: Option<PlanText>,
    /// Null for a plan that was given or steered.
    verdict: Option<VerdictWord>,
    /// Why the board is not cleared.
    reason: Option<ReasonReply>,
    shifts: u32,
    /// With cues, those of `paced_plan`.
    frames: u32,
    /// If no line was drawn: the lower of the two timers at the end.
    spare_frames: Option<u32>,
    /// If no line was drawn: the idle play frames that can be afforded before every shift, at the
    /// route's `tap`.
    max_pace: Option<u32>,
    /// With `steer=cues`: places in `plan`, from 0. Before that shift, wait until the next new line
    /// appears.
    cues: Option<Vec<usize>>,
    /// The line that each cue waits for: the row from the top, or the column from the right.
    cue_lines: Option<Vec<AxisWord>>,
    /// With `steer=cues`: the slowest play within `pace` and `tap`, for `simulate`.
    paced_plan: Option<PlanText>,
}

impl From<&RouteStage> for StageReply {
    fn from(stage: &RouteStage) -> Self {
        let pacing = stage.pacing.as_ref();
        Self {
            start: stage.from.into(),
            plan: stage.plan.clone().map(PlanText),
            verdict: stage.verdict.map(VerdictWord),
            reason: stage.reason.clone().map(Into::into),
            shifts: stage.shifts,
            frames: stage.frames,
            spare_frames: stage.spare_frames,
            max_pace: stage.max_pace,
            cues: pacing.map(|it| it.cues.iter().map(|cue| cue.place).collect()),
            cue_lines: pacing.map(|it| it.cues.iter().map(|cue| AxisWord(cue.axis)).collect()),
            paced_plan: pacing.map(|it| PlanText(it.paced_plan.clone())),
        }
    }
}

/// A board to learn, and its plan. One that the route plays in two ways is listed twice.
#[derive(Serialize, ToSchema)]
#[schema(as = RoutePattern)]
struct PatternReply {
    pattern: BoardText,
    plan: PlanText,
    /// How many of the route's stages have this pattern and this plan.
    stages: usize,
}

/// A run, stage by stage. A blocked one ends with the board that is not cleared.
#[derive(Serialize, ToSchema)]
#[schema(as = Route)]
pub struct RouteReply {
    #[serde(flatten)]
    totals: TotalsReply,
    /// If a route with cues is blocked: a pace at which it is not. Null if none was found.
    workable_pace: Option<u32>,
    /// From `menu_count`: the counts round it on which these plans and cues work.
    plan_window: Option<WindowReply>,
    stages: Vec<StageReply>,
    /// Those of the cleared stages, the most frequent first.
    patterns: Vec<PatternReply>,
    /// The deal after the last stage; null if the route is blocked or the game ends.
    next: Option<DealReply>,
}

impl RouteReply {
    pub fn new(route: &Route) -> Self {
        let patterns = route.lessons().into_iter().map(|lesson| PatternReply {
            pattern: BoardText(lesson.pattern),
            plan: PlanText(lesson.plan.clone()),
            stages: lesson.stages,
        });
        Self {
            totals: TotalsReply::new(route.totals(), &route.style),
            workable_pace: route.workable_pace,
            plan_window: route.plan_window.map(Into::into),
            stages: route.stages.iter().map(Into::into).collect(),
            patterns: patterns.collect(),
            next: route.next().map(|carry| DealReply::of(carry.into())),
        }
    }
}

pub fn csv(route: &Route) -> Reply {
    #[rustfmt::skip]
    const HEADER: &[&str] = &[
        "round", "stage", "board", "plan", "verdict",
        "shifts", "frames", "spare_frames", "max_pace", "evidence", "state",
        "pattern", "cues", "cue_lines", "paced_plan",
    ];
    let text = |plan: Option<&Plan>| plan.map(Plan::to_string);
    let rows = route.stages.iter().map(|it| {
        let (from, cues) = (&it.from, it.cues().iter());
        let places = cues.clone().map(|cue| cue.place.to_string()).collect::<Vec<_>>().join(" ");
        let lines = cues.map(|cue| cue.axis.name()).collect::<Vec<_>>().join(" ");
        let paced_plan = text(it.pacing.as_ref().map(|pacing| &pacing.paced_plan));
        (
            (from.stage.round().number(), from.stage.number(), BoardText(it.board)),
            (text(it.plan.as_ref()), it.verdict.map(VerdictWord), it.shifts, it.frames),
            (it.spare_frames, it.max_pace, from.evidence.name(), from.state.to_string()),
            (BoardText(it.board.canonical()), places, lines, paced_plan),
        )
    });
    formats::csv(HEADER, rows)
}
