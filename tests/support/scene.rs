//! Draws the play screen's layout with our own cookies, for the tests and the benchmark.

use fastrand::Rng;
use image::{Rgb, RgbImage, imageops};
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use yoshis_cookie::game::{Board, Cookie};
use yoshis_cookie::screen::{Line, Reading};

const LAYOUT: &str = include_str!("screen.svg");
const COOKIES: &str = include_str!("../../site/cookies.svg");

fn rendered(
    svg: &str,
    style_sheet: Option<String>,
    size: (u32, u32),
    place: Transform,
) -> RgbImage {
    let tree = Tree::from_str(svg, &Options { style_sheet, ..Options::default() }).unwrap();
    let mut canvas = Pixmap::new(size.0, size.1).unwrap();
    canvas.fill(Color::BLACK);
    resvg::render(&tree, place, &mut canvas.as_mut());
    let pixels = canvas.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]);
    RgbImage::from_vec(size.0, size.1, pixels.collect()).unwrap()
}

/// Our drawing of a cookie. It is enlarged to touch its neighbours, as the game's cookies do.
fn our_tile(cookie: Cookie) -> RgbImage {
    let only = format!("svg > g {{ display: none }} #{} {{ display: inline }}", cookie.letter());
    rendered(COOKIES, Some(only), (16, 16), Transform::from_row(0.58, 0.0, 0.0, 0.58, -1.28, -1.28))
}

/// How the cursor is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marks {
    Bars,
    BlueCross,
    None,
}

/// A moment of play.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The rows from the top.
    pub rows: Vec<Vec<Cookie>>,
    /// The row from the top, and the column.
    pub cursor: (usize, usize),
    pub marks: Marks,
    /// The position and cookies of the incoming row, from the left, and column, from the top.
    pub lines: [Option<(u8, Vec<Cookie>)>; 2],
    /// How far the cursor's row has slid to the right, and its column down, in pixels.
    pub slid: (i64, i64),
    /// The cells that a clear has taken, by row and column.
    pub gone: Vec<(usize, usize)>,
}

fn cookies(letters: &str) -> Vec<Cookie> {
    letters.chars().map(|letter| Cookie::from_letter(letter).unwrap()).collect()
}

impl Scene {
    pub fn new(board: &str, cursor: (usize, usize)) -> Self {
        let rows = board.split('/').map(cookies).collect();
        Self { rows, cursor, marks: Marks::Bars, lines: [None, None], slid: (0, 0), gone: vec![] }
    }

    /// This scene with an incoming row (0) or column (1).
    pub fn with_line(mut self, axis: usize, position: u8, letters: &str) -> Self {
        self.lines[axis] = Some((position, cookies(letters)));
        self
    }

    /// A board of any size that is at rest, with lines anywhere. One cookie in 30 is a Yoshi cookie.
    pub fn random(rng: &mut Rng) -> Self {
        let (width, height, kinds) = (rng.usize(1..=7), rng.usize(1..=7), rng.usize(2..=5));
        let mut order = Cookie::ALL;
        rng.shuffle(&mut order[..5]);
        let mut line = |length: usize| {
            let cookie = |_| order[if rng.u8(..30) == 0 { 5 } else { rng.usize(..kinds) }];
            Vec::from_iter((0..length).map(cookie))
        };
        let rows = Vec::from_iter((0..height).map(|_| line(width)));
        let lines = [(line(width), height), (line(height), width)].map(|(cookies, thickness)| {
            rng.bool().then(|| (rng.u8(1..16 - 2 * thickness as u8), cookies))
        });
        let cursor = (rng.usize(..height), rng.usize(..width));
        let marks = [Marks::Bars, Marks::BlueCross, Marks::Bars, Marks::None][rng.usize(..4)];
        let scene = Self { rows, cursor, marks, lines, slid: (0, 0), gone: vec![] };
        if scene.has_match() { Self::random(rng) } else { scene }
    }

