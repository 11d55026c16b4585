//! An index that answers many queries on one grid.

use std::num::NonZeroUsize;
use std::time::Duration;
use std::{fmt, thread};

use crate::engines::{Labels, Plan, Unbuilt};
use crate::simd::Backend;
use crate::{Error, Grid, Isa, Rider, Solver, Trip};

/// Gives exact costs on one grid at one turn cost, in a few microseconds each. All threads can
/// share one.
///
/// On open ground its size and the time to build it grow as the squares to the power 1.5. A map of
/// 512 x 512 takes up to 40 MB, and twice that if its step costs vary.
///
/// ```
/// use turnwise::{Grid, Index, Position, Rider, Solver, Trip};
///
/// let grid = Grid::from_fn(100, 100, |at| at.col != 50 || at.row == 99)?;
/// let index = Index::new(&grid, 10)?;
/// let trip = Trip::new(Position::new(0, 0), Position::new(0, 99)).ridden_by(index.rider());
/// assert_eq!(index.cost(&mut Solver::new(), &trip)?, Some(3 * 99 + 4 * 10));
/// # Ok::<(), turnwise::Error>(())
/// ```
pub struct Index {
    grid: Grid,
    rider: Rider,
    /// `None` if they would not serve.
    labels: Option<Labels>,
}

impl Index {
    /// The bytes that an index may take, unless its builder is told otherwise: 1 GiB.
    pub const DEFAULT_MEMORY_LIMIT: usize = 1 << 30;

    /// Builds the index of `grid` on every core.
    ///
    /// # Errors
    /// Those of [`IndexBuilder::build`].
    pub fn new(grid: &Grid, turn_cost: u32) -> Result<Self, Error> {
        Self::builder(grid, turn_cost).build()
    }

    /// Plans the index of `grid`, which takes less time than one distance table.
    pub fn builder(grid: &Grid, turn_cost: u32) -> IndexBuilder<'_> {
        let (memory_limit, isa) = (Self::DEFAULT_MEMORY_LIMIT, Backend::default());
        IndexBuilder { grid, turn_cost, plan: Plan::new(grid), threads: None, memory_limit, isa }
    }

    /// The grid that it was built for.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rider that it was built for: a wheel of 1, and its turn cost.
    pub fn rider(&self) -> Rider {
        self.rider
    }

    /// The memory that it takes, besides its copy of the grid.
    pub fn bytes(&self) -> usize {
        self.labels.as_ref().map_or(0, Labels::bytes)
    }

    /// What [`Solver::cost`] gives for `trip` on the index's grid.
    ///
    /// `solver` lends its buffers. It searches if the trip has another [rider](Self::rider), or may
    /// cost 65,535 or more.
    ///
    /// # Errors
    /// Those of [`Solver::cost`].
    pub fn cost(&self, solver: &mut Solver, trip: &Trip) -> Result<Option<u64>, Error> {
        let open = self.grid.is_open(trip.start) && self.grid.is_open(trip.goal);
        let labels = self.labels.as_ref().filter(|_| open && trip.rider == self.rider);
        match labels.and_then(|labels| solver.look_up(labels, &self.grid, trip)) {
            Some(cost) => Ok(cost),
            None => solver.cost(&self.grid, trip),
        }
    }
}

/// The plan for an [`Index`], with the settings for building it.
pub struct IndexBuilder<'a> {
    grid: &'a Grid,
    turn_cost: u32,
    plan: Plan,
    threads: Option<NonZeroUsize>,
    memory_limit: usize,
    isa: Backend,
}

impl IndexBuilder<'_> {
    /// Builds on this many threads, in place of one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Sets the most that [`Index::bytes`] may be. While it builds, each thread needs 12 bytes more
    /// for each square.
    #[must_use]
    pub fn memory_limit(self, bytes: usize) -> Self {
        Self { memory_limit: bytes, ..self }
    }

    /// Builds with `isa` in place of the fastest instruction set that the processor has.
    ///
    /// # Errors
    /// [`Error::AbsentIsa`].
    pub fn with_isa(self, isa: Isa) -> Result<Self, Error> {
        Ok(Self { isa: Backend::of(isa).ok_or(Error::AbsentIsa(isa))?, ..self })
    }

    /// Roughly the processor time that building takes, for judging whether it will pay.
    pub fn estimated_time(&self) -> Duration {
        const NANOSECONDS_PER_TILE: u64 = 400;
        Duration::from_nanos(self.plan.searched_tiles().saturating_mul(NANOSECONDS_PER_TILE))
    }

    /// The index.
    ///
    /// # Errors
    /// [`Error::IndexTooLarge`] or [`Error::OutOfMemory`].
    pub fn build(self) -> Result<Index, Error> {
        let Self { grid, turn_cost, plan, threads, memory_limit, isa } = self;
        let threads =
            threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
        let labels = match plan.build(grid, turn_cost, (threads, memory_limit), isa) {
            Ok(labels) => Some(labels),
            Err(Unbuilt::Unsuited) => None,
            Err(Unbuilt::Failed(error)) => return Err(error),
        };
        Ok(Index { grid: grid.clone(), rider: Rider::with_turn_cost(turn_cost), labels })
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Index");
        fields.field("rider", &self.rider).field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}

impl fmt::Debug for IndexBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IndexBuilder").field("turn_cost", &self.turn_cost).finish_non_exhaustive()
    }
}
