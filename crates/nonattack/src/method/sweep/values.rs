//! The values folded over the graph: for each state and size, a count in 64-bit limbs.
//!
//! No sum can overflow: a block gets limbs enough for the longest count of the layer before, plus the
//! bits of the largest number of edges into one state. So a run of counts can be added as one long
//! number, since no carry leaves a count. Modulo a number, a count is one limb.

use dashu_int::UBig;

use super::graph::{Arrivals, Layer, Payload, Place, Span};
use super::keys::{length, with_length};
use crate::arith::modular::Modular;
use crate::method::counts::Counts;

pub struct Values {
    limbs: usize,
    /// No count is longer.
    bits: usize,
    /// Where each state's counts start, and where the last end. Empty if each state has one.
    starts: Vec<u32>,
    data: Vec<u64>,
}

impl Payload for Values {
    fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.data[..])
    }
}

impl Values {
    /// For one state: the empty placement.
    pub fn one(modulus: Option<Modular>) -> Self {
        Self {
            limbs: 1,
            bits: 1,
            starts: Vec::new(),
            data: vec![modulus.map_or(1, |ring| ring.reduce(1))],
        }
    }

    /// Zeros for `states` states with these spans, each to receive `terms` counts of `bits` bits.
    pub fn zeros(
        states: usize,
        spans: &[Span],
        bits: usize,
        terms: u32,
        modulus: Option<Modular>,
    ) -> Self {
        let needed = bits + terms.next_power_of_two().ilog2() as usize;
        let limbs = if modulus.is_some() { 1 } else { needed.div_ceil(64).max(1) };
        let mut starts = Vec::with_capacity(spans.len() + 1);
        let mut counts = 0;
        for span in spans {
            starts.push(counts as u32);
            counts += span.len();
        }
        starts.extend(
            (counts > 0).then(|| u32::try_from(counts).expect("a block fits the memory budget")),
        );
        Self { limbs, bits: 0, starts, data: vec![0; counts.max(states) * limbs] }
    }

    #[inline(always)]
    fn range(&self, state: u32) -> std::ops::Range<usize> {
        let state = state as usize;
        match self.starts.get(state..state + 2) {
            Some(&[start, end]) => start as usize * self.limbs..end as usize * self.limbs,
            _ => state * self.limbs..(state + 1) * self.limbs,
        }
    }

    /// A state's counts, smallest size first.
    pub fn counts(&self, state: u32) -> impl Iterator<Item = UBig> {
        self.data[self.range(state)].chunks_exact(self.limbs).map(number)
    }

    fn measure(&mut self) {
        let mut any = vec![0; self.limbs];
        with_length!(self.limbs, |L| {
            for count in self.data.chunks_exact(length::<L>(self.limbs)) {
                any[..count.len()].iter_mut().zip(count).for_each(|(any, limb)| *any |= limb);
            }
        });
        self.bits = any
            .iter()
            .rposition(|&limb| limb != 0)
            .map_or(0, |top| 64 * top + any[top].ilog2() as usize + 1);
    }
}

pub fn number(limbs: &[u64]) -> UBig {
    match limbs {
        &[limb] => limb.into(),
        _ => UBig::from_le_bytes(
            &limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<_>>(),
        ),
    }
}

/// `to += from`, for runs of counts with `L` limbs each (any number, if `L` is 0).
#[inline(always)]
fn add<const L: usize>(to: &mut [u64], from: &[u64]) {
    let chain = |to: &mut [u64], from: &[u64]| {
        let mut carry = false;
        to.iter_mut().zip(from).for_each(|(to, &from)| (*to, carry) = to.carrying_add(from, carry));
    };
    match L {
        0 => chain(to, from),
        _ => {
            to.chunks_exact_mut(L).zip(from.chunks_exact(L)).for_each(|(to, from)| chain(to, from))
        }
    }
}

/// Carries the counts of a layer along the edges into one new block.
pub struct Fold<'a> {
    layer: &'a Layer<Values>,
    bits: usize,
    modulus: Option<Modular>,
}

