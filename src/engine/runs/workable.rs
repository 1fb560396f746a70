//! What would work for a runner who is unlikely to keep to their sheet: a shorter `think`, or a
//! slower speed.
//!
//! Each try may need another cost table, so the caller runs the tries, and can share their tables.

use super::forecast::Forecast;
use super::player::{Player, SafeTable};
use super::route::{EVEN_CHANCE, Route};
use super::run::Run;
use crate::engine::Refusal;
use crate::engine::search::{Length, Search};
use crate::engine::solve::Cause;
use crate::game::Speed;
use crate::people::Runner;
use crate::solver::Control;
use crate::steer::safe::{CostTableKey, Predictor};

/// About the largest `think` that works for rounds 1 to 10. The search starts here, where the cost
/// tables are dearest. Those of the shorter runs that allow more are quick to make.
const USUAL_LIMIT: u16 = 32;
/// The search stops once it knows the largest `think` to one part in this many.
const PRECISION: u16 = 14;

/// Asks how many stages of a safe run have a `chance_so_far` of at least one half.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reach(Run);

impl Reach {
    pub fn table_key(&self) -> Option<CostTableKey> {
        self.0.table_key()
    }
}

impl Search<SafeTable> for Reach {
    type Answer = usize;

    fn run(&self, table: &SafeTable, control: &Control) -> Result<usize, Refusal> {
        let Self(run) = self;
        let mut predictor = Predictor::new(run.player.runner().unwrap_or_default());
        let mut forecast = Forecast::new(&mut predictor, run.from);
        forecast.stops_below = EVEN_CHANCE;
        let (mut router, starts) = (run.router(run.player, table, control)?, run.menu_starts());
        match router.stages(run.from, run.menu(&starts), Some(&mut forecast), control) {
            // For another runner, a given plan may meet a board that it does not fit.
            Err(Refusal::GivenPlan { .. }) => Ok(0),
            stages => Ok(stages?.iter().take_while(|it| it.is_within_reach()).count()),
        }
    }

    fn length(&self) -> Length {
        self.0.length()
    }

    fn heap_bytes(_: &usize) -> usize {
        0
    }

    fn key_bytes(&self) -> usize {
        self.0.key_bytes()
    }
}

/// Looks for the largest `think` that works, given one that fails. It steps away from its first try
/// in growing steps until it has a `think` on each side, and then bisects.
struct ThinkSearch {
    works: Option<u16>,
    fails: u16,
    tries: u32,
}

impl ThinkSearch {
    fn next_try(&self) -> Option<u16> {
        let parts = match self.tries {
            0 | 1 => 8,
            2 => 4,
            _ => 2,
        };
        let step = |from: u16| (from / parts).max(1);
        match self.works {
            None if self.fails == *Runner::THINK.start() => None,
            None => Some((self.fails - step(self.fails)).min(USUAL_LIMIT)),
            Some(works) if self.fails - works <= (works / PRECISION).max(1) => None,
            Some(works) => Some(works.midpoint(self.fails).min(works + step(works))),
        }
    }

    fn record(&mut self, think: u16, works: bool) {
        self.tries += 1;
        if works { self.works = Some(think) } else { self.fails = think }
    }
}

/// If `route` is the safe route of `run` and has less than an even chance, adds what would work, and
/// names the runner as the cause if a better one gets further. `reach` answers each try.
pub async fn add_advice<E, F: Future<Output = Result<usize, E>>>(
    route: &mut Route,
    run: &Run,
    reach: impl Fn(Reach) -> F,
) -> Result<(), E> {
    let Player::Safe { widen, runner, margin } = run.player else { return Ok(()) };
    if route.totals().chance.is_some_and(|chance| chance >= EVEN_CHANCE) {
        return Ok(());
    }
    let reach_of = |runner, margin, speed| {
        reach(Reach(run.changed(Player::Safe { widen, runner, margin }, speed)))
    };

    let played = route.stages.len();
    if let Some(reason) = route.stages.last_mut().and_then(|last| last.reason.as_mut())
        && reason.code != Cause::TooSlow
    {
        let better = (runner.at_least_as_good_as(Runner::default()), Runner::DEFAULT_MARGIN);
        if played == 1
            || better == (runner, margin)
            || reach_of(better.0, better.1, None).await? < played
        {
            return Ok(());
        }
        run.player.blame(reason);
    }

    let (stages, speed) = (run.span().len(), run.from.carry().map(|it| it.speed));
    for slower in Speed::ALL.into_iter().rev().filter(|&it| Some(it) < speed) {
        if reach_of(runner, margin, Some(slower)).await? == stages {
            route.remedy.speed = Some(slower);
            break;
        }
    }
    // With no margin, each try would need a table of its own. A standard runner's is nearly as good.
    let shared_margin = margin.max(1);
    let mut search = ThinkSearch { works: None, fails: runner.think, tries: 0 };
    while let Some(think) = search.next_try() {
        let reached = reach_of(Runner { think, ..runner }, shared_margin, None).await?;
        search.record(think, reached == stages);
    }
    route.remedy.think = search.works;

    if let Some(reason) = route.stages.last_mut().and_then(|last| last.reason.as_mut()) {
        reason.detail += &match route.remedy.words() {
            Some(words) => format!("; with {words} half of all runs keep to the sheet"),
            None => {
                "; no think is quick enough, so try fewer slips, a smaller walk or fewer rounds"
                    .to_owned()
            }
        };
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{PRECISION, ThinkSearch};

    #[test]
    fn the_search_ends_just_below_any_limit_in_a_few_tries() {
        for (limit, own) in (0..300).flat_map(|it| [it + 1, it + 9, 1_000].map(|own| (it, own))) {
            let mut search = ThinkSearch { works: None, fails: own, tries: 0 };
            while let Some(think) = search.next_try() {
                search.record(think, think <= limit);
            }
            let found = search.works.unwrap_or(0);
            assert!(found <= limit && limit - found <= limit / PRECISION, "{found} for {limit}");
            assert!(search.tries <= 12, "{} tries for {limit}", search.tries);
        }
    }
}
