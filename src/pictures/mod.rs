//! Pictures of boards and plans, for a chat or a page.
//!
//! `strip`, `animation` and `card` lay a plan out as the shapes of `drawing`, which `svg` writes
//! and `raster` paints. The output is the same on every machine: the font and cookies are built in.

mod animation;
mod card;
mod drawing;
mod font;
mod raster;
mod strip;
mod svg;

use crate::engine::practice::{Practice, Scene};
use crate::game::{Action, Plan, Transcript};
use crate::people::{Cue, CueEvent};
pub use card::Card;
pub use drawing::Picture;

/// The site's own drawings, each in a square of [`drawing::CELL`] and named by its letter.
const COOKIES: &str = include_str!("../../site/cookies.svg");

/// More shifts than any plan that we find.
const MAX_SHIFTS: usize = 100;

/// More arrows than this on one board are hard to follow.
pub const MAX_ARROWS: usize = 5;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the plan is too long to draw, with over {limit} {what}; draw a part of it")]
    TooLong { limit: usize, what: &'static str },
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

fn check_length(length: usize, limit: usize, what: &'static str) -> Result<(), PictureError> {
    if length > limit { Err(PictureError::TooLong { limit, what }) } else { Ok(()) }
}

/// A played plan, with its cues and caption, ready to be drawn.
pub struct Story<'a> {
    pub transcript: &'a Transcript,
    /// A person's cues, placed by the number of shifts before each. They replace timed waits.
    pub cues: Option<Vec<Cue>>,
    /// Two lines of text: where the plan starts, and how it ends.
    pub caption: [String; 2],
    /// The most arrows on one board of a still picture.
    pub arrows: usize,
}

impl Story<'_> {
    fn scenes(&self) -> Result<Vec<Scene>, PictureError> {
        let Transcript { start, steps, .. } = self.transcript;
        let shifts = steps.iter().filter(|step| matches!(step.action, Action::Shift(_)));
        check_length(shifts.count(), MAX_SHIFTS, "shifts")?;
        Ok(Practice::new(*start, self.transcript.buttons(), &Plan::default(), 0).scenes.into())
    }

    /// The cues' events to wait for after this many shifts.
    fn events_at(&self, shifts: usize) -> impl Iterator<Item = CueEvent> {
        self.cues.iter().flatten().filter(move |cue| cue.place == shifts).map(|cue| cue.event)
    }
}
