//! Answers as the judge's output.

use std::io::{self, Write};

use turnwise::Position;

use super::write_number;
use crate::Name;

const ITEMS_PER_LINE: usize = 10;

/// Writes the answer to the Monocycle case `number`, counted from 1. Every case but the first
/// starts with the empty line that stands between cases.
///
/// # Errors
/// Those of `out`.
#[inline]
pub fn write_monocycle_answer(
    out: &mut impl Write,
    number: u64,
    seconds: Option<u64>,
) -> io::Result<()> {
    if number > 1 {
        out.write_all(b"\n")?;
    }
    out.write_all(b"Case #")?;
    write_number(out, number)?;
    let Some(seconds) = seconds else { return out.write_all(b"\ndestination not reachable\n") };
    out.write_all(b"\nminimum time = ")?;
    write_number(out, seconds)?;
    out.write_all(b" sec\n")
}

/// Writes the name of an Abbott maze and its route, or that it has none.
///
/// # Errors
/// Those of `out`.
#[inline]
pub fn write_abbott_answer(
    out: &mut impl Write,
    name: &Name,
    route: Option<&[Position]>,
) -> io::Result<()> {
    out.write_all(name.as_bytes())?;
    let Some(route) = route else { return out.write_all(b"\n  No Solution Possible\n") };
    for line in route.chunks(ITEMS_PER_LINE) {
        out.write_all(b"\n ")?;
        for &position in line {
            write_item(out, position)?;
        }
    }
    out.write_all(b"\n")
}

#[inline]
fn write_item(out: &mut impl Write, Position { row, col }: Position) -> io::Result<()> {
    if row < 10 && col < 10 {
        return out.write_all(&[b' ', b'(', b'0' + row as u8, b',', b'0' + col as u8, b')']);
    }
    out.write_all(b" (")?;
    write_number(out, row)?;
    out.write_all(b",")?;
    write_number(out, col)?;
    out.write_all(b")")
}
