//! Ends a run in which a solver hangs, and prints the maze.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::time::{Duration, Instant};
use std::{process, slice, thread};

use turnwise_timing::Stopwatch;

use crate::{Query, SolverUnderTest, report};

/// A solver that waits for ever uses no processor time. It gets this many limits of wall time.
const WAITING_FACTOR: u32 = 30;

/// What one thread is asking, if anything.
type Slot = Mutex<Option<Asking>>;

struct Asking {
    solver: Arc<SolverUnderTest>,
    query: Query,
    /// When the watchdog first saw it. The asking thread reads no clock.
    since: Option<(Instant, Stopwatch)>,
}

static SLOTS: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

thread_local! {
    static SLOT: Arc<Slot> = {
        static START: Once = Once::new();
        START.call_once(|| drop(thread::spawn(patrol)));
        let slot = Arc::default();
        lock(&SLOTS).push(Arc::downgrade(&slot));
        slot
    };
}

/// Watches this thread until it is dropped.
pub(crate) struct Watch(());

pub(crate) fn watch(solver: &Arc<SolverUnderTest>, query: &Query) -> Watch {
    let asking = Asking { solver: Arc::clone(solver), query: query.clone(), since: None };
    SLOT.with(|slot| *lock(slot) = Some(asking));
    Watch(())
}

impl Drop for Watch {
    fn drop(&mut self) {
        SLOT.with(|slot| *lock(slot) = None);
    }
}

fn patrol() {
    loop {
        thread::sleep(Duration::from_millis(250));
        lock(&SLOTS).retain(|slot| {
            let Some(slot) = slot.upgrade() else { return false };
            lock(&slot).iter_mut().for_each(Asking::abort_if_late);
            true
        });
    }
}

impl Asking {
    fn abort_if_late(&mut self) {
        let (wall, processor) = *self.since.get_or_insert((Instant::now(), Stopwatch::start()));
        // A busy machine stretches the one clock, and other threads hurry the other.
        let (limit, wall) = (self.solver.time_limit, wall.elapsed());
        let spins = wall > limit && processor.seconds() > limit.as_secs_f64();
        if spins || wall > limit.saturating_mul(WAITING_FACTOR) {
            let why = format!("it gives no answer within {limit:?}");
            let report = report::failure(&self.solver, &why, slice::from_ref(&self.query));
            // The test harness would capture `eprintln!`, and lose it.
            _ = writeln!(io::stderr(), "{report}");
            process::abort();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
