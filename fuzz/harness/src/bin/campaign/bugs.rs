//! The bugs to plant. Each is one edit to the solver's source.

use crate::{Result, root};

pub(crate) struct Bug {
    pub(crate) name: &'static str,
    pub(crate) story: &'static str,
    /// The fuzz target that must catch it.
    pub(crate) target: &'static str,
    /// Under `crates/solver/src`.
    file: &'static str,
    /// Text that the file has exactly once.
    right: &'static str,
    wrong: &'static str,
}

pub(crate) const BUGS: &[Bug] = &[
    Bug {
        name: "ring-overwrite",
        story: "the ring lets go of a level too soon, and overwrites itself",
        target: "monocycle",
        file: "engines/queue/arrivals.rs",
        right: "ring.reserve(oldest, (end - oldest) + (newest - older));",
        wrong: "ring.reserve(older, end - older);",
    },
    Bug {
        name: "depth-cap",
        story: "the queue search gives up after 1,024 levels",
        target: "monocycle",
        file: "engines/queue/arrivals.rs",
        right: "if oldest == end {",
        wrong: "if oldest == end || time == 1024 {",
    },
    Bug {
        name: "head-on",
        story: "a table ignores a later arrival that faces the better way",
        target: "routing",
        file: "engines/queue/table.rs",
        right: "by_first_arrivals(ahead, heading) + 1",
        wrong: "by_first_arrivals(ahead, heading) + 2",
    },
    Bug {
        name: "tie-order",
        story: "Abbott's search tries right, left, forward",
        target: "abbott",
        file: "engines/queue/abbott.rs",
        right: ".into_iter().enumerate() {",
        wrong: ".into_iter().enumerate().rev() {",
    },
    Bug {
        name: "stale-goal",
        story: "after an early exit, a sparse Abbott maze leaves its goal's bits set",
        target: "reuse",
        file: "engines/queue/abbott.rs",
        right: "signed.chain([goal]).for_each(",
        wrong: "signed.for_each(",
    },
    Bug {
        name: "greedy-estimate",
        story: "the A* estimate counts a turn too many",
        target: "routing",
        file: "engines/weighted/estimate.rs",
        right: "if owed > 0 || ahead < 0 {",
        wrong: "if owed > 0 || ahead < i32::from(aside != 0) {",
    },
    Bug {
        name: "row-leak",
        story: "a step east leaks a bit across the edge of a row, into the next",
        target: "monocycle",
        file: "simd/portable.rs",
        right: "(word & !EAST_EDGE) << 1",
        wrong: "word << 1",
    },
    Bug {
        name: "late-call",
        story: "a tile is woken only when its neighbour's front is on the very edge",
        target: "monocycle",
        file: "engines/sweep/roster.rs",
        right: "const REACH: u32 = SHIFT / 2;",
        wrong: "const REACH: u32 = 1;",
    },
    Bug {
        name: "cheap-turn",
        story: "turning back on a corner of the lone path is priced like going past it",
        target: "monocycle",
        file: "engines/sweep/lone_path.rs",
        right: "longest_run(open, corners, behind, owed)",
        wrong: "longest_run(open, corners, [path; 4], owed)",
    },
    Bug {
        name: "stale-settled",
        story: "after an early exit, A* leaves a word of its settled states set",
        target: "reuse",
        file: "engines/weighted/settled.rs",
        right: "self.dirty.drain(..) {",
        wrong: "self.dirty.drain(..).rev().skip(1) {",
    },
    Bug {
        name: "stale-ends",
        story: "a square on which the last trip ended stays a dead end",
        target: "routing",
        file: "engines/junction/streets.rs",
        right: "self.stops.restore(cell, covered);",
        wrong: "let _ = covered;",
    },
    Bug {
        name: "zigzag",
        story: "a zigzag in a staircase is charged for one corner too few",
        target: "monocycle",
        file: "engines/junction/corridor.rs",
        right: "[0, 1, 2, 3],",
        wrong: "[0, 0, 1, 2],",
    },
    Bug {
        name: "one-axis",
        story: "a junction remembers only one axis of arrival",
        target: "monocycle",
        file: "engines/junction/colourless.rs",
        right: "if !distance == mark.nearness { axes }",
        wrong: "if mark.axes == 0 { axes }",
    },
];

impl Bug {
    /// The file's path from the top of the workspace.
    pub(crate) fn path(&self) -> String {
        format!("crates/solver/src/{}", self.file)
    }

    /// The file's text with the bug in it.
    pub(crate) fn planted(&self) -> Result<String> {
        let source = std::fs::read_to_string(root().join(self.path()))?;
        match source.matches(self.right).count() {
            1 => Ok(source.replace(self.right, self.wrong)),
            count => {
                let Self { name, right, file, .. } = self;
                Err(format!("the bug {name} needs `{right}` once in {file}, not {count} times")
                    .into())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bug_can_still_be_planted() {
        for bug in BUGS {
            crate::target(bug.target).unwrap();
            assert!(bug.planted().unwrap().contains(bug.wrong));
        }
    }
}
