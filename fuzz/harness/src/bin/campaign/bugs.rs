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
        story: "the ring makes no room for right turns, and overwrites itself",
        target: "monocycle",
        file: "engines/queue/arrivals.rs",
        right: "oldest.len() + 2 * older.len() + newest.len()",
        wrong: "older.len() + newest.len()",
    },
    Bug {
        name: "depth-cap",
        story: "the queue search gives up after 1,024 levels",
        target: "monocycle",
        file: "engines/queue/arrivals.rs",
        right: "if oldest.start == newest.end {",
        wrong: "if oldest.start == newest.end || time == 1024 {",
    },
    Bug {
        name: "tie-order",
        story: "Abbott's search tries right before left and forward",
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
        wrong: "if owed > 0 || ahead <= 0 && aside != 0 || ahead < 0 {",
    },
    Bug {
        name: "row-leak",
        story: "a tile's rows run on past the grid's edge, into the next row",
        target: "monocycle",
        file: "engines/sweep/plane.rs",
        right: "squares as u32 & on_grid;",
        wrong: "squares as u32 & (on_grid << 2 | 3);",
    },
    Bug {
        name: "sleepy-tile",
        story: "a tile falls asleep a second before its last rider has turned round",
        target: "monocycle",
        file: "engines/sweep/wave.rs",
        right: "const LINGER: u32 = 3;",
        wrong: "const LINGER: u32 = 2;",
    },
    Bug {
        name: "deaf-corner",
        story: "news in a tile's last column wakes its neighbour only from even rows",
        target: "monocycle",
        file: "engines/sweep/wave.rs",
        right: "[a | b, b | d, c | d, a | c]",
        wrong: "[a | b, b, c | d, a | c]",
    },
    Bug {
        name: "stale-tiles",
        story: "after an early exit, the next search inherits the awake tiles",
        target: "reuse",
        file: "engines/sweep/wave.rs",
        right: "wave.awake.clear();",
        wrong: "",
    },
    Bug {
        name: "one-axis",
        story: "a junction remembers only the last axis that reached it",
        target: "monocycle",
        file: "engines/junction/graph.rs",
        right: "reached.axes |= u8::from(distance == reached.distance) << arrival.axis();",
        wrong: "if distance == reached.distance { reached.axes = 1 << arrival.axis(); }",
    },
    Bug {
        name: "long-run",
        story: "a straight run past one word comes out a square short",
        target: "monocycle",
        file: "engines/junction/streets.rs",
        right: "return passed as u32 + 1;",
        wrong: "return passed as u32 + u32::from(passed < 64);",
    },
    Bug {
        name: "stale-ends",
        story: "the ends of the last trip stay in a prepared grid",
        target: "routing",
        file: "engines/junction/streets.rs",
        right: "self.reshape(spot, stop, corner);",
        wrong: "let _ = (spot, stop, corner);",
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
