//! A polynomial from its values at 1, 2, 3, ...
//!
//! **Idea.** Newton's forward differences give it in the basis `(x-1)(x-2)...(x-i)`, and Horner's
//! rule expands that. **Limits.** The modulus is a prime above the number of values.
//! **Cost.** `O(n^2)`.

use super::modular::Modular;

/// The coefficients, lowest first, of the polynomial of least degree with `values[i]` at `i + 1`.
pub fn interpolate(ring: Modular, mut values: Vec<u64>) -> Vec<u64> {
    let n = values.len();
    for order in 1..n {
        for i in (order..n).rev() {
            values[i] = ring.sub(values[i], values[i - 1]);
        }
    }
    for (value, inverse) in values.iter_mut().zip(ring.inverse_factorials(n.saturating_sub(1))) {
        *value = ring.mul(*value, inverse);
    }
    for point in (1..n).rev() {
        for i in point..n {
            values[i - 1] = ring.sub(values[i - 1], ring.mul(values[i], point as u64));
        }
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_evaluation() {
        let ring = Modular::new(101);
        for n in 0..20 {
            let coefficients: Vec<u64> = (0..n).map(|i| (i * i * 7 + 3) % 101).collect();
            assert_eq!(
                interpolate(ring, (1..=n).map(|x| ring.evaluate(&coefficients, x)).collect()),
                coefficients
            );
        }
    }
}
