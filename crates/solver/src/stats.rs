//! How much work a search did.

use crate::Engine;

/// The work of one search, over all its passes.
///
/// The counts describe the engine and not the maze: an engine that prunes reaches fewer states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The engine that gave the answer; [`Engine::Auto`] only if no search was needed.
    pub engine: Engine,
    /// The states that it reached.
    pub states: u64,
    /// The levels that it went through. A level is all the states of one cost.
    pub levels: u64,
    /// The most states in one level.
    pub peak_frontier: u64,
}

/// Collects [`Stats`] if they were asked for, and otherwise counts nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally(pub(crate) Option<Stats>);

impl Tally {
    /// Starts afresh for a search by `engine`.
    #[inline]
    pub(crate) fn begin(&mut self, engine: Engine) {
        if let Some(stats) = &mut self.0 {
            *stats = Stats { engine, ..Stats::default() };
        }
    }

    /// Records a level, calling `count_states` only if anyone is listening.
    #[inline(always)]
    pub(crate) fn level(&mut self, count_states: impl FnOnce() -> usize) {
        if let Some(stats) = &mut self.0 {
            let states = count_states() as u64;
            stats.states += states;
            stats.levels += 1;
            stats.peak_frontier = stats.peak_frontier.max(states);
        }
    }
}
