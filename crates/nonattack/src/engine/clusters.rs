//! A few pieces on a huge board, from a few small boards.
//!
//! **Idea.** Let `Z` be the polynomial that counts placements by size. The coefficient of `x^k` in
//! `log Z` is a sum over clusters of up to `k` pieces, each within reach of another (Mayer's
//! expansion). Such a cluster spans at most `(k - 1) reach`, so from that side on, its number of
//! positions is linear in the side. Round a wrap it is proportional to the side, once that is over
//! `k reach`. So two sides in each direction fix the coefficient on every larger board, and Newton's
//! identities lead to `log Z` and back.
//!
//! In a triangle, a hexagon or a diamond, a cluster's positions fill a polygon whose edges each grow
//! with the order. Once none of them is missing, their number is quadratic, so three orders fix it.
//!
//! **Limits.** A plain board, with any wrap, and like pieces of bounded reach in some direction; on a
//! figure, in all.
//!
//! **Cost.** Up to four boards of side about `k reach`, by other methods, and `O(k^2)` products.

use dashu_base::DivRem;
use dashu_int::IBig;

use crate::arith::ring::{Exact, Ring};
use crate::error::{Error, Result};
use crate::problem::axis::Axis;
use crate::problem::{Problem, Symmetry};
use crate::run::Run;
use crate::run::budget::{Cost, LONGEST_SECONDS};
use crate::task::counts::Sizes;
use crate::task::view::{Rectangle, WholeFigure};
use crate::task::{Delegate, Engine, Planning, Task};

/// Besides their arithmetic: for the whole, for each small board, and for each product.
const FIXED_SECONDS: f64 = 5e-5;
const BOARD_SECONDS: f64 = 2e-5;
const PRODUCT_SECONDS: f64 = 4e-8;
const WORD_SECONDS: f64 = 3e-10;
const COEFFICIENT_BYTES: f64 = 200.0;

pub struct Clusters {
    /// That of a view.
    problem: Problem,
    /// The most pieces.
    size: u64,
    samples: Samples,
    /// The method for each small board, row after row. A board with no cells needs none.
    methods: Vec<Option<Delegate>>,
}

/// The small boards.
enum Samples {
    /// For each axis, the two sides that fix all larger ones, or else the board's own side.
    Rectangles([Vec<u64>; 2]),
    /// The first of three orders in a row.
    Figures(u64),
}

/// The coefficients of `x Z' / Z` on each small board, row after row.
pub struct Logarithms(Vec<Vec<IBig>>);

fn divide(dividend: IBig, divisor: u64) -> Result<IBig> {
    let (quotient, remainder) = dividend.div_rem(IBig::from(divisor));
    remainder.is_zero().then_some(quotient).ok_or_else(|| Error::self_check("a count is not whole"))
}

impl Clusters {
    /// `margin` makes the small boards that much larger than they need be.
    pub fn new(rectangle: &Rectangle, size: u64, margin: u64) -> Self {
        // Saturating errs upwards in both places: more sizes, and no side shortened.
        let cells = rectangle.side(Axis::Down).saturating_mul(rectangle.side(Axis::Across));
        let size = size.min(cells).max(1);
        let sides = Axis::BOTH.map(|axis| {
            let (wraps, side) = (rectangle.wraps(axis), rectangle.side(axis));
            let steps = if wraps { size } else { size - 1 };
            match steps.saturating_mul(rectangle.reach(axis)) {
                span if span >= side.saturating_sub(2) => vec![side],
                span => vec![if wraps { 0 } else { span + margin }, span + margin + 1],
            }
        });
        let (problem, samples) = (rectangle.problem().clone(), Samples::Rectangles(sides));
        Self { problem, size, samples, methods: Vec::new() }
    }

