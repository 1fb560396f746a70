//! A review of a movie's buttons.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::{Cell, DealReply};
use super::outcome::StartReply;
use super::solution::ReasonReply;
use super::words::{ActionText, BoardText, MomentText, OutcomeWord, PlanText, VerdictWord};
use crate::engine::review::{LostPress, Pause, Review, ReviewedShift, Way};
use crate::engine::solve::Verified;
use crate::engine::start::Start;
use crate::game::Action;

/// The best plan by frames: what `solve` gives, or one that the review found to beat both that and
/// the buttons. With no plan, its figures are null.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewBest)]
struct BestReply {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    shifts: Option<u32>,
    frames: Option<u32>,
    last_press: Option<u32>,
    lower_bound: Option<u32>,
    reason: Option<ReasonReply>,
}

impl From<&Verified> for BestReply {
    fn from(best: &Verified) -> Self {
        let end = best.plan.as_ref().map(|_| &best.transcript.end);
        Self {
            verdict: VerdictWord(best.verdict),
            plan: best.plan.clone().map(PlanText),
            shifts: end.map(|end| end.shifts()),
            frames: end.map(|end| end.frames()),
            last_press: end.and_then(|end| end.last_press()),
            lower_bound: best.lower_bound,
            reason: best.reason.clone().map(Into::into),
        }
    }
}

/// The best plan found from some moment, and its frames from that moment.
#[derive(Serialize, ToSchema)]
#[schema(as = WayOn)]
struct WayReply {
    plan: PlanText,
    frames: u32,
    last_press: Option<u32>,
}

impl From<&Way> for WayReply {
    fn from(Way { plan, end }: &Way) -> Self {
        Self { plan: PlanText(plan.clone()), frames: end.frames(), last_press: end.last_press() }
    }
}

/// One shift that the buttons made.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewStep)]
struct StepReply {
    action: ActionText,
    /// The frame on which it began, counted from the start.
    frame: u32,
    /// The same frame, counted as in the movie.
    movie_frame: u32,
    /// From the end of the shift before to the end of this one's clears, without pauses.
    frames: u32,
    /// The play frames before it that neither moved the cursor nor shifted.
    idle_frames: u32,
    cursor_moves: u32,
    /// How much later the stage can end after it than before it; null where no way on was found.
    lost_frames: Option<i64>,
    /// The board after its clears.
    board: BoardText,
    /// What was best from the end of the shift before.
    best: Option<WayReply>,
    /// False if the review had run out of searches, and judged it by the plans already known.
    searched: bool,
}

impl StepReply {
    fn new(shift: ReviewedShift, first_frame: u32) -> Self {
        let ReviewedShift { played, before, lost_frames, is_searched } = shift;
        Self {
            action: ActionText(Action::Shift(played.shift)),
            frame: played.frame,
            movie_frame: first_frame + played.frame,
            frames: played.end.frames - before.mark.frames,
            idle_frames: played.idle_frames,
            cursor_moves: played.cursor_moves,
            lost_frames,
            board: BoardText(*played.after.board()),
            best: before.way.as_ref().map(Into::into),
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

/// From a press of Start to the next, both included.
#[derive(Serialize, ToSchema)]
#[schema(as = Pause)]
struct PauseReply {
    frame: u32,
    movie_frame: u32,
    frames: u32,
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
    /// The first 1,000. No step is charged for them.
    pauses: Vec<PauseReply>,
    /// The last of those frames with a button down, whether or not the game read it.
    last_press: Option<u32>,
    /// The shifts that ran, for `simulate`; with `W` and `B` too if a line landed.
    plan: PlanText,
    /// False if no plan was found for the buttons' timing among landing lines, so that `plan` has
    /// only the first shifts.
    plan_is_whole: bool,
    /// The same play to the frame, pauses aside; null if no such plan was found.
    timed_plan: Option<PlanText>,
    best: BestReply,
    /// `frames`, or with `until` the last press, less the best plan's: the sum of the steps' losses
    /// and the pauses. Null unless both clear.
    lost_frames: Option<i64>,
    steps: Vec<StepReply>,
    /// The way on, if the lines stop before the stage does.
    rest: Option<WayReply>,
    /// The first 1,000.
    ignored_presses: Vec<IgnoredPress>,
    /// The moment after the last line; null on a bare board, or once the stage has ended.
    state: Option<MomentText>,
    /// The next stage, if this one was cleared and the game goes on.
    next: Option<DealReply>,
}

impl ReviewReply {
    pub fn new(start: &Start, review: &Review) -> Self {
        let Review { playback, spelling, best, rest, .. } = review;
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
            plan: PlanText(spelling.plan.clone()),
            plan_is_whole: spelling.is_whole,
            timed_plan: spelling.timed_plan.clone().map(PlanText),
            best: best.into(),
            lost_frames: review.lost_frames(),
            steps: review.shifts().map(|it| StepReply::new(it, first_frame)).collect(),
            rest: rest.as_ref().map(Into::into),
            ignored_presses: playback.lost_presses.iter().map(ignored).collect(),
            state: end.state().map(MomentText),
            next: end.next().map(Into::into),
        }
    }
}
