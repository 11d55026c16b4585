//! The short cut for lines that are written just as the judge writes them.
//!
//! It takes a whole line or nothing, and knows no errors: whatever it leaves goes to the
//! forgiving reader.
//!
//! Signs are random enough that a branch on any of their letters is often mispredicted, so there
//! is none. One comparison finds every space of a line. Each of the four words that may lie
//! between them is loaded as an integer and looked up in a table of all 64 ways to spell a sign.

use std::num::NonZeroU32;

use turnwise::{AbbottBuilder, AbbottMaze, Heading, Position, Signs, Turn};

use crate::text::ByteVector;

/// The longest clean line fits in a [`ByteVector`]. The rest is room for loads that overshoot.
type Window = [u8; 80];

/// The header at the start of `text`, and its length in bytes.
#[inline]
pub(super) fn read_header(text: &[u8]) -> Option<(AbbottBuilder, usize)> {
    // Other coordinates come with mazes so large that one slow line does not matter.
    let [row, b' ', col, b' ', heading, b' ', goal_row, b' ', goal_col, rest @ ..] = text else {
        return None;
    };
    let after = rest.strip_prefix(b"\n").or_else(|| rest.strip_prefix(b"\r\n"))?;
    let (entrance, goal) = (small_position(*row, *col)?, small_position(*goal_row, *goal_col)?);
    let maze = AbbottMaze::builder(entrance, super::heading(char::from(*heading))?, goal).ok()?;
    Some((maze, text.len() - after.len()))
}

/// Adds the intersections at the start of `text`, and says how many bytes and lines they took.
// On its own, the loop gets every register.
#[inline(never)]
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

/// The line at the start of `window`, and its length in bytes.
#[inline(always)]
fn intersection(window: &Window) -> Option<(Position, Signs, usize)> {
    let vector = ByteVector::load(window);
    let last_space = NonZeroU32::new(vector.find(b'*') >> 1)?.trailing_zeros() as usize;
    let len = match &window[last_space..][..4] {
        ending if ending.starts_with(b" *\n") => last_space + 3,
        b" *\r\n" => last_space + 4,
        _ => return None,
    };

    // With every later place counted as a space, a line of fewer signs ends in empty words.
    let mut spaces = Spaces(u64::from(vector.find(b' ')) | u64::MAX << last_space);
    let (position, mut space) = if spaces.0 & 0b1111 == 0b1010 {
        spaces.0 &= !0b1111;
        (small_position(window[0], window[2])?, 3)
    } else {
        let (row_end, col_end) = (spaces.next(), spaces.next());
        (large_position(window, row_end, col_end)?, col_end)
    };
    let mut bits = 0;
    for _ in Heading::ALL {
        let start = space + 1;
        space = spaces.next();
        let key = key(u64::from_le_bytes(*window[start..].first_chunk()?), space - start);
        if SPELLINGS.keys[slot(key)] != key {
            return None;
        }
        bits |= SPELLINGS.bits[slot(key)];
    }
    (space >= last_space).then_some((position, Signs::from_bits(bits), len))
}

/// A bit for each space of a line that has not been passed yet.
struct Spaces(u64);

impl Spaces {
    #[inline(always)]
    fn next(&mut self) -> usize {
        let place = self.0.trailing_zeros();
        self.0 &= self.0.wrapping_sub(1);
        place as usize
    }
}

/// Two coordinates of one digit each.
#[inline(always)]
fn small_position(row: u8, col: u8) -> Option<Position> {
    let digit = |byte: u8| matches!(byte, b'1'..=b'9').then(|| u32::from(byte - b'0'));
    Some(Position::new(digit(row)?, digit(col)?))
}

/// Two coordinates of up to four digits each, converted side by side in the halves of one word.
#[inline(always)]
fn large_position(window: &Window, row_end: usize, col_end: usize) -> Option<Position> {
    let padded = |start: usize, end: usize| {
        let values = u32::from_le_bytes(*window[start..].first_chunk()?) ^ 0x3030_3030;
        matches!(end - start, 1..=4).then(|| u64::from(values << (32 - 8 * (end - start))))
    };
    let digits = padded(0, row_end)? | padded(row_end + 1, col_end)? << 32;
    // Adding 6 carries into the upper half of any byte that is past 9.
    if (digits | digits.wrapping_add(0x0606_0606_0606_0606)) & 0xf0f0_f0f0_f0f0_f0f0 != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let both = pairs * 100 + (pairs >> 16);
    Some(Position::new(both as u32 & 0xffff, (both >> 32) as u32 & 0xffff))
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
