//! What the rest of a run costs one runner from every setup, worked out backward from its end.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::durations::Durations;
use super::shortlist::{Candidate, shortlist};
use super::{LEAST_CHANCE, price_of};
use crate::game::supply::{Slots, Supply};
use crate::game::{Board, Carry, Cookie, Generator, Odds, Round, Speed, Stage};
use crate::people::{CuedPlan, Runner};
use crate::solver::{Cancelled, Control};
use crate::steer::clock::{Countdowns, PERIOD};
use crate::steer::patterns::{Patterns, Way};
use crate::steer::setup::Setup;
use crate::steer::setups::{SetupId, Setups};
use crate::steer::track::Draws;

/// More than any stage costs. A run that is blocked pays it for every stage that it misses.
const MISSED_STAGE: u32 = 200_000;
/// A time on the round's clock that is this near the usual one is taken for it, so that the
/// outlook's shortlists serve.
const NEARLY_USUAL: u32 = 40;

type Shortlists = FxHashMap<(Board, Countdowns), Arc<[Candidate]>>;

/// All that an [`Outlook`] depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub runner: Runner,
    pub speed: Speed,
    pub odds: Odds,
    pub last_round: Round,
}

impl Terms {
    pub fn stage_after(&self, stage: Stage) -> Option<Stage> {
        stage.next().filter(|next| next.round() <= self.last_round)
    }
}

/// All of a stage's start that can change the stages after it, if no line lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Luck(Stage, Board, Generator, [Cookie; Cookie::DEALT_KINDS], Slots);

impl Luck {
    fn of(setup: &Setup) -> Self {
        let Supply { stage, dealer, column_slots, .. } = setup.supply;
        Self(stage, setup.board, dealer.generator, dealer.kinds, column_slots)
    }
}

/// The table that all of one runner's routes share.
pub struct Outlook {
    pub terms: Terms,
    /// The mean frames to the end, and the price of the risk.
    costs: FxHashMap<Luck, u32>,
    /// For the starts of stages, by pattern.
    shortlists: Shortlists,
}

impl Outlook {
    /// Starts from every generator byte in every stage, and takes in all that those lead to.
    pub fn new(terms: Terms, control: &Control) -> Result<Self, Cancelled> {
        let (costs, shortlists) = Default::default();
        let mut foresight = Foresight::new(Arc::new(Self { terms, costs, shortlists }));
        let mut setups = Setups::new(Patterns::default());
        let stages = std::iter::successors(Some(Stage::FIRST), |&stage| terms.stage_after(stage));
        for stage in Vec::from_iter(stages).into_iter().rev() {
            for generator in (0..=u8::MAX).map(Generator) {
                control.check()?;
                let id =
                    setups.dealt(Carry::new(stage, terms.speed, generator).with_odds(terms.odds));
                foresight.cost(&mut setups, id);
            }
        }
        let by_board = |((pattern, timers), list)| ((setups.patterns[pattern].board, timers), list);
        let shortlists = foresight.shortlists.into_iter().map(by_board).collect();
        Ok(Self { terms, costs: foresight.costs, shortlists })
    }

    pub fn heap_bytes(&self) -> usize {
        let candidates = self.shortlists.values().flat_map(|list| list.iter());
        size_of::<(Luck, u32)>() * self.costs.capacity()
            + candidates.map(|it| size_of_val(it) + size_of_val(&*it.endings)).sum::<usize>()
    }
}

/// A way through one setup.
#[derive(Clone, Copy)]
pub struct Choice {
    /// Its cost has the price of the risk in it.
    pub way: Way,
    pub frames: u32,
    /// The likeliest next stage, unless the run ends, and draws that lead there.
    pub next: Option<SetupId>,
    pub draws: Draws,
    /// Of that stage, or else of clearing this one.
    pub chance: f32,
}

impl Choice {
    pub fn is_feasible(&self) -> bool {
        self.chance >= LEAST_CHANCE
    }

    pub fn cued(&self, setups: &Setups, id: SetupId) -> CuedPlan {
        let mut cues = self.way.draws.cues(&setups[id].clock.timers);
        // To wait for the second line is to wait for the first too.
        if matches!(cues[..], [first, second] if first.place == second.place) {
            cues.remove(0);
        }
        CuedPlan { plan: setups.pattern(id).track(self.way).plan.clone(), cues }
    }
}

/// An outlook, and what one request adds to it.
pub struct Foresight {
    outlook: Arc<Outlook>,
    durations: Durations,
    shortlists: FxHashMap<(usize, Countdowns), Arc<[Candidate]>>,
    costs: FxHashMap<Luck, u32>,
}

