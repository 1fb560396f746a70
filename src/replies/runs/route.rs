//! A route, in JSON, for a spreadsheet and for a chat.

use serde::Serialize;
use utoipa::ToSchema;

use super::listing::Listing;
use super::totals::{StageNumbers, TotalsReply, WindowReply};
use crate::engine::runs::route::Route;
use crate::engine::runs::stage::{Backup, RouteStage};
use crate::game::{Plan, State};
use crate::replies::cues::{Chance, CuesReply};
use crate::replies::deal::DealReply;
use crate::replies::moment::MomentReply;
use crate::replies::solution::{ReasonReply, RemedyReply};
use crate::replies::words::{BoardText, PlanText, VerdictWord};

/// A deal, or the moment that the route starts from.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum RouteStart {
    Deal(DealReply),
    Moment(MomentReply),
}

/// Another board that may come in place of a stage's.
#[derive(Serialize, ToSchema)]
#[schema(as = Backup)]
struct BackupReply {
    pattern: BoardText,
    /// The chance that this board comes, in a run that has kept to the route so far.
    chance: Chance,
    dead: bool,
    /// The plan, which goes through incoming cookies if the board is dead. Null if none was found.
    plan: Option<PlanText>,
    #[serde(flatten)]
    cues: CuesReply,
}

impl From<&Backup> for BackupReply {
    fn from(Backup { pattern, chance, cued }: &Backup) -> Self {
        Self {
            pattern: BoardText(*pattern),
            chance: Chance(*chance),
            dead: pattern.is_dead(),
            plan: cued.as_ref().map(|it| PlanText(it.plan.clone())),
            cues: cued.as_ref().into(),
        }
    }
}

/// A backup for CSV, such as `HFH/FHF/HFH 0.012 R0 (row appears) D1 R0`.
fn backup_words(Backup { pattern, chance, cued }: &Backup) -> String {
    format!("{pattern} {chance:.4} {}", cued.as_ref().map_or("-".to_owned(), ToString::to_string))
}

/// A stage of a route: where it starts, and how it is played.
#[derive(Serialize, ToSchema)]
#[schema(as = RouteStage)]
struct StageReply {
    #[serde(flatten)]
    start: RouteStart,
    /// Null if no plan was found that clears the board.
    plan: Option<PlanText>,
    /// Null for a plan that was given or steered.
    verdict: Option<VerdictWord>,
    /// Why the board is not cleared.
    reason: Option<ReasonReply>,
    shifts: u32,
    /// The stage's frames. With `steer=cues` they are those of `paced_plan`, and with `safe` the mean.
    frames: u32,
    /// The frames from the start of the run to the end of this stage, with `between` after each
    /// earlier stage. Null if the board is not cleared.
    elapsed: Option<u32>,
    /// If no line appeared: the lower of the two timers at the end.
    spare_frames: Option<u32>,
    /// If no line appeared: the idle play frames that can be afforded before every shift, at the
    /// route's `tap`.
    max_pace: Option<u32>,
    #[serde(flatten)]
    cues: CuesReply,
    /// With `steer=cues`: the slowest play within `pace` and `tap`, for `simulate`. With `safe`: the
    /// play at `think` and `walk`, or the nearest one if that does not keep to the route.
    paced_plan: Option<PlanText>,
    /// With `steer=safe` or `cues`: the chance that a run which has kept to the route so far reaches
    /// its next board, or clears its last.
    chance: Option<Chance>,
    /// With `steer=safe` or `cues`: the chance of keeping to the route through this stage.
    chance_so_far: Option<Chance>,
    /// For a plan from `sheet` or `plan`: the frames beyond those of the best plan for this board
    /// alone, for the same player.
    lost_frames: Option<i32>,
    /// With `steer=safe`: up to three other boards that may come in this one's place, the likeliest
    /// first.
    backups: Option<Vec<BackupReply>>,
    /// With `steer=safe`: the `trail` that asks `follow` for this stage, in a run that has kept to
    /// the route.
    trail: Option<String>,
}

impl StageReply {
    fn new(stage: &RouteStage, elapsed: Option<u32>, menu_count: Option<u8>) -> Self {
        Self {
            start: match stage.from {
                State::Start(carry) => RouteStart::Deal(DealReply::new(&carry.deal(), menu_count)),
                moment => RouteStart::Moment(MomentReply::of(moment)),
            },
            plan: stage.plan().cloned().map(PlanText),
            verdict: stage.verdict.map(VerdictWord),
            reason: stage.reason.clone().map(Into::into),
            shifts: stage.shifts,
            frames: stage.frames,
            elapsed,
            spare_frames: stage.spare_frames,
            max_pace: stage.max_pace,
            cues: stage
                .cued()
                .map_or_else(|| CuesReply::without_cues(stage.plan()), |it| Some(it).into()),
            paced_plan: stage.paced_plan.clone().map(PlanText),
            chance: stage.chance.map(Chance),
            chance_so_far: stage.chance_so_far.map(Chance),
            lost_frames: stage.lost_frames,
            backups: stage.backups.as_ref().map(|all| all.iter().map(Into::into).collect()),
            trail: stage.trail.as_ref().map(ToString::to_string),
        }
    }
}

