//! A stage as it is set up, and the next stage that each strategy leads to from there.

use super::appearances::Appearances;
use super::clock::Clock;
use super::patterns::Patterns;
use super::trace::Trace;
use crate::game::supply::Supply;
use crate::game::{Board, Carry, Cookie, Plan, Play, Position, State};

/// A stage's start at any time on the round's clock, or one moment of a stage.
pub struct Setup {
    pub state: State,
    pub board: Board,
    /// For a stage's start, the timers are those of one time; [`Self::clock_at`] gives any other's.
    pub clock: Clock,
    pub supply: Supply,
    /// The cookie on this board for each cookie of its pattern.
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

    /// The stage, ready to play, if the round's earlier stages took `seconds`.
    pub fn play(&self, seconds: u32) -> Play {
        let round_seconds = seconds.try_into().unwrap_or(u16::MAX);
        match self.state {
            State::Start(carry) => Carry { round_seconds, ..carry }.deal().play(),
            State::Moment(position) => position.into(),
        }
    }

    /// The possible clocks if the earlier stages took at most `seconds`, the shortest timers first.
    pub fn clocks(&self, seconds: u32) -> impl Iterator<Item = Clock> {
        let is_start = matches!(self.state, State::Start(_));
        let starts = is_start.then(|| self.clock.at_start(&self.board, seconds));
        starts.into_iter().flatten().chain((!is_start).then(|| self.clock.clone()))
    }

    /// The clock if the earlier stages took `seconds`.
    pub fn clock_at(&self, seconds: u32) -> Clock {
        self.clocks(seconds).next().unwrap_or_else(|| self.clock.clone())
    }

    /// The next stage, with no seconds on its clock, after a `trace` of this setup's pattern.
    pub fn next_stage(&self, trace: &Trace, appearances: Appearances) -> Option<Carry> {
        let supply = trace.supply_after(self.supply, appearances, &self.clock.timers, &self.kinds);
        supply.carry_on(self.clock.speed)
    }
}

/// The stage after `start`, with no seconds on its clock, if `plan` is played with `appearances`.
pub fn next_stage(start: &Play, plan: &Plan, appearances: Appearances) -> Option<Carry> {
    let ready = start.ready();
    let (clock, incoming) = (Clock::of(ready.position())?, ready.position().incoming?);
    let trace = Trace::new(*ready.board(), ready.cursor()?, plan)?;
    let supply = trace.supply_after(incoming.supply, appearances, &clock.timers, &Cookie::ALL);
    let carry = supply.carry_on(clock.speed)?;
    Some(Carry { evidence: carry.evidence.min(incoming.evidence), ..carry })
}
