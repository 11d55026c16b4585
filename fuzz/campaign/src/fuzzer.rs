//! Builds the fuzz targets with cargo-fuzz, and starts them.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::bail;
use turnwise_fuzz_harness::{Body, Target};

use crate::Result;

#[derive(Clone, Copy)]
pub(crate) enum Sanitizer {
    None,
    Address,
}

/// Builds one target of the workspace at `tree`, or all, and gives the folder of the binaries.
pub(crate) fn build(tree: &Path, sanitizer: Sanitizer, only: Option<Target>) -> Result<PathBuf> {
    if !Command::new("cargo").args(["fuzz", "--version"]).output()?.status.success() {
        bail!("cargo-fuzz is missing: run `cargo install --locked cargo-fuzz`");
    }
    let (toolchain, sanitizer) = match sanitizer {
        Sanitizer::None => (None, "none"),
        Sanitizer::Address => (Some("+nightly"), "address"),
    };
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output()?.stdout;
    let host = String::from_utf8(host)?.trim().to_owned();
    let target_dir = tree.join("target/fuzz").join(sanitizer);

    // The dev profile optimises the hot crates, builds in seconds, and unwinds, which lets a
    // panic be shrunk. Tracing comparisons would slow the naive search several times over.
    let mut cargo = Command::new("cargo");
    cargo.current_dir(tree).args(toolchain).args(["fuzz", "build", "--dev", "--no-trace-compares"]);
    cargo.args(["--sanitizer", sanitizer, "--target", &host, "--target-dir"]).arg(&target_dir);
    let output = cargo.args(only.map(|target| target.name)).output()?;
    if !output.status.success() {
        bail!("the build failed\n{}", String::from_utf8_lossy(&output.stderr));
    }
    Ok(target_dir.join(host).join("debug"))
}

/// The command that fuzzes `target`, and saves a finding under `artifacts`.
pub(crate) fn command(binaries: &Path, target: Target, artifacts: &Path) -> Result<Command> {
    let artifacts = artifacts.join(target.name);
    fs::create_dir_all(&artifacts)?;
    let mut fuzzer = Command::new(binaries.join(target.name));
    fuzzer.env("RUST_BACKTRACE", "0").env("ASAN_OPTIONS", "detect_odr_violation=0");
    fuzzer.arg(format!("-artifact_prefix={}/", artifacts.display())).arg("-timeout=20");
    match target.body {
        // Short inputs come first by default, and they would all be plain mazes.
        Body::Engines(_) => fuzzer.args(["-max_len=320", "-len_control=0"]),
        Body::Parser(_) => fuzzer
            .arg("-max_len=2048")
            .arg(format!("-dict={}", crate::root().join("fuzz/words.dict").display())),
    };
    // A large maze costs as much as a hundred small ones, and seldom teaches more.
    fuzzer.arg("-entropic_scale_per_exec_time=1");
    Ok(fuzzer)
}

/// Makes `folder` anew.
pub(crate) fn empty_folder(folder: &Path) -> Result<PathBuf> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    fs::create_dir_all(folder)?;
    Ok(folder.to_owned())
}