/// A board to learn, and its plan. A board with two plans in the route is listed twice.
#[derive(Serialize, ToSchema)]
#[schema(as = RoutePattern)]
struct PatternReply {
    pattern: BoardText,
    plan: PlanText,
    /// How many of the route's stages have this pattern and this plan.
    stages: usize,
}

/// A run, stage by stage. A blocked route ends with the board that is not cleared.
#[derive(Serialize, ToSchema)]
#[schema(as = Route)]
pub struct RouteReply {
    #[serde(flatten)]
    totals: TotalsReply,
    #[serde(flatten)]
    remedy: RemedyReply,
    /// With `steer=safe`, if `chance` is under one half or pace blocks the route: about the largest
    /// `think` that would give one half.
    workable_think: Option<u16>,
    /// The last stage whose `chance_so_far` is at least one half.
    reach: Option<StageNumbers>,
    /// With `sheet` or `plan`: the frames beyond those of our own route for the same start and player.
    /// It is negative if yours is quicker, and null if either is blocked.
    lost_frames: Option<i32>,
    /// With `reached`: the first stage whose pattern will not be the route's; null if there is none.
    departure: Option<StageNumbers>,
    /// The round that the run ends with. The best plans depend on it.
    last_round: u8,
    /// From `menu_count`: the consecutive counts on which these plans and cues work.
    plan_window: Option<WindowReply>,
    /// The stages, or only those that `from` and `to` select.
    stages: Vec<StageReply>,
    /// The patterns of the cleared stages, the most frequent first.
    patterns: Vec<PatternReply>,
    /// The deal after the last stage; null if the route is blocked or the game ends.
    next: Option<DealReply>,
}

impl RouteReply {
    pub fn new(route: &Route, listing: Listing, reached: Option<State>) -> Self {
        let patterns = route.boards_to_learn().into_iter().map(|board| PatternReply {
            pattern: BoardText(board.pattern),
            plan: PlanText(board.plan.clone()),
            stages: board.stages,
        });
        let stage = |(it, elapsed): (&RouteStage, _)| {
            StageReply::new(
                it,
                elapsed,
                route.menu_count.filter(|_| it.from == route.stages[0].from),
            )
        };
        Self {
            totals: TotalsReply::new(route.totals(), route.player),
            remedy: route.remedy.into(),
            workable_think: route.remedy.think,
            reach: route.reach().map(Into::into),
            lost_frames: route.lost_frames,
            departure: reached.and_then(|it| route.departure(it)).map(Into::into),
            last_round: route.last_round.number(),
            plan_window: route.plan_window.map(Into::into),
            stages: listing.stages(route).map(stage).collect(),
            patterns: patterns.collect(),
            next: route.next().map(Into::into),
        }
    }

    /// A line for each stage, such as `1-2 U2 (row appears) D1 R0`, with `-` for no plan.
    pub fn lines(route: &Route, listing: Listing) -> String {
        let line = |(stage, _): (&RouteStage, _)| {
            let plan = stage.stage_plan.as_ref().map_or("-".to_owned(), |it| it.cued.to_string());
            // An expert stage's plan is for a machine, and a third of it would be spaces.
            let is_expert = stage.from.stage().round().is_expert();
            let plan = if is_expert { plan.replace(' ', "") } else { plan };
            let why = stage.reason.as_ref().map(|it| format!(" blocked: {}", it.detail));
            format!("{} {plan}{}\n", stage.from.stage().short_name(), why.unwrap_or_default())
        };
        listing.with_blockage(route).stages(route).map(line).collect()
    }

    /// The header and the rows for a spreadsheet.
    pub fn table(
        route: &Route,
        listing: Listing,
    ) -> (&[&str], impl Iterator<Item = impl Serialize>) {
        #[rustfmt::skip]
        const HEADER: &[&str] = &[
            "round", "stage", "board", "plan", "verdict",
            "shifts", "frames", "spare_frames", "max_pace", "evidence", "state",
            "pattern", "cues", "cued_plan", "paced_plan", "chance", "backups", "elapsed",
        ];
        let text = |plan: Option<&Plan>| plan.map(Plan::to_string);
        let rows = listing.with_blockage(route).stages(route).map(move |(it, elapsed)| {
            let (from, cues) = (&it.from, it.cued().into_iter().flat_map(|it| &it.cues));
            let places = cues.map(|cue| cue.place.to_string()).collect::<Vec<_>>().join(" ");
            let cued_plan = it.stage_plan.as_ref().map(|it| it.cued.to_string());
            let backups = Vec::from_iter(it.backups.iter().flatten().map(backup_words)).join("; ");
            (
                (from.stage().round().number(), from.stage().number(), BoardText(it.board)),
                (text(it.plan()), it.verdict.map(VerdictWord), it.shifts, it.frames),
                (it.spare_frames, it.max_pace, from.evidence().name(), from.to_string()),
                (BoardText(it.board.canonical()), places, cued_plan, text(it.paced_plan.as_ref())),
                (it.chance.map(Chance), backups, elapsed),
            )
        });
        (HEADER, rows)
    }
}
