//! Builds one side, and keeps its programs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use anyhow::Result;

use crate::snapshot::Repository;
use crate::tools;

/// The context of an error that a bisection should skip.
#[derive(Debug)]
pub(crate) struct DoesNotBuild;

impl fmt::Display for DoesNotBuild {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the new side does not build")
    }
}

/// The folder with one side's programs.
pub(crate) struct Build(pub(crate) PathBuf);

impl Build {
    pub(crate) fn command(&self) -> PathBuf {
        self.program("turnwise")
    }

    /// The program that runs the library's benchmarks. The oldest revisions have none.
    pub(crate) fn probe(&self) -> PathBuf {
        self.program("probe")
    }

    /// A copy of its programs in `folder`, which is made anew.
    pub(crate) fn copy_to(&self, folder: &Path) -> Result<Self> {
        let copy = Self(tools::empty_folder(folder)?);
        fs::copy(self.command(), copy.command())?;
        if self.probe().exists() {
            fs::copy(self.probe(), copy.probe())?;
        }
        Ok(copy)
    }

    fn program(&self, name: &str) -> PathBuf {
        self.0.join(name).with_extension(env::consts::EXE_EXTENSION)
    }
}

pub(crate) struct Builder<'a> {
    repository: &'a Repository,
    home: &'a Path,
    environment: u64,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(repository: &'a Repository, home: &'a Path) -> Result<Self> {
        Ok(Self { repository, home, environment: tools::environment()? })
    }

    /// A commit's programs depend only on it and on the environment, so they are kept.
    pub(crate) fn commit(&self, commit: &str) -> Result<Build> {
        let folder = self.home.join(format!("{commit:.12}-{:08x}", self.environment as u32));
        if folder.exists() {
            return Ok(Build(folder));
        }
        eprintln!("Building {commit:.12}");
        self.repository.copy_commit(commit, &self.home.join("source"))?;
        fs::rename(self.compile()?.0, &folder)?;
        Ok(Build(folder))
    }

    pub(crate) fn working_tree(&self) -> Result<Build> {
        eprintln!("Building the working tree");
        self.repository.copy_working_tree(&self.home.join("source"))?;
        self.compile()
    }

    fn compile(&self) -> Result<Build> {
        let (source, target) = (self.home.join("source"), self.home.join("build"));
        let has_probe = source.join("benches/src/bin/probe.rs").exists();
        let mut cargo = Command::new("cargo");
        cargo.current_dir(source).env("CARGO_TARGET_DIR", &target);
        cargo.args(["build", "--release", "--package", "turnwise-cli", "--bin", "turnwise"]);
        if has_probe {
            cargo.args(["--package", "turnwise-benches", "--bin", "probe"]);
        }
        tools::output(&mut cargo)?;

        let made = Build(target.join("release"));
        if !has_probe && made.probe().exists() {
            fs::remove_file(made.probe())?;
        }
        made.copy_to(&self.home.join("latest"))
    }
}
