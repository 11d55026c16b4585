//! Sizes each batch to the speed that the program has shown.

use std::time::Duration;

use turnwise_formats::Case;

const MOST_CASES: usize = 1000;

/// What reading and answering a case costs, whatever its size, in squares.
const CASE_OVERHEAD: u64 = 4;

/// How much work the next batch holds, in squares. The first holds one case.
pub(super) struct Pace {
    squares: u64,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self { squares: 1 }
    }

    /// The next batch, which is empty only if `cases` is.
    pub(super) fn batch(&self, cases: impl Iterator<Item = Case>) -> Vec<Case> {
        let (mut batch, mut total) = (Vec::new(), 0);
        for case in cases.take(MOST_CASES) {
            total += weight(&case);
            batch.push(case);
            if total >= self.squares {
                break;
            }
        }
        batch
    }

    /// Learns that `batch` kept the program `busy`, out of the `slack` that it had. Batches settle
    /// at about half of that, which leaves room for mazes that are harder than their size.
    pub(super) fn learn(&mut self, batch: &[Case], busy: Duration, slack: Duration) {
        let done: u64 = batch.iter().map(weight).sum();
        self.squares = match busy.div_duration_f64(slack) {
            ..0.1 => self.squares.max(done * 4),
            0.1..0.3 => self.squares.max(done * 2),
            0.3..0.6 => done,
            _ => done / 2,
        };
    }
}

fn weight(case: &Case) -> u64 {
    let (rows, cols) = match case {
        Case::Monocycle(maze) => (maze.grid().rows(), maze.grid().cols()),
        Case::Abbott { maze, .. } => (maze.extent().row, maze.extent().col),
    };
    CASE_OVERHEAD + u64::from(rows * cols)
}

#[cfg(test)]
mod tests {
    use std::iter;

    use turnwise_formats::Reader;

    use super::*;

    /// The sizes of the first batches, for a program that takes `each` for a case.
    fn batch_sizes(each: Duration) -> [usize; 8] {
        let case = Reader::new(&b"1 2\nST\n0 0\n"[..]).next().unwrap().unwrap();
        let mut pace = Pace::new();
        [(); 8].map(|()| {
            let batch = pace.batch(iter::repeat(case.clone()));
            pace.learn(&batch, each * batch.len() as u32, Duration::from_secs(1));
            batch.len()
        })
    }

    #[test]
    fn a_quick_program_soon_gets_full_batches() {
        assert_eq!(batch_sizes(Duration::ZERO), [1, 4, 16, 64, 256, 1000, 1000, 1000]);
    }

    #[test]
    fn a_slow_program_gets_what_it_can_finish() {
        assert_eq!(batch_sizes(Duration::from_millis(30)), [1, 4, 8, 16, 16, 16, 16, 16]);
        assert_eq!(batch_sizes(Duration::from_millis(900)), [1; 8]);
    }
}