impl Foresight {
    pub fn new(outlook: Arc<Outlook>) -> Self {
        let (durations, (shortlists, costs)) =
            (Durations::new(outlook.terms.runner), Default::default());
        Self { outlook, durations, shortlists, costs }
    }

    pub fn terms(&self) -> Terms {
        self.outlook.terms
    }

    /// A guess at the round's clock when `stage` begins, for runs whose past is not known.
    pub fn usual_seconds(&self, stage: Stage) -> u32 {
        let earlier = stage.round().stages().take_while(|&it| it < stage).map(Stage::layout);
        let cells: usize = earlier.map(|it| it.width * it.height).sum();
        // A cookie takes about 15 frames to clear, and a quarter of a shift.
        (cells as f32 * (15.0 + self.durations.usual_shift() / 4.0) / 60.0) as u32
    }

    /// The time that stands for `seconds`. It is late in its period, where lines come a little sooner.
    pub fn planning_seconds(&self, stage: Stage, seconds: u32) -> u32 {
        let usual = self.usual_seconds(stage);
        let seconds = if seconds.abs_diff(usual) < NEARLY_USUAL { usual } else { seconds };
        seconds - seconds % PERIOD + PERIOD * 2 / 3
    }

    fn candidates(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Arc<[Candidate]> {
        let (setup, pattern) = (&setups[id], setups.pattern(id));
        let clock = setup.clock_at(self.planning_seconds(setup.clock.stage, seconds));
        let is_plain = !setups.patterns.has_own_plans(clock.stage);
        let shared =
            self.outlook.shortlists.get(&(pattern.board, clock.timers)).filter(|_| is_plain);
        let make = || shortlist(&mut self.durations, pattern.tracks(), &clock).into();
        let own = self.shortlists.entry((setup.pattern, clock.timers));
        Arc::clone(shared.unwrap_or_else(|| own.or_insert_with(make)))
    }

    /// The ways through `id` if the run ends with it.
    pub fn last_choices(&mut self, setups: &Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        let candidates = self.candidates(setups, id, seconds);
        candidates.iter().map(|it| it.choice(None, it.holds)).collect()
    }

    /// The ways through `id` after earlier stages of about `seconds`. All setups of one pattern and
    /// stage have the same, in the same order.
    pub fn choices(&mut self, setups: &mut Setups, id: SetupId, seconds: u32) -> Vec<Choice> {
        if self.terms().stage_after(setups[id].clock.stage).is_none() {
            return self.last_choices(setups, id, seconds);
        }
        let (candidates, timers) = (self.candidates(setups, id, seconds), setups[id].clock.timers);
        let mut dealt = FxHashMap::default();
        let choice = |candidate: &Candidate| {
            let Candidate { way, endings, .. } = candidate;
            let mut after = |draws: Draws| {
                *dealt.entry((way.track, draws)).or_insert_with(|| {
                    let carry = setups[id].after(setups.pattern(id).track(*way), draws, &timers);
                    setups.dealt(carry.expect("the run goes on"))
                })
            };
            let next = after(candidate.draws());
            candidate.choice(
                Some(next),
                endings.iter().filter(|it| after(it.0) == next).map(|it| it.1).sum(),
            )
        };
        candidates.iter().map(choice).collect()
    }

    /// What `choice` of `id` and all after it cost.
    pub fn cost_with(&mut self, setups: &mut Setups, id: SetupId, choice: &Choice) -> u32 {
        if !choice.is_feasible() {
            return self.cost_if_blocked(setups[id].clock.stage);
        }
        choice.way.cost + choice.next.map_or(0, |next| self.cost(setups, next))
    }

    fn cost_if_blocked(&self, stage: Stage) -> u32 {
        let missed = std::iter::successors(Some(stage), |&it| self.terms().stage_after(it));
        MISSED_STAGE * missed.count() as u32
    }

    /// What the run costs from the start of `id`'s stage, at the usual time on the round's clock.
    pub fn cost(&mut self, setups: &mut Setups, id: SetupId) -> u32 {
        let (luck, stage) = (Luck::of(&setups[id]), setups[id].clock.stage);
        if let Some(&known) = self.outlook.costs.get(&luck).or_else(|| self.costs.get(&luck)) {
            return known;
        }
        let choices = self.choices(setups, id, self.usual_seconds(stage));
        let cheapest = choices.iter().map(|choice| self.cost_with(setups, id, choice)).min();
        let cost = cheapest.unwrap_or_else(|| self.cost_if_blocked(stage));
        self.costs.insert(luck, cost);
        cost
    }
}

impl Candidate {
    fn choice(&self, next: Option<SetupId>, chance: f32) -> Choice {
        let way = Way { cost: self.way.cost + price_of(chance), ..self.way };
        Choice { way, frames: self.frames.into(), next, draws: self.draws(), chance }
    }
}
