//! Following a run as it is played: the boards that may come next, and what to play on each. A
//! *start* is a `Carry` that the stage may begin from. Many starts deal the same board.

use std::sync::Arc;

use super::forecast::{MIN_LISTED_CHANCE, set_budget_for};
use super::given::has_plain_cues;
use super::hypotheses::hidden_starts;
use super::player::Player;
use super::route::Route;
use super::run::Run;
use super::stage::SAMPLED_PLAYS;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::engine::solve::{Cause, Obstacle};
use crate::game::{
    Board, Carry, Cookie, Evidence, Generator, Glimpse, Odds, Plan, Round, Stage, State,
};
use crate::incoming::Progress;
use crate::people::{CuedPlan, Runner};
use crate::solver::Control;
use crate::steer::safe::{
    Advice, Advisor, Belief, CostTable, CostTableKey, Predictor, SheetStage, Tuning,
};
use crate::trail::Trail;

/// The least chance that is given to unexpected starts, so that no board is ever ruled out.
const MIN_UNEXPECTED_CHANCE: f32 = 1e-7;
/// The chance of each menu count that is outside the spread that the runner gave.
const FAR_MISS_CHANCE: f32 = 1e-7;
/// A plan's example is looked for among this many of the likeliest starts.
const MAX_EXAMPLE_STARTS: usize = 64;
/// A board with a lower chance than this gets a quicker prediction.
const UNLIKELY: f32 = 0.02;

/// A run that is about to meet a stage, and what the runner sees of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FollowQuestion {
    trail: Trail,
    /// At a run's first stage, the frames by which the press may have missed either way.
    spread: Option<u8>,
    odds: Odds,
    seen: Option<Glimpse>,
    /// The runner's own plan for this stage.
    own_plan: Option<CuedPlan>,
}

/// A board that may come.
pub struct NextBoard {
    pub board: Board,
    pub chance: f32,
    pub evidence: Evidence,
    pub cued: Option<CuedPlan>,
    pub clear_chance: f32,
    /// A likely start that deals the board, and the runner's typical play of the plan from it.
    pub example: Option<(State, Plan)>,
    /// For a dead board: shifts to play while waiting for new cookies.
    pub progress: Option<Progress>,
    /// The trail for the next stage. `None` after the last stage.
    pub trail: Option<Trail>,
}

pub struct NextBoards {
    pub stage: Stage,
    pub last_round: Round,
    /// The boards, the likeliest first.
    pub boards: Vec<NextBoard>,
    /// Why no board is listed.
    pub reason: Option<Obstacle>,
}

impl FollowQuestion {
    /// A run at the stage of `start`. `press` is the menu count aimed at and the frames by which it
    /// may have been missed, or `None` if nothing is known of the earlier play.
    pub fn new(
        start: Carry,
        press: Option<(u8, u8)>,
        runner: Runner,
        margin: u8,
        last_round: Round,
    ) -> Result<Self, Refusal> {
        super::span(start.stage, last_round, false)?;
        let sheet = press.map(|(count, _)| (start.stage.round(), count));
        // A start with a chance of 0 only names the stage: the real start may be any.
        let trail = Trail { runner, margin, last_round, sheet, starts: vec![(start, 0)] };
        Ok(Self { spread: press.map(|(_, spread)| spread), ..Self::from_trail(trail, start.odds) })
    }

    pub fn from_trail(trail: Trail, odds: Odds) -> Self {
        Self { trail, spread: None, odds, seen: None, own_plan: None }
    }

    /// Adds what the runner sees of the board, which may be its top rows alone.
    pub fn with_seen(self, seen: Option<Glimpse>) -> Self {
        let height = self.start().stage.layout().height;
        Self { seen: seen.map(|seen| seen.with_height(height)), ..self }
    }

    pub fn with_own_plan(self, own_plan: Option<CuedPlan>) -> Self {
        Self { own_plan, ..self }
    }

    pub fn stage(&self) -> Stage {
        self.start().stage
    }

