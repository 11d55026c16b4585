//! `turnwise.Route`

use std::sync::Arc;

use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray2};
use pyo3::prelude::*;
use turnwise::{Grid, Move, Trip};
use turnwise_render::Picture;

/// A cheapest route, from `Grid.route`. It draws itself in a notebook.
#[pyclass(frozen, module = "turnwise")]
pub(crate) struct Route {
    pub(crate) grid: Arc<Grid>,
    pub(crate) trip: Trip,
    pub(crate) route: turnwise::Route,
}

#[pymethods]
impl Route {
    /// The cost of its steps and turns.
    #[getter]
    fn cost(&self) -> u64 {
        self.route.cost()
    }

    /// A letter for each move: F steps ahead, and L and R turn on the spot.
    #[getter]
    fn moves(&self) -> String {
        self.route.moves().iter().map(|each| each.letter()).collect()
    }

    /// The heading before the first move.
    #[getter]
    fn facing(&self) -> char {
        self.route.heading().letter()
    }

    /// The (row, column) of the start, and then of each step: shape (steps + 1, 2).
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        let moves = [&Move::Forward].into_iter().chain(self.route.moves());
        let steps = self.route.poses().zip(moves).filter(|&(_, &each)| each == Move::Forward);
        let squares: Vec<_> = steps.map(|((at, _), _)| [at.row.into(), at.col.into()]).collect();
        Array2::from(squares).into_pyarray(py)
    }

    fn _repr_svg_(&self, py: Python) -> String {
        py.detach(|| self.picture().svg())
    }

    fn _repr_png_(&self, py: Python) -> Vec<u8> {
        py.detach(|| self.picture().png())
    }

    fn __repr__(&self) -> String {
        format!(
            "Route(cost={}, moves='{}')",
            self.cost(),
            turnwise_formats::shorten(&self.moves(), 60)
        )
    }
}

impl Route {
    fn picture(&self) -> Picture<'_> {
        Picture::ride(&self.grid, &self.trip, Some(&self.route))
    }
}
