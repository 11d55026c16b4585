//! Runs the fuzz targets, measures their inputs, and shows that they catch planted bugs.

#![forbid(unsafe_code)]

mod bugs;
mod fuzzer;
mod mix;
mod planted;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::bail;
use clap::{Parser, Subcommand};
use turnwise_fuzz_harness::{Body, TARGETS, Target};

use fuzzer::Sanitizer;

type Result<T = ()> = anyhow::Result<T>;

/// Runs turnwise's fuzz targets. All but `mix` need cargo-fuzz and a C++ compiler.
#[derive(Parser)]
#[command(name = "campaign")]
struct Cli {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Run every target a fixed number of times from a fixed seed, as CI does
    Smoke,
    /// Fuzz for a while, and keep what is learnt in fuzz/corpus
    Run {
        /// The targets [default: all]
        #[arg(value_parser = target)]
        targets: Vec<Target>,
        /// The time for each target
        #[arg(long, default_value_t = 600)]
        seconds: u32,
        /// Use AddressSanitizer, and so the nightly toolchain
        #[arg(long)]
        address: bool,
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

fn main() -> ExitCode {
    let outcome = match Cli::parse().task {
        Task::Smoke => smoke(),
        Task::Run { targets, seconds, address } => {
            let sanitizer = if address { Sanitizer::Address } else { Sanitizer::None };
            run(if targets.is_empty() { TARGETS } else { &targets }, seconds, sanitizer)
        }
        Task::Mix { corpus } => mix::print(corpus),
        Task::Planted { names, scratch } => {
            planted::run(&names, &scratch.unwrap_or_else(|| root().join("target/fuzz/planted")))
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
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

/// The folder `fuzz/KIND/TARGET`, which is made if it is missing.
fn folder(kind: &str, target: Target) -> Result<PathBuf> {
    let folder = root().join("fuzz").join(kind).join(target.name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

fn smoke() -> Result {
    let binaries = fuzzer::build(root(), Sanitizer::None, None)?;
    for &target in TARGETS {
        let runs = if matches!(target.body, Body::Engines(_)) { 1_500 } else { 20_000 };
        let corpus = fuzzer::empty_folder(&root().join("target/fuzz/smoke"))?;
        let mut fuzzer = fuzzer::command(&binaries, target, &root().join("fuzz/artifacts"))?;
        fuzzer.args([corpus, folder("seeds", target)?]);
        let output = fuzzer.args(["-seed=1", &format!("-runs={runs}"), "-verbosity=0"]).output()?;
        if !output.status.success() {
            let log = String::from_utf8_lossy(&output.stderr);
            bail!("{} has a finding\n{log}", target.name);
        }
        println!("{}: no finding in {runs} runs", target.name);
    }
    Ok(())
}

fn run(targets: &[Target], seconds: u32, sanitizer: Sanitizer) -> Result {
    let binaries = fuzzer::build(root(), sanitizer, None)?;
    for &target in targets {
        let mut fuzzer = fuzzer::command(&binaries, target, &root().join("fuzz/artifacts"))?;
        fuzzer.args([folder("corpus", target)?, folder("seeds", target)?]);
        fuzzer.args([&format!("-max_total_time={seconds}"), "-print_final_stats=1"]);
        if !fuzzer.status()?.success() {
            bail!("{} has a finding", target.name);
        }
    }
    Ok(())
}
