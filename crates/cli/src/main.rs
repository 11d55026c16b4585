//! The `turnwise` command.

#![forbid(unsafe_code)]

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: turnwise_cli::Allocator = turnwise_cli::Allocator;

fn main() -> ExitCode {
    turnwise_cli::run(std::env::args_os()).into()
}
