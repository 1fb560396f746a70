//! The distribution of the timer frames that a stretch of a plan takes.
//!
//! It depends only on how the stretch begins and on its numbers of shifts and steps, so a few
//! hundred convolutions serve every plan.

use crate::people::Runner;
use crate::people::erring::{Delay, REACTION, RECOVERY};
use crate::steer::track::CHARGE;

/// Longer than any wait for a line to appear or land, at a stage's start.
const HORIZON: usize = 1_536;
/// A stretch with more shifts or steps than these counts as never ending.
pub const MOST_SHIFTS: usize = 32;
const MOST_STEPS: usize = 64;
/// Tails below this are cut off.
const NEGLIGIBLE: f32 = 1e-6;
/// The share of slips that cost two more steps: those to a neighbour that is not on the way.
const DETOURS: f32 = 1.0 / 3.0;

/// How the first shift of a stretch begins.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Lead {
    Thinking,
    /// On seeing a cue.
    Reacting,
    /// At a random moment of it, its steps included.
    Midway,
}

/// The chance of each number of frames.
#[derive(Clone)]
struct Spread(Vec<f32>);

impl Spread {
    fn of(delay: Delay) -> Self {
        let frames = (0..HORIZON).take_while(|&it| delay.within(it.max(1) - 1) < 1.0 - NEGLIGIBLE);
        Self(frames.map(|it| delay.within(it) - delay.within(it.max(1) - 1)).collect())
    }

    fn exactly(frames: u32) -> Self {
        Self((0..=frames).map(|it| f32::from(it == frames)).collect())
    }

    fn then(&self, other: &Self) -> Self {
        let mut sum = vec![0.0; HORIZON.min(self.0.len() + other.0.len())];
        for (frames, &chance) in other.0.iter().enumerate() {
            sum[frames..].iter_mut().zip(&self.0).for_each(|(sum, own)| *sum += chance * own);
        }
        // Numbers too small to be normal are slow to multiply.
        sum.iter_mut().filter(|it| **it < 1e-10).for_each(|it| *it = 0.0);
        sum.truncate(sum.iter().rposition(|&it| it > 0.0).map_or(0, |last| last + 1));
        Self(sum)
    }

    /// `self` with that chance, and otherwise no frames.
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

/// The time of one stretch, up to and with the frame on which its last shift runs.
pub struct Stretch {
    spread: Spread,
    within: Vec<f32>,
}

impl Stretch {
    /// The chance that it takes at most `frames`.
    pub fn within(&self, frames: u32) -> f32 {
        self.within.get(frames as usize).or(self.within.last()).map_or(0.0, |it| it.min(1.0))
    }

    /// The mean of the frames that it leaves of `frames`.
    pub fn spare_of(&self, frames: u32) -> f32 {
        const STEP: u32 = 8;
        (STEP / 2..frames).step_by(STEP as usize).map(|it| self.within(it)).sum::<f32>()
            * STEP as f32
    }
}

pub struct Durations {
    pub runner: Runner,
    step: Spread,
    /// The slide before a shift, and the shift without its steps.
    next_shift: Spread,
    leads: [Spread; 3],
    /// By lead, later shifts and steps.
    stretches: Vec<Option<Stretch>>,
    /// The mean frames that a shift and a step take beyond perfect input.
    pub shift_delay: f32,
    pub step_delay: f32,
    /// The mean frames that a shift takes more for coming after a cue; usually fewer.
    pub cue_delay: f32,
    /// The share of the time for which a slip is on the board.
    pub slipped_share: f32,
}

impl Durations {
    pub fn new(runner: Runner) -> Self {
        let (think, step) = (Spread::of(runner.thinking()), Spread::of(runner.stepping()));
        let detour = step.then(&step).perhaps(DETOURS);
        let wrong_and_undone = Spread::exactly(2 * (1 + CHARGE)).then(&Spread::of(RECOVERY));
        let slip = wrong_and_undone.then(&think).then(&detour).perhaps(runner.slip_chance());
        let [thinking, reacting] =
            [think, Spread::of(REACTION)].map(|it| it.then(&slip).then(&Spread::exactly(1)));
        let next_shift = thinking.then(&Spread::exactly(CHARGE));

        let (thought, walked) = (runner.thinking().mean(), runner.stepping().mean());
        let slip_frames = 16.0 + RECOVERY.mean() + thought + 2.0 * DETOURS * walked;
        let shift_delay = thought + runner.slip_chance() * slip_frames;
        // What is left of a shift at a random moment is as likely as the shift is to last that long.
        let usual = shift_delay + (1 + CHARGE) as f32 + walked;
        let lasting = next_shift.then(&step);
        let midway = lasting.cumulative().map(|over| (1.0 - over).max(0.0));
        let midway = Vec::from_iter([0.0].into_iter().chain(midway).take(HORIZON));
        let whole = if midway.len() < HORIZON { midway.iter().sum() } else { usual };
        Self {
            runner,
            leads: [thinking, reacting, Spread(midway.iter().map(|it| it / whole).collect())],
            step,
            next_shift,
            stretches: (0..3 * MOST_SHIFTS * MOST_STEPS).map(|_| None).collect(),
            shift_delay,
            step_delay: walked - 1.0,
            cue_delay: REACTION.mean() - thought,
            slipped_share: runner.slip_chance() * (RECOVERY.mean() + (1 + CHARGE) as f32) / usual,
        }
    }

    /// The mean timer frames of a shift with one step.
    pub fn usual_shift(&self) -> f32 {
        self.shift_delay + self.step_delay + (2 + CHARGE) as f32
    }

    pub fn stretch(&mut self, lead: Lead, later_shifts: usize, steps: usize) -> &Stretch {
        static ENDLESS: Stretch = Stretch { spread: Spread(Vec::new()), within: Vec::new() };
        if later_shifts >= MOST_SHIFTS || steps >= MOST_STEPS {
            return &ENDLESS;
        }
        let place = |shifts, steps| (lead as usize * MOST_SHIFTS + shifts) * MOST_STEPS + steps;
        if self.stretches[place(later_shifts, steps)].is_none() {
            let spread = match (later_shifts, steps) {
                (0, 0) => self.leads[lead as usize].clone(),
                (_, 0) => {
                    let shorter = self.stretch(lead, later_shifts - 1, 0).spread.clone();
                    shorter.then(&self.next_shift)
                }
                _ => self.stretch(lead, later_shifts, steps - 1).spread.clone().then(&self.step),
            };
            let within = spread.cumulative().collect();
            self.stretches[place(later_shifts, steps)] = Some(Stretch { spread, within });
        }
        self.stretches[place(later_shifts, steps)].as_ref().unwrap_or(&ENDLESS)
    }
}
