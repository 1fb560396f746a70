//! Plans each stage of a run.

use std::cmp::Reverse;
use std::rc::Rc;

use super::forecast::Forecast;
use super::given::{GivenPlans, has_plain_cues};
use super::player::{Player, SafeTable};
use super::route::Totals;
use super::stage::{RouteStage, StageBuilder};
use super::windows::MenuStarts;
use crate::book::{Book, patterns_of};
use crate::engine::Refusal;
use crate::engine::solve::{LastPressCache, Until, bare};
use crate::game::{Carry, Plan, Play, Position, Stage, State};
use crate::incoming::{last_press, onward};
use crate::people::CuedPlan;
use crate::solver::{self, Control};
use crate::steer::{Patterns, StagePlan, StartWindow, Steering};

/// How many plans steering may choose from in a stage that has begun.
const PLANS_FROM_A_MOMENT: usize = 8;

/// The run's menu count, and the first deals of all 256 counts. `None` unless it starts at the
/// menu.
pub(super) type FromMenu<'a> = Option<(u8, &'a MenuStarts)>;

/// Routes runs through the same stages for one player. Later runs reuse the work of earlier ones.
pub(super) struct Router<'a> {
    player: Player,
    span: &'a [Stage],
    given: &'a GivenPlans,
    steering: Steering,
    last_presses: LastPressCache,
}

/// Plans for the rest of a stage that has begun: the book's if it has the board, or else a search's.
fn plans_from(moment: Position, player: Player, control: &Control) -> Result<Vec<Plan>, Refusal> {
    let (book, ready) = (Book::shipped(), Play::from(moment).ready());
    let mut request = bare::request(&ready, player.objective(), player.options().effort);
    let mut plans: Vec<_> = book.plans(ready.board()).cloned().collect();
    if plans.is_empty() {
        book.inform(&mut request);
        let found = solver::alternatives(&request, PLANS_FROM_A_MOMENT, control)?;
        plans.extend(found.plans.into_iter().map(|timed| timed.plan));
    }
    Ok(plans)
}

/// Plans for every board of a run's last stage: the book's, and others with an early last press.
fn last_press_plans(stage: Stage, player: Player, control: &Control) -> Result<Vec<Plan>, Refusal> {
    let boards = Vec::from_iter(patterns_of(stage).into_keys());
    let mut plans = last_press::for_best_boards(&boards, player.options().effort, control)?;
    plans.extend(boards.iter().flat_map(|board| Book::shipped().plans(board)).cloned());
    Ok(plans)
}

/// Replaces `stages` by a [rival](Player::rivals) route, if that gets further or is quicker.
pub(super) fn keep_the_best(stages: &mut Vec<RouteStage>, rival: Vec<RouteStage>, player: Player) {
    let rank = |stages: &[RouteStage]| {
        let totals = Totals::of(stages, player);
        (totals.blocked_at.map(Reverse), totals.timed(player.until()), totals.frames)
    };
    if rank(&rival) < rank(stages) {
        *stages = rival;
    }
}

impl<'a> Router<'a> {
    pub fn new(
        player: Player,
        span: &'a [Stage],
        given: &'a GivenPlans,
        start: State,
        table: SafeTable,
        control: &Control,
    ) -> Result<Self, Refusal> {
        let (mut patterns, last) = (Patterns::default(), span[span.len() - 1]);
        // With B, a slower plan than the book's can be the best one after a wait for a line.
        patterns.has_variants = matches!(player, Player::Hurry { .. });
        patterns.last_press_stage = Some(last).filter(|_| player.until() == Until::LastPress);
        given.restrict(&mut patterns, span, start);
        let custom_plans = &mut patterns.custom_plans;
        if player.is_steered() && !last.round().is_expert() {
            if let (State::Moment(moment), []) = (start, &given.plans[..]) {
                custom_plans.insert(span[0], plans_from(moment, player, control)?);
            }
            if player.until() == Until::LastPress && span.len() > given.plans.len().max(1) {
                custom_plans.insert(last, last_press_plans(last, player, control)?);
            }
        }
        let steering = Steering::new(player.style(table), patterns, last.round());
        Ok(Self { player, span, given, steering, last_presses: LastPressCache::default() })
    }

    /// Switches the player. The new one must not need a cost table.
    pub fn set_player(&mut self, player: Player) {
        self.player = player;
        self.steering.set_style(player.style(None));
    }

    /// Plans for the whole run that work on `player.widen()` consecutive menu counts. `None` if
    /// there are none.
    fn widened_plans(
        &mut self,
        menu: FromMenu,
        control: &Control,
    ) -> Result<Option<Rc<[StagePlan]>>, Refusal> {
        let Some((count, starts)) = menu.filter(|_| self.player.widen() > 1) else {
            return Ok(None);
        };
        let windows = starts.windows_of(count, self.player.widen());
        let plans = self.steering.route_from_deals(&windows, control)?;
        Ok((plans.len() == self.span.len()).then_some(plans))
    }

