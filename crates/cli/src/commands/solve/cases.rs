//! The cases of every input, numbered and gathered into batches.

use std::path::PathBuf;
use std::sync::Arc;
use std::task::Poll;

use turnwise_formats::{Case, Diagnostic, Problem, ReadError, Reader};

use super::Args;
use crate::batch::Batch;
use crate::failure::Failure;
use crate::hint::Content;
use crate::input::Input;

/// A batch closes at this weight: long enough to share, and small enough to stay in the cache.
const BATCH_WEIGHT: u64 = 64_000;

/// A stretch of one input.
pub(super) struct Work {
    pub(super) file: Arc<str>,
    pub(super) items: Vec<Item>,
    /// How much text it was read from.
    pub(super) bytes: u64,
}

pub(super) enum Item {
    Case(u64, Case),
    Warning(Diagnostic),
    /// Nothing follows this.
    Fault(Failure),
}

pub(super) struct Cases<'a> {
    unopened: &'a [PathBuf],
    args: &'a Args,
    open: Option<OpenInput>,
    /// The cases so far of each problem. Numbers run on from file to file.
    counts: [u64; Problem::ALL.len()],
}

struct OpenInput {
    name: Arc<str>,
    /// A pipe or a terminal can keep a reader waiting.
    can_stall: bool,
    reader: Reader<Input>,
    /// The bytes of a recent case.
    usual_len: u64,
}

impl OpenInput {
    fn read_any_case(&mut self) -> Option<Result<Case, ReadError>> {
        let start = self.reader.bytes_read();
        let next = self.reader.next();
        self.usual_len = self.reader.bytes_read() - start;
        next
    }

    /// A case that has been read never waits for later input, nor shares its batch with a long
    /// case after it, for which there may not be enough memory.
    #[inline]
    fn read_case_at_hand(&mut self) -> Poll<Option<Result<Case, ReadError>>> {
        if self.can_stall {
            self.reader.next_buffered()
        } else {
            self.reader.next_short(self.usual_len)
        }
    }
}

impl<'a> Cases<'a> {
    pub(super) fn new(files: &'a [PathBuf], args: &'a Args) -> Self {
        Self { unopened: files, args, open: None, counts: [0; _] }
    }

    fn gather(&mut self, mut input: OpenInput) -> Batch<Work> {
        let (mut items, mut weight) = (Vec::with_capacity(128), 0);
        let start = input.reader.bytes_read();
        let goes_on = loop {
            let next = if items.is_empty() {
                input.read_any_case()
            } else {
                let Poll::Ready(next) = input.read_case_at_hand() else { break true };
                next
            };
            items.extend(input.reader.take_warnings().into_iter().map(Item::Warning));
            match next {
                Some(Ok(case)) => {
                    weight += weigh(&case);
                    items.push(Item::Case(self.number(case.problem()), case));
                }
                Some(Err(error)) => {
                    items.push(self.fault(Content::Mazes.refused(&input.name, &error)));
                    break false;
                }
                None => break false,
            }
            if weight >= BATCH_WEIGHT {
                break true;
            }
        };
        let bytes = input.reader.bytes_read() - start;
        let work = Work { file: input.name.clone(), items, bytes };
        self.open = goes_on.then_some(input);
        Batch { work, weight }
    }

    /// Counts one more case, and gives its number.
    fn number(&mut self, problem: Problem) -> u64 {
        self.counts[problem as usize] += 1;
        self.counts[problem as usize]
    }

    fn fault(&mut self, failure: Failure) -> Item {
        self.unopened = &[];
        Item::Fault(failure)
    }
}

impl Iterator for Cases<'_> {
    type Item = Batch<Work>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(input) = self.open.take() {
            return Some(self.gather(input));
        }
        Some(match Input::open(Some(self.unopened.split_off_first()?)) {
            Ok(input) => {
                let (name, can_stall) = (input.name.as_str().into(), input.len.is_none());
                let reader = input.cases(self.args.problem);
                self.gather(OpenInput { name, can_stall, reader, usual_len: 0 })
            }
            Err(failure) => {
                let items = vec![self.fault(failure)];
                Batch { work: Work { file: "".into(), items, bytes: 0 }, weight: 0 }
            }
        })
    }
}

/// The time and memory that a case takes, in squares of a grid.
fn weigh(case: &Case) -> u64 {
    const ANY_CASE: u64 = 64;
    ANY_CASE
        + match case {
            Case::Monocycle(maze) => u64::from(maze.grid().rows()) * u64::from(maze.grid().cols()),
            Case::Abbott { name, maze } => {
                (name.as_bytes().len() + 4 * maze.intersections().len()) as u64
            }
        }
}
