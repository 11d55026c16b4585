//! Every engine against the reference, on a Monocycle maze.

#![no_main]
#![forbid(unsafe_code)]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("monocycle", data));
