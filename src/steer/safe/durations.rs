//! The distribution of the timer frames that a segment of a plan takes.
//!
//! A segment is some consecutive shifts. Its distribution depends only on how it starts, and on its
//! numbers of shifts and steps, so a few hundred convolutions serve every plan.

use crate::game::frames;
use crate::game::timers::SLIDE_CHARGE;
use crate::people::Runner;
use crate::people::simulation::{Delay, REACTION, RECOVERY};

/// Distributions are cut off at this many frames, which is longer than any wait for a line.
const HORIZON: usize = 1_536;
/// A segment with more shifts or steps than these counts as never ending.
pub const MAX_SHIFTS: usize = 32;
const MAX_STEPS: usize = 64;
/// A distribution's tail is cut off once its chance is below this.
const NEGLIGIBLE: f32 = 1e-6;
/// The share of slips that cost two more steps, because the wrong line is off the cursor's path.
const DETOUR_SHARE: f32 = 1.0 / 3.0;

/// What the runner is doing when a segment starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum SegmentStart {
    /// Thinking about the next shift, as usual.
    Thinking,
    /// Reacting to the event that a cue waited for.
    Reacting,
    /// At a random moment of a shift or of its steps.
    Midway,
}

/// The chance of each number of frames.
#[derive(Clone)]
struct Distribution(Vec<f32>);

impl Distribution {
    fn of(delay: Delay) -> Self {
        let frames = (0..HORIZON).take_while(|&it| delay.within(it.max(1) - 1) < 1.0 - NEGLIGIBLE);
        Self(frames.map(|it| delay.within(it) - delay.within(it.max(1) - 1)).collect())
    }

    fn exactly(frames: u32) -> Self {
        Self((0..=frames).map(|it| f32::from(it == frames)).collect())
    }

    /// The distribution of the sum of both times.
    fn then(&self, other: &Self) -> Self {
        let mut sum = vec![0.0; HORIZON.min(self.0.len() + other.0.len())];
        for (frames, &chance) in other.0.iter().enumerate() {
            sum[frames..].iter_mut().zip(&self.0).for_each(|(sum, own)| *sum += chance * own);
        }
        // Subnormal floats are slow to multiply, so tiny chances are dropped.
        sum.iter_mut().filter(|it| **it < 1e-10).for_each(|it| *it = 0.0);
        sum.truncate(sum.iter().rposition(|&it| it > 0.0).map_or(0, |last| last + 1));
        Self(sum)
    }

    /// A time that is `self` with this chance, and otherwise 0.
    fn perhaps(mut self, chance: f32) -> Self {
        self.0.resize(self.0.len().max(1), 0.0);
        self.0.iter_mut().for_each(|it| *it *= chance);
        self.0[0] += 1.0 - chance;
        self
    }

    fn cumulative(&self) -> impl Iterator<Item = f32> {
        self.0.iter().scan(0.0_f64, |sum, &it| {
            *sum += f64::from(it);
            Some(*sum as f32)
        })
    }
}

/// The time of one segment, up to and including the frame on which its last shift runs.
pub struct Segment {
    distribution: Distribution,
    within: Vec<f32>,
}

impl Segment {
    /// The chance that the segment takes at most `frames`.
    pub fn within(&self, frames: u32) -> f32 {
        self.within.get(frames as usize).or(self.within.last()).map_or(0.0, |it| it.min(1.0))
    }

    /// The mean of what is left of `frames` when the segment ends, counting 0 if it ends later.
    pub fn spare_of(&self, frames: u32) -> f32 {
        const STEP: u32 = 8;
        (STEP / 2..frames).step_by(STEP as usize).map(|it| self.within(it)).sum::<f32>()
            * STEP as f32
    }
}

