//! Contest solutions, right and deliberately wrong, on which `turnwise-judge` is tested.
//!
//! `specimen PROBLEM QUIRK < INPUT` is an ordinary solution with one quirk: a planted bug, or a
//! harmless difference. Like contest programs they trust their input, and they share no code with
//! the rest of the workspace.

#![forbid(unsafe_code)]

mod abbott;
mod monocycle;

use std::io;

use clap::Parser;

/// What a step adds to the row and the column, clockwise from north.
const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Solves the cases on standard input, with one quirk.
#[derive(Parser)]
enum Specimen {
    Monocycle { quirk: monocycle::Quirk },
    Abbott { quirk: abbott::Quirk },
}

fn main() -> io::Result<()> {
    let specimen = Specimen::parse();
    let input = io::read_to_string(io::stdin())?;
    match specimen {
        Specimen::Monocycle { quirk } => monocycle::solve(&input, quirk),
        Specimen::Abbott { quirk } => abbott::solve(&input, quirk),
    }
    Ok(())
}