    /// The run's first stage, or the game's if that is not known.
    pub fn first_stage(&self) -> Stage {
        self.trail.sheet.map_or(Stage::FIRST, |(round, count)| self.pressed_at(round, count).stage)
    }

    /// Any one start of the stage, for the fields that all its starts share.
    fn start(&self) -> Carry {
        self.trail.starts[0].0.with_odds(self.odds)
    }

    pub fn table_key(&self) -> CostTableKey {
        let Trail { runner, margin, last_round, .. } = self.trail;
        CostTableKey {
            tuning: Tuning::new(runner, margin),
            speed: self.start().speed,
            odds: self.odds,
            last_round,
        }
    }

    fn pressed_at(&self, round: Round, count: u8) -> Carry {
        Carry::from_menu(count, round, self.start().speed).with_odds(self.odds)
    }

    /// Our route that the runner has learnt, unless they have a plan of their own.
    pub fn sheet(&self) -> Result<Option<Run>, Refusal> {
        let player =
            Player::Safe { widen: 1, runner: self.trail.runner, margin: self.trail.margin };
        let run = |(round, count)| {
            let from = self.pressed_at(round, count).into();
            Run::new(from, Some(count), player, self.trail.last_round, Default::default())
        };
        self.trail.sheet.filter(|_| self.own_plan.is_none()).map(run).transpose()
    }

    /// The starts that are expected, with their chances.
    fn expected(&self) -> Vec<(Carry, f32)> {
        let Some(((round, aim), spread)) = self.trail.sheet.zip(self.spread) else {
            let starts = self.trail.starts();
            return starts.map(|(it, chance)| (it.with_odds(self.odds), chance)).collect();
        };
        let within = (1.0 - 256.0 * FAR_MISS_CHANCE) / (2.0 * f32::from(spread) + 1.0);
        let press = |miss: i8| {
            let chance = if miss.unsigned_abs() <= spread { within } else { FAR_MISS_CHANCE };
            (self.pressed_at(round, aim.wrapping_add_signed(miss)), chance)
        };
        (i8::MIN..=i8::MAX).map(press).collect()
    }

    /// Every start with this `generator`, and its chance, when the earlier play is unknown. They
    /// differ in the wild slot and in the two column slots that a setup reads. We assume that each
    /// of those is empty 70% of the time.
    fn any_starts(&self, generator: Generator) -> Vec<(Carry, f32)> {
        let kinds = Cookie::ALL[..Cookie::DEALT_KINDS].iter().map(|&it| (Some(it), 0.06));
        let contents = Vec::from_iter([(None, 0.7)].into_iter().chain(kinds));
        let top = 8 - self.start().stage.layout().height;
        // Slots 0 and 1 are assumed empty: only a board that grew to 7 rows, which is rare, fills
        // one.
        let slots = [top, top - 1].into_iter().filter(|&slot| slot > 1);
        hidden_starts(Carry { generator, ..self.start() }, slots, &contents)
    }

