//! Finds the encoding of a stream, drops its byte-order mark and turns UTF-16 into UTF-8.

use std::io::{self, Read};

/// The encoding is judged from at most this many bytes.
const SAMPLE: usize = 512;

/// A whole file without its byte-order mark, and in UTF-8 if it was in UTF-16.
pub fn decode(file: &[u8]) -> Vec<u8> {
    let (mut decoder, mut buffer, mut text) = (Decoder::new(file), [0; 8 * SAMPLE], Vec::new());
    while let Ok(len @ 1..) = decoder.read(&mut buffer) {
        text.extend_from_slice(&buffer[..len]);
    }
    text
}

/// A stream of UTF-8, or of whichever 8-bit encoding the source has.
pub(super) struct Decoder<R> {
    source: R,
    state: State,
}

enum State {
    Unread,
    Bytes,
    Utf16(Utf16),
    /// A terminal would wait for more if it were asked again.
    Ended,
}

#[derive(Clone, Copy)]
enum Encoding {
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(source: R) -> Self {
        Self { source, state: State::Unread }
    }

    /// Like [`Read::read`], for a buffer of more than [`SAMPLE`] bytes.
    pub(super) fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.state {
            State::Unread => self.read_first(buffer),
            State::Bytes => read_some(&mut self.source, buffer),
            State::Utf16(utf16) => utf16.read(&mut self.source, buffer),
            State::Ended => Ok(0),
        }
    }

    fn read_first(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut len, mut ended) = (0, false);
        let (encoding, mark) = loop {
            if let Some(found) = sniff(&buffer[..len.min(SAMPLE)], ended || len >= SAMPLE) {
                break found;
            }
            let count = read_some(&mut self.source, &mut buffer[len..])?;
            len += count;
            ended = count == 0;
        };
        match encoding {
            Encoding::Bytes => {
                self.state = if ended { State::Ended } else { State::Bytes };
                buffer.copy_within(mark..len, 0);
                if len > mark {
                    return Ok(len - mark);
                }
            }
            Encoding::Utf16(unit) => {
                self.state = State::Utf16(Utf16 { unit, raw: buffer[mark..len].to_vec(), ended });
            }
        }
        self.read(buffer)
    }
}

/// The encoding and the length of its mark, or `None` if `head` is too short to tell.
fn sniff(head: &[u8], must_tell: bool) -> Option<(Encoding, usize)> {
    let (little, big) = (Encoding::Utf16(u16::from_le_bytes), Encoding::Utf16(u16::from_be_bytes));
    match head {
        [0xef, 0xbb, 0xbf, ..] => return Some((Encoding::Bytes, 3)),
        [0xff, 0xfe, ..] => return Some((little, 2)),
        [0xfe, 0xff, ..] => return Some((big, 2)),
        _ => {}
    }
    if !head.contains(&0) {
        // In UTF-16 a line break has a zero byte beside it. Somebody typing is not kept waiting.
        let has_line = head.len() >= 4 && head.iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        return (has_line || must_tell).then_some((Encoding::Bytes, 0));
    }
    let (units, _) = head.as_chunks::<2>();
    let ascii_in = |low: usize| {
        units.iter().filter(|unit| unit[1 - low] == 0 && matches!(unit[low], 1..0x80)).count()
    };
    match (ascii_in(0), ascii_in(1)) {
        (as_little, as_big) if as_little >= as_big + 3 => Some((little, 0)),
        (as_little, as_big) if as_big >= as_little + 3 => Some((big, 0)),
        _ => must_tell.then_some((Encoding::Bytes, 0)),
    }
}

struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// Read, but not yet decoded.
    raw: Vec<u8>,
    ended: bool,
}

impl Utf16 {
    fn read(&mut self, source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.decode(buffer);
            if len > 0 || self.ended {
                return Ok(len);
            }
            let count = read_some(source, buffer)?;
            self.raw.extend_from_slice(&buffer[..count]);
            self.ended = count == 0;
        }
    }

    /// Moves whole characters from `raw` to `buffer`. Broken ones become U+FFFD.
    fn decode(&mut self, buffer: &mut [u8]) -> usize {
        if self.ended && self.raw.len() == 1 {
            self.raw.clear();
            return char::REPLACEMENT_CHARACTER.encode_utf8(buffer).len();
        }
        let (mut units, _) = self.raw.as_chunks::<2>();
        units = &units[..units.len().min(buffer.len() / 3)];
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&(self.unit)(*last))
            && !(self.ended && whole.is_empty())
        {
            // The other half of this surrogate pair is still to come.
            units = whole;
        }
        let mut len = 0;
        for decoded in char::decode_utf16(units.iter().copied().map(self.unit)) {
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            len += character.encode_utf8(&mut buffer[len..]).len();
        }
        self.raw.drain(..2 * units.len());
        len
    }
}

fn read_some(source: &mut impl Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
