//! Plain grids, NumPy arrays and step costs.

use turnwise::{Grid, Position, StepCosts};
use turnwise_formats::map::{self, Map, Options, read_step_costs};

fn read(bytes: impl AsRef<[u8]>) -> Result<Map, String> {
    map::read(bytes.as_ref(), &Options::default()).map_err(|error| error.to_string())
}

fn picture(map: &Map) -> String {
    format!("{:?}", map.grid).replace(['"', '[', ']', ','], "")
}

fn array(kind: &str, fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{kind}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

fn costs(array: &[u8]) -> Result<StepCosts, String> {
    let grid = Grid::from_fn(2, 3, |_| true).unwrap();
    read_step_costs(array, &grid).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T, String>, cause: &str) {
    let error = outcome.unwrap_err();
    assert!(error.contains(cause), "{error}");
}

#[test]
fn a_plain_grid_reads_however_it_was_saved() {
    let utf16 = "\u{feff}S.#\n@.T\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "S.#\n@.T\n",
        "\r\n  S.#\r\n  @.T",
        "\u{feff}S.#\r@.T\r\r",
        "```text\nS.#\n@.T\n```\nThanks",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16]) {
        let map = read(bytes).unwrap();
        assert_eq!(picture(&map), "..# #..");
        assert_eq!(
            [map.start(), map.goal()],
            [(0, 0), (1, 2)].map(|(r, c)| Some(Position::new(r, c)))
        );
    }
    let wide = read(format!("{0}#.\n{0}.#\n", ".".repeat(127))).unwrap();
    assert_eq!(wide.grid, Grid::from_fn(2, 129, |at| at.col != 127 + at.row).unwrap());
}

#[test]
fn several_marks_are_no_default_and_several_trees_are_a_warning() {
    let map = read("STT\nS.E\n").unwrap();
    assert_eq!((map.start(), map.goal(), map.warnings.len()), (None, None, 1));
    assert!(map.warnings[0].to_string().starts_with("1:3: warning: `T` is open"));
}

#[test]
fn a_faulty_grid_names_the_place() {
    assert_refused(read("...\n..\n"), "2:3: error: the map's width is 3, but this row's is 2");
    assert_refused(read("...\n.x.\n"), "2:2: error: `x` is not a symbol");
    assert_refused(read("...\n.x.\n"), "--passable");
    assert_refused(read(" \n"), "the map is empty");
    assert_refused(read(".".repeat(5_000_001)), "out of range");
    assert_refused(read("version 1\n0 m 1 1 0 0 0 0 0\n"), "looks like a MovingAI scenario");
}

#[test]
fn named_symbols_are_open_and_all_others_blocked() {
    for header in ["", "type octile\nheight 2\nwidth 3\nmap\n"] {
        let text = format!("{header}█ é\nW.S\n");
        let map = map::read(text.as_bytes(), &Options::default().passable(" éW")).unwrap();
        assert_eq!((picture(&map), map.water), ("#.. .##".to_owned(), None));
    }
    assert_eq!(picture(&read("height 1\nwidth 3\nmap\n.#T\n").unwrap()), ".##");
}

#[test]
fn an_array_of_booleans_is_a_map_in_either_order() {
    for (fortran, data) in [(false, [1, 1, 0, 0, 1, 1]), (true, [1, 0, 1, 1, 0, 1])] {
        assert_eq!(picture(&read(array("|b1", fortran, "(2, 3)", &data)).unwrap()), "..# #..");
    }
    assert_refused(read(array("|u1", false, "(1, 1)", &[1])), "booleans in which true is open");
    assert_refused(read(array("|b1", false, "(3,)", &[1; 3])), "not (3,)");
    assert_refused(read(array("|b1", false, "(0, 3)", &[])), "out of range");
    assert_refused(read(array("|b1", false, "(20000, 20000)", &[])), "out of range");
    assert_refused(read(array("|b1", false, "(99999999999, 99999999999)", &[])), "past the limits");
    assert_refused(read(array("|b1", false, &"(".repeat(999), &[])), "not the header of a plain");
}

#[test]
fn an_array_cut_off_anywhere_is_refused() {
    let whole = array("<u2", false, "(2, 3)", &[1; 12]);
    assert!(costs(&whole).is_ok());
    for len in 6..whole.len() {
        assert_refused(costs(&whole[..len]), "cut off");
    }
    assert_refused(costs(b"1 2 3\n4 5 6\n"), "not a NumPy .npy file");
}

#[test]
fn step_costs_come_in_any_type_and_order() {
    let values = [0, 1, 2, 3, 4, 5];
    for (kind, data) in [
        ("|i1", values.to_vec()),
        (">u2", values.map(|v| u16::from(v).to_be_bytes()).concat()),
        ("<i8", values.map(|v| i64::from(v).to_le_bytes()).concat()),
        ("<f4", values.map(|v| f32::from(v).to_le_bytes()).concat()),
    ] {
        assert_eq!(
            costs(&array(kind, false, "(2, 3)", &data)),
            Ok(StepCosts::Entering((0..6).collect()))
        );
    }
    let by_columns = Vec::from_iter((0..24).map(|i| (i % 2 * 3 + i / 2 % 3) * 4 + i / 6));
    let leaving = costs(&array("|u1", true, "(2, 3, 4)", &by_columns));
    assert_eq!(leaving, Ok(StepCosts::Leaving((0..24).collect())));
}

#[test]
fn a_cost_that_is_not_a_whole_number_names_its_square() {
    for (value, cause) in
        [(-1.0, "negative"), (0.5, "fractional"), (5e9, "too large"), (f64::NAN, "not finite")]
    {
        let mut values = [1.0; 24];
        values[(3 + 2) * 4 + 1] = value;
        let faulty = array("<f8", false, "(2, 3, 4)", &values.map(f64::to_le_bytes).concat());
        assert_refused(costs(&faulty), &format!("{value} at 2,1 to the E is {cause}"));
    }
    assert_refused(
        costs(&array("|u1", false, "(3, 2)", &[1; 6])),
        "shape (3, 2), but this map needs (2, 3)",
    );
    assert_refused(costs(&array("<c8", false, "(2, 3)", &[0; 48])), "not '<c8'");
}
