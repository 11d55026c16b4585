//! The reusable front end to the engines.

use std::fmt;

use crate::buffers::try_filled;
use crate::engines::{AbbottJob, Engines, Job, Labels, Lookup, MultiJob, TableJob};
use crate::route::Trail;
use crate::simd::Backend;
use crate::stats::Tally;
use crate::{
    AbbottMaze, CostType, Distances, Engine, Error, Grid, Heading, Isa, MultiTrip, OwnedCosts,
    Position, Route, Stats, TableQuery, Trip,
};

/// Finds exact shortest routes. Keep one for each thread and reuse it.
///
/// A solver owns its scratch buffers, so a repeated call of [`cost`](Self::cost) allocates nothing.
/// Where an engine indexes a grid, the solver holds that index until it sees another grid, and
/// solvers on other threads share it. It never keeps an answer.
#[derive(Default)]
pub struct Solver {
    engine: Engine,
    isa: Backend,
    tally: Tally,
    engines: Engines,
    abbott_route: Vec<Position>,
    /// The starts and the goals of a search among several.
    ends: [Vec<Position>; 2],
    lookup: Lookup,
}

impl Solver {
    /// A solver that picks an engine for each search.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that uses only `engine`, and fails with [`Error::Declined`] where that cannot.
    pub fn with_engine(engine: Engine) -> Self {
        Self { engine, ..Self::default() }
    }

