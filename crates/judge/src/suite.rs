//! A fixed set of tests, with answers.

use turnwise_formats::{Problem, write_input};

use crate::{Checker, probes, to_bytes};

/// One input with its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// A file name without an extension: a number, then what the test probes.
    pub name: String,
    /// Strictly valid input.
    pub input: Vec<u8>,
    /// A right output.
    pub answer: Vec<u8>,
}

/// The tests for `problem`, simplest first. A release gives the same bytes on every platform.
pub fn suite(problem: Problem) -> Vec<Test> {
    let probes = probes::for_suite(problem).into_iter().zip(1..);
    probes
        .map(|(probe, number)| Test {
            name: format!("{number:02}-{}", probe.name),
            input: to_bytes(|out| write_input(out, problem, &probe.cases)),
            answer: Checker::from_iter(&probe.cases).answer(),
        })
        .collect()
}
