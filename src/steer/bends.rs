//! The ways to make the game draw a line during a plan, with no line landing.

use crate::game::{Action, Event, EventKind, Observer, Outcome, Plan, Play, cursor};

/// Only a short plan has so few ways to draw the row that waiting for the column is worth trying.
const SHORT_PLAN: usize = 6;

/// Hold B before one of a plan's shifts, and wait before the same or a later one.
#[derive(Clone, Copy)]
pub struct Bend {
    hurry_before: u8,
    wait_before: u8,
    wait: u16,
}

impl Bend {
    pub fn apply(self, plan: &Plan) -> Plan {
        let with_additions = |(place, &shift): (u8, &Action)| {
            let waits = place == self.wait_before && self.wait > 0;
            let hurry = (place == self.hurry_before).then_some(Action::Hurry);
            [hurry, waits.then_some(Action::Wait(self.wait.into())), Some(shift)]
        };
        (0..).zip(plan.actions()).flat_map(with_additions).flatten().collect()
    }
}

#[derive(Default)]
struct Landings(bool);

impl Observer for Landings {
    fn event(&mut self, event: Event) {
        self.0 |= event.kind != EventKind::Drawn;
    }
}

/// `play` after `actions`, unless a line lands.
fn played(mut play: Play, actions: &[Action]) -> Option<Play> {
    let mut landings = Landings::default();
    for &action in actions {
        play.act(action, &mut landings).ok().filter(|()| !landings.0)?;
    }
    Some(play)
}

/// `play` once it has idled until `lines` are drawn, unless one lands first.
fn idled(mut play: Play, lines: u32) -> Option<Play> {
    let mut landings = Landings::default();
    while play.lines_drawn() < lines {
        play.act(Action::Wait(1), &mut landings).ok().filter(|()| !landings.0)?;
    }
    Some(play)
}

/// The play frames of a shift's walk and of the shift itself. A line may be drawn on any of them.
fn play_frames(play: &Play, action: Action) -> Option<u32> {
    let Action::Shift(shift) = action else { return None };
    let (axis, board) = (shift.direction.axis(), play.board());
    let (from, to) = (play.cursor()?.line(axis), shift.index_on(board)?);
    Some(cursor::walk(axis, from, to, board.line_count(axis)).1 as u32 + 1)
}

/// The stage's end after `plan`, a plan of shifts, as it is and bent in each useful way.
///
/// What is drawn depends on the board at that moment, so there is a way for each shift to draw the
/// line before. The earliest B that does not draw it too soon needs the shortest wait.
pub fn endings(start: Play, plan: &Plan) -> Vec<(Option<Bend>, Play)> {
    let shifts = plan.actions();
    let most_lines = if shifts.len() <= SHORT_PLAN { 2 } else { 1 };
    let mut endings = Vec::from_iter(played(start, shifts).map(|end| (None, end)));

    for lines in 1..=most_lines {
        let (mut unhurried, mut uncovered) = (Some(start), 0);
        for hurry_before in 0..shifts.len() {
            let mut hurried = unhurried.and_then(|play| played(play, &[Action::Hurry]));
            for wait_before in hurry_before..shifts.len() {
                let Some(play) = hurried.filter(|play| play.lines_drawn() < lines) else { break };
                if wait_before >= uncovered {
                    uncovered = wait_before + 1;
                    if let Some((wait, end)) = wait_and_finish(play, lines, &shifts[wait_before..])
                    {
                        let (hurry_before, wait_before) = (hurry_before as u8, wait_before as u8);
                        endings.push((Some(Bend { hurry_before, wait_before, wait }), end));
                    }
                }
                hurried = played(play, &shifts[wait_before..=wait_before]);
            }
            if uncovered == shifts.len() {
                break;
            }
            unhurried = unhurried.and_then(|it| played(it, &shifts[hurry_before..=hurry_before]));
        }
    }
    endings.retain(|(_, end)| end.outcome() == Outcome::Cleared);
    endings
}

/// The shortest wait that has `lines` drawn before the first of `shifts` runs, and the end.
fn wait_and_finish(play: Play, lines: u32, shifts: &[Action]) -> Option<(u16, Play)> {
    let idle_frames = idled(play, lines)?.frames() - play.frames();
    let wait = idle_frames.saturating_sub(play_frames(&play, shifts[0])?);
    let end = played(played(play, &[Action::Wait(wait)])?, shifts)?;
    Some((wait.try_into().ok()?, end))
}
