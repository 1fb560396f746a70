//! The starts that a stage of a movie may have had.

use std::ops::RangeInclusive;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::engine::review::same_deal::NextDeal;
use crate::engine::runs::hypotheses::hidden_starts;
use crate::game::timers::ROUND_PERIOD;
use crate::game::{Board, Carry, Cookie, Generator, Odds, Play, Round, Speed, Stage, State};

/// Every round from this one on plays alike.
const LAST_DISTINCT_ROUND: u8 = 21;

/// The speeds, the likeliest first.
pub const SPEEDS: [Speed; 3] = [Speed::Medium, Speed::High, Speed::Low];

pub fn speed_of(state: State) -> Speed {
    let of_moment = || state.position().incoming.map(|it| it.speed).unwrap_or_default();
    state.carry().map_or_else(of_moment, |it| it.speed)
}

/// One start that a stage may have had.
#[derive(Clone)]
pub struct Candidate {
    pub state: State,
    /// The seconds that the round's earlier stages may have taken. Their first frames are uncertain,
    /// so their lengths are too.
    pub clocks: RangeInclusive<u16>,
    /// The frame after the end of the stage before.
    pub from: u32,
    /// The cost of the best way to this start.
    pub cost: u32,
    /// The counts that deal it, if it is the menu's.
    pub menu_counts: Vec<u8>,
    /// For a start that the rules did not predict: the candidates that they did predict in its place,
    /// by their index. It takes over their earlier stages.
    pub replaces: Option<Vec<usize>>,
}

impl Candidate {
    pub fn new(state: State, from: u32) -> Self {
        let seconds = state.carry().map_or(0, |it| it.round_seconds);
        let (menu_counts, replaces) = Default::default();
        Self { state, clocks: seconds..=seconds, from, cost: 0, menu_counts, replaces }
    }

    pub fn state_at(&self, round_seconds: u16) -> State {
        self.state.carry().map_or(self.state, |carry| Carry { round_seconds, ..carry }.into())
    }

    pub fn pattern(&self) -> Board {
        self.state.position().board().canonical()
    }

    /// The board with no timers, and its kinds renamed.
    pub fn bare(&self) -> Option<Play> {
        let ready = self.state.play().ready();
        Some(Play::bare(ready.board().canonical(), ready.cursor()?))
    }

    /// The clocks, in groups that start a stage with the same timers.
    pub fn periods(&self) -> impl Iterator<Item = RangeInclusive<u16>> + use<> {
        let (first, last, period) = (*self.clocks.start(), *self.clocks.end(), ROUND_PERIOD as u16);
        (first / period..=last / period).map(move |it| {
            first.max(it * period)..=last.min((it * period).saturating_add(period - 1))
        })
    }
}

/// What the caller knows of the choices in the menu.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Menu {
    pub round: Option<Round>,
    pub speed: Option<Speed>,
    pub count: Option<u8>,
    pub odds: Odds,
}

impl Menu {
    /// The speeds that it may have been.
    pub fn speeds(self) -> Vec<Speed> {
        self.speed.map_or(SPEEDS.to_vec(), |speed| vec![speed])
    }

    /// Every first stage that the menu may have dealt.
    pub fn candidates(self, from: u32) -> Vec<Candidate> {
        let rounds = self.round.map_or(1..=LAST_DISTINCT_ROUND, |it| it.number()..=it.number());
        let (mut all, mut indices) = (Vec::new(), FxHashMap::default());
        for round in rounds.filter_map(Round::new) {
            for speed in self.speeds() {
                for count in self.count.map_or(0..=u8::MAX, |it| it..=it) {
                    let carry = Carry::from_menu(count, round, speed).with_odds(self.odds);
                    let index = *indices.entry(NextDeal::of(carry)).or_insert(all.len());
                    all.extend((index == all.len()).then(|| Candidate::new(carry.into(), from)));
                    all[index].menu_counts.push(count);
                }
            }
        }
        all
    }
}

/// The starts of `stage` from `generators`, with every guess at what earlier stages left behind.
pub fn guesses(stage: Stage, generators: &[Generator], odds: Odds) -> Vec<Carry> {
    let kinds = Cookie::ALL[..Cookie::DEALT_KINDS].iter().copied().map(Some);
    let contents = Vec::from_iter([None].into_iter().chain(kinds).map(|it| (it, 1.0)));
    // A setup reads the slots beside and above the top row. Only a 7-high board fills the first two.
    let top = 8 - stage.layout().height;
    let starts =
        generators.iter().map(|&it| Carry::new(stage, Speed::default(), it).with_odds(odds));
    let guesses = starts.flat_map(|it| hidden_starts(it, (top - 1).max(2)..=top, &contents));
    let mut deals = FxHashSet::default();
    guesses.map(|(carry, _)| carry).filter(|&it| deals.insert(NextDeal::of(it))).collect()
}
