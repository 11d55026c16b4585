//! Turns a failure into a finding: a small input, and how reliably the program fails on it.

use std::time::{Duration, Instant};

use turnwise_differential::{Shrink, shrink, shrink_until};
use turnwise_formats::Case;

use super::search::patience;
use super::trial::{Bench, Failure, Outcome};
use super::{Finding, StressError};
use crate::Verdict;

const RERUNS: u32 = 3;

/// While shrinking, a program that takes this long beyond its start-up is taken to hang.
const SEEMS_HUNG: Duration = Duration::from_millis(100);

pub(super) fn investigate(bench: &mut Bench, first: Failure) -> Result<Finding, StressError> {
    if first.verdict() == Verdict::TimeLimit {
        return investigate_time_limit(bench, first);
    }
    let time_limit = bench.settings.time_limit.saturating_add(first.elapsed * 3);
    let trial_limit = patience(bench).max(first.elapsed * 3);
    let first = isolate(bench, first.finding, trial_limit)?;
    let first = rerun(bench, first, time_limit, RERUNS)?;
    if first.repeats == 0 {
        return Ok(first);
    }
    let smallest = minimise(bench, &first, trial_limit, bench.settings.shrink_time)?;
    if smallest.cases == first.cases {
        return Ok(smallest);
    }
    let smallest = rerun(bench, smallest, time_limit, RERUNS)?;
    // A program that fails at random can fail once on an input that has nothing to do with it.
    Ok(if smallest.repeats == 0 { first } else { smallest })
}

/// The case at fault by itself, if that fails too. It mostly does, which saves many long runs.
fn isolate(bench: &mut Bench, batch: Finding, limit: Duration) -> Result<Finding, StressError> {
    let Some(index) = batch.fault.case().filter(|_| batch.cases.len() > 1) else {
        return Ok(batch);
    };
    let alone = fails_again(bench, &batch.cases[index..=index], batch.fault.verdict(), limit)?;
    Ok(alone.unwrap_or(batch))
}

/// Waiting out the limit at every step would take minutes. So the steps wait only briefly, and
/// their result counts only if it also exceeds the real limit.
fn investigate_time_limit(bench: &mut Bench, first: Failure) -> Result<Finding, StressError> {
    let trial_limit = (bench.start_up() * 2 + SEEMS_HUNG).min(first.time_limit);
    let smallest = minimise(bench, &first.finding, trial_limit, bench.settings.shrink_time / 2)?;
    let smallest = rerun(bench, smallest, first.time_limit, 1)?;
    if smallest.repeats > 0 || smallest.cases == first.finding.cases {
        return Ok(smallest);
    }
    rerun(bench, first.finding, first.time_limit, 1)
}

/// The smallest input found within `budget` that gets the verdict of `first`.
fn minimise(
    bench: &mut Bench,
    first: &Finding,
    time_limit: Duration,
    budget: Duration,
) -> Result<Finding, StressError> {
    let started = Instant::now();
    let (mut smallest, mut error, mut cut_short) = (first.clone(), None, false);
    shrink(first.cases.iter().cloned().map(Shrinkable).collect(), |trial: &Vec<_>| {
        cut_short |= started.elapsed() >= budget;
        if cut_short || error.is_some() {
            return false;
        }
        let cases: Vec<_> = trial.iter().map(|case| case.0.clone()).collect();
        match fails_again(bench, &cases, first.fault.verdict(), time_limit) {
            Ok(Some(finding)) => {
                smallest = finding;
                return true;
            }
            Ok(None) => {}
            Err(why) => error = Some(why),
        }
        false
    });
    error.map_or(Ok(Finding { shrinking_cut_short: cut_short, ..smallest }), Err)
}

/// Runs the input of `finding` again, and counts how often the verdict repeats.
fn rerun(
    bench: &mut Bench,
    mut finding: Finding,
    time_limit: Duration,
    reruns: u32,
) -> Result<Finding, StressError> {
    let (mut repeats, shrinking_cut_short) = (0, finding.shrinking_cut_short);
    for _ in 0..reruns {
        if let Some(again) =
            fails_again(bench, &finding.cases, finding.fault.verdict(), time_limit)?
        {
            finding = again;
            repeats += 1;
        }
    }
    Ok(Finding { reruns, repeats, shrinking_cut_short, ..finding })
}

fn fails_again(
    bench: &mut Bench,
    cases: &[Case],
    verdict: Verdict,
    time_limit: Duration,
) -> Result<Option<Finding>, StressError> {
    Ok(match bench.run(cases, time_limit)? {
        Outcome::Failed(failure) if failure.verdict() == verdict => Some(failure.finding),
        _ => None,
    })
}

/// A case shrinks as its maze does, and keeps its name.
#[derive(Clone, PartialEq)]
struct Shrinkable(Case);

impl Shrink for Shrinkable {
    fn shrink_while(self, fails: &mut dyn FnMut(&Self) -> Option<bool>) -> Self {
        match self.0 {
            Case::Monocycle(maze) => shrink_as(maze, Case::Monocycle, fails),
            Case::Abbott { name, maze } => {
                shrink_as(maze, |maze| Case::Abbott { name: name.clone(), maze }, fails)
            }
        }
    }
}

fn shrink_as<M: Shrink>(
    maze: M,
    as_case: impl Fn(M) -> Case,
    fails: &mut dyn FnMut(&Shrinkable) -> Option<bool>,
) -> Shrinkable {
    Shrinkable(as_case(shrink_until(maze, |maze| fails(&Shrinkable(as_case(maze.clone()))))))
}
