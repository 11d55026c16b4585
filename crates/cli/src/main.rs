//! The `turnwise` command.

#![forbid(unsafe_code)]

mod args;
mod batch;
mod commands;
mod failure;
mod file;
mod input;
mod kattis;
mod map;
mod output;
mod picture;
mod progress;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  turnwise solve mazes.in                        Answer as the judge expects
  turnwise show mazes.in -o maze.svg             Draw a maze and its route
  turnwise stress monocycle -- ./my-solution     Find the smallest maze that it gets wrong
  turnwise route city.map --from 3,4 --to 90,70  Route across a MovingAI map
  turnwise help solve                            Everything about one command";

/// Exact shortest routes through grid mazes in which the heading matters
#[derive(Parser)]
#[command(name = "turnwise", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's arguments are built, since a run can be over in a millisecond.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Solve The Monocycle (UVa 10047) or Abbott's Revenge (UVa 816)
    ///
    /// Reads the judge's input, detects the problem, and prints each answer as soon as it is known.
    Solve(commands::solve::Args),
    /// Draw a maze and its route: in the terminal, as SVG or as PNG
    Show(commands::show::Args),
    /// Find cheapest routes on a MovingAI map, when turning takes time
    Route(commands::route::Args),
    /// Tabulate the cost to a goal from every square and heading of a MovingAI map
    Distances(commands::distances::Args),
    /// Write random or worst-case mazes in the judge's format
    Generate(commands::generate::Args),
    /// Run a solution until it fails, and show the smallest failing input
    Stress(commands::stress::Args),
    /// Judge an output, and name its first fault
    Check(commands::check::Args),
    /// Check that an input has the judge's format and limits, to the byte
    Validate(commands::validate::Args),
    /// Write a set of tests with answers, as NAME.in and NAME.out
    Suite(commands::suite::Args),
    /// Print a completion script for a shell
    Completions(commands::completions::Args),
    /// Print a manual page, or write them all to a folder
    Man(commands::man::Args),
}

fn main() -> ExitCode {
    // Other threads would wait for ever on one that has panicked.
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report_panic(panic);
        std::process::abort();
    }));
    run().map_or_else(|failure| failure.report().into(), |()| ExitCode::SUCCESS)
}

fn run() -> Result<(), Failure> {
    match Cli::try_parse().map_err(|error| usage(&error))?.command {
        Command::Solve(args) => commands::solve::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Route(args) => commands::route::run(&args),
        Command::Distances(args) => commands::distances::run(&args),
        Command::Generate(args) => commands::generate::run(&args),
        Command::Stress(args) => commands::stress::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Validate(args) => commands::validate::run(&args),
        Command::Suite(args) => commands::suite::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
        Command::Man(args) => commands::man::run(&args),
    }
}

/// `check` has its own exit status for bad usage.
fn usage(error: &clap::Error) -> Failure {
    let failure = Failure::usage(error);
    let is_check = std::env::args_os().nth(1).is_some_and(|command| command == "check");
    if is_check && error.use_stderr() {
        return failure.with_status(commands::check::CANNOT_JUDGE);
    }
    failure
}
