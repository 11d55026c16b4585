//! How solvers recognise a grid, and find what other solvers have prepared for it.

use std::any::Any;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// A grid's pointers to the preparations that solvers hold, at most one of each type.
#[derive(Default)]
pub(crate) struct Preparations(Mutex<Vec<Weak<dyn Any + Send + Sync>>>);

impl Preparations {
    /// Builds with the lock held, so that other threads wait and do not build it too.
    pub(crate) fn find_or_build<T: Any + Send + Sync>(
        &self,
        build: impl FnOnce() -> Arc<T>,
    ) -> Arc<T> {
        let mut pointers = self.lock();
        pointers.retain(|pointer| pointer.strong_count() > 0);
        let found = pointers.iter().find_map(|pointer| pointer.upgrade()?.downcast().ok());
        found.unwrap_or_else(|| {
            let built = build();
            pointers.push(Arc::<T>::downgrade(&built));
            built
        })
    }

    fn lock(&self) -> MutexGuard<'_, Vec<Weak<dyn Any + Send + Sync>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Preparations {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

/// Tells a solver that its preparation of a grid still holds. Only clones share an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GridId(u64);

impl GridId {
    #[inline]
    pub(crate) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
