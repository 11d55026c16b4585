//! The gate's part of the catalogue under gungraun, which counts instructions. `cargo gate` runs it.

#![allow(missing_docs, reason = "gungraun's macros make public items without documentation")]
#![forbid(unsafe_code)]

use gungraun::{
    Callgrind, LibraryBenchmarkConfig, library_benchmark, library_benchmark_group, main,
};
use turnwise_benches::{Contender, Pass, Suite, catalogue};

fn contenders() -> Vec<(String, Contender)> {
    let workloads = catalogue(Suite::Gate).expect("the gate reads no files").into_iter();
    let named = workloads.flat_map(|workload| {
        let name =
            move |contender: Contender| (format!("{}/{}", workload.id, contender.name), contender);
        workload.contenders.into_iter().map(name)
    });
    named.collect()
}

/// gungraun only numbers these benchmarks, so `cargo gate` asks for a file of their names.
fn write_names() {
    if let Some(path) = std::env::var_os("TURNWISE_GATE_NAMES") {
        let names: String = contenders().into_iter().map(|(name, _)| name + "\n").collect();
        std::fs::write(path, names).expect("the gate's folder can be written");
    }
}

/// The first pass grows the buffers. The second is counted.
fn warmed_up((_, contender): (String, Contender)) -> Pass {
    let mut pass = contender.prepare();
    pass();
    pass
}

// The pass is handed back so that dropping it is not counted.
#[library_benchmark]
#[benches::number(iter = contenders(), setup = warmed_up)]
fn count(mut pass: Pass) -> Pass {
    pass();
    pass
}

library_benchmark_group!(name = gate, benchmarks = count);

main!(
    config = LibraryBenchmarkConfig::default().tool(Callgrind::with_args(["--cache-sim=no"])),
    setup = write_names(),
    library_benchmark_groups = gate
);
