//! Builds an index of the map once the queries still to come would repay it.

use std::num::NonZeroUsize;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use turnwise::{Error, Grid, Index, IndexBuilder, Isa};

/// The most that the index may take.
const MEMORY_LIMIT: usize = 256 << 20;

/// Planning takes less than this for each square, so it is not worth asking before then.
const PLANNING_PER_SQUARE: Duration = Duration::from_nanos(20);

/// The estimate of the build is rough, and in a maze too low.
const MARGIN: u32 = 2;

pub(super) struct Indexing<'a> {
    grid: &'a Grid,
    turn_cost: u32,
    threads: NonZeroUsize,
    isa: Isa,
    account: Mutex<Account<'a>>,
    /// Holds `None` if it was too large.
    index: OnceLock<Option<Index>>,
}

#[derive(Default)]
struct Account<'a> {
    searching: Duration,
    plan: Option<IndexBuilder<'a>>,
}

impl<'a> Indexing<'a> {
    pub(super) fn new(grid: &'a Grid, turn_cost: u32, threads: NonZeroUsize, isa: Isa) -> Self {
        Self { grid, turn_cost, threads, isa, account: Mutex::default(), index: OnceLock::new() }
    }

    pub(super) fn index(&self) -> Option<&Index> {
        self.index.get()?.as_ref()
    }

    /// Hears that a batch took this processor `time`, and what share of the scenario is then `done`. If that is not
    /// known, it supposes that as much is to come as has gone.
    ///
    /// It builds with the lock held, so the other threads wait and leave their cores to it.
    pub(super) fn after_batch(&self, time: Duration, done: Option<f64>) {
        let mut account = self.account.lock().unwrap_or_else(PoisonError::into_inner);
        if self.index.get().is_some() {
            return;
        }
        account.searching += time;
        let done = done.unwrap_or(0.5).clamp(1e-6, 1.0);
        let to_come = account.searching.mul_f64((1.0 - done) / done);
        let planning = PLANNING_PER_SQUARE * self.grid.rows() * self.grid.cols();
        // The first searches also prepare the map, so they say little about the rest.
        if account.searching < planning {
            return;
        }
        account.plan.get_or_insert_with(|| Index::builder(self.grid, self.turn_cost));
        if let Some(plan) = account.plan.take_if(|plan| plan.estimated_time() < to_come / MARGIN) {
            self.index.get_or_init(|| self.build(plan).ok());
        }
    }

    fn build(&self, plan: IndexBuilder<'_>) -> Result<Index, Error> {
        plan.threads(self.threads).memory_limit(MEMORY_LIMIT).with_isa(self.isa)?.build()
    }
}
