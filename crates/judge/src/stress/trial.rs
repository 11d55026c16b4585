//! One run of the program on some cases, judged.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use turnwise_formats::{Case, write_input};

use super::{Finding, Stress, StressError};
use crate::runner::{Ending, Limits, Runner};
use crate::{Checker, Fault, Verdict, to_bytes};

/// A run that failed.
pub(super) struct Failure {
    pub(super) finding: Finding,
    /// The time that the run was given.
    pub(super) time_limit: Duration,
    pub(super) elapsed: Duration,
}

impl Failure {
    pub(super) fn verdict(&self) -> Verdict {
        self.finding.fault.verdict()
    }
}

pub(super) enum Outcome {
    /// With the time that it took.
    Passed(Duration),
    Failed(Box<Failure>),
}

/// The program under test, and what its runs have shown of it.
pub(super) struct Bench<'a> {
    pub(super) settings: &'a Stress,
    runner: Runner<'a>,
    pub(super) runs: u64,
    quickest: Option<Duration>,
}

impl<'a> Bench<'a> {
    pub(super) fn new(settings: &'a Stress, interrupted: &'a AtomicBool) -> Self {
        let runner = Runner { program: &settings.program, args: &settings.args, interrupted };
        Self { settings, runner, runs: 0, quickest: None }
    }

    /// What it costs merely to start the program, going by its quickest run.
    pub(super) fn start_up(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    pub(super) fn run(&mut self, cases: &[Case], time: Duration) -> Result<Outcome, StressError> {
        let input = to_bytes(|out| write_input(out, self.settings.problem, cases));
        let checker = Checker::from_iter(cases);
        let answer = checker.answer();
        let output_bytes = answer.len().saturating_add(self.settings.output_limit);
        let run = self.runner.run(&input, Limits { time, output_bytes })?;
        self.runs += 1;

        let fault = |verdict, reason: String| Fault::new(verdict, &reason, None);
        let fault = match run.ending {
            Ending::Exited(status) if status.success() => {
                self.quickest = Some(self.quickest.map_or(run.elapsed, |it| it.min(run.elapsed)));
                match checker.check(&run.stdout) {
                    Ok(()) => return Ok(Outcome::Passed(run.elapsed)),
                    Err(fault) => fault,
                }
            }
            Ending::Exited(status) => {
                fault(Verdict::Crash, format!("the program ended with {status}"))
            }
            Ending::OutOfTime => {
                fault(Verdict::TimeLimit, format!("the program was still running after {time:.1?}"))
            }
            Ending::TooMuchOutput => fault(
                Verdict::OutputLimit,
                format!(
                    "the program printed more than {output_bytes} bytes, where the answer has {}",
                    answer.len()
                ),
            ),
        };
        let finding = Finding {
            fault,
            cases: cases.to_vec(),
            input,
            answer,
            output: run.stdout,
            stderr: run.stderr,
            reruns: 0,
            repeats: 0,
            shrinking_cut_short: false,
        };
        Ok(Outcome::Failed(Box::new(Failure { finding, time_limit: time, elapsed: run.elapsed })))
    }
}
