//! Cases that are cut from the input unread, so that another thread can read them.
//!
//! A small Abbott maze takes longer to read than to solve, so threads that took turns at one
//! reader would mostly wait. Finding where a maze ends is far quicker than reading it.

use std::io::{self, Read};
use std::sync::{Arc, Mutex};

use super::{Reader, Stage};
use crate::text::ByteVector;
use crate::{Case, Problem, ReadError};

/// Whole cases from [`Reader::split_off`], which are read as they are iterated over.
pub struct UnparsedChunk {
    reader: Box<Reader<io::Empty>>,
    cases: u64,
    spares: Spares,
}

/// The buffers of finished chunks. Fresh ones would cost a fifth of the time in page faults.
pub(super) type Spares = Arc<Mutex<Vec<Vec<u8>>>>;

impl Drop for UnparsedChunk {
    fn drop(&mut self) {
        if let Ok(mut spares) = self.spares.lock() {
            spares.push(self.reader.lines.take_buffer());
        }
    }
}

impl UnparsedChunk {
    /// How many cases it holds, unless one of them proves faulty.
    pub fn cases(&self) -> u64 {
        self.cases
    }
}

impl Iterator for UnparsedChunk {
    type Item = Result<Case, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reader.next()
    }
}

impl<R: Read> Reader<R> {
    /// Passes over the next cases and hands them out unread, or gives `None` if that is not quick
    /// to do. Never reads the source.
    ///
    /// The cases, and the first error, are those that `next` would have given. This reader does
    /// not learn of an error in a chunk, and goes on past it.
    // Not part of the supported API: it serves the threads of `turnwise solve`.
    #[doc(hidden)]
    pub fn split_off(&mut self) -> Option<UnparsedChunk> {
        let Stage::Cases(problem @ Problem::Abbott) = self.stage else { return None };
        let text = self.lines.buffered();
        let (mut skimmed, mut cases) = (Skim { rest: text, lines: 0 }, 0);
        while let Some(further) = skimmed.past_maze() {
            (skimmed, cases) = (further, cases + 1);
        }
        let (bytes, lines) = (text.len() - skimmed.rest.len(), skimmed.lines);
        if cases == 0 {
            return None;
        }
        let spare = self.spares.lock().ok()?.pop().unwrap_or_default();
        let reader = Reader {
            lines: self.lines.split_off(bytes, lines, spare),
            stage: self.stage,
            ..Reader::new(io::empty()).expecting(problem).interactive(self.interactive)
        };
        Some(UnparsedChunk { reader: Box::new(reader), cases, spares: self.spares.clone() })
    }
}

/// The start of a line.
#[derive(Clone, Copy)]
struct Skim<'a> {
    rest: &'a [u8],
    lines: u64,
}

impl<'a> Skim<'a> {
    /// Passes a name, a header, lines that end in `*`, and a `0`. Whatever else those lines hold,
    /// they are one maze or a fault: none of them can end a maze or the input early.
    fn past_maze(self) -> Option<Self> {
        let (name, skim) = self.line()?;
        if name.trim_ascii().is_empty() || name.trim_ascii().eq_ignore_ascii_case(b"END") {
            return None;
        }
        let (_header, skim) = skim.line()?;
        let (last, skim) = skim.past_starred_lines().line()?;
        (last == b"0").then_some(skim)
    }

    /// Passes the lines of plain ASCII that end in `*`, a vector at a time.
    fn past_starred_lines(self) -> Self {
        let mut stop = self.rest.len();
        // A mask that is shifted by one place carries its top bit into the next vector.
        let (mut after_star, mut after_return) = (0, 0);
        for start in (0..self.rest.len()).step_by(ByteVector::LEN) {
            let vector = ByteVector::load(&self.rest[start..]);
            let (feeds, returns) = (vector.find(b'\n'), vector.find(b'\r'));
            after_star = after_star >> ByteVector::LEN | u64::from(vector.find(b'*')) << 1;
            let good_returns = returns & after_star as u32;
            after_return = after_return >> ByteVector::LEN | u64::from(good_returns) << 1;
            let good_feeds = feeds & (after_star | after_return) as u32;
            let suspects = vector.find_high_or_up_to(b'\r') | after_return as u32;
            let stops = suspects & !(good_feeds | good_returns);
            if stops != 0 {
                stop = stop.min(start + stops.trailing_zeros() as usize);
                break;
            }
        }
        let last_feed = self.rest[..stop].iter().rposition(|&byte| byte == b'\n');
        let (passed, rest) = self.rest.split_at(last_feed.map_or(0, |feed| feed + 1));
        Self { rest, lines: self.lines + count_feeds(passed) }
    }

    /// A line of plain ASCII that ends in LF or CRLF, and the place after it.
    fn line(self) -> Option<(&'a [u8], Self)> {
        let len = self.rest.iter().position(|byte| !matches!(byte, b' '..=b'~'))?;
        let (line, ending) = self.rest.split_at(len);
        let rest = ending.strip_prefix(b"\n").or_else(|| ending.strip_prefix(b"\r\n"))?;
        Some((line, Self { rest, lines: self.lines + 1 }))
    }
}

fn count_feeds(text: &[u8]) -> u64 {
    // A count that fits in a byte takes one lane of a vector.
    let count = |piece: &[u8]| piece.iter().map(|&byte| u8::from(byte == b'\n')).sum::<u8>();
    text.chunks(7 * ByteVector::LEN).map(|piece| u64::from(count(piece))).sum()
}
