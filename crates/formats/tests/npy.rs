//! The bytes of a distance table, against NumPy's description of its format.

use turnwise::{Grid, Position, Solver};
use turnwise_formats::write_npy;

/// The header's text and the data, for a row of two open squares and a wall.
fn table(turn_cost: u32) -> (String, Vec<u8>) {
    let grid = Grid::from_slice(1, 3, &[true, true, false]).unwrap();
    let distances = Solver::new().distances(&grid, Position::new(0, 1), None, turn_cost).unwrap();
    let mut file = Vec::new();
    write_npy(&mut file, &distances).unwrap();

    let rest = file.strip_prefix(b"\x93NUMPY\x01\x00").unwrap();
    let (length, rest) = rest.split_first_chunk().unwrap();
    let (header, data) = rest.split_at(u16::from_le_bytes(*length).into());
    assert!(header.ends_with(b"\n") && (file.len() - data.len()).is_multiple_of(64));
    (String::from_utf8(header.trim_ascii_end().into()).unwrap(), data.into())
}

#[test]
fn small_costs_take_four_bytes() {
    let (header, data) = table(10);
    assert_eq!(header, "{'descr': '<u4', 'fortran_order': False, 'shape': (1, 3, 4), }");
    let costs = [[11, 1, 11, 21], [0; 4], [u32::MAX; 4]];
    assert_eq!(data, costs.concat().into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
}

#[test]
fn large_costs_take_eight() {
    let (header, data) = table(3_000_000_000);
    assert_eq!(header, "{'descr': '<u8', 'fortran_order': False, 'shape': (1, 3, 4), }");
    let costs = [[3_000_000_001, 1, 3_000_000_001, 6_000_000_001], [0; 4], [u64::MAX; 4]];
    assert_eq!(data, costs.concat().into_iter().flat_map(u64::to_le_bytes).collect::<Vec<_>>());
}
