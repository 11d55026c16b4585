//! A file of mazes as a benchmark, such as one that `cargo campaign slowest` found.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail};
use turnwise::{Engine, Isa};
use turnwise_differential::{Query, SolverUnderTest, Timed, transcript};
use turnwise_formats::printable;
use turnwise_generators::Size;

use super::{engines_for, engines_that_take};
use crate::workload::{Id, Workload};
use crate::{peers, rivals};

/// Hashing every state of a larger maze can take minutes.
const MOST_HASHED_SQUARES: u64 = 256 * 256;

/// The workload `input/NAME/SIZE`, with every engine and peer that takes the whole file.
/// Each must give the answers of `auto`.
///
/// # Errors
/// If the file is not the judge's input or a list of trips, as a report prints them.
pub fn from_file(path: &Path) -> Result<Workload> {
    let text = fs::read(path).map_err(anyhow::Error::from);
    let queries = text
        .and_then(|text| {
            transcript::read(&String::from_utf8_lossy(&text)).map_err(anyhow::Error::msg)
        })
        .with_context(|| format!("cannot read {}", path.display()))?;
    let mut peers = match queries.first() {
        Some(Query::Abbott(_)) => rivals::on_arrows(),
        Some(_) => rivals::on_grids(),
        None => bail!("{} has no maze to time", path.display()),
    };
    let largest =
        queries.iter().map(Query::size).max_by_key(|size| size.squares()).expect("one is there");
    peers.retain(|peer| {
        queries.iter().all(|query| peer.admits(query) && rivals::can_take(query))
            && (peer.name() == peers::FLAT_BFS || largest.squares() <= MOST_HASHED_SQUARES)
    });

    let engine = |engine| SolverUnderTest::engine(engine, Isa::default());
    let expected = Timed::warmed_up(&engine(Engine::Auto)?, &queries);
    let expected = Rc::new(expected.context("only mazes and single trips can be timed")?.answers);
    let name =
        printable(&path.file_stem().unwrap_or_default().to_string_lossy()).replace('\t', " ");
    let mut workload = Workload::new(Id::new("input", &name, largest), largest.squares());
    let engines =
        engines_for_all(&queries).into_iter().map(engine).collect::<Result<Vec<_>, _>>()?;
    for solver in engines.into_iter().chain(peers) {
        let (name, queries, expected) =
            (solver.name().to_owned(), queries.clone(), Rc::clone(&expected));
        workload.enter_pass(&name, queries.len(), move || {
            let mut timed = Timed::warmed_up(&solver, &queries).expect("it takes them all");
            let (solver, expected) = (solver.clone(), Rc::clone(&expected));
            Box::new(move || {
                timed.pass();
                assert!(timed.answers == *expected, "{solver} and `auto` disagree");
            })
        });
    }
    Ok(workload)
}

fn engines_for_all(queries: &[Query]) -> Vec<Engine> {
    let (mut engines, mut asked) = (Engine::ALL.to_vec(), HashSet::new());
    for query in queries {
        let takers = match query {
            Query::Ride(_, trip) if asked.insert((query.size(), Some(trip.rider))) => {
                engines_for(query.size(), trip)
            }
            Query::Abbott(maze) if asked.insert((Size::new(0, 0), None)) => {
                engines_that_take(|solver| solver.abbott_route(maze).err())
            }
            _ => continue,
        };
        engines.retain(|engine| takers.contains(engine));
    }
    engines
}
