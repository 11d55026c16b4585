//! Shares the time among the families, and lets the programs take turns on each.
//!
//! A turn is a run on a trivial maze and a run on many mazes. The difference in CPU time, over the
//! number of mazes, is one sample. Each turn has a start-up of its own, so that the noise in it
//! shows in the spread and does not shift every sample one way.

use std::time::{Duration, Instant};

use turnwise_formats::Problem;
use turnwise_generators::Size;
use turnwise_timing::{Comparison, Estimate, Side, Verdict};

use super::Args;
use super::program::{Program, Usage};
use super::results::{Change, Contender, Results, Row, Timing};
use super::workload::{Family, Workload};
use crate::failure::Failure;
use crate::process;
use crate::progress::Progress;
use crate::solution::typed;

/// The least CPU time that a run should spend on its mazes. Windows counts in steps of 16 ms.
const LEAST_WORK_SECONDS: f64 = if cfg!(windows) { 0.15 } else { 0.03 };

/// An input stops growing once a run takes this long, for a program that mostly waits.
const MOST_WAIT: Duration = Duration::from_millis(500);

/// Noise can make a run seem shorter than its start-up, and a ratio needs a time above zero.
const CLOCK_STEP_SECONDS: f64 = 1e-6;

const FEWEST_TURNS: usize = 2;
const MOST_TURNS: usize = 48;
const MOST_PAIRS: usize = 128;

pub(super) fn all(args: &Args) -> Result<Results, Failure> {
    let size = args.size.unwrap_or(match args.problem {
        Problem::Monocycle => Size::new(25, 25),
        Problem::Abbott => Size::new(9, 9),
    });
    let families = Family::named(args.problem, &args.families, size).map_err(Failure::new)?;
    let interrupted = process::catch_interrupts();
    let mut bench = Bench {
        trivial: Workload::trivial(args.problem),
        program: Program::new(args, &args.command, interrupted),
        baseline: args.baseline.as_ref().map(|words| Program::new(args, words, interrupted)),
        turnwise: Program::turnwise(args, interrupted)?,
        limit: args.limit,
    };

    let (started, count) = (Instant::now(), families.len());
    let progress = Progress::new("bench", Some(count as u64));
    let mut rows = Vec::new();
    for mut family in families {
        progress.describe(|| family.name.to_owned());
        let share = args.time.saturating_sub(started.elapsed()) / (count - rows.len()) as u32;
        rows.push(bench.row(&mut family, share)?);
        progress.advance(1);
    }

    let contender = |name: String, program: &Program| Contender {
        name,
        start_up: Estimate::quartiles(&program.start_ups).expect("every program has had a turn"),
    };
    let baseline = args.baseline.as_ref().zip(bench.baseline.as_ref());
    Ok(Results {
        problem: args.problem,
        size,
        limit: args.limit,
        program: contender(typed(&args.command), &bench.program),
        baseline: baseline.map(|(words, program)| contender(typed(words), program)),
        turnwise: contender("turnwise".to_owned(), &bench.turnwise),
        rows,
    })
}

struct Bench<'a> {
    trivial: Workload,
    program: Program<'a>,
    baseline: Option<Program<'a>>,
    turnwise: Program<'a>,
    limit: f64,
}

impl Bench<'_> {
    fn row(&mut self, family: &mut Family, share: Duration) -> Result<Row, Failure> {
        let (started, name) = (Instant::now(), family.name);
        let turns = Turns { trivial: &self.trivial, family: name, share };
        let mut rivals: Vec<_> =
            [&mut self.program].into_iter().chain(&mut self.baseline).collect();
        let theirs = turns.calibrate(&mut rivals, |mazes| family.workload(mazes))?;
        // turnwise goes round the same mazes more often, or its time would be lost in its start-up.
        let ours = turns.calibrate(&mut [&mut self.turnwise], |mazes| {
            family.repeated(theirs.distinct, mazes)
        })?;

        let [mut program, mut baseline, mut turnwise] = [(); 3].map(|()| Samples::default());
        let change = self.baseline.as_mut().map(|base| {
            compare(self.limit, started, share, |side| match side {
                Side::Base => baseline.add(&turns, base, &theirs),
                Side::New => program.add(&turns, &mut self.program, &theirs),
            })
        });
        let change = change.transpose()?;
        let most_turns = if change.is_some() { FEWEST_TURNS + 1 } else { MOST_TURNS };
        for turn in 0..most_turns {
            if turn >= FEWEST_TURNS && started.elapsed() >= share {
                break;
            }
            turnwise.add(&turns, &mut self.turnwise, &ours)?;
            if change.is_none() {
                program.add(&turns, &mut self.program, &theirs)?;
            }
        }
        let timed = "the program and turnwise always have a turn";
        Ok(Row {
            family: name,
            generate: family.command(theirs.distinct),
            program: program.timing(&theirs).expect(timed),
            baseline: baseline.timing(&theirs),
            turnwise: turnwise.timing(&ours).expect(timed),
            change,
        })
    }
}

