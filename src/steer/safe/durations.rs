//! The distribution of the timer frames that a segment of a plan takes.
//!
//! A segment is some consecutive shifts. Its distribution depends only on how it starts, and on its
//! numbers of shifts and steps, so a few hundred convolutions serve every plan.

use super::tuning::{Day, Tuning};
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
/// Mean waits are worked out in steps of this many frames.
const SPARE_STEP: u32 = 8;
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
        for (frames, &chance) in other.0.iter().enumerate().filter(|it| *it.1 > 0.0) {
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
    within: Vec<f32>,
    /// The running total of `within`, sampled once in each `SPARE_STEP` frames.
    spare: Vec<f32>,
}

impl Segment {
    #[cold]
    fn new(distribution: &Distribution, days: &[Day]) -> Self {
        let mut segment = Self { within: distribution.cumulative().collect(), spare: Vec::new() };
        let on_any_day = |frames| {
            let on = |it: &Day| it.share * segment.within((frames as f32 * it.speed) as u32);
            days.iter().map(on).sum()
        };
        if days.len() > 1 {
            segment.within = (0..segment.within.len()).map(on_any_day).collect();
        }
        let samples = (SPARE_STEP / 2..HORIZON as u32).step_by(SPARE_STEP as usize);
        let totals = samples.scan(0.0, |total, frames| {
            *total += segment.within(frames);
            Some(*total)
        });
        segment.spare = [0.0].into_iter().chain(totals).collect();
        segment
    }

    /// The chance that the segment takes at most `frames`.
    pub fn within(&self, frames: u32) -> f32 {
        self.within.get(frames as usize).or(self.within.last()).map_or(0.0, |it| it.min(1.0))
    }

    /// The mean of what is left of `frames` when the segment ends, counting 0 if it ends later.
    pub fn spare_of(&self, frames: u32) -> f32 {
        let samples = frames.saturating_sub(SPARE_STEP / 2).div_ceil(SPARE_STEP) as usize;
        self.spare.get(samples).or(self.spare.last()).map_or(0.0, |it| it * SPARE_STEP as f32)
    }
}

/// The distributions of segments. Each is made from that of a segment with one step or shift fewer.
struct Sums {
    step: Distribution,
    /// The time of a later shift without its steps, including the slide of the shift before.
    next_shift: Distribution,
    /// Indexed by the segment's start, its later shifts and its steps.
    known: [Vec<Vec<Distribution>>; 3],
}

impl Sums {
    #[cold]
    fn of(&mut self, start: SegmentStart, later_shifts: usize, steps: usize) -> &Distribution {
        let by_shifts = &mut self.known[start as usize];
        for shifts in by_shifts.len()..=later_shifts {
            by_shifts.push(vec![by_shifts[shifts - 1][0].then(&self.next_shift)]);
        }
        let by_steps = &mut by_shifts[later_shifts];
        for steps in by_steps.len()..=steps {
            by_steps.push(by_steps[steps - 1].then(&self.step));
        }
        &by_steps[steps]
    }
}

pub struct Durations {
    pub runner: Runner,
    days: &'static [Day],
    sums: Sums,
    /// Cached segments, indexed by their start, their later shifts and their steps.
    segments: Vec<Option<Box<Segment>>>,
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
        Self::of(Tuning::Exact(runner))
    }

    /// The durations of the runner of `tuning`, over all its days. The means are the slowest day's.
    pub fn of(tuning: Tuning) -> Self {
        let runner = tuning.runner();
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
            days: tuning.days(),
            sums: Sums {
                step,
                next_shift,
                known: [thinking, reacting, midway].map(|it| vec![vec![it]]),
            },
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
        static ENDLESS: Segment = Segment { within: Vec::new(), spare: Vec::new() };
        if later_shifts >= MAX_SHIFTS || steps >= MAX_STEPS {
            return &ENDLESS;
        }
        let index = (start as usize * MAX_SHIFTS + later_shifts) * MAX_STEPS + steps;
        self.segments[index].get_or_insert_with(|| {
            Box::new(Segment::new(self.sums.of(start, later_shifts, steps), self.days))
        })
    }
}