    /// Each board to list, with the starts that may have dealt it. The chances add up to at most 1.
    fn beliefs(&self, seconds: f32) -> Vec<(Board, Belief)> {
        let expected = self.expected();
        let unexpected =
            (1.0 - expected.iter().map(|it| it.1).sum::<f32>()).max(MIN_UNEXPECTED_CHANCE) / 256.0;
        let generators = (0..=u8::MAX).map(Generator);
        let boards = Vec::from_iter(
            generators.map(|generator| *Carry { generator, ..self.start() }.deal().board()),
        );
        let board_of = |carry: &Carry| boards[usize::from(carry.generator.0)];

        let mut chances = std::collections::BTreeMap::<Board, f32>::new();
        boards.iter().for_each(|&board| *chances.entry(board).or_default() += unexpected);
        for (carry, chance) in &expected {
            *chances.entry(board_of(carry)).or_default() += chance;
        }
        chances.retain(|board, _| self.seen.as_ref().is_none_or(|seen| seen.fits(board)));
        let whole: f32 = chances.values().sum();
        // Once the runner has entered two rows, every board that fits is listed, however unlikely.
        let lists_all = self.seen.as_ref().is_some_and(|seen| seen.known() >= 2 * seen.size().0);
        chances.retain(|_, chance| lists_all || *chance >= MIN_LISTED_CHANCE * whole);

        let belief = |(board, chance): (Board, f32)| {
            let mut starts =
                Vec::from_iter(expected.iter().copied().filter(|it| board_of(&it.0) == board));
            // Unexpected starts are left out if they are a negligible part of the board's chance.
            let others = (0..=u8::MAX)
                .filter(|&it| boards[usize::from(it)] == board && unexpected > chance / 1e3);
            let others = others.flat_map(|generator| self.any_starts(Generator(generator)));
            starts.extend(others.map(|(carry, share)| (carry, share * unexpected)));
            let starts =
                starts.into_iter().map(|(carry, chance)| (State::from(carry), chance / whole));
            (board, Belief { starts: starts.collect(), seconds })
        };
        let mut beliefs = Vec::from_iter(chances.into_iter().map(belief));
        let is_aimed_at =
            |board: &Board| self.spread.is_some() && *board == board_of(&self.start());
        let rank = |(board, belief): &(Board, Belief)| {
            ((belief.chance() * 1e5).round() as u32, is_aimed_at(board))
        };
        beliefs.sort_by_cached_key(|it| std::cmp::Reverse(rank(it)));
        beliefs
    }

    fn trail_after(&self, next: &Belief) -> Option<Trail> {
        let (start, round_seconds) = (self.start(), next.seconds.round() as u16);
        let stage = self.table_key().stage_after(start.stage)?;
        let evidence = start.evidence.min(self.odds.evidence(start.stage));
        // The chances are shaved so that rounding cannot make them add up to more than 1.
        let carry = |(state, chance): &(State, f32)| {
            Some((Carry { round_seconds, evidence, ..state.carry()? }, *chance * 0.999_99))
        };
        let unknown = (Carry { stage, evidence, round_seconds: 0, ..start }, 0.0);
        let starts = next.starts.iter().filter_map(carry);
        Some(self.trail.with_starts(starts.chain(next.starts.is_empty().then_some(unknown))))
    }

    fn example(&self, belief: &Belief, cued: &CuedPlan) -> Option<(State, Plan)> {
        let (round_seconds, mut starts) = (belief.seconds.round() as u16, belief.starts.clone());
        starts.sort_by(|one, other| other.1.total_cmp(&one.1));
        starts.iter().take(MAX_EXAMPLE_STARTS).find_map(|(start, _)| {
            let start = State::from(Carry { round_seconds, ..start.carry()? });
            Some((start, self.trail.runner.typical_plan(&start.play(), cued, |_| true)?))
        })
    }

    /// The runner's own plan and its outcome, if it clears the board of `belief`.
    fn own_advice(&self, belief: &Belief, predictor: &mut Predictor) -> Option<Advice> {
        let cued = self.own_plan.as_ref()?;
        let mut plays = belief.starts.iter().take(MAX_EXAMPLE_STARTS).map(|it| it.0.play());
        plays.find_map(|play| play.cleared_by(&cued.with_waits(play)))?;
        let predicted = has_plain_cues(cued, None).then(|| predictor.predict(belief, cued));
        let outcome =
            predicted.flatten().unwrap_or_else(|| predictor.sample(belief, cued, SAMPLED_PLAYS));
        Some(Advice { cued: Some(cued.clone()), outcome, progress: None })
    }

    fn obstacle(&self) -> Option<Obstacle> {
        let (stage, (width, height)) = (self.start().stage, self.seen.as_ref()?.size());
        let layout = stage.layout();
        Some(if (width, height) == (layout.width, layout.height) {
            let detail = format!("{stage} never deals these cookies; check them, and the stage");
            Obstacle { code: Cause::NoRunFits, detail }
        } else {
            let detail = format!(
                "{stage} deals a board {} wide and {} tall; give whole rows of it, from the top",
                layout.width, layout.height
            );
            Obstacle { code: Cause::WrongSize, detail }
        })
    }
}

