//! Runs one finding again, with no fuzzer.

use std::fs;
use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, anyhow, ensure};
use turnwise::Engine;
use turnwise_differential::{Asks, Tester, transcript};
use turnwise_fuzz_harness::{Body, Target};

use crate::{Only, Result};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The mazes of a report, the judge's input, or a fuzzer's input; `-` is standard input
    file: PathBuf,
    /// Take the file as an input of this fuzz target [default: the name of its folder, if a target's]
    #[arg(long, value_name = "NAME", value_parser = crate::target)]
    target: Option<Target>,
    #[command(flatten)]
    only: Only,
}

pub(crate) fn run(args: &Args) -> Result {
    let mut bytes = Vec::new();
    if args.file.as_os_str() == "-" {
        io::stdin().read_to_end(&mut bytes)?;
    } else {
        bytes =
            fs::read(&args.file).with_context(|| format!("cannot read {}", args.file.display()))?;
    }
    let of_folder =
        || Target::named(args.file.canonicalize().ok()?.parent()?.file_name()?.to_str()?);
    let queries = match args.target.or_else(of_folder) {
        Some(Target { body: Body::Parser(parse), name }) => {
            parse(&bytes);
            println!("{name} passes it");
            return Ok(());
        }
        Some(target) => target.queries(&bytes),
        None => transcript::read(&String::from_utf8_lossy(&bytes))
            .map_err(|fault| anyhow!("{fault}\nIf this is a fuzzer's input, name its --target"))?,
    };

    let engines = args.only.engine.map_or(Engine::ALL.to_vec(), |engine| vec![engine]);
    // A fault may need a certain number of searches before it, so every mode has its own solver.
    let modes = [Asks::Cost, Asks::Route, Asks::Both].map(|asks| [(asks, false), (asks, true)]);
    let mut tester = Tester::of_engines(&engines, &args.only.isas()?, modes.as_flattened());
    queries.iter().try_for_each(|query| tester.check(query.clone())).map_err(anyhow::Error::msg)?;
    ensure!(tester.taken() > 0, "no engine took any of the {} queries", queries.len());
    println!("All {} answers to the {} queries are right", tester.taken(), queries.len());
    Ok(())
}