    fn has_match(&self) -> bool {
        let matches = |line: Vec<Cookie>| {
            let mut kinds = line.iter().filter(|it| **it != Cookie::Yoshi);
            line.len() > 1 && kinds.next().is_none_or(|first| kinds.all(|it| it == first))
        };
        let columns = (0..self.rows[0].len()).map(|x| self.rows.iter().map(|it| it[x]).collect());
        self.rows.iter().cloned().chain(columns).any(matches)
    }

    /// This scene in the middle of a shift. The line must show that it has moved, so a line of
    /// only Yoshi cookies, whose look the reader does not know, gets a heart.
    pub fn sliding(&self, rng: &mut Rng) -> Self {
        let (mut scene, pixels) = (self.clone(), 2 * rng.i64(1..8));
        scene.slid = if rng.bool() { (pixels, 0) } else { (0, pixels) };
        let cookie = &mut scene.rows[self.cursor.0][self.cursor.1];
        *cookie = if *cookie == Cookie::Yoshi { Cookie::Heart } else { *cookie };
        scene
    }

    /// Another scene, in which a row matches, and some of its cookies may have gone.
    pub fn clearing(&self, rng: &mut Rng) -> Self {
        let (mut scene, width, row) = (self.clone(), self.rows[0].len(), self.cursor.0);
        if width == 1 {
            return Self::random(rng).clearing(rng);
        }
        scene.rows[row].fill(Cookie::ALL[rng.usize(..5)]);
        // The last cookies of a board's only row would leave a smaller board that is at rest.
        let gone = if self.rows.len() == 1 { 0 } else { rng.usize(..width) };
        let first = if rng.bool() { 0 } else { width - gone };
        scene.gone = (first..first + gone).map(|column| (row, column)).collect();
        scene
    }

    /// Whether all that `reading` says is true of this scene. It may lack the cursor, and the
    /// cookies of a line that is half hidden.
    pub fn is_shown_by(&self, reading: &Reading) -> bool {
        let has_line =
            |(read, drawn): (&Option<Line>, &Option<(u8, Vec<Cookie>)>)| match (read, drawn) {
                (Some(Line { position, cookies }), Some(drawn)) => {
                    let fits = |(read, drawn): (&Option<_>, _)| {
                        read.map_or(*position == 1, |it| it == drawn)
                    };
                    (*position, cookies.len()) == (drawn.0, drawn.1.len())
                        && cookies.iter().zip(drawn.1.iter().copied()).all(fits)
                }
                _ => read.is_none() && drawn.is_none(),
            };
        reading.board == self.board()
            && reading.cursor.is_none_or(|it| (it.row(&reading.board), it.column()) == self.cursor)
            && reading.lines.iter().zip(&self.lines).all(has_line)
    }

    pub fn board(&self) -> Board {
        let letters = |row: &Vec<Cookie>| String::from_iter(row.iter().map(|it| it.letter()));
        Vec::from_iter(self.rows.iter().map(letters)).join("/").parse().unwrap()
    }
}

/// An empty play screen and its cookies.
#[derive(Clone)]
pub struct Artwork {
    pub empty: RgbImage,
    tiles: [RgbImage; 7],
}

fn fill(image: &mut RgbImage, (x, y): (i64, i64), (width, height): (u32, u32), colour: [u8; 3]) {
    imageops::replace(image, &RgbImage::from_pixel(width, height, Rgb(colour)), x, y);
}

fn draw_bars(screen: &mut RgbImage, (x, y): (i64, i64), bars: [bool; 2], colour: [u8; 3]) {
    for (length, thickness, colour) in [(8, 4, [0; 3]), (6, 2, colour)] {
        for (size, is_drawn) in [(length, thickness), (thickness, length)].into_iter().zip(bars) {
            if is_drawn {
                fill(screen, (x + 8 - size.0 as i64 / 2, y + 8 - size.1 as i64 / 2), size, colour);
            }
        }
    }
}

impl Artwork {
    /// Our own layout and cookies, with the given colours for the background and the pipes.
    pub fn ours(background: &str, pipes: &str) -> Self {
        let layout = LAYOUT.replace("#d4e894", background).replace("#d480fc", pipes);
        let empty = rendered(&layout, None, (256, 240), Transform::identity());
        Self::with_gauge(empty, Cookie::ALL.map(our_tile))
    }

