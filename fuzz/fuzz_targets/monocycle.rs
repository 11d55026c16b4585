//! Every engine against the reference, on a Monocycle maze.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("monocycle", data));
