//! Scalar arithmetic modulo any number from 1 to 2^63 - 1.

use dashu_int::UBig;

/// The integers modulo `m`. Arguments and results are in `0..m`.
#[derive(Clone, Copy, Debug)]
pub struct Modular {
    m: u64,
    /// `floor((2^64 - 1) / m)`, for Barrett's reduction.
    reciprocal: u64,
}

impl Modular {
    pub fn new(m: u64) -> Self {
        assert!((1..1 << 63).contains(&m));
        Self { m, reciprocal: u64::MAX / m }
    }

    pub fn modulus(self) -> u64 {
        self.m
    }

    /// Any `x` modulo `m`. The estimated quotient is short by at most one.
    #[inline]
    pub fn reduce(self, x: u64) -> u64 {
        let quotient = ((u128::from(x) * u128::from(self.reciprocal)) >> 64) as u64;
        self.fold(x - quotient * self.m)
    }

    #[inline]
    pub fn reduce_wide(self, x: u128) -> u64 {
        match u64::try_from(x) {
            Ok(x) => self.reduce(x),
            Err(_) => (x % u128::from(self.m)) as u64,
        }
    }

    pub fn reduce_big(self, x: &UBig) -> u64 {
        x % self.m
    }

    /// Brings a value below `2m` into range, without a branch.
    #[inline]
    fn fold(self, x: u64) -> u64 {
        x.min(x.wrapping_sub(self.m))
    }

    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        self.fold(a + b)
    }

    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.fold(a + self.m - b)
    }

    /// The factors need not be reduced.
    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.reduce_wide(u128::from(a) * u128::from(b))
    }

    pub fn pow(self, mut base: u64, mut exponent: u64) -> u64 {
        let mut power = self.reduce(1);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = self.mul(power, base);
            }
            base = self.mul(base, base);
            exponent >>= 1;
        }
        power
    }

    /// The inverse of `a`, which must share no factor with `m`.
    pub fn inverse(self, a: u64) -> u64 {
        let (mut r, mut next_r) = (self.m as i64, self.reduce(a) as i64);
        let (mut t, mut next_t) = (0i64, 1i64);
        while next_r != 0 {
            let quotient = r / next_r;
            (r, next_r) = (next_r, r - quotient * next_r);
            (t, next_t) = (next_t, t - quotient * next_t);
        }
        assert_eq!(r, 1, "{a} has no inverse modulo {}", self.m);
        t.rem_euclid(self.m as i64) as u64
    }

    /// `1/0!, 1/1!, ..., 1/n!`. No prime up to `n` may divide `m`.
    pub fn inverse_factorials(self, n: usize) -> Vec<u64> {
        let factorial = (1..=n as u64).fold(self.reduce(1), |product, i| self.mul(product, i));
        let mut inverses = vec![self.inverse(factorial); n + 1];
        for i in (1..=n).rev() {
            inverses[i - 1] = self.mul(inverses[i], i as u64);
        }
        inverses
    }

    /// The polynomial with these coefficients, lowest first, at `x`.
    pub fn evaluate(self, coefficients: &[u64], x: u64) -> u64 {
        coefficients.iter().rev().fold(0, |value, &c| self.add(self.mul(value, x), self.reduce(c)))
    }
}

/// Miller and Rabin's test. The bases 2, 7 and 61 decide every number below 2^32 (Jaeschke), and
/// the first twelve primes every number below 2^64 (Sorenson and Webster).
pub fn is_prime(n: u64) -> bool {
    const SMALL: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 64 || SMALL.iter().any(|&p| n.is_multiple_of(p)) {
        return n > 1 && SMALL.iter().all(|&p| n == p || !n.is_multiple_of(p));
    }
    let ring = Modular::new(n);
    let twos = (n - 1).trailing_zeros();
    let bases: &[u64] = if n < 1 << 32 { &[2, 7, 61] } else { &SMALL };
    bases.iter().all(|&base| {
        let start = ring.pow(base, (n - 1) >> twos);
        let squares = std::iter::successors(Some(start), |&x| Some(ring.mul(x, x)));
        start == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

/// The primes up to `limit` that divide `m`.
pub fn small_factors(mut m: u64, limit: u64) -> Vec<u64> {
    let mut factors = Vec::new();
    let mut divisor = 2;
    while m > 1 && !is_prime(m) {
        let Some(prime) = (divisor..=limit).find(|&d| m.is_multiple_of(d)) else { return factors };
        while m.is_multiple_of(prime) {
            m /= prime;
        }
        factors.push(prime);
        divisor = prime + 1;
    }
    factors.extend(Some(m).filter(|&prime| prime > 1 && prime <= limit));
    factors
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_wide_arithmetic() {
        let mut random = fastrand::Rng::with_seed(1);
        for m in [1, 2, 3, 1 << 31, (1 << 32) - 1, 1 << 32, (1 << 32) + 1, 1 << 62, (1 << 63) - 1] {
            let ring = Modular::new(m);
            assert_eq!(ring.reduce(u64::MAX), u64::MAX % m);
            for (a, b) in std::iter::repeat_with(|| (random.u64(..m), random.u64(..m))).take(500) {
                assert_eq!(
                    u128::from(ring.mul(a, b)),
                    u128::from(a) * u128::from(b) % u128::from(m)
                );
                assert_eq!(ring.sub(ring.add(a, b), b), a);
            }
        }
    }

    #[test]
    fn primes_agree_with_trial_division() {
        let by_trial = |n: u64| n > 1 && (2..=n.isqrt()).all(|d| !n.is_multiple_of(d));
        for n in (0..5000).chain([3_215_031_751, 4_759_123_141, 4_294_967_291, 4_294_967_311]) {
            assert_eq!(is_prime(n), by_trial(n), "{n}");
        }
        assert_eq!(small_factors(2 * 2 * 7 * 101, 100), [2, 7]);
        assert_eq!(small_factors(2 * 2 * 7 * 101, 101), [2, 7, 101]);
    }
}
