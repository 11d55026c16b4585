//! Why no maze could be generated.

use crate::Size;

/// A request that no maze can satisfy.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No family of this problem has the name.
    #[error("no family is named {name:?}; the families are {}", known.join(", "))]
    #[non_exhaustive]
    UnknownFamily {
        /// The name asked for.
        name: String,
        /// The names that exist.
        known: Vec<&'static str>,
    },
    /// The text is not of the form `ROWSxCOLS`.
    #[error("{0:?} is not a size; expected ROWSxCOLS, such as 25x25")]
    SizeSyntax(String),
    /// The family's shape does not fit.
    #[error("{size} is too small: the {family} family needs at least {fewest} squares")]
    #[non_exhaustive]
    TooSmall {
        /// The family's name.
        family: &'static str,
        /// The size asked for.
        size: Size,
        /// The least product of rows and columns.
        fewest: u64,
    },
    /// The solver could not take a maze of this size.
    #[error("{size} is too large: a side is at most {side}, with at most {squares} squares in all")]
    #[non_exhaustive]
    TooLarge {
        /// The size asked for.
        size: Size,
        /// The longest side.
        side: u32,
        /// The greatest product of rows and columns.
        squares: u64,
    },
    /// The density is not a probability.
    #[error("a density runs from 0 to 1, not {0}")]
    Density(f64),
    /// A density was given to the named family, which has none.
    #[error("the {0} family has no density")]
    NoDensity(&'static str),
}