    /// Keeps to portable code, though the processor may have faster vector instructions.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { isa: Backend::portable(), ..self }
    }

    /// Uses `isa` in place of the fastest instruction set that the processor has.
    ///
    /// # Errors
    /// [`Error::AbsentIsa`].
    pub fn with_isa(self, isa: Isa) -> Result<Self, Error> {
        Ok(Self { isa: Backend::of(isa).ok_or(Error::AbsentIsa(isa))?, ..self })
    }

    /// The widest instruction set that its searches use.
    pub fn isa(&self) -> Isa {
        self.isa.isa()
    }

    /// Counts the work of each search, for [`Self::stats`].
    #[must_use]
    pub fn with_stats(self) -> Self {
        Self { tally: Tally(Some(Stats::default())), ..self }
    }

    /// The work of the last search, if the solver was made [`with_stats`](Self::with_stats).
    pub fn stats(&self) -> Option<Stats> {
        self.tally.0
    }

    /// The least cost of `trip`, or `None` if it is impossible, as it is when an end is a wall.
    ///
    /// # Errors
    /// [`Error::OffGrid`] or [`Error::Declined`].
    pub fn cost(&mut self, grid: &Grid, trip: &Trip) -> Result<Option<u64>, Error> {
        Ok(self.search(grid, trip, false)?.map(|(cost, _)| cost))
    }

    /// A cheapest route for `trip`, or `None` if it is impossible.
    ///
    /// # Errors
    /// [`Error::OffGrid`] or [`Error::Declined`].
    pub fn route(&mut self, grid: &Grid, trip: &Trip) -> Result<Option<Route>, Error> {
        let Some((cost, searched_by)) = self.search(grid, trip, true)? else { return Ok(None) };
        let route = match searched_by {
            Some(engine) => self.engines.retrace(engine, grid, trip),
            None => Trail::new(trip).finish(),
        };
        debug_assert_eq!(route.cost(), cost);
        Ok(Some(route))
    }

    /// A cheapest route from any of the starts to any of the goals, found in one search.
    ///
    /// # Errors
    /// [`Error::OffGrid`] or [`Error::Declined`].
    pub fn best_route(
        &mut self,
        grid: &Grid,
        trip: &MultiTrip<'_>,
    ) -> Result<Option<Route>, Error> {
        if let (&[start], &[goal]) = (trip.starts, trip.goals) {
            return self.route(grid, &trip.between(start, goal));
        }
        let [starts, goals] = &mut self.ends;
        let starts = open_ends(grid, trip.starts, starts)?;
        let trip = &MultiTrip { starts, goals: open_ends(grid, trip.goals, goals)?, ..*trip };
        let (isa, tally) = (self.isa, &mut self.tally);
        self.engines
            .best_route(self.engine, &mut MultiJob { grid, trip, keep_trail: true, isa, tally })
    }

    /// A shortest route through `maze` from its entrance to its goal, or `None` if there is none.
    ///
    /// Of routes that tie, it is the one found by a first-in, first-out search that tries
    /// forward, then left, then right.
    ///
    /// # Errors
    /// [`Error::Declined`].
    pub fn abbott_route(&mut self, maze: &AbbottMaze) -> Result<Option<&[Position]>, Error> {
        let (route, isa, tally) = (&mut self.abbott_route, self.isa, &mut self.tally);
        let found = self.engines.abbott(self.engine, &mut AbbottJob { maze, route, isa, tally })?;
        Ok(found.then_some(&self.abbott_route))
    }

    /// The cost to `goal` from every square and heading, for a wheel of 1. The ride ends facing
    /// `arrive`, or any way for `None`. It is short for [`Self::table`] with one goal.
    ///
    /// # Errors
    /// Those of [`Self::table`].
    pub fn distances(
        &mut self,
        grid: &Grid,
        goal: Position,
        arrive: Option<Heading>,
        turn_cost: u32,
    ) -> Result<Distances, Error> {
        self.table(grid, &TableQuery::to_goals(&[goal]).heading(arrive).turn_cost(turn_cost))
    }

    /// A distance table, in 32 bits unless its costs need 64.
    ///
    /// # Errors
    /// [`Error::OffGrid`], [`Error::Declined`] or [`Error::OutOfMemory`].
    pub fn table(&mut self, grid: &Grid, query: &TableQuery<'_>) -> Result<Distances, Error> {
        let costs = match self.new_table(grid, query) {
            Err(Error::TooNarrow { .. }) => OwnedCosts::U64(self.new_table(grid, query)?),
            narrow => OwnedCosts::U32(narrow?),
        };
        Ok(Distances::new(grid, query, costs))
    }

    /// Writes a distance table over `table`, indexed by `(row * cols + col) * 4 + heading`. The
    /// type's largest value marks a wall, or a square with no ride.
    ///
    /// # Errors
    /// [`Error::BufferLength`], [`Error::TooNarrow`], or those of [`Self::table`]. The buffer's
    /// contents then mean nothing.
    pub fn table_into<T: CostType>(
        &mut self,
        grid: &Grid,
        query: &TableQuery<'_>,
        table: &mut [T],
    ) -> Result<(), Error> {
        let (expected, found) = (4 * grid.squares() as u64, table.len() as u64);
        if found != expected {
            return Err(Error::BufferLength { expected, found });
        }
        let query = TableQuery { ends: open_ends(grid, query.ends, &mut self.ends[0])?, ..*query };
        let mut job = TableJob { grid, query, isa: self.isa, tally: &mut self.tally };
        self.engines.table(self.engine, &mut job, T::output(table))
    }

    fn new_table<T: CostType>(
        &mut self,
        grid: &Grid,
        query: &TableQuery<'_>,
    ) -> Result<Vec<T>, Error> {
        let mut table = try_filled(T::UNREACHABLE, 4 * grid.squares())?;
        self.table_into(grid, query, &mut table)?;
        Ok(table)
    }

    /// The answer that an index's labels give, if they can.
    pub(crate) fn look_up(
        &mut self,
        labels: &Labels,
        grid: &Grid,
        trip: &Trip,
    ) -> Option<Option<u64>> {
        self.tally.begin(Engine::Auto);
        self.lookup.cost(labels, grid, trip, self.isa)
    }

    /// The least cost, and the engine that searched for it if one had to.
    fn search(
        &mut self,
        grid: &Grid,
        trip: &Trip,
        keep_trail: bool,
    ) -> Result<Option<(u64, Option<Engine>)>, Error> {
        grid.check_contains(trip.start)?;
        grid.check_contains(trip.goal)?;
        self.engines.check(self.engine, grid, trip)?;
        self.tally.begin(self.engine);

        // Steps have the parity of the Manhattan distance, and an even wheel needs an even number.
        let out_of_step =
            trip.rider.wheel().is_multiple_of(2) && trip.start.manhattan(trip.goal) % 2 == 1;
        if out_of_step || !grid.is_open(trip.start) || !grid.is_open(trip.goal) {
            return Ok(None);
        }
        if trip.start == trip.goal {
            let turns = trip.facing.map_or(0, |facing| trip.closing_turns(facing));
            return Ok(Some((u64::from(turns) * u64::from(trip.rider.turn_cost()), None)));
        }

        let mut job = Job { grid, trip, keep_trail, isa: self.isa, tally: &mut self.tally };
        let (cost, engine) = self.engines.search(self.engine, &mut job);
        Ok(cost.map(|cost| (cost, Some(engine))))
    }
}

/// Those of `ends` that are open, sorted and without repeats.
fn open_ends<'a>(
    grid: &Grid,
    ends: &[Position],
    buffer: &'a mut Vec<Position>,
) -> Result<&'a [Position], Error> {
    ends.iter().try_for_each(|&end| grid.check_contains(end))?;
    buffer.clear();
    buffer.extend(ends.iter().filter(|&&end| grid.is_open(end)));
    buffer.sort_unstable();
    buffer.dedup();
    Ok(buffer)
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}
