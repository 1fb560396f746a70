//! Signs that a review of one stage was given the wrong part of a movie.

use super::playback::Playback;
use super::presses::{Patience, Presses, within};
use super::score::Score;
use crate::engine::solve::Until;
use crate::movie::Movie;

/// Fewer shifts than this after the stage's end may be the player's late presses.
const MIN_SHIFTS_LEFT: usize = 2;
/// Fewer presses of A alone and of Start than this may be a player's pauses and mistakes.
const MIN_SCREEN_PRESSES: usize = 5;
/// The frames before the first press that look like a screen's: with a press that ends a screen among
/// them, and without.
const LONG_OPENINGS: (u32, u32) = (30, 180);
/// How far before the given first frame, and how many shifts after it, to look for a better one.
const FRAMES_BEFORE: u32 = 120;
const SHIFTS_AFTER: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Warning {
    /// The input clears the stage from `frame`, but from the given first frame only by chance or not at all.
    ClearsFrom { frame: u32 },
    /// The input's first press, on `frame`, comes so late that the frames before may be a screen's.
    LatePress { frame: u32 },
    /// The stage is not cleared, and the presses from `frame` on look like those that end screens.
    Screens { frame: u32 },
    /// The stage is over by `frame`, and the movie goes on to press this many shifts.
    InputLeftOver { frame: u32, shifts: usize },
}

impl Warning {
    pub fn all(playback: &Playback, movie: &Movie) -> Vec<Self> {
        let presses = Presses::new(movie, Until::End);
        let frame = playback.first_frame + playback.frames();
        let shifts = presses.shifts_from(frame).len();
        let left_over =
            (shifts >= MIN_SHIFTS_LEFT).then_some(Self::InputLeftOver { frame, shifts });
        let signs = [Self::late_press, Self::clears_from, Self::screens];
        let of_start = signs.into_iter().find_map(|sign| sign(playback, &presses));
        of_start.into_iter().chain(left_over).collect()
    }

    fn late_press(playback: &Playback, presses: &Presses) -> Option<Self> {
        let (first, shift) = (
            playback.first_frame,
            playback.shifts.first().filter(|_| playback.is_cleared())?.frame,
        );
        let opening = presses.after_screens(first..first + shift);
        let &frame = within(&presses.commands, opening.start..opening.end + 1).first()?;
        let longest = if opening.start > first { LONG_OPENINGS.0 } else { LONG_OPENINGS.1 };
        (frame - first >= longest).then_some(Self::LatePress { frame })
    }

    fn clears_from(playback: &Playback, presses: &Presses) -> Option<Self> {
        let (first, board) = (playback.first_frame, playback.start.board());
        let score = |frame| {
            let trial = presses.play(playback.start.into(), frame, Patience::FULL);
            trial.is_cleared().then(|| Score::of(&trial, board, presses, frame))
        };
        let own = score(first);
        if playback.is_cleared() && own.is_none_or(Score::is_clean) {
            return None;
        }
        let earliest = first.saturating_sub(FRAMES_BEFORE).max(presses.frames.start);
        let latest = presses.shifts_from(first).get(SHIFTS_AFTER).or(presses.shifts.last())?;
        let mut frames = presses.first_frames(earliest, *latest);
        frames.sort_by_key(|&frame| (!presses.is_command(frame), frame.abs_diff(first)));
        frames.truncate(2 * FRAMES_BEFORE as usize);
        let is_better = |it: Score| {
            own.map_or(it.is_passable(), |own| it.is_clean() && 2 * it.cost() < own.cost())
        };
        let clears = |&frame: &u32| score(frame).is_some_and(is_better);
        frames.into_iter().find(clears).map(|frame| Self::ClearsFrom { frame })
    }

    fn screens(playback: &Playback, presses: &Presses) -> Option<Self> {
        let played = playback.first_frame..playback.first_frame + playback.frames();
        let [taps, starts] = [&presses.taps, &presses.starts].map(|it| within(it, played.clone()));
        let &frame = taps.first().into_iter().chain(starts.first()).min()?;
        let has_screens = !playback.is_cleared() && taps.len() + starts.len() >= MIN_SCREEN_PRESSES;
        has_screens.then_some(Self::Screens { frame })
    }

    /// `first_frame`, `screens` or `input_left_over`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ClearsFrom { .. } | Self::LatePress { .. } => "first_frame",
            Self::Screens { .. } => "screens",
            Self::InputLeftOver { .. } => "input_left_over",
        }
    }

    pub fn frame(self) -> u32 {
        let (Self::ClearsFrom { frame }
        | Self::LatePress { frame }
        | Self::Screens { frame }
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
            Self::Screens { frame } => format!(
                "the first frame or the start may be wrong: from frame {frame} on, the input has \
                 presses like those between stages; {whole_form} finds each stage's first frame itself"
            ),
            Self::InputLeftOver { frame, shifts } => format!(
                "the review ends on frame {frame}, and the input goes on with {shifts} more shifts; \
                 {whole_form} reviews every stage"
            ),
        }
    }
}
