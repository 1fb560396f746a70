//! Paints a picture with a fixed palette, and encodes it as a PNG or as the frames of a GIF.

use std::sync::{LazyLock, OnceLock};

use color_quant::NeuQuant;
use resvg::tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use rustc_hash::FxHashMap;

use super::drawing::{Area, CELL, Ink, NUMBER_SIZE, Picture, Shape};
use super::{COOKIES, PictureError, font};
use crate::game::Cookie;

/// The sizes in pixels at which a cookie can be painted.
pub const CELL_SIZES: [u32; 10] = [28, 32, 36, 40, 48, 56, 64, 80, 96, 112];
/// The usual size. The widest picture is then twice a chat's 400 pixels.
const USUAL_CELL: u32 = 40;
/// Pixels per unit, at the usual size.
const SCALE: f32 = USUAL_CELL as f32 / CELL;
/// The index, past the palette's colours, of a pixel that a GIF's frame leaves as it was.
const UNCHANGED: u8 = 255;

static DRAWINGS: LazyLock<[Tree; Cookie::ALL.len()]> = LazyLock::new(|| {
    Cookie::ALL.map(|cookie| {
        let others_hidden =
            format!("svg > g {{ display: none }} #{} {{ display: inline }}", cookie.letter());
        let options = Options { style_sheet: Some(others_hidden), ..Options::default() };
        Tree::from_str(COOKIES, &options).expect("the drawings are SVG")
    })
});

/// A cookie at one of the [`CELL_SIZES`].
fn sprite(cookie: Cookie, cell: u32) -> &'static Pixmap {
    static SPRITES: [OnceLock<[Pixmap; Cookie::ALL.len()]>; CELL_SIZES.len()] =
        [const { OnceLock::new() }; _];
    let render = |drawing: &Tree| {
        let (mut sprite, scale) =
            (Pixmap::new(cell, cell).expect("it has a size"), cell as f32 / CELL);
        resvg::render(drawing, Transform::from_scale(scale, scale), &mut sprite.as_mut());
        sprite
    };
    let size = CELL_SIZES.binary_search(&cell).expect("it is one of the sizes");
    &SPRITES[size].get_or_init(|| DRAWINGS.each_ref().map(render))[cookie.number()]
}

/// A palette fitted to a sample of every cookie and of text, on every background.
static PALETTE: LazyLock<NeuQuant> = LazyLock::new(|| {
    let mut texts = Vec::new();
    for (row, ink) in Ink::ALL.into_iter().enumerate() {
        let area = Area { y: row as f32 * CELL, ..Area::of_cells(Cookie::ALL.len() + 3, 1) };
        texts.push(Shape::Rect { area, radius: 0.0, ink });
        let is_background = [Ink::Page, Ink::Tray, Ink::Band].contains(&ink);
        if is_background {
            texts.extend(Shape::cells(area, Cookie::ALL.into_iter().map(Some)));
        }
        let ink = match ink {
            _ if is_background => Ink::Text,
            Ink::Wash => Ink::Caution,
            _ => Ink::Page,
        };
        let (x, y) = (area.width - 1.5 * CELL, area.y + 20.0);
        texts.push(Shape::Text { x, y, size: NUMBER_SIZE, ink, text: "Wait 0123".to_owned() });
    }
    let Area { width, height, .. } = Area::of_cells(Cookie::ALL.len() + 3, Ink::ALL.len());
    NeuQuant::new(1, UNCHANGED.into(), Picture::of_shapes(width, height, texts).painted().0.data())
});

