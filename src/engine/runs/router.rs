//! Turns a run into its stages.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::chances::MaybeOutlook;
use super::stage::{RouteStage, Upcoming};
use super::windows::Neighbours;
use super::{Steer, Style};
use crate::book::{Book, patterns_of};
use crate::engine::Refusal;
use crate::engine::solve::{Finales, Until, bare};
use crate::game::{Carry, Plan, Play, Position, Speed, Stage, State};
use crate::incoming::{last_press, onward};
use crate::solver::{self, Control};
use crate::steer::{Leg, Opening, OwnPlans, Steering};

/// How many plans steering may choose from in a stage that has begun.
const PLANS_FROM_A_MOMENT: usize = 8;

/// For a run from the menu: its count, and the runs of all counts.
pub(super) type Press<'a> = Option<(u8, &'a Neighbours)>;

/// Routes runs through the same stages in the same style, each sooner than the one before.
pub(super) struct Router<'a> {
    style: Style,
    span: &'a [Stage],
    /// The runner's own plans for the first stages.
    given: &'a [Plan],
    steering: Steering,
    finales: Finales,
}

/// Plans for the rest of a stage that has begun: the book's if it has the board, or else a search's.
fn plans_from(moment: Position, style: &Style, control: &Control) -> Result<Vec<Plan>, Refusal> {
    let (book, ready) = (Book::shipped(), Play::from(moment).ready());
    let mut request = bare::request(&ready, style.objective, style.effort);
    let mut plans: Vec<_> = book.plans(ready.board()).cloned().collect();
    if plans.is_empty() {
        book.inform(&mut request);
        let found = solver::alternatives(&request, PLANS_FROM_A_MOMENT, control)?;
        plans.extend(found.plans.into_iter().map(|timed| timed.plan));
    }
    Ok(plans)
}

/// Plans for any board of a run's last stage: the book's, and others for those that suit a last press.
fn plans_for_finale(stage: Stage, style: &Style, control: &Control) -> Result<Vec<Plan>, Refusal> {
    let boards = Vec::from_iter(patterns_of(stage));
    let mut plans = last_press::for_the_best_of(&boards, style.effort, control)?;
    plans.extend(boards.iter().flat_map(|board| Book::shipped().plans(board)).cloned());
    Ok(plans)
}

impl<'a> Router<'a> {
    pub fn new(
        style: Style,
        span: &'a [Stage],
        given: &'a [Plan],
        start: State,
        outlook: MaybeOutlook,
        control: &Control,
    ) -> Result<Self, Refusal> {
        let own = span.iter().zip(given).map(|(&stage, plan)| (stage, vec![plan.clone()]));
        let mut own_plans = FxHashMap::from_iter(own);
        let has_graph = style.steer != Steer::None && !span[0].round().is_expert();
        if let State::Moment(moment) = start
            && has_graph
            && given.is_empty()
        {
            own_plans.insert(span[0], plans_from(moment, &style, control)?);
        }
        let finale = span.last().copied().filter(|_| style.until == Until::LastPress);
        if let Some(stage) = finale.filter(|_| has_graph && span.len() > given.len().max(1)) {
            own_plans.insert(stage, plans_for_finale(stage, &style, control)?);
        }
        let own_plans = OwnPlans { by_stage: own_plans, finale };
        let steering = Steering::new(style.player(), style.last_round, own_plans, outlook);
        Ok(Self { style, span, given, steering, finales: Finales::default() })
    }

    /// Whether the run from `start` gets through at that pace, and at that speed if one is given.
    pub fn gets_through(
        &mut self,
        (start, menu_count): (State, Option<u8>),
        pace: u32,
        speed: Option<Speed>,
        control: &Control,
    ) -> Result<bool, Refusal> {
        let start = match (start, speed) {
            (State::Start(carry), Some(speed)) => Carry { speed, ..carry }.into(),
            _ => start,
        };
        self.style.person.pace = pace;
        self.steering.change_player(self.style.player());
        let neighbours = menu_count.and(Neighbours::around(start));
        let stages = self.stages(start, menu_count.zip(neighbours.as_ref()), control)?;
        Ok(stages.iter().all(|stage| stage.is_cleared))
    }

    /// Legs from the run's start that serve the counts asked for, if a way was found to its end.
    fn widened_legs(
        &mut self,
        press: Press,
        control: &Control,
    ) -> Result<Option<Rc<[Leg]>>, Refusal> {
        let Some((count, neighbours)) = press.filter(|_| self.style.widen > 1) else {
            return Ok(None);
        };
        let openings = neighbours.windows_of(count, self.style.widen);
        let legs = self.steering.route_from_deals(&openings, control)?;
        Ok((legs.len() == self.span.len()).then_some(legs))
    }

    fn legs(&mut self, from: State, press: Press, control: &Control) -> Result<Rc<[Leg]>, Refusal> {
        let stage = from.stage();
        if stage.round().is_expert() {
            let stages = self.span.iter().filter(|&&it| it >= stage).count();
            let plans = onward::plans(from.play(), stages, self.style.effort, control)?;
            let leg = |plan: Plan| Leg { cued: plan.into(), draws: Default::default() };
            return Ok(plans.into_iter().map(leg).collect());
        }
        let openings = match (from, press) {
            (State::Moment(moment), _) => {
                return Ok(self.steering.route_from_moment(moment, control)?);
            }
            (_, Some((count, it))) if self.style.steer.is_by_hand() => it.preferred_windows(count),
            (State::Start(carry), _) => vec![Opening { carries: vec![carry], narrowness: 0 }],
        };
        Ok(self.steering.route_from_deals(&openings, control)?)
    }

    /// The run's stages, up to the first that is not cleared.
    pub fn stages(
        &mut self,
        start: State,
        press: Press,
        control: &Control,
    ) -> Result<Vec<RouteStage>, Refusal> {
        let style = self.style;
        let mut legs = self.widened_legs(press, control)?;
        let (mut stages, mut next) = (Vec::with_capacity(self.span.len()), Some(start));
        let mut first_leg = 0;
        for place in 0..self.span.len() {
            let Some(from) = next else { break };
            control.check()?;
            let given = self.given.get(place);
            // Own plans need their cues found, but with perfect input are played as they are.
            let steers = style.steer.is_by_hand() || style.steer == Steer::Hurry && given.is_none();
            // Steering begins again after a board that it had no way through.
            let is_spent = legs.as_ref().is_none_or(|legs| place > first_leg + legs.len());
            if steers && is_spent {
                let press = press.filter(|_| place == 0);
                (legs, first_leg) = (Some(self.legs(from, press, control)?), place);
            }
            let upcoming = Upcoming { from, style: &style };
            let is_finale = style.until == Until::LastPress && place + 1 == self.span.len();
            let played = match (legs.as_ref().and_then(|legs| legs.get(place - first_leg)), given) {
                (leg, None) if is_finale => {
                    upcoming.finale(leg.map(|it| &it.cued.plan), &mut self.finales, control)
                }
                (Some(leg), _) => upcoming.steered(leg, control),
                (None, _) if style.steer.is_by_hand() => upcoming.unreached(given, control),
                (None, Some(plan)) => upcoming.given(plan),
                (None, None) => upcoming.solved(control),
            }?;
            next = played.next.map(State::from);
            stages.push(played);
        }
        stages.shrink_to_fit();
        Ok(stages)
    }
}
