//! `cargo figures`: times the catalogue and prints it as tables, or rewrites the figures in `docs/`.

#![forbid(unsafe_code)]

mod chart;
mod measure;
mod page;
mod ratio;
mod run;
mod table;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::Parser;
use regex_lite::Regex;
use turnwise_benches::{Suite, catalogue};

use crate::run::Run;

const EXAMPLES: &str = "\
Examples:
  cargo figures '^solve/.*/25x25/'                    Every contender at the judge's size
  cargo figures ^solve --skip 'pathfinding|reference' Every engine and the flat BFS
  TURNWISE_MAPS=~/maps cargo figures '^(map|table)'   Your own MovingAI maps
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

    /// Rewrite docs/figures.md and docs/figures.svg instead of printing
    #[arg(long)]
    docs: bool,

    /// Keep the timings in this file [default: target/figures.tsv]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Time nothing, and use the timings that an earlier run saved
    #[arg(long, value_name = "FILE", conflicts_with_all = ["filter", "skip", "save"])]
    load: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace")?;
    let run = if let Some(path) = &args.load {
        let text = fs::read_to_string(path).map_err(anyhow::Error::from);
        text.and_then(|text| text.parse())
            .with_context(|| format!("cannot read {}", path.display()))?
    } else {
        let run = measure(&args)?;
        write(&args.save.unwrap_or_else(|| root.join("target/figures.tsv")), &run.to_string())?;
        run
    };
    if args.docs {
        write(&root.join("docs/figures.svg"), &chart::draw(&run))?;
        write(&root.join("docs/figures.md"), &page::whole(&run))
    } else {
        Ok(io::stdout().write_all(page::tables(&run).as_bytes())?)
    }
}

fn measure(args: &Args) -> anyhow::Result<Run> {
    let mut workloads = catalogue(Suite::Full)?;
    for workload in &mut workloads {
        workload.contenders.retain(|contender| {
            let name = format!("{}/{}", workload.id, contender.name);
            let matches = |pattern: &Regex| pattern.is_match(&name);
            args.filter.as_ref().is_none_or(matches) && !args.skip.as_ref().is_some_and(matches)
        });
    }
    workloads.retain(|workload| !workload.contenders.is_empty());
    ensure!(!workloads.is_empty(), "no benchmark matches; a name looks like solve/open/25x25/auto");
    Ok(measure::all(workloads))
}

fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let written =
        path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
