//! Rooks on a rectangle.
//!
//! **Idea.** Choose `k` rows, `k` columns and a matching: `C(n,k) C(m,k) k!`. Each count is the one
//! before times `(n-k+1)(m-k+1)/k`. To divide modulo any number, the powers of its small primes are
//! kept apart from the part that has an inverse.
//!
//! **Limits.** A plain rectangle. **Cost.** `O(k)` operations.

use dashu_int::UBig;

use super::counts::Sizes;
use super::{Job, Task, cannons};
use crate::arith::modular::{Modular, small_factors};
use crate::run::budget::{Budget, Cost};

/// A product of fractions that is known to be an integer.
enum Product {
    Exact(UBig),
    Residue { ring: Modular, numerator: u64, denominator: u64, exponents: Vec<(u64, u64)> },
}

impl Product {
    fn scale(&mut self, factors: [u64; 2], divisor: u64) {
        match self {
            Self::Exact(value) => {
                *value = &*value * (u128::from(factors[0]) * u128::from(factors[1])) / divisor
            }
            Self::Residue { ring, numerator, denominator, exponents } => {
                let mut numbers = [factors[0], factors[1], divisor];
                for (prime, exponent) in exponents {
                    for (number, sign) in numbers.iter_mut().zip([1, 1, -1]) {
                        while number.is_multiple_of(*prime) {
                            (*number, *exponent) =
                                (*number / *prime, exponent.strict_add_signed(sign));
                        }
                    }
                }
                *numerator = ring.mul(ring.mul(*numerator, numbers[0]), numbers[1]);
                *denominator = ring.mul(*denominator, numbers[2]);
            }
        }
    }

    fn value(&self) -> UBig {
        match self {
            Self::Exact(value) => value.clone(),
            Self::Residue { ring, numerator, denominator, exponents } => {
                let unit = ring.mul(*numerator, ring.inverse(*denominator));
                exponents
                    .iter()
                    .fold(unit, |value, &(prime, power)| ring.mul(value, ring.pow(prime, power)))
                    .into()
            }
        }
    }
}

pub fn plan<'a>(task: &'a Task, _: &Budget) -> Option<Job<'a>> {
    let (short, long) = task.rectangle_of("R")?;
    let (low, high) = task.sizes.within(short).into_inner();
    let last = if low > high { 0 } else { high };
    let bits = cannons::bits(short, long, last);
    let seconds = last as f64 * 4.0 * Task::arithmetic(task.modulus, bits / 2.0).seconds;
    let inverses = last.saturating_sub(low) as f64 * 1e-7;
    Job::new(
        Cost { seconds: seconds + inverses, bytes: 0.0 } + task.answer(short, bits),
        move |run| {
            let mut count = task.modulus.map_or(Product::Exact(UBig::ONE), |ring| {
                let exponents = small_factors(ring.modulus(), last)
                    .into_iter()
                    .map(|prime| (prime, 0))
                    .collect();
                Product::Residue { ring, numerator: 1, denominator: 1, exponents }
            });
            let mut values: Vec<UBig> = Vec::new();
            for k in 0..=last {
                if k > 0 {
                    count.scale([short - k + 1, long - k + 1], k);
                }
                match values.last_mut() {
                    Some(total) if task.sizes == Sizes::Total => *total += count.value(),
                    _ => values.extend((k >= low).then(|| count.value())),
                }
                run.step(k, last)?;
            }
            Ok(task.sizes.select(low, values))
        },
    )
}
