//! The cost from each of some starts to each of some goals.

use std::slice;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use turnwise::{Distances, Error, Grid, Heading, Position, Rider, TableQuery};

use crate::argument::{Facing, Facings, trip};
use crate::array::{Cost, Costs};
use crate::batch;

/// A table takes about as long as this many searches across the grid.
const SEARCHES_PER_TABLE: usize = 6;

pub(crate) struct Matrix<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) starts: &'a [Position],
    pub(crate) goals: &'a [Position],
    pub(crate) facings: &'a Facings,
    pub(crate) arrive: Facing,
    pub(crate) rider: Rider,
}

impl Costs for Matrix<'_> {
    /// Takes a table for each end of the shorter list, unless single searches are quicker.
    fn write<T: Cost>(&self, py: Python, costs: &mut [T]) -> PyResult<Result<(), Error>> {
        let Self { grid, starts, goals, facings, arrive, rider } = *self;
        if costs.is_empty()
            || rider.wheel() > 1
            || starts.len().max(goals.len()) < SEARCHES_PER_TABLE
        {
            return batch::run(py, costs.iter_mut().enumerate(), |solver, (index, cost)| {
                let (start, goal) = (index / goals.len(), index % goals.len());
                let trip = trip([starts[start], goals[goal]], [facings.of(start), arrive], rider);
                T::of(solver.cost(grid, &trip)?).map(|found| *cost = found)
            });
        }
        if starts.len() <= goals.len() {
            return batch::run(
                py,
                costs.chunks_mut(goals.len()).enumerate(),
                |solver, (start, row)| {
                    let query =
                        TableQuery::from_starts(&starts[start..=start]).heading(facings.of(start));
                    let table = solver.table(grid, &query.turn_cost(rider.turn_cost()))?;
                    for (cost, &goal) in row.iter_mut().zip(goals) {
                        *cost = T::of(least(&table, goal, arrive))?;
                    }
                    Ok(())
                },
            );
        }
        let costs = Mutex::new(costs);
        batch::run(py, goals.iter().enumerate(), |solver, (column, goal)| {
            let query = TableQuery::to_goals(slice::from_ref(goal)).heading(arrive);
            let table = solver.table(grid, &query.turn_cost(rider.turn_cost()))?;
            let mut costs = costs.lock().unwrap_or_else(PoisonError::into_inner);
            for (start, row) in costs.chunks_mut(goals.len()).enumerate() {
                row[column] = T::of(least(&table, starts[start], facings.of(start)))?;
            }
            Ok(())
        })
    }
}

fn least(table: &Distances, at: Position, facing: Facing) -> Option<u64> {
    match facing {
        Some(heading) => table.get(at, heading),
        None => Heading::ALL.into_iter().filter_map(|heading| table.get(at, heading)).min(),
    }
}
