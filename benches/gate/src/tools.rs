//! The outside programs that the gate runs.

use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// The runner must match the `gungraun` library in the workspace's `Cargo.toml`.
const RUNNER_VERSION: &str = "0.20.1";

/// The standard output of a command that succeeds. Its standard error goes to ours.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed ({})", output.status);
    String::from_utf8(output.stdout).with_context(|| format!("{name} wrote text that is not UTF-8"))
}

/// Checks that the tools are there, and describes what a count depends on besides the sources.
pub(crate) fn check() -> Result<String> {
    let version = |program| output(Command::new(program).arg("--version"));
    let valgrind = version("valgrind").context(
        "the gate needs valgrind: install it from your system's packages (`apt install valgrind`)",
    )?;
    ensure!(
        version("gungraun-runner").is_ok_and(|found| found.trim().ends_with(RUNNER_VERSION)),
        "the gate needs its runner: `cargo install --locked gungraun-runner@{RUNNER_VERSION}`"
    );
    let mut settings: Vec<_> = env::vars_os()
        .map(|(name, value)| format!("{}={}", name.display(), value.display()))
        .filter(|setting| setting.contains("RUSTFLAGS=") || setting.starts_with("CARGO_PROFILE_"))
        .collect();
    settings.sort();
    // The solver and the C library both choose their code by the processor's features.
    let processor = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let features = processor.lines().find(|line| line.starts_with("flags"));
    let libc = version("ldd").unwrap_or_default();
    Ok(format!("{valgrind}{}{libc}{settings:?}{features:?}", version("rustc")?))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_runner_matches_the_library() {
        let pin = format!("gungraun = \"={}\"", super::RUNNER_VERSION);
        assert!(include_str!("../../../Cargo.toml").contains(&pin));
    }
}
