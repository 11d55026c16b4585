//! The breadth-first search of an Abbott maze.

mod fifo;
mod lookup;
mod moves;

pub(in crate::engines) use self::fifo::{Fifo, Progress};
use self::lookup::RankIndex;
pub(in crate::engines) use self::moves::State;
use crate::abbott::SignStore;
use crate::engines::contract::{AbbottJob, AbbottSearch};

#[derive(Default)]
pub(in crate::engines) struct Forward {
    pub(in crate::engines) fifo: Fifo,
    index: RankIndex,
}

impl AbbottSearch for Forward {
    fn search(&mut self, job: &mut AbbottJob<'_>) -> bool {
        match job.maze.store() {
            SignStore::Dense(array) => self.fifo.search(&array.bits[..], job),
            SignStore::Sparse(list) => {
                self.index.with(job.maze.frame(), list, |signs| self.fifo.search(signs, job))
            }
        }
    }
}
