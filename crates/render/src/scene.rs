//! A picture as a list of plain shapes, which the SVG and PNG back ends both draw.

use std::ops::{Add, Mul, Sub};

use tiny_skia::Pixmap;
use turnwise::Heading;

use crate::palette::Colour;

/// The width of a character as a share of the font size. Text is monospaced in both back ends.
pub(crate) const CHAR_WIDTH: f32 = 0.602;

/// How far below the middle of a digit its baseline lies, as a share of the font size.
const BASELINE_DROP: f32 = 0.36;

/// A place or a displacement in pixels, with y downward.
#[derive(Clone, Copy, Default)]
pub(crate) struct Point {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

pub(crate) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector at `quarters` right turns from north.
    pub(crate) fn at_angle(quarters: f32) -> Self {
        let (sin, cos) = (quarters * std::f32::consts::FRAC_PI_2).sin_cos();
        point(sin, -cos)
    }

    pub(crate) fn towards(heading: Heading) -> Self {
        [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)][heading as usize]
    }

    pub(crate) fn length(self) -> f32 {
        self.x.hypot(self.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

pub(crate) enum Shape {
    Rect {
        corner: Point,
        size: Point,
        colour: Colour,
    },
    Disc {
        centre: Point,
        radius: f32,
        colour: Colour,
    },
    Line {
        points: Vec<Point>,
        width: f32,
        colour: Colour,
    },
    Triangle {
        corners: [Point; 3],
        colour: Colour,
    },
    /// `at` is on the baseline: at the text's middle if `centred`, or else at its left end.
    Text {
        at: Point,
        centred: bool,
        size: f32,
        text: String,
        colour: Colour,
    },
    Image {
        corner: Point,
        pixels: Pixmap,
    },
}

/// Shapes in painting order, on white paper.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) size: Point,
    pub(crate) description: String,
    pub(crate) shapes: Vec<Shape>,
}

impl Scene {
    pub(crate) fn rect(&mut self, corner: Point, size: Point, colour: Colour) {
        self.shapes.push(Shape::Rect { corner, size, colour });
    }

    pub(crate) fn square(&mut self, centre: Point, side: f32, colour: Colour) {
        self.rect(centre - point(side, side) * 0.5, point(side, side), colour);
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Disc { centre, radius, colour });
    }

    pub(crate) fn line(&mut self, points: Vec<Point>, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { points, width, colour });
    }

    /// An arrowhead that stands on `base` and points along `direction`.
    pub(crate) fn arrowhead(&mut self, base: Point, direction: Point, size: f32, colour: Colour) {
        let ahead = direction * (size / direction.length());
        let aside = point(-ahead.y, ahead.x) * 0.55;
        let corners = [base + ahead, base + aside, base - aside];
        self.shapes.push(Shape::Triangle { corners, colour });
    }

    /// A line through at least two points, with a head beyond the last.
    pub(crate) fn arrow(&mut self, points: Vec<Point>, width: f32, colour: Colour) {
        if let [.., before, last] = points[..] {
            self.line(points, width, colour);
            self.arrowhead(last, last - before, 2.8 * width, colour);
        }
    }

    /// Text with its middle at `centre`.
    pub(crate) fn label(&mut self, centre: Point, size: f32, text: String, colour: Colour) {
        let at = centre + point(0.0, BASELINE_DROP * size);
        self.shapes.push(Shape::Text { at, centred: true, size, text, colour });
    }

    /// As [`Self::label`], but smaller if that is needed to fit `width`.
    pub(crate) fn fitted_label(
        &mut self,
        centre: Point,
        size: f32,
        width: f32,
        text: String,
        colour: Colour,
    ) {
        self.label(centre, size.min(width / text_width(&text, 1.0)), text, colour);
    }

    /// Text with the middle of its left end at `left`. Returns the middle of its right end.
    pub(crate) fn text(&mut self, left: Point, size: f32, text: &str, colour: Colour) -> Point {
        let at = left + point(0.0, BASELINE_DROP * size);
        self.shapes.push(Shape::Text { at, centred: false, size, text: text.to_owned(), colour });
        left + point(text_width(text, size), 0.0)
    }
}

/// Leaves double the room from the East Asian scripts upward, where a viewer's glyphs are wide.
fn text_width(text: &str, size: f32) -> f32 {
    let columns: usize = text.chars().map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum();
    columns as f32 * CHAR_WIDTH * size
}
