//! How slowly a plan can be played before new cookies come.

use std::mem::take;

use super::timers::Timers;
use super::{Action, Outcome, Position, Transcript};

/// The timers alone, which are quicker to run than the whole rules while no line fires.
#[derive(Clone, Copy)]
struct QuietClock {
    timers: Timers,
    hurry_due: bool,
    slide_uncharged: bool,
}

impl QuietClock {
    /// The clock of `position`. `None` if a line has already appeared, or a command is kept.
    fn of(position: &Position) -> Option<Self> {
        let Position { hurry_due, slide_uncharged, kept, .. } = *position;
        let incoming = position.incoming.as_ref()?;
        let is_quiet = kept.is_none() && incoming.drawn == [false; 2];
        is_quiet.then_some(Self { timers: incoming.timers, hurry_due, slide_uncharged })
    }

    /// Counts `play_frames`. Returns false if a line fires on one of them.
    fn run(&mut self, play_frames: u32) -> bool {
        let Some(later_frames) = play_frames.checked_sub(1) else { return true };
        let (slide, hurry) = (take(&mut self.slide_uncharged), take(&mut self.hurry_due));
        let Some(timers) = self.timers.after_quiet_frame(slide, hurry) else { return false };
        self.timers = timers;
        self.timers.skip(later_frames) == later_frames
    }

    fn no_line_appears(mut self, actions: &[Timed], pace: u32) -> bool {
        actions.iter().all(|timed| match timed.action {
            Action::Hurry => {
                self.hurry_due = true;
                true
            }
            Action::Wait(frames) => self.run(frames),
            Action::Shift(_) => {
                let is_quiet = self.run(timed.delay(pace).saturating_add(timed.walk + 1));
                self.slide_uncharged = true;
                is_quiet
            }
        })
    }
}

/// An action, with the cursor's steps toward its line and the frames that slow taps add to them.
struct Timed {
    action: Action,
    walk: u32,
    tapping: u32,
}

impl Timed {
    fn delay(&self, pace: u32) -> u32 {
        pace.saturating_add(self.tapping)
    }
}

/// Whether the plan still clears the board at `pace`, with no more landings than before. This runs
/// the whole rules, because a line that has already appeared may fire harmlessly.
fn still_clears(transcript: &Transcript, actions: &[Timed], pace: u32) -> bool {
    let mut play = transcript.start.settled();
    let mut paced = actions.iter().flat_map(|timed| {
        let is_shift = matches!(timed.action, Action::Shift(_));
        is_shift.then_some(Action::Wait(timed.delay(pace))).into_iter().chain([timed.action])
    });
    paced.all(|action| play.act(action, &mut ()).is_ok())
        && (play.outcome(), play.lines_drawn()) == (Outcome::Cleared, 0)
        && play.landings() <= transcript.end.landings()
}

impl Transcript {
    /// The time that a person has to think: the most idle play frames before every shift with which
    /// no line appears. `None` unless the plan cleared the board before any line appeared.
    pub fn max_pace(&self) -> Option<u32> {
        self.max_pace_with_tap(1)
    }

    /// [`Self::max_pace`] for a player who takes `tap` play frames for each step of the cursor.
    /// Also `None` if the steps alone are too slow.
    pub fn max_pace_with_tap(&self, tap: u32) -> Option<u32> {
        /// No board lasts this long untouched.
        const TOO_SLOW: u32 = 1 << 15;
        self.end.spare_frames()?;
        let steps = self.steps.iter().zip(self.walks());
        let actions = Vec::from_iter(steps.map(|(step, walk)| Timed {
            action: step.action,
            walk,
            tapping: walk.saturating_mul(tap.saturating_sub(1)),
        }));
        let clock = QuietClock::of(self.start.position());
        let is_safe = |pace| match clock {
            Some(clock) => clock.no_line_appears(&actions, pace),
            None => still_clears(self, &actions, pace),
        };
        // Nothing makes a lower timer overtake a higher one, so a slower pace is never safer.
        let (mut safe, mut too_slow) =
            (0, clock.map_or(TOO_SLOW, |it| u32::from(it.timers.lowest()) + 1));
        while too_slow - safe > 1 {
            let pace = safe.midpoint(too_slow);
            if is_safe(pace) { safe = pace } else { too_slow = pace }
        }
        let has_shifts = actions.iter().any(|timed| matches!(timed.action, Action::Shift(_)));
        (has_shifts && (safe > 0 || is_safe(0))).then_some(safe)
    }
}
