//! The strict validator. It shares no parsing with the forgiving reader, so each tests the other.

mod abbott;
mod monocycle;
mod scanner;

use std::io::{BufReader, Read};

use turnwise_formats::{Problem, ReadError};

pub use self::scanner::Bounds;
use self::scanner::Scanner;

/// Checks that `input` has the judge's format, to the byte, and is within the judge's limits.
/// On Windows a line may end in CRLF. Returns the number of cases. It reads in constant memory, and
/// stops at the first fault.
///
/// # Errors
/// [`ReadError::Input`] for invalid input, and [`ReadError::Io`] if it cannot be read.
pub fn validate(problem: Problem, input: impl Read) -> Result<usize, ReadError> {
    validate_with_bounds(problem, input, false).map(|(cases, _)| cases)
}

/// Like [`validate`], but also takes what the statements allow: signs and first steps that lead off
/// the grid, and any visible ASCII character for a free square.
///
/// # Errors
/// Those of [`validate`].
pub fn validate_loose(problem: Problem, input: impl Read) -> Result<usize, ReadError> {
    validate_with_bounds(problem, input, true).map(|(cases, _)| cases)
}

/// Like [`validate`] or [`validate_loose`], and also says which limits the input reaches.
///
/// # Errors
/// Those of [`validate`].
pub fn validate_with_bounds(
    problem: Problem,
    input: impl Read,
    loose: bool,
) -> Result<(usize, Vec<Bounds>), ReadError> {
    let mut input = Scanner::new(BufReader::new(input), cfg!(windows));
    let cases = match problem {
        Problem::Monocycle => monocycle::validate(&mut input, loose)?,
        Problem::Abbott => abbott::validate(&mut input, loose)?,
    };
    input.end_input(problem.terminator())?;
    Ok((cases, input.into_bounds()))
}
