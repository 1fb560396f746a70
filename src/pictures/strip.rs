//! A still picture: each board of a plan, with the shifts to play on it numbered in order.

use super::drawing::{ARROW, Area, Ink, MARGIN, Panel, Picture, RIM, Shape};
use super::font::{width, wrapped};
use super::{PictureError, Story, check_length};
use crate::engine::practice::{Motion, Scene};
use crate::game::{
    Action, Axis, Board, Command, Cookie, Direction, EventKind, Glimpse, Plan, Shift,
};
use crate::people::CueEvent;

/// A label that would take more lines than this under its board is given a wider place.
const LABEL_LINES: f32 = 3.0;
const MAX_PANELS: usize = 60;
/// The widest picture. A chat would shrink a wider one until its numbers could not be read.
const MAX_WIDTH: f32 = 640.0;
/// Some chats show no picture of under 200 pixels each way.
const MIN_SIDE: f32 = 160.0;
const GAP: f32 = 16.0;
const LABEL_SIZE: f32 = 18.0;
pub(super) const CAPTION_SIZE: f32 = 20.0;
pub(super) const LEADING: f32 = 24.0;

/// One board, and the shifts that are played on it.
struct Segment {
    board: Board,
    /// The cues to wait for before the board's shifts.
    events: Vec<CueEvent>,
    shifts: Vec<Shift>,
    words: Vec<String>,
}

/// A cue in words, such as "Wait for the new row at the top".
fn cue_words(CueEvent { axis, kind, count }: CueEvent) -> String {
    let name = axis.name();
    let line =
        if count > 1 { format!("new {name} number {count}") } else { format!("the new {name}") };
    match (kind, axis) {
        (EventKind::Drawn, Axis::Row) => format!("Wait for {line} at the top"),
        (EventKind::Drawn, Axis::Column) => format!("Wait for {line} on the right"),
        _ => format!("Wait until {line} lands"),
    }
}

fn centred(
    lines: Vec<String>,
    x: f32,
    top: f32,
    size: f32,
    ink: Ink,
) -> impl Iterator<Item = Shape> {
    let baseline = move |row: usize| top + (row + 1) as f32 * LEADING - 6.0;
    lines.into_iter().enumerate().map(move |(row, text)| Shape::Text {
        x,
        y: baseline(row),
        size,
        ink,
        text,
    })
}

fn cue_panel(event: CueEvent) -> Panel {
    let words = cue_words(event);
    let lines = wrapped(&words, LABEL_SIZE, 88.0);
    let view = Area { x: 0.0, y: 0.0, width: 100.0, height: lines.len() as f32 * LEADING + 12.0 };
    let plate = Shape::Rect { area: view, radius: 9.0, ink: Ink::Wash };
    let shapes = [plate].into_iter().chain(centred(lines, 50.0, 6.0, LABEL_SIZE, Ink::Caution));
    Panel { view, shapes: shapes.collect(), kind: "cue", words, label: String::new() }
}

/// `played` counts earlier shifts. `is_raised` adds an arrow's room below, to align the panels.
fn board_panel(seen: &Glimpse, shifts: &[Shift], played: usize, is_raised: bool) -> Panel {
    let (columns, rows) = seen.size();
    let board = Area::of_cells(columns, rows);
    let mut shapes = vec![Shape::tray(board)];
    shapes.extend(shifts.iter().map(|it| Shape::band(board, it.direction.axis(), it.line.into())));
    shapes.extend(Shape::cells(board, seen.cells()));
    let mut room = [0, 0, 0, usize::from(is_raised)];
    for (index, &shift) in shifts.iter().enumerate() {
        let depth = shifts[..index].iter().filter(|&&it| it == shift).count();
        let side = match shift.direction {
            Direction::Left => 0,
            Direction::Up => 1,
            Direction::Right => 2,
            Direction::Down => 3,
        };
        room[side] = room[side].max(depth + 1);
        shapes.push(Shape::arrow(board, shift, played + index + 1, depth));
    }
    let names = Vec::from_iter(seen.cells().map(|cell| cell.map_or("blank", Cookie::name)));
    let rows = Vec::from_iter(names.chunks(columns).map(|row| row.join(" ")));
    let view = board.grown(room.map(|arrows| RIM + arrows as f32 * ARROW));
    let words = format!("Board: {}", rows.join("; "));
    Panel { view, shapes, kind: "board", words, label: String::new() }
}

impl Picture {
    pub fn of_board(board: &Glimpse) -> Self {
        let panel = board_panel(board, &[], 0, false);
        Self { title: board.to_string(), ..Self::flowing(vec![panel], &[], MAX_WIDTH) }
    }

