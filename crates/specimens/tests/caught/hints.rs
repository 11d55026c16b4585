//! A finding has the hint that fits its cause, and no other.

use turnwise_judge::{Hint, Whitespace};

use super::*;

#[test]
fn each_cause_gets_its_own_hint() {
    for (problem, quirk, hints) in [
        (Monocycle, "stale-visited", vec![Hint::LeakedState]),
        (Abbott, "stale-signs", vec![Hint::LeakedState]),
        (Monocycle, "always-case-one", vec![]),
        (Monocycle, "ignores-wheel", vec![]),
        (Monocycle, "no-empty-lines", vec![Hint::Whitespace(Whitespace::Any)]),
        (Abbott, "digit-name", vec![Hint::Name("1".into())]),
        (Abbott, "end-prefix", vec![Hint::Name("ENDA".into())]),
        (Abbott, "short-names", vec![Hint::Name("A".repeat(20).into())]),
    ] {
        assert_eq!(run(stress(problem, quirk)).finding.unwrap().hints, hints, "{quirk}");
    }
}

#[test]
fn a_name_that_does_not_matter_is_plain() {
    let finding = run(stress(Abbott, "start-is-goal")).finding.unwrap();
    assert_eq!(finding.input, b"A\n1 1 E 1 1\n0\nEND\n");
}
