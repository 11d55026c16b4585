#![no_main]

use turnwise_differential::{SolverUnderTest, fuzzing::MonocycleMazes};

libfuzzer_sys::fuzz_target!(|mazes: MonocycleMazes| {
    SolverUnderTest::monocycle("bfs", own_solver::solver).fuzz(mazes);
});
