//! A book's results, as the Markdown that the docs show.

use std::collections::BTreeMap;
use std::fmt;

use super::Book;
use super::entry::Entry;
use crate::game::Board;
use crate::solver::Objective;

/// Displays a table of shifts and frames by board size, and the hardest board.
pub struct Summary<'a>(pub &'a Book);

fn least(entries: &[&Entry], objective: Objective) -> Vec<u32> {
    entries.iter().filter_map(|entry| entry.least(objective)).collect()
}

fn spread(values: &[u32]) -> String {
    let (Some(low), Some(high)) = (values.iter().min(), values.iter().max()) else {
        return "-".into();
    };
    let mean = f64::from(values.iter().sum::<u32>()) / values.len() as f64;
    format!("{low} / {mean:.1} / {high}")
}

fn row(f: &mut fmt::Formatter<'_>, name: &str, entries: &[&Entry]) -> fmt::Result {
    let live: Vec<&Entry> = entries.iter().copied().filter(|entry| !entry.dead).collect();
    write!(f, "| {name} | {} | {} |", entries.len(), entries.len() - live.len())?;
    for objective in Objective::ALL {
        let proved = live.iter().filter(|entry| entry.is_proved(objective)).count();
        write!(f, " {} | {proved} |", spread(&least(&live, objective)))?;
    }
    writeln!(f)
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = &self.0.entries;
        let mut by_size: BTreeMap<_, Vec<&Entry>> = BTreeMap::new();
        for (board, entry) in entries {
            by_size.entry((board.width(), board.height())).or_default().push(entry);
        }
        writeln!(
            f,
            "| size | boards | dead | shifts: least / mean / most | proved \
             | frames: least / mean / most | proved |"
        )?;
        writeln!(f, "|---|--:|--:|--:|--:|--:|--:|")?;
        for ((width, height), entries) in &by_size {
            row(f, &format!("{width}x{height}"), entries)?;
        }
        let all: Vec<&Entry> = entries.values().collect();
        row(f, "all", &all)?;

        let frames: u32 = least(&all, Objective::Frames).iter().sum();
        let bound: u64 = all.iter().map(|entry| u64::from(entry.bounds[1])).sum();
        writeln!(
            f,
            "\nThe fastest plans add up to {frames} frames, and their lower bounds to {bound}."
        )?;
        let difficulty = |(_, entry): &(&Board, &Entry)| Objective::ALL.map(|it| entry.least(it));
        if let Some(hardest) = entries.iter().max_by_key(difficulty)
            && let [Some(shifts), Some(frames)] = difficulty(&hardest)
        {
            let board = hardest.0;
            writeln!(
                f,
                "The hardest board is `{board}`: {shifts} shifts, or {frames} frames at best known."
            )?;
        }
        Ok(())
    }
}