    fn steer(
        &mut self,
        from: State,
        menu: FromMenu,
        control: &Control,
    ) -> Result<Rc<[StagePlan]>, Refusal> {
        if from.stage().round().is_expert() {
            let stages = self.span.iter().filter(|&&it| it >= from.stage()).count();
            let plans = onward::plans(from.play(), stages, self.player.options().effort, control)?;
            return Ok(plans.into_iter().map(Into::into).collect());
        }
        let windows = match (from, menu) {
            (State::Moment(moment), _) => {
                return Ok(self.steering.route_from_moment(moment, control)?);
            }
            (_, Some((count, starts))) if self.player.is_by_hand() => {
                starts.preferred_windows(count)
            }
            (State::Start(carry), _) => {
                vec![StartWindow { carries: vec![carry], missing_counts: 0 }]
            }
        };
        Ok(self.steering.route_from_deals(&windows, control)?)
    }

    /// A person's stage for which steering has no strategy.
    fn unsteered_by_hand(
        &self,
        builder: &StageBuilder,
        given: Option<&CuedPlan>,
        control: &Control,
    ) -> Result<RouteStage, Refusal> {
        let is_dead = builder.from.play().ready().board().is_dead();
        let needs_sampling = |it: &&CuedPlan| is_dead || !has_plain_cues(it, Some(builder.from));
        if let (Player::Safe { runner, .. }, Some(cued)) =
            (self.player, given.filter(needs_sampling))
            && let Some(stage) = builder.sampled(cued, runner)?
        {
            return Ok(stage);
        }
        builder.unsteerable(given, control)
    }

    /// The given plan after `stages` has failed. If it works with perfect input, then it met another
    /// board than its own: this blocks the route at the stage that led there, and returns true.
    fn blame_pace(&self, start: State, stages: &mut [RouteStage]) -> Result<bool, Refusal> {
        let (intended, failed) = (self.given.at_perfect_speed(start), stages.len());
        let Some(last) = stages.last_mut().filter(|_| intended.len() > failed) else {
            return Ok(false);
        };
        if last.next.map(Carry::pattern) == intended[failed - 1].map(Carry::pattern) {
            return Ok(false);
        }
        *last = StageBuilder { from: last.from, player: self.player }.too_slow(
            "new lines appear too soon, and lead to another board than the next given plan's",
        )?;
        Ok(true)
    }

    /// The run's stages, up to the first that is not cleared. A `forecast` gives each its chance.
    pub fn stages(
        &mut self,
        start: State,
        menu: FromMenu,
        mut forecast: Option<&mut Forecast>,
        control: &Control,
    ) -> Result<Vec<RouteStage>, Refusal> {
        let (player, mut plans) = (self.player, self.widened_plans(menu, control)?);
        let (mut stages, mut next, mut first_steered) = (Vec::new(), Some(start), 0);
        for index in 0..self.span.len() {
            let Some(from) = next else { break };
            control.check()?;
            let (given, is_last) = (self.given.plans.get(index), index + 1 == self.span.len());
            // For a person, even the caller's own plans are steered, to find their cues.
            let steers = player.is_by_hand() || player.is_steered() && given.is_none();
            // Steering starts again after a board for which it found no strategy.
            if steers && plans.as_ref().is_none_or(|plans| index > first_steered + plans.len()) {
                plans = Some(self.steer(from, menu.filter(|_| index == 0), control)?);
                first_steered = index;
            }
            let builder = StageBuilder { from, player };
            let stage = match (plans.as_ref().and_then(|it| it.get(index - first_steered)), given) {
                (chosen, None) if is_last && player.until() == Until::LastPress => {
                    let known = chosen.map(|it| it.cued.plan.clone());
                    builder.to_last_press(known, &mut self.last_presses, control)
                }
                (Some(chosen), _) => builder.steered(chosen, self.steering.style(), control),
                (None, _) if player.is_by_hand() => {
                    self.unsteered_by_hand(&builder, given, control)
                }
                (None, Some(plan)) => builder.given(plan),
                (None, None) => builder.solved(control),
            };
            let fails = stage.as_ref().map_or(true, |it| !it.is_cleared());
            if fails
                && given.is_some()
                && player.is_by_hand()
                && self.blame_pace(start, &mut stages)?
            {
                break;
            }
            let mut stage = stage?;
            if let Some(forecast) = forecast.as_mut().filter(|_| stage.is_cleared()) {
                forecast.add(&mut stage, is_last, matches!(player, Player::Safe { .. }));
            }
            next = stage.next.map(State::from);
            stages.push(stage);
            if forecast.as_ref().is_some_and(|it| it.has_stopped()) {
                break;
            }
        }
        stages.shrink_to_fit();
        Ok(stages)
    }
}
