//! Pictures of boards and plans, for a chat or a page.
//!
//! `strip` and `film` lay a plan out as the shapes of `drawing`, which `svg` writes and `raster`
//! paints. Nothing rests on the machine: the font and the cookies are in the binary.

mod drawing;
mod film;
mod lettering;
mod raster;
mod strip;
mod svg;

use crate::engine::practice::{Practice, Scene};
use crate::game::{Action, Plan, Transcript};
use crate::people::{Cue, Sight};
pub use drawing::Picture;
pub use raster::EncodingError;

/// The site's own drawings, each in a square of [`drawing::CELL`] and named by its letter.
const COOKIES: &str = include_str!("../../site/cookies.svg");

/// More shifts than any plan that we find.
const MOST_SHIFTS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the plan is too long to draw, with over {limit} {what}; draw a part of it")]
    TooLong { limit: usize, what: &'static str },
    #[error(transparent)]
    Encoding(#[from] EncodingError),
}

fn check_length(length: usize, limit: usize, what: &'static str) -> Result<(), PictureError> {
    if length > limit { Err(PictureError::TooLong { limit, what }) } else { Ok(()) }
}

/// A plan as it was played.
pub struct Story<'a> {
    pub transcript: &'a Transcript,
    /// For a person, each placed among the shifts alone. Waits are then not shown as frames.
    pub cues: Option<Vec<Cue>>,
    /// Where it starts, and how it ends.
    pub caption: [String; 2],
}

impl Story<'_> {
    fn scenes(&self) -> Result<Vec<Scene>, PictureError> {
        let Transcript { start, steps, .. } = self.transcript;
        let shifts = steps.iter().filter(|step| matches!(step.action, Action::Shift(_)));
        check_length(shifts.count(), MOST_SHIFTS, "shifts")?;
        Ok(Practice::new(*start, self.transcript.buttons(), &Plan::default(), 0).scenes.into())
    }

    /// What is waited for after this many shifts.
    fn sights_at(&self, shifts: usize) -> impl Iterator<Item = Sight> {
        self.cues.iter().flatten().filter(move |cue| cue.place == shifts).map(|cue| cue.sight)
    }
}
