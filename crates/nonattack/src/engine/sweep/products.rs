//! Sums of products of a state's pasts and its completions.

use dashu_int::UBig;

use super::graph::{Block, Layer};
use super::layer::{BLOCK_SECONDS, Place, Span};
use super::links::Links;
use super::values::{LIMB_BITS, Values};
use crate::arith::radix::from_factors;
use crate::error::Result;
use crate::run::Run;
use crate::task::counts::Counts;

/// One state's counts. A total counts as size 0.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub span: Span,
    limbs: usize,
    data: &'a [u64],
}

impl<'a> Series<'a> {
    pub fn at(blocks: &'a [Block<Values>], place: Place) -> Self {
        let Block { spans, payload, .. } = &blocks[place.block as usize];
        let span = spans.get(place.index as usize).copied().unwrap_or_default();
        Self { span, limbs: payload.limbs, data: payload.run(place.index) }
    }

    /// The limbs of the count of one size, if it is kept.
    pub fn count(self, size: u32) -> Option<&'a [u64]> {
        let index = size.checked_sub(self.span.low).filter(|_| size <= self.span.high)? as usize;
        Some(&self.data[index * self.limbs..][..self.limbs])
    }
}

/// For each limb position, a sum of 128-bit products and how often it has wrapped.
#[derive(Clone, Default)]
pub struct Sum(Vec<(u128, u64)>);

impl Sum {
    /// Adds the coefficient of `size` in the product of two series.
    #[inline]
    pub fn add(&mut self, a: Series, b: Series, size: u32) {
        let Some(most) = size.checked_sub(b.span.low).map(|most| most.min(a.span.high)) else {
            return;
        };
        let least = size.saturating_sub(b.span.high).max(a.span.low);
        if least > most {
            return;
        }
        let terms = (most - least) as usize + 1;
        let ascending = &a.data[(least - a.span.low) as usize * a.limbs..][..terms * a.limbs];
        let descending =
            &b.data[(size - most - b.span.low) as usize * b.limbs..][..terms * b.limbs];
        self.0.resize(self.0.len().max(a.limbs + b.limbs - 1), (0, 0));
        let accumulate = |(sum, wraps): (u128, u64), (&x, &y): (&u64, &u64)| {
            let (sum, wrapped) = sum.overflowing_add(u128::from(x) * u128::from(y));
            (sum, wraps + u64::from(wrapped))
        };
        if a.limbs == 1 && b.limbs == 1 {
            self.0[0] = ascending.iter().zip(descending.iter().rev()).fold(self.0[0], accumulate);
            return;
        }
        for (i, j) in (0..a.limbs).flat_map(|i| (0..b.limbs).map(move |j| (i, j))) {
            let pairs = (0..terms)
                .map(|t| (&ascending[t * a.limbs + i], &descending[(terms - 1 - t) * b.limbs + j]));
            self.0[i + j] = pairs.fold(self.0[i + j], accumulate);
        }
    }

    pub fn value(&self) -> UBig {
        let factors = self.0.iter().map(|&(sum, wraps)| (UBig::from(wraps) << 128) + sum);
        from_factors(factors, LIMB_BITS)
    }
}

/// The counts of whole placements, from the pasts and completions of the first layer of `links`.
pub fn join(
    layer: &Layer<Values>,
    links: &Links,
    completions: &[Block<Values>],
    run: Run,
) -> Result<Counts> {
    let limit = layer.window.limit();
    let parts = run.sized(layer.blocks.len() as f64 * BLOCK_SECONDS).map(
        (0..).zip(&layer.blocks).collect::<Vec<_>>(),
        || (),
        |(), (number, block)| {
            let mut sums: Vec<Sum> = Vec::new();
            for index in 0..layer.states_in(block) as u32 {
                let state = Place { block: number, index };
                let Some(future) = links.exit(0, state).map(|exit| Series::at(completions, exit))
                else {
                    continue;
                };
                let past = Series::at(&layer.blocks, state);
                if future.span.len() > 0 {
                    let most = (past.span.high + future.span.high).min(limit);
                    sums.resize(sums.len().max(most as usize + 1), Sum::default());
                    (past.span.low + future.span.low..=most)
                        .for_each(|size| sums[size as usize].add(past, future, size));
                }
            }
            run.advance(1.0 / layer.blocks.len() as f64)?;
            Ok(Counts { first: 0, values: sums.iter().map(Sum::value).collect() })
        },
    )?;
    Ok(parts.iter().fold(Counts::default(), |all, part| all.plus(part, 1)))
}
