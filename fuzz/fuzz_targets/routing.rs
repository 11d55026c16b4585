//! Every engine against the reference, on trips and tables with any options.

#![no_main]
#![forbid(unsafe_code)]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("routing", data));
