//! Big integers from sums that were kept apart by their powers of a base, without carrying.

use dashu_int::UBig;

/// The number with these factors of the powers of `2^base_bits`, lowest first.
pub fn from_factors(
    factors: impl IntoIterator<Item: Into<UBig>, IntoIter: DoubleEndedIterator>,
    base_bits: usize,
) -> UBig {
    factors.into_iter().rev().fold(UBig::ZERO, |high, low| (high << base_bits) + low.into())
}
