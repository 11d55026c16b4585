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
//! 3. A plane is split into the two shades of a checkerboard. Then a whole half is on one axis, so
//!    no masks separate the axes, and a half is 512 bits. Its even rows come before its odd rows,
//!    so with 256-bit vectors every second move is a plain copy.
//!
//! ```text
//!   squares      half 0       half 1
//!   a b c d       a c          b d      even rows
//!   e f g h       i k          j l
//!   i j k l       f h          e g      odd rows
//!   m n o p       n p          m o
//!
//!   east from half 0 keeps the bit in even rows (a to b), and shifts it in odd rows (f to g)
//! ```

mod active_tiles;
mod board;
mod flood;
mod layer;
pub(super) mod plane;
mod pocket;
mod tiles;
mod wave;
mod window;
mod windows;

pub(super) use self::board::Board;
pub(super) use self::flood::Surroundings;
pub(super) use self::pocket::ride_in_a_pocket;
pub(super) use self::tiles::Tiles;
pub(super) use self::windows::{Budget, Windows};
use super::contract::{GaveUp, Job};
use crate::geometry::Headings;
use crate::{Heading, Position};

/// [`Job::axis_by_axis`], for a `search` that may give up.
fn try_axis_by_axis(
    job: &mut Job<'_>,
    mut search: impl FnMut(&mut Job<'_>, Headings) -> Result<Option<u64>, GaveUp>,
) -> Result<Option<u64>, GaveUp> {
    let mut gave_up = false;
    let cost = job.axis_by_axis(|job, openings| {
        let result = search(job, openings);
        gave_up = result.is_err();
        result.ok()?
    });
    if gave_up { Err(GaveUp) } else { Ok(cost) }
}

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
    fn is_horizontal(self, half: usize) -> bool {
        self.even_horizontal == (half == 0)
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
