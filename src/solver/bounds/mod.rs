//! What can be ruled out without searching. `docs/methods/proofs.md` gives each argument in full.
//!
//! A plan has some number of row shifts and of column shifts: its *split*. The two-axis bound
//! says which splits a budget allows, and the untouched-lines bound which turns fit one of them.
//! By frames, the perimeter rules out more.

/// Builds a table in a constant, where iterators are not allowed.
macro_rules! table {
    ($size:expr, |$index:ident, $inner:ident in $count:tt| $start:expr, $fold:tt $value:expr) => {{
        let (mut table, mut $index) = ([$start; $size], 0);
        while $index < $size {
            let mut $inner = 0;
            while $inner < $count {
                table[$index] $fold $value;
                $inner += 1;
            }
            $index += 1;
        }
        table
    }};
}

mod allowance;
mod cookbook;
mod floor;
mod lookahead;
mod nearness;
mod perimeter;
mod recipe;
mod recipe_set;
mod rectangles;

pub use allowance::{Allowance, Splits, peaks};
pub use cookbook::Cookbook;
pub use floor::Floors;
pub use lookahead::Lookahead;
pub use nearness::Lacks;
pub use perimeter::{Outlook, Perimeter};
pub use recipe_set::RecipeSet;
pub use rectangles::LineSet;
