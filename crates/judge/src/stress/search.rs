//! Feeds the program batches of cases until one fails or the time is up.

use std::time::{Duration, Instant};

use turnwise_formats::Case;

use super::pace::Pace;
use super::trial::{Bench, Failure, Outcome};
use super::{Phase, StressError, Tally};
use crate::{Verdict, probes};

/// The least time that a batch has beyond the program's start-up.
const LEAST_SLACK: Duration = Duration::from_millis(250);

pub(super) fn search(
    bench: &mut Bench,
    progress: &mut impl FnMut(Phase, &Tally),
) -> Result<(Tally, Option<Failure>), StressError> {
    let settings = bench.settings;
    let [tiny, worst, random] = probes::for_stress(settings.problem, settings.seed);
    // A slow program must not spend all of its time on tiny mazes.
    let stages = [
        (Phase::Tiny, tiny, settings.time / 3),
        (Phase::Worst, worst, settings.time),
        (Phase::Random, random, settings.time),
    ];
    let (started, mut pace, mut tally) = (Instant::now(), Pace::new(), Tally::default());
    let mut finished_stages = 0;

    for (phase, mut cases, deadline) in stages {
        while bench.runs == 0 || tally.elapsed < deadline && tally.cases() < settings.max_cases {
            progress(phase, &tally);
            let room = usize::try_from(settings.max_cases - tally.cases()).unwrap_or(usize::MAX);
            let batch = pace.batch(cases.by_ref().take(room.max(1)));
            if batch.is_empty() {
                finished_stages += 1;
                tally.thorough = finished_stages == 2;
                break;
            }
            let outcome = try_batch(bench, &batch)?;
            (tally.runs, tally.elapsed) = (bench.runs, started.elapsed());
            let took = match outcome {
                Outcome::Passed(took) => took,
                Outcome::Failed(failure) => return Ok((tally, Some(*failure))),
            };
            let beyond_start_up = |time: Duration| time.saturating_sub(bench.start_up());
            pace.learn(&batch, beyond_start_up(took), beyond_start_up(patience(bench)));
            *match phase {
                Phase::Tiny => &mut tally.tiny,
                Phase::Worst => &mut tally.worst,
                _ => &mut tally.random,
            } += batch.len() as u64;
        }
    }
    Ok((tally, None))
}

/// How long to wait for a batch before looking into it. It is short, so that an endless loop is
/// found quickly, and within the time limit, so that no case of a batch that passes is over it.
pub(super) fn patience(bench: &Bench) -> Duration {
    let slack = LEAST_SLACK.max(bench.start_up() * 7);
    (bench.start_up() + slack).min(bench.settings.time_limit)
}

/// Runs a batch. Running out of patience is no verdict, as the batch may merely be large: its
/// halves are then tried apart, down to single cases, which have the whole time limit.
fn try_batch(bench: &mut Bench, cases: &[Case]) -> Result<Outcome, StressError> {
    let time_limit = bench.settings.time_limit;
    if cases.len() == 1 {
        return bench.run(cases, time_limit);
    }
    let patience = patience(bench);
    match bench.run(cases, patience)? {
        Outcome::Failed(failure) if failure.verdict() == Verdict::TimeLimit => {}
        outcome => return Ok(outcome),
    }

    let mut apart = Duration::ZERO;
    for half in cases.chunks(cases.len().div_ceil(2)) {
        match try_batch(bench, half)? {
            Outcome::Passed(took) => apart += took,
            failed => return Ok(failed),
        }
    }
    if apart > patience {
        return Ok(Outcome::Passed(apart));
    }
    // The halves are too quick to explain it. Either the machine was busy, or one case leaves
    // something behind that makes a later one hang.
    bench.run(cases, time_limit.saturating_add(apart * 3))
}
