//! A turn is a run on a trivial maze and a run on many mazes. The difference in CPU time, over the
//! number of mazes, is one sample. Each turn has a start-up of its own, so that the noise in it
//! shows in the spread and does not shift every sample one way.

use std::time::Duration;

use turnwise_timing::Estimate;

use super::program::{Program, Usage};
use super::results::Timing;
use super::workload::Workload;
use crate::failure::Failure;

/// The least CPU time that a run should spend on its mazes. Windows counts in steps of 16 ms.
const LEAST_WORK_SECONDS: f64 = if cfg!(windows) { 0.15 } else { 0.03 };

/// An input stops growing once a run takes this long, for a program that mostly waits.
const MOST_WAIT: Duration = Duration::from_millis(500);

/// Noise can make a run seem shorter than its start-up, and a ratio needs a time above zero.
const CLOCK_STEP_SECONDS: f64 = 1e-6;

/// Turns on one family.
pub(super) struct Turns<'a> {
    pub(super) trivial: &'a Workload,
    pub(super) family: &'a str,
    /// The time for all of them.
    pub(super) share: Duration,
}

impl Turns<'_> {
    /// What `workload` costs beyond the start-up, and what the start-up costs.
    fn take(&self, program: &mut Program, workload: &Workload) -> Result<[Usage; 2], Failure> {
        let start_up = program.run(self.trivial, "a trivial maze")?;
        program.start_ups.push(start_up.cpu_seconds);
        let whole = program.run(workload, &format!("the family {}", self.family))?;
        let work = Usage {
            cpu_seconds: (whole.cpu_seconds - start_up.cpu_seconds).max(CLOCK_STEP_SECONDS),
            wall: whole.wall.saturating_sub(start_up.wall),
            ..whole
        };
        Ok([work, start_up])
    }

    /// Grows an input until it keeps the slowest of `programs` busy for long enough to time.
    pub(super) fn calibrate(
        &self,
        programs: &mut [&mut Program],
        mut workload_of: impl FnMut(usize) -> Workload,
    ) -> Result<Workload, Failure> {
        let mut workload = workload_of(1);
        loop {
            let mut growth = 16f64;
            for program in &mut *programs {
                let [work, start_up] = self.take(program, &workload)?;
                let wanted = (3.0 * start_up.cpu_seconds).min(self.share.as_secs_f64() / 8.0);
                growth = growth.min(wanted.max(LEAST_WORK_SECONDS) / work.cpu_seconds);
                growth = growth.min(MOST_WAIT.div_duration_f64(work.wall));
            }
            if growth < 1.5 {
                return Ok(workload);
            }
            let larger = workload_of((workload.mazes as f64 * growth).ceil() as usize);
            // A modest step is a sound forecast, and needs no further trial.
            if growth < 4.0 || larger.mazes == workload.mazes {
                return Ok(larger);
            }
            workload = larger;
        }
    }
}

/// The turns of one program on one family.
#[derive(Default)]
pub(super) struct Samples {
    seconds: Vec<f64>,
    peak_bytes: u64,
    mazes: usize,
}

impl Samples {
    /// Takes a turn, and gives its CPU time for each maze.
    pub(super) fn add(
        &mut self,
        turns: &Turns,
        program: &mut Program,
        on: &Workload,
    ) -> Result<f64, Failure> {
        let [work, _] = turns.take(program, on)?;
        let seconds = work.cpu_seconds / on.mazes as f64;
        self.seconds.push(seconds);
        self.mazes = on.mazes;
        self.peak_bytes = self.peak_bytes.max(work.peak_bytes);
        Ok(seconds)
    }

    pub(super) fn timing(&self) -> Option<Timing> {
        let (peak_bytes, mazes, runs) = (self.peak_bytes, self.mazes, self.seconds.len());
        Some(Timing { seconds: Estimate::quartiles(&self.seconds)?, peak_bytes, mazes, runs })
    }
}
