//! Text to mazes, beside the cost of merely reading the same text from a cached file.

use std::hint::black_box;
use std::io::{Read, Seek, Write};
use std::rc::Rc;

use turnwise_formats::{Case, Reader, write_input};
use turnwise_generators::Size;

use super::Suite;
use crate::workload::{Workload, cases};

/// Enters `parse` and `read`, on a batch of `mazes` as one input.
pub(super) fn enter(
    mut workload: Workload,
    suite: Suite,
    mazes: impl Iterator<Item = Case> + 'static,
    size: Size,
) -> Workload {
    // In a shorter text, making the reader would outweigh the parsing.
    let count = Suite::Full.batch(size);
    let inputs = cases(move || {
        let mazes: Vec<_> = mazes.take(count).collect();
        let mut text = Vec::new();
        write_input(&mut text, mazes[0].problem(), &mazes).expect("memory takes every write");
        vec![(text, mazes)]
    });

    let shared = Rc::clone(&inputs);
    workload.enter_pass("parse", count, move || {
        let (text, mazes) = &shared[0];
        // Comparing whole mazes would cost as much as parsing them, so it is done once, untimed.
        assert!(parse(text).eq(mazes.iter().cloned()), "the text was misread");
        let text = text.clone();
        Box::new(move || assert_eq!(parse(black_box(&text)).map(black_box).count(), count))
    });

    if suite.has_peers() {
        workload.enter_pass("read", count, move || {
            let text = &inputs[0].0;
            let mut file = tempfile::tempfile().expect("a temporary file can be made");
            file.write_all(text).expect("a temporary file can be written");
            let (length, mut buffer) = (text.len(), vec![0; 64 << 10]);
            Box::new(move || {
                file.rewind().expect("a temporary file can be rewound");
                let blocks =
                    std::iter::repeat_with(|| file.read(&mut buffer).expect("it can be read"));
                assert_eq!(blocks.take_while(|&bytes| bytes > 0).sum::<usize>(), length);
            })
        });
    }
    workload
}

fn parse(text: &[u8]) -> impl Iterator<Item = Case> {
    Reader::new(text).map(|case| case.expect("generated text is valid"))
}
