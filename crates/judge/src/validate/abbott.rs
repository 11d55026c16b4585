//! The input of Abbott's Revenge, to the byte.

use std::collections::HashSet;
use std::io::BufRead;

use turnwise::{Heading, Position, Turn};
use turnwise_formats::ReadError;

use super::scanner::Scanner;

const MAX_COORDINATE: u32 = 9;
const MAX_NAME: usize = 20;
const STAYS_INSIDE: &str = "every step to stay within rows and columns 1 to 9";

/// Reads up to and including the terminator, and counts the mazes.
pub(super) fn validate(input: &mut Scanner<impl BufRead>, loose: bool) -> Result<usize, ReadError> {
    let mut mazes = 0;
    loop {
        input.next_line("the name of a maze, or `END`")?;
        let is_terminator = name(input)? == "END";
        if is_terminator && mazes == 0 {
            return Err(input.line_fault("the input has no maze", "one or more before `END`"));
        }
        input.end_line()?;
        if is_terminator {
            return Ok(mazes);
        }
        header(input, loose)?;
        intersections(input, loose)?;
        mazes += 1;
    }
}

/// Whether a step from `position` towards `heading` stays within the judge's limits.
fn stays_inside(position: Position, heading: Heading) -> bool {
    let range = 1..=MAX_COORDINATE;
    position.step(heading).is_some_and(|to| range.contains(&to.row) && range.contains(&to.col))
}

fn name(input: &mut Scanner<impl BufRead>) -> Result<String, ReadError> {
    let expected = "a name of 1 to 20 letters and digits";
    let mut name = String::new();
    while let Some(byte) = input.peek().filter(u8::is_ascii_alphanumeric) {
        if name.len() == MAX_NAME {
            return Err(input.fault("the name is too long", expected));
        }
        name.push(byte.into());
        input.advance();
    }
    match input.peek() {
        None | Some(b'\n' | b'\r') if !name.is_empty() => Ok(name),
        _ => Err(input.unexpected(expected)),
    }
}

fn header(input: &mut Scanner<impl BufRead>, loose: bool) -> Result<(), ReadError> {
    input.next_line("the entrance, its heading and the goal")?;
    let entrance = position(input)?;
    input.space()?;
    let at_heading = input.bookmark();
    if !stays_inside(entrance, heading(input)?) && !loose {
        return Err(at_heading.fault("the first step leaves the grid", STAYS_INSIDE));
    }
    input.space()?;
    position(input)?;
    input.end_line()
}

fn intersections(input: &mut Scanner<impl BufRead>, loose: bool) -> Result<(), ReadError> {
    let mut seen = HashSet::new();
    loop {
        input.next_line("an intersection, or `0`")?;
        if input.eat("0") {
            return input.end_line();
        }
        let start = input.bookmark();
        let at = position(input)?;
        if !seen.insert(at) {
            let cause = format!("({},{}) is given twice", at.row, at.col);
            return Err(start.fault(cause, "one line for each intersection"));
        }
        input.space()?;
        signs(input, at, loose)?;
        input.end_line()?;
    }
}

/// One sign or more, then the star.
fn signs(input: &mut Scanner<impl BufRead>, at: Position, loose: bool) -> Result<(), ReadError> {
    let mut seen = HashSet::new();
    loop {
        let start = input.bookmark();
        let heading = heading(input)?;
        if !seen.insert(heading) {
            let cause = format!("the heading {} is given twice", heading.letter());
            return Err(start.fault(cause, "one sign for each heading"));
        }
        turns(input, at, heading, loose)?;
        if !input.eat(" ") {
            return Err(input.unexpected("a turn (F, L or R), or a space and then a sign or `*`"));
        } else if input.eat("*") {
            return Ok(());
        }
    }
}

fn turns(
    input: &mut Scanner<impl BufRead>,
    at: Position,
    heading: Heading,
    loose: bool,
) -> Result<(), ReadError> {
    let mut seen = HashSet::new();
    let turn_of = |byte| Turn::ALL.into_iter().find(|turn| turn.letter() == char::from(byte));
    while let Some(turn) = input.peek().and_then(turn_of) {
        if !seen.insert(turn) {
            let cause = format!("the turn {} is given twice", turn.letter());
            return Err(input.fault(cause, "each turn at most once in a sign"));
        } else if !stays_inside(at, turn.apply(heading)) && !loose {
            return Err(input.fault("this turn leaves the grid", STAYS_INSIDE));
        }
        input.advance();
    }
    if seen.is_empty() { Err(input.unexpected("a turn (F, L or R)")) } else { Ok(()) }
}

fn position(input: &mut Scanner<impl BufRead>) -> Result<Position, ReadError> {
    let row = input.number("a row", MAX_COORDINATE)?;
    input.space()?;
    Ok(Position::new(row, input.number("a column", MAX_COORDINATE)?))
}

fn heading(input: &mut Scanner<impl BufRead>) -> Result<Heading, ReadError> {
    input.one_of("NESW", "a heading (N, E, S or W)").map(|index| Heading::ALL[index])
}
