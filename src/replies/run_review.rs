//! A review of a whole movie.

use serde::Serialize;
use utoipa::ToSchema;

use super::review::{BestReply, ContinuationReply};
use super::words::{
    BoardText, EvidenceWord, MomentText, OutcomeWord, PlanText, SpeedWord, StopCauseWord,
};
use crate::engine::review::Review;
use crate::engine::review::run::{FoundStage, Held, RunReview, Stop, StopCause};
use crate::replies::runs::StageNumbers;

/// The first frames of a stage that fit the movie.
#[derive(Serialize, ToSchema)]
struct FrameRange {
    first: u32,
    last: u32,
}

/// One stage of a movie. `/v1/review` gives each of its shifts, from `state` and `first_frame`.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewedStage)]
struct StageReply {
    round: u8,
    stage: u8,
    board: BoardText,
    state: MomentText,
    evidence: EvidenceWord,
    /// Whether the board was recognised from the input alone, and not predicted by the rules. Its
    /// kinds, its `state` and perhaps its stage's number are then guesses.
    recognised: bool,
    /// The movie's frame that is the stage's first play frame. If several fit, it is the one that
    /// charges the fewest frames: as a rule, the last.
    first_frame: u32,
    /// Null unless several first frames fit. The frames before `first_frame` may be a screen's, and
    /// are not charged.
    first_frame_range: Option<FrameRange>,
    outcome: OutcomeWord,
    /// The shifts that ran, with `W` and `B` too if a line landed.
    plan: PlanText,
    /// Real frames, with any pauses.
    frames: u32,
    paused_frames: u32,
    /// `frames` less the best plan's; null unless both clear.
    lost_frames: Option<i64>,
    /// The part of `lost_frames` that pays for the next deal.
    steering_frames: Option<i64>,
    /// The rest of `lost_frames`, which buys nothing.
    wasted_frames: Option<i64>,
    best: BestReply,
    /// The best plan found that leads to the same next deal as the movie.
    best_same_deal: Option<ContinuationReply>,
}

impl From<(&FoundStage, &Review)> for StageReply {
    fn from((found, review): (&FoundStage, &Review)) -> Self {
        let (stage, playback) = (found.state.stage(), &review.playback);
        let (first, last) = found.first_frames.clone().into_inner();
        Self {
            round: stage.round().number(),
            stage: stage.number(),
            board: BoardText(*playback.start.board()),
            state: MomentText(found.state),
            evidence: EvidenceWord(found.state.evidence()),
            recognised: found.is_recognised,
            first_frame: found.first_frame,
            first_frame_range: (first < last).then_some(FrameRange { first, last }),
            outcome: OutcomeWord(playback.end.outcome()),
            plan: PlanText(review.transcription.plan.clone()),
            frames: playback.frames(),
            paused_frames: playback.paused_frames,
            lost_frames: review.lost_frames(),
            steering_frames: review.steering_frames(),
            wasted_frames: review.wasted_frames(),
            best: review.into(),
            best_same_deal: review
                .best_same_deal()
                .map(|it| ContinuationReply::new(it, playback.start)),
        }
    }
}

/// A likely cause of a stop.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = StopCause)]
struct CauseReply {
    code: StopCauseWord,
    detail: &'static str,
}

/// A stage that the movie does not clear as our rules deal it.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Stop)]
struct StopReply {
    round: u8,
    stage: u8,
    /// The movie's frame after the end of the stage before.
    movie_frame: u32,
    /// The board that our rules deal.
    board: BoardText,
    /// The pattern that the input clears in its place, if one was found.
    played_pattern: Option<BoardText>,
    /// The likeliest first.
    causes: Vec<CauseReply>,
    /// The next stage that was recognised, from which the review goes on.
    resumed_at: Option<StageNumbers>,
}

impl From<(&Stop, Vec<StopCause>)> for StopReply {
    fn from((stop, causes): (&Stop, Vec<StopCause>)) -> Self {
        let cause = |it: StopCause| CauseReply { code: StopCauseWord(it), detail: it.detail() };
        Self {
            round: stop.predicted.stage.round().number(),
            stage: stop.predicted.stage.number(),
            movie_frame: stop.frame,
            board: BoardText(*stop.predicted.deal().board()),
            played_pattern: stop.played.map(BoardText),
            causes: causes.into_iter().map(cause).collect(),
            resumed_at: stop.resumed_at.map(Into::into),
        }
    }
}

/// The first stages of a movie, each of which cleared the board that our rules deal.
#[derive(Serialize, ToSchema)]
#[schema(as = RulesHeld)]
struct HeldReply {
    through: StageNumbers,
    stages: usize,
    /// How many of their boards depend on estimated bytes.
    estimated_stages: usize,
}

/// A movie's stages, what each lost, and how far the movie bears our rules out.
#[derive(Serialize, ToSchema)]
#[schema(as = RunReview)]
pub struct RunReviewReply {
    /// The counts under which the movie plays as reviewed. It is empty unless the movie starts from
    /// the menu.
    menu_counts: Vec<u16>,
    /// The rounds that the movie may start in. The stages are numbered for one of them.
    rounds: Vec<u16>,
    /// The speed that the stages are given at. Plans with waits may not work at another.
    speed: SpeedWord,
    /// The speeds at which the movie plays as reviewed.
    speeds: Vec<SpeedWord>,
    stages: Vec<StageReply>,
    /// The sums over the stages.
    lost_frames: i64,
    steering_frames: i64,
    wasted_frames: i64,
    /// Null if the first stage was recognised, and so confirms nothing.
    held: Option<HeldReply>,
    /// Null if the movie ran out. Otherwise the first of `stops`.
    stopped: Option<StopReply>,
    stops: Vec<StopReply>,
}

impl From<&RunReview> for RunReviewReply {
    fn from(run: &RunReview) -> Self {
        let stops = Vec::from_iter(run.stops().map(StopReply::from));
        let held = |Held { through, stages, estimated_stages }| HeldReply {
            through: through.into(),
            stages,
            estimated_stages,
        };
        Self {
            menu_counts: run.reading.menu_counts.iter().map(|&it| it.into()).collect(),
            rounds: run.reading.rounds.iter().map(|it| it.number().into()).collect(),
            speed: SpeedWord(run.reading.speed()),
            speeds: run.reading.speeds.iter().copied().map(SpeedWord).collect(),
            stages: run.stages().map(Into::into).collect(),
            lost_frames: run.total(Review::lost_frames),
            steering_frames: run.total(Review::steering_frames),
            wasted_frames: run.total(Review::wasted_frames),
            held: run.held().map(held),
            stopped: stops.first().cloned(),
            stops,
        }
    }
}
