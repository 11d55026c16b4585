//! The short cut for lines that are written just as the judge writes them.
//!
//! It takes a whole line or nothing, and knows no errors: whatever it leaves goes to the
//! forgiving reader.
//!
//! Signs are random enough that a branch on any of their letters is often mispredicted, so there
//! is none. As in simdjson there are two stages: [`grammar`] checks the text in blocks and lists
//! where its lines end, and then [`line`] converts each line without waiting for the one before.

mod grammar;
mod line;

use fearless_simd::{Level, Simd, dispatch};
use turnwise::{AbbottBuilder, AbbottMaze};

use self::grammar::LineEnds;
use self::line::{intersection, small_position};
use crate::text::ByteVector;

/// The name and the header at the start of `text`, and their length in bytes.
#[inline]
pub(super) fn read_opening(text: &[u8]) -> Option<(&[u8], AbbottBuilder, usize)> {
    let name_len = ByteVector::load(text).find_high_or_up_to(b' ' - 1).trailing_zeros();
    let (name, rest) = text.split_at_checked(name_len as usize)?;
    if name.is_empty() || name.trim_ascii().len() < name.len() || name.eq_ignore_ascii_case(b"END")
    {
        return None;
    }
    // Other coordinates come with mazes so large that one slow line does not matter.
    let [row, b' ', col, b' ', heading, b' ', goal_row, b' ', goal_col, rest @ ..] =
        past_line_break(rest)?
    else {
        return None;
    };
    let after = past_line_break(rest)?;
    let (entrance, goal) = (small_position(*row, *col)?, small_position(*goal_row, *goal_col)?);
    let maze = AbbottMaze::builder(entrance, super::heading(char::from(*heading))?, goal).ok()?;
    Some((name, maze, text.len() - after.len()))
}

/// The length in bytes of the `0` that closes a maze, if that is at the start of `text`.
#[inline]
pub(super) fn read_closing(text: &[u8]) -> Option<usize> {
    Some(text.len() - past_line_break(text.strip_prefix(b"0")?)?.len())
}

#[inline]
fn past_line_break(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}

/// Adds the intersections at the start of `text`, and says how many bytes and lines they took.
pub(super) fn read_intersections(text: &[u8], maze: &mut AbbottBuilder) -> (usize, u64) {
    dispatch!(Level::new(), simd => read_lines(simd, text, maze))
}

#[inline(always)]
fn read_lines<S: Simd>(simd: S, text: &[u8], maze: &mut AbbottBuilder) -> (usize, u64) {
    let (mut ends, mut bytes, mut lines) = (LineEnds::new(), 0, 0);
    loop {
        let rest = &text[bytes..];
        let (ends, is_full) = ends.list(simd, rest);
        let mut start = 0;
        for (taken, &end) in (0..).zip(ends) {
            let end = usize::from(end);
            let found = intersection(simd, &rest[start..], end - start);
            if found.is_none_or(|(position, signs)| maze.add(position, signs).is_err()) {
                return (bytes + start, lines + taken);
            }
            start = end;
        }
        (bytes, lines) = (bytes + start, lines + ends.len() as u64);
        if !is_full {
            return (bytes, lines);
        }
    }
}

#[cfg(test)]
mod tests {
    use turnwise::{Heading, Position};

    use super::*;

    #[test]
    fn every_instruction_set_takes_the_clean_lines_and_stops_at_the_first_other() {
        let clean =
            "1 2 NLF ER *\n9 9 *\r\n10 8192 WRFL SF NL EFF *\n3 4 NF NL NR SF WF *\n".repeat(50);
        let text = format!("{clean}1 2 NLFRF *\n{clean}");
        let read = |level: Level| {
            let corner = Position::new(1, 1);
            let mut maze = AbbottMaze::builder(corner, Heading::East, corner).unwrap();
            let taken = dispatch!(level, simd => read_lines(simd, text.as_bytes(), &mut maze));
            let maze = maze.build();
            (taken, maze.intersections().map(|(_, signs)| signs.bits()).collect::<Vec<_>>())
        };
        let best = Level::new();
        let mut levels = vec![Level::baseline(), best];
        #[cfg(target_arch = "x86_64")]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)].iter().flatten(),
        );
        for level in levels.drain(..) {
            assert_eq!(
                read(level),
                ((clean.len(), 200), vec![0x0043, 0x1107, 0x7112]),
                "{level:?}"
            );
        }
    }
}
