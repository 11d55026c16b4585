//! A clock that stands still while other programs have the processor.

#[cfg(not(unix))]
use std::time::Instant as Clock;

#[cfg(unix)]
use cpu_time::ProcessTime as Clock;

/// Measures the processor time of this process, all threads together.
///
/// Outside Unix it measures wall time, since Windows counts processor time in steps of 16 ms.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Clock);

impl Stopwatch {
    /// A stopwatch that starts now.
    pub fn start() -> Self {
        Self(Clock::now())
    }

    /// The time since it started.
    pub fn seconds(self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}
