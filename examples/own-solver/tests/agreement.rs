use turnwise_differential::SolverUnderTest;

#[test]
fn it_agrees_with_the_reference() {
    SolverUnderTest::monocycle("bfs", own_solver::solver).test();
}

/// Paste the mazes of a report here to keep a finding.
#[test]
fn the_wheel_needs_five_steps() {
    SolverUnderTest::monocycle("bfs", own_solver::solver).replay("1 2\nST\n0 0\n");
}
