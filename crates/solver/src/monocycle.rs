//! The Monocycle (UVa 10047): one setting of a grid and a trip.

use crate::{Error, Grid, Position, Rider, Trip};

/// A grid with its start and target: two different open squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MonocycleMaze {
    grid: Grid,
    start: Position,
    target: Position,
}

impl MonocycleMaze {
    /// Places the start and the target on `grid`.
    ///
    /// # Errors
    /// [`Error::OffGrid`], [`Error::Blocked`] or [`Error::StartIsTarget`].
    #[inline]
    pub fn new(grid: Grid, start: Position, target: Position) -> Result<Self, Error> {
        for end in [start, target] {
            grid.check_contains(end)?;
            if !grid.is_open(end) {
                return Err(Error::Blocked(end));
            }
        }
        if start == target {
            return Err(Error::StartIsTarget);
        }
        Ok(Self { grid, start, target })
    }

    /// The walls and open squares.
    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The square marked `S`.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The square marked `T`.
    pub fn target(&self) -> Position {
        self.target
    }

    /// The judge's question: [`Rider::MONOCYCLE`] from the start, facing north, to the target.
    #[inline]
    pub fn trip(&self) -> Trip {
        Trip::new(self.start, self.target).ridden_by(Rider::MONOCYCLE)
    }
}
