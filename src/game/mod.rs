//! The cartridge's rules, in plain code with no I/O. `docs/rules.md` gives each rule's evidence,
//! and `docs/glossary.md` explains terms such as kept command, carry, guard and wild slot.
//!
//! Like the game, this module counts `x` from the left and `y` from the bottom. Only the notation
//! and [`Shift::line`], which people read and write, count rows from the top.
//!
//! ```
//! use yoshis_cookie::game::{Carry, Outcome, Speed, Stage};
//!
//! let deal = Carry::from_menu(1, Stage::FIRST.round(), Speed::Medium).deal();
//! assert_eq!(deal.board().to_string(), "FCFC/CFCF/FCFC/CFCF");
//!
//! let transcript = deal.play().transcribe(&"R0 R2".parse()?)?;
//! assert_eq!(transcript.end.outcome(), Outcome::Cleared);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod carry;
mod cartridge;
mod command;
mod cookie;
pub(crate) mod cursor;
mod deal;
mod dealer;
pub(crate) mod frames;
mod generator;
pub(crate) mod incoming;
mod memory;
pub(crate) mod notation;
mod odds;
mod pace;
pub(crate) mod pad;
mod parts;
mod plan;
mod play;
mod position;
mod script;
mod stage;
pub(crate) mod state;
pub(crate) mod stock;
pub(crate) mod supply;
pub(crate) mod timers;
mod transcript;

pub(crate) use board::transpose;
pub use board::{Axis, Board, Lines};
pub use carry::Carry;
pub use cartridge::{CartridgeError, Dump};
pub use command::Command;
pub use cookie::Cookie;
pub use cursor::{Cursor, Direction};
pub use deal::Deal;
pub use generator::Generator;
pub use memory::{MEMORY_BYTES, MemoryError};
pub use notation::{BoardError, Glimpse, PlanError};
pub use odds::Odds;
pub use pad::*;
pub use parts::{IncomingLine, Parts, PositionError};
pub use plan::{Action, Plan, Shift};
pub use play::{Play, PlayError};
pub use position::{Outcome, Position};
pub(crate) use script::Script;
pub use stage::{Evidence, Layout, Round, Speed, Stage};
pub use state::{State, StateError};
pub(crate) use transcript::Observer;
pub use transcript::{Clear, Event, EventKind, Step, Transcript};
