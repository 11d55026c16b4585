//! Processor time, which sees caches, branches and AVX-512, but never repeats exactly.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use turnwise_timing::Comparison;
use wait4::Wait4;

use crate::benchmark::Benchmark;
use crate::row::Row;
use crate::side::Build;
use crate::tools;

/// A benchmark that is still undecided after this many turns of each side is too noisy.
const MOST_PAIRS: usize = 128;

/// A row for each benchmark that both sides have.
pub(crate) fn rows(
    benchmarks: &[Benchmark],
    [base, new]: &[Build; 2],
    scratch: &Path,
    limit: f64,
) -> Result<Vec<Row>> {
    // A program that has just been written starts sooner than one read back from the disk.
    let builds = [base.copy_to(&scratch.join("old"))?, new.copy_to(&scratch.join("new"))?];
    let progress = tools::progress(benchmarks.len());
    let shared = progress.wrap_iter(benchmarks.iter()).filter(|it| it.on == [true; 2]);
    let row = |benchmark: &Benchmark| {
        let mut comparison = Comparison::default();
        comparison
            .settle(limit, MOST_PAIRS, |side| seconds(benchmark, &builds[side as usize]))
            .with_context(|| format!("cannot time {}", benchmark.name))?;
        Ok(Row::timed(&benchmark.name, &comparison, limit))
    };
    let rows = shared.map(row).collect();
    progress.finish_and_clear();
    rows
}

/// Every turn is a new process, so that the luck of its addresses is noise and not a bias.
fn seconds(benchmark: &Benchmark, build: &Build) -> Result<f64> {
    let words = benchmark.words(build, "time");
    let mut program = Command::new(&words[0]);
    program.args(&words[1..]);
    if benchmark.invocation.is_none() {
        return Ok(tools::output(&mut program)?.trim().parse()?);
    }
    let ending = program.stdout(Stdio::null()).spawn()?.wait4()?;
    ensure!(ending.status.success(), "the command failed ({})", ending.status);
    Ok((ending.rusage.utime + ending.rusage.stime).as_secs_f64())
}
