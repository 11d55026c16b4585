//! The reusable front end to the engines.

use std::fmt;

use crate::engines::{AbbottJob, Engines, Job, TableJob};
use crate::route::Trail;
use crate::simd::Backend;
use crate::stats::Tally;
use crate::{
    AbbottMaze, Distances, Engine, Error, Grid, Heading, Isa, Position, Route, Stats, Trip,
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

    /// A shortest route through `maze` from its entrance to its goal, or `None` if there is none.
    ///
    /// Of routes that tie, it is the one found by a first-in, first-out search that tries
    /// forward, then left, then right.
    ///
    /// # Errors
    /// [`Error::Declined`].
    pub fn abbott_route(&mut self, maze: &AbbottMaze) -> Result<Option<&[Position]>, Error> {
        let mut job = AbbottJob { maze, route: &mut self.abbott_route, tally: &mut self.tally };
        let found = self.engines.abbott(self.engine, &mut job)?;
        Ok(found.then_some(&self.abbott_route))
    }

    /// The cost to `goal` from every square and heading, for a wheel of 1. The ride ends facing
    /// `arrive`, or any way for `None`.
    ///
    /// # Errors
    /// [`Error::OffGrid`] or [`Error::Declined`].
    pub fn distances(
        &mut self,
        grid: &Grid,
        goal: Position,
        arrive: Option<Heading>,
        turn_cost: u32,
    ) -> Result<Distances, Error> {
        grid.check_contains(goal)?;
        let (isa, tally) = (self.isa, &mut self.tally);
        self.engines.table(self.engine, &mut TableJob { grid, goal, arrive, turn_cost, isa, tally })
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

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("engine", &self.engine).finish_non_exhaustive()
    }
}
