//! A sheet that was saved from a spreadsheet.

use csv::{ReaderBuilder, StringRecord};

use super::line::{Cells, DELIMITERS, Line, Name, is_padding};
use crate::api::input::values::digits;
use crate::api::problem::Problem;
use crate::game::notation::is_blank;

fn column_name(cell: &str) -> String {
    cell.trim_matches(is_padding).to_lowercase().replace(' ', "_")
}

fn has_column(line: &str, names: &[&str]) -> bool {
    line.split(DELIMITERS).any(|cell| names.contains(&&*column_name(cell)))
}

/// The index of the header: the last line before any plan that names a column of plans.
pub fn find_header(lines: &[&str]) -> Option<usize> {
    let is_header =
        |line: &&str| line.contains(DELIMITERS) && has_column(line, &["plan", "cued_plan"]);
    let first = lines.iter().position(is_header)?;
    let above_plans =
        lines[first + 1..].iter().take_while(|it| !Line::of_text(it).looks_like_a_plan());
    let header =
        above_plans.zip(first + 1..).filter(|it| is_header(it.0)).last().map_or(first, |it| it.1);
    // Above lines of text that have their own names, the word "plan" is part of a title.
    let is_named = |line: &&str| Line::of_text(line).name.is_given();
    let is_title =
        !has_column(lines[header], &["stage"]) && lines.get(header + 1).is_some_and(is_named);
    (!is_title).then_some(header)
}

/// The rows of `lines`, of which the first is the header.
pub fn rows(lines: &[&str]) -> Result<Vec<Line>, Problem> {
    let delimiter = DELIMITERS.into_iter().max_by_key(|&it| lines[0].matches(it).count());
    let table = lines.join("\n");
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter.unwrap_or(',') as u8)
        .flexible(true)
        .from_reader(table.as_bytes());
    let header = reader.headers().map_err(Problem::invalid)?.clone();
    let columns = Vec::from_iter(header.iter().map(column_name));
    let records: Vec<_> = reader.records().collect::<Result<_, _>>().map_err(Problem::invalid)?;
    Ok(records.iter().filter(|&it| *it != header).filter_map(|it| row(&columns, it)).collect())
}

/// `None` for a row with neither a stage nor a plan, such as one of totals.
fn row(columns: &[String], record: &StringRecord) -> Option<Line> {
    let column = |name| columns.iter().position(|it| it == name);
    let cell = |name| {
        let text = record.get(column(name)?)?.trim_matches(is_blank);
        (!text.is_empty()).then(|| digits(text).unwrap_or(text).to_owned())
    };
    let (stage, cued_plan) = (cell("stage"), cell("cued_plan"));
    let plan = cued_plan.clone().or(cell("plan"));
    if column("stage").is_some() && stage.is_none() && plan.is_none() {
        return None;
    }
    let whole_name = stage.as_deref().and_then(Name::split_off).map(|it| it.0);
    let cells = Cells {
        shifts: cell("plan").filter(|_| cued_plan.is_some()),
        has_unread_cues: cell("cues").is_some() && cued_plan.is_none(),
    };
    let name = whole_name.unwrap_or(Name { round: cell("round"), number: stage });
    Some(Line { name, plan: plan.unwrap_or_default(), cells: Some(cells) })
}
