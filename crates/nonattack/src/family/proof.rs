//! Proving a family's formula: bound its order, count that many terms twice over, and fit them.

mod riders;
mod strips;
#[cfg(test)]
mod tests;

use dashu_base::UnsignedAbs;
use dashu_int::IBig;

use super::Family;
use super::formula::{Formula, Polynomial};
use super::size::Sizing;
use crate::arith::interpolation::through;
use crate::arith::rational::Rational;
use crate::count::{Count, Integer};
use crate::engine::clusters::Clusters;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::plan::planning;
use crate::plan::refusal::admit;
use crate::problem::Problem;
use crate::problem::axis::Axis;
use crate::problem::board::LONGEST_SIDE;
use crate::question::{Question, Size};
use crate::run::Run;
use crate::run::budget::Cost;
use crate::task::counts::Sizes;
use crate::task::view::Rectangle;

/// On the largest board, only a rider reaches this far.
const BOUNDLESS: u64 = 1_000_000_000;
/// Fitting a recurrence: for each pair of terms, and holding each.
const FITTING: Cost = Cost { seconds: 1e-8, bytes: 200.0 };

const EVER_FURTHER: &str = "the piece attacks ever further as the board grows";

fn unprovable(reason: &str) -> Error {
    Error::input(format!("no formula can be proved: {reason}; `seq` gives the terms"))
}

/// For a strip that has a formula, or may have, which is past a limit of the proof.
fn beyond_reach(reason: &str) -> Error {
    Error::too_big(unprovable(reason).to_string())
}

/// The work on one formula.
struct Prover<'a> {
    family: &'a Family,
    /// With the longest possible side wherever the shape grows, and without the rules.
    largest: Rectangle,
    growing: Vec<Axis>,
    options: &'a Options,
    run: Run<'a>,
}

impl Family {
    /// The proved formula on a strip of fixed width, under any rules and for any size that does not
    /// grow with N; or that of a fixed number of pieces on any rectangle, with no rules.
    ///
    /// It never guesses. It fails with [`ErrorKind::TooBig`](crate::ErrorKind) for a strip whose rules
    /// or extreme size are beyond the proof, and with `Input` for any other question that has no proof.
    ///
    /// ```
    /// use nonattack::{Family, Options};
    ///
    /// let formula = Family::new("kings".parse()?, "2xN".parse()?).formula(&Options::new())?;
    /// assert_eq!(formula.generating_function(), "(1 + 2*x)/(1 - x - 2*x^2)");
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn formula(&self, options: &Options) -> Result<Formula> {
        if options.modulus.is_some() || options.method.is_some() || options.verify {
            return Err(Error::input("--mod, --method and --verify apply to counts, not formulas"));
        }
        if let Some(figure) = self.shape.figure {
            return Err(unprovable(&format!("the proofs cover rectangles, not a {figure}")));
        }
        if self.shape.is_table() || self.army.is_some() {
            return Err(unprovable("the proofs cover neither tables nor armies that grow"));
        }
        let (monitor, sides) = (options.monitor_without_checkpoint()?, self.shape.sides);
        let growing: Vec<Axis> =
            Axis::BOTH.into_iter().filter(|&axis| sides[axis as usize].slope > 0).collect();
        if growing.is_empty() || sides.iter().any(|side| side.slope < 0) {
            return Err(Error::input(format!("the shape {} does not grow with N", self.shape)));
        }
        let [rows, columns] = sides
            .map(|side| if side.slope > 0 { Ok(LONGEST_SIDE) } else { side.at(0, "the side") });
        let largest = self.resized([rows?, columns?])?;
        let question = match self.size.0 {
            Sizing::Exactly(size) if !size.is_constant() => None,
            Sizing::Each => None,
            _ => Some(self.size.question(0)?),
        };
        largest.sizes(question.unwrap_or(Question::Count(Size::Fullest)))?;
        let rectangle = Rectangle::under_any_rules(&largest).filter(|_| !largest.classes);
        let rectangle =
            rectangle.ok_or_else(|| unprovable("the proofs do not cover armies or --classes"))?;
        let question = question.ok_or_else(|| {
            unprovable("the number of pieces must be fixed, max, min, or left open")
        })?;
        let sizes = largest.sizes(question)?;
        if self.size.is_size_only()
            && (matches!(sizes, Sizes::Range { .. }) || largest.board.area() == 0.0)
        {
            return Err(unprovable("no piece is placed on any of these boards"));
        }
        let options = &self.size.options(options)?;
        Prover { family: self, largest: rectangle, growing, options, run: monitor.run() }
            .prove(&largest, sizes)
    }
}

