//! A picture as SVG. All of its text is ours and holds no markup, so nothing is escaped.

use std::fmt::{self, Display, Formatter};

use super::COOKIES;
use super::drawing::{Area, Ink, NUMBER_SIZE, Picture, Shape};
use super::font::FAMILIES;

/// Writes the `class` and `fill` attributes.
impl Display for Ink {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (name, colour) = self.name_and_colour();
        write!(f, r##"class="{name}" fill="#{colour:06x}""##)
    }
}

/// Writes the `x`, `y`, `width` and `height` attributes.
impl Display for Area {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { x, y, width, height } = self;
        write!(f, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rect { area, radius, ink } => write!(f, r#"<rect {ink} {area} rx="{radius}"/>"#),
            Self::Cookie { x, y, cookie, .. } => {
                write!(f, r##"<use href="#{}" x="{x}" y="{y}"/>"##, cookie.letter())
            }
            Self::Arrow { corners, x, y, number } => {
                let corners = corners.map(|(x, y)| format!("{x} {y}")).join(" ");
                let text = number.to_string();
                let number = Self::Text { x: *x, y: *y, size: NUMBER_SIZE, ink: Ink::Page, text };
                write!(f, r#"<g class="arrow"><path {} d="M{corners}z"/>{number}</g>"#, Ink::Accent)
            }
            Self::Text { x, y, size, ink, text } => {
                write!(f, r#"<text {ink} x="{x}" y="{y}" font-size="{size}">{text}</text>"#)
            }
        }
    }
}

/// Writes a whole SVG document.
impl Display for Picture {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { width, height, panels, texts, title } = self;
        let drawings = COOKIES.find("<g ").zip(COOKIES.rfind("</svg>")).ok_or(fmt::Error)?;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FAMILIES}" font-weight="bold" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>{title}</title>\n<defs>{}</defs>", &COOKIES[drawings.0..drawings.1])?;
        writeln!(f, r#"<rect {} width="{width}" height="{height}"/>"#, Ink::Page)?;
        for (x, y, panel) in panels {
            let (Area { x: left, y: top, width, height }, place) =
                (panel.view, Area { x: *x, y: *y, ..panel.view });
            write!(
                f,
                r#"<svg class="{}" role="img" aria-label="{}" data-label="{}" {place} viewBox="{left} {top} {width} {height}">"#,
                panel.kind, panel.words, panel.label
            )?;
            panel.shapes.iter().try_for_each(|shape| shape.fmt(f))?;
            writeln!(f, "</svg>")?;
        }
        texts.iter().try_for_each(|text| writeln!(f, "{text}"))?;
        writeln!(f, "</svg>")
    }
}
