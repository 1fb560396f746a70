//! Chooses among the known plan, the book's plans and a search.

use super::beam::{Beam, Found, MAX_MOVES};
use super::node::{CostModel, Node};
use super::pace::Age;
use super::{Request, Screen};
use crate::book::Book;
use crate::game::{Action, Axis, Board, Cursor, Plan, Play, Shift};
use crate::solver::{self, Cancelled, Control, Objective};

/// The beam's width in the main search, and in those that follow one plan past its landing.
const WIDTH: usize = 300;
const NARROW_WIDTH: usize = 60;
/// A plan with this chance of clearing the board is safe.
const SAFE_CHANCE: f32 = 0.95;
/// A plan with this chance of clearing the board is clearly better than one that waits.
const LIKELY: f32 = 0.8;
/// A smaller board may be on a book's plan by coincidence, which says nothing of the stage's age.
const LEAST_TELLING_COOKIES: usize = 16;

/// The frames that another plan must save to replace waiting, or the book's plan.
const SMALL_MARGIN: f32 = 50.0;
/// The frames that it must save to replace the known plan when a line may have just appeared.
const NEW_LINE_MARGIN: f32 = 900.0;
/// The frames that it must save to replace the known plan at other times.
const STEADY_MARGIN: f32 = 4_500.0;

/// The shifts to play, and whether it is safe to hold B after them. The board must not clear by
/// itself.
pub fn choose(request: &Request, control: &Control) -> Result<(Vec<Shift>, bool), Cancelled> {
    let screen = &request.screen;
    let known = shifts_of(&request.known).unwrap_or_default();
    // A plan that clears the board was chosen with every line in mind, so a line's coming is no news.
    let clears = || Play::bare(screen.board, screen.cursor).cleared_by(&request.known).is_some();
    if !known.is_empty() && clears() && !is_in_danger(screen) {
        return Ok((known, false));
    }

    let mut asked = solver::Request::new(screen.board, screen.cursor, Objective::Shifts);
    Book::shipped().inform(&mut asked);
    let (mut model, start) = CostModel::new(request, age(request, &asked.book_plans));
    let from_book =
        asked.book_plans.iter().filter_map(|it| played(&mut model, &start, shifts_of(it)?));
    let from_book = from_book.min_by(|a, b| a.end.total().total_cmp(&b.end.total()));
    let from_book = match from_book {
        Some(found) if is_safe(&found.end) => return Ok((found.shifts, false)),
        found => found,
    };

    let waiting = || Found { shifts: Vec::new(), end: start.clone() };
    let known = played(&mut model, &start, known).unwrap_or_else(waiting);
    let known_cost = cost_past_landing(&mut model, &known.end, control)?;
    let from_book = from_book.filter(|it| it.end.total() < known_cost - SMALL_MARGIN);
    let to_beat = from_book.as_ref().map_or(known_cost, |it| it.end.total()) - SMALL_MARGIN;
    let found = Beam::new(&mut model, WIDTH, to_beat, control).run(start.clone())?.or(from_book);
    let better = found.filter(|it| it.end.total() < known_cost - margin(screen, &known, it));

    let shifts = better.unwrap_or(known).shifts;
    let Found { shifts, end } =
        played(&mut model, &start, shifts).expect("they were played before");
    Ok((shifts, can_hurry(&mut model, &end, control)?))
}

/// The shifts of `plan`, if it has nothing else and is no longer than a hint can be.
fn shifts_of(plan: &Plan) -> Option<Vec<Shift>> {
    let shift = |action: &Action| match *action {
        Action::Shift(shift) => Some(shift),
        Action::Hurry | Action::Wait(_) => None,
    };
    Some(plan.actions()).filter(|it| it.len() <= MAX_MOVES)?.iter().map(shift).collect()
}

/// `shifts` from `start`, if they can be played.
fn played(model: &mut CostModel, start: &Node, shifts: Vec<Shift>) -> Option<Found> {
    let end = shifts.iter().try_fold(start.clone(), |it, &shift| model.after_shift(&it, shift))?;
    Some(Found { shifts, end })
}

/// Whether a line is in sight that has no room to land.
fn is_in_danger(screen: &Screen) -> bool {
    let is_full = |axis| screen.board.line_count(axis) == Board::MAX_SIDE;
    Axis::ALL.into_iter().any(|axis| is_full(axis) && screen.positions[axis as usize] > 0)
}

fn is_safe(end: &Node) -> bool {
    end.is_cleared() && end.chance() >= SAFE_CHANCE
}

fn age(Request { screen, stage, .. }: &Request, book_plans: &[Plan]) -> Age {
    let (board, layout) = (&screen.board, stage.layout());
    let is_dealt = *screen == Screen::new(*board, Cursor::start(board))
        && (board.width(), board.height()) == (layout.width, layout.height)
        && Book::shipped().solution(board, screen.cursor, Objective::Shifts).is_some();
    if is_dealt {
        Age::Dealt
    } else if !book_plans.is_empty() && board.width() * board.height() >= LEAST_TELLING_COOKIES {
        Age::Early
    } else {
        Age::Unknown
    }
}

/// The frames that `found` must save to replace `known`.
fn margin(screen: &Screen, known: &Found, found: &Found) -> f32 {
    // A search would have preferred such a plan, so the known one was made for another board.
    let finishes = found.end.is_cleared() && !found.end.has_waited && found.end.chance() > LIKELY;
    if known.shifts.is_empty() || (finishes && !known.end.is_cleared()) {
        SMALL_MARGIN
    } else if screen.positions.contains(&1) && !known.end.is_cleared() {
        NEW_LINE_MARGIN
    } else {
        STEADY_MARGIN
    }
}

/// `end` after the next landing, if the plan leaves a board and the line is in full sight.
fn after_waiting(model: &mut CostModel, end: &Node) -> Option<Node> {
    if end.is_cleared() { None } else { model.after_landing(end, end.next_landing().0) }
}

/// The cost of a plan that stops at `end`, with the best play found after the next landing. The
/// main search looks past landings too, so only this cost compares with its plans'.
fn cost_past_landing(
    model: &mut CostModel,
    end: &Node,
    control: &Control,
) -> Result<f32, Cancelled> {
    let Some(landed) = after_waiting(model, end) else { return Ok(end.total()) };
    let cost = end.total().min(landed.total());
    let found = Beam::new(model, NARROW_WIDTH, cost, control).run(landed)?;
    Ok(found.map_or(cost, |it| it.end.total()))
}

/// Whether the board can safely be cleared after the next landing, although B has cut the timers.
fn can_hurry(model: &mut CostModel, end: &Node, control: &Control) -> Result<bool, Cancelled> {
    let Some(mut landed) = after_waiting(model, end) else { return Ok(false) };
    if landed.recipes.is_none() || landed.chance() < SAFE_CHANCE {
        return Ok(is_safe(&landed));
    }
    landed.timings.hurry();
    let found = Beam::new(model, NARROW_WIDTH, landed.total(), control).run(landed)?;
    Ok(found.is_some_and(|it| is_safe(&it.end)))
}
