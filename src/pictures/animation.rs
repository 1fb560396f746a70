//! An animation of a plan's slides, clears and landings. Waits are skipped.

use super::drawing::{ARROW, Area, CELL, Ink, MARGIN, Panel, Picture, RIM, Shape, unit};
use super::font::width;
use super::strip::{CAPTION_SIZE, LEADING};
use super::{PictureError, Story, check_length, raster};
use crate::engine::practice::{Motion, Scene};
use crate::game::{Action, Axis, Board, Clear, Cookie, EventKind, Lines, Shift};
use crate::people::CueEvent;

const MAX_FRAMES: usize = 500;
/// How long frames are shown, in hundredths of a second.
const MOVING: u16 = 5;
const GLANCE: u16 = 30;
const READING: u16 = 80;
const ENDING: u16 = 250;
/// The gap between the tray and an approaching line, which leaves room for an arrow.
const LANE: f32 = RIM + ARROW;

struct Animation<'a> {
    story: &'a Story<'a>,
    /// The tray's area, which fits the largest board.
    room: Area,
    view: Area,
    /// The cookies of the approaching row and column, while they are in sight.
    lines: [Vec<Cookie>; 2],
    played: usize,
    status: String,
    frames: Vec<(Picture, u16)>,
}

fn lines_in_sight(scene: &Scene) -> [Vec<Cookie>; 2] {
    let parts = scene.position.parts();
    Axis::ALL.map(|axis| {
        let parts = parts.as_ref().filter(|parts| parts.lines[axis as usize].position > 0);
        parts.and_then(|parts| Some(parts.cookies(axis)?.collect())).unwrap_or_default()
    })
}

