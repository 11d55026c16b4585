//! One module for each subcommand, with its `Args` and its `run`.

pub(crate) mod completions;
pub(crate) mod man;
pub(crate) mod solve;
