//! Reads the board from a picture of the game's play screen. `docs/methods/screen.md` has the
//! method.
//!
//! `search` finds roughly where the screen is, and `align` makes that exact. `well` finds the board
//! and the incoming lines, and `cookies` compares their cells with the `gauge`, so the reader needs
//! none of the game's artwork.

mod align;
mod cookies;
mod gauge;
mod layout;
mod marks;
mod picture;
mod search;
mod tile;
mod well;

use crate::game::{Board, Cookie, Cursor};
pub use layout::{Area, AreaError};
pub use picture::{MAX_BYTES, Picture, PictureError, PictureFile, is_picture, may_be_picture};

/// Of two screens in one picture, one is read only if it is this many times as wide as the other.
const MAIN_SCREEN_FACTOR: f32 = 1.25;
/// Two screens that are within this many of the console's pixels would overlap, so they are one.
const SAME_SCREEN: f32 = 100.0;

/// An incoming line that is in sight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// How far it has come, in half cells, from 1.
    pub position: u8,
    /// A row's cookies from the left, or a column's from the top. `None` is a hidden one.
    pub cookies: Vec<Option<Cookie>>,
}

/// What a play screen shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// The board, with a Yoshi cookie for each cell that is none of the gauge's five.
    pub board: Board,
    /// The cursor, if its marks can be seen.
    pub cursor: Option<Cursor>,
    /// The incoming row and the incoming column.
    pub lines: [Option<Line>; 2],
    /// Where the screen is.
    pub area: Area,
}

/// Why a play screen's cookies cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Unsettled {
    #[error("a line is sliding; take the picture when the board is at rest")]
    Sliding,
    #[error("a line is clearing; take the picture when the board is at rest")]
    Clearing,
    #[error("no board is in sight, as in a pause or between stages; take the picture during play")]
    Hidden,
    #[error("something that is not the board is in the well, such as text or a pointer")]
    Covered,
    #[error("several different cookies are not in the gauge; from Round 11 on, give the round")]
    UnknownCookies,
    #[error("a cookie is too unclear to be sure of; use a larger or sharper picture")]
    Unclear,
}

impl Unsettled {
    /// Every reason.
    pub const ALL: [Self; 6] = [
        Self::Sliding,
        Self::Clearing,
        Self::Hidden,
        Self::Covered,
        Self::UnknownCookies,
        Self::Unclear,
    ];

    /// The reason's name in the API.
    pub fn name(self) -> &'static str {
        ["sliding", "clearing", "hidden", "covered", "unknown_cookies", "unclear"][self as usize]
    }
}

/// Why a picture gives no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ScreenError {
    #[error(
        "no one-player play screen was found; use a screenshot or a capture, not a photograph, \
         that shows the whole well and the gauge"
    )]
    NoScreen,
    #[error("the picture has several play screens; crop it to one")]
    SeveralScreens,
    #[error(transparent)]
    Unsettled(#[from] Unsettled),
}

impl Picture {
    /// The exact area of the play screen: the one near `given`, or else the picture's main one.
    fn find(&self, given: Option<Area>) -> Result<Area, ScreenError> {
        let mut fits = match given {
            Some(area) => Vec::from_iter(align::fitted(self, area)),
            None => {
                let places = search::places(self).into_iter();
                places.filter_map(|place| align::fitted_at_any_width(self, place)).collect()
            }
        };
        // Several places may lead to one screen, and the best fit stands for it.
        fits.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut screens: Vec<Area> = Vec::new();
        for fit in fits {
            if !screens.iter().any(|screen| screen.is_near(&fit.area, SAME_SCREEN)) {
                screens.push(fit.area);
            }
        }
        screens.sort_by(|a, b| b.scale[0].total_cmp(&a.scale[0]));
        match screens[..] {
            [] => Err(ScreenError::NoScreen),
            [main, other, ..] if main.scale[0] < MAIN_SCREEN_FACTOR * other.scale[0] => {
                Err(ScreenError::SeveralScreens)
            }
            [main, ..] => Ok(main),
        }
    }

    /// Reads the play screen. Give an earlier reading's `area` to skip the search. `has_shells` says
    /// that the round is 11 or later.
    pub fn read(&self, area: Option<Area>, has_shells: bool) -> Result<Reading, ScreenError> {
        Ok(cookies::read(self, self.find(area)?, has_shells)?)
    }
}
