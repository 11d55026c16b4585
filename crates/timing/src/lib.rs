//! Tells whether one program is slower than another, or that the machine is too noisy to say.
//!
//! The two take turns, so that a noisy spell falls on both, and each pair of turns gives a ratio.
//! The result is the median ratio with the sign test's confidence interval, which assumes nothing
//! about the shape of the noise. A [`Verdict`] rests on the whole interval.
//!
//! ```
//! use std::convert::Infallible;
//! use turnwise_timing::{Comparison, Side, Verdict};
//!
//! let mut comparison = Comparison::default();
//! let seconds = |side| Ok::<_, Infallible>(if side == Side::Base { 1.0 } else { 1.3 });
//! assert_eq!(comparison.settle(10.0, 100, seconds), Ok(Verdict::Fail));
//! assert_eq!(comparison.ratio().unwrap().median, 1.3);
//! ```

#![forbid(unsafe_code)]

mod comparison;
mod estimate;
mod stopwatch;

// Not part of the supported API: it serves turnwise's own tools.
#[doc(hidden)]
pub use {
    comparison::{Comparison, Side, Verdict},
    estimate::Estimate,
    stopwatch::Stopwatch,
};
