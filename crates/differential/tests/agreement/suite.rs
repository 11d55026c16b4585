//! Every engine passes the test that anybody's solver is given.

use turnwise_differential::Tester;

#[test]
fn every_engine_on_every_instruction_set() {
    Tester::without_stats().test();
}
