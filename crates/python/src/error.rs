//! The library's errors as Python's exceptions.

use pyo3::exceptions::{PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use turnwise::Error;

pub(crate) fn exception(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory | Error::IndexTooLarge { .. } => {
            PyMemoryError::new_err(error.to_string())
        }
        Error::TooNarrow { .. } => PyValueError::new_err(format!("{error}: ask for a wider dtype")),
        _ => PyValueError::new_err(error.to_string()),
    }
}

pub(crate) fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// `what` must be `expected`, and is `found`.
pub(crate) fn bad_type(what: &str, expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let found = turnwise_formats::shorten(&format!("{found:?}"), 60).into_owned();
    PyTypeError::new_err(format!("{what} must be {expected}, not {found}"))
}

/// An empty list with room for `len` items, whose number the caller chose.
pub(crate) fn with_room<T>(len: usize) -> PyResult<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| exception(Error::OutOfMemory))?;
    Ok(list)
}

pub(crate) fn warn(py: Python, message: &str) -> PyResult<()> {
    py.import("warnings")?.call_method1("warn", (message,)).map(drop)
}
