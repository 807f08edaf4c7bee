//! One interface to exact and modular integers, so that a recurrence is written once.

use std::ops::RangeInclusive;

use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::modular::Modular;

pub trait Ring: Copy + Sync {
    /// The default value is zero.
    type Value: Clone + Default + Send + Sync;

    fn value_of(self, count: &UBig) -> Self::Value;

    /// The value as a count. It must not be negative.
    fn count_of(self, value: Self::Value) -> UBig;

    /// The sum of each value times its factor.
    fn combine<const N: usize>(self, terms: [(i128, &Self::Value); N]) -> Self::Value;

    fn accumulate(self, sum: &mut Self::Value, term: &Self::Value);

    fn product(self, a: &Self::Value, b: &Self::Value) -> Self::Value;

    fn signed(self, integer: &IBig) -> Self::Value {
        let sign = if *integer < IBig::ZERO { -1 } else { 1 };
        self.combine([(sign, &self.value_of(&integer.unsigned_abs()))])
    }

    fn one(self) -> Self::Value {
        self.value_of(&UBig::ONE)
    }

    /// The `wanted` coefficients of the product of two polynomials, as far as the product has them.
    fn multiply(
        self,
        a: &[Self::Value],
        b: &[Self::Value],
        wanted: RangeInclusive<usize>,
    ) -> Vec<Self::Value> {
        if a.is_empty() || b.is_empty() {
            return Vec::new();
        }
        let coefficient = |k: usize| {
            let mut sum = Self::Value::default();
            for i in k.saturating_sub(b.len() - 1)..=k.min(a.len() - 1) {
                self.accumulate(&mut sum, &self.product(&a[i], &b[k - i]));
            }
            sum
        };
        (*wanted.start()..=(a.len() + b.len() - 2).min(*wanted.end())).map(coefficient).collect()
    }

    fn sum(self, values: &[Self::Value]) -> Self::Value {
        let mut sum = Self::Value::default();
        values.iter().for_each(|value| self.accumulate(&mut sum, value));
        sum
    }
}

/// Evaluates an expression in the ring that an optional modulus names.
macro_rules! in_ring {
    ($modulus:expr, |$ring:ident| $body:expr) => {
        match $modulus {
            Some($ring) => $body,
            None => {
                let $ring = $crate::arith::ring::Exact;
                $body
            }
        }
    };
}
pub(crate) use in_ring;

/// The integers.
#[derive(Clone, Copy)]
pub struct Exact;

impl Ring for Exact {
    type Value = IBig;

    fn value_of(self, count: &UBig) -> IBig {
        count.clone().into()
    }

    fn count_of(self, value: IBig) -> UBig {
        assert!(value >= IBig::ZERO, "a count is negative");
        value.unsigned_abs()
    }

    fn combine<const N: usize>(self, terms: [(i128, &IBig); N]) -> IBig {
        let mut sum = IBig::ZERO;
        for (factor, value) in terms {
            match factor {
                0 => {}
                1 => sum += value,
                -1 => sum -= value,
                _ => sum += value * IBig::from(factor),
            }
        }
        sum
    }

    fn accumulate(self, sum: &mut IBig, term: &IBig) {
        *sum += term;
    }

    fn product(self, a: &IBig, b: &IBig) -> IBig {
        a * b
    }
}

impl Ring for Modular {
    type Value = u64;

    fn value_of(self, count: &UBig) -> u64 {
        self.reduce_big(count)
    }

    fn count_of(self, value: u64) -> UBig {
        value.into()
    }

    #[inline(always)]
    fn combine<const N: usize>(self, terms: [(i128, &u64); N]) -> u64 {
        const { assert!(N <= 15) };
        let m = self.modulus();
        let (mut narrow, mut wide) = (0u64, 0u128);
        for &(factor, &value) in &terms {
            let (size, value) = (factor.unsigned_abs(), if factor < 0 { m - value } else { value });
            // A term is at most 2^30 * 2^30 in the narrow sum, and 2^60 * 2^63 in the wide one.
            if m <= 1 << 30 {
                narrow +=
                    if size <= 1 << 30 { size as u64 } else { self.reduce_wide(size) } * value;
            } else if size <= 1 << 60 {
                wide += u128::from(size as u64) * u128::from(value);
            } else {
                wide += u128::from(self.mul(self.reduce_wide(size), value));
            }
        }
        if m <= 1 << 30 { self.reduce(narrow) } else { self.reduce_wide(wide) }
    }

    fn accumulate(self, sum: &mut u64, term: &u64) {
        *sum = self.add(*sum, *term);
    }

    fn product(self, a: &u64, b: &u64) -> u64 {
        self.mul(*a, *b)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn modular_combinations_match_exact_ones() {
        for ring in [3, 1 << 30, (1 << 30) + 1, (1 << 63) - 25].map(Modular::new) {
            let (a, b, m) = (ring.modulus() - 1, ring.modulus() - 2, IBig::from(ring.modulus()));
            for factor in
                [0, 1, -1, 1 << 30, (1 << 30) + 1, 1 << 60, -(1 << 60) - 1, i128::MAX, -i128::MAX]
            {
                let exact =
                    Exact.combine([(factor, &a.into()), (-7, &b.into()), (factor, &b.into())]);
                assert_eq!(
                    IBig::from(ring.combine([(factor, &a), (-7, &b), (factor, &b)])),
                    (exact % &m + &m) % &m
                );
            }
        }
    }

    /// The big-integer crate switches algorithm with size, so a second crate checks each range.
    #[test]
    fn huge_products_match_another_library() {
        let mut random = fastrand::Rng::with_seed(2);
        for length in [100, 1_000, 10_000, 120_000] {
            let [a, b] =
                [length, length * 2 / 3].map(|n| (0..n).map(|_| random.u8(..)).collect::<Vec<_>>());
            let ours = UBig::from_le_bytes(&a) * UBig::from_le_bytes(&b);
            let theirs =
                num_bigint::BigUint::from_bytes_le(&a) * num_bigint::BigUint::from_bytes_le(&b);
            assert_eq!(*ours.to_le_bytes(), *theirs.to_bytes_le());
        }
    }
}
