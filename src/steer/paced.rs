//! What a plan costs a person who takes their full limits, and waits to see each line.

use super::clock::Countdowns;
use super::track::{CHARGE, Draws, Track};
use crate::people::Person;

/// The frames by which the slowest play of `track` is longer than a perfect one, cues aside.
pub fn idle_frames(person: Person, track: &Track) -> u32 {
    person.pace * track.shifts() as u32 + (person.tap - 1) * track.steps
}

/// About the frames of the slowest play, unless a line would come with no cue.
pub fn estimate(person: Person, timers: &Countdowns, track: &Track, cues: Draws) -> Option<u32> {
    let mut pending = timers.pending().map(|(_, timer)| timer);
    let spent = |place| track.timer_frames(place, person.pace, person.tap);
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
        .then_some(track.frames + idle_frames(person, track) + waited + cues.count() as u32)
}
