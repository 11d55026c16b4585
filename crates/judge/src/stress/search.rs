//! Feeds the program batches of cases until one fails or the time is up.

use std::time::{Duration, Instant};

use turnwise_formats::Case;

use super::pace::Pace;
use super::trial::{Bench, Failure, Outcome};
use super::{Phase, StressError, Tally};
use crate::{Verdict, probes};

/// The least time that a batch has beyond the program's start-up.
const LEAST_SLACK: Duration = Duration::from_millis(250);

/// What came of a batch.
enum Tried {
    /// Its first `cases` passed: all of them, unless the search ran out of time.
    Passed {
        cases: usize,
        took: Duration,
    },
    Failed(Box<Failure>),
}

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
            let tried = try_batch(bench, &batch, &|| started.elapsed() >= deadline)?;
            (tally.runs, tally.elapsed) = (bench.runs, started.elapsed());
            let (passed, took) = match tried {
                Tried::Passed { cases, took } => (&batch[..cases], took),
                Tried::Failed(failure) => return Ok((tally, Some(*failure))),
            };
            let beyond_start_up = |time: Duration| time.saturating_sub(bench.start_up());
            pace.learn(passed, beyond_start_up(took), beyond_start_up(patience(bench)));
            *match phase {
                Phase::Tiny => &mut tally.tiny,
                Phase::Worst => &mut tally.worst,
                _ => &mut tally.random,
            } += passed.len() as u64;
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
fn try_batch(
    bench: &mut Bench,
    cases: &[Case],
    is_late: &dyn Fn() -> bool,
) -> Result<Tried, StressError> {
    let whole = |outcome| match outcome {
        Outcome::Passed(took) => Tried::Passed { cases: cases.len(), took },
        Outcome::Failed(failure) => Tried::Failed(failure),
    };
    let time_limit = bench.settings.time_limit;
    if cases.len() == 1 {
        return bench.run(cases, time_limit).map(whole);
    }
    let patience = patience(bench);
    match bench.run(cases, patience)? {
        Outcome::Failed(failure) if failure.verdict() == Verdict::TimeLimit => {}
        outcome => return Ok(whole(outcome)),
    }

    let (mut passed, mut apart) = (0, Duration::ZERO);
    for half in cases.chunks(cases.len().div_ceil(2)) {
        // A suspected hang is followed up past the deadline, but mere slowness is not.
        if apart > patience && is_late() {
            break;
        }
        match try_batch(bench, half, is_late)? {
            Tried::Passed { cases, took } => (passed, apart) = (passed + cases, apart + took),
            failed => return Ok(failed),
        }
    }
    if apart > patience {
        return Ok(Tried::Passed { cases: passed, took: apart });
    }
    // The halves are too quick to explain it. Either the machine was busy, or one case leaves
    // something behind that makes a later one hang.
    bench.run(cases, time_limit.saturating_add(apart * 3)).map(whole)
}

#[cfg(all(test, unix))]
mod tests {
    use std::sync::atomic::AtomicBool;

    use turnwise_formats::{Problem, Reader};

    use super::*;
    use crate::Stress;

    /// Tries four cases past the deadline, on a script that can answer only one at a time.
    fn try_late(first: &str) -> Tried {
        let script = format!(r"{first}; printf 'Case #1\nminimum time = 14 sec\n'");
        let settings = Stress::new(Problem::Monocycle, "sh", ["-c", &script]);
        let interrupted = AtomicBool::new(false);
        let case = Reader::new(&b"1 2\nST\n0 0\n"[..]).next().unwrap().unwrap();
        try_batch(&mut Bench::new(&settings, &interrupted), &vec![case; 4], &|| true).unwrap()
    }

    #[test]
    fn past_the_deadline_a_slow_batch_is_left_unfinished() {
        let tried = try_late("grep -c ST | grep -qx 1 || sleep 60; sleep 0.3");
        assert!(matches!(tried, Tried::Passed { cases: 1, .. }));
    }

    #[test]
    fn past_the_deadline_a_hang_is_still_found() {
        let Tried::Failed(failure) = try_late("sleep 60") else { panic!("the hang passed") };
        assert_eq!((failure.verdict(), failure.finding.cases.len()), (Verdict::TimeLimit, 1));
    }
}
