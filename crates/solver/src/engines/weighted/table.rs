//! Distance tables for any turn cost: Dijkstra's search, backwards from the goal.

use super::{Node, Weighted};
use crate::engines::contract::{TableJob, TableSearch};
use crate::engines::rules::Rules;
use crate::geometry::Headings;
use crate::{Distances, Position};

impl TableSearch for Weighted {
    fn supports(&self) -> Rules {
        Rules::TURN_COST
    }

    fn table(&mut self, job: &mut TableJob<'_>) -> Distances {
        let (grid, turn_cost) = (job.grid, u64::from(job.turn_cost));
        // A cheapest ride enters a square once and turns on it once, and twice on the ends.
        let ceiling = (grid.squares() as u64 + 2) * (1 + turn_cost);
        if ceiling < u32::MAX.into() {
            Distances::from_u32(grid, self.dijkstra(job, u32::MAX))
        } else {
            Distances::from_u64(grid, self.dijkstra(job, u64::MAX))
        }
    }
}

impl Weighted {
    fn dijkstra<Cost: Copy + Into<u64> + TryFrom<u64>>(
        &mut self,
        job: &mut TableJob<'_>,
        unreachable: Cost,
    ) -> Vec<Cost> {
        let TableJob { grid, goal, arrive, .. } = *job;
        let turn_cost = u64::from(job.turn_cost);
        let mut costs = vec![unreachable; grid.squares() * 4];
        let index =
            |at: Position, heading| (at.row * grid.cols() + at.col) as usize * 4 + heading as usize;
        let relax = |costs: &mut [Cost], open: &mut super::Open, at, heading, cost: u64| {
            let known = &mut costs[index(at, heading)];
            if cost < (*known).into() {
                *known = cost.try_into().unwrap_or(unreachable);
                open.push(cost, Node::new(grid.cell(at), 0, heading, heading));
            }
        };

        self.open.reset(0);
        for heading in Headings::matching(arrive).iter().filter(|_| grid.is_open(goal)) {
            relax(&mut costs, &mut self.open, goal, heading, 0);
        }
        while let Some(cost) = self.open.next_level() {
            let mut states = 0;
            while let Some(Node { cell, heading, .. }) = self.open.pop_level() {
                let at = grid.position(cell as usize);
                if costs[index(at, heading)].into() < cost {
                    continue;
                }
                states += 1;
                if let Some(behind) = at.step(heading.reverse()).filter(|&at| grid.is_open(at)) {
                    relax(&mut costs, &mut self.open, behind, heading, cost + 1);
                }
                for turned in [heading.left(), heading.right()] {
                    relax(&mut costs, &mut self.open, at, turned, cost + turn_cost);
                }
            }
            job.tally.level(|| states);
        }
        costs
    }
}
