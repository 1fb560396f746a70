//! Draws a plan for a terminal: the board before each shift, with an arrow on the shifted line.

use std::fmt::Write;

use console::{Color, style};

use crate::engine::moves::RatedMove;
use crate::engine::solve::Verified;
use crate::game::{Action, Axis, Board, Clear, Cookie, Shift, Step};
use crate::replies::constants::FRAMES_PER_SECOND;
use crate::replies::words::counted;
use crate::solver::Verdict;

/// Four panels fit in 80 columns.
const PANELS_PER_ROW: usize = 4;
const PANEL_WIDTH: usize = 19;

fn coloured(cookie: Cookie) -> String {
    use Color::{Color256, Cyan, Magenta, Red, White, Yellow};
    let (orange, brown) = (Color256(208), Color256(130));
    let colour = [Red, orange, Yellow, brown, White, Magenta, Cyan][cookie.number()];
    style(cookie.letter()).fg(colour).bold().to_string()
}

/// The board's rows as text, followed by a line for a column's arrow.
fn grid(board: &Board, shift: Option<Shift>) -> Vec<String> {
    let arrow = |axis: Axis, index: usize| {
        let on_line = |it: &Shift| (it.direction.axis(), usize::from(it.line)) == (axis, index);
        shift.filter(on_line).map_or(" ", |it| ["→", "←", "↑", "↓"][it.direction as usize])
    };
    let cookies: Vec<String> = board.cookies().map(coloured).collect();
    let draw_row = |(row, cookies): (_, &[String])| cookies.join(" ") + " " + arrow(Axis::Row, row);
    let under = (0..board.width()).map(|column| arrow(Axis::Column, column));
    let rows = cookies.chunks(board.width()).enumerate().map(draw_row);
    rows.chain([under.collect::<Vec<_>>().join(" ")]).collect()
}

fn panel(title: String, board: &Board, shift: Option<Shift>, clears: &[Clear]) -> Vec<String> {
    let caption =
        |it: &Clear| format!("clears {}", counted(it.lines.count(), it.lines.axis.name()));
    [title].into_iter().chain(grid(board, shift)).chain(clears.iter().map(caption)).collect()
}

fn panels(best: &Verified) -> Vec<Vec<String>> {
    let transcript = &best.transcript;
    let mut board = *transcript.start.board();
    let mut panels = Vec::new();
    if !transcript.opening.is_empty() || transcript.steps.is_empty() {
        panels.push(panel("start".to_owned(), &board, None, &transcript.opening));
    }
    board = transcript.opening.iter().fold(board, |_, clear| clear.board.without(clear.lines));
    for (Step { action, clears, board: after, .. }, number) in transcript.steps.iter().zip(1..) {
        let shift = if let Action::Shift(shift) = *action { Some(shift) } else { None };
        panels.push(panel(format!("{number}. {action}"), &board, shift, clears));
        board = *after;
    }
    panels
}

fn summary(best: &Verified) -> String {
    let verdict = best.verdict.name().replace('_', " ");
    let Some(plan) = &best.plan else {
        return format!("{verdict}: {}", best.reason.as_ref().map_or("no plan", |it| &it.detail));
    };
    let (end, unit) = (&best.transcript.end, best.objective.name());
    let proof = match best.lower_bound {
        Some(bound) if best.verdict != Verdict::Optimal => {
            format!("; no plan takes under {bound} {unit}")
        }
        _ => format!(" in {unit}"),
    };
    let (shifts, frames) = (counted(end.shifts() as usize, "shift"), end.frames());
    let seconds = f64::from(frames) / FRAMES_PER_SECOND;
    format!("{plan}\n{shifts}, {frames} frames ({seconds:.2} s): {verdict}{proof}")
}

pub fn draw(best: &Verified) -> String {
    let mut page = String::new();
    for band in panels(best).chunks(PANELS_PER_ROW) {
        for index in 0..band.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |panel: &Vec<String>| {
                let text = panel.get(index).map_or("", String::as_str);
                console::pad_str(text, PANEL_WIDTH, console::Alignment::Left, None).into_owned()
            };
            let _ = writeln!(page, "{}", band.iter().map(cell).collect::<String>().trim_end());
        }
        page.push('\n');
    }
    page + &summary(best) + "\n"
}

/// A line for each first shift, with what it loses in the objective's unit.
pub fn list_moves(moves: &[RatedMove]) -> String {
    if moves.is_empty() {
        return "there is no shift to play\n".to_owned();
    }
    let mut page = "move  loss  shifts  frames  verdict     plan\n".to_owned();
    for RatedMove { shift, best, loss, .. } in moves {
        let (action, end) = (Action::Shift(*shift).to_string(), &best.transcript.end);
        let [loss, shifts, frames] = [*loss, Some(end.shifts()), Some(end.frames())]
            .map(|figure| loss.and(figure).map_or("-".to_owned(), |it| it.to_string()));
        let verdict = best.verdict.name().replace('_', " ");
        let plan = best.plan.as_ref().map_or("-".to_owned(), ToString::to_string);
        let _ = writeln!(
            page,
            "{action:<4}  {loss:>4}  {shifts:>6}  {frames:>6}  {verdict:<10}  {plan}"
        );
    }
    page
}
