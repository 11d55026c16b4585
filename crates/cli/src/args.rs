//! Parsers for the arguments that several commands take, for clap's `value_parser`.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use turnwise::Engine;
use turnwise_formats::Problem;

/// `monocycle` or `abbott`.
pub(crate) fn problem() -> impl TypedValueParser<Value = Problem> {
    one_of(&Problem::ALL, |problem| (problem.name(), problem.title()))
}

/// The name of an engine.
pub(crate) fn engine() -> impl TypedValueParser<Value = Engine> {
    one_of(Engine::ALL, |engine| (engine.name(), engine.summary()))
}

/// A `NonZero` number, with a plainer message than the standard library's.
pub(crate) fn count<N: FromStr>(text: &str) -> Result<N, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

/// A seed for when none is given, short enough to type.
pub(crate) fn any_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

/// One of `choices`. `describe` gives the name of each, and its line in the help.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    describe: fn(T) -> (&'static str, &'static str),
) -> impl TypedValueParser<Value = T> {
    let described = choices.iter().map(|&choice| describe(choice));
    let values = described.map(|(name, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(values).try_map(move |name| {
        let mut choices = choices.iter().copied();
        choices.find(|&choice| describe(choice).0.eq_ignore_ascii_case(&name)).ok_or("unknown name")
    })
}
