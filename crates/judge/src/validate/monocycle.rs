//! The Monocycle's input, to the byte.

use std::io::BufRead;

use turnwise_formats::ReadError;

use super::scanner::Scanner;

const MAX_SIDE: u32 = 25;
const TERMINATOR: &str = "0 0";

/// Reads up to and including the terminator, and counts the cases.
pub(super) fn validate(input: &mut Scanner<impl BufRead>, loose: bool) -> Result<usize, ReadError> {
    let mut cases = 0;
    loop {
        input.next_line("the size of a grid, or `0 0`")?;
        if input.eat(TERMINATOR) {
            return input.end_line().map(|()| cases);
        }
        grid(input, loose)?;
        cases += 1;
    }
}

fn grid(input: &mut Scanner<impl BufRead>, loose: bool) -> Result<(), ReadError> {
    let header = input.bookmark();
    let rows = input.number("the number of rows", MAX_SIDE)?;
    input.space()?;
    let cols = input.number("the number of columns", MAX_SIDE)?;
    input.end_line()?;

    let mut ends = [(b'S', false), (b'T', false)];
    for row in 1..=rows {
        input.next_line(&format!("row {row} of {rows}"))?;
        for _ in 0..cols {
            if let Some((letter, seen)) = ends.iter_mut().find(|end| Some(end.0) == input.peek()) {
                if *seen {
                    let letter = char::from(*letter);
                    return Err(input.fault(format!("a second {letter}"), "one S and one T"));
                }
                *seen = true;
            }
            let (is_square, allowed) = match (input.peek(), loose) {
                (next, true) => {
                    (next.is_some_and(|it| it.is_ascii_graphic()), "a visible character")
                }
                (next, false) => (matches!(next, Some(b'.' | b'#' | b'S' | b'T')), "one of `.#ST`"),
            };
            if !is_square {
                return Err(
                    input.unexpected(format_args!("a row of {cols} squares, each {allowed}"))
                );
            }
            input.advance();
        }
        input.end_line()?;
    }
    match ends.iter().find(|(_, seen)| !seen) {
        Some(&(letter, _)) => {
            Err(header.fault(format!("this grid has no {}", char::from(letter)), "one S and one T"))
        }
        None => Ok(()),
    }
}
