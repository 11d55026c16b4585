//! `cargo gate`: fails if the working tree runs more instructions than a git revision does.
//!
//! Both sides are copied to the same folder under `target/` and built there. So the working tree is
//! only read, equal sources give equal binaries, and dependencies are compiled once.

#![forbid(unsafe_code)]

mod compare;
mod counts;
mod snapshot;
mod tools;

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use crate::compare::Comparison;
use crate::counts::Counts;
use crate::snapshot::Repository;

const AFTER_HELP: &str = "\
Exit status: 0 passed, 1 a benchmark got worse, 2 nothing could be compared.

Examples:
  cargo gate         Uncommitted changes, against the last commit
  cargo gate main    This branch, against main";

/// Compare the instruction counts of the working tree with those of a git revision
#[derive(Parser)]
#[command(name = "cargo gate", bin_name = "cargo gate", after_help = AFTER_HELP)]
struct Args {
    /// The revision to compare with
    #[arg(default_value = "HEAD")]
    revision: String,

    /// Fail when a benchmark is worse by more than this
    #[arg(long, value_name = "PERCENT", default_value = "3", value_parser = percent)]
    limit: f64,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..f64::INFINITY).contains(number))
        .ok_or("expected a number, 0 or more")
}

fn main() -> ExitCode {
    match run(&Args::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(1),
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &Args) -> Result<bool> {
    let environment = tools::check()?;
    let repository = Repository::around(Path::new("."))?;
    let commit = repository.resolve(&args.revision)?;
    let home = repository.root().join("target/gate");
    fs::create_dir_all(&home).with_context(|| format!("cannot create {}", home.display()))?;
    // Two gates at once would build each other's sources.
    let lock = File::create(home.join("lock"))?;
    lock.lock()?;

    let base = base_counts(&repository, &commit, &home, &environment)
        .with_context(|| format!("cannot measure {}", args.revision))?;
    eprintln!("Measuring the working tree");
    repository.copy_working_tree(&home.join("source"))?;
    let current = Counts::measure(&home).context("cannot measure the working tree")?;

    let comparison = Comparison::new(&base, &current, args.limit)?;
    write!(io::stdout(), "{comparison}")?;
    Ok(comparison.passes())
}

/// A commit's counts depend only on it and on the environment, so they are kept.
fn base_counts(
    repository: &Repository,
    commit: &str,
    home: &Path,
    environment: &str,
) -> Result<Counts> {
    let mut hasher = DefaultHasher::new();
    environment.hash(&mut hasher);
    let kept = home.join(format!("{commit}-{:016x}.json", hasher.finish()));
    if let Some(counts) = Counts::load(&kept) {
        return Ok(counts);
    }
    eprintln!("Measuring {commit}");
    repository.copy_commit(commit, &home.join("source"))?;
    let counts = Counts::measure(home)?;
    counts.save(&kept)?;
    Ok(counts)
}
