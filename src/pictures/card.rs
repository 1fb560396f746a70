//! The picture in a link's preview: a title, a board or a plan's boards, and some words.

use super::drawing::{Area, CELL, Ink, Picture, Shape};
use super::font::{width, wrapped};
use super::raster::{CELL_SIZES, Canvas};
use super::{PictureError, Story};
use crate::game::{Board, Cookie};

const WIDTH: f32 = Card::WIDTH as f32;
const HEIGHT: f32 = Card::HEIGHT as f32;
const MARGIN: f32 = 40.0;
const LINE: f32 = WIDTH - 2.0 * MARGIN;
const LEADING: f32 = 1.3;
const BAR: Area = Area { x: 0.0, y: 0.0, width: WIDTH, height: 96.0 };
const TITLE_SIZE: f32 = 54.0;
const FOOTER_SIZE: f32 = 22.0;
const TEXT_SIZES: [f32; 5] = [44.0, 38.0, 34.0, 30.0, 26.0];

/// The places of a card's picture and text.
struct Layout {
    picture: Area,
    text: Area,
}

/// For one board.
const BESIDE: Layout = Layout {
    picture: Area { x: 20.0, y: 104.0, width: 560.0, height: 518.0 },
    text: Area { x: 600.0, y: 120.0, width: 560.0, height: 460.0 },
};
/// For several boards.
const ABOVE: Layout = Layout {
    picture: Area { x: 0.0, y: 100.0, width: WIDTH, height: 410.0 },
    text: Area { x: MARGIN, y: 506.0, width: LINE, height: 84.0 },
};
/// For the row of cookies that stands in for a board.
const BANNER: Layout = Layout {
    picture: Area { x: 0.0, y: 150.0, width: WIDTH, height: 190.0 },
    text: Area { x: 100.0, y: 340.0, width: WIDTH - 200.0, height: 220.0 },
};

pub struct Card<'a> {
    pub title: &'a str,
    pub text: &'a str,
    pub footer: &'a str,
    pub board: Option<Board>,
    /// The plan for `board`. If its pictures do not fit, the card shows only the board.
    pub story: Option<Story<'a>>,
}

/// The largest of the pictures that `lay_out` gives for a width, that fits `area`, and its cell size.
fn largest(area: Area, lay_out: impl Fn(f32) -> Picture) -> Option<(Picture, u32)> {
    CELL_SIZES.into_iter().rev().find_map(|cell| {
        let scale = cell as f32 / CELL;
        let picture = lay_out(area.width / scale);
        let fits = picture.width * scale <= area.width && picture.height * scale <= area.height;
        fits.then_some((picture, cell))
    })
}

fn row_of_cookies() -> Picture {
    let cookies = &Cookie::ALL[..6];
    let place = |(index, &cookie): (usize, &Cookie)| {
        let within = Area { x: index as f32 * 1.5 * CELL, ..Area::of_cells(1, 1) };
        Shape::Cookie { x: within.x, y: 0.0, cookie, within }
    };
    let width = (cookies.len() as f32 * 1.5 - 0.5) * CELL;
    Picture::of_shapes(width, CELL, cookies.iter().enumerate().map(place).collect())
}

/// `text` in the middle of `area`, at the largest size that fits. It is cut short if none does.
fn paragraph(text: &str, area: Area) -> Vec<Shape> {
    let room = |size: f32| (area.height / (size * LEADING)) as usize;
    let fits = |&size: &f32| wrapped(text, size, area.width).len() <= room(size);
    let size = TEXT_SIZES.into_iter().find(fits).unwrap_or(TEXT_SIZES[TEXT_SIZES.len() - 1]);
    let mut lines = wrapped(text, size, area.width);
    if lines.len() > room(size) {
        lines.truncate(room(size));
        lines[room(size) - 1].push_str(" …");
    }
    let top = area.y + (area.height - lines.len() as f32 * size * LEADING) / 2.0;
    let line = |(row, text): (usize, String)| {
        let (x, y) = (area.x + area.width / 2.0, top + (row as f32 * LEADING + 1.0) * size);
        Shape::Text { x, y, size, ink: Ink::Text, text }
    };
    lines.into_iter().enumerate().map(line).collect()
}

impl Card<'_> {
    pub const WIDTH: u32 = 1200;
    pub const HEIGHT: u32 = 630;

    fn plan(&self) -> Option<(Layout, (Picture, u32))> {
        let panels = self.story.as_ref()?.panels().ok().filter(|it| !it.is_empty())?;
        let layout = if panels.len() == 1 { BESIDE } else { ABOVE };
        let fitted = largest(layout.picture, |width| Picture::flowing(panels.clone(), &[], width))?;
        Some((layout, fitted))
    }

    fn board(&self) -> Option<(Layout, (Picture, u32))> {
        let board = self.board.filter(|it| !it.is_empty())?.into();
        Some((BESIDE, largest(BESIDE.picture, |_| Picture::of_board(&board))?))
    }

    /// The title's bar, the text and the footer, in pixels.
    fn words(&self, area: Area) -> Picture {
        let size = TITLE_SIZE.min(LINE / width(self.title, 1.0));
        let (x, y) = (MARGIN + width(self.title, size) / 2.0, (BAR.height + 0.72 * size) / 2.0);
        let title = Shape::Text { x, y, size, ink: Ink::Page, text: self.title.to_owned() };
        let (size, text) = (FOOTER_SIZE, self.footer.to_owned());
        let (x, y) = (WIDTH - MARGIN - width(&text, size) / 2.0, HEIGHT - 18.0);
        let footer = Shape::Text { x, y, size, ink: Ink::Soft, text };
        let mut shapes =
            vec![Shape::Rect { area: BAR, radius: 0.0, ink: Ink::Accent }, title, footer];
        shapes.extend(paragraph(self.text, area));
        Picture::of_shapes(WIDTH, HEIGHT, shapes)
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let banner = || (BANNER, (row_of_cookies(), CELL_SIZES[CELL_SIZES.len() - 1]));
        let (Layout { picture: area, text }, (picture, cell)) =
            self.plan().or_else(|| self.board()).unwrap_or_else(banner);
        let mut canvas = Canvas::new(Self::WIDTH, Self::HEIGHT);
        canvas.draw(&self.words(text), CELL as u32, (0.0, 0.0));
        let scale = cell as f32 / CELL;
        let left = area.x + (area.width - picture.width * scale) / 2.0;
        let top = area.y + (area.height - picture.height * scale) / 2.0;
        canvas.draw(&picture, cell, (left.floor(), top.floor()));
        canvas.png()
    }
}
