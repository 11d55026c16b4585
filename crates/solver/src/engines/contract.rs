//! What an engine must do, for each kind of query.

use super::rules::Rules;
use crate::buffers::clear_with_room;
use crate::geometry::Headings;
use crate::simd::Backend;
use crate::stats::Tally;
use crate::table_query::Output;
use crate::{AbbottMaze, Error, Grid, Heading, MultiTrip, Position, Route, TableQuery, Trip};

/// An engine's scratch buffers. It declines every kind of query for which it keeps the default.
pub(crate) trait Search {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
        None
    }

    fn multi_trips(&mut self) -> Option<&mut dyn MultiSearch> {
        None
    }

    fn tables(&mut self) -> Option<&mut dyn TableSearch> {
        None
    }

    fn abbott(&mut self) -> Option<&mut dyn AbbottSearch> {
        None
    }
}

/// Finds the cheapest ride between two squares.
pub(crate) trait TripSearch {
    /// The rules that it implements. A trip with any other is declined.
    fn supports(&self) -> Rules;

    /// Any limit besides the rules. `Err` completes the sentence "this engine takes only ...".
    fn check_limits(&self, _: &Grid, _: &Trip) -> Result<(), &'static str> {
        Ok(())
    }

    /// The least cost.
    fn search(&mut self, job: &mut Job<'_>) -> Option<u64>;

    /// A route of the cost just found, by a search that kept its trail.
    fn retrace(&mut self, grid: &Grid, trip: &Trip) -> Route;

    /// Whether it takes the trip, and if not, what it takes.
    #[inline]
    fn takes(&self, grid: &Grid, trip: &Trip) -> Result<(), &'static str> {
        self.supports().cover(Rules::of_trip(grid, trip))?;
        self.check_limits(grid, trip)
    }
}

/// Finds the cheapest ride from any of some starts to any of some goals.
pub(crate) trait MultiSearch {
    /// The rules that it implements. A trip with any other is declined.
    fn supports(&self) -> Rules;

    /// The least cost.
    fn search(&mut self, job: &mut MultiJob<'_>) -> Option<u64>;

    /// A route of the cost just found, by a search that kept its trail.
    fn retrace(&mut self, grid: &Grid, trip: &MultiTrip<'_>) -> Route;
}

/// Finds the cost between some ends and every square and heading.
pub(crate) trait TableSearch {
    /// The rules that it implements. A table with any other is declined.
    fn supports(&self) -> Rules;

    /// Overwrites all of `output`, or fails with [`Error::TooNarrow`] or [`Error::OutOfMemory`].
    fn table(&mut self, job: &mut TableJob<'_>, output: Output<'_>) -> Result<(), Error>;
}

/// Finds the route through an Abbott maze that a FIFO search trying forward, left, right finds.
pub(crate) trait AbbottSearch {
    /// Says whether there is a route, and if so overwrites `job.route` with it.
    fn search(&mut self, job: &mut AbbottJob<'_>) -> bool;
}

/// A trip between two different open squares. If they are connected and every step costs 1, the
/// wheel allows a ride.
pub(crate) struct Job<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) trip: &'a Trip,
    /// Whether [`TripSearch::retrace`] will follow.
    pub(crate) keep_trail: bool,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

/// A trip whose starts and goals are open, sorted and not repeated. There is at least one of each.
pub(crate) struct MultiJob<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) trip: &'a MultiTrip<'a>,
    /// Whether [`MultiSearch::retrace`] will follow.
    pub(crate) keep_trail: bool,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

/// A table whose ends are open, sorted and not repeated. There may be none.
pub(crate) struct TableJob<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) query: TableQuery<'a>,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

pub(crate) struct AbbottJob<'a> {
    pub(crate) maze: &'a AbbottMaze,
    pub(crate) route: &'a mut Vec<Position>,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

impl AbbottJob<'_> {
    /// Overwrites the route with the one that takes `steps` from the entrance.
    #[inline]
    pub(super) fn set_route(&mut self, steps: &[Heading]) {
        let mut at = self.maze.entrance();
        clear_with_room(self.route, steps.len() + 1);
        self.route.push(at);
        self.route.extend(steps.iter().map(move |&heading| {
            at = at.wrapping_step(heading);
            at
        }));
    }
}

/// A search used up its budget.
pub(super) struct GaveUp;

impl Job<'_> {
    /// Whether more than the cost is wanted: a trail, or a count of the states.
    #[inline(always)]
    pub(super) fn is_watched(&self) -> bool {
        self.keep_trail || self.tally.0.is_some()
    }

    /// Calls `search` with the same trip, as one among several ends.
    #[inline]
    pub(super) fn as_multi<T>(&mut self, search: impl FnOnce(&mut MultiJob<'_>) -> T) -> T {
        let Job { grid, trip, keep_trail, isa, .. } = *self;
        search(&mut MultiJob {
            grid,
            trip: &MultiTrip::of(trip),
            keep_trail,
            isa,
            tally: self.tally,
        })
    }

    /// Serves engines that rely on parity, and so must start on one axis: calls `search` with the
    /// starting headings, once for each axis if the rider may face any way.
    pub(super) fn axis_by_axis(
        &mut self,
        mut search: impl FnMut(&mut Self, Headings) -> Option<u64>,
    ) -> Option<u64> {
        if self.trip.facing.is_some() {
            return search(self, Headings::matching(self.trip.facing));
        }
        let vertical = search(self, Headings::VERTICAL)?;
        let horizontal = search(self, Headings::HORIZONTAL)?;
        if self.keep_trail && vertical < horizontal {
            return search(self, Headings::VERTICAL);
        }
        Some(vertical.min(horizontal))
    }
}

/// For [`TripSearch::check_limits`].
#[inline]
pub(super) fn require(condition: bool, takes_only: &'static str) -> Result<(), &'static str> {
    if condition { Ok(()) } else { Err(takes_only) }
}
