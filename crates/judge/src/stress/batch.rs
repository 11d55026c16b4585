//! Runs several cases at once, and tells a slow batch from a slow case.

use std::time::Duration;

use super::StressError;
use super::tester::{Failure, Outcome, Tester};
use crate::Verdict;
use crate::entry::Entry;

/// What came of a batch.
pub(super) enum Tried {
    /// Its first `cases` passed: all of them, unless the search ran out of time.
    Passed {
        cases: usize,
        took: Duration,
    },
    Failed(Box<Failure>),
}

/// Runs a batch. Running out of patience is no verdict, as the batch may merely be large: its
/// halves are then tried apart, down to single cases, which have the whole time limit.
pub(super) fn try_batch(
    tester: &mut Tester,
    cases: &[Entry],
    is_late: &dyn Fn() -> bool,
) -> Result<Tried, StressError> {
    let whole = |outcome| match outcome {
        Outcome::Passed(took) => Tried::Passed { cases: cases.len(), took },
        Outcome::Failed(failure) => Tried::Failed(failure),
    };
    let time_limit = tester.time_limit(cases);
    if cases.len() == 1 {
        return tester.run(cases, time_limit).map(whole);
    }
    let patience = tester.patience();
    match tester.run(cases, patience)? {
        Outcome::Failed(failure) if failure.verdict() == Verdict::TimeLimit => {}
        outcome => return Ok(whole(outcome)),
    }

    let (mut passed, mut apart) = (0, Duration::ZERO);
    for half in cases.chunks(cases.len().div_ceil(2)) {
        // A suspected hang is followed up past the deadline, but mere slowness is not.
        if apart > patience && is_late() {
            break;
        }
        match try_batch(tester, half, is_late)? {
            Tried::Passed { cases, took } => (passed, apart) = (passed + cases, apart + took),
            failed => return Ok(failed),
        }
    }
    if apart > patience {
        return Ok(Tried::Passed { cases: passed, took: apart });
    }
    // The halves are too quick to explain it. Either the machine was busy, or one case leaves
    // something behind that makes a later one hang.
    tester.run(cases, time_limit.saturating_add(apart * 3)).map(whole)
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
        let mut tester = Tester::new(&settings, &interrupted);
        try_batch(&mut tester, &vec![case.into(); 4], &|| true).unwrap()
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
