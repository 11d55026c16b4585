//! Runs the fuzz targets, measures their inputs, and shows that they catch planted bugs.

#![forbid(unsafe_code)]

mod bugs;
mod compile;
mod fuzzer;
mod mix;
mod planted;
mod replay;
mod run;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::{Parser, Subcommand};
use turnwise::{Engine, Isa, Solver};
use turnwise_fuzz_harness::{TARGETS, Target};

type Result<T = ()> = anyhow::Result<T>;

/// Runs turnwise's fuzz targets. `smoke`, `run` and `planted` need cargo-fuzz and a C++ compiler.
#[derive(Parser)]
#[command(name = "cargo campaign", bin_name = "cargo campaign")]
struct Cli {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Run every target a fixed number of times from a fixed seed, as CI does
    Smoke,
    /// Fuzz for a while, and keep what is learnt in fuzz/corpus
    Run(run::Args),
    /// Put a finding to the engines again, and fail if it still shows a fault
    Replay(replay::Args),
    /// Search for the inputs on which `auto` is furthest behind another engine or a peer
    #[command(disable_help_flag = true)]
    Slowest {
        #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
        args: Vec<OsString>,
    },
    /// Print what kinds of case the engine targets build
    Mix {
        /// Measure fuzz/corpus instead of random bytes
        #[arg(long)]
        corpus: bool,
    },
    /// Plant bugs in a copy of the solver, one at a time, and time how soon each is caught
    Planted {
        /// The bugs [default: all]
        names: Vec<String>,
        /// Keep the copy and its build here [default: target/fuzz/planted]
        #[arg(long, value_name = "FOLDER")]
        scratch: Option<PathBuf>,
    },
}

#[derive(Clone, Copy, clap::Args)]
struct Only {
    /// Test this engine alone
    #[arg(long, value_name = "NAME")]
    engine: Option<Engine>,
    /// Test on this instruction set alone
    #[arg(long, value_name = "NAME")]
    isa: Option<Isa>,
}

impl Only {
    fn isas(self) -> Result<Vec<Isa>> {
        let Some(isa) = self.isa else { return Ok(Isa::available().collect()) };
        Ok(vec![Solver::new().with_isa(isa)?.isa()])
    }
}

fn main() -> ExitCode {
    compile::wrap_rustc().unwrap_or_else(|| perform(Cli::parse().task)).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn perform(task: Task) -> Result<ExitCode> {
    match task {
        Task::Smoke => run::smoke()?,
        Task::Run(args) => run::run(&args)?,
        Task::Replay(args) => replay::run(&args)?,
        Task::Slowest { args } => return slowest(&args),
        Task::Mix { corpus } => mix::print(corpus)?,
        Task::Planted { names, scratch } => {
            planted::run(&names, &scratch.unwrap_or_else(|| root().join("target/fuzz/planted")))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Timing needs the release build and the peers, so this search is a program of `benches`.
fn slowest(args: &[OsString]) -> Result<ExitCode> {
    let mut cargo = Command::new("cargo");
    cargo.args(["run", "--release", "--package", "turnwise-benches", "--bin", "slowest", "--"]);
    let status = cargo.args(args).status()?;
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

fn target(name: &str) -> std::result::Result<Target, String> {
    Target::named(name).ok_or_else(|| {
        let names: Vec<_> = TARGETS.iter().map(|target| target.name).collect();
        format!("the targets are {}", names.join(", "))
    })
}

/// The top of the workspace.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is fuzz/campaign")
}
