//! Every engine against the reference, on an Abbott maze.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("abbott", data));
