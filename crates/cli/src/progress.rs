//! The progress bar. It shows only on a terminal's standard error, and only for long work.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner never shows a bar.
const PATIENCE: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// There is one terminal, so there is at most one bar.
static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn current() -> MutexGuard<'static, Option<ProgressBar>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A bar that lasts until it is dropped. Off a terminal it costs nothing.
pub(crate) struct Progress(Option<ProgressBar>);

impl Progress {
    /// A bar for `total` units of work, or a spinner if that is unknown.
    pub(crate) fn new(label: &'static str, total: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self::none();
        }
        let template = match total {
            Some(_) => "{prefix} [{bar:30}] {percent}% {elapsed} {wide_msg}",
            None => "{prefix} {spinner} {elapsed} {wide_msg}",
        };
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden())
            .with_style(style.progress_chars("=> "))
            .with_prefix(label);
        *current() = Some(bar.clone());
        let shown = bar.clone();
        // Without this thread there is no bar, which is no reason to stop.
        _ = thread::Builder::new().spawn(move || animate(&shown));
        Self(Some(bar))
    }

    /// No bar at all.
    pub(crate) fn none() -> Self {
        Self(None)
    }

    /// Adds `units` to the work done.
    pub(crate) fn advance(&self, units: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(units);
        }
    }

    /// Sets the words beside the bar.
    pub(crate) fn describe(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.0.is_some() {
            clear();
        }
    }
}

fn animate(bar: &ProgressBar) {
    thread::sleep(PATIENCE);
    {
        let _no_printing_meanwhile = current();
        if !bar.is_finished() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
    while !bar.is_finished() {
        bar.tick();
        thread::sleep(TICK);
    }
}

/// Takes the bar off the terminal for good.
pub(crate) fn clear() {
    if let Some(bar) = current().take() {
        bar.finish_and_clear();
    }
}

/// Takes the bar off the terminal while `print` writes whole lines to it.
pub(crate) fn hidden<T>(print: impl FnOnce() -> T) -> T {
    match &*current() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
