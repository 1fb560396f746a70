//! A player who is slow and uneven, and draws a line by waiting until they see it.

use super::clock::Timers;
use super::track::{CHARGE, Draws, Track};
use super::waits::Script;
use crate::game::{Action, Axis, Plan, Play};

/// The limits of a person's timing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Person {
    /// The most idle play frames before each shift.
    pub pace: u32,
    /// The most play frames for one step of the cursor; at least 1.
    pub tap: u32,
}

/// Before the shift at `place`, wait until the new line of `axis` appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cue {
    pub place: usize,
    pub axis: Axis,
}

impl Person {
    /// The frames by which their slowest play of `track` is longer than a perfect one, cues aside.
    pub(super) fn idle_frames(self, track: &Track) -> u32 {
        self.pace * track.shifts() as u32 + (self.tap - 1) * track.steps
    }

    /// About the frames of the slowest play, unless a line would come with no cue.
    pub(super) fn estimate(self, timers: &Timers, track: &Track, cues: Draws) -> Option<u32> {
        let mut pending = timers.pending().map(|(_, timer)| timer);
        let spent = |place| track.timer_frames(place, self.pace, self.tap);
        let is_in_time = |time: u32, timer: u32| time <= timer + CHARGE;
        let (mut waited, mut last_cue) = (0, None);
        for place in cues.places() {
            let (time, timer) = (spent(place) + waited, pending.next()?);
            if last_cue.replace(place) == Some(place) || !is_in_time(time, timer) {
                return None;
            }
            waited += timer.saturating_sub(time);
        }
        pending
            .all(|timer| is_in_time(spent(track.shifts()) + waited, timer))
            .then_some(track.frames + self.idle_frames(track) + waited + cues.count() as u32)
    }

    /// The slowest play of `plan` from `start`, spelt with waits. `None` unless `plan` is shifts
    /// that clear the board.
    pub fn paced_plan(self, start: &Play, plan: &Plan, cues: &[Cue]) -> Option<Plan> {
        let mut script = Script::new(start)?;
        let track = Track::new(*script.play.board(), script.play.cursor()?, plan)?;
        for (place, (stride, &shift)) in track.strides.iter().zip(plan.actions()).enumerate() {
            let lines = cues.iter().filter(|cue| cue.place == place).count() as u32;
            let for_cue = script.frames_until_drawn(lines)?;
            script.act(Action::Wait(for_cue + self.pace + (self.tap - 1) * stride.steps))?;
            script.act(shift)?;
        }
        script.finish()
    }
}
