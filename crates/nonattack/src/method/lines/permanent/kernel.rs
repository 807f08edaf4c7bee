//! The vector loop of Glynn's formula.

use std::ops::Range;

use super::Padded;
use crate::arith::modular::Modular;
use crate::arith::simd::{Lanes, Simd};
use crate::error::Result;
use crate::run::Run;

const STEPS_BETWEEN_CHECKS: u64 = 1 << 14;

/// Runs through the signs of some rows.
pub struct Kernel {
    /// Twice each entry of those rows, in every lane.
    changes: Vec<Vec<Lanes>>,
    pub groups: Vec<Range<usize>>,
    /// Each prime, and its inverse modulo 2^32.
    primes: Vec<[Lanes; 2]>,
}

impl Kernel {
    pub fn new(padded: &Padded, rows: Range<usize>, primes: &[Modular]) -> Self {
        let changes = |row| {
            (0..padded.width())
                .map(|column| Lanes([2 * padded.entry(row, column) as u32; 8]))
                .collect()
        };
        let with_inverse = |prime: &Modular| {
            let prime = prime.modulus();
            [prime, Modular::new(1 << 32).inverse(prime)].map(|x| Lanes([x as u32; 8]))
        };
        Self {
            changes: rows.map(changes).collect(),
            groups: padded.groups(),
            primes: primes.iter().map(with_inverse).collect(),
        }
    }

    /// For each prime, the signed sum of the products of the columns' sums. Sums are signed words,
    /// and start with these rows plus.
    #[inline(always)]
    pub fn sweep<S: Simd>(&self, simd: S, mut sums: Vec<Lanes>, run: Run) -> Result<Vec<Lanes>> {
        let mut factors = vec![Lanes::default(); self.groups.len()];
        let mut totals = vec![Lanes::default(); self.primes.len()];
        let steps = 1u64 << self.changes.len();
        for step in 0..steps {
            if step > 0 {
                let row = step.trailing_zeros();
                flip(simd, &mut sums, &self.changes[row as usize], step >> (row + 1) & 1 == 0);
            }
            for (factor, group) in factors.iter_mut().zip(&self.groups) {
                let mut product = simd.load(&sums[group.start]);
                for sum in &sums[group.start + 1..group.end] {
                    product = simd.mul_low(product, simd.load(sum));
                }
                simd.store(factor, product);
            }
            for (total, [prime, inverse]) in totals.iter_mut().zip(&self.primes) {
                let (prime, sum) = (simd.load(prime), simd.load(total));
                let term = product_modulo(simd, &factors, prime, simd.load(inverse));
                if step % 2 == 0 {
                    simd.store(total, simd.add_mod(sum, term, prime));
                } else {
                    simd.store(total, simd.sub_mod(sum, term, prime));
                }
            }
            if step % STEPS_BETWEEN_CHECKS == 0 {
                run.advance(STEPS_BETWEEN_CHECKS.min(steps) as f64 / steps as f64)?;
            }
        }
        Ok(totals)
    }
}

#[inline(always)]
fn flip<S: Simd>(simd: S, sums: &mut [Lanes], changes: &[Lanes], to_minus: bool) {
    for (sum, change) in sums.iter_mut().zip(changes) {
        let (old, change) = (simd.load(sum), simd.load(change));
        simd.store(sum, if to_minus { simd.sub(old, change) } else { simd.add(old, change) });
    }
}

/// The product of signed words that are smaller than the prime, over 2^32 for each but the first:
/// Montgomery's reduction.
#[inline(always)]
fn product_modulo<S: Simd>(
    simd: S,
    factors: &[Lanes],
    prime: S::Vector,
    inverse: S::Vector,
) -> S::Vector {
    let mut product = residue(simd, &factors[0], prime);
    for factor in &factors[1..] {
        let factor = residue(simd, factor, prime);
        let quotient = simd.mul_low(product, simd.mul_low(factor, inverse));
        product =
            simd.sub_mod(simd.mul_high(product, factor), simd.mul_high(quotient, prime), prime);
    }
    product
}

/// A negative word is large, and adding the prime wraps it back.
#[inline(always)]
fn residue<S: Simd>(simd: S, signed: &Lanes, prime: S::Vector) -> S::Vector {
    let word = simd.load(signed);
    simd.min(word, simd.add(word, prime))
}
