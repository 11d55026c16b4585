//! Puts the engines of `turnwise` against the naive reference, and shrinks what goes wrong.

#![forbid(unsafe_code)]

pub mod convert;
mod shrink;

pub use shrink::{Shrink, shrink};
