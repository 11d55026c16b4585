//! The reference's answer to a query, and whether a solver gives the same.

use std::fmt::Debug;
use std::sync::Arc;

use turnwise::{AbbottMaze, Costs, Distances, Error, Grid, Heading, Position, Route, Trip};
use turnwise_reference::{Place, abbott, monocycle};

use crate::instance::{Asks, Instance};
use crate::{Query, convert, errand};

/// Why a solver did not give the right answer.
pub(crate) enum Miss {
    Declined,
    Wrong(String),
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        match error {
            Error::Declined { .. } => Self::Declined,
            other => Self::Wrong(format!("it refuses the query: {other}")),
        }
    }
}

pub(crate) type Check = Box<dyn Fn(&mut Instance) -> Result<(), Miss>>;

/// A query with the reference's answer.
pub(crate) struct Examiner {
    pub(crate) query: Query,
    check: Check,
}

impl Examiner {
    pub(crate) fn new(query: &Query) -> Self {
        let check = match query.clone() {
            Query::Ride(grid, trip) => ride_check(grid, trip),
            Query::Table { grid, goal, arrive, turn_cost } => {
                let (squares, last) = (convert::grid(&grid), arrive.map(convert::heading));
                let table =
                    monocycle::distances(&squares, convert::place(goal), last, turn_cost.into());
                Box::new(move |solver: &mut Instance| {
                    let found = solver.turnwise()?.distances(&grid, goal, arrive, turn_cost)?;
                    compare_tables(&found, &table)
                })
            }
            Query::Errand(grid, errand) => errand::check(grid, errand),
            Query::Abbott(maze) => abbott_check(maze),
        };
        Self { query: query.clone(), check }
    }

    pub(crate) fn examine(&self, solver: &mut Instance) -> Result<(), Miss> {
        (self.check)(solver)
    }
}

fn abbott_check(maze: Arc<AbbottMaze>) -> Check {
    let plain = convert::abbott(&maze);
    let expected = abbott::bfs(&plain);
    Box::new(move |solver| {
        let route: Option<Vec<Place>> = solver
            .abbott_route(&maze)?
            .map(|route| route.into_iter().map(convert::place).collect());
        if route == expected {
            return Ok(());
        }
        if let Some(route) = &route {
            abbott::replay(&plain, route).map_err(|fault| Miss::Wrong(fault.to_string()))?;
        }
        let length = |route: &Option<Vec<Place>>| route.as_ref().map(Vec::len);
        same("the route's length", length(&route), length(&expected))?;
        // Only turnwise promises which of several shortest routes it gives.
        if solver.turnwise().is_ok() { same("the route", &route, &expected) } else { Ok(()) }
    })
}

fn ride_check(grid: Arc<Grid>, trip: Trip) -> Check {
    let (squares, ride) = (convert::grid(&grid), convert::ride(&trip));
    let search = if ride.turn_cost == 1 { monocycle::bfs } else { monocycle::dijkstra };
    let expected = search(&squares, &ride);
    Box::new(move |solver| {
        if solver.asks() != Asks::Route {
            same("the cost", solver.cost(&grid, &trip)?, expected)?;
        }
        if solver.asks() == Asks::Cost {
            return Ok(());
        }
        let route = solver.turnwise()?.route(&grid, &trip)?;
        same("the route's cost", route.as_ref().map(Route::cost), expected)?;
        let Some(route) = route else { return Ok(()) };
        same("the route's start", route.start(), trip.start)?;
        let (heading, moves) = (convert::heading(route.heading()), convert::moves(route.moves()));
        let replayed = monocycle::replay(&squares, &ride, heading, moves)
            .map_err(|fault| Miss::Wrong(format!("its route is illegal: {fault}")))?;
        same("the cost of the route's moves", replayed, route.cost())
    })
}

pub(crate) fn compare_tables(
    found: &Distances,
    expected: &[Vec<[Option<u64>; 4]>],
) -> Result<(), Miss> {
    let size = (found.rows() as usize, found.cols() as usize);
    same("the table's size", size, (expected.len(), expected[0].len()))?;
    for (row, squares) in (0..).zip(expected) {
        for (col, &costs) in (0..).zip(squares) {
            let found = Heading::ALL.map(|heading| found.get(Position::new(row, col), heading));
            if found != costs {
                return same(&format!("the entry for row {row}, column {col}"), found, costs);
            }
        }
    }
    let needs_64_bits =
        expected.iter().flatten().flatten().any(|&cost| cost >= Some(u32::MAX.into()));
    same("the need for 64 bits", matches!(found.costs(), Costs::U64(_)), needs_64_bits)
}

pub(crate) fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Result<(), Miss> {
    if found == expected {
        return Ok(());
    }
    Err(Miss::Wrong(format!("{what} is {found:?}, but should be {expected:?}")))
}
