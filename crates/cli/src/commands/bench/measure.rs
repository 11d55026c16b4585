//! Shares the time among the families, and lets the programs take turns on each.

use std::time::{Duration, Instant};

use turnwise_formats::Problem;
use turnwise_generators::Size;
use turnwise_timing::{Comparison, Estimate, Side, Verdict};

use super::Args;
use super::program::Program;
use super::results::{Change, Contender, Results, Row};
use super::turns::{Samples, Turns};
use super::workload::{Family, Workload};
use crate::failure::Failure;
use crate::process;
use crate::progress::Progress;
use crate::solution::typed;

/// The families are visited in rotation, so that a slow spell of the machine makes none the worst.
const PASSES: usize = 3;
const MOST_TURNS_IN_A_PASS: usize = 16;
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
        family_share: args.time / families.len() as u32,
    };
    let mut tasks: Vec<_> = families.into_iter().map(Task::new).collect();

    // Pairs of turns already cancel a slow spell.
    let passes = if args.baseline.is_some() { 1 } else { PASSES };
    let (started, count) = (Instant::now(), tasks.len());
    let progress = Progress::new("bench", Some((passes * count) as u64));
    for visit in 0..passes * count {
        let time_left = args.time.saturating_sub(started.elapsed());
        // Two passes give a spread.
        if time_left.is_zero() && visit >= 2 * count {
            break;
        }
        let task = &mut tasks[visit % count];
        progress.describe(|| task.family.name.to_owned());
        bench.visit(task, time_left / (passes * count - visit) as u32)?;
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
        rows: tasks.iter().map(|task| task.row().expect("every family has had a turn")).collect(),
    })
}

/// A family, and what is known of it so far.
struct Task {
    family: Family,
    plan: Option<Plan>,
    program: Samples,
    baseline: Samples,
    turnwise: Samples,
    change: Option<Change>,
}

/// How many mazes the inputs have. The inputs themselves are too large to keep for every family.
#[derive(Clone, Copy)]
struct Plan {
    distinct: usize,
    theirs: usize,
    ours: usize,
}

impl Task {
    fn new(family: Family) -> Self {
        let [program, baseline, turnwise] = Default::default();
        Self { family, plan: None, program, baseline, turnwise, change: None }
    }

    fn row(&self) -> Option<Row> {
        Some(Row {
            family: self.family.name,
            generate: self.family.command(self.plan?.distinct),
            program: self.program.timing()?,
            baseline: self.baseline.timing(),
            turnwise: self.turnwise.timing()?,
            change: self.change,
        })
    }
}

struct Bench<'a> {
    trivial: Workload,
    program: Program<'a>,
    baseline: Option<Program<'a>>,
    turnwise: Program<'a>,
    limit: f64,
    family_share: Duration,
}

impl Bench<'_> {
    /// Takes turns on one family for about `share`.
    fn visit(&mut self, task: &mut Task, share: Duration) -> Result<(), Failure> {
        let (started, family) = (Instant::now(), &mut task.family);
        let turns = Turns { trivial: &self.trivial, family: family.name, share: self.family_share };
        let [theirs, ours] = match task.plan {
            Some(plan) => [plan.theirs, plan.ours].map(|it| family.repeated(plan.distinct, it)),
            None => {
                let mut rivals =
                    Vec::from_iter([&mut self.program].into_iter().chain(&mut self.baseline));
                let theirs = turns.calibrate(&mut rivals, |mazes| family.workload(mazes))?;
                // turnwise goes round the same mazes more often, or its start-up would hide them.
                let repeated = |mazes| family.repeated(theirs.distinct, mazes);
                let ours = turns.calibrate(&mut [&mut self.turnwise], repeated)?;
                [theirs, ours]
            }
        };
        task.plan =
            Some(Plan { distinct: theirs.distinct, theirs: theirs.mazes, ours: ours.mazes });

        if let Some(baseline) = &mut self.baseline {
            task.change = Some(compare(self.limit, started, share, |side| match side {
                Side::Base => task.baseline.add(&turns, baseline, &theirs),
                Side::New => task.program.add(&turns, &mut self.program, &theirs),
            })?);
            return (0..PASSES)
                .try_for_each(|_| task.turnwise.add(&turns, &mut self.turnwise, &ours).map(drop));
        }
        for _ in 0..MOST_TURNS_IN_A_PASS {
            task.turnwise.add(&turns, &mut self.turnwise, &ours)?;
            task.program.add(&turns, &mut self.program, &theirs)?;
            if started.elapsed() >= share {
                break;
            }
        }
        Ok(())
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
