//! `turnwise validate`

use std::path::PathBuf;

use turnwise_formats::{Problem, ReadError, counted};

use crate::failure::Failure;
use crate::input::Input;
use crate::{args, kattis, output};

const AFTER_HELP: &str = "\
Exit status:
  0 valid, 3 invalid, 2 bad usage or an unreadable file. With --kattis: 42 valid, 43 invalid.

Examples:
  turnwise validate monocycle mazes.in
  turnwise validate abbott --kattis < mazes.in";

const INVALID: u8 = 3;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Which problem the input is for
    #[arg(value_parser = args::problem(), ignore_case = true)]
    problem: Problem,

    /// The input [default: standard input]
    file: Option<PathBuf>,

    /// Exit as a Kattis input validator does
    #[arg(long)]
    kattis: bool,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let input = Input::open(args.file.as_deref())?;
    let name = input.name.clone();
    let cases = turnwise_judge::validate(args.problem, input).map_err(|error| {
        let failure = Failure::input(&name, &error);
        match error {
            ReadError::Input(_) if args.kattis => failure.with_status(kattis::REJECTED),
            ReadError::Input(_) => failure.with_status(INVALID),
            _ => failure,
        }
    })?;
    output::note(format!("valid: {}", counted(cases as u64, "case")));
    if args.kattis { Err(Failure::silent(kattis::ACCEPTED)) } else { Ok(()) }
}
