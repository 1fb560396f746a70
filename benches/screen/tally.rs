//! Counts how the reader did on many pictures.

use std::collections::BTreeMap;
use std::fmt;

use yoshis_cookie::screen::{Reading, ScreenError};

use crate::scene::{Marks, Scene};

#[derive(Default)]
pub struct Tally {
    right: usize,
    /// The right readings that lack a cursor which was drawn.
    without_cursor: usize,
    wrong: usize,
    refusals: BTreeMap<&'static str, usize>,
}

impl Tally {
    pub const HEAD: &str = "| picture | artwork | read | without its cursor | misread | refused |\n\
                            |---|---|--:|--:|--:|---|";

    pub fn add(&mut self, scene: &Scene, result: Result<Reading, ScreenError>) {
        match result {
            Ok(reading) if scene.is_shown_by(&reading) => {
                self.right += 1;
                self.without_cursor +=
                    usize::from(reading.cursor.is_none() && scene.marks != Marks::None);
            }
            Ok(_) => self.wrong += 1,
            Err(error) => {
                let name = match error {
                    ScreenError::Unsettled(why) => why.name(),
                    _ => "no_screen",
                };
                *self.refusals.entry(name).or_default() += 1;
            }
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let refusals = self.refusals.iter().map(|(name, count)| format!("{count} `{name}`"));
        let refusals = Vec::from_iter(refusals).join(", ");
        write!(f, "{} | {} | {} | {refusals}", self.right, self.without_cursor, self.wrong)
    }
}