impl Animation<'_> {
    /// As in the game, a board sits in the bottom left corner.
    fn area(&self, board: &Board) -> Area {
        let area = Area::of_cells(board.width(), board.height());
        Area { y: self.room.height - area.height, ..area }
    }

    /// `moved(row, column)` is that cookie's offset in cells, or `None` to hide it.
    fn cookies(
        &self,
        board: &Board,
        within: Area,
        moved: impl Fn(usize, usize) -> Option<(f32, f32)>,
    ) -> Vec<Shape> {
        let (top, columns) = (self.area(board).y, board.width());
        let place = |(index, cookie)| {
            let (row, column) = (index / columns, index % columns);
            let (right, down) = moved(row, column)?;
            let (x, y) = ((column as f32 + right) * CELL, top + (row as f32 + down) * CELL);
            Some(Shape::Cookie { x, y, cookie, within })
        };
        board.cookies().enumerate().filter_map(place).collect()
    }

    fn at_rest(&self, board: &Board) -> Vec<Shape> {
        self.cookies(board, self.room, |_, _| Some((0.0, 0.0)))
    }

    fn add_frame(&mut self, layers: impl IntoIterator<Item = Vec<Shape>>, delay: u16) {
        let (room, [row, column]) = (self.room, &self.lines);
        let above = Area { y: -LANE - CELL, ..Area::of_cells(row.len(), 1) };
        let beside = Area::of_cells(1, column.len());
        let beside = Area { x: room.width + LANE, y: room.height - beside.height, ..beside };
        let mut shapes = vec![Shape::tray(room)];
        for (area, line) in [(above, row), (beside, column)] {
            shapes.extend(Shape::cells(area, line.iter().copied().map(Some)));
        }
        shapes.extend(layers.into_iter().flatten());

        let [place, ending] = &self.story.caption;
        let longest = [place, ending, "Wait: the new column appears"]
            .map(|it| width(it, CAPTION_SIZE).ceil());
        let width = longest.into_iter().fold(self.view.width, f32::max) + 2.0 * MARGIN;
        let height = self.view.height + 2.0 * (MARGIN + LEADING);
        let text = |text: &str, y| Shape::Text {
            x: width / 2.0,
            y,
            size: CAPTION_SIZE,
            ink: Ink::Text,
            text: text.to_owned(),
        };
        let texts =
            vec![text(place, MARGIN + LEADING - 6.0), text(&self.status, height - MARGIN - 4.0)];
        let panel = Panel {
            view: self.view,
            shapes,
            kind: "board",
            words: String::new(),
            label: String::new(),
        };
        let panels = vec![(((width - self.view.width) / 2.0).floor(), MARGIN + LEADING, panel)];
        self.frames.push((Picture { width, height, panels, texts, title: String::new() }, delay));
    }

    fn slide(&mut self, board: &Board, shift: Shift) {
        self.played += 1;
        self.status = format!("{}. {}", self.played, Action::Shift(shift));
        let (area, axis, (right, down)) =
            (self.area(board), shift.direction.axis(), unit(shift.direction));
        let is_shifted =
            |row, column| usize::from(shift.line) == if axis == Axis::Row { row } else { column };
        for (part, delay) in
            [(0.0, READING), (0.25, MOVING), (0.5, MOVING), (0.75, MOVING), (1.0, GLANCE)]
        {
            let marks = vec![
                Shape::band(area, axis, shift.line.into()),
                Shape::arrow(area, shift, self.played, 0),
            ];
            let by = |cells: f32| (right * cells, down * cells);
            let shifted = self.cookies(board, area, |row, column| {
                Some(by(if is_shifted(row, column) { part } else { 0.0 }))
            });
            // A copy of the line follows it in from the far side.
            let behind = by(part - board.line_length(axis) as f32);
            let following =
                self.cookies(board, area, |row, column| is_shifted(row, column).then_some(behind));
            self.add_frame([marks, shifted, following], delay);
        }
    }

    fn clear(&mut self, Clear { board, lines, crossing, .. }: &Clear) {
        let as_written = |lines: &Lines, index| {
            if lines.axis == Axis::Row { board.height() - 1 - index } else { index }
        };
        let [rows, columns] = Axis::ALL.map(|axis| {
            let cleared = [lines].into_iter().chain(crossing).filter(|it| it.axis == axis);
            Vec::from_iter(
                cleared.flat_map(|it| it.indices().map(move |index| as_written(it, index))),
            )
        });
        let area = self.area(board);
        let bands = || {
            let rows = rows.iter().map(|&row| Shape::band(area, Axis::Row, row));
            let columns = columns.iter().map(|&column| Shape::band(area, Axis::Column, column));
            Vec::from_iter(rows.chain(columns))
        };
        self.add_frame([bands(), self.at_rest(board)], GLANCE);
        for (part, delay) in [(0.0, GLANCE), (0.5, MOVING), (1.0, MOVING)] {
            let left = self.cookies(board, self.room, |row, column| {
                let down = rows.iter().filter(|&&it| it > row).count() as f32;
                let back = columns.iter().filter(|&&it| it < column).count() as f32;
                (!rows.contains(&row) && !columns.contains(&column))
                    .then_some((-back * part, down * part))
            });
            self.add_frame([if part == 0.0 { bands() } else { Vec::new() }, left], delay);
        }
    }

    fn announce(&mut self, axis: Axis, event: EventKind) {
        let is_cue =
            self.story.events_at(self.played).any(|it| (it.axis, it.kind) == (axis, event));
        let verb = CueEvent::verb(event);
        self.status =
            format!("{} new {} {verb}", if is_cue { "Wait: the" } else { "A" }, axis.name());
    }

    /// Animates a landing. `board` already has the new line, as its top row or its last column.
    fn land(&mut self, board: &Board, axis: Axis) {
        self.announce(axis, EventKind::Landed);
        self.lines[axis as usize].clear();
        let area = self.area(board);
        let far = match axis {
            Axis::Row => (0.0, -(area.y + LANE + CELL) / CELL),
            Axis::Column => ((self.room.width - area.width + LANE + CELL) / CELL, 0.0),
        };
        for (part, delay) in [(1.0, GLANCE), (0.65, MOVING), (0.3, MOVING), (0.0, READING)] {
            let cookies = self.cookies(board, self.view, |row, column| {
                let is_new = if axis == Axis::Row { row == 0 } else { column + 1 == board.width() };
                Some(if is_new { (far.0 * part, far.1 * part) } else { (0.0, 0.0) })
            });
            self.add_frame([cookies], delay);
        }
    }

    /// `rest` is the previous scene's board, or `None` if that scene was in motion.
    fn play(&mut self, scene: &Scene, rest: Option<&Board>) {
        let board = scene.board();
        let grown = |rest: &Board| {
            Axis::ALL.into_iter().find(|&it| board.line_count(it) > rest.line_count(it))
        };
        rest.and_then(grown).inspect(|&axis| self.land(board, axis));
        match scene.motion {
            Motion::Slide(shift) => self.slide(board, shift),
            Motion::Clear(clear) => self.clear(&clear),
            Motion::Still => {
                let was = std::mem::replace(&mut self.lines, lines_in_sight(scene));
                let is_new = |&axis: &Axis| {
                    was[axis as usize].is_empty() && !self.lines[axis as usize].is_empty()
                };
                if let Some(axis) = Axis::ALL.into_iter().find(is_new).filter(|_| rest.is_some()) {
                    self.announce(axis, EventKind::Drawn);
                    self.add_frame([self.at_rest(board)], READING);
                }
            }
        }
    }
}

impl Story<'_> {
    pub fn gif(&self) -> Result<Vec<u8>, PictureError> {
        let scenes = self.scenes()?;
        let most =
            |side: fn(&Board) -> usize| scenes.iter().map(|it| side(it.board())).max().unwrap_or(0);
        let room = Area::of_cells(most(Board::width), most(Board::height));
        let has_lines = !self.transcript.events.is_empty()
            || scenes.iter().any(|it| lines_in_sight(it) != [[], []]);
        let lane = if has_lines { LANE + CELL } else { LANE };
        let (view, lines) = (room.grown([LANE, lane, lane, LANE]), lines_in_sight(&scenes[0]));
        let mut animation = Animation {
            story: self,
            room,
            view,
            lines,
            played: 0,
            status: String::new(),
            frames: Vec::new(),
        };
        animation.add_frame([animation.at_rest(scenes[0].board())], READING);
        let mut rest = None;
        for scene in &scenes {
            animation.play(scene, rest);
            rest = matches!(scene.motion, Motion::Still).then(|| scene.board());
            check_length(animation.frames.len(), MAX_FRAMES, "frames of animation")?;
        }
        animation.status.clone_from(&self.caption[1]);
        animation.add_frame([animation.at_rest(self.transcript.end.board())], ENDING);
        raster::gif(&animation.frames)
    }
}
