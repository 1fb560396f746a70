//! Boards and plans for a chat: pictures, and emoji.

use utoipa::openapi::{KnownFormat, RefOr, Schema, SchemaFormat};

use crate::api::formats::{Format, Reply, TEXT, typed};
use crate::api::input::parameters::PLAN;
use crate::api::problem::{Code, Problem};
use crate::api::work::Work;
use crate::engine::solve::{Answer, ByHand};
use crate::engine::start::Start;
use crate::game::notation::message::{self, Ending};
use crate::game::{Evidence, Glimpse, Outcome, Transcript};
use crate::people::CuedPlan;
use crate::pictures::{MAX_ARROWS, Picture, PictureError, Story};
use crate::replies::constants::FRAMES_PER_SECOND;
use crate::replies::words::{counted, string_schema};
use crate::solver::Verdict;

/// A picture's bytes, in the OpenAPI document.
pub struct Image;

impl utoipa::ToSchema for Image {}

impl utoipa::PartialSchema for Image {
    fn schema() -> RefOr<Schema> {
        string_schema().format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary))).into()
    }
}

impl From<PictureError> for Problem {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::TooLong { .. } => {
                Self::new(Code::PlanTooLong, error).about(PLAN.spec.name)
            }
            PictureError::Png(_) | PictureError::Gif(_) => Self::internal(),
        }
    }
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Gif)
    }
}

fn still(picture: &Picture, format: Format) -> Reply {
    Ok(match format {
        Format::Svg => typed("image/svg+xml", picture.to_string()),
        _ => typed("image/png", picture.png()?),
    })
}

pub async fn board(work: &Work, board: Glimpse, format: Format) -> Reply {
    match format {
        Format::Emoji => Ok(typed(TEXT, message::of_board(&board))),
        _ => work.costly(move || still(&Picture::of_board(&board), format)).await,
    }
}

/// Where play starts, such as "Stage 4-3, count 120".
fn place(start: &Start) -> String {
    let Some(state) = start.state() else {
        let board = *start.play().board();
        return format!("A {}x{} board", board.width(), board.height());
    };
    let count = start.menu_count.map(|count| format!(", count {count}")).unwrap_or_default();
    let doubt = if state.evidence() == Evidence::Estimated { " (estimated)" } else { "" };
    format!("Stage {}{count}{doubt}", state.stage().short_name())
}

/// What a plan takes, such as "2 shifts, 3.99 s".
fn cost(Transcript { end, .. }: &Transcript) -> String {
    let seconds = f64::from(end.frames()) / FRAMES_PER_SECOND;
    format!("{}, {seconds:.2} s", counted(end.shifts() as usize, "shift"))
}

/// How a plan ends.
struct Conclusion {
    ending: Ending,
    /// What follows the ending on a message's last line.
    detail: String,
    /// A picture's second line of caption.
    caption: String,
}

fn shown(
    start: &Start,
    transcript: &Transcript,
    cued: &CuedPlan,
    Conclusion { ending, detail, caption }: Conclusion,
    (format, arrows): (Format, usize),
) -> Reply {
    let is_timed = cued.cues.is_empty() && cued.plan == transcript.plan();
    let cues = (!is_timed).then(|| cued.cues_among_shifts());
    let story = Story { transcript, cues, caption: [place(start), caption], arrows };
    let board = (*transcript.start.board()).into();
    match format {
        Format::Emoji => {
            Ok(typed(TEXT, message::of_plan(&board, &cued.to_string(), ending, &detail)))
        }
        Format::Gif => Ok(typed("image/gif", story.gif()?)),
        _ => still(&story.strip()?, format),
    }
}

/// A simulated plan as a picture or emoji. `transcript` is the play of `cued`, with its waits.
pub fn outcome(
    start: &Start,
    transcript: &Transcript,
    cued: &CuedPlan,
    format: Format,
    arrows: usize,
) -> Reply {
    let (ending, words) = match transcript.end.outcome() {
        Outcome::Unfinished => (Ending::Unfinished, "not cleared"),
        Outcome::Cleared => (Ending::Cleared, "cleared"),
        Outcome::GameOver => (Ending::GameOver, "game over"),
    };
    let detail = cost(transcript);
    let is_unplayed = transcript.steps.is_empty() && matches!(ending, Ending::Unfinished);
    let caption = if is_unplayed { String::new() } else { format!("{detail}: {words}") };
    shown(start, transcript, cued, Conclusion { ending, detail, caption }, (format, arrows))
}

pub fn solution(start: &Start, Answer { best, by_hand, .. }: &Answer, format: Format) -> Reply {
    let (transcript, unit) = (&best.transcript, best.objective.name());
    let cost = cost(transcript);
    let without_plan = |ending, words: &str| (ending, words.to_lowercase(), words.to_owned());
    let (ending, detail, caption) = match (by_hand, best.verdict) {
        (Some(ByHand::Found(_)), _) => {
            let words = format!("{cost} at the slowest");
            (Ending::BestKnown, words.clone(), words)
        }
        (_, Verdict::Optimal) => {
            (Ending::Optimal, format!("{cost} (fewest {unit})"), format!("{cost}: fewest {unit}"))
        }
        (_, Verdict::BestKnown) => (Ending::BestKnown, cost.clone(), format!("{cost}: best known")),
        (_, Verdict::Impossible) => without_plan(Ending::Impossible, "No shifts alone clear it"),
        (_, Verdict::Unknown) => without_plan(Ending::Unknown, "No plan was found"),
    };
    let cued = match by_hand {
        Some(ByHand::Found(found)) => found.cued.clone(),
        _ => transcript.plan().into(),
    };
    shown(start, transcript, &cued, Conclusion { ending, detail, caption }, (format, MAX_ARROWS))
}
