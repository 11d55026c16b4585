//! Stress testing: search for an input on which a program fails, then shrink it.

mod pace;
mod report;
mod search;
mod shrink;
mod trial;

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use turnwise_formats::Problem;

pub use self::report::{Finding, Phase, Report, StressError, Tally};
use self::trial::Bench;

/// A stress test of one command, which reads the judge's input on its standard input.
///
/// ```no_run
/// use std::sync::atomic::AtomicBool;
///
/// use turnwise_formats::Problem;
/// use turnwise_judge::Stress;
///
/// let stress = Stress::new(Problem::Abbott, "python3", ["solution.py"]).seed(7);
/// match stress.run(&AtomicBool::new(false), |_, _| {})?.finding {
///     Some(finding) => println!("{}", finding.fault),
///     None => println!("nothing found"),
/// }
/// # Ok::<(), turnwise_judge::StressError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    problem: Problem,
    program: OsString,
    args: Vec<OsString>,
    seed: u64,
    time: Duration,
    max_cases: u64,
    time_limit: Duration,
    output_limit: usize,
    shrink_time: Duration,
}

impl Stress {
    /// A test of `program`, which is run with `args` and without a shell.
    pub fn new(
        problem: Problem,
        program: impl Into<OsString>,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Self {
        Self {
            problem,
            program: program.into(),
            args: args.into_iter().map(Into::into).collect(),
            seed: 0,
            time: Duration::from_secs(10),
            max_cases: u64::MAX,
            time_limit: Duration::from_secs(2),
            output_limit: 1 << 20,
            shrink_time: Duration::from_secs(5),
        }
    }

    /// Sets the seed of the worst cases and the random mazes. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how long to search. The default is 10 seconds. The program runs at least once.
    pub fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Ends the search early once this many cases have passed. By default only time ends it.
    pub fn max_cases(self, max_cases: u64) -> Self {
        Self { max_cases, ..self }
    }

    /// Sets the wall time that a run on one case may take. The default is 2 seconds.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets how many bytes a run may print beyond the length of its answer. The default is 1 MiB.
    pub fn output_limit(self, output_limit: usize) -> Self {
        Self { output_limit, ..self }
    }

    /// Sets how long to shrink a failing input. The default is 5 seconds.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// Runs the test, and calls `progress` between runs of the program. Setting `interrupted`
    /// ends the test, and the program's processes, within a few milliseconds.
    ///
    /// # Errors
    /// If the program cannot be run, or the test is interrupted.
    pub fn run(
        &self,
        interrupted: &AtomicBool,
        mut progress: impl FnMut(Phase, &Tally),
    ) -> Result<Report, StressError> {
        let mut bench = Bench::new(self, interrupted);
        let (tally, failure) = search::search(&mut bench, &mut progress)?;
        let finding = failure.map(|failure| {
            progress(Phase::Shrinking, &tally);
            shrink::investigate(&mut bench, failure)
        });
        Ok(Report { tally, finding: finding.transpose()? })
    }
}