pub struct Durations {
    pub runner: Runner,
    step: Distribution,
    /// The time of a later shift without its steps, including the slide of the shift before.
    next_shift: Distribution,
    first_shifts: [Distribution; 3],
    /// Cached segments, indexed by their start, their later shifts and their steps.
    segments: Vec<Option<Segment>>,
    /// The mean frames that a shift and a step take beyond perfect input.
    pub shift_delay: f32,
    pub step_delay: f32,
    /// The mean extra frames of a shift that follows a cue. It is usually negative.
    pub cue_delay: f32,
    /// The share of the time during which a wrong shift has not yet been undone.
    pub slipped_share: f32,
}

impl Durations {
    pub fn new(runner: Runner) -> Self {
        let (think, step) =
            (Distribution::of(runner.thinking()), Distribution::of(runner.stepping()));
        let detour = step.then(&step).perhaps(DETOUR_SHARE);
        let wrong_and_undone =
            Distribution::exactly(2 * (1 + SLIDE_CHARGE)).then(&Distribution::of(RECOVERY));
        let slip = wrong_and_undone.then(&think).then(&detour).perhaps(runner.slip_chance());
        let [thinking, reacting] = [think, Distribution::of(REACTION)]
            .map(|it| it.then(&slip).then(&Distribution::exactly(1)));
        let next_shift = thinking.then(&Distribution::exactly(SLIDE_CHARGE));

        let (thought, walked) = (runner.thinking().mean(), runner.stepping().mean());
        let slip_frames =
            (2 * frames::SHIFT) as f32 + RECOVERY.mean() + thought + 2.0 * DETOUR_SHARE * walked;
        let shift_delay = thought + runner.slip_chance() * slip_frames;
        // At a random moment, the chance that `t` frames of a shift remain is proportional to the
        // chance that a shift lasts longer than `t`.
        let usual = shift_delay + (1 + SLIDE_CHARGE) as f32 + walked;
        let lasting = next_shift.then(&step);
        let midway = lasting.cumulative().map(|over| (1.0 - over).max(0.0));
        let midway = Vec::from_iter([0.0].into_iter().chain(midway).take(HORIZON));
        let whole = if midway.len() < HORIZON { midway.iter().sum() } else { usual };
        let midway = Distribution(midway.iter().map(|it| it / whole).collect());
        Self {
            runner,
            first_shifts: [thinking, reacting, midway],
            step,
            next_shift,
            segments: (0..3 * MAX_SHIFTS * MAX_STEPS).map(|_| None).collect(),
            shift_delay,
            step_delay: walked - 1.0,
            cue_delay: REACTION.mean() - thought,
            slipped_share: runner.slip_chance() * (RECOVERY.mean() + (1 + SLIDE_CHARGE) as f32)
                / usual,
        }
    }

    /// The mean timer frames of a shift with one step.
    pub fn mean_shift(&self) -> f32 {
        self.shift_delay + self.step_delay + (2 + SLIDE_CHARGE) as f32
    }

    pub fn segment(&mut self, start: SegmentStart, later_shifts: usize, steps: usize) -> &Segment {
        static ENDLESS: Segment =
            Segment { distribution: Distribution(Vec::new()), within: Vec::new() };
        if later_shifts >= MAX_SHIFTS || steps >= MAX_STEPS {
            return &ENDLESS;
        }
        let place = |shifts, steps| (start as usize * MAX_SHIFTS + shifts) * MAX_STEPS + steps;
        if self.segments[place(later_shifts, steps)].is_none() {
            let distribution = match (later_shifts, steps) {
                (0, 0) => self.first_shifts[start as usize].clone(),
                (_, 0) => {
                    let shorter = self.segment(start, later_shifts - 1, 0).distribution.clone();
                    shorter.then(&self.next_shift)
                }
                _ => {
                    let shorter = self.segment(start, later_shifts, steps - 1).distribution.clone();
                    shorter.then(&self.step)
                }
            };
            let within = distribution.cumulative().collect();
            self.segments[place(later_shifts, steps)] = Some(Segment { distribution, within });
        }
        self.segments[place(later_shifts, steps)].as_ref().unwrap_or(&ENDLESS)
    }
}
