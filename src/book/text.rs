//! The book file. `docs/methods/book.md` describes it.
//!
//! People keep these files, so a new layout needs a new header number, and this reader stays.

use std::fmt;
use std::str::FromStr;

use super::Book;
use super::entry::Entry;
use super::error::{BookError, HEADER};
use super::positions::Positions;
use crate::game::notation::is_blank;
use crate::game::{Board, Plan};
use crate::solver::TimedPlan;

impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (board, Entry { dead, bounds: [shifts, frames], searched, plans }) in &self.entries {
            if *dead {
                writeln!(f, "dead {board}")?;
            } else {
                writeln!(
                    f,
                    "board {board} min-shifts {shifts} min-frames {frames} searched {searched}"
                )?;
            }
            for TimedPlan { shifts, frames, plan } in plans {
                writeln!(f, "  plan {shifts} {frames} {plan}")?;
            }
        }
        Ok(())
    }
}

fn number(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("{word:?} is not a whole number"))
}

fn read_board(word: &str, dead: bool) -> Result<Board, String> {
    let board = word.parse::<Board>().map_err(|error| error.to_string())?;
    if board.next_pass().is_some() {
        return Err(format!("{board} has a line that already matches"));
    }
    if board.is_dead() != dead {
        return Err(format!("{board} is {}", if dead { "not dead" } else { "dead" }));
    }
    Ok(board.canonical())
}

/// One board's lines of a book file, before its plans are replayed.
struct Section {
    board: Board,
    entry: Entry,
    /// Each plan, with its line's number.
    plans: Vec<(usize, TimedPlan)>,
}

/// Removes the first word from `text`, and returns it.
fn take_word<'a>(text: &mut &'a str) -> &'a str {
    let trimmed = text.trim_start_matches(is_blank);
    let word;
    (word, *text) = trimmed.split_at(trimmed.find(is_blank).unwrap_or(trimmed.len()));
    word
}

fn words(text: &str) -> Vec<&str> {
    text.split(is_blank).filter(|word| !word.is_empty()).collect()
}

fn read_line(line: usize, mut text: &str, sections: &mut Vec<Section>) -> Result<(), String> {
    let first = take_word(&mut text);
    if first == "plan" {
        let section = sections.last_mut().ok_or("a plan must follow its board")?;
        let (shifts, frames) = (number(take_word(&mut text))?, number(take_word(&mut text))?);
        let plan = text.parse::<Plan>().map_err(|error| error.to_string())?;
        section.plans.push((line, TimedPlan { shifts, frames, plan }));
        return Ok(());
    }
    let (board, entry) = match (first, &words(text)[..]) {
        ("dead", [board]) => (read_board(board, true)?, Entry { dead: true, ..Entry::default() }),
        ("board", [board, "min-shifts", shifts, "min-frames", frames, "searched", searched]) => {
            let (bounds, searched) = ([number(shifts)?, number(frames)?], number(searched)?);
            (read_board(board, false)?, Entry { bounds, searched, ..Entry::default() })
        }
        _ => {
            return Err("expected \"dead BOARD\", \"plan SHIFTS FRAMES PLAN\" or \
                \"board BOARD min-shifts N min-frames N searched N\""
                .into());
        }
    };
    sections.push(Section { board, entry, plans: Vec::new() });
    Ok(())
}

fn read_sections(text: &str) -> Result<Vec<Section>, BookError> {
    let before_comments = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    let mut lines = (1..).zip(before_comments).filter(|(_, text)| !text.chars().all(is_blank));
    if lines.next().is_none_or(|(_, header)| words(header) != words(HEADER)) {
        return Err(BookError::UnknownFormat);
    }
    let mut sections = Vec::new();
    for (line, text) in lines {
        read_line(line, text, &mut sections)
            .map_err(|problem| BookError::Line { line, problem })?;
    }
    Ok(sections)
}

impl Book {
    /// Reads a book file. `amend` may change each entry before it is checked.
    pub(super) fn read(
        text: &str,
        mut amend: impl FnMut(&Board, &mut Entry),
    ) -> Result<Self, BookError> {
        let sections = read_sections(text)?;
        let plans = sections.iter().flat_map(|section| &section.plans);
        // Plans share about half of their positions.
        let shifts: usize = plans.map(|(_, timed)| timed.plan.actions().len()).sum();
        let (count, mut positions) = (sections.len(), Positions::with_capacity(shifts / 2));
        let mut book = Self::default();
        for Section { board, mut entry, mut plans } in sections {
            plans.sort_by_key(|(_, timed)| (timed.shifts, timed.frames));
            let lines: Vec<usize>;
            (lines, entry.plans) = plans.into_iter().unzip();
            amend(&board, &mut entry);
            positions
                .add(board, &entry)
                .map_err(|(index, problem)| BookError::Line { line: lines[index], problem })?;
            book.improve(board, entry)?;
        }
        // A board listed twice had its sections merged, so the index must then be rebuilt later.
        if book.entries.len() == count {
            book.positions = positions.into();
        }
        Ok(book)
    }
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        Self::read(text, |_, _| ())
    }
}
