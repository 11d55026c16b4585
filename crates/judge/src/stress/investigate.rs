//! Turns a failure into a finding: a small input, how reliably the program fails on it, and hints.

use std::time::Duration;

use super::shrink::{Trials, minimise};
use super::tester::{Failure, Tester};
use super::{StressError, hint};
use crate::Verdict;

const RERUNS: u32 = 3;

/// While shrinking, a program that takes this long beyond its start-up is taken to hang.
const SEEMS_HUNG: Duration = Duration::from_millis(100);

pub(super) fn investigate(tester: &mut Tester, first: Failure) -> Result<Failure, StressError> {
    let mut smallest = match first.verdict() {
        Verdict::TimeLimit => shrink_hang(tester, first)?,
        _ => shrink_fault(tester, first)?,
    };
    smallest.finding.hints = hint::confirmed(tester, &smallest)?;
    Ok(smallest)
}

fn shrink_fault(tester: &mut Tester, first: Failure) -> Result<Failure, StressError> {
    let time_limit = tester.time_limit(&first.entries).saturating_add(first.elapsed * 3);
    let trial_limit = tester.patience().max(first.elapsed * 3);
    let first = isolate(tester, first, trial_limit)?;
    let first = rerun(tester, first, time_limit, RERUNS)?;
    if first.finding.repeats == 0 {
        return Ok(first);
    }
    let smallest = minimise(tester, &first, trial_limit, tester.settings.shrink_time)?;
    if smallest.finding.input == first.finding.input {
        return Ok(smallest);
    }
    let smallest = rerun(tester, smallest, time_limit, RERUNS)?;
    // A program that fails at random can fail once on an input that has nothing to do with it.
    Ok(if smallest.finding.repeats == 0 { first } else { smallest })
}

/// Waiting out the limit at every step would take minutes. So the steps wait only briefly, and
/// their result counts only if it also exceeds the real limit.
fn shrink_hang(tester: &mut Tester, first: Failure) -> Result<Failure, StressError> {
    let trial_limit = (tester.start_up() * 2 + SEEMS_HUNG).min(first.time_limit);
    let smallest = minimise(tester, &first, trial_limit, tester.settings.shrink_time / 2)?;
    let smallest = rerun(tester, smallest, first.time_limit, 1)?;
    if smallest.finding.repeats > 0 || smallest.finding.input == first.finding.input {
        return Ok(smallest);
    }
    let time_limit = first.time_limit;
    rerun(tester, first, time_limit, 1)
}

/// The case at fault by itself, if that fails too. It mostly does, which saves many long runs.
fn isolate(tester: &mut Tester, batch: Failure, limit: Duration) -> Result<Failure, StressError> {
    let Some(index) = batch.finding.fault.case().filter(|_| batch.entries.len() > 1) else {
        return Ok(batch);
    };
    let alone = Trials::new(tester, &batch, limit).fails(&batch.entries[index..=index])?;
    Ok(alone.unwrap_or(batch))
}

/// Runs the input of `failure` again, and counts how often the verdict repeats.
fn rerun(
    tester: &mut Tester,
    mut failure: Failure,
    time_limit: Duration,
    reruns: u32,
) -> Result<Failure, StressError> {
    let mut trials = Trials::new(tester, &failure, time_limit);
    let (mut repeats, cut_short) = (0, failure.finding.shrinking_cut_short);
    for _ in 0..reruns {
        if let Some(again) = trials.fails_on(&failure.finding.input, &failure.entries)? {
            failure = again;
            repeats += 1;
        }
    }
    let finding = &mut failure.finding;
    (finding.reruns, finding.repeats, finding.shrinking_cut_short) = (reruns, repeats, cut_short);
    Ok(failure)
}
