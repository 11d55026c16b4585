//! Puts the text of batches back in order.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::{Condvar, Mutex};

use super::lock_when;
use crate::failure::Failure;
use crate::process::memory;
use crate::{message, progress, stdio};

/// A batch with more text than this waits for its turn, and then prints as it goes.
const MAX_HELD_BYTES: usize = 1 << 20;

/// How many finished batches may wait for an earlier one before their threads wait too.
const MAX_EARLY_BATCHES: usize = 32;

pub(super) struct Printer {
    outlives_reader: bool,
    queue: Mutex<Queue>,
    advanced: Condvar,
}

impl Printer {
    /// One that `outlives_reader` drops what a closed pipe does not take, and goes on.
    pub(super) fn new(outlives_reader: bool) -> Self {
        memory::fail_only_after(0);
        memory::printed(0);
        Self { outlives_reader, queue: Mutex::default(), advanced: Condvar::new() }
    }

    /// Prints `text` and forgets it.
    fn print(&self, text: &mut Text) -> io::Result<()> {
        let print = |bytes| match print_bytes(bytes) {
            Err(error) if self.outlives_reader && error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result,
        };
        let mut printed = 0;
        for (place, note) in text.notes.drain(..) {
            print(&text.bytes[printed..place])?;
            message::note(note);
            printed = place;
        }
        print(&text.bytes[printed..])?;
        text.bytes.clear();
        Ok(())
    }
}

#[derive(Default)]
struct Queue {
    turn: u64,
    early: BTreeMap<u64, (Text, Result<(), Failure>)>,
}

/// Bytes for standard output, and lines for standard error with their places among those bytes.
#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    notes: Vec<(usize, String)>,
}

fn print_bytes(bytes: &[u8]) -> io::Result<()> {
    let print = || {
        let mut out = stdio::stdout()?;
        out.write_all(bytes).and_then(|()| out.flush())
    };
    match bytes.last() {
        None => Ok(()),
        Some(b'\n') => progress::hidden(print),
        Some(_) => {
            if io::stdout().is_terminal() {
                // The bar would be drawn over the unfinished line.
                progress::clear();
            }
            print()
        }
    }
}

/// Standard output, as one batch sees it.
pub(crate) struct Sink<'a> {
    printer: &'a Printer,
    turn: u64,
    text: Text,
}

impl<'a> Sink<'a> {
    pub(super) fn new(printer: &'a Printer) -> Self {
        Self { printer, turn: 0, text: Text::default() }
    }

    /// Adds a line for standard error, to be printed in its place among the output.
    pub(crate) fn note(&mut self, line: impl Display) {
        self.text.notes.push((self.text.bytes.len(), line.to_string()));
    }

    /// Lets `work` write the batch numbered `turn`, and prints every batch whose turn has come.
    /// After a failure, no later turn comes.
    pub(super) fn print_in_turn(
        &mut self,
        turn: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        self.turn = turn;
        let outcome = work(self);
        // Earlier batches need the lock that is taken next.
        memory::fail_only_after(0);
        let has_room = |queue: &Queue| queue.turn == turn || queue.early.len() < MAX_EARLY_BATCHES;
        let mut queue = lock_when(&self.printer.queue, &self.printer.advanced, has_room);
        if queue.turn != turn {
            queue.early.insert(turn, (std::mem::take(&mut self.text), outcome));
            return Ok(());
        }
        self.printer.print(&mut self.text).map_err(Failure::output).and(outcome)?;
        let mut next = turn + 1;
        while let Some((mut text, outcome)) = queue.early.remove(&next) {
            self.printer.print(&mut text).map_err(Failure::output).and(outcome)?;
            next += 1;
        }
        queue.turn = next;
        memory::printed(next);
        self.printer.advanced.notify_all();
        Ok(())
    }
}

impl Write for Sink<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.bytes.extend_from_slice(bytes);
        if self.text.bytes.len() > MAX_HELD_BYTES { self.flush() } else { Ok(()) }
    }

    /// Waits for this batch's turn.
    #[cold]
    fn flush(&mut self) -> io::Result<()> {
        let Printer { queue, advanced, .. } = self.printer;
        let _queue = lock_when(queue, advanced, |queue| queue.turn == self.turn);
        self.printer.print(&mut self.text)
    }
}
