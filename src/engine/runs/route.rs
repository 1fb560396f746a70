//! A way through several stages.

use serde::Serialize;
use utoipa::ToSchema;

use crate::book::Book;
use crate::engine::Refusal;
use crate::engine::solve::Verified;
use crate::engine::start::Origin;
use crate::game::{Carry, Deal, Evidence, Outcome, Plan, Round, Stage, Transcript};
use crate::replies::deal::DealReply;
use crate::replies::solution::ReasonReply;
use crate::replies::words::{EvidenceWord, PlanText, VerdictWord};
use crate::solver::{Control, Objective};
use crate::steer::Steering;

/// Whether plans may be bent to change which boards come next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Steer {
    #[default]
    None,
    Hurry,
}

impl Steer {
    pub fn name(self) -> &'static str {
        ["none", "hurry"][self as usize]
    }
}

/// How far a run goes and how it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    pub last_round: Round,
    pub objective: Objective,
    pub steer: Steer,
}

impl Style {
    /// How many stages there are from `first` on, if that span can be routed.
    pub fn stages_from(&self, first: Stage) -> Result<usize, Refusal> {
        let round = first.round();
        if round.is_expert() {
            return Err(Refusal::ExpertRound(round));
        }
        if self.last_round.is_expert() {
            return Err(Refusal::ExpertLastRound(self.last_round));
        }
        if self.last_round < round {
            return Err(Refusal::EndsBeforeStart(round));
        }
        let stages = std::iter::successors(Some(first), |stage| stage.next());
        Ok(stages.take_while(|stage| stage.round() <= self.last_round).count())
    }
}

/// A stage of a route: its deal, and how it is played.
#[derive(Clone, Serialize, ToSchema)]
pub struct RouteStage {
    #[serde(flatten)]
    pub deal: DealReply,
    /// Null if no plan clears the board.
    pub plan: Option<PlanText>,
    /// Null for a plan that was given or steered.
    pub verdict: Option<VerdictWord>,
    /// Why the board is not cleared.
    reason: Option<ReasonReply>,
    pub shifts: u32,
    pub frames: u32,
    /// If no line was drawn: the lower of the two timers at the end.
    pub spare_frames: Option<u32>,
    /// If no line was drawn: the idle play frames that can be afforded before every shift.
    pub max_pace: Option<u32>,
    #[serde(skip)]
    cleared: bool,
    #[serde(skip)]
    pub next: Option<Carry>,
}

impl RouteStage {
    fn played(origin: Origin, plan: Option<Plan>, transcript: &Transcript) -> Self {
        let end = &transcript.end;
        Self {
            deal: DealReply::of(origin),
            plan: plan.map(PlanText),
            verdict: None,
            reason: None,
            shifts: end.shifts(),
            frames: end.frames(),
            spare_frames: end.spare_frames(),
            max_pace: transcript.max_pace(),
            cleared: end.outcome() == Outcome::Cleared,
            next: end.next(),
        }
    }

    fn given(origin: Origin, deal: &Deal, plan: Plan) -> Result<Self, Refusal> {
        let refuse = |error| Refusal::GivenPlan { stage: origin.carry.stage, error };
        let transcript = deal.play().transcribe(&plan).map_err(refuse)?;
        let played = Self::played(origin, Some(plan), &transcript);
        let detail = match transcript.end.outcome() {
            Outcome::Cleared => return Ok(played),
            Outcome::Unfinished => format!("the given plan leaves {}", transcript.end.board()),
            Outcome::GameOver => "the given plan ends in a game over".to_owned(),
        };
        Ok(Self { reason: Some(ReasonReply { code: "plan_does_not_clear", detail }), ..played })
    }

    fn solved(origin: Origin, best: Verified) -> Self {
        let played = Self::played(origin, best.plan, &best.transcript);
        Self {
            verdict: Some(VerdictWord(best.verdict)),
            reason: best.reason.map(Into::into),
            ..played
        }
    }
}

