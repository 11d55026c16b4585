//! Numbers the intersections of a rectangle.

use crate::Position;

/// The most rows and columns of a maze of the judge's size.
pub(crate) const SMALL_SIDE: u32 = 9;

/// The cells of [`Frame::SMALL`], rounded up to whole vectors.
pub(crate) const SMALL_CELLS: usize = 128;

/// A rectangle inside a border one intersection wide, so that a step needs no edge check. The
/// number of an intersection, in reading order, is called its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    /// The position of cell 0.
    origin: Position,
    /// With the border.
    pub(crate) rows: u32,
    pub(crate) cols: u32,
}

impl Frame {
    /// That of every maze of the judge's size.
    pub(crate) const SMALL: Self =
        Self::around(Position::new(1, 1), Position::new(SMALL_SIDE, SMALL_SIDE));

    /// The frame from the top left intersection `first` to the bottom right one `last`.
    pub(super) const fn around(first: Position, last: Position) -> Self {
        let origin = Position::new(first.row - 1, first.col - 1);
        Self { origin, rows: last.row - first.row + 3, cols: last.col - first.col + 3 }
    }

    #[inline]
    pub(crate) const fn cells(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    #[inline]
    pub(super) fn contains(self, at: Position) -> bool {
        at.row.wrapping_sub(self.origin.row) < self.rows
            && at.col.wrapping_sub(self.origin.col) < self.cols
    }

    #[inline(always)]
    pub(crate) const fn cell(self, at: Position) -> usize {
        ((at.row - self.origin.row) * self.cols + (at.col - self.origin.col)) as usize
    }

    #[inline(always)]
    pub(crate) const fn position(self, cell: usize) -> Position {
        let (row, col) = (cell as u32 / self.cols, cell as u32 % self.cols);
        Position::new(self.origin.row + row, self.origin.col + col)
    }

    /// What a step adds to a cell, by heading.
    #[inline(always)]
    pub(crate) const fn steps(self) -> [isize; 4] {
        [-(self.cols as isize), 1, self.cols as isize, -1]
    }
}
