//! Sorts the open squares of a grid by how many open neighbours they have, 64 at a time.

use crate::Grid;

/// The cells of one word of a grid. What is in none of these is a wall or a dead end.
pub(super) struct Shapes {
    pub(super) open: u64,
    /// Two open neighbours, opposite each other.
    pub(super) straights: u64,
    /// Two open neighbours, at a right angle.
    pub(super) corners: u64,
    /// Three or four open neighbours.
    pub(super) junctions: u64,
}

impl Shapes {
    /// Calls `visit(word, shapes)` for every word that can hold an open square.
    #[inline(always)]
    pub(super) fn for_each(grid: &Grid, mut visit: impl FnMut(usize, Self)) {
        let (open, stride) = (grid.open(), grid.stride());
        let first = (Grid::MARGIN + stride) / 64;
        let count = (grid.cell_count() - stride).div_ceil(64) - first;
        let shifted = |by: isize| open.windows((first * 64).wrapping_add_signed(by), count);
        let vertical = shifted(-(stride as isize)).zip(shifted(stride as isize));
        let horizontal = shifted(-1).zip(shifted(1));
        let words = open.words()[first..][..count].iter().zip(vertical.zip(horizontal));
        for (word, (&open, ((north, south), (west, east)))) in words.enumerate() {
            let (any_vertical, any_horizontal) = (north | south, west | east);
            let through = open & (north & south | west & east);
            let bent = open & any_vertical & any_horizontal;
            let (straights, corners) = (through & !bent, bent & !through);
            visit(first + word, Self { open, straights, corners, junctions: through & bent });
        }
    }
}
