//! The product of two polynomials modulo any number.
//!
//! **Idea.** One transform if the modulus is a suitable prime; otherwise enough suitable primes to
//! hold the true coefficients, joined by Garner's form of the Chinese remainder theorem.
//!
//! **Limits.** None: a product too long for one transform is made in parts.
//!
//! **Cost.** `O(n log n)` for each of at most five primes.

use super::crt::primes;
use super::modular::{Modular, is_prime};
use super::ntt;
use super::ring::Ring;
use super::simd::Isa;

/// The five largest primes below 2^31 that allow this length have a product above 2^152, and a
/// coefficient is below 2^24 * 2^63 * 2^63.
const LONGEST: usize = 1 << 25;

/// The length of the transform for a product with this many coefficients.
pub fn transform_length(coefficients: usize) -> usize {
    coefficients.next_power_of_two().clamp(ntt::SHORTEST, LONGEST)
}

/// The primes that a product of this transform length is computed modulo.
pub fn primes_for(ring: Modular, length: usize) -> Vec<Modular> {
    let m = ring.modulus();
    if m < 1 << 31 && m % length as u64 == 1 && is_prime(m) {
        return vec![ring];
    }
    let bits = 2 * (m.ilog2() + 1) + length.ilog2() - 1;
    primes(length as u64).take(bits.div_ceil(30) as usize).collect()
}

/// The first `wanted` coefficients of `a b`, or as many as it has.
pub fn multiply(isa: Isa, ring: Modular, a: &[u64], b: &[u64], wanted: usize) -> Vec<u64> {
    multiply_within(LONGEST, isa, ring, a, b, wanted)
}

fn multiply_within(
    longest: usize,
    isa: Isa,
    ring: Modular,
    a: &[u64],
    b: &[u64],
    wanted: usize,
) -> Vec<u64> {
    let (a, b) = (&a[..a.len().min(wanted)], &b[..b.len().min(wanted)]);
    let (short, long) = if a.len() < b.len() { (a, b) } else { (b, a) };
    if short.len() <= 16 {
        return ring.multiply(a, b, 0..=wanted.saturating_sub(1));
    }
    let coefficients = a.len() + b.len() - 1;
    let wanted = wanted.min(coefficients);
    if coefficients > longest {
        let (low, high) = long.split_at(long.len() / 2);
        let mut product = multiply_within(longest, isa, ring, low, short, wanted);
        product.resize(wanted, 0);
        let rest = multiply_within(longest, isa, ring, high, short, wanted - low.len());
        product[low.len()..]
            .iter_mut()
            .zip(rest)
            .for_each(|(sum, term)| *sum = ring.add(*sum, term));
        return product;
    }
    let length = transform_length(coefficients);
    let primes = primes_for(ring, length);
    let residues = primes.iter().map(|&prime| ntt::multiply(isa, prime, a, b, length, wanted));
    garner(ring, &primes, residues.collect())
}

/// Rewrites the residues as digits in the mixed radix of the primes, and sums those modulo `ring`.
fn garner(ring: Modular, primes: &[Modular], mut digits: Vec<Vec<u32>>) -> Vec<u64> {
    for (i, &prime) in primes.iter().enumerate() {
        let (lower, rest) = digits.split_at_mut(i);
        for (lower, radix) in lower.iter().zip(primes) {
            let inverse = prime.inverse(radix.modulus());
            for (digit, &below) in rest[0].iter_mut().zip(lower) {
                *digit = prime.mul(prime.sub((*digit).into(), prime.reduce(below.into())), inverse)
                    as u32;
            }
        }
    }
    let value = |k: usize| {
        let from_the_top = digits.iter().zip(primes).rev();
        from_the_top.fold(0, |value, (digit, radix)| {
            ring.reduce_wide(u128::from(value) * u128::from(radix.modulus()) + u128::from(digit[k]))
        })
    };
    (0..digits[0].len()).map(value).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_schoolbook_product() {
        let mut random = fastrand::Rng::with_seed(4);
        for m in [1, 2, 257, 998_244_353, 2_013_265_921, 1_000_000_007, 1 << 32, (1 << 63) - 1] {
            let ring = Modular::new(m);
            for (short, long) in [(0, 5), (16, 40), (17, 48), (17, 49), (200, 200), (40, 9000)] {
                let [a, b] = [short, long]
                    .map(|n| (0..n).map(|_| m - 1 - random.u64(..m) % 3).collect::<Vec<_>>());
                for (a, wanted) in [(&a, usize::MAX), (&a, 30), (&b[..short].to_vec(), long)] {
                    let expected = ring.multiply(a, &b, 0..=wanted - 1);
                    for (isa, longest) in
                        [(Isa::best(), LONGEST), (Isa::Portable, LONGEST), (Isa::best(), 128)]
                    {
                        assert_eq!(
                            multiply_within(longest, isa, ring, a, &b, wanted),
                            expected,
                            "{m} {short} {long}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn the_longest_transform_has_enough_primes() {
        let primes = primes_for(Modular::new((1 << 63) - 1), LONGEST);
        assert!(primes.len() == 5 && primes.iter().all(|prime| prime.modulus() > 1 << 30));
    }
}
