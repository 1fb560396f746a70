//! What to play now, from only what a player can see. `docs/methods/hints.md` explains the method.
//!
//! ```
//! use yoshis_cookie::game::{Board, Cursor};
//! use yoshis_cookie::hint::{Request, Screen, Then, hint};
//! use yoshis_cookie::solver::Control;
//!
//! let board: Board = "FCFC/CFCF/FCFC/CFCF".parse()?;
//! let request = Request::new(Screen::new(board, Cursor::start(&board)));
//! let hint = hint(&request, &Control::default())?;
//! assert_eq!((hint.plan.actions().len(), hint.then), (2, Then::Cleared));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beam;
mod choice;
mod landing_costs;
mod node;
mod pace;
mod screen;
#[doc(hidden)]
pub mod simulation;
#[cfg(test)]
mod tests;
mod timings;

pub use screen::{LineError, Screen};

use crate::game::{Action, Board, Plan, Play, Round, Speed, Stage};
use crate::people::Runner;
use crate::solver::{Cancelled, Control};

/// A screen, how fast its lines come, and how fast the player is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Request {
    /// What the player sees.
    pub screen: Screen,
    /// The stage in play.
    pub stage: Stage,
    /// The speed chosen in the menu.
    pub speed: Speed,
    /// The player's median idle play frames before a shift.
    pub think: u16,
    /// The player's median play frames for one step of the cursor.
    pub walk: u16,
    /// The rest of the last hint. It is kept unless another plan is clearly better, and ignored
    /// unless it is shifts that can be played.
    pub known: Plan,
}

impl Request {
    /// A request for the default runner at medium speed, in the stage whose lines come soonest.
    pub fn new(screen: Screen) -> Self {
        let Runner { think, walk, .. } = Runner::default();
        let stage = Round::LAST_NORMAL.stages().last().expect("a round has stages");
        Self { screen, stage, speed: Speed::default(), think, walk, known: Plan::default() }
    }
}

/// What follows a hint's shifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Then {
    /// The board is empty.
    Cleared,
    /// The player waits for a line to land.
    Wait,
}

impl Then {
    /// `cleared` or `wait`.
    pub fn name(self) -> &'static str {
        ["cleared", "wait"][self as usize]
    }
}

/// Shifts to play now, and what follows them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The shifts. Empty if the player should wait.
    pub plan: Plan,
    /// The settled board after each shift, if no line lands.
    pub boards: Vec<Board>,
    /// What follows the last shift.
    pub then: Then,
    /// Whether it is safe to hold B while waiting, once the shifts are played.
    pub hurry: bool,
}

/// The shifts with the best chance found of finishing the stage soon. The rules have replayed
/// them, and the same request always gives the same hint.
pub fn hint(request: &Request, control: &Control) -> Result<Hint, Cancelled> {
    control.check()?;
    let mut play = Play::bare(request.screen.board, request.screen.cursor).settled();
    let (shifts, hurry) = if play.board().is_empty() {
        Default::default()
    } else {
        choice::choose(request, control)?
    };
    let plan: Plan = shifts.into_iter().map(Action::Shift).collect();
    let board_after = |&action: &Action| {
        play = play.after(action).expect("the search shifts and clears as the rules do");
        *play.board()
    };
    let boards = plan.actions().iter().map(board_after).collect();
    let then = if play.board().is_empty() { Then::Cleared } else { Then::Wait };
    Ok(Hint { plan, boards, then, hurry })
}
