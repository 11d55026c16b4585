//! The short cut for a small case that is written just as the judge writes it.
//!
//! It takes a whole case or nothing, and knows no errors: whatever it leaves goes to the
//! forgiving reader.

use turnwise::{Grid, MonocycleMaze, Position};

use crate::text::ByteVector;

/// The case at the start of `text` and its length in bytes, if a row fits in a [`ByteVector`].
#[inline]
pub(super) fn read_case(text: &[u8]) -> Option<(MonocycleMaze, usize)> {
    let (rows, rest) = small_number(text)?;
    let (cols, rest) = small_number(rest.strip_prefix(b" ")?)?;
    let (maze, rest) = match rest {
        [b'\n', rest @ ..] => read_rows(rest, rows, cols, b"\n")?,
        [b'\r', b'\n', rest @ ..] => read_rows(rest, rows, cols, b"\r\n")?,
        _ => return None,
    };
    Some((maze, text.len() - rest.len()))
}

/// One or two digits, and the text after them.
#[inline]
fn small_number(text: &[u8]) -> Option<(u32, &[u8])> {
    let digit = |byte: &u8| u32::from(byte - b'0');
    match text {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((10 * digit(tens) + digit(ones), rest))
        }
        [ones @ b'0'..=b'9', rest @ ..] => Some((digit(ones), rest)),
        _ => None,
    }
}

/// Every row has the same length, so none has to be searched for, and no branch depends on what
/// a row holds: a row with a letter in it is only noted, and looked at afterwards.
#[inline]
fn read_rows<'a, const N: usize>(
    text: &'a [u8],
    rows: u32,
    cols: u32,
    line_break: &[u8; N],
) -> Option<(MonocycleMaze, &'a [u8])> {
    let (width, stride) = (cols as usize, cols as usize + N);
    if !(1..=ByteVector::LEN).contains(&width) || rows > u64::BITS {
        return None;
    }
    let rest = text.get(rows as usize * stride..)?;
    let in_row = u32::MAX >> (u32::BITS - cols);
    let classify = |row: u32| {
        let vector = ByteVector::load(&text[row as usize * stride..]);
        let open = !vector.find(b'#') & in_row;
        (open, open & !vector.find(b'.'))
    };

    let mut grid = Grid::builder(rows, cols).ok()?;
    let mut lettered_rows = 0_u64;
    for row in 0..rows {
        if text[row as usize * stride + width..].first_chunk() != Some(line_break) {
            return None;
        }
        let (open, letters) = classify(row);
        grid.push(open.into(), cols);
        lettered_rows |= u64::from(letters != 0) << row;
    }

    // Two letters in all, whether they share a row or not.
    let (top, bottom) = (lettered_rows.trailing_zeros(), lettered_rows.checked_ilog2()?);
    let (upper, lower) = (classify(top).1, classify(bottom).1);
    let first = Position::new(top, upper.trailing_zeros());
    let last = Position::new(bottom, lower.checked_ilog2()?);
    let others = if top == bottom {
        upper & !(1 << first.col | 1 << last.col)
    } else {
        (upper ^ 1 << first.col) | (lower ^ 1 << last.col)
    };
    if others != 0 || lettered_rows != (1 << top | 1 << bottom) {
        return None;
    }
    let letter = |at: Position| text[at.row as usize * stride + at.col as usize];
    let (start, target) = match (letter(first), letter(last)) {
        (b'S', b'T') => (first, last),
        (b'T', b'S') => (last, first),
        _ => return None,
    };
    Some((MonocycleMaze::new(grid.build().ok()?, start, target).ok()?, rest))
}
