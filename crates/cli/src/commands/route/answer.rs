//! The line that answers one query.

use std::io::{self, Write};

use turnwise::{Position, Route};

use crate::output::write_moves;

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Format {
    /// The cost, or `unreachable`
    Text,
    /// One object for each query, one to a line
    Json,
}

pub(super) struct Answer<'a> {
    /// The query's number, from 1.
    pub(super) number: u64,
    /// Its line in the scenario, if it came from one.
    pub(super) line: Option<u64>,
    /// The start and the goal. `None` where there are several and no route picks one.
    pub(super) ends: [Option<Position>; 2],
    pub(super) cost: Option<u64>,
    /// `None` unless the moves were asked for.
    pub(super) route: Option<Option<&'a Route>>,
}

impl Answer<'_> {
    pub(super) fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        match format {
            Format::Text => self.write_text(out)?,
            Format::Json => self.write_json(out)?,
        }
        out.write_all(b"\n")
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        match self.cost {
            Some(cost) => write!(out, "{cost}")?,
            None => out.write_all(b"unreachable")?,
        }
        if let Some(route) = self.route.flatten() {
            let gap = if route.moves().is_empty() { "" } else { " " };
            write!(out, " {}{gap}", route.heading().letter())?;
            write_moves(out, route)?;
        }
        Ok(())
    }

    /// Only numbers and fixed letters are written, so nothing needs escaping.
    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { number, line, ends, .. } = *self;
        let or_null = |value: Option<u64>| value.map_or("null".to_owned(), |n| n.to_string());
        let pair = |at: Position| format!("[{},{}]", at.col, at.row);
        write!(out, r#"{{"query":{number},"line":{},"#, or_null(line))?;
        let [from, to] = ends.map(|end| end.map_or("null".to_owned(), pair));
        write!(out, r#""from":{from},"to":{to},"#)?;
        write!(out, r#""reachable":{},"cost":{}"#, self.cost.is_some(), or_null(self.cost))?;
        match self.route {
            None => {}
            Some(None) => out.write_all(br#","facing":null,"moves":null,"path":null"#)?,
            Some(Some(route)) => {
                write!(out, r#","facing":"{}","moves":""#, route.heading().letter())?;
                write_moves(out, route)?;
                write!(out, r#"","path":[{}"#, pair(route.start()))?;
                let mut last = route.start();
                for (at, _) in route.poses() {
                    if at != std::mem::replace(&mut last, at) {
                        write!(out, ",{}", pair(at))?;
                    }
                }
                out.write_all(b"]")?;
            }
        }
        out.write_all(b"}")
    }
}
