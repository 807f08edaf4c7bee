//! Which sizes of placement are wanted, and their counts.

use std::ops::RangeInclusive;

use dashu_int::{IBig, UBig};

use super::cost;
use crate::arith::modular::Modular;
use crate::arith::ring::{Exact, Ring, in_ring};
use crate::error::{Error, Result};
use crate::run::Run;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// All sizes, as one sum.
    Total,
    /// Each size from `low` to `high`.
    Range { low: u64, high: u64 },
    /// Each of this many largest sizes. At least one.
    Top(u64),
    /// Each of this many sizes, from the smallest that occurs. At least one.
    Bottom(u64),
}

/// `values[i]` counts the placements of size `first + i`; a total stands alone at size 0.
///
/// The list covers every wanted size that occurs, and never passes the largest size that occurs.
/// So its end is true even where the values are residues. They need not be reduced. For
/// [`Sizes::Bottom`], `first` is the smallest size that occurs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub first: u64,
    pub values: Vec<UBig>,
}

impl Sizes {
    /// The sizes to compute when the empty placement is legal and at most `most` pieces fit.
    pub fn within(self, most: u64) -> RangeInclusive<u64> {
        self.between(0, most)
    }

    /// The sizes to compute when placements have from `least` to `most` pieces. It may be empty.
    pub fn between(self, least: u64, most: u64) -> RangeInclusive<u64> {
        match self {
            Self::Total => 0..=most,
            Self::Range { low, high } => low..=high.min(most),
            Self::Top(top) => most.saturating_sub(top - 1)..=most,
            Self::Bottom(bottom) => least..=least.saturating_add(bottom - 1).min(most),
        }
    }

    /// How many numbers the answer has, for estimates.
    pub fn length(self, most: u64) -> f64 {
        let sizes = self.within(most);
        if self == Self::Total {
            1.0
        } else {
            sizes.end().saturating_add(1).saturating_sub(*sizes.start()) as f64
        }
    }

    /// What each independent part of a problem must supply.
    pub fn of_parts(self) -> Self {
        if let Self::Range { high, .. } = self { Self::Range { low: 0, high } } else { self }
    }

    /// The wanted counts out of those from size `first` on. Smaller sizes are unwanted or absent.
    /// For [`Self::Bottom`], `first` must occur.
    pub fn select(self, first: u64, values: Vec<UBig>) -> Counts {
        if self == Self::Total {
            return Counts { first: 0, values: vec![values.into_iter().sum()] };
        }
        let wanted = self.between(first, (first + values.len() as u64).saturating_sub(1));
        if values.is_empty() || wanted.is_empty() {
            return Counts::default();
        }
        let absent =
            std::iter::repeat_n(UBig::ZERO, first.saturating_sub(*wanted.start()) as usize);
        let present = values.into_iter().skip(wanted.start().saturating_sub(first) as usize);
        Counts {
            first: *wanted.start(),
            values: absent.chain(present).take(wanted.clone().count()).collect(),
        }
    }

    /// [`select`](Self::select) for exact counts, which may start or end with sizes that do not occur.
    pub fn select_exact(self, first: u64, mut values: Vec<UBig>) -> Counts {
        while values.pop_if(|last| last.is_zero()).is_some() {}
        let absent = values.iter().take_while(|value| value.is_zero()).count();
        self.select(first + absent as u64, values.split_off(absent))
    }

    /// [`select_exact`](Self::select_exact) from size 0, for counts that were found by signed sums.
    pub fn select_signed(self, values: Vec<IBig>) -> Counts {
        self.select_exact(0, values.into_iter().map(|value| Exact.count_of(value)).collect())
    }

    /// [`select`](Self::select) for values in a ring.
    pub fn select_in<R: Ring>(self, ring: R, first: u64, values: Vec<R::Value>) -> Counts {
        self.select(first, values.into_iter().map(|value| ring.count_of(value)).collect())
    }
}

impl Counts {
    /// One placement, of this size.
    pub fn single(size: u64, sizes: Sizes) -> Self {
        Self { first: if sizes == Sizes::Total { 0 } else { size }, values: vec![UBig::ONE] }
    }

    /// Fails unless the size has a number of its own: 2^64 - 1 stands for all larger ones.
    pub fn checked_size(size: u128) -> Result<u64> {
        u64::try_from(size).ok().filter(|&size| size < u64::MAX).ok_or_else(|| {
            Error::too_big(format!("{size} pieces fit, but a size must be below 2^64 - 1"))
        })
    }

