//! Sorts the open squares of a grid by their open neighbours, 64 at a time.

use std::ops::Range;

use crate::Grid;

/// The cells of one word of a grid.
pub(super) struct Shapes {
    pub(super) open: u64,
    /// Two open neighbours, opposite each other.
    pub(super) straights: u64,
    /// Two open neighbours, at a right angle.
    pub(super) corners: u64,
    /// Three or four open neighbours.
    pub(super) junctions: u64,
    /// The open squares with an open neighbour, by its heading.
    pub(super) exits: [u64; 4],
}

impl Shapes {
    /// One open neighbour, or none.
    #[inline(always)]
    pub(super) fn dead_ends(&self) -> u64 {
        self.open & !(self.straights | self.corners | self.junctions)
    }

    /// The words that can hold an open square.
    #[inline(always)]
    pub(super) fn words(grid: &Grid) -> Range<usize> {
        (Grid::MARGIN + grid.stride()) / 64..(grid.cell_count() - grid.stride()).div_ceil(64)
    }

    /// The shapes in each of `words`, which lie within [`Self::words`].
    #[inline(always)]
    pub(super) fn of(grid: &Grid, words: Range<usize>) -> impl Iterator<Item = Self> {
        let (first, stride) = (words.start * 64, grid.stride());
        let from = |cell| grid.open().windows(cell, words.len());
        let vertical = from(first - stride).zip(from(first + stride));
        let horizontal = from(first - 1).zip(from(first + 1));
        let neighbours = vertical.zip(horizontal);
        grid.open().words()[words].iter().zip(neighbours).map(
            |(&open, ((north, south), (west, east)))| {
                let through = open & (north & south | west & east);
                let bent = open & (north | south) & (west | east);
                Self {
                    open,
                    straights: through & !bent,
                    corners: bent & !through,
                    junctions: through & bent,
                    exits: [open & north, open & east, open & south, open & west],
                }
            },
        )
    }
}
