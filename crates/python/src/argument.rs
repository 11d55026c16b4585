//! Single arguments, read without a call to NumPy.

use std::ops::RangeInclusive;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyString;
use turnwise::{Grid, Heading, Position, Rider, Trip};

use crate::error::{bad_type, bad_value, exception};

pub(crate) type Any<'py> = Bound<'py, PyAny>;

/// A heading, or `None` for any.
pub(crate) type Facing = Option<Heading>;

pub(crate) const NORTH: Facing = Some(Heading::North);

pub(crate) fn whole(value: &Any, what: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    match value.extract::<u64>() {
        Ok(number) if range.contains(&number) => Ok(number),
        Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => {
            Err(bad_type(what, "a whole number", value))
        }
        _ => Err(bad_value(format!(
            "{what} must be from {} to {}, not {value}",
            range.start(),
            range.end()
        ))),
    }
}

pub(crate) fn turn_cost(value: &Any) -> PyResult<u32> {
    Ok(whole(value, "turn_cost", 0..=u32::MAX.into())? as u32)
}

pub(crate) fn wheel(value: &Any) -> PyResult<u32> {
    Ok(whole(value, "wheel", 1..=Rider::MAX_WHEEL.into())? as u32)
}

pub(crate) fn rider(wheel: u32, turn_cost: u32) -> PyResult<Rider> {
    Rider::new(wheel, turn_cost).map_err(exception)
}

pub(crate) fn heading(value: &Any) -> PyResult<Facing> {
    if value.is_none() {
        return Ok(None);
    }
    let wrong_type = |_| bad_type("a heading", r#""N", "E", "S", "W" or None"#, value);
    match value.cast::<PyString>().map_err(wrong_type)?.to_str()? {
        any if any.eq_ignore_ascii_case("any") => Ok(None),
        name => name.parse().map(Some).map_err(exception),
    }
}

/// The headings of several starts.
pub(crate) enum Facings {
    Same(Facing),
    Each(Vec<Facing>),
}

impl Facings {
    pub(crate) fn read(value: &Any) -> PyResult<Self> {
        if value.is_instance_of::<PyString>() || value.len().is_err() {
            return heading(value).map(Self::Same);
        }
        value.try_iter()?.map(|item| heading(&item?)).collect::<PyResult<_>>().map(Self::Each)
    }

    pub(crate) fn check_count(&self, starts: usize) -> PyResult<()> {
        match self {
            Self::Each(each) if each.len() != starts => Err(bad_value(format!(
                "facing must have a heading for each of {starts} starts, not {}",
                each.len()
            ))),
            _ => Ok(()),
        }
    }

    pub(crate) fn of(&self, start: usize) -> Facing {
        match self {
            Self::Same(facing) => *facing,
            Self::Each(each) => each[start],
        }
    }
}

/// The two whole numbers in `value`, if that is what it holds.
pub(crate) fn pair(value: &Any) -> Option<[i64; 2]> {
    // A tuple's way is the quicker.
    value.extract::<(i64, i64)>().map(Into::into).or_else(|_| value.extract()).ok()
}

pub(crate) fn position(grid: &Grid, value: &Any, what: &str) -> PyResult<Position> {
    let pair =
        pair(value).ok_or_else(|| bad_type(what, "a (row, column) of whole numbers", value))?;
    on_grid(grid, pair, what)
}

pub(crate) fn on_grid(grid: &Grid, [row, col]: [i64; 2], what: &str) -> PyResult<Position> {
    let (rows, cols) = (grid.rows(), grid.cols());
    if (0..rows.into()).contains(&row) && (0..cols.into()).contains(&col) {
        return Ok(Position::new(row as u32, col as u32));
    }
    Err(bad_value(format!(
        "{what}: (row {row}, column {col}) is off the grid, whose shape is ({rows}, {cols})"
    )))
}

pub(crate) fn trip(ends: [Position; 2], [facing, arrive]: [Facing; 2], rider: Rider) -> Trip {
    Trip::new(ends[0], ends[1]).facing(facing).arriving(arrive).ridden_by(rider)
}
