//! A review of a movie's buttons.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::{Cell, DealReply};
use super::outcome::StartReply;
use super::solution::ReasonReply;
use super::words::{ActionText, BoardText, MomentText, OutcomeWord, PlanText, VerdictWord};
use crate::engine::review::{LostPress, Pause, Review, ReviewedShift, Warning};
use crate::engine::start::Start;
use crate::game::{Action, Position};
use crate::solver::TimedPlan;

/// The best plan by frames: what `solve` gives, or one that the review found to beat both that and
/// the buttons. With no plan, its figures are null.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewBest)]
pub struct BestReply {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    shifts: Option<u32>,
    frames: Option<u32>,
    last_press: Option<u32>,
    lower_bound: Option<u32>,
    reason: Option<ReasonReply>,
    /// The deal that this plan leads to, if the buttons lead to another. The plan then changes the
    /// rest of the run, and may lose more there than it gains here.
    other_deal: Option<DealReply>,
}

impl From<&Review> for BestReply {
    fn from(review: &Review) -> Self {
        let best = &review.best;
        let end = best.plan.as_ref().map(|_| &best.transcript.end);
        Self {
            verdict: VerdictWord(best.verdict),
            plan: best.plan.clone().map(PlanText),
            shifts: end.map(|end| end.shifts()),
            frames: end.map(|end| end.frames()),
            last_press: end.and_then(|end| end.last_press()),
            lower_bound: best.lower_bound,
            reason: best.reason.clone().map(Into::into),
            other_deal: review.other_deal().map(Into::into),
        }
    }
}

/// The best plan found from some moment, and its frames from that moment.
#[derive(Serialize, ToSchema)]
#[schema(as = WayOn)]
pub struct ContinuationReply {
    plan: PlanText,
    frames: u32,
    last_press: Option<u32>,
}

impl ContinuationReply {
    pub fn new(timed: &TimedPlan, start: Position) -> Self {
        let (plan, frames) = (PlanText(timed.plan.clone()), timed.frames);
        Self { plan, frames, last_press: timed.last_press(start) }
    }
}

/// One shift that the buttons made.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewStep)]
struct StepReply {
    action: ActionText,
    /// The frame on which the shift began, counted from the start.
    frame: u32,
    /// The frame on which the shift began, by the movie's own numbers.
    movie_frame: u32,
    /// The frames from the end of the previous shift to the end of this one's clears, without pauses.
    frames: u32,
    /// The play frames before the shift that neither moved the cursor nor shifted.
    idle_frames: u32,
    cursor_moves: u32,
    /// How much the shift delays the earliest known end of the stage; null if no plan was found.
    lost_frames: Option<i64>,
    /// The board after the shift's clears.
    board: BoardText,
    /// The best plan from the end of the previous shift.
    best: Option<ContinuationReply>,
    /// What the shift loses against the plans that lead to the same next deal as the buttons.
    wasted_frames: Option<i64>,
    /// The best of those plans from the end of the previous shift.
    best_same_deal: Option<ContinuationReply>,
    /// False if the review had run out of searches, and judged the shift by the plans already known.
    searched: bool,
}

impl StepReply {
    fn new(shift: ReviewedShift, first_frame: u32) -> Self {
        let ReviewedShift { played, before, lost_frames, same_deal, wasted_frames, is_searched } =
            shift;
        Self {
            action: ActionText(Action::Shift(played.shift)),
            frame: played.frame,
            movie_frame: first_frame + played.frame,
            frames: played.end.frames - before.elapsed.frames,
            idle_frames: played.idle_frames,
            cursor_moves: played.cursor_moves,
            lost_frames,
            board: BoardText(*played.after.board()),
            best: before.best.as_ref().map(|it| ContinuationReply::new(it, before.position)),
            wasted_frames,
            best_same_deal: same_deal.map(|it| ContinuationReply::new(it, before.position)),
            searched: is_searched,
        }
    }
}

/// New presses on a frame that did not read them.
#[derive(Serialize, ToSchema)]
struct IgnoredPress {
    frame: u32,
    movie_frame: u32,
    /// From `RLDUTSBA`; `T` is Start, and `S` Select.
    buttons: String,
    /// `slide`, `clear`, `pause` or `kept_command`.
    during: &'static str,
}

/// A pause: from a press of Start to the next, both included.
#[derive(Serialize, ToSchema)]
#[schema(as = Pause)]
struct PauseReply {
    frame: u32,
    movie_frame: u32,
    frames: u32,
}