fn sheet_stage(sheet: &Route, stage: Stage) -> Option<SheetStage> {
    let mut rest = sheet.stages.iter().skip_while(|it| it.from.stage() != stage);
    let (own, next) = (rest.next()?, rest.next().map(|next| next.board.canonical()));
    Some(SheetStage {
        pattern: own.board.canonical(),
        cued: own.cued()?.clone(),
        next: next.zip(own.chance),
    })
}

/// The runner's cost table, and the route that they have learnt.
type Inputs = (Arc<CostTable>, Option<Arc<Route>>);

impl Search<Inputs> for FollowQuestion {
    type Answer = NextBoards;

    fn run(&self, (table, sheet): &Inputs, control: &Control) -> Result<NextBoards, Refusal> {
        let start = self.start();
        let mut advisor = Advisor::new(Predictor::new(self.trail.runner), table.clone());
        let sheet = sheet.as_ref().and_then(|sheet| sheet_stage(sheet, start.stage));
        let known_seconds = Some(f32::from(start.round_seconds)).filter(|&it| it > 0.0);
        let mut boards = Vec::new();
        let seconds = known_seconds.unwrap_or(advisor.typical_seconds(start.stage));
        for (board, belief) in self.beliefs(seconds) {
            let (chance, evidence) = (belief.chance(), start.evidence);
            set_budget_for(chance, control);
            // The likeliest boards come first. A slow runner may have over a hundred unlikely ones.
            if chance < UNLIKELY {
                advisor.predictor.coarsen();
            }
            let belief = belief.normalised();
            let Advice { mut cued, mut outcome, progress } =
                match self.own_advice(&belief, &mut advisor.predictor) {
                    Some(advice) => advice,
                    None => advisor.advise(&belief, sheet.as_ref(), control)?,
                };
            let mut example = cued.as_ref().and_then(|cued| self.example(&belief, cued));
            // For a runner with almost no chance, a line may land during every wait for the plan's
            // cues. The shifts are then offered alone, if some play of them clears the board.
            if let Some(failed) = cued.take_if(|_| example.is_none()) {
                let shifts = CuedPlan::from(failed.plan);
                example = self.example(&belief, &shifts);
                cued = example.is_some().then_some(shifts);
                let predicted = cued.as_ref().and_then(|it| advisor.predictor.predict(&belief, it));
                outcome = predicted.unwrap_or_default();
            }
            let (clear_chance, trail) = (outcome.clear_chance, self.trail_after(&outcome.next));
            boards.push(NextBoard {
                board,
                chance,
                evidence,
                cued,
                clear_chance,
                example,
                progress,
                trail,
            });
        }
        let reason = self.obstacle().filter(|_| boards.is_empty());
        Ok(NextBoards { stage: start.stage, last_round: self.trail.last_round, boards, reason })
    }

    /// The search is short if the menu count, an earlier stage or a row of the board is known.
    /// Otherwise the answer may list dozens of dead boards, each needing a search.
    fn length(&self) -> Length {
        let (_, top_chance) = self.trail.starts[0];
        let has_a_row = self.seen.as_ref().is_some_and(|it| it.known() >= it.size().0);
        Length::short_if(self.spread.is_some() || top_chance > 0 || has_a_row)
    }

    fn key_bytes(&self) -> usize {
        self.own_plan.as_ref().map_or(0, CuedPlan::heap_bytes)
    }

    fn heap_bytes(found: &NextBoards) -> usize {
        let trail =
            |it: &NextBoard| it.trail.as_ref().map_or(0, |trail| size_of_val(&trail.starts[..]));
        let bytes = |it: &NextBoard| {
            size_of_val(it)
                + it.cued.as_ref().map_or(0, CuedPlan::heap_bytes)
                + trail(it)
                + it.example.as_ref().map_or(0, |(_, plan)| size_of_val(plan.actions()))
        };
        found.boards.iter().map(bytes).sum()
    }
}
