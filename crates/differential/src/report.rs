//! Prints cases as the input of the `turnwise` command.

use std::{fmt, io};

use turnwise::{Heading, Position};
use turnwise_formats::movingai::write_map;
use turnwise_formats::{self as formats, Problem};

use crate::Case;

/// Shows each case after the command that takes it. Mazes of one problem share one input, so that
/// they meet in one solver again.
pub(crate) struct AsInput<'a>(pub(crate) &'a [Case]);

impl fmt::Display for AsInput<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        let together = |a: &Case, b: &Case| problem(a).is_some() && problem(a) == problem(b);
        for cases in self.0.chunk_by(together) {
            write_input(&mut text, cases).map_err(|_| fmt::Error)?;
        }
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

fn judge_case(case: &Case) -> Option<formats::Case> {
    match case {
        Case::Abbott(maze) => {
            Some(formats::Case::Abbott { name: "MAZE".into(), maze: maze.clone() })
        }
        _ => case.as_monocycle().map(formats::Case::Monocycle),
    }
}

fn problem(case: &Case) -> Option<Problem> {
    judge_case(case).map(|case| case.problem())
}

fn write_input(out: &mut impl io::Write, cases: &[Case]) -> io::Result<()> {
    let xy = |at: Position| format!("{},{}", at.col, at.row);
    let way = |heading: Option<Heading>| heading.map_or("any".into(), |h| h.letter().to_string());
    match (&cases[0], problem(&cases[0])) {
        (Case::Ride(grid, trip), None) => {
            let (from, to, rider) = (xy(trip.start), xy(trip.goal), trip.rider);
            write!(out, "$ turnwise route MAP --from {from} --to {to}")?;
            write!(out, " --wheel {} --turn-cost {}", rider.wheel(), rider.turn_cost())?;
            writeln!(out, " --facing {} --arrive {} --route", way(trip.facing), way(trip.arrive))?;
            write_map(out, grid)
        }
        (Case::Table { grid, goal, arrive, turn_cost }, _) => {
            write!(out, "$ turnwise distances MAP --to {} --turn-cost {turn_cost}", xy(*goal))?;
            writeln!(out, " --arrive {} -o table.npy", way(*arrive))?;
            write_map(out, grid)
        }
        (_, problem) => {
            writeln!(out, "$ turnwise solve --route")?;
            let problem = problem.unwrap_or(Problem::Abbott);
            formats::write_input(out, problem, cases.iter().filter_map(judge_case))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use turnwise::{AbbottMaze, Grid, Trip};

    use super::*;

    #[test]
    fn each_kind_of_case_comes_with_its_command() {
        let grid = Arc::new(Grid::from_slice(1, 3, &[true, true, false]).unwrap());
        let (start, goal) = (Position::new(0, 0), Position::new(0, 1));
        let arrows = AbbottMaze::builder(Position::new(1, 1), Heading::East, Position::new(1, 2));
        let cases = [
            Case::Ride(grid.clone(), Trip::new(start, goal)),
            Case::Table { grid, goal, arrive: Some(Heading::West), turn_cost: 3 },
            arrows.unwrap().build().into(),
        ];
        let map = "type octile\nheight 1\nwidth 3\nmap\n..@";
        let expected = format!(
            "$ turnwise route MAP --from 0,0 --to 1,0 --wheel 1 --turn-cost 1 \
             --facing N --arrive any --route\n{map}\n\
             $ turnwise distances MAP --to 1,0 --turn-cost 3 --arrive W -o table.npy\n{map}\n\
             $ turnwise solve --route\nMAZE\n1 1 E 1 2\n0\nEND\n"
        );
        assert_eq!(AsInput(&cases).to_string(), expected);
    }
}