    /// The count, where one is wanted.
    pub fn into_last(mut self) -> UBig {
        self.values.pop().unwrap_or_default()
    }

    /// As a unit's values: the first size, and then the counts.
    pub fn packed(mut self) -> Vec<UBig> {
        self.values.insert(0, self.first.into());
        self.values
    }

    /// Whether these values could be counts of these sizes, packed.
    pub fn is_packed(values: &[UBig], sizes: Sizes) -> bool {
        let Some((Ok(first), counts)) =
            values.split_first().map(|(first, rest)| (u64::try_from(first), rest))
        else {
            return false;
        };
        let end = u128::from(first) + counts.len() as u128;
        match sizes {
            Sizes::Total => end <= 1,
            Sizes::Range { high, .. } => counts.is_empty() || end - 1 <= high.into(),
            Sizes::Top(_) | Sizes::Bottom(_) => true,
        }
    }

    /// The values must be [packed](Self::is_packed).
    pub fn unpacked(mut values: Vec<UBig>) -> Self {
        Self { first: values.remove(0).try_into().expect("a size has 64 bits"), values }
    }

    pub fn reduced(mut self, modulus: Option<Modular>) -> Self {
        if let Some(ring) = modulus {
            self.values.iter_mut().for_each(|value| *value = ring.reduce_big(value).into());
        }
        self
    }

    pub fn last(&self) -> Option<u64> {
        (!self.values.is_empty()).then(|| self.first + self.values.len() as u64 - 1)
    }

    pub fn get(&self, size: u64) -> UBig {
        let index = size.checked_sub(self.first).and_then(|index| usize::try_from(index).ok());
        index.and_then(|index| self.values.get(index)).cloned().unwrap_or_default()
    }

    /// The counts of two disjoint sets of placements together, the second taken `times` times.
    pub fn plus(&self, other: &Self, times: u64) -> Self {
        let present = || [self, other].into_iter().filter(|counts| !counts.values.is_empty());
        let (Some(first), Some(last)) =
            (present().map(|c| c.first).min(), present().filter_map(Self::last).max())
        else {
            return Self::default();
        };
        Self {
            first,
            values: (first..=last).map(|size| self.get(size) + other.get(size) * times).collect(),
        }
    }

    /// The counts of two independent parts side by side.
    pub fn times(
        &self,
        other: &Self,
        sizes: Sizes,
        modulus: Option<Modular>,
        run: Run,
    ) -> Result<Self> {
        let Some((a, b)) = self.last().zip(other.last()) else { return Ok(Self::default()) };
        let (base, wanted) =
            (self.first + other.first, sizes.between(self.first + other.first, a + b));
        let first = base.max(*wanted.start());
        let values =
            in_ring!(modulus, |ring| {
                let [a, b] = [self, other]
                    .map(|part| part.values.iter().map(|v| ring.value_of(v)).collect::<Vec<_>>());
                let coefficient = |_: &mut (), size: u64| {
                    let index = (size - base) as usize;
                    run.check()
                        .map(|()| ring.count_of(ring.sum(&ring.multiply(&a, &b, index..=index))))
                };
                run.sized(a.len() as f64 * b.len() as f64 * cost::multiplication(modulus, 0.0))
                    .map(first..=*wanted.end(), || (), coefficient)?
            });
        Ok(Self { first, values })
    }

    /// The counts of a problem made of independent parts, each given with its number of copies.
    pub fn product(
        parts: Vec<(Self, u64)>,
        sizes: Sizes,
        modulus: Option<Modular>,
        run: Run,
    ) -> Result<Self> {
        let mut factors = std::collections::VecDeque::new();
        for (mut power, mut copies) in parts {
            while copies > 2 {
                if copies % 2 == 1 {
                    factors.push_back(power.clone());
                }
                (power, copies) =
                    (power.times(&power, sizes.of_parts(), modulus, run)?, copies / 2);
            }
            factors.extend(std::iter::repeat_n(power, copies as usize));
        }
        // Pairing in turn keeps the factors of like length; only the last product can skip sizes.
        loop {
            let a = factors.pop_front().unwrap_or_else(|| Self::single(0, sizes));
            let Some(b) = factors.pop_front() else { return Ok(sizes.select(a.first, a.values)) };
            let wanted = if factors.is_empty() { sizes } else { sizes.of_parts() };
            factors.push_back(a.times(&b, wanted, modulus, run)?);
        }
    }
}
