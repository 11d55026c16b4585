//! `suite`

use super::*;

#[test]
fn suite_overwrites_only_when_told_to() {
    let folder = Folder::new();
    let (first, second) = ("a/b/01-single-case.in", "a/b/02-two-squares.out");
    folder.assert_runs(&[
        ("suite monocycle a/b", "", 0, "tests to a/b"),
        ("check a/b/02-two-squares.in a/b/02-two-squares.out", "", 0, "ok: 4 cases"),
    ]);
    let answer = folder.read(second);
    folder.write(second, "mine");
    fs::remove_file(folder.0.path().join(first)).unwrap();

    folder.assert_runs(&[("suite monocycle a/b", "", 2, "--force")]);
    assert_eq!(folder.read(second), "mine");
    assert!(!folder.0.path().join(first).exists());
    folder.assert_runs(&[("suite monocycle a/b --force", "", 0, "")]);
    assert_eq!(folder.read(second), answer);
}

#[test]
fn a_kattis_package_has_an_output_validator_only_where_routes_tie() {
    let folder = Folder::new();
    folder.assert_runs(&[
        ("suite abbott tied --format kattis", "", 0, "22 tests"),
        ("suite abbott unique --format kattis --unique", "", 0, "22 tests"),
        ("suite monocycle My_Wheel --format kattis --seed 1", "", 0, "only the characters a-z"),
        ("suite abbott tied --format kattis", "", 2, "--force"),
        ("check tied/data/sample/1.in tied/data/sample/1.ans", "", 0, "ok"),
        ("validate abbott tied/data/sample/1.in", "", 0, "valid"),
        ("validate monocycle My_Wheel/data/sample/1.in", "", 0, "valid"),
    ]);
    for (package, has_ties) in [("tied", true), ("unique", false), ("My_Wheel", false)] {
        let config = folder.read(&format!("{package}/problem.yaml"));
        assert_eq!(config.contains("validation: custom"), has_ties);
        assert_eq!(folder.0.path().join(package).join("output_validators").exists(), has_ties);
    }
}
