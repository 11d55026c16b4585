//! The suite is valid, compact and reproducible. `crates/specimens` shows what it catches.

use turnwise_formats::{Problem, Reader};
use turnwise_judge::{Checker, suite, validate};

#[test]
fn every_test_is_strictly_valid_and_has_a_right_answer() {
    for problem in Problem::ALL {
        for test in suite(problem) {
            let cases = validate(problem, &test.input[..]).expect(&test.name);
            let checker: Checker = Reader::new(&test.input[..]).map(Result::unwrap).collect();
            assert!(cases > 0, "{} is empty", test.name);
            assert_eq!(checker.check(&test.answer), Ok(()), "{}", test.name);
        }
    }
}

#[test]
fn the_suite_is_compact_and_the_same_every_time() {
    for problem in Problem::ALL {
        let tests = suite(problem);
        assert_eq!(tests, suite(problem));
        assert!(tests.is_sorted_by(|a, b| a.name < b.name));
        assert!(tests.iter().map(|test| test.input.len()).sum::<usize>() < 64 << 10);
    }
}

#[test]
fn routes_end_on_each_side_of_a_line_break() {
    let tests = suite(Problem::Abbott);
    let test = tests.iter().find(|test| test.name.ends_with("ten-to-a-line")).unwrap();
    let answer = str::from_utf8(&test.answer).unwrap();
    let lengths: Vec<_> = answer.split("Length").map(|route| route.matches('(').count()).collect();
    assert_eq!(lengths, [0, 9, 11, 19, 20, 21, 10]);
}
