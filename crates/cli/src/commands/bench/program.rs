//! A program that is timed. Every one of its runs is checked.

use std::env;
use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use turnwise_judge::runner::{Limits, Runner};
use turnwise_judge::{StressError, Whitespace};

use super::Args;
use super::launcher::{self, Launched};
use super::workload::Workload;
use crate::failure::Failure;
use crate::solution::{self, FOUND, INTERRUPTED, typed};

/// How much a run may print beyond its answer, and twice its answer for lavish white space.
const SPARE_OUTPUT: usize = 1 << 20;

/// What one run used.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) cpu_seconds: f64,
    pub(super) wall: Duration,
    pub(super) peak_bytes: u64,
}

pub(super) struct Program<'a> {
    args: &'a Args,
    command: Vec<OsString>,
    interrupted: &'a AtomicBool,
    /// The longest that any run has taken.
    slowest: Duration,
    /// The CPU time of each run on the trivial maze.
    pub(super) start_ups: Vec<f64>,
}

impl<'a> Program<'a> {
    pub(super) fn new(args: &'a Args, command: &[OsString], interrupted: &'a AtomicBool) -> Self {
        let command = command.to_vec();
        Self { args, command, interrupted, slowest: Duration::ZERO, start_ups: Vec::new() }
    }

    /// `turnwise solve`, on one thread as a contest solution is.
    pub(super) fn turnwise(args: &'a Args, interrupted: &'a AtomicBool) -> Result<Self, Failure> {
        let solve = ["solve", "--threads", "1"].map(OsString::from);
        Ok(Self::new(args, &[&[this_program()?][..], &solve].concat(), interrupted))
    }

    /// Runs the program on `workload`, which messages call `what`.
    pub(super) fn run(&mut self, workload: &Workload, what: &str) -> Result<Usage, Failure> {
        // Only a hang is to end a run, and no input is more than 16 times the one before.
        let time = (Limits::default_time(workload.squares) * 5).max(self.slowest * 32);
        let limits = Limits { time, output_bytes: 2 * workload.answer.len() + SPARE_OUTPUT };
        let launch = ["bench", self.args.problem.name(), "--launch", "--"].map(OsString::from);
        let (program, args) = (this_program()?, [&launch, &self.command[..]].concat());
        let runner = Runner { program: &program, args: &args, interrupted: self.interrupted };
        let run = runner.run(&workload.text, limits).map_err(|error| match error {
            StressError::Interrupted => Failure::new(error).with_status(INTERRUPTED),
            _ => Failure::new(error),
        })?;
        if let Some(fault) = run.ending.fault(limits, workload.answer.len()) {
            return Err(self.wrong(what, &fault.to_string(), None));
        }
        self.slowest = self.slowest.max(run.elapsed);
        match launcher::read(&run.stderr) {
            Some(Launched::Finished { cpu_seconds, peak_bytes }) => {
                self.check(&run.stdout, workload, what)?;
                Ok(Usage { cpu_seconds, wall: run.elapsed, peak_bytes })
            }
            Some(Launched::Crashed(status)) => {
                Err(self.wrong(what, &format!("crash: the program ended with {status}"), None))
            }
            Some(Launched::NotStarted(error)) => {
                Err(solution::cannot_start(self.command[0].as_ref(), error))
            }
            None => {
                Err(Failure::new("cannot time a program whose children write on after it ends"))
            }
        }
    }

    fn check(&self, output: &[u8], workload: &Workload, what: &str) -> Result<(), Failure> {
        if output == workload.answer {
            return Ok(());
        }
        let check = |whitespace| workload.checker.check_with(output, whitespace);
        check(self.args.whitespace).map_err(|fault| {
            let forgiving = Whitespace::ALL.iter().copied().find(|&level| check(level).is_ok());
            self.wrong(what, &fault.to_string(), forgiving)
        })
    }

    fn wrong(&self, what: &str, fault: &str, forgiving: Option<Whitespace>) -> Failure {
        let (command, args) = (typed(&self.command), self.args);
        let mut stress = format!("turnwise stress {}", args.problem);
        if let Some(size) = args.size {
            stress += &format!(" --size {size}");
        }
        if args.whitespace != Whitespace::Exact {
            stress += &format!(" --whitespace {}", args.whitespace.name());
        }
        let mut failure =
            Failure::new(format!("{command} fails on {what}, so it is not timed\n{fault}"));
        if let Some(level) = forgiving {
            failure = failure.with_note(&format!("--whitespace {} forgives this", level.name()));
        }
        let pointer =
            format!("to find the smallest input on which it fails:\n  {stress} -- {command}");
        failure.with_note(&pointer).with_status(FOUND)
    }
}

fn this_program() -> Result<OsString, Failure> {
    let path = env::current_exe();
    path.map(Into::into).map_err(|error| Failure::new(format!("cannot find turnwise: {error}")))
}
