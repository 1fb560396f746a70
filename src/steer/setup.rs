//! Where a stage is played from, and which stage each way of playing it leads to.

use super::clock::{Clock, Countdowns};
use super::patterns::Patterns;
use super::track::{Draws, Track};
use crate::game::supply::Supply;
use crate::game::{Board, Carry, Cookie, Plan, Play, Position, State};

/// A stage's start at any time on the round's clock, or one moment of a stage.
pub struct Setup {
    pub state: State,
    pub board: Board,
    /// For a stage's start, only its stage and speed hold at every time.
    pub clock: Clock,
    pub supply: Supply,
    /// The cookie that each of its pattern's stands for.
    kinds: [Cookie; Cookie::ALL.len()],
    pub pattern: usize,
}

impl Setup {
    /// `ready` is `state` at the first frame that reads the pad.
    pub fn new(state: State, ready: &Position, patterns: &mut Patterns) -> Option<Self> {
        let (board, clock, supply) = (*ready.board(), Clock::of(ready)?, ready.incoming?.supply);
        let mut kinds = Cookie::ALL;
        for (name, cookie) in board.canonical().cookies().zip(board.cookies()) {
            kinds[name.number()] = cookie;
        }
        let pattern = patterns.number(clock.stage, &board, ready.cursor()?);
        Some(Self { state, board, clock, supply, kinds, pattern })
    }

    /// The stage after earlier ones of `seconds`.
    pub fn play(&self, seconds: u32) -> Play {
        let round_seconds = seconds.try_into().unwrap_or(u16::MAX);
        match self.state {
            State::Start(carry) => Carry { round_seconds, ..carry }.deal().play(),
            State::Moment(position) => position.into(),
        }
    }

    /// The clocks that it may have after earlier stages of at most `seconds`, the shortest first.
    pub fn clocks(&self, seconds: u32) -> impl Iterator<Item = Clock> {
        let is_start = matches!(self.state, State::Start(_));
        let starts = is_start.then(|| self.clock.at_start(&self.board, seconds));
        starts.into_iter().flatten().chain((!is_start).then(|| self.clock.clone()))
    }

    /// Its clock after earlier stages of `seconds`.
    pub fn clock_at(&self, seconds: u32) -> Clock {
        self.clocks(seconds).next().unwrap_or_else(|| self.clock.clone())
    }

    pub fn timers(&self, seconds: u32) -> Countdowns {
        self.clocks(seconds).next().map_or(self.clock.timers, |clock| clock.timers)
    }

    /// The next stage, clock aside, after its pattern's `track` with `draws` and no landing.
    pub fn after(&self, track: &Track, draws: Draws, timers: &Countdowns) -> Option<Carry> {
        let supply =
            track.supply_after(self.supply, draws, timers, |board| board.renamed(&self.kinds));
        supply.carry_on(self.clock.speed)
    }
}

/// The stage after `start`, with no seconds on its clock, if `plan` is played with `draws`.
pub fn sequel(start: State, plan: &Plan, draws: Draws) -> Option<Carry> {
    let ready = start.play().ready();
    let (clock, incoming) = (Clock::of(ready.position())?, ready.position().incoming?);
    let track = Track::new(*ready.board(), ready.cursor()?, plan)?;
    let supply = track.supply_after(incoming.supply, draws, &clock.timers, |board| *board);
    let carry = supply.carry_on(clock.speed)?;
    Some(Carry { evidence: carry.evidence.min(incoming.evidence), ..carry })
}
