//! The rows and columns of a maze.

use std::{fmt, str::FromStr};

use turnwise::{Heading, Position};

use crate::Error;

/// Rows and columns, written `ROWSxCOLS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The height.
    pub rows: u32,
    /// The width.
    pub cols: u32,
}

impl Size {
    /// A size of `rows` by `cols`.
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    /// Rows times columns.
    pub const fn squares(self) -> u64 {
        self.rows as u64 * self.cols as u64
    }

    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    /// The corner opposite (0, 0).
    pub(crate) const fn last(self) -> Position {
        Position::new(self.rows - 1, self.cols - 1)
    }

    /// Where `at` comes in reading order.
    pub(crate) const fn index(self, at: Position) -> usize {
        at.row as usize * self.cols as usize + at.col as usize
    }

    /// Every position, in reading order.
    pub(crate) fn positions(self) -> impl Iterator<Item = Position> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Position::new(row, col)))
    }

    /// The neighbour towards `heading`, unless it lies outside.
    pub(crate) fn step(self, at: Position, heading: Heading) -> Option<Position> {
        at.step(heading).filter(|next| next.row < self.rows && next.col < self.cols)
    }

    pub(crate) fn neighbours(self, at: Position) -> impl Iterator<Item = Position> {
        Heading::ALL.into_iter().filter_map(move |heading| self.step(at, heading))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |digits: &str| digits.trim().parse().ok();
        text.split_once(['x', 'X', '×'])
            .and_then(|(rows, cols)| Some(Self::new(side(rows)?, side(cols)?)))
            .ok_or_else(|| Error::SizeSyntax(text.to_owned()))
    }
}
