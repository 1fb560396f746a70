//! What a picture of the play screen shows.

use serde::Serialize;
use utoipa::ToSchema;

use super::deal::Cell;
use crate::game::{Board, Cookie};
use crate::screen::{Area, Line, Reading};

/// An incoming line that is in sight.
#[derive(Serialize, ToSchema)]
struct LineInSight {
    /// How far it has come, in half cells, from 1.
    position: u8,
    /// A row from the left, or a column from the top, with `.` for a cookie that is hidden.
    #[schema(examples("DCF"))]
    cookies: String,
}

/// Each is null while it is out of sight.
#[derive(Serialize, ToSchema)]
struct LinesInSight {
    row: Option<LineInSight>,
    column: Option<LineInSight>,
}

/// Where the console's whole 256x240 picture is, in the image's pixels, to a tenth. It may reach
/// past a cropped image.
#[derive(Serialize, ToSchema)]
#[schema(as = ScreenArea)]
struct AreaReply {
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

/// The board on a play screen.
#[derive(Serialize, ToSchema)]
#[schema(as = Screen)]
pub struct ScreenReply {
    /// Rows from the top, joined by `/`, with `.` for a cookie that may be a shell.
    #[schema(examples("DCD/CDC/DCD"))]
    board: String,
    /// Whether no shifts can clear the board, by its counts of each kind. Null if it has a `.`.
    dead: Option<bool>,
    /// Null if the cursor's marks cannot be seen.
    cursor: Option<Cell>,
    lines: LinesInSight,
    /// Whether it looks like a stage's first board: at least 3x3, with no two neighbours alike and
    /// no line in sight.
    may_be_first: bool,
    /// The cells that are none of the gauge's five cookies. They are read as `Y`, or as `.` in
    /// rounds 11 and up.
    unlike: Vec<Cell>,
    area: AreaReply,
}

impl From<Line> for LineInSight {
    fn from(Line { position, cookies }: Line) -> Self {
        Self {
            position,
            cookies: cookies.iter().map(|it| it.map_or('.', Cookie::letter)).collect(),
        }
    }
}

impl From<Area> for AreaReply {
    fn from(area: Area) -> Self {
        let ([x, y], [width, height]) = (area.origin, area.size());
        // Adding 0 turns -0 into 0.
        let rounded = |pixels: f32| (f64::from(pixels) * 10.0).round() / 10.0 + 0.0;
        Self { x: rounded(x), y: rounded(y), width: rounded(width), height: rounded(height) }
    }
}

fn unlike(board: &Board) -> Vec<Cell> {
    let cells = (0..).zip(board.cookies()).filter(|(_, cookie)| *cookie == Cookie::Yoshi);
    let width = board.width() as u8;
    cells.map(|(index, _)| Cell { row: index / width, column: index % width }).collect()
}

/// Whether `board` has the look of a deal, in which each cookie differs from its neighbours.
fn looks_dealt(board: &Board) -> bool {
    let (width, height) = (board.width(), board.height());
    let differs = |(x, y): (usize, usize)| {
        let cookie = board.at(x, y);
        (x == 0 || board.at(x - 1, y) != cookie) && (y == 0 || board.at(x, y - 1) != cookie)
    };
    // The one cookie of a deal that is not in the gauge is the shell.
    width.min(height) >= 3
        && board.counts()[Cookie::Yoshi.number()] <= 1
        && (0..width).flat_map(|x| (0..height).map(move |y| (x, y))).all(differs)
}

impl ScreenReply {
    /// `has_shells` says that the round is 11 or later.
    pub fn new(Reading { board, cursor, lines, area }: Reading, has_shells: bool) -> Self {
        let ([row, column], unlike) = (lines.map(|line| line.map(Into::into)), unlike(&board));
        let is_known = !has_shells || unlike.is_empty();
        Self {
            board: board.to_string().replace('Y', if is_known { "Y" } else { "." }),
            dead: is_known.then(|| board.is_dead()),
            cursor: cursor.map(|cursor| Cell::of(cursor, &board)),
            may_be_first: row.is_none() && column.is_none() && looks_dealt(&board),
            lines: LinesInSight { row, column },
            unlike,
            area: area.into(),
        }
    }
}
