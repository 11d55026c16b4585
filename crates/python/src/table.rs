//! Distance tables, written straight into NumPy's memory.

use std::sync::Arc;

use pyo3::prelude::*;
use turnwise::{Error, Grid, Position, TableQuery};
use turnwise_render::Picture;

use crate::argument::{Any, Facing};
use crate::array::{Cost, Costs};
use crate::batch::{self, with_solver};
use crate::error::exception;

/// One table, to the nearest of its ends or from it.
#[pyclass(frozen, module = "turnwise._native")]
pub(crate) struct Nearest {
    pub(crate) grid: Arc<Grid>,
    pub(crate) ends: Vec<Position>,
    pub(crate) from_starts: bool,
    pub(crate) heading: Facing,
    pub(crate) turn_cost: u32,
}

impl Nearest {
    /// A `turnwise.Table`, which keeps this to draw itself.
    pub(crate) fn into_table<'py>(
        self,
        py: Python<'py>,
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let costs =
            self.array(py, &[self.grid.rows() as usize, self.grid.cols() as usize, 4], dtype)?;
        let table = costs.call_method1("view", (py.import("turnwise")?.getattr("Table")?,))?;
        table.setattr("_drawing", self)?;
        Ok(table)
    }

    fn query(&self) -> TableQuery<'_> {
        let query = if self.from_starts { TableQuery::from_starts } else { TableQuery::to_goals };
        query(&self.ends).heading(self.heading).turn_cost(self.turn_cost)
    }

    /// A picture needs the library's own type of table, and costs more than searching again.
    fn draw<T: Send>(&self, py: Python, render: impl Fn(&Picture) -> T + Sync) -> PyResult<T> {
        py.detach(|| {
            let table =
                with_solver(|solver| solver.table(&self.grid, &self.query())).map_err(exception)?;
            let heat_map =
                if self.from_starts { Picture::heat_map_from } else { Picture::heat_map_to };
            Ok(render(&heat_map(&self.grid, &self.ends, &table)))
        })
    }
}

#[pymethods]
impl Nearest {
    fn svg(&self, py: Python) -> PyResult<String> {
        self.draw(py, |picture| picture.svg())
    }

    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        self.draw(py, |picture| picture.png())
    }
}

impl Costs for Nearest {
    fn write<T: Cost>(&self, py: Python, table: &mut [T]) -> PyResult<Result<(), Error>> {
        Ok(py.detach(|| with_solver(|solver| solver.table_into(&self.grid, &self.query(), table))))
    }
}

/// A table for each goal.
pub(crate) struct Stack<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) goals: &'a [Position],
    pub(crate) arrive: Facing,
    pub(crate) turn_cost: u32,
}

impl Costs for Stack<'_> {
    fn write<T: Cost>(&self, py: Python, tables: &mut [T]) -> PyResult<Result<(), Error>> {
        let tables = tables.chunks_mut(4 * self.grid.rows() as usize * self.grid.cols() as usize);
        batch::run(py, self.goals.chunks(1).zip(tables), |solver, (goal, table)| {
            let query = TableQuery::to_goals(goal).heading(self.arrive).turn_cost(self.turn_cost);
            solver.table_into(self.grid, &query, table)
        })
    }
}
