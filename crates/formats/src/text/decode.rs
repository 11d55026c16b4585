//! Bytes to UTF-8, by `encoding_rs_io`. Text in an 8-bit encoding passes through unchanged.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// UTF-16 without a mark is told from at most this many bytes.
const SAMPLE: usize = 512;

/// A reader of `R` that gives UTF-8 for UTF-16, and no byte-order mark.
pub type Decoder<R> = DecodeReaderBytes<Marked<R>, Vec<u8>>;

/// Reads `source` as [`decode`] does a whole file.
pub fn decoder<R: Read>(source: R) -> Decoder<R> {
    let source = Marked { source, head: Vec::new(), sampled: false, ended: false };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// A whole file without its byte-order mark, and in UTF-8 if it was in UTF-16.
pub fn decode(file: &[u8]) -> Cow<'_, [u8]> {
    if !is_marked(file) && missing_mark(&file[..file.len().min(SAMPLE)]).is_none_or(<[_]>::is_empty)
    {
        return file.into();
    }
    let mut text = Vec::new();
    decoder(file).read_to_end(&mut text).expect("reading from memory cannot fail");
    text.into()
}

/// A source with the byte-order mark put back, if it is UTF-16 that lacks one.
pub struct Marked<R> {
    source: R,
    head: Vec<u8>,
    sampled: bool,
    /// A terminal would wait for more if it were asked again.
    ended: bool,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.sampled {
            let piece = &mut [0; SAMPLE][self.head.len()..];
            let count = self.source.read(piece)?;
            self.head.extend(&piece[..count]);
            let mark = missing_mark(&self.head);
            self.ended = count == 0;
            self.sampled = mark.is_some() || self.ended || self.head.len() == SAMPLE;
            self.head.splice(..0, mark.unwrap_or_default().iter().copied());
        }
        if self.ended || !self.head.is_empty() {
            return self
                .head
                .as_slice()
                .read(buffer)
                .inspect(|&count| _ = self.head.drain(..count));
        }
        self.source.read(buffer).inspect(|&count| self.ended = count == 0)
    }
}

fn is_marked(head: &[u8]) -> bool {
    matches!(head, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// The mark to put before `head`, or `None` if that is not clear yet. ASCII in UTF-16 has a zero
/// in every other byte, so one line with no zero settles it, and nobody who types is kept waiting.
fn missing_mark(head: &[u8]) -> Option<&'static [u8]> {
    let has_line = head.len() >= 4 && head.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
    if is_marked(head) || (has_line && !head.contains(&0)) {
        return Some(b"");
    }
    let ascii_units = |unit: fn([u8; 2]) -> u16| {
        head.as_chunks().0.iter().filter(|&&pair| matches!(unit(pair), 1..0x80)).count() as isize
    };
    match ascii_units(u16::from_le_bytes) - ascii_units(u16::from_be_bytes) {
        3.. => Some(b"\xff\xfe"),
        ..=-3 => Some(b"\xfe\xff"),
        _ => None,
    }
}
