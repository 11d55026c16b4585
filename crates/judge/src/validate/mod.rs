//! The strict validator. It shares no parsing with the forgiving reader, so each tests the other.

mod abbott;
mod monocycle;
mod scanner;

use std::io::{BufReader, Read};

use turnwise_formats::{Problem, ReadError};

use self::scanner::Scanner;

/// Checks that `input` has the judge's format, to the byte, and is within the judge's limits.
/// Returns the number of cases. It reads in constant memory, and stops at the first fault.
///
/// # Errors
/// [`ReadError::Input`] for invalid input, and [`ReadError::Io`] if it cannot be read.
pub fn validate(problem: Problem, input: impl Read) -> Result<usize, ReadError> {
    let mut input = Scanner::new(BufReader::new(input));
    let cases = match problem {
        Problem::Monocycle => monocycle::validate(&mut input)?,
        Problem::Abbott => abbott::validate(&mut input)?,
    };
    input.end_input(problem.terminator())?;
    Ok(cases)
}
