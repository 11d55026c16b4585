//! `cargo figures`: times the catalogue and prints it as tables, or rewrites the figures in `docs/`.

#![forbid(unsafe_code)]

mod chart;
mod measure;
mod page;
mod ratio;
mod run;
mod table;
mod tables;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Parser;
use regex_lite::Regex;
use turnwise_benches::{Suite, Workload, catalogue, from_file};

use crate::run::Run;

const EXAMPLES: &str = "\
Examples:
  cargo figures '^solve/.*/25x25/'                    Every contender at the judge's size
  cargo figures ^solve --skip 'pathfinding|reference' Every engine and the flat BFS
  TURNWISE_MAPS=~/maps cargo figures '^(map|table)'   Your own MovingAI maps
  cargo figures --input slow.in                       Your own mazes
  cargo figures --docs                                Everything, into docs/";

/// Time every engine and peer in one run, and print the tables
#[derive(Parser)]
#[command(name = "cargo figures", bin_name = "cargo figures", after_help = EXAMPLES)]
struct Args {
    /// Only benchmarks whose name, task/shape/variant/contender, matches this regular expression
    filter: Option<Regex>,

    /// Leave out benchmarks whose name matches this regular expression
    #[arg(long, value_name = "REGEX")]
    skip: Option<Regex>,

    /// Rewrite docs/figures.md, its charts and its data instead of printing; refuses a noisy run
    #[arg(long)]
    docs: bool,

    /// Time this file instead: the judge's input, or what `cargo campaign slowest` saved
    #[arg(long, value_name = "FILE", conflicts_with = "docs")]
    input: Option<PathBuf>,

    /// Keep the timings in this file [default: target/figures.tsv]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Time nothing, and use the timings that an earlier run saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["filter", "skip", "save", "input"])]
    load: Option<PathBuf>,

    /// Time again the rows of a saved run that cannot be trusted, and update its file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["filter", "skip", "save", "load"])]
    retry: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace")?;
    let run = match &args.load {
        Some(path) => load(path)?,
        None => measure(&args, &root.join("target/figures.tsv"))?,
    };
    if args.docs {
        page::files(&run)?
            .iter()
            .try_for_each(|(name, text)| write(&root.join("docs").join(name), text))
    } else {
        Ok(io::stdout().write_all(tables::everything(&run).as_bytes())?)
    }
}

fn load(path: &Path) -> anyhow::Result<Run> {
    let text = fs::read_to_string(path).map_err(anyhow::Error::from);
    text.and_then(|text| text.parse()).with_context(|| format!("cannot read {}", path.display()))
}

fn measure(args: &Args, usual_file: &Path) -> anyhow::Result<Run> {
    let run = if let Some(path) = &args.retry {
        let mut run = load(path)?;
        measure::retry(&mut run, || workloads(args))?;
        run
    } else {
        measure::all(|| workloads(args))?
    };
    let file = args.retry.as_deref().or(args.save.as_deref()).unwrap_or(usual_file);
    write(file, &run.to_string())?;
    eprintln!("The timings are in {}", file.display());
    Ok(run)
}

fn workloads(args: &Args) -> anyhow::Result<Vec<Workload>> {
    let mut workloads = match &args.input {
        Some(path) => vec![from_file(path)?],
        None => catalogue(Suite::Full)?,
    };
    for workload in &mut workloads {
        workload.contenders.retain(|contender| {
            let name = format!("{}/{}", workload.id, contender.name);
            let matches = |pattern: &Regex| pattern.is_match(&name);
            args.filter.as_ref().is_none_or(matches) && !args.skip.as_ref().is_some_and(matches)
        });
    }
    workloads.retain(|workload| !workload.contenders.is_empty());
    ensure!(!workloads.is_empty(), "no benchmark matches; a name looks like solve/open/25x25/auto");
    Ok(workloads)
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
