//! Queries with the rules of real maps: step costs, and several starts and goals.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use turnwise::{
    CostType, Error, Grid, Heading, Index, MultiTrip, Position, Rider, Route, Solver, TableQuery,
};
use turnwise_reference::monocycle::{Floor, Ride, Table};

use crate::compare::{Check, Miss, compare_tables, same};
use crate::convert;

/// A ride from any of some starts to any of some goals, on a grid that may have step costs.
///
/// For a wheel of 1 it also stands for the table to its goals, the table from its starts, and an
/// index's answer for each pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Errand {
    /// Squares of the grid. There is at least one.
    pub starts: Vec<Position>,
    /// Likewise.
    pub goals: Vec<Position>,
    /// The heading at the start, or `None` for any.
    pub facing: Option<Heading>,
    /// The heading at the goal, or `None` for any.
    pub arrive: Option<Heading>,
    /// The rules of movement.
    pub rider: Rider,
}

impl Errand {
    fn trip(&self) -> MultiTrip<'_> {
        let trip = MultiTrip::new(&self.starts, &self.goals).ridden_by(self.rider);
        trip.facing(self.facing).arriving(self.arrive)
    }

    fn ride(&self, start: Position, goal: Position) -> Ride {
        convert::ride(&self.trip().between(start, goal))
    }
}

/// An errand with the reference's view of its grid.
struct Examined {
    grid: Arc<Grid>,
    floor: Floor,
    errand: Errand,
}

pub(crate) fn check(grid: Arc<Grid>, errand: Errand) -> Check {
    let places = |ends: &[Position]| Vec::from_iter(ends.iter().copied().map(convert::place));
    let (starts, goals) = (places(&errand.starts), places(&errand.goals));
    let (floor, ride) = (convert::floor(&grid), errand.ride(errand.starts[0], errand.goals[0]));
    let cheapest = floor.cheapest(&ride, &starts, &goals);
    let tables = (ride.wheel == 1).then(|| {
        let to_first_goal = floor.costs_to(&ride, &goals[..1]);
        [floor.costs_to(&ride, &goals), floor.costs_from(&ride, &starts), to_first_goal]
    });
    let (examined, indexes) = (Examined { grid, floor, errand }, RefCell::new(HashMap::new()));

    Box::new(move |solver| {
        let (solver, Examined { grid, errand, .. }) = (solver.turnwise()?, &examined);
        examined.check_route(solver.best_route(grid, &errand.trip())?, cheapest, errand)?;
        let Some([to_goals, from_starts, to_first_goal]) = &tables else { return Ok(()) };
        examined.check_table(solver, to_goals, false)?;
        examined.check_table(solver, from_starts, true)?;

        let mut indexes = indexes.borrow_mut();
        let index = indexes.entry(solver.isa()).or_insert_with(|| {
            let builder = Index::builder(grid, errand.rider.turn_cost()).with_isa(solver.isa())?;
            builder.threads(1.try_into().expect("it is not zero")).build()
        });
        let index = index.as_ref().map_err(Error::clone)?;
        errand.starts.iter().chain(&errand.goals).try_for_each(|&start| {
            let found = index.cost(solver, &errand.trip().between(start, errand.goals[0]))?;
            let expected = least(to_first_goal, start, errand.facing);
            same(&format!("the index's cost from {start:?}"), found, expected)
        })
    })
}

impl Examined {
    /// `route` must cost `expected`, and be a legal way to run `errand`.
    fn check_route(
        &self,
        route: Option<Route>,
        expected: Option<u64>,
        errand: &Errand,
    ) -> Result<(), Miss> {
        same("the route's cost", route.as_ref().map(Route::cost), expected)?;
        let Some(route) = route else { return Ok(()) };
        let (start, goal) = (route.start(), route.goal());
        if !errand.starts.contains(&start) || !errand.goals.contains(&goal) {
            return Err(Miss::Wrong(format!("its route runs from {start:?} to {goal:?}")));
        }
        let moves = Vec::from_iter(convert::moves(route.moves()));
        let replayed = self
            .floor
            .replay(&errand.ride(start, goal), convert::heading(route.heading()), &moves)
            .map_err(|fault| Miss::Wrong(format!("its route is illegal: {fault}")))?;
        same("the cost of the route's moves", replayed, route.cost())
    }

    fn check_table(&self, solver: &mut Solver, expected: &Table, from: bool) -> Result<(), Miss> {
        let Self { grid, errand, .. } = self;
        let (query, at, heading) = if from {
            let query = TableQuery::from_starts(&errand.starts).heading(errand.facing);
            (query, errand.goals[0], errand.arrive)
        } else {
            let query = TableQuery::to_goals(&errand.goals).heading(errand.arrive);
            (query, errand.starts[0], errand.facing)
        };
        let query = query.turn_cost(errand.rider.turn_cost());
        let table = solver.table(grid, &query)?;
        compare_tables(&table, expected)?;

        let mut read = errand.clone();
        *(if from { &mut read.goals } else { &mut read.starts }) = vec![at];
        self.check_route(table.route(grid, at, heading), least(expected, at, heading), &read)?;
        check_buffer(solver, grid, &query, expected, u16::MAX)?;
        check_buffer(solver, grid, &query, expected, u64::MAX)
    }
}

fn check_buffer<T: CostType + From<u8>>(
    solver: &mut Solver,
    grid: &Grid,
    query: &TableQuery<'_>,
    expected: &Table,
    unreachable: T,
) -> Result<(), Miss> {
    let (expected, unreachable) = (expected.iter().flatten().flatten(), unreachable.into());
    let mut buffer = vec![T::from(7); expected.clone().count()];
    let fits = expected.clone().all(|&cost| cost < Some(unreachable));
    match solver.table_into(grid, query, &mut buffer) {
        Err(Error::TooNarrow { .. }) if !fits => return Ok(()),
        written => written?,
    }
    let wrong = |(&found, cost): (&T, &Option<u64>)| found.into() != cost.unwrap_or(unreachable);
    let what = format!("in a buffer of {} bytes an entry, the first fault", size_of::<T>());
    same(&what, (buffer.iter().zip(expected).position(wrong), fits), (None, true))
}

fn least(table: &Table, at: Position, heading: Option<Heading>) -> Option<u64> {
    let costs = table[at.row as usize][at.col as usize];
    heading.map_or(costs.into_iter().flatten().min(), |heading| costs[heading as usize])
}
