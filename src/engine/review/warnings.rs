//! Signs that a review of one stage was given the wrong part of a movie.

use super::playback::Playback;
use super::presses::{Patience, Presses, within};
use crate::movie::Movie;

/// Fewer shifts than this after the stage's end may be the player's late presses.
const MIN_SHIFTS_LEFT: usize = 2;
/// The frames before the first press that look like a screen's: with a press that ends a screen among
/// them, and without.
const LONG_OPENINGS: (u32, u32) = (30, 180);
/// How far before the given first frame, and how many shifts after it, to look for a better one.
const FRAMES_BEFORE: u32 = 120;
const SHIFTS_AFTER: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The input does not clear the stage from the given first frame, but does from `frame`.
    ClearsFrom { frame: u32 },
    /// The input's first press, on `frame`, comes so late that the frames before may be a screen's.
    LatePress { frame: u32 },
    /// The stage is over by `frame`, and the movie goes on to press this many shifts.
    InputLeftOver { frame: u32, shifts: usize },
}

impl Warning {
    pub fn all(playback: &Playback, movie: &Movie) -> Vec<Self> {
        let presses = Presses::new(movie.frames(), movie.first_number() as u32);
        let frame = playback.first_frame + playback.frames();
        let shifts = presses.shifts_from(frame).len();
        let left_over =
            (shifts >= MIN_SHIFTS_LEFT).then_some(Self::InputLeftOver { frame, shifts });
        let of_start = if playback.is_cleared() { Self::late_press } else { Self::clears_from };
        of_start(playback, &presses).into_iter().chain(left_over).collect()
    }

    fn late_press(playback: &Playback, presses: &Presses) -> Option<Self> {
        let (first, shift) = (playback.first_frame, playback.shifts.first()?.frame);
        let opening = presses.after_screens(first..first + shift);
        let &frame = within(&presses.commands, opening.start..opening.end + 1).first()?;
        let longest = if opening.start > first { LONG_OPENINGS.0 } else { LONG_OPENINGS.1 };
        (frame - first >= longest).then_some(Self::LatePress { frame })
    }

    fn clears_from(playback: &Playback, presses: &Presses) -> Option<Self> {
        let first = playback.first_frame;
        let earliest = first.saturating_sub(FRAMES_BEFORE).max(presses.frames.start);
        let latest = presses.shifts_from(first).get(SHIFTS_AFTER).or(presses.shifts.last())?;
        let mut frames = presses.first_frames(earliest, *latest);
        frames.sort_by_key(|&frame| (!presses.is_command(frame), frame.abs_diff(first)));
        frames.truncate(2 * FRAMES_BEFORE as usize);
        let clears = |&frame: &u32| {
            let trial = presses.play(playback.start.into(), frame, Patience::ENDLESS);
            trial.is_cleared() && trial.lost_presses <= trial.end.shifts()
        };
        frames.into_iter().find(clears).map(|frame| Self::ClearsFrom { frame })
    }

    /// `first_frame` or `input_left_over`.
    pub fn name(self) -> &'static str {
        if matches!(self, Self::InputLeftOver { .. }) { "input_left_over" } else { "first_frame" }
    }

    pub fn frame(self) -> u32 {
        let (Self::ClearsFrom { frame }
        | Self::LatePress { frame }
        | Self::InputLeftOver { frame, .. }) = self;
        frame
    }

    /// The warning in words. `whole_form` is the caller's way to review a whole movie.
    pub fn detail(self, whole_form: &str) -> String {
        match self {
            Self::ClearsFrom { frame } => format!(
                "the first frame looks wrong: the input clears the stage from frame {frame}; \
                 {whole_form} finds each stage's first frame itself"
            ),
            Self::LatePress { frame } => format!(
                "the first frame may be wrong: play begins only on frame {frame}, and any screen \
                 before that is counted as lost frames; {whole_form} finds each stage's first frame \
                 itself"
            ),
            Self::InputLeftOver { frame, shifts } => format!(
                "the review ends on frame {frame}, and the input goes on with {shifts} more shifts; \
                 {whole_form} reviews every stage"
            ),
        }
    }
}
