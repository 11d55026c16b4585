//! Instruction counts, from gungraun.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::tools::output;

/// The instructions that each benchmark ran, by name.
pub(crate) struct Counts(pub(crate) BTreeMap<String, u64>);

impl Counts {
    /// Builds and runs the benchmarks of the copy in `home/source`.
    pub(crate) fn measure(home: &Path) -> Result<Self> {
        let source = home.join("source");
        ensure!(
            source.join("benches/benches/instructions.rs").exists(),
            "it is older than the gate"
        );
        // With no earlier results to compare with, gungraun reports plain counts.
        let results = tempfile::tempdir()?;
        let names = results.path().join("names");
        let summaries = output(
            Command::new("cargo")
                .args(["bench", "--package", "turnwise-benches", "--bench", "instructions"])
                .args(["--", "--output-format=json", "--parallel=auto"])
                .env("CARGO_TARGET_DIR", home.join("build"))
                .env("GUNGRAUN_HOME", results.path())
                .env("TURNWISE_GATE_NAMES", &names)
                .current_dir(source),
        )?;
        Self::parse(&fs::read_to_string(names).context("the benchmarks gave no names")?, &summaries)
    }

    /// Each name has a line of JSON, in any order, whose id ends in the name's number.
    fn parse(names: &str, summaries: &str) -> Result<Self> {
        let names: Vec<_> = names.lines().collect();
        let mut counts = BTreeMap::new();
        for line in summaries.lines() {
            let (number, count) =
                parse_summary(line).context("gungraun's summary has an unknown form")?;
            let name = *names.get(number).context("gungraun ran a benchmark that has no name")?;
            ensure!(count > 0, "no instruction was counted in {name}; were symbols stripped?");
            counts.insert(name.to_owned(), count);
        }
        ensure!(
            counts.len() == names.len(),
            "only {} of {} benchmarks ran",
            counts.len(),
            names.len()
        );
        Ok(Self(counts))
    }

    pub(crate) fn load(path: &Path) -> Option<Self> {
        serde_json::from_slice(&fs::read(path).ok()?).ok().map(Self)
    }

    pub(crate) fn save(&self, path: &Path) -> Result<()> {
        fs::write(path, serde_json::to_vec(&self.0)?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn parse_summary(line: &str) -> Option<(usize, u64)> {
    let summary: Value = serde_json::from_str(line).ok()?;
    let number = summary["id"].as_str()?.rsplit('_').next()?.parse().ok()?;
    Some((number, summary.pointer("/profiles/0/data/total/metrics/Ir/values/new")?.as_u64()?))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn summary(number: usize, count: u64) -> String {
        let total = json!({"metrics": {"Ir": {"values": {"new": count}}}});
        format!(
            "{}\n",
            json!({"id": format!("number_{number}"), "profiles": [{"data": {"total": total}}]})
        )
    }

    #[test]
    fn counts_find_their_names_in_any_order() {
        let counts = Counts::parse("a\nb\n", &(summary(1, 20) + &summary(0, 10))).unwrap();
        assert_eq!(counts.0, [("a".to_owned(), 10), ("b".to_owned(), 20)].into());
    }

    #[test]
    fn a_missing_or_empty_count_is_an_error() {
        for summaries in [String::new(), summary(0, 0), summary(1, 10), "{}".to_owned()] {
            assert!(Counts::parse("a\n", &summaries).is_err(), "{summaries}");
        }
    }
}
