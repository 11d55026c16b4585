//! Every engine against the naive reference, and both against what must hold of any solver.

mod abbott;
mod edges;
mod errands;
mod exhaustive;
mod facts;
mod families;
mod options;
mod properties;
mod reuse;
mod suite;
mod support;
