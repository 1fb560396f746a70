//! A player with perfect input, who draws a line by holding B and waiting to the frame.

use super::clock::Countdowns;
use super::track::{CHARGE, Draws, Track};
use super::waits::{act, frames_until_drawn};
use crate::game::{Action, Plan, Play, Script};

/// The frames that [`spell`] gives, or a few less. `None` if the timers clearly rule it out.
pub fn estimate(timers: &Countdowns, track: &Track, draws: Draws) -> Option<u32> {
    // A line may be drawn from when the shift before has run until this one does.
    let opens = |place| track.timer_frames(place, 0, 1).saturating_sub(CHARGE);
    let closes = |place| opens(place + 1);
    let mut pending = timers.pending().map(|(_, timer)| timer);
    let mut places = draws.places();
    let Some(first) = places.next() else {
        return pending
            .all(|timer| opens(track.shifts()) <= timer + CHARGE)
            .then_some(track.frames);
    };

    let timer = pending.next().filter(|&timer| opens(first) <= timer + CHARGE)?;
    let soonest = timer.saturating_sub(1) / 4 + 2;
    let wait = soonest.saturating_sub(closes(first));
    let Some(later_timer) = pending.next() else { return Some(track.frames + wait + 1) };
    // B shortens both timers alike, which fixes the time between the two lines.
    let gap = (later_timer - timer) / 4;
    let latest = closes(first) + gap + CHARGE;
    match places.next() {
        None => (opens(track.shifts()) <= latest).then_some(track.frames + wait + 1),
        Some(second) => {
            let earliest = (soonest - wait).max(opens(first)) + gap;
            let waits = wait + earliest.saturating_sub(closes(second));
            (opens(second) <= latest).then_some(track.frames + waits + 2)
        }
    }
}

/// `track`'s plan with the `B` and waits that draw just `draws` and land nothing, and its frames.
/// The earliest B that draws no line too soon needs the shortest waits.
pub fn spell(start: &Play, track: &Track, draws: Draws) -> Option<(Plan, u32)> {
    let hurries = draws.places().next().map_or(0..0, |first| 0..first + 1);
    'hurries: for hurry in hurries.map(Some).chain([None]) {
        let mut script = Script::ready(*start);
        for (place, (planned, &shift)) in track.planned.iter().zip(track.plan.actions()).enumerate()
        {
            if hurry == Some(place) {
                act(&mut script, Action::Hurry)?;
            }
            let lines = draws.places().filter(|&it| it == place).count() as u32;
            let wanted = script.play().lines_drawn() + lines;
            // The last of them may come during the walk, or on the frame that would have shifted.
            let wait = frames_until_drawn(script.play(), lines)?.saturating_sub(planned.steps + 1);
            act(&mut script, Action::Wait(wait))?;
            act(&mut script, shift)?;
            if script.play().lines_drawn() != wanted {
                continue 'hurries;
            }
        }
        return Some((script.plan(), script.play().frames()));
    }
    None
}
