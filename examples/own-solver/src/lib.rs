//! A plain solver of The Monocycle (UVa 10047). Put your own in its place.

use std::collections::VecDeque;

use turnwise::{Heading, MonocycleMaze, Position};

type Seconds = u32;

const COLOURS: usize = 5;

/// A square, a heading and the colour that touches the ground.
type State = (Position, Heading, usize);

/// A breadth-first search that keeps its buffers from one maze to the next.
#[derive(Default)]
pub struct Bfs {
    seen: Vec<bool>,
    queue: VecDeque<(Seconds, State)>,
}

impl Bfs {
    /// The least time from the start to the target, or `None` if there is no way.
    pub fn time(&mut self, maze: &MonocycleMaze) -> Option<u64> {
        let grid = maze.grid();
        let index = |(at, heading, colour): State| {
            ((at.row * grid.cols() + at.col) as usize * 4 + heading as usize) * COLOURS + colour
        };
        let first = (maze.start(), Heading::North, 0);
        self.seen.clear();
        self.seen.resize((grid.rows() * grid.cols()) as usize * 4 * COLOURS, false);
        self.seen[index(first)] = true;
        self.queue.clear();
        self.queue.push_back((0, first));

        while let Some((time, (at, heading, colour))) = self.queue.pop_front() {
            if at == maze.target() && colour == 0 {
                return Some(time.into());
            }
            let ahead = at.step(heading).filter(|&ahead| grid.is_open(ahead));
            let step = ahead.map(|ahead| (ahead, heading, (colour + 1) % COLOURS));
            let turns = [(at, heading.left(), colour), (at, heading.right(), colour)];
            for next in step.into_iter().chain(turns) {
                if !std::mem::replace(&mut self.seen[index(next)], true) {
                    self.queue.push_back((time + 1, next));
                }
            }
        }
        None
    }
}

/// A new solver, as the function that `turnwise-differential` calls.
pub fn solver() -> impl FnMut(&MonocycleMaze) -> Option<u64> {
    let mut bfs = Bfs::default();
    move |maze| bfs.time(maze)
}
