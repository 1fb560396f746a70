//! The shapes that a picture is made of. Lengths are in the units of the site's boards.

use crate::game::{Axis, Cookie, Direction, Shift};

pub const CELL: f32 = 32.0;
/// How far the tray reaches past the cookies.
pub const RIM: f32 = 4.0;
/// The room that one arrow takes beside the tray.
pub const ARROW: f32 = 30.0;
/// The margin round the whole picture.
pub const MARGIN: f32 = 12.0;
pub const NUMBER_SIZE: f32 = 16.0;

/// The colours of the site's light theme. The site's style sheet restyles a board's by class name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Page,
    Tray,
    Band,
    Accent,
    Text,
    Soft,
    Caution,
    Wash,
}

impl Ink {
    pub const ALL: [Self; 8] = [
        Self::Page,
        Self::Tray,
        Self::Band,
        Self::Accent,
        Self::Text,
        Self::Soft,
        Self::Caution,
        Self::Wash,
    ];

    pub fn name_and_colour(self) -> (&'static str, u32) {
        match self {
            Self::Page => ("page", 0xfffefb),
            Self::Tray => ("tray", 0xf1e7d3),
            Self::Band => ("band", 0xb4c8b5),
            Self::Accent => ("accent", 0x0b6b62),
            Self::Text => ("text", 0x2d2116),
            Self::Soft => ("blank", 0x6d5c48),
            Self::Caution => ("caution", 0x855200),
            Self::Wash => ("wash", 0xffefc7),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    /// The area of a board whose top left corner is the origin.
    pub fn of_cells(width: usize, height: usize) -> Self {
        Self { x: 0.0, y: 0.0, width: width as f32 * CELL, height: height as f32 * CELL }
    }

    pub fn grown(self, [left, top, right, bottom]: [f32; 4]) -> Self {
        let Self { x, y, width, height } = self;
        Self { x: x - left, y: y - top, width: width + left + right, height: height + top + bottom }
    }
}

#[derive(Clone)]
pub enum Shape {
    Rect {
        area: Area,
        radius: f32,
        ink: Ink,
    },
    /// A cookie, clipped to `within` so that a sliding line wraps round.
    Cookie {
        x: f32,
        y: f32,
        cookie: Cookie,
        within: Area,
    },
    /// An arrow, with its number at `x` and `y`.
    Arrow {
        corners: [(f32, f32); 5],
        x: f32,
        y: f32,
        number: usize,
    },
    /// Text that is centred on `x`, with its baseline at `y`.
    Text {
        x: f32,
        y: f32,
        size: f32,
        ink: Ink,
        text: String,
    },
}

/// The unit vector of `direction`, with `y` growing downward.
pub fn unit(direction: Direction) -> (f32, f32) {
    match direction {
        Direction::Right => (1.0, 0.0),
        Direction::Left => (-1.0, 0.0),
        Direction::Up => (0.0, -1.0),
        Direction::Down => (0.0, 1.0),
    }
}

impl Shape {
    pub fn tray(board: Area) -> Self {
        Self::Rect { area: board.grown([RIM; 4]), radius: 9.0, ink: Ink::Tray }
    }

    /// Highlights a row, counted from the top, or a column.
    pub fn band(board: Area, axis: Axis, line: usize) -> Self {
        let (at, thickness) = (line as f32 * CELL + 1.0, CELL - 2.0);
        let area = match axis {
            Axis::Row => Area { y: board.y + at, height: thickness, ..board.grown([2.0; 4]) },
            Axis::Column => Area { x: board.x + at, width: thickness, ..board.grown([2.0; 4]) },
        };
        Self::Rect { area, radius: 7.0, ink: Ink::Band }
    }

    /// An arrow at the end of the line of `shift`, beyond `depth` other arrows.
    pub fn arrow(board: Area, shift: Shift, number: usize, depth: usize) -> Self {
        let ((right, down), reach) = (unit(shift.direction), RIM + (depth as f32 + 0.5) * ARROW);
        let centre = |way: f32, start: f32, length: f32| match way {
            0.0 => start + (f32::from(shift.line) + 0.5) * CELL,
            _ => start + length / 2.0 + way * (length / 2.0 + reach),
        };
        let (x, y) = (centre(right, board.x, board.width), centre(down, board.y, board.height));
        let turned = |(along, across): (f32, f32)| {
            (x + along * right - across * down, y + along * down + across * right)
        };
        let corners =
            [(-13.0, -12.0), (4.0, -12.0), (14.0, 0.0), (4.0, 12.0), (-13.0, 12.0)].map(turned);
        Self::Arrow { corners, x: x - 2.0 * right, y: y - 2.0 * down + 6.0, number }
    }

    /// `cells` are row by row from the top, with `None` for a cookie that is not known.
    pub fn cells(
        board: Area,
        cells: impl Iterator<Item = Option<Cookie>>,
    ) -> impl Iterator<Item = Self> {
        let width = (board.width / CELL) as usize;
        cells.enumerate().map(move |(index, cookie)| {
            let (x, y) =
                (board.x + (index % width) as f32 * CELL, board.y + (index / width) as f32 * CELL);
            let dot = Area { x: x + 13.0, y: y + 13.0, width: 6.0, height: 6.0 };
            let blank = Self::Rect { area: dot, radius: 3.0, ink: Ink::Soft };
            cookie.map_or(blank, |cookie| Self::Cookie { x, y, cookie, within: board })
        })
    }
}

/// A part of a picture. A page may rearrange the panels.
#[derive(Clone)]
pub struct Panel {
    /// The visible area, in the panel's own coordinates: the SVG `viewBox`.
    pub view: Area,
    pub shapes: Vec<Shape>,
    /// The SVG class: `board` or `cue`.
    pub kind: &'static str,
    /// The panel's text alternative.
    pub words: String,
    /// The actions to play on the panel's board.
    pub label: String,
}

pub struct Picture {
    pub(super) width: f32,
    pub(super) height: f32,
    /// Each panel, after the `x` and `y` of its top left corner.
    pub(super) panels: Vec<(f32, f32, Panel)>,
    pub(super) texts: Vec<Shape>,
    pub(super) title: String,
}

impl Picture {
    pub(super) fn of_shapes(width: f32, height: f32, texts: Vec<Shape>) -> Self {
        Self { width, height, panels: Vec::new(), texts, title: String::new() }
    }
}
