use criterion::{Criterion, criterion_group, criterion_main};
use turnwise_differential::SolverUnderTest;

fn families(criterion: &mut Criterion) {
    let solver = SolverUnderTest::monocycle("bfs", own_solver::solver);
    solver.bench(criterion, 25, 25);
    solver.bench(criterion, 200, 200);
}

criterion_group!(benches, families);
criterion_main!(benches);
