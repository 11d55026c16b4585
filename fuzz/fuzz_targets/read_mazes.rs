//! Raw bytes into the readers of the judge's input.

#![no_main]
#![forbid(unsafe_code)]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("read_mazes", data));
