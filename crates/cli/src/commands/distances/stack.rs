//! A table for each goal of a scenario, streamed into one array.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use turnwise::{CostType, Error, Position, Solver, StepCosts};
use turnwise_formats::map::Map;
use turnwise_formats::movingai::Scenario;
use turnwise_formats::{write_npy_entries, write_npy_header};

use super::Args;
use crate::failure::Failure;
use crate::hint::Content;
use crate::input::Input;
use crate::progress::Progress;
use crate::{batch, file, message};

pub(super) fn write(args: &Args, map: &Map, scenario: &Path) -> Result<(), Failure> {
    let stack = Stack { args, map, goals: &read_goals(map, scenario)? };
    // The type stands in the header, so it must be known before anything is written.
    let fits_32_bits = dearest_ride(map, args.rules.turn_cost) < u32::MAX.into()
        || match stack.for_each_table::<u32>(|_| Ok(())) {
            Ok(()) => true,
            Err(error)
                if error.get_ref().and_then(|cause| cause.downcast_ref()) == Some(&NARROW) =>
            {
                false
            }
            Err(error) => return Err(Failure::new(error)),
        };
    file::write_with(&args.output, |out| match fits_32_bits {
        true => stack.write(out, u32::to_le_bytes),
        false => stack.write(out, u64::to_le_bytes),
    })
}

const NARROW: Error = Error::TooNarrow { bits: u32::BITS };

fn read_goals(map: &Map, path: &Path) -> Result<Vec<Position>, Failure> {
    let input = Input::open(Some(path))?;
    let name = input.name.clone();
    let (mut scenario, mut goals) = (Scenario::on_map(input, map), Vec::new());
    loop {
        let row = scenario.next();
        scenario.take_warnings().iter().for_each(|warning| message::note(warning.in_file(&name)));
        let Some(row) = row else { return Ok(goals) };
        let row = row.map_err(|error| Content::Scenario.refused(&name, &error))?;
        // The starts play no part.
        if let Some(warning) = row.warning.filter(|_| !map.grid_at(row.goal).is_open(row.goal)) {
            message::note(warning.in_file(&name));
        }
        goals.push(row.goal);
    }
}

/// A cheapest ride enters a square once and turns on it once, and twice on the ends.
fn dearest_ride(map: &Map, turn_cost: u32) -> u64 {
    let dearest_step = match map.grid.step_costs() {
        StepCosts::Uniform(cost) => *cost,
        StepCosts::Entering(costs) | StepCosts::Leaving(costs) => {
            costs.iter().fold(0, |a, &b| a.max(b))
        }
        _ => u32::MAX,
    };
    (squares(map) + 2) * (u64::from(dearest_step) + u64::from(turn_cost))
}

fn squares(map: &Map) -> u64 {
    u64::from(map.grid.rows()) * u64::from(map.grid.cols())
}

struct Stack<'a> {
    args: &'a Args,
    map: &'a Map,
    goals: &'a [Position],
}

impl Stack<'_> {
    fn write<T: CostType + Default, const BYTES: usize>(
        &self,
        out: &mut impl Write,
        to_bytes: impl Fn(T) -> [u8; BYTES],
    ) -> io::Result<()> {
        let (rows, cols) = (self.map.grid.rows().into(), self.map.grid.cols().into());
        write_npy_header(out, &[self.goals.len() as u64, rows, cols, 4], BYTES)?;
        self.for_each_table(|table| write_npy_entries(out, table, &to_bytes))
    }

    /// Calls `take` with the tables in order. The threads take the goals in turn, and each has two
    /// buffers, so that it can fill one while the other is taken.
    fn for_each_table<T: CostType + Default>(
        &self,
        mut take: impl FnMut(&[T]) -> io::Result<()>,
    ) -> io::Result<()> {
        let progress = Progress::new("measuring", Some(self.goals.len() as u64));
        let side_by_side = batch::side_by_side(8 * squares(self.map)).get();
        let threads =
            batch::thread_count(self.args.threads).min(side_by_side).min(self.goals.len());
        if threads <= 1 {
            let (mut solvers, mut table) = (self.solvers(), Vec::new());
            return self.goals.iter().try_for_each(|&goal| {
                self.fill(&mut solvers, goal, &mut table)?;
                progress.advance(1);
                take(&table)
            });
        }
        thread::scope(|scope| {
            let mut workers = Vec::new();
            for first in 0..threads {
                let ((to_worker, empty), (full, from_worker)) = (mpsc::channel(), mpsc::channel());
                (0..2).for_each(|_| _ = to_worker.send(Vec::new()));
                thread::Builder::new().spawn_scoped(scope, move || {
                    let (mut solvers, goals) = (self.solvers(), self.goals[first..].iter());
                    for (&goal, mut table) in goals.step_by(threads).zip(empty) {
                        _ = full.send(self.fill(&mut solvers, goal, &mut table).map(|()| table));
                    }
                })?;
                workers.push((to_worker, from_worker));
            }
            for (to_worker, from_worker) in workers.iter().cycle().take(self.goals.len()) {
                let table = from_worker.recv().map_err(io::Error::other)??;
                take(&table)?;
                _ = to_worker.send(table);
                progress.advance(1);
            }
            Ok(())
        })
    }

    /// One for land and one for water, so that each keeps its preparation.
    fn solvers(&self) -> [Solver; 2] {
        [(); 2].map(|()| self.args.solver())
    }

    fn fill<T: CostType + Default>(
        &self,
        solvers: &mut [Solver; 2],
        goal: Position,
        table: &mut Vec<T>,
    ) -> io::Result<()> {
        table.resize(4 * squares(self.map) as usize, T::default());
        let solver = &mut solvers[usize::from(self.map.is_water(goal))];
        let written = solver.table_into(self.map.grid_at(goal), &self.args.query(&[goal]), table);
        written.map_err(io::Error::other)
    }
}