impl<'a> Fold<'a> {
    pub fn new(layer: &'a Layer<Values>, modulus: Option<Modular>) -> Self {
        Self {
            layer,
            bits: layer.blocks.iter().map(|block| block.payload.bits).max().unwrap_or(0),
            modulus,
        }
    }

    pub fn carry(&self, arrivals: &Arrivals) -> Values {
        let mut degrees = vec![0u32; arrivals.states];
        arrivals.edges.iter().for_each(|edge| degrees[edge.target as usize] += 1);
        let terms = degrees.into_iter().max().unwrap_or(0);
        let mut values =
            Values::zeros(arrivals.states, arrivals.spans, self.bits, terms, self.modulus);
        let limbs = values.limbs;
        match self.modulus {
            Some(ring) => self.gather::<1>(arrivals, &mut values, |to, from| {
                to.iter_mut().zip(from).for_each(|(to, &from)| *to = ring.add(*to, from));
            }),
            None => with_length!(limbs, |L| self.gather::<L>(arrivals, &mut values, add::<L>)),
        }
        values.measure();
        values
    }

    #[inline(always)]
    fn gather<const L: usize>(
        &self,
        arrivals: &Arrivals,
        values: &mut Values,
        add: impl Fn(&mut [u64], &[u64]),
    ) {
        let limbs = length::<L>(values.limbs);
        let stored = |place: &Place| {
            let values = &self.layer.blocks[place.block as usize].payload;
            (&values.data[values.range(place.index)], values.limbs)
        };
        // The sources are scattered over the layer. Copying them in one loop overlaps the waits for
        // memory, and gives them all this block's number of limbs; limbs that are cut off are zero.
        let (mut copies, mut starts) =
            (Vec::with_capacity(values.data.len()), Vec::with_capacity(arrivals.sources.len()));
        for (counts, their_limbs) in arrivals.sources.iter().map(stored).collect::<Vec<_>>() {
            starts.push(copies.len());
            if their_limbs != limbs {
                let resized = |count: &'a [u64]| {
                    count.iter().copied().chain(std::iter::repeat(0)).take(limbs)
                };
                copies.extend(counts.chunks_exact(their_limbs).flat_map(resized));
            } else if counts.len() == limbs {
                copies.extend_from_slice(&counts[..limbs]);
            } else {
                copies.extend_from_slice(counts);
            }
        }
        if arrivals.spans.is_empty() {
            for edge in arrivals.edges {
                add(
                    &mut values.data[edge.target as usize * limbs..][..limbs],
                    &copies[edge.source as usize * limbs..][..limbs],
                );
            }
            return;
        }
        for edge in arrivals.edges {
            let (source, target, weight) =
                (edge.source as usize, edge.target as usize, u32::from(edge.choice.weight));
            let (from, to) = (arrivals.source_spans[source], arrivals.spans[target]);
            let (low, high) = ((from.low + weight).max(to.low), (from.high + weight).min(to.high));
            if low <= high {
                let length = Span { low, high }.len() * limbs;
                let from = &copies[starts[source] + (low - weight - from.low) as usize * limbs..]
                    [..length];
                add(
                    &mut values.data[(values.starts[target] + low - to.low) as usize * limbs..]
                        [..length],
                    from,
                );
            }
        }
    }
}

impl Layer<Values> {
    /// The counts summed over the states that `accepts` picks by their place.
    pub fn sum(&self, accepts: impl Fn(Place) -> bool) -> Counts {
        let mut sum = Counts::default();
        for (number, block) in (0..).zip(&self.blocks) {
            for index in (0..self.states_in(block) as u32)
                .filter(|&index| accepts(Place { block: number, index }))
            {
                let first = block.spans.get(index as usize).map_or(0, |span| span.low.into());
                sum = sum.plus(&Counts { first, values: block.payload.counts(index).collect() }, 1);
            }
        }
        sum
    }
}
