//! Lower bounds for pruning. `docs/methods/proofs.md` gives each argument in full.
//!
//! A board's *stock* is its size and its count of each kind. A *recipe* is an order of clears that
//! empties a stock, and the *floor* is the fewest frames that any recipe's passes take. A plan's
//! *split* is its numbers of row shifts and column shifts. The two-axis bound finds the splits that
//! fit a budget, and the untouched-lines bound the shifts that fit those splits.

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

mod budget_filter;
mod distance;
mod floor;
mod lookahead;
mod perimeter;
mod recipe;
mod recipe_cache;
mod recipe_set;
mod rectangles;

pub use budget_filter::{BudgetFilter, Splits, peaks};
pub use distance::Missing;
pub use floor::Floors;
pub use lookahead::Lookahead;
pub use perimeter::{Perimeter, PerimeterBounds};
pub use recipe_cache::RecipeCache;
pub use recipe_set::RecipeSet;
pub use rectangles::LineSet;
