//! A message for a chat: a board in emoji, its plan, and a last line that says how the plan ends.
//!
//! A message reads back as either its board or its plan, even if its line ends have become spaces.

use std::borrow::Cow;

use super::emoji::{ACTIONS, COOKIES};
use super::{Glimpse, LINE_ENDS, is_blank, is_quote};

/// How a message's last line begins.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    Optimal,
    BestKnown,
    Impossible,
    Unknown,
    Cleared,
    Unfinished,
    GameOver,
}

/// The text of each [`Ending`].
const ENDINGS: [(char, &str); 7] = [
    ('✅', "optimal"),
    ('✅', "best known"),
    ('❌', "impossible"),
    ('🚧', "unknown"),
    ('✅', "cleared"),
    ('🚧', "unfinished"),
    ('❌', "game over"),
];

/// A line for each row of a board.
pub(crate) fn of_board(board: &Glimpse) -> String {
    COOKIES.write(&board.to_string().replace('/', "\n")) + "\n"
}

/// The board, a line for any plan, whose cues stay in words, and the ending with its `detail`.
pub(crate) fn of_plan(board: &Glimpse, plan: &str, ending: Ending, detail: &str) -> String {
    let plan = if plan.is_empty() { String::new() } else { ACTIONS.write(plan) + "\n" };
    let (symbol, words) = ENDINGS[ending as usize];
    format!("{}{plan}{symbol} {words}: {detail}\n", of_board(board))
}

/// The text before a message's last line, if it has one.
fn before_ending(text: &str) -> Option<&str> {
    let start = text.rfind(|symbol| ENDINGS.iter().any(|it| it.0 == symbol))?;
    let line = text[start..].strip_prefix(|_| true)?.trim_start();
    // Cookies or actions that follow the ending would be lost with it, so they are left as an error.
    let is_action = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_more =
        has_cookies(line) || has_actions(line) || line.as_bytes().windows(2).any(is_action);
    let is_ours = ENDINGS.iter().any(|it| line.starts_with(it.1));
    (is_ours && !has_more).then(|| &text[..start])
}

/// What may stand between the parts of a message, such as a spoiler's bars.
fn is_gap(character: char) -> bool {
    is_blank(character) || is_quote(character) || character == '|'
}

fn is_in_board(character: char) -> bool {
    COOKIES.has(character) || is_gap(character) || "/,;".contains(character)
}

/// Splits a line that has both a board and a plan in emoji into those two, whichever comes first.
fn board_and_plan(line: &str) -> Option<(&str, &str)> {
    let after_board = line.trim_start_matches(is_in_board);
    let before_board = line.trim_end_matches(is_in_board);
    let leading = (&line[..line.len() - after_board.len()], after_board);
    let trailing = (&line[before_board.len()..], before_board);
    [leading, trailing].into_iter().find(|(board, plan)| has_cookies(board) && is_plan(plan))
}

/// Whether `text` is nothing but actions in emoji, and cues. Anything else may be a mistyped row,
/// which must not be lost with the plan.
fn is_plan(text: &str) -> bool {
    let is_in_action = |it: char| ACTIONS.has(it) || it.is_ascii_digit() || is_gap(it) || it == ',';
    let is_cue = |words: &str| words.starts_with("row ") || words.starts_with("column ");
    let is_cue_and_actions = |part: &str| {
        part.split_once(')')
            .is_some_and(|(cue, rest)| is_cue(cue) && rest.chars().all(is_in_action))
    };
    let mut parts = text.split('(');
    text.trim_start_matches(is_gap).starts_with(|it| ACTIONS.has(it) || it == '(')
        && parts.next().is_some_and(|first| first.chars().all(is_in_action))
        && parts.all(is_cue_and_actions)
}

fn has_actions(text: &str) -> bool {
    text.contains(|it| ACTIONS.has(it))
}

fn has_cookies(text: &str) -> bool {
    text.contains(|it| COOKIES.has(it))
}

/// `text` with its cookies in letters, and without the rest of any message.
pub(super) fn board_in_letters(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() || !has_cookies(&text) {
        return text;
    }
    let board_of = |line| match board_and_plan(line) {
        Some((board, _)) => board,
        None if is_plan(line) || has_actions(line) && !has_cookies(line) => "",
        None => line,
    };
    let lines = before_ending(&text).unwrap_or(&text).split(LINE_ENDS);
    COOKIES.read(&Vec::from_iter(lines.map(board_of)).join("\n")).into()
}

/// `text` with its actions in letters, and without the rest of any message.
pub(super) fn plan_in_letters(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.is_ascii() {
        return text;
    }
    let before = before_ending(&text);
    // A board with no plan and no ending is left as an error.
    let is_message = before.is_some() || has_actions(&text);
    let plan_of = |line| match board_and_plan(line) {
        Some((_, plan)) => plan,
        None if is_message
            && has_cookies(line)
            && !line.contains(|it: char| ACTIONS.has(it) || it.is_ascii_digit()) =>
        {
            ""
        }
        None => line,
    };
    let lines = before.unwrap_or(&text).split(LINE_ENDS);
    ACTIONS.read(&Vec::from_iter(lines.map(plan_of)).join("\n")).into()
}
