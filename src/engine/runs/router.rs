//! Turns a run into its stages.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::stage::{RouteStage, Upcoming};
use super::windows::Neighbours;
use super::{Departure, Steer, Style};
use crate::engine::Refusal;
use crate::game::{Cursor, Plan, Position, Stage, State};
use crate::solver::{self, Control, Request};
use crate::steer::{Leg, Opening, Steering};

/// How many plans steering may choose from in a stage that has begun.
const PLANS_FROM_A_MOMENT: usize = 8;

/// Routes runs through the same stages in the same style, each sooner than the one before.
pub(super) struct Router<'a> {
    style: Style,
    span: &'a [Stage],
    /// The runner's own plans for the first stages.
    given: &'a [Plan],
    /// For runs from the menu.
    neighbours: Option<&'a Neighbours>,
    steering: Steering,
}

/// Plans for the rest of a stage that has begun, which steering cannot take from the book.
pub(super) fn plans_from(
    moment: Position,
    style: &Style,
    control: &Control,
) -> Result<Vec<Plan>, Refusal> {
    let ready = State::Moment(moment).play().ready();
    let cursor = ready.cursor().unwrap_or(Cursor::start(ready.board()));
    let request = Request::new(*ready.board(), cursor, style.objective);
    let found = solver::alternatives(&request, PLANS_FROM_A_MOMENT, control)?;
    Ok(found.plans.into_iter().map(|timed| timed.plan).collect())
}

impl<'a> Router<'a> {
    /// `first_plans` are those for the first stage, if it has begun.
    pub fn new(
        style: Style,
        span: &'a [Stage],
        given: &'a [Plan],
        first_plans: Option<Vec<Plan>>,
        neighbours: Option<&'a Neighbours>,
    ) -> Self {
        let mut own_plans = FxHashMap::from_iter(first_plans.map(|plans| (span[0], plans)));
        own_plans.extend(span.iter().zip(given).map(|(&stage, plan)| (stage, vec![plan.clone()])));
        let steering = Steering::new(style.player(), style.last_round, own_plans);
        Self { style, span, given, neighbours, steering }
    }

    /// Legs from the run's start that serve the counts asked for, if a way was found to its end.
    fn widened_legs(
        &mut self,
        from: Departure,
        control: &Control,
    ) -> Result<Option<Rc<[Leg]>>, Refusal> {
        let Some((count, neighbours)) = from.menu_count.zip(self.neighbours) else {
            return Ok(None);
        };
        if self.style.widen <= 1 {
            return Ok(None);
        }
        let openings = neighbours.windows_of(count, self.style.widen);
        let legs = self.steering.route_from_deals(&openings, control)?;
        Ok((legs.len() == self.span.len()).then_some(legs))
    }

    fn legs(&mut self, from: Departure, control: &Control) -> Result<Rc<[Leg]>, Refusal> {
        let openings = match (from.state, from.menu_count.zip(self.neighbours)) {
            (State::Moment(moment), _) => {
                return Ok(self.steering.route_from_moment(moment, control)?);
            }
            (_, Some((count, it))) if self.style.steer == Steer::Cues => {
                it.preferred_windows(count)
            }
            (State::Start(carry), _) => vec![Opening { carries: vec![carry], cost: 0 }],
        };
        Ok(self.steering.route_from_deals(&openings, control)?)
    }

    /// The run's stages, up to the first that is not cleared.
    pub fn stages(
        &mut self,
        start: Departure,
        control: &Control,
    ) -> Result<Vec<RouteStage>, Refusal> {
        let style = self.style;
        let mut legs = self.widened_legs(start, control)?;
        let (mut stages, mut next) = (Vec::with_capacity(self.span.len()), Some(start));
        let mut first_leg = 0;
        for place in 0..self.span.len() {
            let Some(from) = next else { break };
            control.check()?;
            let given = self.given.get(place);
            // Own plans need their cues found, but with perfect input are played as they are.
            let steers =
                style.steer == Steer::Cues || style.steer == Steer::Hurry && given.is_none();
            // Steering begins again after a board that it had no way through.
            let is_spent = legs.as_ref().is_none_or(|legs| place > first_leg + legs.len());
            if steers && is_spent {
                (legs, first_leg) = (Some(self.legs(from, control)?), place);
            }
            let upcoming = Upcoming { from, style: &style };
            let played = match (legs.as_ref().and_then(|legs| legs.get(place - first_leg)), given) {
                (Some(leg), _) => upcoming.steered(leg, control),
                (None, _) if style.steer == Steer::Cues => upcoming.unreached(given, control),
                (None, Some(plan)) => upcoming.given(plan),
                (None, None) => upcoming.solved(control),
            }?;
            next = played.next.map(Departure::from);
            stages.push(played);
        }
        stages.shrink_to_fit();
        Ok(stages)
    }
}
