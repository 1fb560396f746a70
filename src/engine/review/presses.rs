//! A movie's buttons as presses, which can be counted and played far faster than its frames.

use std::ops::Range;

use super::playback::played_out;
use crate::engine::solve::Until;
use crate::game::frames::SHIFT;
use crate::game::{Buttons, Outcome, PadPlay, Phase, Play};
use crate::movie::{Frame, Movie};

/// A stage that idles for longer than this has usually had a line land.
const MAX_IDLE_FRAMES: u32 = 1_200;
/// The frames after which the stage-clear screen ends by itself.
const LONG_SCREEN: usize = 241;
/// The most first frames that are tried for one stage.
const MAX_FIRST_FRAMES: usize = 3_000;
/// First frames are tried this far apart before those in between, in case the search is cut short.
const STRIDE: u32 = 16;

/// Setting a trial up and scoring it take about as long as playing this many frames.
const STEPS_TO_SET_UP: i64 = 10;

/// Frames are numbered as in the movie. Each list is in order.
pub struct Presses {
    /// Each frame on which the buttons change, with the new buttons.
    changes: Vec<(u32, Buttons)>,
    pub frames: Range<u32>,
    /// New presses of A with a direction.
    pub shifts: Vec<u32>,
    /// Every new press that only play has a use for: shifts, cursor moves and B.
    pub commands: Vec<u32>,
    /// Presses of Start.
    pub starts: Vec<u32>,
    /// Presses of A that are released with no direction. They do nothing but end a screen.
    pub taps: Vec<u32>,
    /// What the movie is timed to, which decides whether play goes on after its end.
    until: Until,
}

/// The presses of a list that lie within `frames`.
pub fn within(presses: &[u32], frames: Range<u32>) -> &[u32] {
    let later = &presses[presses.partition_point(|&it| it < frames.start)..];
    &later[..later.partition_point(|&it| it < frames.end)]
}

/// When to give a trial up.
#[derive(Clone, Copy)]
pub struct Patience {
    /// The most shifts in a row that clear nothing.
    pub shifts: u32,
    pub landings: u32,
}

impl Patience {
    pub const FULL: Self = Self { shifts: 200, landings: u32::MAX };
}

/// What the buttons did from one first frame.
#[derive(Clone, Copy)]
pub struct Trial {
    pub first_frame: u32,
    pub end: Play,
    /// The frame after the last one that was played.
    pub end_frame: u32,
    /// The frame of the first shift, or else `end_frame`.
    pub first_shift: u32,
    /// The last frame that read the pad.
    pub last_read: u32,
    /// Presses of a direction that the game did not read.
    pub lost_presses: u32,
    /// A measure of the time that the trial took: the frames that were played one by one.
    pub steps: i64,
}

impl Trial {
    pub fn frames(&self) -> u32 {
        self.end_frame - self.first_frame
    }

    pub fn is_cleared(&self) -> bool {
        self.end.outcome() == Outcome::Cleared
    }
}

impl Presses {
    pub fn new(movie: &Movie, until: Until) -> Self {
        let (frames, first_number) = (movie.frames(), movie.first_number() as u32);
        let (changes, shifts, commands, starts, taps) = Default::default();
        let numbers = first_number..first_number + frames.len() as u32;
        let mut all =
            Self { changes, frames: numbers.clone(), shifts, commands, starts, taps, until };
        let (mut before, mut tap) = (Buttons::NONE, None);
        for (frame, &Frame { buttons: held, .. }) in numbers.zip(frames) {
            if held == before && frame > first_number {
                continue;
            }
            let pressed = held - std::mem::replace(&mut before, held);
            let has_direction = held.direction().is_some();
            let is_command = has_direction && pressed - Buttons::START != Buttons::NONE;
            all.changes.push((frame, held));
            all.shifts.extend((is_command && held.contains(Buttons::A)).then_some(frame));
            all.commands.extend((is_command || pressed.contains(Buttons::B)).then_some(frame));
            all.starts.extend(pressed.contains(Buttons::START).then_some(frame));
            all.taps.extend(tap.take_if(|_| !held.contains(Buttons::A)));
            tap = pressed.contains(Buttons::A).then_some(frame).or(tap).filter(|_| !has_direction);
        }
        all
    }

    /// The shifts that are pressed from `frame` on.
    pub fn shifts_from(&self, frame: u32) -> &[u32] {
        within(&self.shifts, frame..self.frames.end)
    }

