//! A cursor that accepts exactly the bytes asked for, and says what stood there instead.

use std::fmt::Display;
use std::io::{BufRead, Read};

use turnwise_formats::{Diagnostic, ReadError, is_binary};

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
        let line = self.line.strip_suffix(b"\n").unwrap_or(&self.line);
        let (cause, expected) = (cause.to_string(), expected.to_string());
        match str::from_utf8(line) {
            Ok(text) if !is_binary(line) => {
                Diagnostic::error(self.number, text, self.offset, &cause, &expected)
            }
            _ => Diagnostic::error_in_binary(self.number, self.offset + 1, &cause, &expected),
        }
        .into()
    }
}

/// Whether the numbers of one kind reach their limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// What the numbers are.
    pub name: &'static str,
    /// Whether one is the least allowed.
    pub reaches_min: bool,
    /// Whether one is the most allowed.
    pub reaches_max: bool,
}

pub(super) struct Scanner<R> {
    source: R,
    at: Place,
    takes_crlf: bool,
    bounds: Vec<Bounds>,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(source: R, takes_crlf: bool) -> Self {
        Self { source, at: Place::default(), takes_crlf, bounds: Vec::new() }
    }

    pub(super) fn into_bounds(self) -> Vec<Bounds> {
        self.bounds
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
    pub(super) fn number(&mut self, meaning: &'static str, max: u32) -> Result<u32, ReadError> {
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
        self.note_bounds(meaning, number == 1, number == max);
        Ok(number)
    }

    fn note_bounds(&mut self, meaning: &'static str, reaches_min: bool, reaches_max: bool) {
        let name = meaning.rsplit(' ').next().unwrap_or(meaning);
        match self.bounds.iter_mut().find(|bounds| bounds.name == name) {
            Some(bounds) => {
                bounds.reaches_min |= reaches_min;
                bounds.reaches_max |= reaches_max;
            }
            None => self.bounds.push(Bounds { name, reaches_min, reaches_max }),
        }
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

    /// A fault of the whole line.
    pub(super) fn line_fault(&self, cause: &str, expected: &str) -> ReadError {
        Place { offset: 0, ..self.bookmark() }.fault(cause, expected)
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
        if self.takes_crlf && self.at.line.ends_with(b"\r\n") {
            self.at.line.remove(self.at.line.len() - 2);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::monocycle::validate;
    use super::*;

    #[test]
    fn crlf_ends_a_line_where_it_is_native() {
        let is_valid =
            |text: &str, crlf| validate(&mut Scanner::new(text.as_bytes(), crlf), false).is_ok();
        assert!(is_valid("1 2\r\nST\r\n0 0\r\n", true) && is_valid("1 2\nST\n0 0\n", true));
        assert!(!is_valid("1 2\r\nST\r\n0 0\r\n", false));
        assert!(!is_valid("1 2\r\r\nST\n0 0\n", true) && !is_valid("1 2\rST\r0 0\r", true));
    }
}
