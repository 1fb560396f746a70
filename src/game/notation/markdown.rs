//! A board that was pasted as a Markdown table.

use std::borrow::Cow;

use super::{BoardError, is_blank};

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_matches(is_blank);
    let line = line.strip_prefix('|').unwrap_or(line);
    line.strip_suffix('|').unwrap_or(line).split('|').map(|it| it.trim_matches(is_blank)).collect()
}

fn is_rule(line: &str) -> bool {
    cells(line).iter().all(|cell| cell.contains('-') && cell.chars().all(|it| "-:".contains(it)))
}

/// Whether the labels' last characters count up: 0, 1, 2 or 1, 2, 3 or A, B, C.
fn count_up(labels: &[&str]) -> bool {
    let ends = || labels.iter().map(|it| it.bytes().last().map(|it| it.to_ascii_uppercase()));
    b"01A".iter().any(|&first| ends().eq((first..=u8::MAX).take(labels.len()).map(Some)))
}

/// Removes a Markdown table's rule and labels. Returns any other text unchanged.
pub(super) fn without_frame(text: &str) -> Result<Cow<'_, str>, BoardError> {
    let mut lines = text.lines().filter(|line| !line.chars().all(is_blank));
    let (Some(head), Some(_)) = (lines.next(), lines.next().filter(|it| is_rule(it))) else {
        return Ok(text.into());
    };
    let (labels, body) = (cells(head), Vec::from_iter(lines));
    // A corner cell before the columns' labels means that the rows have labels too.
    if labels.len() > 2
        && !count_up(&labels)
        && count_up(&labels[1..])
        && !labels[0].contains(|it: char| it.is_ascii_digit())
    {
        let row = |line: &&str| format!("|{}|\n", cells(line)[1..].join("|"));
        return Ok(body.iter().map(row).collect());
    }
    let are_digits =
        |line: &str| cells(line).iter().all(|it| it.len() == 1 && it.parse::<u8>().is_ok());
    let is_labelled = count_up(&labels) && !body.is_empty();
    if is_labelled && are_digits(head) && are_digits(body[0]) {
        return Err(BoardError::AmbiguousHead);
    }
    let first_row = Some(head).filter(|_| !is_labelled);
    Ok(first_row.into_iter().chain(body).map(|line| format!("{line}\n")).collect())
}
