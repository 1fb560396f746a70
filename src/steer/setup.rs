//! Where a stage is played from, and which stage each way of playing it leads to.

use super::clock::{Clock, Timers};
use super::patterns::Patterns;
use super::track::{Draws, Track};
use crate::game::supply::Supply;
use crate::game::{Board, Carry, Cookie, Play, Position, State};

/// A stage's start at any time on the round's clock, or one moment of a stage.
pub struct Setup {
    state: State,
    board: Board,
    /// For a stage's start, only its stage and speed hold at every time.
    pub clock: Clock,
    supply: Supply,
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

    pub fn timers(&self, seconds: u32) -> Timers {
        self.clocks(seconds).next().map_or(self.clock.timers, |clock| clock.timers)
    }

    fn named(&self, board: &Board) -> Board {
        Board::from_fn(board.width(), board.height(), |x, y| self.kinds[board.at(x, y).number()])
    }

    /// The next stage, clock aside, after `track` with `draws` and no landing. No timing is needed:
    /// the supply sees only the order of draws and passes.
    pub fn after(&self, track: &Track, draws: Draws, timers: &Timers) -> Option<Carry> {
        let mut supply = self.supply;
        let mut draws = draws.places().zip(timers.pending()).peekable();
        for (place, stride) in track.strides.iter().enumerate() {
            while let Some((_, (axis, _))) = draws.next_if(|&(it, _)| it == place) {
                supply.draw(axis, &self.named(&stride.board));
            }
            for pass in &stride.passes {
                supply.follow_pass(&self.named(&pass.board), pass.lines);
            }
        }
        supply.carry_on(self.clock.speed)
    }
}
