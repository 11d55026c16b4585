//! Every engine against the reference, on an Abbott maze.

#![no_main]
#![forbid(unsafe_code)]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("abbott", data));
