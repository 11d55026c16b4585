//! Raw bytes into the readers of MovingAI maps and scenarios.

#![no_main]
#![forbid(unsafe_code)]

libfuzzer_sys::fuzz_target!(|data: &[u8]| turnwise_fuzz_harness::run("read_maps", data));
