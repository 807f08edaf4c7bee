//! A few pieces on a huge board, from a few small boards.
//!
//! **Idea.** Let `Z` be the polynomial that counts placements by size. The coefficient of `x^k` in
//! `log Z` is a sum over clusters of up to `k` pieces, each within reach of another (Mayer's
//! expansion). Such a cluster spans at most `(k - 1) reach`, so from that side on, its number of
//! positions is linear in the side. Round a wrap it is proportional to the side, once that is over
//! `k reach`. So two sides in each direction fix the coefficient on every larger board, and Newton's
//! identities lead to `log Z` and back.
//!
//! **Limits.** A plain board, with any wrap, and like pieces of bounded reach in some direction.
//!
//! **Cost.** Up to four boards of side about `k reach`, by other methods, and `O(k^2)` products.

use dashu_base::DivRem;
use dashu_int::IBig;

use super::choice::choose;
use super::counts::Sizes;
use super::{Job, Task};
use crate::arith::ring::{Exact, Ring};
use crate::error::{Error, Result};
use crate::problem::axis::Axis;
use crate::problem::{Problem, Symmetry};
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

pub struct Clusters<'a> {
    problem: &'a Problem,
    /// The most pieces.
    size: u64,
    /// For each axis, the two sides that fix all larger ones, or else the board's own side.
    sides: [Vec<u64>; 2],
}

/// The coefficients of `x Z' / Z` on each small board, row after row.
pub struct Logarithms(Vec<Vec<IBig>>);

fn divide(dividend: IBig, divisor: u64) -> Result<IBig> {
    let (quotient, remainder) = dividend.div_rem(IBig::from(divisor));
    remainder.is_zero().then_some(quotient).ok_or_else(|| Error::self_check("a count is not whole"))
}

impl<'a> Clusters<'a> {
    /// `margin` makes the small boards that much larger than they need be.
    pub fn new(problem: &'a Problem, size: u64, margin: u64) -> Self {
        let cells = problem.board.rows().saturating_mul(problem.board.columns());
        let size = size.min(cells).max(1);
        let sides = Axis::BOTH.map(|axis| {
            let (wraps, side) = (problem.wraps(axis), problem.side(axis));
            match (size - u64::from(!wraps)).saturating_mul(problem.reach(axis)) {
                span if span >= side.saturating_sub(2) => vec![side],
                span => vec![if wraps { 0 } else { span + margin }, span + margin + 1],
            }
        });
        Self { problem, size, sides }
    }

    /// The least side for which the method is proved, if it shortens this axis.
    pub fn threshold(&self, axis: Axis) -> Option<u64> {
        let &[short, long] = &self.sides[axis as usize][..] else { return None };
        Some(if self.problem.wraps(axis) { long } else { short })
    }

    fn boards(&self) -> impl Iterator<Item = [u64; 2]> {
        self.sides[0].iter().flat_map(|&rows| self.sides[1].iter().map(move |&c| [rows, c]))
    }

    fn task(&self, sides: [u64; 2]) -> Result<Task> {
        let sizes = Sizes::Range { low: 0, high: self.size };
        Ok(Task::new(self.problem.resized(sides)?, Symmetry::IDENTITY, sizes, None))
    }

    /// The cost of the small boards, and of one answer.
    pub fn cost(&self, budget: &Budget) -> Result<Cost> {
        let largest = self.task([0, 1].map(|axis| self.sides[axis][self.sides[axis].len() - 1]))?;
        let each = choose(&largest, budget, None)?.job.cost;
        let boards = self.boards().filter(|sides| !sides.contains(&0)).count() as f64;
        let size = self.size as f64;
        let words = size * self.problem.board.area().max(2.0).log2() / 64.0;
        let products = size * size * (4e-8 + (1.0 + size / 40.0) * words * 3e-10);
        Ok(Cost {
            seconds: 5e-5 + (each.seconds + 2e-5) * boards.sqrt() * 1.3 + products,
            bytes: each.bytes + size * (200.0 + 16.0 * words),
        })
    }

    pub fn logarithms(&self, run: Run) -> Result<Logarithms> {
        let mut run = run.part(1.0 / self.boards().count() as f64);
        run.second = false;
        let logarithm = |sides| {
            let task = self.task(sides)?;
            let counts = choose(&task, &run.budget(), None)?.job.run(run)?;
            let counts: Vec<IBig> = counts.values.into_iter().map(IBig::from).collect();
            let mut sums = vec![IBig::ZERO];
            for k in 1..=self.size as usize {
                run.check()?;
                let earlier = Exact.sum(&Exact.multiply(&sums, &counts, k..=k));
                sums.push(counts.get(k).map_or(IBig::ZERO, |count| count * k) - earlier);
            }
            Ok(sums)
        };
        self.boards().map(logarithm).collect::<Result<_>>().map(Logarithms)
    }

    /// The counts for every size up to the most, on a board whose shortened sides are each at least
    /// their threshold, and whose other side is the problem's.
    pub fn counts(&self, known: &Logarithms, sides: [u64; 2], run: Run) -> Result<Vec<IBig>> {
        let [(down, height), (across, width)] = [0, 1].map(|axis| match self.sides[axis][..] {
            [short, long] => {
                let side = IBig::from(sides[axis]);
                (vec![long - &side, side - short], long - short)
            }
            _ => (vec![IBig::ONE], 1),
        });
        let weights: Vec<IBig> =
            down.iter().flat_map(|a| across.iter().map(move |b| a * b)).collect();
        let (mut sums, mut counts) = (vec![IBig::ZERO], vec![IBig::ONE]);
        for k in 1..=self.size as usize {
            run.check()?;
            let sum = weights.iter().zip(&known.0).map(|(weight, sums)| weight * &sums[k]).sum();
            sums.push(divide(divide(sum, height)?, width)?);
            counts.push(divide(Exact.sum(&Exact.multiply(&sums, &counts, k..=k)), k as u64)?);
        }
        Ok(counts)
    }
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let Sizes::Range { high, .. } = task.sizes else { return None };
    let problem = task.whole().filter(|problem| problem.is_plain())?;
    let clusters = Clusters::new(problem, high, 0);
    Axis::BOTH.into_iter().find_map(|axis| clusters.threshold(axis))?;
    let bits = clusters.size as f64 * problem.board.area().max(2.0).log2();
    Job::new(clusters.cost(budget).ok()? + task.answer(clusters.size, bits), move |run| {
        // A second run starts from other small boards.
        let clusters = Clusters::new(problem, high, run.second.into());
        let sides = Axis::BOTH.map(|axis| problem.side(axis));
        let mut counts = clusters.counts(&clusters.logarithms(run)?, sides, run)?;
        while counts.pop_if(|last| last.is_zero()).is_some() {}
        Ok(task.sizes.select_in(Exact, 0, counts))
    })
}
