//! One bit for each square of a tile.

use crate::bitset::low_bits;
use crate::simd::{Block, Simd, Vector};
use crate::{Grid, Position};

/// The side of a tile.
pub(super) const SIDE: u32 = 32;

/// A tile's squares as four quarters. Quarter `2 * (row % 2) + col % 2` has the square at row
/// `row / 2`, column `col / 2`.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane(pub(super) [Block; 4]);

impl Plane {
    pub(super) const EMPTY: Self = Self([Block::ZERO; 4]);

    /// The open squares of the tile whose top left square is `corner`.
    #[inline(always)]
    pub(super) fn of_open_squares(grid: &Grid, corner: Position) -> Self {
        let on_grid = low_bits(grid.cols() - corner.col) as u32;
        let mut by_parity = [[0; 16]; 2];
        for row in 0..(grid.rows() - corner.row).min(SIDE) as usize {
            let squares = grid.open().window(grid.cell(corner) + row * grid.stride());
            by_parity[row % 2][row / 2] = squares as u32 & on_grid;
        }
        let mut quarters = [[0; 16]; 4];
        for (quarter, rows) in quarters.iter_mut().enumerate() {
            for (half, whole) in rows.iter_mut().zip(&by_parity[quarter / 2]) {
                *half = even_bits(whole >> (quarter % 2));
            }
        }
        let [a, b, c, d] = quarters;
        Self([Block::from_rows(a), Block::from_rows(b), Block::from_rows(c), Block::from_rows(d)])
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S) -> [Vector<S>; 4] {
        let [a, b, c, d] = &self.0;
        [Vector::load(simd, a), Vector::load(simd, b), Vector::load(simd, c), Vector::load(simd, d)]
    }

    /// The bit of `position` in its quarter.
    pub(super) fn overlay_of(position: Position) -> Block {
        let mut block = Block::ZERO;
        block.set(locate(position).1);
        block
    }

    /// The bit for `position`, which is taken to lie in this tile.
    #[inline(always)]
    pub(super) fn get(&self, position: Position) -> bool {
        let (quarter, bit) = locate(position);
        self.0[quarter].get(bit)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, position: Position) {
        let (quarter, bit) = locate(position);
        self.0[quarter].set(bit);
    }
}

#[inline(always)]
fn locate(position: Position) -> (usize, usize) {
    let (row, col) = ((position.row % SIDE) as usize, (position.col % SIDE) as usize);
    (2 * (row % 2) + col % 2, 16 * (row / 2) + col / 2)
}

/// Bits 0, 2, 4 and so on, closed up.
#[inline(always)]
fn even_bits(word: u32) -> u16 {
    let mut bits = word & 0x5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff;
    (bits | bits >> 8) as u16
}
