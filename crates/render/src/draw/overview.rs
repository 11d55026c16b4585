//! A large maze as one image of bounded size, with its routes painted in.

use std::ops::Range;

use tiny_skia::Pixmap;

use super::Drawn;
use super::legend::Key;
use crate::overview::{Axis, Overview};
use crate::palette::{self, Colour};
use crate::scene::{Point, Scene, Shape, point};
use crate::{Picture, png};

const MAX_PIXELS: u32 = 1200;

/// A thin maze is stretched across to about this, and stays visible.
const MIN_PIXELS: u32 = 48;

pub(super) fn draw(scene: &mut Scene, corner: Point, picture: &Picture) -> Drawn {
    let (rows, cols) = picture.subject.size();
    let longer = rows.max(cols);
    let ((rows, down), (cols, across)) = (fit(rows, longer), fit(cols, longer));
    let overview = Overview { picture, rows, cols };
    let (width, height) = (cols.blocks() * across, rows.blocks() * down);
    let canvas = Canvas { overview, down, across };
    let routes = picture.subject.tracks().len();
    let mut pixels = png::blank(width, height);
    canvas.paint_blocks(&mut pixels);
    canvas.paint_routes(&mut pixels, routes);

    let size = point(width as f32, height as f32);
    scene.rect(corner - point(1.0, 1.0), size + point(2.0, 2.0), palette::WALL);
    scene.shapes.push(Shape::Image { corner, pixels });
    for (position, end) in picture.subject.ends() {
        let (x, y) = canvas.middle(canvas.overview.block_of(position));
        let centre = corner + point(x as f32, y as f32);
        scene.disc(centre, 11.0, palette::PAPER);
        scene.disc(centre, 9.5, end.colour());
        scene.label(centre, 14.0, end.letter().into(), palette::PAPER);
    }

    let mut keys: Vec<_> = canvas.overview.scale_note("point").map(Key::Note).into_iter().collect();
    if routes == 1 {
        let (before, after) = ("the route, from its start".to_owned(), "to its end".to_owned());
        keys.push(Key::Scale { colours: palette::progress, before, after });
    } else if routes > 1 {
        keys.push(Key::Note("each route starts at its thick end".to_owned()));
    }
    Drawn { size, keys }
}

/// An overview with the height and the width of its blocks in pixels.
struct Canvas<'a> {
    overview: Overview<'a>,
    down: u32,
    across: u32,
}

impl Canvas<'_> {
    /// The x and y of a block's middle pixel.
    fn middle(&self, (row, col): (u32, u32)) -> (u32, u32) {
        (col * self.across + self.across / 2, row * self.down + self.down / 2)
    }

    fn paint_blocks(&self, pixels: &mut Pixmap) {
        let Self { overview, down, across } = self;
        for row in 0..overview.rows.blocks() {
            for col in 0..overview.cols.blocks() {
                let (xs, ys) = (col * across..(col + 1) * across, row * down..(row + 1) * down);
                fill(pixels, xs, ys, overview.block(row, col).colour());
            }
        }
    }

    /// Where the blocks are large enough, each colour of route keeps to a lane of its own.
    fn paint_routes(&self, pixels: &mut Pixmap, routes: usize) {
        let (block, lanes) = (self.down.min(self.across), routes.min(palette::WHEEL.len()) as u32);
        let lane_width = block / (lanes + 2);
        let thickness =
            if routes > 1 { (lane_width * 2 / 3).clamp(2, 4) } else { (block / 4).clamp(3, 6) };
        self.overview.trace(|route, from, to, colour| {
            let thickness = if routes > 1 && from == to { 3 * thickness } else { thickness };
            let span = |a: u32, b: u32| {
                let in_lane =
                    |v| v + route as u32 % lanes * lane_width - (lanes - 1) * lane_width / 2;
                in_lane(a.min(b)).saturating_sub(thickness / 2)
                    ..in_lane(a.max(b)) + thickness.div_ceil(2)
            };
            let ((x0, y0), (x1, y1)) = (self.middle(from), self.middle(to));
            fill(pixels, span(x0, x1), span(y0, y1), colour);
        });
    }
}

/// The blocks of one side of the maze, and the pixels for each.
fn fit(squares: u32, longer_side: u32) -> (Axis, u32) {
    let per_block = longer_side.div_ceil(MAX_PIXELS);
    let pixels = (MAX_PIXELS / longer_side.div_ceil(per_block)).min(MIN_PIXELS);
    let in_proportion = Axis::new(squares, per_block);
    if in_proportion.blocks() * pixels >= MIN_PIXELS {
        return (in_proportion, pixels);
    }
    let stretched = Axis::new(squares, squares.div_ceil(MIN_PIXELS));
    (stretched, MIN_PIXELS.div_ceil(stretched.blocks()))
}

/// Paints the part of a rectangle that lies in the image.
fn fill(pixels: &mut Pixmap, xs: Range<u32>, ys: Range<u32>, Colour(rgb): Colour) {
    let (width, height) = (pixels.width(), pixels.height());
    let (data, _) = pixels.data_mut().as_chunks_mut::<4>();
    for y in ys.start..ys.end.min(height) {
        let row = &mut data[(y * width) as usize..][..width as usize];
        row[xs.start as usize..xs.end.min(width) as usize].fill([rgb[0], rgb[1], rgb[2], u8::MAX]);
    }
}
