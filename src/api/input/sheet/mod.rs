//! Reads a caller's own route: a line of text for each stage, or a spreadsheet.

mod line;
mod table;

use line::{Line, Name, is_padding};

use super::values::Value;
use crate::api::problem::{Problem, excerpt};
use crate::api::settings::Settings;
use crate::game::Stage;
use crate::game::notation::plain;
use crate::people::CuedPlan;

/// A sheet's lines, which can be given their stages once the run's start is known.
pub struct Sheet(Vec<Line>);

/// Reads a stage's name, such as `2-3`.
pub fn stage(value: &Value) -> Result<Stage, Problem> {
    let name = Name::split_off(value.text()).filter(|(_, rest)| rest.is_empty());
    let stage = name.and_then(|(name, _)| name.stage(Stage::FIRST));
    stage.ok_or_else(|| value.is_not("a round and a stage, as 2-3"))
}

impl Sheet {
    pub fn read(value: &Value, _: &Settings) -> Result<Self, Problem> {
        let text = match value {
            Value::Text(text) => text.to_string(),
            Value::Json(json) => serde_json::from_str::<Vec<String>>(json)
                .map_err(|_| value.is_not("a string, or an array with a string for each line"))?
                .join("\n"),
        };
        let text = plain(&text);
        let is_used =
            |line: &&str| line.chars().find(|&it| !is_padding(it)).is_some_and(|it| it != '#');
        let lines = Vec::from_iter(text.split(['\r', '\n']).filter(is_used));
        Ok(Self(match table::find_header(&lines) {
            Some(header) => table::rows(&lines[header..])?,
            None => lines.into_iter().flat_map(Line::all_in).collect(),
        }))
    }

    /// The plan for one stage, if the sheet has a line for it. A sheet whose first line has no name
    /// starts at `first`.
    pub fn plan_for(
        &self,
        stage: Stage,
        first: Stage,
        settings: &Settings,
    ) -> Result<Option<CuedPlan>, Problem> {
        let line = self.0.iter().find(|it| it.looks_like_a_plan());
        let first = line.and_then(|it| it.name.stage(first)).unwrap_or(first);
        let (plans, _) = self.plans(first, settings)?;
        Ok(first.onward().zip(plans).find(|it| it.0 == stage).map(|it| it.1))
    }

    /// The plans for the stages from `first`, and the stage of the last line.
    pub fn plans(
        &self,
        first: Stage,
        settings: &Settings,
    ) -> Result<(Vec<CuedPlan>, Stage), Problem> {
        let (mut plans, mut last) = (Vec::new(), None::<Stage>);
        // For each line, the name of the next one that has a name.
        let mut next_names = Vec::from_iter(self.0.iter().rev().scan(None, |next, line| {
            Some(std::mem::replace(next, Some(&line.name).filter(|it| it.is_given()).or(*next)))
        }));
        for line in &self.0 {
            let (due, next_name) =
                (last.map_or(Some(first), Stage::next), next_names.pop().flatten());
            if due.is_some_and(|due| is_heading(line, due, next_name, last.is_none())) {
                continue;
            }
            let stage = check_name(&line.name, due, last)?;
            // A blocked route's last line has no plan, but says how far the run goes.
            if next_names.is_empty() && line.has_no_plan() {
                last = Some(stage).filter(|_| line.name.is_given()).or(last);
                break;
            }
            last = Some(stage);
            let named =
                |it: Problem| it.prefixed(format_args!("in the line for {}, ", stage.short_name()));
            plans.push(line.read_plan(settings).map_err(named)?);
        }
        let detail = format_args!(
            "the sheet has no line for {0}; write one for each stage, like {0} R1 (row appears) U2",
            first.short_name()
        );
        Ok((plans, last.ok_or_else(|| Problem::invalid(detail))?))
    }
}

/// Whether `line` is a title or a heading, and not a mistyped plan for the stage that is `due`.
fn is_heading(line: &Line, due: Stage, next_name: Option<&Name>, is_at_top: bool) -> bool {
    let is_due = |name: &Name| name.is_given() && name.stage(due) == Some(due);
    let (has_own_line, is_plain_text) = (next_name.is_some_and(is_due), !line.looks_like_a_plan());
    match (&line.cells, is_at_top) {
        (Some(_), _) => false,
        // A title may begin like a name, as a date does, or mention a shift.
        (None, true) if has_own_line => is_plain_text || !line.name.is_given(),
        (None, true) => is_plain_text && !is_due(&line.name),
        (None, false) => has_own_line && is_plain_text && !line.name.is_given(),
    }
}

/// The stage of a line with this `name`. It must be the one that is `due`, after the `last`.
fn check_name(name: &Name, due: Option<Stage>, last: Option<Stage>) -> Result<Stage, Problem> {
    let named = excerpt(&name.text());
    let detail = match (due, last.map(Stage::short_name)) {
        (Some(due), _) if name.stage(due) == Some(due) => return Ok(due),
        (Some(due), Some(last)) => format!(
            "the line after {last} is named {named}, but must be for {}; give every stage once, in \
             order",
            due.short_name()
        ),
        (Some(due), None) => format!(
            "the sheet starts at {named}, but the run starts at {}; give the round or the state \
             that the sheet starts from, or a line for each stage from there",
            due.short_name()
        ),
        (None, last) => {
            format!("the game ends with {}; remove the lines after it", last.unwrap_or_default())
        }
    };
    Err(Problem::invalid(detail))
}
