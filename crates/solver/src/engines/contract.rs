//! What an engine must do, for each kind of query.

use super::rules::Rules;
use crate::geometry::Headings;
use crate::simd::Backend;
use crate::stats::Tally;
use crate::{AbbottMaze, Distances, Grid, Heading, Position, Route, Trip};

/// An engine's scratch buffers. It declines every kind of query for which it keeps the default.
pub(crate) trait Search {
    fn trips(&mut self) -> Option<&mut dyn TripSearch> {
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
        self.supports().cover(Rules::of_trip(trip))?;
        self.check_limits(grid, trip)
    }
}

/// Finds the cost to a goal from every square and heading.
pub(crate) trait TableSearch {
    /// The rules that it implements. A table with any other is declined.
    fn supports(&self) -> Rules;

    fn table(&mut self, job: &mut TableJob<'_>) -> Distances;
}

/// Finds the route through an Abbott maze that a FIFO search trying forward, left, right finds.
pub(crate) trait AbbottSearch {
    /// Says whether there is a route, and if so overwrites `job.route` with it.
    fn search(&mut self, job: &mut AbbottJob<'_>) -> bool;
}

/// A trip between two different open squares. If they are connected, the wheel allows a ride.
pub(crate) struct Job<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) trip: &'a Trip,
    /// Whether [`TripSearch::retrace`] will follow.
    pub(crate) keep_trail: bool,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

/// A table whose goal is on the grid, though perhaps on a wall.
pub(crate) struct TableJob<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) goal: Position,
    pub(crate) arrive: Option<Heading>,
    pub(crate) turn_cost: u32,
    pub(crate) isa: Backend,
    pub(crate) tally: &'a mut Tally,
}

impl TableJob<'_> {
    /// The rules in play.
    pub(crate) fn rules(&self) -> Rules {
        // Without `..`, so that a new field does not compile until it is considered here.
        let Self { grid: _, goal: _, arrive: _, turn_cost, isa: _, tally: _ } = *self;
        Rules::TURN_COST.only_if(turn_cost != 1)
    }
}

pub(crate) struct AbbottJob<'a> {
    pub(crate) maze: &'a AbbottMaze,
    pub(crate) route: &'a mut Vec<Position>,
    pub(crate) tally: &'a mut Tally,
}

/// A search used up its budget.
pub(super) struct GaveUp;

impl Job<'_> {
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
