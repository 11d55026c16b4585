//! `turnwise bench`

mod chart;
mod launcher;
mod measure;
mod program;
mod report;
mod results;
mod turns;
mod workload;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use turnwise_formats::Problem;
use turnwise_generators::Size;
use turnwise_judge::Whitespace;
use turnwise_timing::Verdict;

use crate::failure::Failure;
use crate::solution::{FOUND, seconds};
use crate::{args, file, output, picture};

const AFTER_HELP: &str = "\
Exit status:
  0 timed, 1 a wrong answer or surely slower than the baseline, 2 bad usage or a command cannot be
  started, 130 interrupted.

Examples:
  turnwise bench monocycle -- ./solution
  turnwise bench abbott --size 100x100 -o chart.svg -- python3 solution.py
  turnwise bench monocycle --family sealed --baseline ./old -- ./new";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Which problem COMMAND solves
    #[arg(value_parser = args::problem(), ignore_case = true)]
    problem: Problem,

    /// A family to time, as `generate --list` names it; may be repeated [default: all but mixed]
    #[arg(long = "family", value_name = "NAME", value_delimiter = ',')]
    families: Vec<String>,

    /// The size of every maze [default: the judge's largest]
    #[arg(long, value_name = "ROWSxCOLS")]
    size: Option<Size>,

    /// An earlier program to take turns with. Quote it whole if it has arguments
    #[arg(long, value_name = "COMMAND", value_parser = OsStringValueParser::new().try_map(words))]
    baseline: Option<Words>,

    /// How much slower than the baseline COMMAND may be
    #[arg(long, value_name = "PERCENT", default_value = "10", value_parser = percent)]
    #[arg(requires = "baseline", allow_negative_numbers = true)]
    limit: f64,

    /// About how long to take at most
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    time: Duration,

    /// Which wrong white space to forgive
    #[arg(long, value_name = "WHICH", default_value = "exact", value_parser = args::whitespace())]
    whitespace: Whitespace,

    /// How to print the results
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Also draw the times, in this SVG file
    #[arg(short, long, value_name = "CHART.svg", value_parser = picture::path_ending_in(&["svg"]))]
    output: Option<PathBuf>,

    /// Run COMMAND once and report what it used, for `bench` itself
    #[arg(long, hide = true)]
    launch: bool,

    /// The solution and its arguments. It is run without a shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A table for a terminal
    Text,
    /// The same for a README or a pull request
    Markdown,
    /// One object, in seconds and bytes
    Json,
}

/// A program and its arguments. The name keeps clap from taking it for a repeated option.
type Words = Vec<OsString>;

/// The path of a program, or else words as a shell splits them.
fn words(command: OsString) -> Result<Words, &'static str> {
    if Path::new(&command).is_file() {
        return Ok(vec![command]);
    }
    let words = command.to_str().and_then(shlex::split).filter(|words| !words.is_empty());
    let words = words.ok_or("expected a program and its arguments, with every quote closed")?;
    Ok(words.into_iter().map(Into::into).collect())
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent.filter(|it| (0.0..f64::INFINITY).contains(it)).ok_or("expected a percentage, 0 or more")
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    if args.launch {
        return launcher::launch(&args.command);
    }
    let results = measure::all(args)?;
    // The chart comes first, in case the reader of the results leaves.
    let drawn = args.output.iter().try_for_each(|path| file::write(path, &chart::draw(&results)));
    let printed = output::print(|out| report::write(out, &results, args.format));
    let written = drawn.and(printed);
    match results.verdict() {
        Some(Verdict::Fail) => {
            Err(written.err().unwrap_or(Failure::silent(FOUND)).with_status(FOUND))
        }
        _ => written,
    }
}
