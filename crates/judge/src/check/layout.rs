//! Explains how an output with the right words differs from their right layout.

use std::io::{self, ErrorKind, Write};

use super::words::{Mistake, blanks, quote};

/// A writer that takes only the bytes with which its text goes on, so that a right layout need
/// not be held in memory.
pub(super) struct Matcher<'a>(pub(super) &'a [u8]);

impl Write for Matcher<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.strip_prefix(bytes).ok_or(ErrorKind::InvalidData)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The first difference between `output` and `right`, which have the same words.
pub(super) fn compare(output: &[u8], right: &[u8]) -> Option<Mistake> {
    if output == right {
        return None;
    }
    let offset = output.iter().zip(right).take_while(|(found, wanted)| found == wanted).count();
    let line_start = right[..offset].iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let (found, wanted) = (&output[offset..], &right[offset..]);
    let ends_line = |text: &[u8]| text[..blanks(text)].contains(&b'\n');
    let starts_line = offset == line_start;

    let reason = match (found.first(), wanted.first()) {
        (None, _) => "the last line has no line break at its end".into(),
        (_, None) if ends_line(found) => "an empty line follows the last case".into(),
        (_, None) => "white space follows the last line".into(),
        (Some(b'\r'), _) => "a carriage return, where lines end with a line feed alone".into(),
        (Some(b'\n'), _) if starts_line => "an empty line that should not be there".into(),
        (_, Some(b'\n')) if ends_line(found) => "white space at the end of the line".into(),
        (_, Some(b'\n')) if starts_line => "the empty line between cases is missing".into(),
        (_, Some(b'\n')) => {
            let line = &right[line_start..offset];
            let last_word = line.rsplit(|&byte| byte == b' ').next().unwrap_or(line);
            format!("the line should end after {}", quote(last_word))
        }
        (Some(b'\n'), _) => {
            format!("the line ends too soon, before {}", quote(wanted.trim_ascii()))
        }
        _ => format!("the spacing should be {}", quote(&right[line_start..])),
    };
    Some(Mistake { offset, reason })
}
