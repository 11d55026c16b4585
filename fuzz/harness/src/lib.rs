//! The bodies of the fuzz targets. They are ordinary functions, so `cargo test` replays the seeds
//! and past findings without cargo-fuzz.

#![forbid(unsafe_code)]

mod parsers;

use std::env;
use std::sync::LazyLock;

use turnwise::{Engine, Isa};
use turnwise_differential::fuzzing::{AbbottMazes, AnyMazes, Input, MonocycleMazes, Trips};
use turnwise_differential::{Asks, Query, Tester};

/// The environment variable that keeps a fuzzer to one engine.
pub const ENGINE_VARIABLE: &str = "TURNWISE_FUZZ_ENGINE";
/// The environment variable that keeps a fuzzer to one instruction set.
pub const ISA_VARIABLE: &str = "TURNWISE_FUZZ_ISA";

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| match env::var(ENGINE_VARIABLE) {
    Ok(name) => vec![name.parse().expect("the variable names an engine")],
    Err(_) => Engine::ALL.to_vec(),
});

static ISAS: LazyLock<Vec<Isa>> = LazyLock::new(|| match env::var(ISA_VARIABLE) {
    Ok(name) => vec![name.parse().expect("the variable names an instruction set")],
    Err(_) => Isa::available().collect(),
});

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
    /// Builds these queries, and puts them to every engine.
    Engines(fn(&[u8]) -> Vec<Query>),
    /// Reads them as text.
    Parser(fn(&[u8])),
}

/// Every target.
pub const TARGETS: &[Target] = &[
    Target { name: "monocycle", body: Body::Engines(queries::<MonocycleMazes>) },
    Target { name: "abbott", body: Body::Engines(queries::<AbbottMazes>) },
    Target { name: "routing", body: Body::Engines(queries::<Trips>) },
    Target { name: "reuse", body: Body::Engines(queries::<AnyMazes>) },
    Target { name: "read_mazes", body: Body::Parser(parsers::mazes::read) },
    Target { name: "read_maps", body: Body::Parser(parsers::maps::read) },
    Target { name: "read_outputs", body: Body::Parser(parsers::outputs::read) },
];

fn queries<I: Input>(data: &[u8]) -> Vec<Query> {
    I::arbitrary_take_rest(arbitrary::Unstructured::new(data)).expect("any bytes will do").queries()
}

impl Target {
    /// The target of [`TARGETS`] with this name.
    pub fn named(name: &str) -> Option<Self> {
        TARGETS.iter().copied().find(|target| target.name == name)
    }

    /// The queries that an engine target makes of `data`.
    pub fn queries(self, data: &[u8]) -> Vec<Query> {
        match self.body {
            Body::Engines(build) => build(data),
            Body::Parser(_) => Vec::new(),
        }
    }

    /// Runs the target once, and panics on a finding.
    pub fn run(self, data: &[u8]) {
        if let Body::Parser(parse) = self.body {
            return parse(data);
        }
        // New solvers for every input, so that a finding repeats from its own bytes. The input's
        // length picks the instruction set, the cost or the route, and whether to count states.
        let (isa, stats) = (ISAS[data.len() % ISAS.len()], data.len().is_multiple_of(7));
        let asks = [Asks::Cost, Asks::Route][data.len() / ISAS.len() % 2];
        let mut tester = Tester::of_engines(&ENGINES, &[isa], &[(asks, stats)]);
        self.queries(data).into_iter().for_each(|query| tester.assert_agrees(query));
    }
}

/// Runs the target with this name once, and panics on a finding.
pub fn run(name: &str, data: &[u8]) {
    Target::named(name).expect("the target is listed in TARGETS").run(data);
}
