//! The bodies of the fuzz targets. They are ordinary functions, so `cargo test` replays the seeds
//! and past findings without cargo-fuzz.

#![forbid(unsafe_code)]

mod inputs;
mod parsers;

use arbitrary::Unstructured;
use turnwise_differential::{Case, Panel};

/// A fuzz target.
#[derive(Clone, Copy, Debug)]
pub struct Target {
    /// Its name in `cargo fuzz run`, and that of its folder in `fuzz/seeds`.
    pub name: &'static str,
    /// What it does with the fuzzer's bytes.
    pub body: Body,
}

/// What a target does with the fuzzer's bytes.
#[derive(Clone, Copy, Debug)]
pub enum Body {
    /// Builds these cases, and puts them to every engine.
    Engines(fn(&mut Unstructured<'_>) -> arbitrary::Result<Vec<Case>>),
    /// Reads them as text.
    Parser(fn(&[u8])),
}

/// Every target.
pub const TARGETS: &[Target] = &[
    Target { name: "monocycle", body: Body::Engines(inputs::monocycle) },
    Target { name: "abbott", body: Body::Engines(inputs::abbott) },
    Target { name: "routing", body: Body::Engines(inputs::routing) },
    Target { name: "reuse", body: Body::Engines(inputs::reuse) },
    Target { name: "read_mazes", body: Body::Parser(parsers::mazes::read) },
    Target { name: "read_maps", body: Body::Parser(parsers::maps::read) },
    Target { name: "read_outputs", body: Body::Parser(parsers::outputs::read) },
];

impl Target {
    /// The target of [`TARGETS`] with this name.
    pub fn named(name: &str) -> Option<Self> {
        TARGETS.iter().copied().find(|target| target.name == name)
    }

    /// The cases that an engine target makes of `data`.
    pub fn cases(self, data: &[u8]) -> Vec<Case> {
        match self.body {
            Body::Engines(build) => build(&mut Unstructured::new(data)).expect("any bytes will do"),
            Body::Parser(_) => Vec::new(),
        }
    }

    /// Runs the target once, and panics on a finding.
    pub fn run(self, data: &[u8]) {
        if let Body::Parser(parse) = self.body {
            return parse(data);
        }
        // New solvers for every input, so that a finding repeats from its own bytes. Counting
        // states is slow, so only some inputs pay for it.
        let counting = data.len().is_multiple_of(4);
        let mut panel = if counting { Panel::new() } else { Panel::without_stats() };
        self.cases(data).into_iter().for_each(|case| panel.assert_agrees(case));
    }
}

/// Runs the target with this name once, and panics on a finding.
pub fn run(name: &str, data: &[u8]) {
    Target::named(name).expect("the target is listed in TARGETS").run(data);
}
