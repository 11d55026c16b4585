//! Bit-parallel search: every state of a 32 x 32 tile advances one second at once.
//!
//! The plain sweep keeps a bit plane for each colour and heading, holding the states that a rider
//! can be in at time `t`. A step is a shift masked by the open squares, and a turn is an OR.
//! Three things make it cheap:
//!
//! 1. Two turns waste two seconds, so the planes at `t` are inside those at `t + 2`. They are their
//!    own visited set.
//! 2. Every move flips the parity of row + column + axis. At any one time, each square can be held
//!    on one axis only, so two planes for each colour are enough. See [`Phase`].
//! 3. A plane is split into four quarters by the parity of row and column. Then a whole quarter is
//!    on one axis, so no masks separate the axes, and half of all steps need no shift.
//!
//! ```text
//!   squares      quarter 0   quarter 1   quarter 2   quarter 3
//!   a b c d        a c         b d         e g         f h
//!   e f g h        i k         j l         m o         n p
//!   i j k l
//!   m n o p      east from 0 to 1 is a copy; east from 1 to 0 is a shift
//! ```

mod active_tiles;
mod board;
mod dead_ends;
mod field;
mod flood;
mod layer;
mod plane;
mod tiles;
mod wave;

pub(super) use self::board::Board;
pub(super) use self::tiles::Tiles;
use crate::geometry::Headings;
use crate::{Heading, Position};

/// Which squares are held on which axis. It alternates from second to second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Phase {
    /// Whether riders face east or west where row + column is even.
    even_horizontal: bool,
}

impl Phase {
    const BOTH: [Self; 2] = [Self { even_horizontal: false }, Self { even_horizontal: true }];

    /// The phase in which a rider on `position` can have `headings`, which share an axis.
    #[inline]
    fn holding(position: Position, headings: Headings) -> Self {
        let horizontal = headings.0 & Headings::HORIZONTAL.0 != 0;
        Self { even_horizontal: horizontal == (position.row + position.col).is_multiple_of(2) }
    }

    #[inline(always)]
    fn next(self) -> Self {
        Self { even_horizontal: !self.even_horizontal }
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.even_horizontal.into()
    }

    #[inline(always)]
    fn is_horizontal(self, quarter: usize) -> bool {
        self.even_horizontal == matches!(quarter, 0 | 3)
    }

    /// The headings that a layer's two planes stand for on `position`.
    #[inline]
    fn headings(self, position: Position) -> [Heading; 2] {
        if self.even_horizontal == (position.row + position.col).is_multiple_of(2) {
            [Heading::West, Heading::East]
        } else {
            [Heading::North, Heading::South]
        }
    }
}
