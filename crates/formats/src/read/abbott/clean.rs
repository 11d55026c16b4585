//! The short cut for lines that are written just as the judge writes them.
//!
//! It takes a whole line or nothing, and knows no errors: whatever it leaves goes to the
//! forgiving reader.
//!
//! Signs are random enough that a branch on any of their letters is often mispredicted, so there
//! is none. One comparison finds every space of a line. Each of the four words that may lie
//! between them is loaded as an integer and looked up in a table of all 64 ways to spell a sign.

use turnwise::{AbbottBuilder, AbbottMaze, Heading, Position, Signs, Turn};

use crate::text::Block;

/// The longest clean line fits in a [`Block`]. The rest is room for loads that overshoot.
type Window = [u8; 80];

/// The header at the start of `text`, and its length in bytes.
#[inline]
pub(super) fn read_header(text: &[u8]) -> Option<(AbbottBuilder, usize)> {
    let window: &Window = text.first_chunk()?;
    let (entrance, end) = position(window, 0)?;
    let [b' ', letter, b' '] = window[end..end + 3] else { return None };
    let (goal, end) = position(window, end + 3)?;
    let len = match window[end..] {
        [b'\n', ..] => end + 1,
        [b'\r', b'\n', ..] => end + 2,
        _ => return None,
    };
    Some((AbbottMaze::builder(entrance, super::heading(letter.into())?, goal).ok()?, len))
}

/// Adds the intersections at the start of `text`, and says how many bytes and lines they took.
pub(super) fn read_intersections(text: &[u8], maze: &mut AbbottBuilder) -> (usize, u64) {
    let (mut rest, mut lines) = (text, 0);
    while let Some(window) = rest.first_chunk()
        && let Some((position, signs, len)) = intersection(window)
        && maze.add(position, signs).is_ok()
    {
        rest = &rest[len..];
        lines += 1;
    }
    (text.len() - rest.len(), lines)
}

#[inline(always)]
fn intersection(window: &Window) -> Option<(Position, Signs, usize)> {
    let block = Block::load(window);
    let star = block.find(b'*').trailing_zeros() as usize;
    let last_space = star.checked_sub(1)?;
    let len = match window[last_space..] {
        [b' ', b'*', b'\n', ..] => star + 2,
        [b' ', b'*', b'\r', b'\n', ..] => star + 3,
        _ => return None,
    };
    let (position, mut space) = position(window, 0)?;
    if window[space] != b' ' {
        return None;
    }

    // With every later place counted as a space, a line of fewer signs ends in empty words.
    let mut spaces = (u64::from(block.find(b' ')) | u64::MAX << last_space) & u64::MAX << space;
    let (mut bits, mut misspelt) = (0, 0);
    for _ in Heading::ALL {
        let start = space + 1;
        spaces &= spaces - 1;
        space = spaces.trailing_zeros() as usize;
        let letters = u64::from_le_bytes(*window[start..].first_chunk()?);
        let key = key(letters, space - start);
        misspelt |= key ^ SPELLINGS.keys[slot(key)];
        bits |= SPELLINGS.bits[slot(key)];
    }
    (misspelt == 0 && space >= last_space).then_some((position, Signs::from_bits(bits), len))
}

/// The two numbers at `start`, and where they end.
#[inline(always)]
fn position(window: &Window, start: usize) -> Option<(Position, usize)> {
    let (row, end) = number(window, start)?;
    let (col, col_end) = number(window, end + 1)?;
    (window[end] == b' ').then_some((Position::new(row, col), col_end))
}

/// The number of one to four digits at `start`, and where it ends.
#[inline(always)]
fn number(window: &Window, start: usize) -> Option<(u32, usize)> {
    let digit = |index: usize| char::from(window[start + index]).to_digit(10);
    let mut value = digit(0)?;
    for index in 1..4 {
        let Some(digit) = digit(index) else { return Some((value, start + index)) };
        value = 10 * value + digit;
    }
    Some((value, start + 4))
}

/// The word made of the first `len` bytes of `letters`. No word holds a space, so flipping the
/// bits of one leaves zeros only past its end.
#[inline(always)]
const fn key(letters: u64, len: usize) -> u64 {
    static FIRST_BYTES: [u64; 64] = {
        let mut masks = [u64::MAX; 64];
        let mut len = 0;
        while len < 8 {
            masks[len] = (1 << (8 * len)) - 1;
            len += 1;
        }
        masks
    };
    (letters ^ u64::from_le_bytes([b' '; 8])) & FIRST_BYTES[len % 64]
}

/// A perfect hash of the spellings. [`SPELLINGS`] would not compile if two shared a slot.
#[inline(always)]
const fn slot(key: u64) -> usize {
    ((key as u32).wrapping_mul(0x563b_a999) >> 24) as usize
}

struct Spellings {
    keys: [u64; 256],
    bits: [u16; 256],
}

/// Every sign that names no turn twice. The empty word has the first slot.
static SPELLINGS: Spellings = {
    let mut table = Spellings { keys: [0; 256], bits: [0; 256] };
    let mut index = 0;
    while index < Heading::ALL.len() {
        let heading = Heading::ALL[index];
        table.add(heading, heading.letter() as u64, 1, Signs::NONE);
        index += 1;
    }
    table
};

impl Spellings {
    /// Adds the word of `len` `letters`, which means `signs`, and every word that starts with it.
    const fn add(&mut self, heading: Heading, letters: u64, len: usize, signs: Signs) {
        let key = key(letters, len);
        assert!(slot(key) != 0 && self.keys[slot(key)] == 0, "two spellings share a slot");
        self.keys[slot(key)] = key;
        self.bits[slot(key)] = signs.bits();
        let mut index = 0;
        while index < Turn::ALL.len() {
            let turn = Turn::ALL[index];
            if !signs.allows(heading, turn) {
                let longer = letters | (turn.letter() as u64) << (8 * len);
                self.add(heading, longer, len + 1, signs.with(heading, turn));
            }
            index += 1;
        }
    }
}
