//! Reads a plan.

use std::borrow::Cow;

use super::message::plan_in_letters;
use super::{is_blank, is_quote, plain};
use crate::game::{Action, Board, Direction, Shift};

/// Why a text is not a plan. Actions are counted from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PlanError {
    #[error("action {action} starts with {found:?}; use R, L, U, D or W with a number, or B")]
    UnknownAction { action: usize, found: char },
    #[error("action {action} is {letter} without a number; write it like {letter}1")]
    MissingNumber { action: usize, letter: char },
    #[error("action {action} is B with a number; B takes none, and W30 waits 30 frames")]
    NumberAfterHurry { action: usize },
    #[error("action {action} names a line that no board has; lines are counted from 0 to 6")]
    NoSuchLine { action: usize },
    #[error("the plan has more than {limit} actions; shorten it")]
    TooManyActions { limit: usize },
    #[error("the plan waits more than {limit} frames in all; wait less")]
    TooMuchWaiting { limit: u32 },
}

impl PlanError {
    /// Whether the text was well formed, but asks for something that cannot be played.
    pub fn is_unplayable(&self) -> bool {
        matches!(
            self,
            Self::NoSuchLine { .. } | Self::TooManyActions { .. } | Self::TooMuchWaiting { .. }
        )
    }
}

/// A bar separates too, because a chat's spoiler is written `||R1 R3||`.
fn is_separator(character: char) -> bool {
    is_blank(character) || is_quote(character) || matches!(character, ',' | ';' | '|')
}

/// Splits a list item's number, such as `2.` or `2)`, off the front of `text`, if a word follows it.
pub(crate) fn list_item(mut text: &str) -> Option<(u64, &str)> {
    let number = take_number(&mut text)?;
    let item = text.strip_prefix(['.', ')', ':'])?;
    let is_word = |it: char| it.is_alphabetic() || it == '(';
    item.trim_start_matches(is_separator).starts_with(is_word).then_some((number, item))
}

/// Removes the numbers of a list, as in `1. R1 2) R3`. If a number is lower than the one before it,
/// they all stay, and are then an error, since the order of the actions is in doubt.
fn without_numbering(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains(['.', ')', ':']) {
        return text;
    }
    let (mut kept, mut rest, mut last) = (String::with_capacity(text.len()), &*text, 0);
    while !rest.is_empty() {
        match rest.starts_with(|it: char| it.is_ascii_digit()).then(|| list_item(rest)).flatten() {
            Some((number, _)) if number < last => return text,
            Some((number, item)) => (last, rest) = (number, item),
            None => {}
        }
        let word = rest.split_inclusive(is_separator).next().unwrap_or(rest);
        kept.push_str(word);
        rest = &rest[word.len()..];
    }
    kept.into()
}

/// A typed or pasted plan, with its actions in letters, and with only separators and cues among them.
pub(crate) fn plan_text(text: &str) -> Cow<'_, str> {
    without_numbering(plan_in_letters(plain(text)))
}

/// Removes a number from the front of `text`. One too large for a `u64` becomes `u64::MAX`.
fn take_number(text: &mut &str) -> Option<u64> {
    let start = text.trim_start_matches(is_blank);
    *text = start.trim_start_matches(|it: char| it.is_ascii_digit());
    let digits = &start[..start.len() - text.len()];
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u64::MAX))
}

pub(in crate::game) fn read_actions(
    text: &str,
    max_actions: usize,
    max_wait: u32,
) -> Result<Vec<Action>, PlanError> {
    let mut text = &*plan_text(text);
    let mut actions = Vec::new();
    let mut wait_left = max_wait;
    loop {
        let mut characters = text.trim_start_matches(is_separator).chars();
        let Some(found) = characters.next() else { return Ok(actions) };
        text = characters.as_str();
        let action = actions.len() + 1;
        let letter = found.to_ascii_uppercase();
        let number = take_number(&mut text).ok_or(PlanError::MissingNumber { action, letter });
        let shift = |direction| match number.clone()? {
            line if line < Board::MAX_SIDE as u64 => {
                Ok(Action::Shift(Shift { direction, line: line as u8 }))
            }
            _ => Err(PlanError::NoSuchLine { action }),
        };
        actions.push(match letter {
            'R' => shift(Direction::Right)?,
            'L' => shift(Direction::Left)?,
            'U' => shift(Direction::Up)?,
            'D' => shift(Direction::Down)?,
            'B' if number.is_ok() => return Err(PlanError::NumberAfterHurry { action }),
            'B' => Action::Hurry,
            'W' => {
                let frames = u32::try_from(number?).ok().filter(|&frames| frames <= wait_left);
                let frames = frames.ok_or(PlanError::TooMuchWaiting { limit: max_wait })?;
                wait_left -= frames;
                Action::Wait(frames)
            }
            _ => return Err(PlanError::UnknownAction { action, found }),
        });
        if actions.len() > max_actions {
            return Err(PlanError::TooManyActions { limit: max_actions });
        }
    }
}
