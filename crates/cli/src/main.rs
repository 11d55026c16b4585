//! The `turnwise` command.

mod args;
mod batch;
mod commands;
mod failure;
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
  turnwise solve mazes.in            Answer as the judge expects
  turnwise solve --route < mazes.in  Also print the moves
  turnwise help solve                Everything about one command";

/// Exact shortest routes through grid mazes in which the heading matters
#[derive(Parser)]
#[command(name = "turnwise", version, propagate_version = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Args),
    Show(commands::show::Args),
    Route(commands::route::Args),
    Distances(commands::distances::Args),
    Generate(commands::generate::Args),
    Stress(commands::stress::Args),
    Check(commands::check::Args),
    Validate(commands::validate::Args),
    Suite(commands::suite::Args),
    Completions(commands::completions::Args),
    Man(commands::man::Args),
}

fn main() -> ExitCode {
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
