//! A large maze scaled down to blocks of squares, for text and images alike.

use std::ops::Range;

use turnwise::Position;

use crate::Picture;
use crate::palette::{self, Colour};

/// How one side of a maze is cut into blocks.
#[derive(Clone, Copy)]
pub(crate) struct Axis {
    squares: u32,
    /// Squares in each block but the last, which may have fewer. A whole number keeps regular
    /// mazes free of moiré.
    pub(crate) per_block: u32,
}

impl Axis {
    pub(crate) fn new(squares: u32, per_block: u32) -> Self {
        Self { squares, per_block: per_block.clamp(1, squares) }
    }

    pub(crate) fn blocks(self) -> u32 {
        self.squares.div_ceil(self.per_block)
    }

    fn squares_of(self, block: u32) -> Range<u32> {
        block * self.per_block..self.squares.min((block + 1) * self.per_block)
    }
}

/// The average of a block's squares.
pub(crate) struct Block {
    /// The share that are walls.
    pub(crate) walls: f32,
    /// The mean place on the shading's scale, of those that have one.
    pub(crate) heat: Option<f32>,
}

impl Block {
    pub(crate) fn colour(&self) -> Colour {
        self.heat.map_or(palette::FLOOR, palette::heat).mix(palette::WALL, self.walls)
    }
}

pub(crate) struct Overview<'a> {
    pub(crate) picture: &'a Picture<'a>,
    pub(crate) rows: Axis,
    pub(crate) cols: Axis,
}

impl Overview<'_> {
    pub(crate) fn block(&self, row: u32, col: u32) -> Block {
        let origin = self.picture.subject.origin();
        let (mut squares, mut walls, mut shaded, mut heat) = (0_u32, 0_u32, 0_u32, 0.0_f64);
        for row in self.rows.squares_of(row) {
            for col in self.cols.squares_of(col) {
                let position = Position::new(origin.row + row, origin.col + col);
                squares += 1;
                if let Some(value) = self.picture.value_at(position) {
                    shaded += 1;
                    heat += f64::from(self.picture.share_of(value));
                } else {
                    walls += u32::from(!self.picture.subject.is_open(position));
                }
            }
        }
        let heat = (shaded > 0).then(|| (heat / f64::from(shaded)) as f32);
        Block { walls: walls as f32 / squares as f32, heat }
    }

    /// The row and the column of the block that holds `position`, or of the nearest one.
    pub(crate) fn block_of(&self, position: Position) -> (u32, u32) {
        let origin = self.picture.subject.origin();
        let block = |axis: Axis, square: u32| square.min(axis.squares - 1) / axis.per_block;
        (
            block(self.rows, position.row.saturating_sub(origin.row)),
            block(self.cols, position.col.saturating_sub(origin.col)),
        )
    }

    /// Calls `paint(route, from, to, colour)` for each move of a route from one block to the next,
    /// and once for the block in which it starts.
    pub(crate) fn trace(&self, mut paint: impl FnMut(usize, (u32, u32), (u32, u32), Colour)) {
        let tracks = self.picture.subject.tracks();
        let count = tracks.len();
        for (index, track) in tracks.into_iter().enumerate() {
            let mut last = None;
            for (step, position) in track.squares.enumerate() {
                let block = self.block_of(position);
                if last != Some(block) {
                    let share = step as f32 / track.length.max(1) as f32;
                    paint(index, last.unwrap_or(block), block, palette::track(index, count, share));
                    last = Some(block);
                }
            }
        }
    }

    /// Says how far the maze was scaled down, if it was. `unit` is what a block is drawn as.
    pub(crate) fn scale_note(&self, unit: &str) -> Option<String> {
        let (rows, cols) = (self.rows.per_block, self.cols.per_block);
        (rows > 1 || cols > 1).then(|| format!("one {unit} is {rows} x {cols} squares"))
    }
}
