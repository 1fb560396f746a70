//! Steering for the simulated runner, who hesitates and errs. `docs/methods/chances.md` explains it.
//!
//! | file | answers |
//! |---|---|
//! | `tuning` | Which runner is the sheet made for? |
//! | `durations` | How long does the runner take for some shifts? |
//! | `effects` | What does a wrong shift do at each place in a plan? |
//! | `timeline` | Where in a plan do lines appear, and does one land? It gives `outcomes` |
//! | `shortlist` | Where may lines appear under each of a pattern's strategies? |
//! | `shortlister` | Which of those strategies are worth trying? |
//! | `cost_table` | What does the rest of the run cost, from every setup? |
//! | `style` | How does steering use that table? |
//! | `prediction` | Which boards may come after a plan? |
//! | `advisor` | Which plan is best, when the setup is uncertain? |

mod advisor;
mod cost_table;
mod durations;
mod effects;
mod outcomes;
mod prediction;
mod shortlist;
mod shortlister;
mod style;
#[cfg(test)]
mod tests;
mod timeline;
mod tuning;

pub use advisor::{Advice, Advisor, SheetStage};
pub use cost_table::{CostCache, CostTable, CostTableKey};
pub use prediction::{Belief, Predictor};
pub use tuning::Tuning;

/// The penalty in frames for each unit of `-ln(p)`, where `p` is the chance of keeping to the sheet.
const RISK_PENALTY: f32 = 17_000.0;
/// A strategy with a lower chance than this is not used.
const MIN_CHANCE: f32 = 0.001;

/// The penalty in frames for succeeding with only this chance.
pub fn risk_penalty(chance: f32) -> u32 {
    (-RISK_PENALTY * libm::logf(chance.max(f32::MIN_POSITIVE))) as u32
}