impl Prover<'_> {
    /// By the argument that fits the largest board, with its rules.
    fn prove(&self, largest: &Problem, sizes: Sizes) -> Result<Formula> {
        let is_boundless = self.growing.iter().any(|&axis| largest.reach(axis) >= BOUNDLESS);
        let needs_lines = |size| size > 1 || largest.wrap != crate::Wrap::None;
        let is_plain = largest.rules.is_empty();
        match (sizes, &self.growing[..]) {
            (Sizes::Range { low: size, .. }, _)
                if is_plain && is_boundless && needs_lines(size) =>
            {
                self.riders(size)
            }
            (Sizes::Range { low: size, .. }, _) if is_plain => self.fixed_size(size),
            // On an empty board only the empty placement fits.
            _ if is_plain && largest.board.area() == 0.0 => self.fixed_size(0),
            (Sizes::Total, _) if is_plain && is_boundless => Err(unprovable(EVER_FURTHER)),
            (_, &[axis]) => self.strip(largest, axis, sizes),
            _ if is_plain => Err(unprovable("both sides grow; fix one, or fix the size with -k")),
            _ => Err(unprovable("under rules the proofs cover only strips; fix one side")),
        }
    }

    /// The least N at which each growing side is at least its own `least`.
    fn first_with(&self, least: impl Fn(Axis) -> u64) -> u64 {
        let first =
            |&axis: &Axis| self.family.shape.sides[axis as usize].first_at_least(least(axis));
        self.growing.iter().map(first).max().unwrap_or(0)
    }

    /// The terms below `count`: zeros where there is no board, counted directly below `threshold`,
    /// and `known` from there on.
    fn terms(
        &self,
        count: u64,
        threshold: u64,
        known: impl Fn([u64; 2]) -> Result<IBig>,
    ) -> Result<Vec<IBig>> {
        let first = self.first_with(|_| 0);
        let term = |n: u64| match n {
            _ if n < first => Ok(IBig::ZERO),
            _ if n < threshold => {
                let answer = self.family.plan(n, self.options, None)?.solve(self.run.aside())?;
                Ok(self.family.size.term(answer.value).into())
            }
            _ => known(self.family.sides(n)?),
        };
        (0..count).map(term).collect()
    }

    /// Fails unless the work, and fitting this many terms, is within the budgets.
    fn admit(&self, method: &str, cost: Cost, terms: f64) -> Result<()> {
        let fitting =
            Cost { seconds: terms * terms * FITTING.seconds, bytes: terms * FITTING.bytes };
        admit(method, cost + fitting, &self.run.budget(), Vec::new)
    }

    fn formula(&self, terms: &[IBig], method: &'static str, proof: String) -> Result<Formula> {
        let series = Rational::fit(terms, || self.run.check())?;
        let (first, order) = (self.first_with(|_| 0), series.denominator.len() - 1);
        let start = series.start().max(first as usize + order);
        Ok(Formula {
            signature: series.denominator[1..].iter().map(|c| Integer(-c)).collect(),
            recurrence_from: start as u64,
            first,
            initial_terms: terms[first as usize..start]
                .iter()
                .map(|t| Count(t.unsigned_abs()))
                .collect(),
            numerator: series.numerator.into_iter().map(Integer).collect(),
            polynomial: None,
            quasi_polynomial: None,
            method,
            proof,
        })
    }

    fn fixed_size(&self, size: u64) -> Result<Formula> {
        let clusters = Clusters::new(&self.largest, size, 0).planned(&planning(None, self.run));
        self.run.check()?;
        let clusters = clusters.ok_or_else(|| {
            Error::too_big(
                "too big: no method counts the boards that would prove it; try fewer pieces",
            )
        })?;
        let least = |axis| clusters.threshold(axis).unwrap_or(LONGEST_SIDE);
        let (threshold, degree) =
            (self.first_with(least), size.saturating_mul(self.growing.len() as u64));
        let bound = threshold.saturating_add(degree).saturating_add(1);
        self.admit("clusters", clusters.cost(), 2.0 * bound as f64)?;
        let logarithms = clusters.logarithms(self.run)?;
        let known = |sides| {
            let counts = clusters.counts(&logarithms, sides, self.run)?;
            Ok(counts.get(size as usize).cloned().unwrap_or_default())
        };
        let terms = self.terms(2 * bound, threshold, known)?;
        let proof = format!(
            "the logarithm of the counting polynomial sums over clusters of pieces within reach of each \
             other; from N = {threshold} on, the number of positions of each cluster of up to {size} is \
             linear in each side, so the count is a polynomial of degree at most {degree}, which small \
             boards fix exactly; smaller N were counted directly"
        );
        let mut formula = self.formula(&terms, "clusters", proof)?;
        // The denominator is a power of 1 - x, and the polynomial is right wherever that recurrence is.
        let order = formula.signature.len();
        let from = formula.recurrence_from as usize - order;
        let (coefficients, divisor) = through(&terms[from..][..order], from as u64, 1);
        formula.polynomial = Some(Polynomial::new(&coefficients, &divisor, from as u64));
        Ok(formula)
    }
}