    /// The part of `frames` after the last press in them that could end a screen.
    pub fn after_screens(&self, frames: Range<u32>) -> Range<u32> {
        let last = |presses| within(presses, frames.clone()).last().map(|it| it + 1);
        last(&self.starts).max(last(&self.taps)).unwrap_or(frames.start)..frames.end
    }

    /// Whether no press after the first shift could end a screen, as in input that was pasted together
    /// from single stages.
    pub fn has_no_screens(&self) -> bool {
        self.starts.last().max(self.taps.last()) <= self.shifts.first()
    }

    /// Whether `frames` may hold the screens between two stages, which are long, or end at a press.
    pub fn may_hold_screens(&self, frames: Range<u32>) -> bool {
        self.has_no_screens()
            || frames.len() >= LONG_SCREEN
            || self.after_screens(frames.clone()).start > frames.start
    }

    /// The frames from `earliest` to `latest` that a stage may begin on, the likeliest first.
    pub fn first_frames(&self, earliest: u32, latest: u32) -> Vec<u32> {
        let is_near_a_press = |&frame: &u32| {
            let soon = frame..frame + MAX_IDLE_FRAMES;
            [&self.commands, &self.starts].iter().any(|it| !within(it, soon.clone()).is_empty())
        };
        let frames = (earliest..=latest).rev().filter(is_near_a_press).take(MAX_FIRST_FRAMES);
        let (mut frames, likely) = (Vec::from_iter(frames), self.after_screens(earliest..latest));
        frames.sort_by_cached_key(|&frame| {
            let is_on_stride = (latest - frame).is_multiple_of(STRIDE);
            (frame < likely.start, !self.is_command(frame), !is_on_stride)
        });
        frames
    }

    /// Whether most shifts are pressed as this game needs: briefly, and with time for the slide. In
    /// other games, A with a direction is mostly a jump.
    pub fn looks_like_shifts(&self) -> bool {
        let is_odd = |&&frame: &&u32| {
            let next_change = self.changes.partition_point(|it| it.0 <= frame);
            let held_for = self.changes.get(next_change).map_or(0, |it| it.0 - frame);
            held_for > 2 * SHIFT || !within(&self.commands, frame + 1..frame + SHIFT).is_empty()
        };
        4 * self.shifts.iter().filter(is_odd).count() <= self.shifts.len()
    }

    pub fn is_command(&self, frame: u32) -> bool {
        self.commands.binary_search(&frame).is_ok()
    }

    /// Plays from `first_frame` until the stage or the movie ends, or patience runs out.
    pub fn play(&self, start: Play, first_frame: u32, patience: Patience) -> Trial {
        let change_at = |frame| self.changes.partition_point(|it| it.0 <= frame).checked_sub(1);
        let before = first_frame.checked_sub(1).and_then(change_at);
        let mut pad = PadPlay::new(start, before.map_or(Buttons::NONE, |it| self.changes[it].1));
        let (mut frame, mut change) = (first_frame, before.unwrap_or(0));
        let (mut first_shift, mut lost_presses, mut steps) = (None, 0, STEPS_TO_SET_UP);
        let mut last_read = first_frame;
        let (mut last_clear, mut cells) = ((0, 0), start.board().cookies().count());
        while frame < self.frames.end {
            let next_change = self.changes.get(change + 1).map_or(self.frames.end, |it| it.0);
            if frame == next_change {
                change += 1;
                continue;
            }
            let effect = pad.frame(self.changes[change].1);
            if effect.phase == Phase::Ended {
                break;
            }
            lost_presses += u32::from(effect.lost.direction().is_some());
            last_read = if effect.phase == Phase::Play { frame } else { last_read };
            first_shift = first_shift.or(effect.shift.map(|_| frame));
            (frame, steps) = (frame + 1, steps + 1);
            let (play, board) = (pad.play(), pad.play().board());
            if std::mem::replace(&mut cells, board.width() * board.height()) > cells {
                last_clear = (play.shifts(), steps);
            }
            // A held direction repeats without end, so the steps are limited as well as the shifts.
            if play.shifts() - last_clear.0 > patience.shifts
                || steps - last_clear.1 > 40 * i64::from(patience.shifts)
                || play.landings() > patience.landings
            {
                break;
            }
            frame += pad.skip(next_change - frame);
        }
        let first_shift = first_shift.unwrap_or(frame);
        let end = (frame == self.frames.end).then(|| played_out(&pad, self.until)).flatten();
        Trial {
            first_frame,
            end: end.unwrap_or(*pad.play()),
            end_frame: frame,
            first_shift,
            last_read,
            lost_presses,
            steps,
        }
    }
}
