//! Guesses at what the screen does not show: the game's clocks and timers, and how long the player
//! takes over each shift. A *timing* is one guess at all of those, and plans are judged at several.

use std::array::from_fn;

use fastrand::Rng;

use super::{Request, Screen};
use crate::game::incoming::timer_at;
use crate::game::timers::{SLIDE_CHARGE, Timers, interval, wait_for};
use crate::game::{Axis, Board, Speed, Stage};
use crate::people::Runner;

pub const TIMINGS: usize = 16;
/// A number for each timing.
pub type Each<T> = [T; TIMINGS];

/// The means of [`TIMINGS`] equally likely parts of a normal distribution: the positive half.
const DEVIATIONS: [f32; TIMINGS / 2] = [0.08, 0.24, 0.40, 0.58, 0.78, 1.01, 1.32, 1.97];
/// The thinking times repeat after this many shifts.
const THINKING_ROWS: usize = 24;
/// The shifts, and the frames of clears, that a stage usually takes for each of its cookies.
const SHIFTS_PER_COOKIE: f32 = 0.45;
const CLEARING_PER_COOKIE: f32 = 18.0;
/// The board may have shrunk since a line went out of sight, so the line may wait this many
/// intervals more than the board's size implies.
const EXTRA_WAIT: f32 = 5.0;

/// How far the stage has got, as far as its board tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    /// The stage has only just begun, so its timers are known.
    Dealt,
    /// The board is on or beside a book's plan, so it is unlikely that a line has landed.
    Early,
    Unknown,
}

impl Age {
    /// The longest that the stage is taken to have lasted, in usual stages.
    fn longest(self) -> f32 {
        match self {
            Self::Dealt => 0.0,
            Self::Early => 0.7,
            Self::Unknown => 4.0,
        }
    }
}

/// The guesses that stay the same along a plan.
pub struct Pace {
    stage: Stage,
    pub speed: Speed,
    age: Age,
    walk: f32,
    /// For each shift of a plan, the timer frames that it takes without the walk.
    shifts: [Each<f32>; THINKING_ROWS],
    /// The mean timer frames of a shift, with one step of the cursor.
    pub mean_shift: f32,
    stage_frames: Each<u32>,
    earlier_seconds: Each<u32>,
    /// For each axis, how much of its timer is left, from 0 to 1.
    timer_shares: [Each<f32>; 2],
}

pub fn mean(numbers: Each<f32>) -> f32 {
    // Four running sums, so that the compiler can use vectors without reordering the additions.
    let sums: [f32; 4] =
        from_fn(|it| (numbers[it] + numbers[it + 4]) + (numbers[it + 8] + numbers[it + 12]));
    ((sums[0] + sums[2]) + (sums[1] + sums[3])) / TIMINGS as f32
}

/// Draws 32-bit numbers, where `Rng::shuffle` would depend on the machine's word size.
fn shuffled(mut numbers: Each<f32>, rng: &mut Rng) -> Each<f32> {
    (1..TIMINGS).for_each(|index| numbers.swap(index, rng.u32(..=index as u32) as usize));
    numbers
}

impl Pace {
    pub fn new(request: &Request, age: Age) -> Self {
        let Request { stage, speed, think, walk, .. } = *request;
        let (thinking, mut rng) =
            (Runner { think, ..Runner::default() }.thinking(), Rng::with_seed(1));
        let times: Each<f32> = from_fn(|index| {
            let deviations = DEVIATIONS[index / 2] * [1.0, -1.0][index % 2];
            (thinking.at(deviations) + 1 + SLIDE_CHARGE) as f32
        });
        let shifts = from_fn(|_| shuffled(times, &mut rng));
        let mean_shift = mean(times) + f32::from(walk);

        let cookies = (stage.layout().width * stage.layout().height) as f32;
        let usual_frames = cookies * (SHIFTS_PER_COOKIE * mean_shift + CLEARING_PER_COOKIE);
        let usual_earlier = f32::from(stage.number() - 1) * usual_frames / 60.0;
        let mut shares = || shuffled(from_fn(|it| (it as f32 + 0.5) / TIMINGS as f32), &mut rng);
        Self {
            stage,
            speed,
            age,
            walk: walk.into(),
            shifts,
            mean_shift,
            stage_frames: shares().map(|share| (share * age.longest() * usual_frames) as u32),
            earlier_seconds: shares().map(|share| ((0.7 + 0.6 * share) * usual_earlier) as u32),
            timer_shares: [shares(), shares()],
        }
    }

    /// The timer frames of a plan's shift after `earlier` others, with the cursor's `steps`.
    pub fn shift(&self, earlier: usize, steps: usize) -> Each<f32> {
        self.shifts[earlier % THINKING_ROWS].map(|frames| frames + self.walk * steps as f32)
    }

    /// The mean of [`Self::shift`].
    pub fn mean_frames(&self, steps: usize) -> f32 {
        self.mean_shift + self.walk * (steps as f32 - 1.0)
    }

    /// The intervals for `board`, once a plan has taken `frames`.
    pub fn intervals(&self, board: &Board, frames: f32) -> Each<u16> {
        from_fn(|it| {
            let stage_frames = self.stage_frames[it] + frames as u32;
            interval(self.stage, board, stage_frames, self.earlier_seconds[it])
        })
    }

    /// The frames until the line of `axis` next fires, on the request's screen.
    pub fn timers(&self, screen: &Screen, axis: Axis) -> Each<f32> {
        let (board, position) = (&screen.board, screen.positions[axis as usize]);
        let has_appeared = position > 0 || screen.line(axis).iter().any(Option::is_some);
        let intervals = self.intervals(board, 0.0);
        from_fn(|it| {
            let share = self.timer_shares[axis as usize][it];
            if self.age == Age::Dealt {
                Timers::at_start(self.stage, board, self.earlier_seconds[it]).get(axis).into()
            } else if has_appeared {
                share * f32::from(timer_at(position, self.speed, intervals[it]))
            } else {
                // Short timers are the likelier, since a clear may have pushed the line back.
                let wait = f32::from(wait_for(board.line_count(axis))) + EXTRA_WAIT;
                share * (0.7 + 0.3 * share) * wait * f32::from(intervals[it])
            }
        })
    }
}
