//! `turnwise show`: draws one case and its route.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use turnwise::Solver;
use turnwise_formats::{Case, Problem, printable};

use crate::failure::Failure;
use crate::hint::Content;
use crate::input::Input;
use crate::progress::Progress;
use crate::{args, output, picture};

const EXAMPLES: &str = "\
Examples:
  turnwise show mazes.in                      Draw the first case in the terminal
  turnwise show mazes.in --case 3 -o ride.png Draw the third as an image
  turnwise show mazes.in --shade -o ride.svg  Also show how the search spreads";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The judge's input [default: standard input]
    file: Option<PathBuf>,

    /// Which case to draw, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = args::count::<NonZeroU64>)]
    case: Option<NonZeroU64>,

    /// Which problem the input holds [default: detected]
    #[arg(long, value_parser = args::problem(), ignore_case = true)]
    problem: Option<Problem>,

    /// Shade each square by the time at which a search from the start first reaches it
    #[arg(long)]
    shade: bool,

    /// Write FILE.svg or FILE.png, and not to the terminal
    #[arg(short, long, value_name = "FILE", value_parser = picture::path_ending_in(&["svg", "png"]))]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<(), Failure> {
    let number = args.case.map_or(1, NonZeroU64::get);
    let case = read_case(args, number)?;

    let progress = Progress::new("drawing", None);
    picture::of_case(&case, number, |mut picture| {
        if args.shade {
            picture = picture.shaded(&mut Solver::new())?;
        }
        if let Some(path) = &args.output {
            return picture::save(&picture, path);
        }
        let text = picture.text(picture::terminal());
        drop(progress);
        output::print(|out| out.write_all(text.as_bytes()))
    })
}

fn read_case(args: &Args, number: u64) -> Result<Case, Failure> {
    let input = Input::open(args.file.as_deref())?;
    // Anything but a file may keep us waiting for a case that we do not need.
    let (name, may_look_ahead) = (input.name.clone(), input.len.is_some());
    let mut cases = input.cases(args.problem);
    let (mut count, mut last) = (0, None);
    while count < number {
        last = cases.next();
        let Some(Ok(_)) = last else { break };
        count += 1;
    }
    let has_more = args.case.is_none() && may_look_ahead && cases.next().is_some();
    for warning in cases.take_warnings() {
        output::note(warning.in_file(&name));
    }
    if has_more {
        output::note(format!("note: {} goes on; choose a case with --case", printable(&name)));
    }
    let missing = || format!("there is no case {number}: {} has {count}", printable(&name));
    last.ok_or_else(|| Failure::new(missing()))?
        .map_err(|error| Content::Mazes.refused(&name, &error))
}