    /// Our artwork in the colours of the two releases that we have seen, and in darker ones.
    pub fn ours_in_several_colours() -> [Self; 3] {
        [("#d4e894", "#d480fc"), ("#e4ffa4", "#3c8cff"), ("#202060", "#00a800")]
            .map(|(background, pipes)| Self::ours(background, pipes))
    }

    /// This artwork with the circle and the Yoshi cookie exchanged. The Yoshi cookie is then as
    /// much like another cookie as any two are alike.
    pub fn with_lookalike_yoshi(mut self) -> Self {
        self.tiles.swap(Cookie::Circle.number(), Cookie::Yoshi.number());
        Self::with_gauge(self.empty, self.tiles)
    }

    fn with_gauge(mut empty: RgbImage, tiles: [RgbImage; 7]) -> Self {
        for (kind, tile) in (0..5).zip(&tiles) {
            imageops::replace(&mut empty, tile, 176, 144 + 16 * kind);
        }
        Self { empty, tiles }
    }

    /// The artwork of a 256x240 screenshot. Its gauge has no Yoshi cookie or shell, so ours stand in.
    pub fn of_screenshot(mut empty: RgbImage) -> Self {
        fill(&mut empty, (32, 80), (128, 128), [0; 3]);
        let tiles = Cookie::ALL.map(|cookie| match cookie.number() as u32 {
            kind @ 0..5 => imageops::crop_imm(&empty, 176, 144 + 16 * kind, 16, 16).to_image(),
            _ => our_tile(cookie),
        });
        Self { empty, tiles }
    }

    /// The console's 256x240 picture of `scene`.
    pub fn draw(&self, scene: &Scene) -> RgbImage {
        let (width, height) = (scene.rows[0].len() as i64, scene.rows.len() as i64);
        let (mut well, top) = (RgbImage::new(128, 128), 128 - 16 * height);
        let mut board = RgbImage::new(16 * width as u32, 16 * height as u32);
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| (row, column)));
        let cells =
            cells.filter(|&(row, column)| !scene.gone.contains(&(row as usize, column as usize)));
        let on_cursor =
            |row, column| [row == scene.cursor.0 as i64, column == scene.cursor.1 as i64];
        for (row, column) in cells.clone() {
            let [in_row, in_column] = on_cursor(row, column).map(i64::from);
            let (x, y) = (16 * column + in_row * scene.slid.0, 16 * row + in_column * scene.slid.1);
            let tile = &self.tiles[scene.rows[row as usize][column as usize].number()];
            // A sliding line wraps round.
            for (x, y) in [(x, y), (x - 16 * width, y), (x, y - 16 * height)] {
                imageops::replace(&mut board, tile, x, y);
            }
        }
        imageops::replace(&mut well, &board, 0, top);
        let place = |axis: usize| scene.lines[axis].as_ref().map(|it| 8 * i64::from(it.0));
        let (row_y, column_x) = (place(0).map(|it| it - 16), place(1).map(|it| 128 - it));
        for (axis, line) in scene.lines.iter().enumerate() {
            for (cookie, along) in line.iter().flat_map(|it| &it.1).zip((0..).step_by(16)) {
                let (x, y) = [(Some(along), row_y), (column_x, Some(top + along))][axis];
                imageops::replace(&mut well, &self.tiles[cookie.number()], x.unwrap(), y.unwrap());
            }
        }
        if let Some((x, y)) = column_x.zip(row_y) {
            imageops::replace(&mut well, &self.tiles[0], x, y);
        }
        for (row, column) in cells {
            let (corner, bars) = ((16 * column, top + 16 * row), on_cursor(row, column));
            match scene.marks {
                Marks::Bars => draw_bars(&mut well, corner, bars, [255; 3]),
                Marks::BlueCross if bars == [true; 2] => {
                    draw_bars(&mut well, corner, bars, [32, 48, 232]);
                }
                _ => {}
            }
        }
        let mut screen = self.empty.clone();
        imageops::replace(&mut screen, &well, 32, 80);
        screen
    }
}
