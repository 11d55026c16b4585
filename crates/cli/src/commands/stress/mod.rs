//! `turnwise stress`

mod report;
mod save;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::time::Duration;

use turnwise_formats::Problem;
use turnwise_judge::{Finding, Report, Stress, StressError, Tally};

use crate::failure::Failure;
use crate::progress::Progress;
use crate::{args, output, picture, process};

const AFTER_HELP: &str = "\
Exit status:
  0 nothing found, 1 a finding, 2 bad usage or COMMAND cannot be started, 130 interrupted.

Examples:
  turnwise stress monocycle -- ./solution
  turnwise stress abbott --time 60 --out found -- python3 solution.py";

const FOUND: u8 = 1;
const INTERRUPTED: u8 = 130;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Which problem COMMAND solves
    #[arg(value_parser = args::problem(), ignore_case = true)]
    problem: Problem,

    /// The seed of the generated mazes [default: picked and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How long to search
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,

    /// Stop sooner, once this many cases have passed
    #[arg(long, value_name = "N", value_parser = args::count::<NonZeroU64>)]
    cases: Option<NonZeroU64>,

    /// Where to save failure.in, failure.ans, failure.got and failure.svg
    #[arg(long, value_name = "DIR", default_value = ".")]
    out: PathBuf,

    /// The wall time that COMMAND may take on one case, start-up included
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    time_limit: Duration,

    /// How much COMMAND may print beyond the length of the right answer
    #[arg(long, value_name = "BYTES", default_value_t = 1 << 20)]
    output_limit: usize,

    /// How long to shrink a failing input
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    shrink_time: Duration,

    /// The solution and its arguments. It is run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    seconds.filter(|it| !it.is_zero()).ok_or("expected a number of seconds above 0, such as 2.5")
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if args.out.exists() && !args.out.is_dir() {
        return Err(Failure::new(format!("--out {} is not a folder", output::shown(&args.out))));
    }
    let seed = args.seed.unwrap_or_else(args::any_seed);
    let Report { tally, finding, .. } = search(args, seed)?;
    match finding {
        None => output::print(|out| report::nothing_found(out, &tally, seed)),
        Some(finding) => {
            // The finding stands even if it cannot be saved or shown.
            let shown = present(args, &finding, &tally, seed);
            Err(shown.err().unwrap_or(Failure::silent(FOUND)).with_status(FOUND))
        }
    }
}

fn search(args: &Args, seed: u64) -> Result<Report, Failure> {
    // COMMAND has a process group of its own, which the terminal's Ctrl-C does not reach.
    let stop = process::catch_interrupts();

    let stress = Stress::new(args.problem, &args.command[0], &args.command[1..])
        .seed(seed)
        .time(args.time)
        .max_cases(args.cases.map_or(u64::MAX, NonZeroU64::get))
        .time_limit(args.time_limit)
        .output_limit(args.output_limit)
        .shrink_time(args.shrink_time);
    let millis = |time: Duration| u64::try_from(time.as_millis()).unwrap_or(u64::MAX);
    let progress = Progress::new("stress", Some(millis(args.time)));
    let mut passed = Tally::default();
    let result = stress.run(stop, |phase, tally| {
        progress.advance(millis(tally.elapsed) - millis(passed.elapsed));
        progress.describe(|| format!("{phase}; {} passed", tally.cases()));
        passed = *tally;
    });
    result.map_err(|error| match error {
        StressError::Interrupted => {
            Failure::new(format!("interrupted after {}", report::tried(&passed, seed)))
                .with_status(INTERRUPTED)
        }
        StressError::CannotStart(error) => cannot_start(args.command[0].as_ref(), &error),
        other => Failure::new(other),
    })
}

fn cannot_start(program: &Path, error: &io::Error) -> Failure {
    let name = output::shown(program);
    let hint = if program.is_file() && program.components().count() == 1 {
        format!("; for the file in this folder, write ./{name}")
    } else if name.contains(' ') && !program.exists() {
        "; no shell is used, so give the program and each argument as a word of its own".to_owned()
    } else {
        String::new()
    };
    Failure::new(format!("cannot start {name}: {error}{hint}"))
}

fn present(args: &Args, finding: &Finding, tally: &Tally, seed: u64) -> Result<(), Failure> {
    let index = finding.fault.case().unwrap_or(finding.cases.len() - 1);
    let (drawing, svg) = picture::of_case(&finding.cases[index], index as u64 + 1, |picture| {
        Ok((picture.text(picture::terminal()), picture.svg()))
    })?;
    let contents = [
        ("in", &finding.input),
        ("ans", &finding.answer),
        ("got", &finding.output),
        ("svg", &svg.into()),
    ];
    let saved = save::save(&args.out, &contents.map(|(extension, bytes)| (extension, &bytes[..])));

    output::print(|out| {
        report::finding(out, finding, &drawing)?;
        writeln!(out, "Found after {}.", report::tried(tally, seed))?;
        saved.as_ref().map_or(Ok(()), |files| report::reproduce(out, &args.command, files))
    })?;
    saved.map(drop)
}
