//! Grids from arrays and files, and back to arrays.

use std::fs::File;
use std::path::Path;

use numpy::prelude::*;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use turnwise::{Grid, Heading, Position, StepCosts};
use turnwise_formats::ReadError;
use turnwise_formats::map::{self, Map, Options};

use crate::argument::Any;
use crate::array::{self, shape_of};
use crate::error::{bad_value, exception, warn, with_room};

pub(crate) fn from_array(open: &Any) -> PyResult<Grid> {
    let open = array::of_kinds(open, "open", b"biu", "booleans or whole numbers")?;
    let &[rows, cols] = open.shape() else {
        return Err(bad_value(format!(
            "open must have two dimensions, but its shape is {}",
            shape_of(&open)?
        )));
    };
    // Too large a size is refused before NumPy copies anything.
    let [rows, cols] = [rows, cols].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
    Grid::builder(rows, cols).map_err(exception)?;
    // A byte of a NumPy boolean may be past 1, which Rust's must not be.
    let open = array::elements::<bool>(&open.call_method1("__ne__", (0,))?)?;
    Grid::from_slice(rows, cols, open.as_slice()?).map_err(exception)
}

pub(crate) fn from_file(
    py: Python,
    path: &Path,
    passable: Option<&str>,
    step_costs: Option<&Any>,
) -> PyResult<Grid> {
    let options = passable.into_iter().fold(Options::default(), Options::passable);
    let name = path.to_string_lossy();
    let map =
        py.detach(|| map::read(File::open(path)?, &options)).map_err(|error| match error {
            ReadError::Io(error) => {
                PyOSError::new_err((error.raw_os_error(), error.to_string(), name.to_string()))
            }
            _ => bad_value(error.in_file(&name)),
        })?;
    map.warnings.iter().try_for_each(|warning| warn(py, &warning.in_file(&name)))?;
    if map.water.is_some() {
        with_shores(&map, step_costs)
    } else {
        with_step_costs(map.grid, step_costs)
    }
}

/// Land and water as one grid, in which every step across a shore is forbidden.
fn with_shores(map: &Map, step_costs: Option<&Any>) -> PyResult<Grid> {
    let both = Grid::from_fn(map.grid.rows(), map.grid.cols(), |at| map.grid_at(at).is_open(at));
    let both = with_step_costs(both.map_err(exception)?, step_costs)?;
    let mut costs = with_room(4 * both.rows() as usize * both.cols() as usize)?;
    for at in squares(&both) {
        costs.extend(Heading::ALL.map(|heading| {
            let stays = at.step(heading).is_some_and(|next| map.is_water(next) == map.is_water(at));
            both.step_cost(at, heading).filter(|_| stays).unwrap_or(0)
        }));
    }
    both.with_step_costs(StepCosts::Leaving(costs)).map_err(exception)
}

pub(crate) fn with_step_costs(grid: Grid, step_costs: Option<&Any>) -> PyResult<Grid> {
    let Some(given) = step_costs else { return Ok(grid) };
    let given = array::of_kinds(given, "step_costs", b"biuf", "whole numbers")?;
    let (rows, cols) = (grid.rows() as usize, grid.cols() as usize);
    let kind: fn(Vec<u32>) -> StepCosts = match given.shape() {
        [] => |costs| StepCosts::Uniform(costs[0]),
        shape if shape == [rows, cols] => StepCosts::Entering,
        shape if shape == [rows, cols, 4] => StepCosts::Leaving,
        _ => {
            return Err(bad_value(format!(
                "step_costs must be one number, or have the shape ({rows}, {cols}) or ({rows}, {cols}, 4), not {}",
                shape_of(&given)?
            )));
        }
    };
    // This type holds every cost exactly, and tells every other number from one.
    let (numbers, mut costs) = (array::elements::<f64>(&given)?, with_room(given.len())?);
    for &number in numbers.as_slice()? {
        if f64::from(number as u32) != number {
            return Err(bad_value(format!(
                "step_costs must be whole numbers from 0 to {}, not {number}",
                u32::MAX
            )));
        }
        costs.push(number as u32);
    }
    grid.with_step_costs(kind(costs)).map_err(exception)
}

pub(crate) fn open_array<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Any<'py>> {
    array::filled(py, &[grid.rows() as usize, grid.cols() as usize], |open| {
        open.iter_mut().zip(squares(grid)).for_each(|(open, at)| *open = grid.is_open(at));
        Ok(())
    })
}

/// As [`with_step_costs`] takes them.
pub(crate) fn step_costs_array<'py>(py: Python<'py>, grid: &Grid) -> PyResult<Any<'py>> {
    let shape = [grid.rows() as usize, grid.cols() as usize, 4];
    let (shape, costs) = match grid.step_costs() {
        StepCosts::Uniform(cost) => return Ok(cost.into_pyobject(py)?.into_any()),
        StepCosts::Entering(costs) => (&shape[..2], costs),
        StepCosts::Leaving(costs) => (&shape[..], costs),
        _ => unreachable!("only these three are made here"),
    };
    array::filled(py, shape, |copy| {
        copy.copy_from_slice(costs);
        Ok(())
    })
}

fn squares(grid: &Grid) -> impl Iterator<Item = Position> {
    (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Position::new(row, col)))
}
