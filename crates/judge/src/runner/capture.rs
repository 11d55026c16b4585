//! Drains a pipe on a thread of its own, in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;

#[derive(Clone, Copy)]
enum Keep {
    Head,
    Tail,
}

#[derive(Default)]
struct Kept {
    bytes: Vec<u8>,
    overflowed: bool,
}

/// What has come through a pipe so far.
pub(super) struct Capture {
    kept: Arc<Mutex<Kept>>,
    /// Never carries a message: it disconnects when the reader stops.
    reading: Receiver<()>,
}

impl Capture {
    /// Keeps the first `limit` bytes, and stops reading if there are more.
    pub(super) fn head(pipe: impl Read + Send + 'static, limit: usize) -> io::Result<Self> {
        Self::start(pipe, Keep::Head, limit)
    }

    /// Reads everything, and keeps the last `limit` bytes.
    pub(super) fn tail(pipe: impl Read + Send + 'static, limit: usize) -> io::Result<Self> {
        Self::start(pipe, Keep::Tail, limit)
    }

    fn start(pipe: impl Read + Send + 'static, keep: Keep, limit: usize) -> io::Result<Self> {
        let kept = Arc::new(Mutex::default());
        let (still_reading, reading) = mpsc::channel();
        let shared = Arc::clone(&kept);
        thread::Builder::new().spawn(move || {
            drain(pipe, keep, limit, &shared);
            drop(still_reading);
        })?;
        Ok(Self { kept, reading })
    }

    pub(super) fn overflowed(&self) -> bool {
        lock(&self.kept).overflowed
    }

    /// Returns when the pipe has been read to its end, or at `deadline`.
    pub(super) fn wait_until(&self, deadline: Instant) {
        let _ = self.reading.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        std::mem::take(&mut lock(&self.kept).bytes)
    }
}

fn drain(mut pipe: impl Read, keep: Keep, limit: usize, kept: &Mutex<Kept>) {
    let mut chunk = [0; 1 << 16];
    loop {
        let count = match pipe.read(&mut chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => return,
            Ok(count) => count,
        };
        let mut kept = lock(kept);
        kept.bytes.extend_from_slice(&chunk[..count]);
        let excess = kept.bytes.len().saturating_sub(limit);
        kept.overflowed |= excess > 0;
        match keep {
            Keep::Head if excess > 0 => return kept.bytes.truncate(limit),
            Keep::Head => {}
            Keep::Tail => drop(kept.bytes.drain(..excess)),
        }
    }
}

fn lock(kept: &Mutex<Kept>) -> MutexGuard<'_, Kept> {
    kept.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn finish(capture: io::Result<Capture>) -> (bool, Vec<u8>) {
        let capture = capture.unwrap();
        capture.wait_until(Instant::now() + Duration::from_secs(60));
        (capture.overflowed(), capture.into_bytes())
    }

    #[test]
    fn the_limit_itself_is_no_overflow() {
        assert_eq!(finish(Capture::head(&b"abc"[..], 3)), (false, b"abc".to_vec()));
    }

    #[test]
    fn the_head_of_an_endless_stream_is_kept() {
        assert_eq!(
            finish(Capture::head(b"ab".chain(io::repeat(b'x')), 3)),
            (true, b"abx".to_vec())
        );
    }

    #[test]
    fn the_tail_of_a_long_stream_is_kept() {
        let stream = io::repeat(b'x').take(200_000).chain(&b"end"[..]);
        assert_eq!(finish(Capture::tail(stream, 4)), (true, b"xend".to_vec()));
    }
}