/// A sign that the review was given the wrong part of a movie.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewWarning)]
struct WarningReply {
    /// `first_frame`, `screens` or `input_left_over`.
    code: &'static str,
    /// The frame that the stage seems to begin on, the first that looks like a screen's, or the first
    /// that is left over.
    movie_frame: u32,
    detail: String,
}

/// What the buttons did, and where they lost frames.
#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewReply {
    start: StartReply,
    first_frame: u32,
    outcome: OutcomeWord,
    /// The board once the last slide and clears are over.
    board: BoardText,
    cursor: Option<Cell>,
    shifts: u32,
    /// Real frames, with any pauses.
    frames: u32,
    paused_frames: u32,
    /// The first 1,000 pauses. No step is charged for them.
    pauses: Vec<PauseReply>,
    /// The last real frame with a button down, whether or not the game read it.
    last_press: Option<u32>,
    /// The shifts that ran, for `simulate`; with `W` and `B` too if a line landed.
    plan: PlanText,
    /// False if no plan was found for the buttons' timing among landing lines, so that `plan` has
    /// only the first shifts.
    plan_is_whole: bool,
    /// A plan that matches the buttons to the frame, pauses aside; null if no such plan was found.
    timed_plan: Option<PlanText>,
    best: BestReply,
    /// `frames`, or with `until` the last press, less the best plan's: the sum of the steps' losses
    /// and the pauses. Null unless both clear.
    lost_frames: Option<i64>,
    /// The part of `lost_frames` that pays for the next deal: `best_same_deal` less `best`.
    steering_frames: Option<i64>,
    /// The rest of `lost_frames`, which buys nothing.
    wasted_frames: Option<i64>,
    /// The best plan found that leads to the same next deal as the buttons.
    best_same_deal: Option<ContinuationReply>,
    steps: Vec<StepReply>,
    /// The best plan for the rest of the stage, if the movie ends before the stage does.
    rest: Option<ContinuationReply>,
    /// The first 1,000 presses that the game did not read.
    ignored_presses: Vec<IgnoredPress>,
    /// The moment after the movie's last frame; null on a bare board, or once the stage has ended.
    state: Option<MomentText>,
    /// The next stage, if this one was cleared and the game goes on.
    next: Option<DealReply>,
    warnings: Vec<WarningReply>,
}

impl ReviewReply {
    pub fn new(start: &Start, review: &Review, warnings: &[Warning]) -> Self {
        let Review { playback, transcription, best, rest, .. } = review;
        let (end, first_frame) = (&playback.end, playback.first_frame);
        let pause = |&Pause { frame, frames }| PauseReply {
            frame,
            movie_frame: first_frame + frame,
            frames,
        };
        let ignored = |press: &LostPress| IgnoredPress {
            frame: press.frame,
            movie_frame: first_frame + press.frame,
            buttons: press.buttons.to_string(),
            during: press.during.name(),
        };
        let warning = |it: &Warning| WarningReply {
            code: it.name(),
            movie_frame: it.frame(),
            detail: it.detail("/v1/review/run"),
        };
        Self {
            start: StartReply::new(start, &best.transcript),
            first_frame,
            outcome: OutcomeWord(end.outcome()),
            board: BoardText(*end.board()),
            cursor: end.cursor().map(|cursor| Cell::of(cursor, end.board())),
            shifts: playback.shift_count(),
            frames: playback.frames(),
            paused_frames: playback.paused_frames,
            pauses: playback.pauses.iter().map(pause).collect(),
            last_press: playback.last_press,
            plan: PlanText(transcription.plan.clone()),
            plan_is_whole: transcription.is_whole,
            timed_plan: transcription.timed_plan.clone().map(PlanText),
            best: review.into(),
            lost_frames: review.lost_frames(),
            steering_frames: review.steering_frames(),
            wasted_frames: review.wasted_frames(),
            best_same_deal: review
                .best_same_deal()
                .map(|it| ContinuationReply::new(it, playback.start)),
            steps: review.shifts().map(|it| StepReply::new(it, first_frame)).collect(),
            rest: rest.as_ref().map(|it| ContinuationReply::new(it, *end)),
            ignored_presses: playback.lost_presses.iter().map(ignored).collect(),
            state: end.state().map(MomentText),
            next: end.next().map(Into::into),
            warnings: warnings.iter().map(warning).collect(),
        }
    }
}
