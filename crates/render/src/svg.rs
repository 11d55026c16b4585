//! The SVG back end.

use std::fmt::{self, Display, Formatter, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;

use crate::palette::{self, Colour};
use crate::png;
use crate::scene::{Point, Scene, Shape};

pub(crate) fn render(scene: &Scene) -> String {
    Document(scene).to_string()
}

struct Document<'a>(&'a Scene);

impl Display for Document<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Point { x: width, y: height } = self.0.size;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace" stroke-linecap="round" stroke-linejoin="round">"#
        )?;
        writeln!(f, "<title>{}</title>", Escaped(&self.0.description))?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, palette::PAPER)?;
        for shape in &self.0.shapes {
            write_shape(f, shape)?;
            f.write_char('\n')?;
        }
        f.write_str("</svg>\n")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Shape) -> fmt::Result {
    match shape {
        Shape::Rect { corner: Point { x, y }, size: Point { x: width, y: height }, colour } => {
            write!(f, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            write!(f, r#"fill="{colour}" shape-rendering="crispEdges"/>"#)
        }
        Shape::Disc { centre: Point { x, y }, radius, colour } => {
            write!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{colour}"/>"#)
        }
        Shape::Line { points, width, colour } => {
            write!(f, r#"<polyline points="{}" fill="none" "#, Points(points))?;
            write!(f, r#"stroke="{colour}" stroke-width="{width:.1}"/>"#)
        }
        Shape::Triangle { corners, colour } => {
            write!(f, r#"<polygon points="{}" fill="{colour}"/>"#, Points(corners))
        }
        Shape::Text { at: Point { x, y }, centred, size, text, colour } => {
            let anchor = if *centred { r#" text-anchor="middle""# } else { "" };
            write!(f, r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" "#)?;
            write!(f, r#"fill="{colour}"{anchor}>{}</text>"#, Escaped(text))
        }
        Shape::Image { corner: Point { x, y }, pixels } => {
            let (width, height, file) = (pixels.width(), pixels.height(), png::encode(pixels));
            write!(f, r#"<image x="{x}" y="{y}" width="{width}" height="{height}" "#)?;
            let data = Base64Display::new(&file, &BASE64_STANDARD);
            write!(f, r#"image-rendering="optimizeSpeed" style="image-rendering:pixelated" "#)?;
            write!(f, r#"xlink:href="data:image/png;base64,{data}"/>"#)
        }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

struct Points<'a>(&'a [Point]);

impl Display for Points<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|Point { x, y }| write!(f, "{x:.1},{y:.1} "))
    }
}

/// Text as the content of an element. Users' text never goes into an attribute.
struct Escaped<'a>(&'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            _ => f.write_char(c),
        })
    }
}
