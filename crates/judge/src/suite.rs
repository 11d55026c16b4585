//! A fixed set of tests, with answers.

use turnwise_formats::{Case, Problem, write_input};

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
    Suite::new(problem).tests()
}

/// A [`suite`] with options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Suite {
    problem: Problem,
    seed: Option<u64>,
    unique: bool,
}

impl Suite {
    /// The tests that [`suite`] gives.
    pub fn new(problem: Problem) -> Self {
        Self { problem, seed: None, unique: false }
    }

    /// Makes the tests private: each has a maze that only this seed gives.
    pub fn seed(self, seed: impl Into<Option<u64>>) -> Self {
        Self { seed: seed.into(), ..self }
    }

    /// Sets whether each input has only one right output, as the Monocycle's always has. An Abbott
    /// maze then loses the signs that would make a second shortest route.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// The tests, simplest first.
    pub fn tests(&self) -> Vec<Test> {
        let probes = probes::for_suite(self.problem, self.seed).into_iter().zip(1..);
        probes.map(|(probe, number)| self.test(probe, number)).collect()
    }

    fn test(&self, mut probe: probes::Probe, number: u32) -> Test {
        for case in probe.cases.iter_mut().filter(|_| self.unique) {
            if let Case::Abbott { maze, .. } = case {
                *maze = probes::break_ties(maze);
            }
        }
        Test {
            name: format!("{number:02}-{}", probe.name),
            input: to_bytes(|out| write_input(out, self.problem, &probe.cases)),
            answer: Checker::from_iter(&probe.cases).answer(),
        }
    }
}