/// Takes pairs of turns until the verdict is clear or the time is up. A slowdown that is likely,
/// but not yet sure, gets five times its `share`.
fn compare(
    limit: f64,
    started: Instant,
    share: Duration,
    mut turn: impl FnMut(Side) -> Result<f64, Failure>,
) -> Result<Change, Failure> {
    let (mut comparison, mut pairs) = (Comparison::default(), Estimate::FEWEST_SAMPLES);
    loop {
        let verdict = comparison.settle(limit, pairs, &mut turn)?;
        let ratio = comparison.ratio().expect("there are enough pairs");
        let is_likely = ratio.median > 1.0 + limit / 100.0;
        let has_time = match is_likely {
            true => pairs == Estimate::FEWEST_SAMPLES || started.elapsed() / 5 < share,
            // The next look takes as long as all before it.
            false => started.elapsed() < share / 2,
        };
        if verdict != Verdict::TooNoisy || pairs >= MOST_PAIRS || !has_time {
            return Ok(Change { ratio, verdict });
        }
        pairs *= 2;
    }
}

/// Turns on one family.
struct Turns<'a> {
    trivial: &'a Workload,
    family: &'a str,
    share: Duration,
}

impl Turns<'_> {
    /// What `workload` costs beyond the start-up, and what the start-up costs.
    fn take(&self, program: &mut Program, workload: &Workload) -> Result<[Usage; 2], Failure> {
        let start_up = program.run(self.trivial, "a trivial maze")?;
        program.start_ups.push(start_up.cpu_seconds);
        let whole = program.run(workload, &format!("the family {}", self.family))?;
        let work = Usage {
            cpu_seconds: (whole.cpu_seconds - start_up.cpu_seconds).max(CLOCK_STEP_SECONDS),
            wall: whole.wall.saturating_sub(start_up.wall),
            ..whole
        };
        Ok([work, start_up])
    }

    /// Grows an input until it keeps the slowest of `programs` busy for long enough to time.
    fn calibrate(
        &self,
        programs: &mut [&mut Program],
        mut workload_of: impl FnMut(usize) -> Workload,
    ) -> Result<Workload, Failure> {
        let mut workload = workload_of(1);
        loop {
            let mut growth = 16f64;
            for program in &mut *programs {
                let [work, start_up] = self.take(program, &workload)?;
                let wanted = (3.0 * start_up.cpu_seconds).min(self.share.as_secs_f64() / 8.0);
                growth = growth.min(wanted.max(LEAST_WORK_SECONDS) / work.cpu_seconds);
                growth = growth.min(MOST_WAIT.div_duration_f64(work.wall));
            }
            if growth < 1.5 {
                return Ok(workload);
            }
            let larger = workload_of((workload.mazes as f64 * growth).ceil() as usize);
            // A modest step is a sound forecast, and needs no further trial.
            if growth < 4.0 || larger.mazes == workload.mazes {
                return Ok(larger);
            }
            workload = larger;
        }
    }
}

/// The turns of one program on one family.
#[derive(Default)]
struct Samples {
    seconds: Vec<f64>,
    peak_bytes: u64,
}

impl Samples {
    /// Takes a turn, and gives its CPU time for each maze.
    fn add(&mut self, turns: &Turns, program: &mut Program, on: &Workload) -> Result<f64, Failure> {
        let [work, _] = turns.take(program, on)?;
        let seconds = work.cpu_seconds / on.mazes as f64;
        self.seconds.push(seconds);
        self.peak_bytes = self.peak_bytes.max(work.peak_bytes);
        Ok(seconds)
    }

    fn timing(&self, on: &Workload) -> Option<Timing> {
        let (peak_bytes, mazes, runs) = (self.peak_bytes, on.mazes, self.seconds.len());
        Some(Timing { seconds: Estimate::quartiles(&self.seconds)?, peak_bytes, mazes, runs })
    }
}
