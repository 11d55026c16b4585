//! Raw bytes into the readers of the judge's input.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("read_mazes", data));
