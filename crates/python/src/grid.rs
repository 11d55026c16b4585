//! `turnwise.Grid`

#![expect(clippy::too_many_arguments, reason = "they are Python's keyword arguments")]

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyType;
use turnwise::MultiTrip;

use crate::argument::{self, Any, Facing, Facings, NORTH, on_grid, pair, position, rider, trip};
use crate::array::{Costs, positions};
use crate::batch::{self, with_solver};
use crate::error::exception;
use crate::index::Index;
use crate::map;
use crate::matrix::Matrix;
use crate::route::Route;
use crate::table::{Nearest, Stack};

/// Walls and open squares, crossed by a rider who takes time to turn.
///
/// `open` is a two-dimensional array in which true, or any number but 0, is open. `step_costs` is
/// one number; or an array of shape (height, width), for entering each square; or of shape
/// (height, width, 4), for leaving it to the N, E, S and W. A cost of 0 forbids the step.
///
/// Positions are (row, column). A heading is "N", "E", "S" or "W", or None for any; north is
/// towards row 0. A grid never changes, so threads can share it.
#[pyclass(frozen, eq, module = "turnwise")]
#[derive(PartialEq)]
pub(crate) struct Grid(Arc<turnwise::Grid>);

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (open, step_costs=None))]
    fn new(open: &Any, step_costs: Option<&Any>) -> PyResult<Self> {
        Ok(Self(map::with_step_costs(map::from_array(open)?, step_costs)?.into()))
    }

    /// Reads a MovingAI map, a plain grid of text, or a boolean .npy file.
    ///
    /// `passable` names the open symbols, and makes every other a wall.
    #[staticmethod]
    #[pyo3(signature = (path, step_costs=None, passable=None))]
    fn load(
        py: Python,
        path: PathBuf,
        step_costs: Option<&Any>,
        passable: Option<&str>,
    ) -> PyResult<Self> {
        Ok(Self(map::from_file(py, &path, passable, step_costs)?.into()))
    }

    /// (height, width)
    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.0.rows(), self.0.cols())
    }

    /// A new boolean array of the open squares.
    #[getter]
    fn open<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        map::open_array(py, &self.0)
    }

    /// The cost of every step as one number, or else a new array of them.
    #[getter]
    fn step_costs<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        map::step_costs_array(py, &self.0)
    }

    /// The least cost from `start` to `goal`, or None if there is no route.
    ///
    /// A quarter turn costs `turn_cost`. The rider starts `facing` one way and ends facing
    /// `arrive`, and the steps must number a multiple of `wheel`.
    #[pyo3(signature = (start, goal, turn_cost=1, facing=NORTH, arrive=None, wheel=1))]
    #[pyo3(text_signature = "($self, start, goal, turn_cost=1, facing='N', arrive=None, wheel=1)")]
    fn cost(
        &self,
        start: &Any,
        goal: &Any,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = argument::heading)] facing: Facing,
        #[pyo3(from_py_with = argument::heading)] arrive: Facing,
        #[pyo3(from_py_with = argument::wheel)] wheel: u32,
    ) -> PyResult<Option<u64>> {
        let ends = [position(&self.0, start, "start")?, position(&self.0, goal, "goal")?];
        let trip = trip(ends, [facing, arrive], rider(wheel, turn_cost)?);
        start.py().detach(|| with_solver(|solver| solver.cost(&self.0, &trip))).map_err(exception)
    }

    /// A cheapest route, or None if there is none. The arguments are those of `cost`.
    ///
    /// `start` and `goal` may be lists of positions, of which the cheapest pair wins.
    #[pyo3(signature = (start, goal, turn_cost=1, facing=NORTH, arrive=None, wheel=1))]
    #[pyo3(text_signature = "($self, start, goal, turn_cost=1, facing='N', arrive=None, wheel=1)")]
    fn route(
        &self,
        start: &Any,
        goal: &Any,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = argument::heading)] facing: Facing,
        #[pyo3(from_py_with = argument::heading)] arrive: Facing,
        #[pyo3(from_py_with = argument::wheel)] wheel: u32,
    ) -> PyResult<Option<Route>> {
        let ends = |value, what| match pair(value) {
            Some(pair) => Ok(vec![on_grid(&self.0, pair, what)?]),
            None => positions(&self.0, value, what),
        };
        let (starts, goals) = (ends(start, "start")?, ends(goal, "goal")?);
        let trip = MultiTrip::new(&starts, &goals).facing(facing).arriving(arrive);
        let trip = trip.ridden_by(rider(wheel, turn_cost)?);
        let route = start.py().detach(|| with_solver(|solver| solver.best_route(&self.0, &trip)));
        Ok(route.map_err(exception)?.map(|route| Route {
            grid: self.0.clone(),
            trip: trip.between(route.start(), route.goal()),
            route,
        }))
    }

    /// The least cost from each start to each goal: shape (starts, goals).
    ///
    /// `facing` may be a list with a heading for each start. `dtype` is uint16, uint32 or uint64;
    /// by default it is uint32 unless the costs need more. Its largest value means unreachable.
    #[pyo3(signature = (starts, goals, turn_cost=1, facing=Facings::Same(NORTH), arrive=None, wheel=1, dtype=None))]
    #[pyo3(
        text_signature = "($self, starts, goals, turn_cost=1, facing='N', arrive=None, wheel=1, dtype=None)"
    )]
    fn cost_matrix<'py>(
        &self,
        starts: &Any<'py>,
        goals: &Any<'py>,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = Facings::read)] facing: Facings,
        #[pyo3(from_py_with = argument::heading)] arrive: Facing,
        #[pyo3(from_py_with = argument::wheel)] wheel: u32,
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let (py, grid, rider) = (starts.py(), &*self.0, rider(wheel, turn_cost)?);
        let (starts, goals) =
            (&positions(grid, starts, "starts")?, &positions(grid, goals, "goals")?);
        facing.check_count(starts.len())?;
        let matrix = Matrix { grid, starts, goals, facings: &facing, arrive, rider };
        matrix.array(py, &[starts.len(), goals.len()], dtype)
    }

    /// The cost to the nearest goal from every square and heading: shape (height, width, 4).
    ///
    /// `goals` is one position or a list. The last axis runs N, E, S, W. `dtype` and the value for
    /// unreachable are as in `cost_matrix`.
    #[pyo3(signature = (goals, turn_cost=1, arrive=None, dtype=None))]
    fn distances<'py>(
        &self,
        goals: &Any<'py>,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = argument::heading)] arrive: Facing,
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let (grid, ends) = (self.0.clone(), positions(&self.0, goals, "goals")?);
        Nearest { grid, ends, from_starts: false, heading: arrive, turn_cost }
            .into_table(goals.py(), dtype)
    }

    /// Like `distances`, but the cost from the nearest start to every square and heading.
    #[pyo3(signature = (starts, turn_cost=1, facing=NORTH, dtype=None))]
    #[pyo3(text_signature = "($self, starts, turn_cost=1, facing='N', dtype=None)")]
    fn distances_from<'py>(
        &self,
        starts: &Any<'py>,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = argument::heading)] facing: Facing,
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let (grid, ends) = (self.0.clone(), positions(&self.0, starts, "starts")?);
        Nearest { grid, ends, from_starts: true, heading: facing, turn_cost }
            .into_table(starts.py(), dtype)
    }

    /// The table of `distances` for each goal: shape (goals, height, width, 4).
    #[pyo3(signature = (goals, turn_cost=1, arrive=None, dtype=None))]
    fn tables<'py>(
        &self,
        goals: &Any<'py>,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
        #[pyo3(from_py_with = argument::heading)] arrive: Facing,
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let (py, grid, goals) = (goals.py(), &*self.0, &positions(&self.0, goals, "goals")?);
        let shape = [goals.len(), grid.rows() as usize, grid.cols() as usize, 4];
        Stack { grid, goals, arrive, turn_cost }.array(py, &shape, dtype)
    }

    /// Builds an index for many queries at one turn cost. One past 1 GiB is a MemoryError.
    #[pyo3(signature = (turn_cost=1))]
    fn index(
        this: Bound<'_, Self>,
        #[pyo3(from_py_with = argument::turn_cost)] turn_cost: u32,
    ) -> PyResult<Index> {
        let grid = this.get().0.clone();
        let index = batch::wait_for(this.py(), move || turnwise::Index::new(&grid, turn_cost))?;
        Ok(Index { grid: this.unbind(), index })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Any<'py>, Any<'py>))> {
        Ok((py.get_type::<Self>(), (self.open(py)?, self.step_costs(py)?)))
    }

    fn __repr__(&self) -> String {
        format!("Grid(shape={:?})", self.shape())
    }
}
