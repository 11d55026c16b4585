//! `turnwise completions`

use std::io::Write;

use clap_complete::Shell;

use crate::failure::Failure;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  turnwise completions bash > ~/.local/share/bash-completion/completions/turnwise
  turnwise completions fish > ~/.config/fish/completions/turnwise.fish";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell that will read the script
    shell: Shell,
}

pub(crate) fn run(args: &Args, mut main: clap::Command) -> Result<(), Failure> {
    // The generator panics if a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut main, "turnwise", &mut script);
    output::print(|out| out.write_all(&script))
}
