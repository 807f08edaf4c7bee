//! The ways through some cells of a row from a few states, and the additions that count them.

use rustc_hash::FxHashMap;

use crate::engine::leaps::side::{Cells, Class};
use crate::engine::program::{Compiler, Program};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub threats: Class,
    /// Of any of its pasts.
    pub fewest_pieces: u8,
}

/// A cell of the nearest row, and the undecided cells that a piece there attacks.
#[derive(Clone, Copy)]
pub struct Step {
    pub cell: Cells,
    pub attacks: Cells,
}

pub struct Graph {
    starts: Vec<Node>,
    /// For each cell and each state before it, the next state if the cell is left, and if it is taken.
    steps: Vec<Vec<(u32, Option<u32>)>>,
    pub ends: Vec<Node>,
}

impl Graph {
    pub fn new(cells: &[Step], starts: Vec<Node>) -> Self {
        let (mut steps, mut ends, mut numbers) = (Vec::new(), starts.clone(), FxHashMap::default());
        for &Step { cell, attacks } in cells {
            let mut next: Vec<Node> = Vec::new();
            numbers.clear();
            let mut reach = |threats: Class, fewest_pieces: u8| {
                let number = *numbers.entry(threats).or_insert_with(|| {
                    next.push(Node { threats, fewest_pieces });
                    next.len() as u32 - 1
                });
                let known = &mut next[number as usize].fewest_pieces;
                *known = fewest_pieces.min(*known);
                number
            };
            let choose = |&Node { threats, fewest_pieces }: &Node| {
                let left = reach(threats & !cell, fewest_pieces);
                (left, (threats & cell == 0).then(|| reach(threats | attacks, fewest_pieces + 1)))
            };
            steps.push(ends.iter().map(choose).collect());
            ends = next;
        }
        Self { starts, steps, ends }
    }

    /// From the pasts of the starts to those of the ends, each stored from its fewest pieces on. The
    /// factors are powers of x. To take a piece only raises the power at which a value begins.
    pub fn down(&self) -> Program<u8> {
        let mut compiler = Compiler::new(self.starts.len(), self.ends.len());
        let start = |(row, node): (usize, &Node)| (compiler.input(row), node.fewest_pieces);
        let mut values: Vec<(u32, u8)> = self.starts.iter().enumerate().map(start).collect();
        for step in &self.steps {
            let mut next: Vec<(u32, u8)> = Vec::with_capacity(2 * values.len());
            // The states are numbered in the order in which they are reached.
            let mut reach = |state: u32, term: (u32, u8)| match next.get_mut(state as usize) {
                None => next.push(term),
                Some(sum) => {
                    let (low, high) = if sum.1 <= term.1 { (*sum, term) } else { (term, *sum) };
                    *sum = (compiler.add_multiple(low.0, high.0, high.1 - low.1), low.1);
                }
            };
            for (&(left, took), (value, power)) in step.iter().zip(values) {
                reach(left, (value, power));
                took.into_iter().for_each(|took| reach(took, (value, power + 1)));
            }
            values = next;
        }
        values.iter().enumerate().for_each(|(row, value)| compiler.set_output(row, value.0));
        compiler.finish()
    }

    /// From the futures of the ends to those of the starts.
    pub fn up(&self) -> Program<u8> {
        let mut compiler = Compiler::new(self.ends.len(), self.starts.len());
        let mut values: Vec<u32> = (0..self.ends.len()).map(|row| compiler.input(row)).collect();
        for step in self.steps.iter().rev() {
            let future = |&(left, took): &(u32, Option<u32>)| match (values[left as usize], took) {
                (left, Some(took)) => compiler.add_multiple(left, values[took as usize], 1),
                (left, None) => left,
            };
            values = step.iter().map(future).collect();
        }
        values.iter().enumerate().for_each(|(row, &value)| compiler.set_output(row, value));
        compiler.finish()
    }
}
