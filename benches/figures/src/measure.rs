//! Timing for ratios. Contenders take turns, so a noisy spell falls on all of them, and the clock
//! counts processor time, so it stands still while another program runs.

use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use turnwise::Engine;
use turnwise_benches::{Pass, Workload};
use turnwise_timing::{Estimate, Stopwatch};

use crate::run::{MOST_SPREAD, Row, Run, Timing};

const TURNS: usize = 7;
/// A turn repeats its pass for at least this many seconds.
const SHORTEST_TURN: f64 = 0.004;
/// A contender that has used this many seconds stops after two turns, the fewest with a spread.
const ALLOWANCE: f64 = 0.3;
/// While a figure is unsteady, the turns and the allowance grow up to this many times.
const PATIENCE: usize = 4;
/// How many more times a row that cannot be trusted is raced, after all the others.
const RETRIES: usize = 3;
/// From this area on, an engine this many times slower than the best sits out larger mazes.
const OUTCLASSED: [(u64, f64); 2] = [(1 << 16, 20.0), (1 << 20, 5.0)];

/// Times everything in `workloads`, which builds them anew on each call.
pub(crate) fn all(workloads: impl Fn() -> Result<Vec<Workload>>) -> Result<Run> {
    let (first, began) = (workloads()?, Instant::now());
    let (total, mut rows) = (first.len(), Vec::<Row>::new());
    for mut workload in first {
        eprintln!("[{}/{total}, {} s] {}", rows.len() + 1, began.elapsed().as_secs(), workload.id);
        let is_smaller = |row: &&Row| {
            (&row.id.task, &row.id.shape) == (&workload.id.task, &workload.id.shape)
                && row.squares * 4 <= workload.squares
        };
        let smaller: Vec<_> = rows.iter().filter(is_smaller).collect();
        workload
            .contenders
            .retain(|entry| !smaller.iter().any(|row| is_outclassed(&entry.name, row)));
        rows.push(race(workload));
    }
    let mut run = Run { rows, machine: machine() };
    retry(&mut run, workloads)?;
    Ok(run)
}

/// Races again the rows of `run` that cannot be trusted. A row is always from one race.
pub(crate) fn retry(run: &mut Run, workloads: impl Fn() -> Result<Vec<Workload>>) -> Result<()> {
    for _ in 0..RETRIES {
        if run.rows.iter().all(Row::is_trusted) {
            break;
        }
        for mut workload in workloads()? {
            let row = run.rows.iter_mut().find(|row| row.id == workload.id && !row.is_trusted());
            let Some(row) = row else { continue };
            eprintln!("[again] {}", row.id);
            workload.contenders.retain(|entry| row.timing(&entry.name).is_some());
            *row = race(workload);
        }
    }
    Ok(())
}

/// Whether `name` is an engine that cannot be the best on a larger maze, and that no ratio needs.
/// On the largest mazes, such engines would take most of the run.
fn is_outclassed(name: &str, row: &Row) -> bool {
    let optional = name.parse().is_ok_and(|engine| !matches!(engine, Engine::Auto | Engine::Queue));
    let times = row.timing(name).zip(row.best_of(|_| true));
    let is_behind = |&(squares, factor): &(u64, f64)| {
        row.squares >= squares && times.is_some_and(|(it, best)| it.seconds > factor * best.seconds)
    };
    optional && OUTCLASSED.iter().any(is_behind)
}

struct Entrant {
    pass: Pass,
    spent: f64,
    /// The time of a pass, in each turn.
    samples: Vec<f64>,
}

impl Entrant {
    /// Its first pass grows the buffers, and is not counted unless that is lost in a long search.
    fn new(pass: Pass) -> Self {
        let mut entrant = Self { pass, spent: 0.0, samples: Vec::new() };
        entrant.take_turn();
        entrant.samples.retain(|&seconds| seconds > ALLOWANCE);
        entrant
    }

    fn take_turn(&mut self) {
        let seconds = Stopwatch::repeat(SHORTEST_TURN, &mut self.pass);
        self.spent += seconds.max(SHORTEST_TURN);
        self.samples.push(seconds);
    }

    fn estimate(&self) -> Estimate {
        Estimate::quartiles(&self.samples).expect("it has had a turn")
    }

    fn wants_a_turn(&self) -> bool {
        let within = |times: usize| {
            self.samples.len() < times * TURNS && self.spent < times as f64 * ALLOWANCE
        };
        // Four samples are the fewest of which one can be set aside.
        self.samples.len() < 2
            || within(1)
            || self.estimate().spread() > MOST_SPREAD / 2.0
                && (within(PATIENCE) || self.samples.len() < 4)
    }
}

fn race(Workload { id, squares, contenders }: Workload) -> Row {
    let mut entrants: Vec<_> =
        contenders.iter().map(|entry| Entrant::new(entry.prepare())).collect();
    while entrants.iter().any(Entrant::wants_a_turn) {
        entrants.iter_mut().filter(|entrant| entrant.wants_a_turn()).for_each(Entrant::take_turn);
    }
    let timings = contenders.iter().zip(entrants).map(|(contender, entrant)| Timing {
        contender: contender.name.clone(),
        seconds: entrant.estimate().median / contender.items as f64,
        spread: Some(entrant.estimate().spread()),
    });
    Row { id, squares, timings: timings.collect() }
}

/// The processor, the system and the compiler, as far as they can be found out.
fn machine() -> String {
    let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let rustc = Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let rustc = String::from_utf8_lossy(rustc.as_deref().unwrap_or(b"an unknown rustc"));
    let (arch, os, isa) = (std::env::consts::ARCH, std::env::consts::OS, turnwise::Isa::default());
    let model = model.map_or("a processor", |(_, name)| name);
    format!("{model} ({arch} with {isa}, {os}), {}", rustc.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_far_slower_forced_engine_is_dropped() {
        let run = "\nsolve\topen\t1024x1024\t1048576\tauto\t1\ttiles\t4\tjunction\t9\tqueue\t9\tflat-bfs\t9";
        let row = &run.parse::<Run>().unwrap().rows[0];
        let names = row.timings.iter().map(|timing| &timing.contender);
        assert!(names.filter(|name| is_outclassed(name, row)).eq(["junction"]));
    }

    #[test]
    fn an_unsteady_contender_gets_more_turns() {
        let wants = |samples: &[f64]| {
            let spent = samples.iter().sum();
            Entrant { pass: Box::new(|| ()), spent, samples: samples.into() }.wants_a_turn()
        };
        assert!(!wants(&[0.01; 7]) && !wants(&[2.0, 2.1]));
        assert!(wants(&[0.01, 0.02].repeat(4)) && wants(&[2.0]) && wants(&[2.0, 3.0]));
    }
}
