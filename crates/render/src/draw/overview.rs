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
    let middle = |(row, col): (u32, u32)| (col * across + across / 2, row * down + down / 2);

    let mut pixels = png::blank(width, height);
    for row in 0..rows.blocks() {
        for col in 0..cols.blocks() {
            let (xs, ys) = (col * across..(col + 1) * across, row * down..(row + 1) * down);
            fill(&mut pixels, xs, ys, overview.block(row, col).colour());
        }
    }
    let routes = picture.subject.tracks().len();
    let thickness = (down.min(across) / 4).clamp(if routes > 1 { 2 } else { 3 }, 6);
    let span =
        |a: u32, b: u32| a.min(b).saturating_sub(thickness / 2)..a.max(b) + thickness.div_ceil(2);
    overview.trace(|from, to, colour| {
        let ((x0, y0), (x1, y1)) = (middle(from), middle(to));
        fill(&mut pixels, span(x0, x1), span(y0, y1), colour);
    });

    let size = point(width as f32, height as f32);
    scene.rect(corner - point(1.0, 1.0), size + point(2.0, 2.0), palette::WALL);
    scene.shapes.push(Shape::Image { corner, pixels });
    for (position, end) in picture.subject.ends() {
        let (x, y) = middle(overview.block_of(position));
        let centre = corner + point(x as f32, y as f32);
        scene.disc(centre, 11.0, palette::PAPER);
        scene.disc(centre, 9.5, end.colour());
        scene.label(centre, 14.0, end.letter().into(), palette::PAPER);
    }

    let mut keys: Vec<_> = overview.scale_note("point").map(Key::Note).into_iter().collect();
    if routes == 1 {
        let (before, after) = ("the route, from its start".to_owned(), "to its end".to_owned());
        keys.push(Key::Scale { colours: palette::progress, before, after });
    }
    Drawn { size, keys }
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
