//! One line of a sheet: its stage's name, and its plan.

use crate::api::input::values::{self, Value};
use crate::api::problem::Problem;
use crate::api::settings::Settings;
use crate::game::notation::{is_blank, list_item};
use crate::game::{Plan, Round, Stage};
use crate::people::CuedPlan;

pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The dashes that keyboards and word processors put in a stage's name.
const DASHES: [char; 5] = ['-', '‐', '–', '—', '−'];
/// What `format=text` writes after the plan of a stage that is not cleared.
const BLOCKED: &str = "blocked:";

/// A bar is padding because a chat's spoiler is written `||1-1 R1 R3||`.
pub fn is_padding(character: char) -> bool {
    is_blank(character) || DELIMITERS.contains(&character) || matches!(character, '"' | '|')
}

/// The rest of `text` from each word that follows some padding.
fn from_each_word(text: &str) -> impl Iterator<Item = &str> {
    let rests = text.match_indices(is_padding).map(|(at, gap)| &text[at + gap.len()..]);
    rests.filter(|it| !it.starts_with(is_padding))
}

/// A stage's name as it was written. A spreadsheet or a list may give only one of its numbers.
#[derive(Clone, Default, PartialEq)]
pub struct Name {
    pub round: Option<String>,
    pub number: Option<String>,
}

impl Name {
    /// Splits a name such as `2-3` or `Stage 2-3:` off the front of `text`.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        fn split_number(text: &str) -> Option<(Option<String>, &str)> {
            let text = text.trim_start_matches(is_blank);
            let end = text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len());
            (end > 0).then(|| (Some(text[..end].to_owned()), &text[end..]))
        }
        let has_word = text.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("stage"));
        let (round, rest) = split_number(if has_word { &text[5..] } else { text })?;
        let (number, rest) = split_number(rest.trim_start_matches(is_blank).strip_prefix(DASHES)?)?;
        Some((Self { round, number }, rest.trim_start_matches([':', '.', ')'])))
    }

    /// Splits a stage's number off a line of a numbered list, such as `3. R1 U2`. In `1. R1 2. U2`
    /// the numbers are the shifts' instead.
    fn split_off_number(text: &str) -> Option<(Self, &str)> {
        let (number, plan) = list_item(text)?;
        let is_only = from_each_word(plan).all(|it| list_item(it).is_none());
        let name = Self { round: None, number: Some(number.to_string()) };
        (is_only && Line::unnamed(plan).looks_like_a_plan()).then_some((name, plan))
    }

    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    /// The stage that is named, with any missing number taken from `default`.
    pub fn stage(&self, default: Stage) -> Option<Stage> {
        let read =
            |text: &Option<String>, default| text.as_ref().map_or(Ok(default), |it| it.parse());
        let round = Round::new(read(&self.round, default.round().number()).ok()?)?;
        Stage::new(round, read(&self.number, default.number()).ok()?)
    }

    pub fn text(&self) -> String {
        Vec::from_iter([&self.round, &self.number].into_iter().flatten().cloned()).join("-")
    }
}

/// What a spreadsheet's row says of its plan in other columns.
pub struct Cells {
    /// The `plan` column, if the plan is from `cued_plan`.
    pub shifts: Option<String>,
    /// Whether the row has `cues` but no `cued_plan`, which would say what they wait for.
    pub has_unread_cues: bool,
}

pub struct Line {
    pub name: Name,
    pub plan: String,
    /// `None` for a line of text, which may also be a title.
    pub cells: Option<Cells>,
}

impl Line {
    pub fn of_text(text: &str) -> Self {
        let text = text.trim_matches(is_padding);
        let named = Name::split_off(text).or_else(|| Name::split_off_number(text));
        let (name, plan) = named.unwrap_or((Name::default(), text));
        Self { name, ..Self::unnamed(plan) }
    }

    fn unnamed(text: &str) -> Self {
        let end = text.to_ascii_lowercase().find(BLOCKED).unwrap_or(text.len());
        let plan = text[..end].trim_matches(is_padding).to_owned();
        Self { name: Name::default(), plan, cells: None }
    }

    /// The lines in one line of text. There are several if a chat has turned line ends into spaces.
    pub fn all_in(mut text: &str) -> Vec<Self> {
        let mut lines = Vec::new();
        while let Some(end) = Self::end_of_first(text) {
            lines.push(Self::of_text(&text[..end]));
            text = &text[end..];
        }
        lines.push(Self::of_text(text));
        lines
    }

    /// If `text` is a stage's name and its plan, followed by another name: where that name starts.
    fn end_of_first(text: &str) -> Option<usize> {
        let (_, plan) = Name::split_off(text.trim_start_matches(is_padding))?;
        let next = from_each_word(plan).find(|it| Name::split_off(it).is_some())?;
        let first = &text[..text.len() - next.len()];
        (!first.to_ascii_lowercase().contains(BLOCKED) && Self::of_text(first).looks_like_a_plan())
            .then_some(first.len())
    }

    /// Whether the line has anything like a shift or a cue in it, even a mistyped one.
    pub fn looks_like_a_plan(&self) -> bool {
        let text = self.plan.to_ascii_lowercase();
        let is_like_a_shift = |word: &str| {
            let rest = word.strip_prefix(['r', 'l', 'u', 'd']);
            rest.is_some_and(|it| it.len() <= 1 || it.starts_with(|it: char| it.is_ascii_digit()))
        };
        text.split(|it| is_padding(it) || "()".contains(it)).any(is_like_a_shift)
            || ["(row", "(column"].iter().any(|cue| text.contains(cue))
            || self.plan.parse::<Plan>().is_ok_and(|it| !it.actions().is_empty())
    }

    /// Whether the line is like the last of a blocked route.
    pub fn has_no_plan(&self) -> bool {
        ["", "-"].contains(&&*self.plan)
    }

    pub fn read_plan(&self, settings: &Settings) -> Result<CuedPlan, Problem> {
        let read = |text: &str| values::cued_plan(&Value::Text(text.into()), settings);
        let detail = match &self.cells {
            _ if self.plan == "-" => "there is no plan; only the last line may have none",
            Some(Cells { has_unread_cues: true, .. }) => {
                "there are cues but no cued_plan; write the plan in that column, as R1 (row appears) U2"
            }
            Some(Cells { shifts: Some(shifts), .. })
                if read(shifts)?.plan != read(&self.plan)?.plan =>
            {
                "the columns plan and cued_plan have different shifts; change both, or empty plan"
            }
            _ => return read(&self.plan),
        };
        Err(Problem::invalid(detail))
    }
}
