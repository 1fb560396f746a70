//! A plan of shifts laid out on its board, with no timers, and the places where lines are drawn.

use super::clock::Countdowns;
use crate::game::supply::Supply;
use crate::game::timers::SLIDE_CHARGE;
use crate::game::{Action, Board, Clear, Cursor, Outcome, Plan, Play, Step, frames};
use crate::people::Cue;

/// What a slide takes off each timer.
pub const CHARGE: u32 = SLIDE_CHARGE as u32;

/// One shift of a plan.
pub struct PlannedShift {
    /// The board before it.
    pub board: Board,
    /// The cursor's steps to its line.
    pub steps: u32,
    pub passes: Vec<Clear>,
    /// The cursor's steps for the shifts before it.
    pub earlier_steps: u32,
}

impl PlannedShift {
    pub fn pass_frames(&self) -> u32 {
        self.passes.iter().map(|pass| pass.frames).sum()
    }
}

/// A plan of shifts that clears its board.
pub struct Track {
    pub plan: Plan,
    pub planned: Vec<PlannedShift>,
    /// With perfect input.
    pub frames: u32,
    /// Those at its end that cost nothing.
    pub free_frames: u32,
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
        let lay_out = |step: Step| {
            let board = std::mem::replace(&mut board, step.board);
            let mut planned =
                PlannedShift { board, steps: 0, passes: step.clears, earlier_steps: steps };
            planned.steps = step.frames - planned.pass_frames() - frames::SHIFT;
            steps += planned.steps;
            planned
        };
        let planned = transcript.steps.into_iter().map(lay_out).collect();
        Some(Self {
            plan: plan.clone(),
            planned,
            frames: transcript.end.frames(),
            free_frames: 0,
            steps,
        })
    }

    pub fn time_to_last_press(&mut self) {
        self.free_frames = self.planned.last().map_or(0, |it| it.pass_frames() + frames::SHIFT);
    }

    pub fn shifts(&self) -> usize {
        self.planned.len()
    }

    /// `supply` after this plan with `draws` and no landing, on boards whose kinds are `named`. No
    /// timing is needed: the supply sees only the order of draws and passes.
    pub fn supply_after(
        &self,
        mut supply: Supply,
        draws: Draws,
        timers: &Countdowns,
        named: impl Fn(&Board) -> Board,
    ) -> Supply {
        let mut draws = draws.places().zip(timers.pending()).peekable();
        for (place, planned) in self.planned.iter().enumerate() {
            while let Some((_, (axis, _))) = draws.next_if(|&(it, _)| it == place) {
                supply.draw(axis, &named(&planned.board));
            }
            for pass in &planned.passes {
                // Only a draw looks at the counters.
                match draws.peek() {
                    Some(_) => supply.follow_pass(&named(&pass.board), pass.lines),
                    None => supply.delete_slots(pass.lines),
                }
            }
        }
        supply
    }

    /// The timer frames of the shifts before `place`, their slides included, for a player who
    /// idles `pace` frames before each and takes `tap` for each step.
    pub fn timer_frames(&self, place: usize, pace: u32, tap: u32) -> u32 {
        place as u32 * (pace + 1 + CHARGE) + self.steps_before(place) * tap
    }

    pub fn steps_before(&self, place: usize) -> u32 {
        self.planned.get(place).map_or(self.steps, |planned| planned.earlier_steps)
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

    /// These, and then the next line at `place`.
    pub fn and(mut self, place: usize) -> Self {
        self.places[self.count()] = place as u16;
        Self { count: self.count + 1, ..self }
    }

    /// A cue for each of them.
    pub fn cues(self, timers: &Countdowns) -> Vec<Cue> {
        let lines = self.places().zip(timers.pending());
        lines.map(|(place, (axis, _))| Cue::first_draw(place, axis)).collect()
    }

    /// The places at which `cues` wait. To wait for the second line is to wait for the first too.
    pub fn awaited(cues: &[Cue], timers: &Countdowns) -> Self {
        let first_place = |(axis, _)| {
            let own = cues.iter().find(|cue| cue.sight.axis == axis);
            own.map(|cue| cue.place)
        };
        let places = Vec::from_iter(timers.pending().map(first_place));
        let latest = (0..places.len()).map_while(|line| places[line..].iter().flatten().min());
        latest.fold(Self::default(), |draws, &place| draws.and(place))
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
