//! Runs searches without the GIL: on every core, and until Ctrl-C.

use std::cell::Cell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use turnwise::{Error, Solver};

use crate::error::exception;

/// Shorter work is over before a thread would have started.
const WORTH_SHARING: Duration = Duration::from_micros(200);

/// Each look takes the GIL.
const BETWEEN_LOOKS_AT_SIGNALS: Duration = Duration::from_millis(50);

/// Runs Python's signal handlers now and then, from a thread that has released the GIL.
pub(crate) struct Signals(Instant);

impl Signals {
    pub(crate) fn new() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn check(&mut self) -> PyResult<()> {
        if self.0.elapsed() >= BETWEEN_LOOKS_AT_SIGNALS {
            Python::attach(|py| py.check_signals())?;
            *self = Self::new();
        }
        Ok(())
    }
}

/// Calls `search` with this thread's solver. A signal handler that searches meanwhile gets another.
pub(crate) fn with_solver<T>(search: impl FnOnce(&mut Solver) -> T) -> T {
    thread_local!(static SOLVER: Cell<Option<Box<Solver>>> = const { Cell::new(None) });
    let mut solver = SOLVER.take().unwrap_or_default();
    let found = search(&mut solver);
    SOLVER.set(Some(solver));
    found
}

/// Calls `work` on every item, and stops at its first error or at a signal handler's.
///
/// The threads last for one call, since a pool would not survive `multiprocessing`'s fork.
pub(crate) fn run<T>(
    py: Python,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut Solver, T) -> Result<(), Error> + Sync,
) -> PyResult<Result<(), Error>> {
    // The items that are left, until there is a failure.
    let queue = Mutex::new(Ok(items));
    let lock = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let step = |solver: &mut Solver| {
        let Some(item) = lock().as_mut().ok().and_then(Iterator::next) else { return false };
        work(solver, item).map_err(|error| *lock() = Err(Ok(error))).is_ok()
    };
    let lead = |solver: &mut Solver| {
        let (began, mut signals) = (Instant::now(), Signals::new());
        while began.elapsed() < WORTH_SHARING {
            if !step(solver) {
                return;
            }
        }
        let left = lock().as_ref().map_or(0, |items| items.size_hint().0);
        thread::scope(|scope| {
            for _ in 1..thread::available_parallelism().map_or(1, usize::from).min(left) {
                // If the system has no thread to give, the others do its share.
                _ = thread::Builder::new()
                    .spawn_scoped(scope, || with_solver(|solver| while step(solver) {}));
            }
            while step(solver) {
                if let Err(interrupt) = signals.check() {
                    *lock() = Err(Err(interrupt));
                }
            }
        });
    };
    py.detach(|| with_solver(lead));
    match queue.into_inner().unwrap_or_else(PoisonError::into_inner) {
        Ok(_) => Ok(Ok(())),
        Err(failure) => failure.map(Err),
    }
}

/// Waits for one long job. After Ctrl-C the job runs on unseen until it is done.
pub(crate) fn wait_for<T: Send + 'static>(
    py: Python,
    job: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(job()).is_ok())?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS_AT_SIGNALS) {
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                done => return done.expect("the job answers").map_err(exception),
            }
        }
    })
}
