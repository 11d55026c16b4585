//! Places and headings.

use std::fmt;

/// A row and a column. Signed, so that a step off the edge is just another place.
pub type Place = (i64, i64);

/// A compass direction. Rows run south and columns east.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Heading {
    /// Up.
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

use Heading::{East, North, South, West};

impl Heading {
    /// Every heading, clockwise from north.
    pub const ALL: [Self; 4] = [North, East, South, West];

    /// The heading after a quarter turn to the right.
    pub fn right(self) -> Self {
        match self {
            North => East,
            East => South,
            South => West,
            West => North,
        }
    }

    /// The heading after a quarter turn to the left.
    pub fn left(self) -> Self {
        self.right().right().right()
    }

    /// The place one step this way.
    pub fn step(self, (row, col): Place) -> Place {
        match self {
            North => (row - 1, col),
            East => (row, col + 1),
            South => (row + 1, col),
            West => (row, col - 1),
        }
    }
}

impl fmt::Display for Heading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["north", "east", "south", "west"][*self as usize])
    }
}

/// Prints a place as the judge does: `(2,3)`.
pub(crate) struct Shown(pub(crate) Place);

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.0.0, self.0.1)
    }
}