    /// As [`new`](Self::new), unless the small boards would be larger than this one.
    pub fn on_figure(view: &WholeFigure, size: u64, margin: u64) -> Option<Self> {
        let cells = u64::try_from(view.problem().board.room()).unwrap_or(u64::MAX);
        let size = size.min(cells).max(1);
        let first = (size - 1).checked_mul(view.reach())?.checked_add(1)?;
        (first < view.order.saturating_sub(2)).then(|| Self {
            problem: view.problem().clone(),
            size,
            samples: Samples::Figures(first + margin),
            methods: Vec::new(),
        })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// The least side or order for which the method is proved, if it shortens this axis.
    pub fn threshold(&self, axis: Axis) -> Option<u64> {
        match &self.samples {
            Samples::Rectangles(sides) => {
                let &[short, long] = &sides[axis as usize][..] else { return None };
                Some(if self.problem.wraps(axis) { long } else { short })
            }
            Samples::Figures(first) => Some(*first),
        }
    }

    fn boards(&self) -> Vec<[u64; 2]> {
        match &self.samples {
            Samples::Rectangles([rows, columns]) => {
                rows.iter().flat_map(|&rows| columns.iter().map(move |&c| [rows, c])).collect()
            }
            Samples::Figures(first) => (*first..first + 3).map(|order| [order; 2]).collect(),
        }
    }

    /// Each small board's weight in a board of these sides, and two divisors of them all.
    fn weights(&self, sides: [u64; 2]) -> (Vec<IBig>, [u64; 2]) {
        match &self.samples {
            Samples::Rectangles(samples) => {
                let [(down, height), (across, width)] =
                    [0, 1].map(|axis| match samples[axis][..] {
                        [short, long] => {
                            let side = IBig::from(sides[axis]);
                            (vec![long - &side, side - short], long - short)
                        }
                        _ => (vec![IBig::ONE], 1),
                    });
                let weights = down.iter().flat_map(|a| across.iter().map(move |b| a * b));
                (weights.collect(), [height, width])
            }
            Samples::Figures(first) => {
                let [a, b, c] = [0, 1, 2].map(|later| IBig::from(sides[0]) - (first + later));
                (vec![&b * &c, -2 * &a * &c, a * b], [2, 1])
            }
        }
    }

    fn task(&self, sides: [u64; 2]) -> Result<Task> {
        let sizes = Sizes::Range { low: 0, high: self.size };
        Ok(Task::new(self.problem.resized(sides)?, Symmetry::IDENTITY, sizes, None))
    }

    /// Chooses the small boards' methods. `None` if one has none.
    pub fn planned(mut self, planning: &Planning) -> Option<Self> {
        for sides in self.boards().into_iter().rev() {
            let method = match self.methods.first() {
                _ if sides.contains(&0) => None,
                // The largest board alone is refused, so the others need no close look.
                Some(Some(largest)) if largest.cost.seconds > LONGEST_SECONDS => {
                    Some(largest.clone())
                }
                _ => Some((planning.delegate)(&self.task(sides).ok()?, planning)?),
            };
            self.methods.push(method);
        }
        self.methods.reverse();
        Some(self)
    }

    /// About how long a count is.
    pub fn bits(&self) -> f64 {
        self.size as f64 * self.problem.board.area().max(2.0).log2()
    }

    /// The cost of the small boards, and of one answer.
    pub fn cost(&self) -> Cost {
        let board = |method: &Delegate| method.cost + Cost { seconds: BOARD_SECONDS, bytes: 0.0 };
        let boards: Cost = self.methods.iter().flatten().map(board).sum();
        let size = self.size as f64;
        let words = self.bits() / 64.0;
        let products = size * size * (PRODUCT_SECONDS + (1.0 + size / 40.0) * words * WORD_SECONDS);
        Cost {
            seconds: FIXED_SECONDS + boards.seconds + products,
            bytes: boards.bytes + size * (COEFFICIENT_BYTES + 16.0 * words),
        }
    }

    pub fn engines(&self) -> Vec<Engine> {
        self.methods.iter().flatten().flat_map(|method| method.engines.clone()).collect()
    }

    /// The small boards are planned again, by the methods chosen, so that no model is kept.
    pub fn logarithms(&self, run: Run) -> Result<Logarithms> {
        let run = run.part(1.0 / self.methods.len() as f64);
        let logarithm = |(sides, method): ([u64; 2], &Option<Delegate>)| {
            let counts: Vec<IBig> = match method {
                Some(method) => method
                    .count(&self.task(sides)?, run)?
                    .values
                    .into_iter()
                    .map(IBig::from)
                    .collect(),
                None => vec![IBig::ONE],
            };
            let mut sums = vec![IBig::ZERO];
            for k in 1..=self.size as usize {
                run.check()?;
                let earlier = Exact.sum(&Exact.multiply(&sums, &counts, k..=k));
                sums.push(counts.get(k).map_or(IBig::ZERO, |count| count * k) - earlier);
            }
            Ok(sums)
        };
        let boards = self.boards().into_iter().zip(&self.methods);
        boards.map(logarithm).collect::<Result<_>>().map(Logarithms)
    }

    /// The counts for every size up to the most, on a board whose shortened sides are each at least
    /// their threshold, and whose other side is the problem's. Both sides of a figure are its order.
    pub fn counts(&self, known: &Logarithms, sides: [u64; 2], run: Run) -> Result<Vec<IBig>> {
        let (weights, [height, width]) = self.weights(sides);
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
