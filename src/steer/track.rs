//! A plan of shifts laid out on its board, with no timers, and the places where lines are drawn.

use crate::game::timers::SLIDE_CHARGE;
use crate::game::{Action, Board, Clear, Cursor, Outcome, Plan, Play, Step, frames};

/// What a slide takes off each timer.
pub const CHARGE: u32 = SLIDE_CHARGE as u32;

/// One shift of a plan.
pub struct Stride {
    /// The board before it.
    pub board: Board,
    /// The cursor's steps to its line.
    pub steps: u32,
    pub passes: Vec<Clear>,
    /// The cursor's steps for the shifts before it.
    pub earlier_steps: u32,
}

impl Stride {
    pub fn pass_frames(&self) -> u32 {
        self.passes.iter().map(|pass| pass.frames).sum()
    }
}

/// A plan of shifts that clears its board.
pub struct Track {
    pub plan: Plan,
    pub strides: Vec<Stride>,
    /// With perfect input.
    pub frames: u32,
    /// The cursor's steps in all.
    pub steps: u32,
}

impl Track {
    /// `None` unless `plan` is shifts alone and clears `board`.
    pub fn new(board: Board, cursor: Cursor, plan: &Plan) -> Option<Self> {
        let transcript = Play::bare(board, cursor).transcribe(plan).ok()?;
        let is_usable = plan.actions().iter().all(|action| matches!(action, Action::Shift(_)))
            && transcript.opening.is_empty()
            && transcript.end.outcome() == Outcome::Cleared;
        if !is_usable {
            return None;
        }
        let (mut board, mut steps) = (board, 0);
        let stride = |step: Step| {
            let board = std::mem::replace(&mut board, step.board);
            let mut stride = Stride { board, steps: 0, passes: step.clears, earlier_steps: steps };
            stride.steps = step.frames - stride.pass_frames() - frames::SHIFT;
            steps += stride.steps;
            stride
        };
        let strides = transcript.steps.into_iter().map(stride).collect();
        Some(Self { plan: plan.clone(), strides, frames: transcript.end.frames(), steps })
    }

    pub fn shifts(&self) -> usize {
        self.strides.len()
    }

    /// The timer frames of the shifts before `place`, their slides included, for a player who
    /// idles `pace` frames before each and takes `tap` for each step.
    pub fn timer_frames(&self, place: usize, pace: u32, tap: u32) -> u32 {
        let steps = self.strides.get(place).map_or(self.steps, |stride| stride.earlier_steps);
        place as u32 * (pace + 1 + CHARGE) + steps * tap
    }
}

/// The shifts of a plan, by their places, before which the first and the second new line are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Draws {
    places: [u16; 2],
    count: u8,
}

impl Draws {
    pub fn count(self) -> usize {
        self.count.into()
    }

    pub fn places(self) -> impl Iterator<Item = usize> {
        self.places.into_iter().take(self.count()).map(usize::from)
    }

    /// Every way to draw at most `lines` lines during a plan of `shifts`.
    pub fn all(shifts: usize, lines: usize) -> impl Iterator<Item = Self> {
        let end = |needed| if lines >= needed { shifts as u16 } else { 0 };
        let (singles, pairs) = (end(1), end(2));
        let one = (0..singles).map(|place| Self { places: [place, 0], count: 1 });
        let two = (0..pairs).flat_map(move |first| {
            (first..pairs).map(move |second| Self { places: [first, second], count: 2 })
        });
        std::iter::once(Self::default()).chain(one).chain(two)
    }
}
