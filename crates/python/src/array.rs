//! Arrays in and out. NumPy converts and allocates, so too large a one is its `MemoryError`.

use numpy::prelude::*;
use numpy::{Element, PyArrayDescr, PyArrayDyn, PyReadonlyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use turnwise::{CostType, Error, Grid, Position};

use crate::argument::{Any, on_grid};
use crate::error::{bad_value, exception, with_room};

pub(crate) type Array<'py> = Bound<'py, PyUntypedArray>;

/// `value` as an array whose kind of element is one of NumPy's letters `kinds`.
pub(crate) fn of_kinds<'py>(
    value: &Any<'py>,
    what: &str,
    kinds: &[u8],
    holds: &str,
) -> PyResult<Array<'py>> {
    let py = value.py();
    let array = py.import("numpy")?.call_method1("asarray", (value,)).map_err(|error| {
        let is_ragged = error.is_instance_of::<PyValueError>(py);
        if is_ragged {
            bad_value(format!("{what} is not an array: {}", error.value(py)))
        } else {
            error
        }
    })?;
    let array: Array = array.cast_into()?;
    if !array.is_empty() && !kinds.contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "{what} must hold {holds}, not {}",
            array.dtype()
        )));
    }
    Ok(array)
}

/// The elements of `array` as `T`, aligned and in reading order.
pub(crate) fn elements<'py, T: Element>(array: &Any<'py>) -> PyResult<PyReadonlyArrayDyn<'py, T>> {
    let (numpy, dtype) = (array.py().import("numpy")?, numpy::dtype::<T>(array.py()));
    let plain = numpy.call_method1("require", (array, dtype, "CA"))?;
    Ok(plain.cast_into::<PyArrayDyn<T>>()?.try_readonly()?)
}

/// A shape as Python writes it.
pub(crate) fn shape_of(array: &Array) -> PyResult<String> {
    Ok(array.getattr("shape")?.to_string())
}

/// An array of any number of dimensions, whose last holds a row and a column.
pub(crate) fn pairs<'py>(value: &Any<'py>, what: &str) -> PyResult<Array<'py>> {
    let array = of_kinds(value, what, b"iu", "whole numbers")?;
    match array.shape() {
        [0] => Ok(array.call_method1("reshape", (0, 2))?.cast_into()?),
        [.., 2] => Ok(array),
        _ => Err(bad_value(format!(
            "{what} must be (row, column) pairs, but its shape is {}",
            shape_of(&array)?
        ))),
    }
}

/// The positions in an array of [`pairs`].
pub(crate) fn flatten(grid: &Grid, pairs: &Any, what: &str) -> PyResult<Vec<Position>> {
    let numbers = elements::<i64>(pairs)?;
    let mut positions = with_room(numbers.len() / 2)?;
    for &pair in numbers.as_slice()?.as_chunks().0 {
        positions.push(on_grid(grid, pair, what)?);
    }
    Ok(positions)
}

/// One position, or a list of them.
pub(crate) fn positions(grid: &Grid, value: &Any, what: &str) -> PyResult<Vec<Position>> {
    let array = pairs(value, what)?;
    if array.ndim() > 2 {
        let shape = shape_of(&array)?;
        return Err(bad_value(format!(
            "{what} must be a list of (row, column) pairs, but its shape is {shape}"
        )));
    }
    flatten(grid, &array, what)
}

/// A new array that `fill` writes in reading order.
pub(crate) fn filled<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    fill: impl FnOnce(&mut [T]) -> PyResult<()>,
) -> PyResult<Any<'py>> {
    // Zeros cost nothing in fresh pages, and a slice must not be uninitialised.
    let array = py.import("numpy")?.call_method1("zeros", (shape, numpy::dtype::<T>(py)))?;
    fill(array.cast::<PyArrayDyn<T>>()?.try_readwrite()?.as_slice_mut()?)?;
    Ok(array)
}

/// A type of result, whose largest value means unreachable.
pub(crate) trait Cost: CostType + Element + TryFrom<u64> {
    const NONE: Self;

    fn of(cost: Option<u64>) -> Result<Self, Error> {
        let fitting = |cost| Self::try_from(cost).ok().filter(|&cost| cost != Self::NONE);
        cost.map_or(Some(Self::NONE), fitting)
            .ok_or(Error::TooNarrow { bits: 8 * size_of::<Self>() as u32 })
    }
}

impl Cost for u16 {
    const NONE: Self = Self::MAX;
}

impl Cost for u32 {
    const NONE: Self = Self::MAX;
}

impl Cost for u64 {
    const NONE: Self = Self::MAX;
}

/// What can write an array of costs in any width.
pub(crate) trait Costs {
    /// The outer error is Python's, such as an interrupt.
    fn write<T: Cost>(&self, py: Python, costs: &mut [T]) -> PyResult<Result<(), Error>>;

    /// For a `dtype` of `None`, in 32 bits unless the costs need 64.
    fn array<'py>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        dtype: Option<&Any<'py>>,
    ) -> PyResult<Any<'py>> {
        let array = match dtype.map(|dtype| PyArrayDescr::new(py, dtype)).transpose()? {
            None => match self.attempt::<u32>(py, shape)? {
                Err(Error::TooNarrow { .. }) => self.attempt::<u64>(py, shape)?,
                narrow => narrow,
            },
            Some(dtype) if dtype.is_equiv_to(&numpy::dtype::<u16>(py)) => {
                self.attempt::<u16>(py, shape)?
            }
            Some(dtype) if dtype.is_equiv_to(&numpy::dtype::<u32>(py)) => {
                self.attempt::<u32>(py, shape)?
            }
            Some(dtype) if dtype.is_equiv_to(&numpy::dtype::<u64>(py)) => {
                self.attempt::<u64>(py, shape)?
            }
            Some(dtype) => {
                return Err(bad_value(format!(
                    "dtype must be uint16, uint32 or uint64, not {dtype}"
                )));
            }
        };
        array.map_err(exception)
    }

    fn attempt<'py, T: Cost>(
        &self,
        py: Python<'py>,
        shape: &[usize],
    ) -> PyResult<Result<Any<'py>, Error>> {
        let mut outcome = Ok(());
        let array =
            filled(py, shape, |costs: &mut [T]| self.write(py, costs).map(|done| outcome = done))?;
        Ok(outcome.map(|()| array))
    }
}
