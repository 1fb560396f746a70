//! The book file. `docs/book.md` describes it.
//!
//! People keep these files, so a new layout needs a new number in the header, beside this one.

use std::fmt;
use std::str::FromStr;

use super::Book;
use super::entry::{Entry, TimedPlan};
use crate::game::notation::is_blank;
use crate::game::{Action, Board, Cursor, Outcome, Plan, Play};

const HEADER: &str = "yoshis-cookie book 1";

/// Why a book cannot be read or merged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BookError {
    #[error("this is no book that this release knows: it does not start with \"{HEADER}\"")]
    UnknownFormat,
    #[error("line {line}: {problem}")]
    Line { line: usize, problem: String },
    #[error("a plan for {board} beats a lower bound given for it, so that bound is wrong")]
    Contradiction { board: Board },
}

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

/// Reads a plan, and replays it to check that it takes what it claims.
fn read_plan(board: Board, claimed: (u32, u32), actions: &[&str]) -> Result<TimedPlan, String> {
    let plan = actions.join(" ").parse::<Plan>().map_err(|error| error.to_string())?;
    if !plan.actions().iter().all(|action| matches!(action, Action::Shift(_))) {
        return Err("a plan in the book is made of shifts alone".into());
    }
    let end =
        Play::bare(board, Cursor::start(&board)).run(&plan).map_err(|error| error.to_string())?;
    let (shifts, frames) = (end.shifts(), end.frames());
    if end.outcome() != Outcome::Cleared {
        Err(format!("the plan leaves {}", end.board()))
    } else if (shifts, frames) != claimed {
        Err(format!("the plan takes {shifts} shifts and {frames} frames"))
    } else {
        Ok(TimedPlan { shifts, frames, plan })
    }
}

fn read_line(words: &[&str], entries: &mut Vec<(Board, Entry)>) -> Result<(), String> {
    match *words {
        ["dead", board] => {
            entries.push((read_board(board, true)?, Entry { dead: true, ..Entry::default() }));
        }
        ["board", board, "min-shifts", shifts, "min-frames", frames, "searched", searched] => {
            let (bounds, searched) = ([number(shifts)?, number(frames)?], number(searched)?);
            entries
                .push((read_board(board, false)?, Entry { bounds, searched, ..Entry::default() }));
        }
        ["plan", shifts, frames, ref actions @ ..] => {
            let (board, entry) = entries.last_mut().ok_or("a plan must follow its board")?;
            entry.plans.push(read_plan(*board, (number(shifts)?, number(frames)?), actions)?);
        }
        _ => {
            return Err("expected \"dead BOARD\", \"plan SHIFTS FRAMES PLAN\" or \
                \"board BOARD min-shifts N min-frames N searched N\""
                .into());
        }
    }
    Ok(())
}

fn words(line: &str) -> Vec<&str> {
    let before_comment = line.split('#').next().unwrap_or(line);
    before_comment.split(is_blank).filter(|word| !word.is_empty()).collect()
}

impl FromStr for Book {
    type Err = BookError;

    fn from_str(text: &str) -> Result<Self, BookError> {
        let mut lines = (1..).zip(text.lines().map(words)).filter(|(_, words)| !words.is_empty());
        if lines.next().is_none_or(|(_, header)| header != words(HEADER)) {
            return Err(BookError::UnknownFormat);
        }
        let mut entries = Vec::new();
        for (line, words) in lines {
            read_line(&words, &mut entries).map_err(|problem| BookError::Line { line, problem })?;
        }
        let mut book = Self::default();
        for (board, mut entry) in entries {
            entry.plans.sort();
            book.improve(board, &entry)?;
        }
        Ok(book)
    }
}
