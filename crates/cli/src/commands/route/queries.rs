//! A scenario, cut into batches that keep its queries, warnings and faults in order.

use std::iter;

use turnwise::Position;
use turnwise_formats::movingai::{Map, Scenario};

use crate::failure::Failure;
use crate::hint::Content;
use crate::input::Input;
use crate::progress::Progress;

/// A batch has enough queries to search about this many squares at worst.
const SQUARES_PER_BATCH: u64 = 4_000_000;
const MAX_QUERIES_PER_BATCH: u64 = 256;

#[derive(Clone, Copy)]
pub(super) struct Query {
    /// From 1.
    pub(super) number: u64,
    pub(super) line: u64,
    pub(super) start: Position,
    pub(super) goal: Position,
}

pub(super) enum Step {
    Answer(Query),
    Warn(String),
    Fail(Failure),
}

/// Each batch comes with the share of the scenario that has then been read, if that is known.
pub(super) fn in_batches(
    input: Input,
    map: &Map,
    progress: &Progress,
) -> impl Iterator<Item = (Vec<Step>, Option<f64>)> + Send {
    let squares = u64::from(map.grid.rows()) * u64::from(map.grid.cols());
    let per_batch = match input.len {
        Some(_) => (SQUARES_PER_BATCH / squares).clamp(1, MAX_QUERIES_PER_BATCH),
        // The other end of a pipe may be waiting for this answer before it asks again.
        None => 1,
    };
    let (name, len) = (input.name.clone(), input.len);
    let (mut scenario, mut number) = (Scenario::on_map(input, map), 0);
    iter::from_fn(move || {
        let (mut steps, bytes_before) = (Vec::new(), scenario.bytes_read());
        for _ in 0..per_batch {
            let row = scenario.next();
            let mut warnings = scenario.take_warnings();
            let step = row.map(|row| match row {
                Ok(row) => {
                    number += 1;
                    warnings.extend(row.warning);
                    let (line, start, goal) = (row.line, row.start, row.goal);
                    Step::Answer(Query { number, line, start, goal })
                }
                Err(error) => Step::Fail(Content::Scenario.refused(&name, &error)),
            });
            steps.extend(warnings.iter().map(|warning| Step::Warn(warning.in_file(&name))));
            steps.extend(step);
        }
        progress.advance(scenario.bytes_read() - bytes_before);
        let done = len.map(|len| scenario.bytes_read() as f64 / len.max(1) as f64);
        (!steps.is_empty()).then_some((steps, done))
    })
}
