//! criterion benchmarks of anybody's solver, beside turnwise.

use criterion::{Criterion, Throughput};
use turnwise::{Engine, Isa, Trip};
use turnwise_generators::{ABBOTT, Family, MONOCYCLE, Options, Size};

use crate::timed::{self, Timed};
use crate::under_test::Kind;
use crate::{Query, SolverUnderTest};

/// The area of one batch. Many small mazes keep the branch predictor from learning one.
const BATCH_SQUARES: u64 = 1 << 16;

impl SolverUnderTest {
    /// Adds a benchmark of this solver and one of turnwise for each worst-case family, at `rows`
    /// by `cols`. They are named `SOLVER/FAMILY/SIZE/WHO`. This needs the feature `criterion`.
    ///
    /// An iteration goes through a batch of mazes, and the throughput counts mazes. A router gets
    /// the Monocycle's grids, with [`Trip::new`]'s options.
    ///
    /// # Panics
    /// If an answer is wrong, with the shrunk maze, or if the solver's limits keep these mazes out.
    pub fn bench(&self, criterion: &mut Criterion, rows: u32, cols: u32) {
        let size = Size::new(rows, cols);
        match self.kind {
            Kind::Abbott => self.bench_families(criterion, ABBOTT, size, Query::from),
            Kind::Router => self.bench_families(criterion, MONOCYCLE, size, |maze| {
                Query::Ride(maze.grid().clone().into(), Trip::new(maze.start(), maze.target()))
            }),
            _ => self.bench_families(criterion, MONOCYCLE, size, Query::from),
        }
    }

    fn bench_families<M>(
        &self,
        criterion: &mut Criterion,
        families: &[Family<M>],
        size: Size,
        query: fn(M) -> Query,
    ) {
        let turnwise = Self::engine(Engine::Auto, Isa::default()).expect("the processor has it");
        let count = (BATCH_SQUARES / size.squares().max(1)).clamp(2, 256);
        for family in families.iter().filter(|family| family.name() != "mixed") {
            let mut group =
                criterion.benchmark_group(format!("{}/{}/{size}", self.name(), family.name()));
            group.throughput(Throughput::Elements(count));
            for (name, solver) in [("own", self), ("turnwise", &turnwise)] {
                // A benchmark that the filter leaves out prepares nothing.
                let mut prepared = None;
                let prepare = || {
                    let mazes = family.mazes(Options::default().size(size), 1);
                    let mazes = mazes.unwrap_or_else(|error| panic!("{error}"));
                    let queries: Vec<_> = mazes.take(count as usize).map(query).collect();
                    let [timed, judge] = [solver, &turnwise].map(|solver| {
                        Timed::warmed_up(solver, &queries)
                            .unwrap_or_else(|| panic!("{solver} does not take mazes of {size}"))
                    });
                    (timed, judge.answers, queries)
                };
                group.bench_function(name, |bencher| {
                    let (timed, expected, queries) = prepared.get_or_insert_with(prepare);
                    bencher.iter(|| {
                        timed.pass();
                        if timed.answers != *expected {
                            timed::blame([solver, &turnwise], queries);
                        }
                    });
                });
            }
        }
    }
}
