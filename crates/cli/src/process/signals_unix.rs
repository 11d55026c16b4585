//! Signals that would end the process: they remove the draft of a file first, or only set a flag.

use std::ffi::{CString, c_char, c_int};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{mem, ptr};

use libc::{SIG_DFL, SIGABRT, SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};

const FATAL: [c_int; 8] = [SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGABRT, SIGALRM, SIGXCPU, SIGXFSZ];

/// Null, or a C string that is never freed, since a handler may be reading it.
static DRAFT: AtomicPtr<c_char> = AtomicPtr::new(ptr::null_mut());

/// [`AT_ONCE`], [`DEFER`], or the signal that has been deferred.
static DELIVERY: AtomicI32 = AtomicI32::new(AT_ONCE);
const AT_ONCE: c_int = 0;
const DEFER: c_int = -1;

/// While this lives, the path given to [`Self::watch`] is removed if the process is ended.
pub(crate) struct Cleanup {
    handled: Vec<c_int>,
    _one_at_a_time: MutexGuard<'static, ()>,
}

impl Cleanup {
    /// A signal that is ignored, as under `nohup`, or that has a handler, does not end the
    /// process, and is left as it is.
    pub(crate) fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let _one_at_a_time = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let handled: Vec<_> =
            FATAL.into_iter().filter(|&signal| action(signal) == SIG_DFL).collect();
        for &signal in &handled {
            set_handler(signal, on_signal);
        }
        Self { handled, _one_at_a_time }
    }

    pub(crate) fn watch(&self, draft: &Path) {
        let path = CString::new(draft.as_os_str().as_bytes());
        DRAFT.store(path.map_or(ptr::null_mut(), CString::into_raw), SeqCst);
    }

    /// Makes a signal wait until `work` is done.
    pub(crate) fn uninterrupted<T>(&self, work: impl FnOnce() -> T) -> T {
        DELIVERY.store(DEFER, SeqCst);
        let result = work();
        match DELIVERY.swap(AT_ONCE, SeqCst) {
            DEFER => {}
            signal => on_signal(signal),
        }
        result
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        DRAFT.store(ptr::null_mut(), SeqCst);
        self.handled.iter().copied().for_each(set_default);
    }
}

/// From now on an interrupt, a request to end, a hang-up or a quit sets this flag, and the process
/// lives on. One that is ignored, as under `nohup`, stays so.
pub(crate) fn catch_interrupts() -> &'static AtomicBool {
    static CAUGHT: AtomicBool = AtomicBool::new(false);
    extern "C" fn catch(_: c_int) {
        CAUGHT.store(true, SeqCst);
    }
    for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        if action(signal) != libc::SIG_IGN {
            set_handler(signal, catch);
        }
    }
    &CAUGHT
}

pub(super) fn remove_draft() {
    let draft = DRAFT.load(SeqCst);
    if !draft.is_null() {
        // SAFETY: the pointer is to a C string that is never freed.
        unsafe { libc::unlink(draft) };
    }
}

extern "C" fn on_signal(signal: c_int) {
    if DELIVERY.compare_exchange(DEFER, signal, SeqCst, SeqCst) == Err(AT_ONCE) {
        remove_draft();
        // The parent sees the signal itself, so that a shell's loop stops too.
        set_default(signal);
        // SAFETY: `raise` has no preconditions.
        unsafe { libc::raise(signal) };
    }
}

fn action(signal: c_int) -> libc::sighandler_t {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction
    }
}

fn set_handler(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: both handlers in this file use only atomics and async-signal-safe calls.
    unsafe { libc::signal(signal, handler as libc::sighandler_t) };
}

fn set_default(signal: c_int) {
    // SAFETY: the default action runs none of our code.
    unsafe { libc::signal(signal, SIG_DFL) };
}
