//! The reference's answer to a case, and whether a solver gives the same.

use std::fmt::Debug;

use turnwise::{Costs, Distances, Error, Grid, Heading, Position, Route, Solver, Trip};
use turnwise_reference::{Place, abbott, monocycle};

use crate::{Case, convert};

/// Why a solver did not give the right answer.
pub(crate) enum Miss {
    Declined,
    Wrong(String),
}

impl From<Error> for Miss {
    fn from(error: Error) -> Self {
        match error {
            Error::Declined { .. } => Self::Declined,
            other => Self::Wrong(format!("it refuses the case: {other}")),
        }
    }
}

/// Questions any number of solvers, for the price of one naive search.
pub(crate) type Examiner<'a> = Box<dyn Fn(&mut Solver) -> Result<(), Miss> + 'a>;

pub(crate) fn examiner(case: &Case) -> Examiner<'_> {
    match *case {
        Case::Ride(ref grid, ref trip) => ride_examiner(grid, trip),
        Case::Table { ref grid, goal, arrive, turn_cost } => {
            let (squares, last) = (convert::grid(grid), arrive.map(convert::heading));
            let table =
                monocycle::distances(&squares, convert::place(goal), last, turn_cost.into());
            Box::new(move |solver| {
                compare_tables(&solver.distances(grid, goal, arrive, turn_cost)?, &table)
            })
        }
        Case::Abbott(ref maze) => {
            let plain = convert::abbott(maze);
            let expected = abbott::bfs(&plain);
            Box::new(move |solver| {
                let route: Option<Vec<Place>> = solver
                    .abbott_route(maze)?
                    .map(|route| route.iter().copied().map(convert::place).collect());
                if let Some(route) = &route {
                    abbott::replay(&plain, route)
                        .map_err(|fault| Miss::Wrong(fault.to_string()))?;
                }
                same("the route", &route, &expected)
            })
        }
    }
}

fn ride_examiner<'a>(grid: &'a Grid, trip: &'a Trip) -> Examiner<'a> {
    let (squares, ride) = (convert::grid(grid), convert::ride(trip));
    let search = if ride.turn_cost == 1 { monocycle::bfs } else { monocycle::dijkstra };
    let expected = search(&squares, &ride);
    Box::new(move |solver| {
        same("the cost", solver.cost(grid, trip)?, expected)?;
        let route = solver.route(grid, trip)?;
        same("the route's cost", route.as_ref().map(Route::cost), expected)?;
        let Some(route) = route else { return Ok(()) };
        same("the route's start", route.start(), trip.start)?;
        let (heading, moves) = (convert::heading(route.heading()), convert::moves(route.moves()));
        let replayed = monocycle::replay(&squares, &ride, heading, moves)
            .map_err(|fault| Miss::Wrong(format!("its route is illegal: {fault}")))?;
        same("the cost of the route's moves", replayed, route.cost())
    })
}

fn compare_tables(found: &Distances, expected: &[Vec<[Option<u64>; 4]>]) -> Result<(), Miss> {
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

fn same<T: PartialEq + Debug>(what: &str, found: T, expected: T) -> Result<(), Miss> {
    if found == expected {
        return Ok(());
    }
    Err(Miss::Wrong(format!("{what} is {found:?}, but should be {expected:?}")))
}
