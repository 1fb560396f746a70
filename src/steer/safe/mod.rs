//! The chances of a player who hesitates and errs, and the choices that they lead to.
//! `docs/methods/chances.md` explains the method.
//!
//! | file | answers |
//! |---|---|
//! | `durations` | How long do some shifts take them? |
//! | `hazards` | What does a slip do to a plan? |
//! | `endings` | Where in a plan are lines drawn, and does one land? |
//! | `shortlist` | Which ways through a board are worth a look? |
//! | `outlook` | What does the rest of the run cost, from every setup? |
//! | `forecast` | What may come after a plan? |
//! | `guide` | Which plan is best, when the setup is not known for sure? |

mod durations;
mod endings;
mod forecast;
mod guide;
mod hazards;
mod outlook;
mod shortlist;

pub use forecast::{Belief, Forecaster};
pub use guide::{Advice, Guide, SheetStage};
pub(super) use outlook::{Choice, Foresight};
pub use outlook::{Outlook, Terms};

/// The frames that it is worth to make a run `e` times as likely to keep to its sheet.
const RISK_PRICE: f32 = 17_000.0;
/// A way with less than this chance is no way.
const LEAST_CHANCE: f32 = 0.001;

/// What it costs, in frames, to have only this chance.
pub fn price_of(chance: f32) -> u32 {
    (-RISK_PRICE * libm::logf(chance.max(f32::MIN_POSITIVE))) as u32
}
