//! Other ways to get the same answers, each written as a careful user of that way would.

pub(crate) mod flat;
pub(crate) mod general;

/// The name of the flat-array breadth-first search.
pub const FLAT_BFS: &str = "flat-bfs";
/// The name of the `pathfinding` crate's breadth-first search.
pub const PATHFINDING_BFS: &str = "pathfinding-bfs";
/// The name of the `pathfinding` crate's A*.
pub const PATHFINDING_ASTAR: &str = "pathfinding-astar";
/// The name of the naive reference.
pub const REFERENCE: &str = "reference";
