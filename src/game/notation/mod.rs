//! Reads boards and plans as people type and paste them.

mod board;
mod plan;

pub use board::{BoardError, Glimpse};
pub use plan::PlanError;
pub(super) use plan::read_actions;

/// White space, and the invisible marks that editors and chat programs leave in pasted text.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}'..='\u{200F}')
}

/// The quotes that spreadsheets and shells put round a value.
fn is_quote(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}
