//! Maps and scenarios, written in their plainest form.

use std::io::{self, Write};

use turnwise::{Grid, Position};

/// Writes `grid` as a map of `.` and `@`.
///
/// # Errors
/// If `out` fails.
pub fn write_map(out: &mut impl Write, grid: &Grid) -> io::Result<()> {
    writeln!(out, "type octile\nheight {}\nwidth {}\nmap", grid.rows(), grid.cols())?;
    let mut line = Vec::new();
    for row in 0..grid.rows() {
        let symbol = |col| if grid.is_open(Position::new(row, col)) { b'.' } else { b'@' };
        line.clear();
        line.extend((0..grid.cols()).map(symbol).chain([b'\n']));
        out.write_all(&line)?;
    }
    Ok(())
}

/// Writes a scenario for `grid` with a row for each start and goal. Its buckets and lengths are
/// 0, and its map is named `map`.
///
/// # Errors
/// If `out` fails.
pub fn write_scenario(
    out: &mut impl Write,
    grid: &Grid,
    ends: impl IntoIterator<Item = (Position, Position)>,
) -> io::Result<()> {
    writeln!(out, "version 1")?;
    for (start, goal) in ends {
        write!(out, "0\tmap\t{}\t{}\t", grid.cols(), grid.rows())?;
        writeln!(out, "{}\t{}\t{}\t{}\t0", start.col, start.row, goal.col, goal.row)?;
    }
    Ok(())
}
