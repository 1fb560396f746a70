//! The catalogue of boards, in JSON and for a spreadsheet.

use serde::Serialize;
use utoipa::ToSchema;

use super::runs::StageNumbers;
use super::solution::Alternative;
use super::words::{BoardText, PlanText, StateText, VerdictWord};
use crate::book::Book;
use crate::engine::catalogue::{Appearance, Pattern};
use crate::game::{Deal, Transcript};

/// What `solve` gives the bare board. The plan and its figures are null if no shifts clear it.
#[derive(Serialize, ToSchema)]
struct PatternPlan {
    verdict: VerdictWord,
    plan: Option<PlanText>,
    shifts: Option<u32>,
    frames: Option<u32>,
}

/// A stage that can deal a pattern.
#[derive(Serialize, ToSchema)]
struct PatternStage {
    #[serde(flatten)]
    stage: StageNumbers,
    /// How many of the 256 generator bytes deal the pattern in this stage.
    deals: usize,
}

/// A board that the game can deal, whatever its kinds are called.
#[derive(Serialize, ToSchema)]
#[schema(as = Pattern)]
struct PatternReply {
    /// The pattern with `-` between its rows. It never changes.
    #[schema(examples("HFH-FHF-HFH"))]
    id: String,
    pattern: BoardText,
    width: usize,
    height: usize,
    /// How many kinds of cookie are on the board.
    kinds: usize,
    /// Whether the counts of each kind cannot be split into whole lines, so no shifts clear the board.
    dead: bool,
    fewest_shifts: PatternPlan,
    fewest_frames: PatternPlan,
    /// Every stage of rounds 1 to 10 that can deal it, in the order of play.
    stages: Vec<PatternStage>,
}

impl From<&Pattern> for PatternReply {
    fn from(Pattern { board, best, appearances }: &Pattern) -> Self {
        let [fewest_shifts, fewest_frames] = best.each_ref().map(|(verdict, timed)| PatternPlan {
            verdict: VerdictWord(*verdict),
            plan: timed.as_ref().map(|it| PlanText(it.plan.clone())),
            shifts: timed.as_ref().map(|it| it.shifts),
            frames: timed.as_ref().map(|it| it.frames),
        });
        let stage = |it: &Appearance| PatternStage { stage: it.stage.into(), deals: it.deals };
        Self {
            id: board.to_string().replace('/', "-"),
            pattern: BoardText(*board),
            width: board.width(),
            height: board.height(),
            kinds: board.counts().into_iter().filter(|&count| count > 0).count(),
            dead: board.is_dead(),
            fewest_shifts,
            fewest_frames,
            stages: appearances.iter().map(stage).collect(),
        }
    }
}

/// Boards that the game can deal.
#[derive(Serialize, ToSchema)]
#[schema(as = Patterns)]
pub struct PatternsReply {
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
    /// In the order of the stages that first deal them.
    patterns: Vec<PatternReply>,
}

impl PatternsReply {
    pub fn new<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Self {
        Self { book: Book::shipped().digest(), patterns: patterns.map(Into::into).collect() }
    }

    /// The header and the rows for a spreadsheet.
    pub fn table(&self) -> (&[&str], impl Iterator<Item = impl Serialize>) {
        #[rustfmt::skip]
        const HEADER: &[&str] = &[
            "id", "pattern", "width", "height", "kinds", "dead",
            "fewest_shifts_verdict", "fewest_shifts_plan", "fewest_shifts_shifts", "fewest_shifts_frames",
            "fewest_frames_verdict", "fewest_frames_plan", "fewest_frames_shifts", "fewest_frames_frames",
            "stages",
        ];
        let rows = self.patterns.iter().map(|it| {
            // Without the word, a spreadsheet might take `1-2 16` for a date.
            let words = |PatternStage { stage, deals }: &PatternStage| {
                format!("{}-{} deals {deals}", stage.round, stage.stage)
            };
            let plans = [&it.fewest_shifts, &it.fewest_frames];
            (
                (&it.id, &it.pattern, it.width, it.height, it.kinds, it.dead),
                plans.map(|best| (&best.verdict, &best.plan, best.shifts, best.frames)),
                Vec::from_iter(it.stages.iter().map(words)).join("; "),
            )
        });
        (HEADER, rows)
    }
}

/// One pattern, with a deal of it and more of its plans.
#[derive(Serialize, ToSchema)]
#[schema(as = PatternDetail)]
pub struct PatternDetailReply {
    #[serde(flatten)]
    pattern: PatternReply,
    /// The start of a stage that deals the pattern.
    state: StateText,
    /// The board that `state` deals, which may have other kinds than the pattern.
    board: BoardText,
    /// The book's plans, played from `state`, best first. No two clear the same lines in the same
    /// order.
    alternatives: Vec<Alternative>,
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
}

impl PatternDetailReply {
    pub fn new(pattern: &Pattern, deal: &Deal, alternatives: &[Transcript]) -> Self {
        Self {
            pattern: pattern.into(),
            state: StateText(*deal.carry()),
            board: BoardText(*deal.board()),
            alternatives: alternatives.iter().map(Into::into).collect(),
            book: Book::shipped().digest(),
        }
    }
}
