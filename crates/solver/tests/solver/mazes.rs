//! Building mazes without text.

use turnwise::{AbbottMaze, Error, Grid, Heading, MonocycleMaze, Signs, Turn};

use crate::{at, open_grid};

#[test]
fn every_way_to_build_a_grid_gives_the_same_one() {
    let (rows, cols) = (5, 70);
    let squares: Vec<bool> =
        (0..rows * cols).map(|square| square % 3 != 0 && square % 7 != 2).collect();
    let grid = Grid::from_fn(rows, cols, |at| squares[(at.row * cols + at.col) as usize]).unwrap();
    assert_eq!(Grid::from_slice(rows, cols, &squares).unwrap(), grid);
    assert_ne!(open_grid(rows, cols), grid);
    for (square, &open) in (0..).zip(&squares) {
        assert_eq!(grid.is_open(at(square / cols, square % cols)), open);
    }

    for chunk in [1, 13, 64] {
        let mut builder = Grid::builder(rows, cols).unwrap();
        for squares in squares.chunks(chunk) {
            let bits =
                squares.iter().rev().fold(u64::MAX, |bits, &open| bits << 1 | u64::from(open));
            builder.push(bits, squares.len() as u32);
        }
        assert_eq!(builder.build().unwrap(), grid, "{chunk} at a time");
    }
}

#[test]
fn one_push_fills_many_short_rows() {
    let mut builder = Grid::builder(3, 2).unwrap();
    builder.push(0b10_01_11, 6);
    assert_eq!(format!("{:?}", builder.build().unwrap()), r##"["..", ".#", "#."]"##);
}

#[test]
fn nothing_past_the_edge_is_open() {
    let grid = open_grid(2, 3);
    assert_eq!((grid.rows(), grid.cols()), (2, 3));
    for outside in [at(2, 0), at(0, 3), at(0, 4), at(u32::MAX, u32::MAX)] {
        assert!(!grid.contains(outside) && !grid.is_open(outside));
    }
}

#[test]
fn a_grid_takes_exactly_its_squares() {
    for found in [0, 5, 7, 64] {
        let wrong = Err(Error::SquareCount { expected: 6, found });
        assert_eq!(Grid::from_slice(2, 3, &vec![true; found as usize]), wrong);
        let mut builder = Grid::builder(2, 3).unwrap();
        builder.push(u64::MAX, found as u32);
        assert_eq!(builder.build(), wrong);
    }
}

#[test]
fn grids_end_at_the_limits() {
    for (rows, cols) in [(1, 5_000_000), (5_000_000, 24), (10_000, 12_000)] {
        assert!(Grid::builder(rows, cols).is_ok());
    }
    for (rows, cols) in
        [(0, 1), (1, 0), (1, 5_000_001), (5_000_001, 1), (10_000, 12_001), (u32::MAX, u32::MAX)]
    {
        assert_eq!(Grid::builder(rows, cols).err(), Some(Error::GridSize { rows, cols }));
    }
}

#[test]
fn a_monocycle_maze_needs_two_open_ends() {
    let build = |start, target| {
        MonocycleMaze::new(Grid::from_slice(1, 3, &[true, false, true]).unwrap(), start, target)
    };
    assert_eq!(build(at(0, 0), at(0, 3)), Err(Error::OffGrid(at(0, 3))));
    assert_eq!(build(at(0, 1), at(0, 2)), Err(Error::Blocked(at(0, 1))));
    assert_eq!(build(at(0, 2), at(0, 2)), Err(Error::StartIsTarget));
    let maze = build(at(0, 2), at(0, 0)).unwrap();
    assert_eq!((maze.start(), maze.target()), (at(0, 2), at(0, 0)));
}

#[test]
fn signs_add_up_and_come_off() {
    let left = Signs::NONE.with(Heading::South, Turn::Left);
    let both = left.with(Heading::West, Turn::Right).with(Heading::South, Turn::Left);
    assert_eq!(both.bits(), 0x4200);
    assert_eq!(both | left, both);
    assert_eq!(both.without(Heading::West, Turn::Right), left);
    assert_eq!(left.without(Heading::North, Turn::Left), left);
    assert!(left.allows(Heading::South, Turn::Left) && !left.allows(Heading::South, Turn::Right));
    assert_eq!(Signs::from_bits(0xffff).bits(), 0x7777);
    assert_eq!(Turn::ALL.map(Turn::letter), ['F', 'L', 'R']);
    assert_eq!(Heading::ALL.map(Heading::letter), ['N', 'E', 'S', 'W']);
}

#[test]
fn signposts_are_sorted_and_merged() {
    let [a, b] = [0x0011, 0x0210].map(Signs::from_bits);
    let build = |posts: &[(u32, u32, Signs)]| {
        let mut builder = AbbottMaze::builder(at(2, 1), Heading::North, at(1, 3)).unwrap();
        posts.iter().for_each(|&(row, col, signs)| builder.add(at(row, col), signs).unwrap());
        builder.build()
    };
    let maze = build(&[(5, 1, a), (1, 4, a), (9, 9, Signs::NONE), (5, 1, b), (4, 1, b)]);
    let posts: Vec<_> = maze.intersections().collect();
    assert_eq!(posts, [(at(1, 4), a), (at(4, 1), b), (at(5, 1), Signs::from_bits(0x0211))]);
    assert_eq!(maze, build(&[(1, 4, a), (4, 1, b), (5, 1, a), (5, 1, b)]));
    assert_eq!((maze.signs_at(at(4, 1)), maze.signs_at(at(4, 2))), (b, Signs::NONE));
    assert_eq!((maze.extent(), build(&[]).extent()), (at(5, 4), at(2, 3)));
}

#[test]
fn abbott_coordinates_run_from_1_to_the_limit() {
    let mut builder = AbbottMaze::builder(at(1, 8192), Heading::East, at(8192, 1)).unwrap();
    for bad in [at(0, 1), at(1, 0), at(8193, 1), at(1, 8193)] {
        assert_eq!(builder.add(bad, Signs::NONE), Err(Error::Coordinate(bad)));
        assert_eq!(
            AbbottMaze::builder(bad, Heading::East, at(1, 1)).err(),
            Some(Error::Coordinate(bad))
        );
        assert_eq!(
            AbbottMaze::builder(at(1, 1), Heading::East, bad).err(),
            Some(Error::Coordinate(bad))
        );
    }
}