fn colour(ink: Ink) -> Color {
    let [_, red, green, blue] = ink.name_and_colour().1.to_be_bytes();
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn rounded(Area { x, y, width, height }: Area, radius: f32) -> Option<Path> {
    let (mut path, right, bottom) = (PathBuilder::new(), x + width, y + height);
    path.move_to(x + radius, y);
    for (corner, from, to) in [
        ((right, y), (right - radius, y), (right, y + radius)),
        ((right, bottom), (right, bottom - radius), (right - radius, bottom)),
        ((x, bottom), (x + radius, bottom), (x, bottom - radius)),
        ((x, y), (x, y + radius), (x + radius, y)),
    ] {
        path.line_to(from.0, from.1);
        path.quad_to(corner.0, corner.1, to.0, to.1);
    }
    path.finish()
}

/// Blends `sprite` at (`x`, `y`) within a clip box, in pixels. Much quicker than a pattern fill.
fn blit(
    canvas: &mut Pixmap,
    sprite: &Pixmap,
    (x, y): (i32, i32),
    [left, top, right, bottom]: [i32; 4],
) {
    let (stride, side) = (canvas.width() as i32, sprite.width() as i32);
    let (pixels, drawn) =
        (canvas.data_mut().as_chunks_mut::<4>().0, sprite.data().as_chunks::<4>().0);
    for row in y.max(top)..bottom.min(y + side) {
        for column in x.max(left)..right.min(x + side) {
            let over = drawn[((row - y) * side + column - x) as usize];
            let under = &mut pixels[(row * stride + column) as usize];
            let shown = |channel: u8| (u16::from(channel) * u16::from(!over[3]) / 255) as u8;
            *under = std::array::from_fn(|channel| over[channel] + shown(under[channel]));
        }
    }
}

/// `origin` is where the shape's own origin falls in the picture.
fn paint(canvas: &mut Pixmap, shape: &Shape, origin: (f32, f32), cell: u32) {
    let scale = cell as f32 / CELL;
    let transform = Transform::from_translate(origin.0, origin.1).post_scale(scale, scale);
    let mut fill = |path: Option<Path>, ink| {
        let mut paint = Paint::default();
        paint.set_color(colour(ink));
        path.inspect(|path| canvas.fill_path(path, &paint, FillRule::Winding, transform, None));
    };
    match *shape {
        Shape::Rect { area, radius, ink } => fill(rounded(area, radius), ink),
        Shape::Text { x, y, size, ink, ref text } => fill(font::outline(text, x, y, size), ink),
        Shape::Arrow { corners: [first, ref others @ ..], x, y, number } => {
            let mut path = PathBuilder::new();
            path.move_to(first.0, first.1);
            others.iter().for_each(|&(x, y)| path.line_to(x, y));
            fill(path.finish(), Ink::Accent);
            fill(font::outline(&number.to_string(), x, y, NUMBER_SIZE), Ink::Page);
        }
        Shape::Cookie { x, y, cookie, within } => {
            let pixel = |x: f32, y: f32| {
                (((origin.0 + x) * scale).round() as i32, ((origin.1 + y) * scale).round() as i32)
            };
            let (left, top) = pixel(within.x, within.y);
            let (right, bottom) = pixel(within.x + within.width, within.y + within.height);
            blit(canvas, sprite(cookie, cell), pixel(x, y), [left, top, right, bottom]);
        }
    }
}

/// A cache of the nearest palette index for each colour.
#[derive(Default)]
struct PaletteCache(FxHashMap<[u8; 4], u8>);

impl PaletteCache {
    fn indices(&mut self, canvas: &Pixmap) -> Vec<u8> {
        let mut indices = Vec::with_capacity(canvas.pixels().len());
        for run in canvas.data().as_chunks::<4>().0.chunk_by(PartialEq::eq) {
            let index = self.0.entry(run[0]).or_insert_with(|| PALETTE.index_of(&run[0]) as u8);
            indices.extend(std::iter::repeat_n(*index, run.len()));
        }
        indices
    }
}

/// Pixels, on which pictures are painted.
pub struct Canvas(Pixmap);

impl Picture {
    fn painted(&self) -> Canvas {
        let [width, height] = [self.width, self.height].map(|side| (side * SCALE).ceil() as u32);
        let mut canvas = Canvas::new(width, height);
        canvas.draw(self, USUAL_CELL, (0.0, 0.0));
        canvas
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        self.painted().png()
    }
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        let mut pixels = Pixmap::new(width, height).expect("it has margins");
        pixels.fill(colour(Ink::Page));
        Self(pixels)
    }

    /// Paints `picture` at one of the [`CELL_SIZES`], with its top left corner at a pixel. It must fit.
    pub fn draw(&mut self, picture: &Picture, cell: u32, (left, top): (f32, f32)) {
        let [left, top] = [left, top].map(|pixels| pixels * CELL / cell as f32);
        for (x, y, panel) in &picture.panels {
            let origin = (left + x - panel.view.x, top + y - panel.view.y);
            panel.shapes.iter().for_each(|shape| paint(&mut self.0, shape, origin, cell));
        }
        picture.texts.iter().for_each(|text| paint(&mut self.0, text, (left, top), cell));
    }

    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        let (canvas, mut file) = (&self.0, Vec::new());
        let mut encoder = png::Encoder::new(&mut file, canvas.width(), canvas.height());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.color_map_rgb());
        encoder.set_deflate_compression(png::DeflateCompression::Level(6));
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&PaletteCache::default().indices(canvas))?;
        writer.finish()?;
        Ok(file)
    }
}

/// A frame of the smallest rectangle that holds every pixel of `new` that differs from `old`.
fn changes(old: &[u8], new: &[u8], width: usize) -> gif::Frame<'static> {
    let rows = Vec::from_iter(old.chunks(width).zip(new.chunks(width)));
    let (mut left, mut top, mut right, mut bottom) = (width, rows.len(), 0, 0);
    for (y, (old, new)) in rows.iter().enumerate().filter(|(_, (old, new))| old != new) {
        let mut changed = (0..width).filter(|&x| old[x] != new[x]);
        let first = changed.next().unwrap_or_default();
        (left, right) = (left.min(first), right.max(changed.next_back().unwrap_or(first)));
        (top, bottom) = (top.min(y), y);
    }
    let (left, top) = (left.min(right), top.min(bottom));
    let pixels = rows[top..=bottom].iter().flat_map(|(old, new)| {
        (left..=right).map(|x| if old[x] == new[x] { UNCHANGED } else { new[x] })
    });
    let [width, height] = [right + 1 - left, bottom + 1 - top].map(|side| side as u16);
    let frame =
        gif::Frame::from_indexed_pixels(width, height, Vec::from_iter(pixels), Some(UNCHANGED));
    gif::Frame { left: left as u16, top: top as u16, ..frame }
}

/// Encodes one or more pictures of one size, each with its delay in hundredths of a second.
pub fn gif(frames: &[(Picture, u16)]) -> Result<Vec<u8>, PictureError> {
    let (width, height) = ((frames[0].0.width * SCALE).ceil(), (frames[0].0.height * SCALE).ceil());
    let mut encoder =
        gif::Encoder::new(Vec::new(), width as u16, height as u16, &PALETTE.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let (mut shown, mut nearest) =
        (vec![UNCHANGED; (width * height) as usize], PaletteCache::default());
    for (picture, delay) in frames {
        let indices = nearest.indices(&picture.painted().0);
        let changed = changes(&shown, &indices, width as usize);
        encoder.write_frame(&gif::Frame { delay: *delay, ..changed })?;
        shown = indices;
    }
    Ok(encoder.into_inner()?)
}
