use std::time::Duration;

use turnwise_differential::SolverUnderTest;

fn main() {
    let solver = SolverUnderTest::monocycle("bfs", own_solver::solver);
    let slowest = solver.slowest(25, 25, Duration::from_secs(10));
    eprintln!("This maze takes {:.1?}:", slowest.time());
    print!("{slowest}");
}