/// The first board of a route that is not cleared.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct Blockage {
    pub round: u8,
    pub stage: u8,
}

/// A route's totals, which are null unless it is complete.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = RouteTotals)]
pub struct Totals {
    /// Whether every stage is cleared.
    pub complete: bool,
    pub blocked_at: Option<Blockage>,
    pub shifts: Option<u32>,
    /// The stages' frames added up, without the screens between them.
    pub frames: Option<u32>,
    /// The least of the stages'; null if a line is drawn in any.
    pub max_pace: Option<u32>,
    /// The weakest of the stages'.
    pub evidence: EvidenceWord,
    /// The digest of the book of solved boards that the plans come from.
    book: &'static str,
}

impl Totals {
    fn of(stages: &[RouteStage]) -> Self {
        let blocked = stages.iter().find(|stage| !stage.cleared);
        let complete = blocked.is_none();
        let sum =
            |figure: fn(&RouteStage) -> u32| complete.then(|| stages.iter().map(figure).sum());
        let evidence = stages.iter().map(|stage| stage.deal.evidence.0);
        Self {
            complete,
            blocked_at: blocked.map(|it| Blockage { round: it.deal.round, stage: it.deal.stage }),
            shifts: sum(|stage| stage.shifts),
            frames: sum(|stage| stage.frames),
            max_pace: stages.iter().map(|stage| stage.max_pace).min().flatten(),
            evidence: EvidenceWord(evidence.fold(Evidence::Measured, Ord::min)),
            book: Book::shipped().digest(),
        }
    }
}

/// A run, stage by stage. A blocked one ends with the board that is not cleared.
#[derive(Clone, Serialize, ToSchema)]
pub struct Route {
    #[serde(flatten)]
    pub totals: Totals,
    pub stages: Vec<RouteStage>,
}

/// A run to route.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    origin: Origin,
    style: Style,
    /// The runner's own plans for the first stages.
    given: Vec<Plan>,
    stages: usize,
}

impl Run {
    pub fn new(origin: Origin, style: Style, given: Vec<Plan>) -> Result<Self, Refusal> {
        let stages = style.stages_from(origin.carry.stage)?;
        if given.len() > stages {
            return Err(Refusal::TooManyPlans { given: given.len(), stages });
        }
        Ok(Self { origin, style, given, stages })
    }

    /// A plain route is a few look-ups in the book; a steered one takes a search.
    pub fn is_plain(&self) -> bool {
        self.style.steer == Steer::None
    }

    pub fn route(&self, control: &Control) -> Result<Route, Refusal> {
        self.route_with(&mut Steering::default(), control)
    }

    /// The same route, sooner if `steering` has served other runs through the same stages.
    pub fn route_with(&self, steering: &mut Steering, control: &Control) -> Result<Route, Refusal> {
        let mut stages = Vec::new();
        let mut steered = Vec::new().into_iter();
        let mut next = Some(self.origin);
        while let Some(origin) = next.filter(|_| stages.len() < self.stages) {
            if stages.len() == self.given.len() && !self.is_plain() {
                steered = steering.plans(origin.carry, self.style.last_round, control)?.into_iter();
            }
            let deal = origin.carry.deal();
            let stage = if let Some(plan) = self.given.get(stages.len()) {
                RouteStage::given(origin, &deal, plan.clone())?
            } else {
                let best = Verified::of_deal(&deal, self.style.objective, control)?;
                match steered.next().filter(|plan| Some(plan) != best.plan.as_ref()) {
                    Some(plan) => RouteStage::given(origin, &deal, plan)?,
                    None => RouteStage::solved(origin, best),
                }
            };
            next = stage.next.map(Origin::from);
            stages.push(stage);
        }
        stages.shrink_to_fit();
        Ok(Route { totals: Totals::of(&stages), stages })
    }
}
