//! A cursor that accepts exactly the bytes asked for, and says what stood there instead.

use std::fmt::Display;
use std::io::{BufRead, Read};

use turnwise_formats::{Diagnostic, ReadError};

/// Far more than any valid line, so a line that is cut off here has its fault before the cut.
const LONGEST_LINE: u64 = 256;

/// A place in a line.
#[derive(Clone, Default)]
pub(super) struct Place {
    number: u64,
    /// With its line break. What comes before `offset` has been accepted, and so is ASCII.
    line: Vec<u8>,
    offset: usize,
}

impl Place {
    pub(super) fn fault(&self, cause: impl Display, expected: impl Display) -> ReadError {
        let text = String::from_utf8_lossy(self.line.strip_suffix(b"\n").unwrap_or(&self.line));
        let (cause, expected) = (cause.to_string(), expected.to_string());
        Diagnostic::error(self.number, &text, self.offset, &cause, &expected).into()
    }
}

pub(super) struct Scanner<R> {
    source: R,
    at: Place,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, at: Place::default() }
    }

    /// Moves to the next line, which must exist and hold something.
    pub(super) fn next_line(&mut self, expected: &str) -> Result<(), ReadError> {
        self.read_line()?;
        match self.peek() {
            None | Some(b'\n') => Err(self.unexpected(expected)),
            Some(_) => Ok(()),
        }
    }

    pub(super) fn end_line(&mut self) -> Result<(), ReadError> {
        if self.eat("\n") { Ok(()) } else { Err(self.unexpected("a line feed")) }
    }

    pub(super) fn end_input(&mut self, terminator: &str) -> Result<(), ReadError> {
        self.read_line()?;
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.unexpected(format_args!("nothing after `{terminator}`"))),
        }
    }

    pub(super) fn space(&mut self) -> Result<(), ReadError> {
        if self.eat(" ") { Ok(()) } else { Err(self.unexpected("one space")) }
    }

    /// Takes one of the `letters`, and gives its index among them.
    pub(super) fn one_of(
        &mut self,
        letters: &str,
        expected: impl Display,
    ) -> Result<usize, ReadError> {
        let index = letters.bytes().position(|letter| Some(letter) == self.peek());
        let index = index.ok_or_else(|| self.unexpected(expected))?;
        self.advance();
        Ok(index)
    }

    /// Takes a number from 1 to `max`, with no sign and no leading zero.
    pub(super) fn number(&mut self, meaning: &str, max: u32) -> Result<u32, ReadError> {
        let expected = format_args!("{meaning}, from 1 to {max}");
        let len = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number = match &*String::from_utf8_lossy(&self.rest()[..len]) {
            "" => return Err(self.unexpected(expected)),
            digits if len > 1 && digits.starts_with('0') => Err("a number has a leading zero"),
            digits => (digits.parse().ok().filter(|number| (1..=max).contains(number)))
                .ok_or("a number is out of range"),
        };
        let number = number.map_err(|cause| self.fault(cause, expected))?;
        self.at.offset += len;
        Ok(number)
    }

    /// Takes `text` if it comes next.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text.as_bytes());
        self.at.offset += if found { text.len() } else { 0 };
        found
    }

    pub(super) fn peek(&self) -> Option<u8> {
        self.rest().first().copied()
    }

    /// Takes the byte that [`Self::peek`] gave.
    pub(super) fn advance(&mut self) {
        self.at.offset += 1;
    }

    /// The present place, for a fault that only shows further on.
    pub(super) fn bookmark(&self) -> Place {
        self.at.clone()
    }

    pub(super) fn fault(&self, cause: impl Display, expected: impl Display) -> ReadError {
        self.at.fault(cause, expected)
    }

    /// A fault that names the next byte. Most of the likely ones cannot be seen in an excerpt.
    pub(super) fn unexpected(&self, expected: impl Display) -> ReadError {
        let found = match self.rest() {
            [] => "end of the file".into(),
            [b'\n'] if self.at.offset == 0 => "empty line".into(),
            [b'\n'] => "end of the line".into(),
            [b'\r', ..] => "carriage return (lines end with a line feed alone)".into(),
            [b' ', ..] => "space".into(),
            [b'\t', ..] => "tab".into(),
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "byte-order mark (the input is plain ASCII)".into()
            }
            [byte, ..] if byte.is_ascii_graphic() => format!("`{}`", char::from(*byte)),
            [byte, ..] => format!("byte {byte:#04x} (the input is plain ASCII)"),
        };
        self.fault(format_args!("unexpected {found}"), expected)
    }

    fn rest(&self) -> &[u8] {
        &self.at.line[self.at.offset..]
    }

    fn read_line(&mut self) -> Result<(), ReadError> {
        self.at.number += 1;
        self.at.offset = 0;
        self.at.line.clear();
        self.source.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut self.at.line)?;
        Ok(())
    }
}