    /// Lays `panels` out in rows that wrap like text, under a caption.
    pub(super) fn flowing(panels: Vec<Panel>, caption: &[String], max_width: f32) -> Self {
        let max_row = max_width - 2.0 * MARGIN;
        let place = |panel: &Panel| {
            let label = (width(&panel.label, LABEL_SIZE) / LABEL_LINES).min(max_row - GAP);
            panel.view.width.max(label.floor())
        };
        let mut rows: Vec<(f32, Vec<Panel>)> = Vec::new();
        for panel in panels {
            match rows.last_mut() {
                Some((length, row)) if *length + GAP + place(&panel) <= max_row => {
                    *length += GAP + place(&panel);
                    row.push(panel);
                }
                _ => rows.push((place(&panel), vec![panel])),
            }
        }
        let lines =
            Vec::from_iter(caption.iter().flat_map(|it| wrapped(it, CAPTION_SIZE, max_row)));
        let text_widths = lines.iter().map(|it| width(it, CAPTION_SIZE).ceil());
        let lengths = rows.iter().map(|row| row.0).chain(text_widths);
        let width = (lengths.fold(0.0, f32::max) + 2.0 * MARGIN).max(MIN_SIDE);
        let mut top =
            MARGIN + lines.len() as f32 * LEADING + if lines.is_empty() { 0.0 } else { 8.0 };
        let mut texts =
            Vec::from_iter(centred(lines, width / 2.0, MARGIN, CAPTION_SIZE, Ink::Text));
        let mut placed = Vec::new();
        for (length, row) in rows {
            let (mut left, mut labels) = (((width - length) / 2.0).floor(), 0);
            let floor = top + row.iter().map(|panel| panel.view.height).fold(0.0, f32::max);
            for panel in row {
                let (width, height) = (place(&panel), panel.view.height);
                let label = wrapped(&panel.label, LABEL_SIZE, width + GAP / 2.0);
                labels = labels.max(label.len());
                texts.extend(centred(label, left + width / 2.0, floor, LABEL_SIZE, Ink::Soft));
                let room = floor - top - height;
                let above = if panel.kind == "cue" { room / 2.0 } else { room };
                placed.push((
                    left + ((width - panel.view.width) / 2.0).floor(),
                    top + above,
                    panel,
                ));
                left += width + GAP;
            }
            top = floor + labels as f32 * LEADING + MARGIN;
        }
        let spare = (MIN_SIDE - top).max(0.0);
        placed.iter_mut().filter(|_| texts.is_empty()).for_each(|it| it.1 += (spare / 2.0).floor());
        Self { width, height: top + spare, panels: placed, texts, title: caption.join(". ") }
    }
}

impl Story<'_> {
    /// Splits the plan at each cue, and wherever lines land or clear, which renumbers the lines.
    fn segments(&self, scenes: &[Scene]) -> Vec<Segment> {
        let new = |board, events| Segment { board, events, shifts: Vec::new(), words: Vec::new() };
        let mut waits = self.transcript.steps.split(|step| matches!(step.action, Action::Shift(_)));
        let mut waited = || {
            let waits = waits.next().filter(|_| self.cues.is_none()).unwrap_or_default();
            waits.iter().map(|step| step.action.to_string())
        };
        let (mut segments, mut last) = (Vec::new(), new(*scenes[0].board(), Vec::new()));
        let (mut played, mut has_changed) = (0, false);
        let mut is_kept = matches!(self.transcript.start.position().kept, Some(Command::Shift(_)));
        for scene in scenes {
            match scene.motion {
                Motion::Still => {}
                Motion::Clear(_) => has_changed = true,
                // A deferred shift from the starting position is not part of the plan.
                Motion::Slide(_) if std::mem::take(&mut is_kept) => has_changed = true,
                Motion::Slide(shift) => {
                    let (board, events) = (*scene.board(), Vec::from_iter(self.events_at(played)));
                    let is_same = !has_changed && board.area() == last.board.area();
                    if is_same && played == 0 {
                        last.events = events;
                    } else if !is_same || !events.is_empty() || last.shifts.len() == self.arrows {
                        segments.push(std::mem::replace(&mut last, new(board, events)));
                    }
                    last.shifts.push(shift);
                    last.words.extend(waited().chain([Action::Shift(shift).to_string()]));
                    (played, has_changed) = (played + 1, false);
                }
            }
        }
        last.words.extend(waited());
        let (left, events) = (*self.transcript.end.board(), Vec::from_iter(self.events_at(played)));
        let is_shown = last.shifts.is_empty() && last.board == left;
        segments.extend([last, new(if is_shown { Board::EMPTY } else { left }, events)]);
        segments
    }

    pub fn strip(&self) -> Result<Picture, PictureError> {
        Ok(Picture::flowing(self.panels()?, &self.caption, MAX_WIDTH))
    }

    pub(super) fn panels(&self) -> Result<Vec<Panel>, PictureError> {
        let written = if self.cues.is_none() { self.transcript.steps.len() } else { 0 };
        check_length(written, Plan::MAX_ACTIONS, "actions")?;
        let segments = self.segments(&self.scenes()?);
        let is_raised =
            segments.iter().flat_map(|it| &it.shifts).any(|it| it.direction == Direction::Down);
        let (mut panels, mut played) = (Vec::new(), 0);
        for Segment { board, events, shifts, words } in segments {
            panels.extend(events.into_iter().map(cue_panel));
            if !board.is_empty() {
                panels.push(Panel {
                    label: words.join(" "),
                    ..board_panel(&board.into(), &shifts, played, is_raised)
                });
            }
            played += shifts.len();
        }
        check_length(panels.len(), MAX_PANELS, "boards and cues")?;
        Ok(panels)
    }
}
