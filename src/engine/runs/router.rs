//! Turns a run into its stages.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::stage::{RouteStage, Upcoming};
use super::windows::Neighbours;
use super::{Departure, Steer, Style};
use crate::book::Book;
use crate::engine::Refusal;
use crate::game::{Cursor, Plan, Play, Position, Stage, State};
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

/// Plans for the rest of a stage that has begun: the book's if it has the board, or else a search's.
fn plans_from(moment: Position, style: &Style, control: &Control) -> Result<Vec<Plan>, Refusal> {
    let (book, ready) = (Book::shipped(), Play::from(moment).ready());
    let cursor = ready.cursor().unwrap_or(Cursor::start(ready.board()));
    let mut request = Request::new(*ready.board(), cursor, style.objective);
    let mut plans: Vec<_> = book.plans(ready.board()).cloned().collect();
    if plans.is_empty() {
        book.inform(&mut request);
        let found = solver::alternatives(&request, PLANS_FROM_A_MOMENT, control)?;
        plans.extend(found.plans.into_iter().map(|timed| timed.plan));
    }
    Ok(plans)
}

impl<'a> Router<'a> {
    pub fn new(
        style: Style,
        span: &'a [Stage],
        given: &'a [Plan],
        start: State,
        neighbours: Option<&'a Neighbours>,
        control: &Control,
    ) -> Result<Self, Refusal> {
        let own = span.iter().zip(given).map(|(&stage, plan)| (stage, vec![plan.clone()]));
        let mut own_plans = FxHashMap::from_iter(own);
        if let State::Moment(moment) = start
            && style.steer != Steer::None
            && given.is_empty()
        {
            own_plans.insert(span[0], plans_from(moment, &style, control)?);
        }
        let steering = Steering::new(style.player(), style.last_round, own_plans);
        Ok(Self { style, span, given, neighbours, steering })
    }

    /// A pace below the style's own at which the run gets through, and at one more does not.
    pub fn workable_pace(
        mut self,
        start: Departure,
        control: &Control,
    ) -> Result<Option<u32>, Refusal> {
        let (mut workable, mut too_slow) = (None, self.style.person.pace);
        loop {
            let untried = workable.map_or(0, |pace| pace + 1)..too_slow;
            if untried.is_empty() {
                return Ok(workable);
            }
            let pace = untried.start.midpoint(untried.end);
            self.style.person.pace = pace;
            self.steering.change_player(self.style.player());
            if self.stages(start, control)?.iter().all(|stage| stage.is_cleared) {
                workable = Some(pace);
            } else {
                too_slow = pace;
            }
        }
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
