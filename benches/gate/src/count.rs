//! Instructions and peak heap, which repeat from run to run, by valgrind.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::benchmark::Benchmark;
use crate::row::{Cause, Metric, Row};
use crate::side::Build;
use crate::tools;
use crate::valgrind::{self, Profile};

/// How many of the functions that grew are named.
const CULPRITS: usize = 3;

/// Two rows for each benchmark. The base's files are kept beside its programs, for the next run.
pub(crate) fn rows(
    benchmarks: &[Benchmark],
    builds: &[Build; 2],
    new_folder: &Path,
    limit: f64,
) -> Result<Vec<Row>> {
    let folders = [builds[0].0.join("counts"), tools::empty_folder(new_folder)?];
    fs::create_dir_all(&folders[0])?;
    let measure = |benchmark: &Benchmark| {
        let side = |side: usize| {
            let counts = || Counts::of(benchmark, &builds[side], &folders[side]);
            benchmark.on[side].then(counts).transpose()
        };
        let rows = side(0).and_then(|base| compare(benchmark, base, side(1)?, limit));
        rows.with_context(|| format!("cannot measure {}", benchmark.name))
    };

    let (pending, done) = (Mutex::new(benchmarks.iter().enumerate()), Mutex::new(Vec::new()));
    let progress = tools::progress(benchmarks.len());
    let next = || pending.lock().expect("no worker panics").next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((index, benchmark)) = next() {
                    let rows = measure(benchmark);
                    done.lock().expect("no worker panics").push((index, rows));
                    progress.inc(1);
                }
            });
        }
    });
    progress.finish_and_clear();
    let mut done = done.into_inner().expect("no worker panics");
    done.sort_by_key(|&(index, _)| index);
    Ok(done.into_iter().map(|(_, rows)| rows).collect::<Result<Vec<_>>>()?.concat())
}

fn compare(
    benchmark: &Benchmark,
    base: Option<Counts>,
    new: Option<Counts>,
    limit: f64,
) -> Result<Vec<Row>> {
    let row = |metric, count: fn(&Counts) -> u64| {
        Row::counted(&benchmark.name, metric, [&base, &new].map(|it| it.as_ref().map(count)), limit)
    };
    let mut instructions = row(Metric::Instructions, |counts| counts.profile.total());
    let mut heap = row(Metric::Heap, |counts| counts.heap);
    if let Some((base, new)) = base.zip(new) {
        let must_agree = benchmark.invocation.as_ref().is_some_and(|it| it.has_one_output);
        let files = |ending| [&base, &new].map(|counts| file(&counts.stem, ending));
        let [was, is] = files("out");
        ensure!(
            !must_agree || fs::read(&was)? == fs::read(&is)?,
            "the two sides print different answers, in {} and {}",
            was.display(),
            is.display()
        );
        let mut functions = new.profile.growth_over(&base.profile);
        functions.truncate(CULPRITS);
        instructions.blame(Cause { functions, files: files("callgrind") });
        if benchmark.invocation.is_some() {
            heap.blame(Cause { functions: Vec::new(), files: files("massif") });
        }
    }
    Ok(vec![instructions, heap])
}

struct Counts {
    profile: Profile,
    heap: u64,
    /// The path of its files, less their endings.
    stem: PathBuf,
}

impl Counts {
    /// Runs the benchmark, unless `folder` has its files.
    fn of(benchmark: &Benchmark, build: &Build, folder: &Path) -> Result<Self> {
        let stem = folder.join(benchmark.name.replace('/', "_"));
        let is_command = benchmark.invocation.is_some();
        let valgrind = |tool: &str, flags: &[&str]| {
            let mut valgrind = Command::new("valgrind");
            valgrind.args(["--quiet", &format!("--tool={tool}")]).args(flags);
            valgrind.arg(format!("--{tool}-out-file={}", file(&stem, tool).display()));
            tools::output(valgrind.args(benchmark.words(build, "count")))
        };
        // The output is written last, so that an interrupted run leaves no result.
        if !file(&stem, "out").exists() {
            let mut flags = vec!["--compress-strings=no", "--compress-pos=no"];
            if is_command {
                valgrind("massif", &["--peak-inaccuracy=0.5", "--depth=8"])?;
            } else {
                flags.push("--toggle-collect=probe::timed_part");
            }
            fs::write(file(&stem, "out"), valgrind("callgrind", &flags)?)?;
        }
        let read = |ending| fs::read_to_string(file(&stem, ending));
        let heap = match is_command {
            true => valgrind::peak_heap(&read("massif")?),
            false => read("out")?.trim().parse().ok(),
        };
        let profile = Profile::parse(&read("callgrind")?);
        ensure!(profile.total() > 0, "no instruction was counted; were symbols stripped?");
        Ok(Self { profile, heap: heap.context("its peak heap was not reported")?, stem })
    }
}

fn file(stem: &Path, ending: &str) -> PathBuf {
    format!("{}.{ending}", stem.display()).into()
}
