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

    /// The mean time of `work`, which is repeated until it has taken `least_seconds` in all.
    pub fn repeat(least_seconds: f64, mut work: impl FnMut()) -> f64 {
        let (clock, mut count) = (Self::start(), 0u64);
        loop {
            // Reading the clock is a system call, so the repeats between two readings double.
            let more = count.max(1);
            (0..more).for_each(|_| work());
            count += more;
            let seconds = clock.seconds();
            if seconds >= least_seconds {
                return seconds / count as f64;
            }
        }
    }

    /// The time since it started.
    pub fn seconds(self) -> f64 {
        self.0.elapsed().as_secs_f64()
    }
}
