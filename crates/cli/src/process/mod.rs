//! The ways in which the process ends without unwinding: a signal, a lack of memory, or an exit
//! while other threads run. None of them leaves a half-written file. Also the one way
//! in which it starts a child that the standard library keeps unsafe.
//!
//! This is the command's only unsafe code. The system offers no safe way to do any of it.

#![allow(unsafe_code)]

pub(crate) mod memory;
#[cfg_attr(unix, path = "signals_unix.rs")]
#[cfg_attr(not(unix), path = "signals_windows.rs")]
mod signals;

pub(crate) use signals::{Cleanup, catch_interrupts};

/// Ends the process at once. It allocates nothing.
pub(crate) fn exit(status: u8) -> ! {
    signals::remove_draft();
    // SAFETY: `_exit` has no preconditions. Nothing is lost, as every write is flushed when made.
    unsafe { libc::_exit(status.into()) }
}

/// Makes `command` start by `fork`. Linux begins a child's peak memory at that of the process it
/// replaces, which after `posix_spawn` is the whole parent, and after `fork` only its private pages.
#[cfg(unix)]
pub(crate) fn start_by_fork(command: &mut std::process::Command) {
    // SAFETY: the hook does nothing. Having one is what rules out `posix_spawn`.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, || Ok(())) };
}
