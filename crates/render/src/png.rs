//! The PNG back end. Text is drawn from the outlines of a font built into the program.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect,
    Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::palette::{self, Colour};
use crate::scene::{CHAR_WIDTH, Point, Scene, Shape, point};

pub(crate) fn render(scene: &Scene) -> Vec<u8> {
    let font = Face::parse(epaint_default_fonts::HACK_REGULAR, 0).expect("the font is built in");
    let mut canvas = blank(scene.size.x as u32, scene.size.y as u32);
    for shape in &scene.shapes {
        draw(&mut canvas, &font, shape);
    }
    encode(&canvas)
}

pub(crate) fn blank(width: u32, height: u32) -> Pixmap {
    let mut pixels = Pixmap::new(width, height).expect("a picture is neither empty nor huge");
    pixels.fill(opaque(palette::PAPER));
    pixels
}

pub(crate) fn encode(pixels: &Pixmap) -> Vec<u8> {
    pixels.encode_png().expect("writing to memory cannot fail")
}

/// Returns `None` for a shape with no area, which leaves no mark.
fn draw(canvas: &mut Pixmap, font: &Face, shape: &Shape) -> Option<()> {
    let unmoved = Transform::identity();
    let (outline, colour) = match shape {
        Shape::Rect { corner, size, colour } => {
            let rect = Rect::from_xywh(corner.x, corner.y, size.x, size.y)?;
            canvas.fill_rect(rect, &Paint { anti_alias: false, ..paint(*colour) }, unmoved, None);
            return Some(());
        }
        Shape::Image { corner, pixels } => {
            let (x, y) = (corner.x as i32, corner.y as i32);
            canvas.draw_pixmap(x, y, pixels.as_ref(), &PixmapPaint::default(), unmoved, None);
            return Some(());
        }
        Shape::Disc { centre, radius, colour } => {
            (PathBuilder::from_circle(centre.x, centre.y, *radius)?, colour)
        }
        Shape::Line { points, width, colour } => {
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
            (through(points)?.stroke(&stroke, 1.0)?, colour)
        }
        Shape::Triangle { corners, colour } => (through(corners)?, colour),
        Shape::Text { at, centred, size, text, colour } => {
            let width = text.chars().count() as f32 * CHAR_WIDTH * size;
            let left = if *centred { *at - point(width / 2.0, 0.0) } else { *at };
            (lettering(font, left, *size, text)?, colour)
        }
    };
    canvas.fill_path(&outline, &paint(*colour), FillRule::Winding, unmoved, None);
    Some(())
}

fn opaque(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, u8::MAX)
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(opaque(colour));
    paint
}

fn through(points: &[Point]) -> Option<Path> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    for next in rest {
        path.line_to(next.x, next.y);
    }
    path.finish()
}

/// A character that the font lacks is drawn as its empty box.
fn lettering(font: &Face, left: Point, size: f32, text: &str) -> Option<Path> {
    let scale = size / f32::from(font.units_per_em());
    let mut pen = Pen { path: PathBuilder::new(), origin: left, scale };
    for c in text.chars() {
        font.outline_glyph(font.glyph_index(c).unwrap_or_default(), &mut pen);
        pen.origin.x += CHAR_WIDTH * size;
    }
    pen.path.finish()
}

/// Copies glyph outlines, whose y runs upward in font units, into a path in pixels.
struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> Point {
        self.origin + point(x, -y) * self.scale
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.place(x, y);
        self.path.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (via, to) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(via.x, via.y, to.x, to.y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (first, second, to) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
