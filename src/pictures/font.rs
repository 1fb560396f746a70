//! Text, in a font that is in the binary.

use std::sync::LazyLock;

use resvg::tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The fonts that an SVG asks for. Text is no wider in any of them than in the built-in font.
pub const FAMILIES: &str = "DejaVu Sans Condensed,Arial,Helvetica,sans-serif";

static FONT: LazyLock<Face> =
    LazyLock::new(|| Face::parse(dejavu::sans_condensed::bold(), 0).expect("it is a font"));

/// Each glyph, and how far it moves the pen.
fn glyphs(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let glyphs = text.chars().filter_map(|character| FONT.glyph_index(character));
    glyphs.map(|glyph| (glyph, FONT.glyph_hor_advance(glyph).map_or(0.0, f32::from)))
}

pub fn width(text: &str, size: f32) -> f32 {
    glyphs(text).map(|(_, advance)| advance).sum::<f32>() * size / f32::from(FONT.units_per_em())
}

/// Wraps `text` into lines no wider than `most`, unless one word is wider.
pub fn wrapped(text: &str, size: f32, most: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= most => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

/// The outline of `text`, centred on `x`, with its baseline at `y`.
pub fn outline(text: &str, x: f32, y: f32, size: f32) -> Option<Path> {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    for (glyph, advance) in glyphs(text) {
        FONT.outline_glyph(glyph, &mut pen);
        pen.left += advance;
    }
    let scale = size / f32::from(FONT.units_per_em());
    let left = x - pen.left * scale / 2.0;
    pen.path.finish()?.transform(Transform::from_row(scale, 0.0, 0.0, -scale, left, y))
}
