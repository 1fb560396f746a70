//! How slowly a plan can be played before new cookies come.

use super::timers::Timers;
use super::{Action, Step, frames};

/// The timers alone, through a stage in which no line fires.
struct QuietClock {
    timers: Timers,
    hurry_due: bool,
    slide_uncharged: bool,
}

impl QuietClock {
    /// Lets play frames go by, or gives `None` if a line fires on one.
    fn run(&mut self, play_frames: u32) -> Option<()> {
        let Some(later_frames) = play_frames.checked_sub(1) else { return Some(()) };
        if std::mem::take(&mut self.slide_uncharged) {
            self.timers.charge_slide();
        }
        self.timers.run_quietly(1)?;
        if std::mem::take(&mut self.hurry_due) {
            self.timers.hurry();
        }
        self.timers.run_quietly(later_frames)
    }
}

fn draws_no_line(timers: Timers, steps: &[Step], pace: u32) -> bool {
    let mut clock = QuietClock { timers, hurry_due: false, slide_uncharged: false };
    let mut play = |step: &Step| {
        match step.action {
            Action::Hurry => clock.hurry_due = true,
            Action::Wait(frames) => clock.run(frames)?,
            Action::Shift(_) => {
                let clearing: u32 = step.clears.iter().map(|clear| clear.frames).sum();
                clock.run(pace + step.frames - clearing - (frames::SHIFT - 1))?;
                clock.slide_uncharged = true;
            }
        }
        Some(())
    };
    steps.iter().all(|step| play(step).is_some())
}

/// The most idle frames before every shift of `steps`, which drew no line, that still draw none.
pub(super) fn max_pace(timers: Timers, steps: &[Step]) -> u32 {
    // Nothing makes a lower timer overtake a higher one, so a slower pace is never safer.
    let (mut safe, mut too_slow) = (0, u32::from(timers.lowest()) + 1);
    while too_slow - safe > 1 {
        let pace = safe.midpoint(too_slow);
        if draws_no_line(timers, steps, pace) { safe = pace } else { too_slow = pace }
    }
    safe
}
