//! Timing for ratios. Contenders take turns, so a noisy spell falls on all of them, and each keeps
//! its best turn, since noise only ever adds time.

use std::process::Command;
use std::time::{Duration, Instant};

use turnwise::Engine;
use turnwise_benches::{Pass, Workload};

use crate::run::{Row, Run};

const TURNS: usize = 7;
/// A turn repeats its pass for at least this long.
const SHORTEST_TURN: Duration = Duration::from_millis(5);
/// A contender that has used this much gets no more turns.
const ALLOWANCE: Duration = Duration::from_millis(400);
/// An engine this many times slower than the best, on mazes this large, sits out larger ones.
const OUTCLASSED: f64 = 5.0;
const LARGE: u64 = 1 << 20;

pub(crate) fn all(workloads: Vec<Workload>) -> Run {
    let (total, began) = (workloads.len(), Instant::now());
    let mut rows: Vec<Row> = Vec::new();
    for mut workload in workloads {
        eprintln!("[{}/{total}, {} s] {}", rows.len() + 1, began.elapsed().as_secs(), workload.id);
        let alike =
            |row: &&Row| row.id.task == workload.id.task && row.id.shape == workload.id.shape;
        let smaller =
            rows.iter().rfind(alike).filter(|row| (LARGE..workload.squares).contains(&row.squares));
        workload
            .contenders
            .retain(|entry| !smaller.is_some_and(|row| is_outclassed(entry.name, row)));
        rows.push(race(workload));
    }
    Run { rows, machine: machine() }
}

/// Whether `name` is an engine that cannot be the best at the next size, and that no ratio needs.
/// On the largest mazes, such engines would take most of the run.
fn is_outclassed(name: &str, row: &Row) -> bool {
    let optional = name.parse().is_ok_and(|engine| !matches!(engine, Engine::Auto | Engine::Queue));
    let times = row.time(name).zip(row.best_of(|_| true));
    optional && times.is_some_and(|(time, best)| time > OUTCLASSED * best)
}

struct Entrant {
    pass: Pass,
    spent: Duration,
    best: Duration,
}

impl Entrant {
    fn take_turn(&mut self) {
        let (began, mut passes) = (Instant::now(), 0);
        while began.elapsed() < SHORTEST_TURN || passes == 0 {
            (self.pass)();
            passes += 1;
        }
        let took = began.elapsed();
        self.spent += took;
        self.best = self.best.min(took / passes);
    }
}

fn race(Workload { id, squares, contenders }: Workload) -> Row {
    let mut entrants: Vec<_> = contenders
        .iter()
        .map(|contender| Entrant {
            pass: contender.prepare(),
            spent: Duration::ZERO,
            best: Duration::MAX,
        })
        .collect();
    for _ in 0..TURNS {
        entrants
            .iter_mut()
            .filter(|entrant| entrant.spent < ALLOWANCE)
            .for_each(Entrant::take_turn);
    }
    let seconds = contenders.iter().zip(entrants).map(|(contender, entrant)| {
        (contender.name.to_owned(), entrant.best.as_secs_f64() / contender.items as f64)
    });
    Row { id, squares, seconds: seconds.collect() }
}

/// The processor, the system and the compiler, as far as they can be found out.
fn machine() -> String {
    let cpu_info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = cpu_info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(": "));
    let rustc = Command::new("rustc").arg("--version").output().map(|output| output.stdout);
    let rustc = String::from_utf8_lossy(rustc.as_deref().unwrap_or(b"an unknown rustc"));
    let (arch, os) = (std::env::consts::ARCH, std::env::consts::OS);
    format!("{} ({arch}, {os}), {}", model.map_or("a processor", |(_, name)| name), rustc.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_far_slower_forced_engine_is_dropped() {
        let run = "\nsolve\topen\t9x9\t81\tauto\t1\ttiles\t4\tjunction\t9\tqueue\t9\tflat-bfs\t9";
        let row = &run.parse::<Run>().unwrap().rows[0];
        let dropped = row.seconds.iter().filter(|(name, _)| is_outclassed(name, row));
        assert!(dropped.map(|(name, _)| name).eq(["junction"]));
    }
}
