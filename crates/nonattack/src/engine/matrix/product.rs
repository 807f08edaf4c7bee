//! The sum, over a tile's lanes, of the products of two counts.
//!
//! A processor that multiplies whole limbs does so. For any other, the counts are first cut into digits.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::cast_ref;

use super::kernel::{LANES, Number, Tile, ZEROS, fetch_near};
use crate::arith::simd::{Isa, Simd, vectorized};

/// The multiplier of AVX-512 takes no more.
pub const LONGEST_LIMB: u32 = 52;

/// A sum of two digits has 28 bits. A lane gets 64 products from each of at most `BLOCK` pairs of such sums:
/// less than 2^64 in all.
const DIGIT_BITS: u32 = 27;
const BLOCK: usize = 4;

type Limbs = [u64; LANES * LANES];

/// One digit of each state of a tile, two to a word.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Digit([u64; LANES * LANES / 2]);

#[derive(Default)]
struct Digits {
    all: Vec<Digit>,
    of_size: Vec<Range<usize>>,
}

impl Digits {
    #[inline(always)]
    fn cut(&mut self, number: &Number, fewest: usize, limb_bits: u32) {
        self.all.clear();
        self.of_size.clear();
        self.of_size.resize(fewest, 0..0);
        for (size, limbs) in number.sizes.iter().enumerate().skip(fewest) {
            for tile in number.sizes.get(size + 1).into_iter().flatten() {
                tile.iter().for_each(|row| fetch_near(row));
            }
            let first = self.all.len();
            let limb = |index: u32| limbs.get(index as usize).map_or(&ZEROS, |tile| &**tile);
            for bit in (0..limbs.len() as u32 * limb_bits).step_by(DIGIT_BITS as usize) {
                let (index, offset) = (bit / limb_bits, bit % limb_bits);
                let [low, high]: [&Limbs; 2] = [cast_ref(limb(index)), cast_ref(limb(index + 1))];
                let mut words = Digit([0; _]);
                let half = words.0.len();
                for (lane, word) in words.0.iter_mut().enumerate() {
                    let digit = |lane: usize| {
                        (low[lane] >> offset | high[lane] << (limb_bits - offset))
                            % (1 << DIGIT_BITS)
                    };
                    *word = digit(lane) | digit(lane + half) << 32;
                }
                self.all.push(words);
            }
            while self.all[first..].last().is_some_and(|digit| digit.0 == [0; _]) {
                self.all.pop();
            }
            self.of_size.push(first..self.all.len());
        }
    }

    /// For each group of sizes, the sum of its two counts at these offsets, or the one. Nothing is carried.
    #[inline(always)]
    fn combine(&mut self, from: &Self, group: usize, [i, j]: [usize; 2]) {
        self.all.clear();
        self.of_size.clear();
        for start in (0..from.of_size.len()).step_by(group) {
            let (a, b) = (from.get(start + i), if i == j { &[] } else { from.get(start + j) });
            let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
            let first = self.all.len();
            self.all.extend_from_slice(long);
            for (sum, term) in self.all[first..].iter_mut().zip(short) {
                sum.0.iter_mut().zip(&term.0).for_each(|(sum, term)| *sum += term);
            }
            self.of_size.push(first..self.all.len());
        }
    }

    fn get(&self, size: usize) -> &[Digit] {
        self.of_size.get(size).map_or(&[], |digits| &self.all[digits.clone()])
    }
}

/// One thread's means to multiply.
pub struct Multiplier {
    isa: Isa,
    limb_bits: u32,
    /// `None` if the processor multiplies whole limbs.
    digits: Option<[Digits; 2]>,
    combined: [Digits; 2],
}

impl Multiplier {
    pub fn new(isa: Isa, limb_bits: u32) -> Self {
        let combined = Default::default();
        #[cfg(target_arch = "x86_64")]
        if matches!(isa, Isa::Avx512(_)) && is_x86_feature_detected!("avx512ifma") {
            return Self { isa, limb_bits, digits: None, combined };
        }
        Self { isa, limb_bits, digits: Some(Default::default()), combined }
    }

    /// Whether it can multiply sums of two counts. A whole limb has no room for one.
    pub fn can_combine(&self) -> bool {
        self.digits.is_some()
    }

    /// Sums are factors of the powers of two to this.
    pub fn base_bits(&self) -> u32 {
        if self.digits.is_some() { DIGIT_BITS } else { self.limb_bits }
    }

    /// No size below `fewest` will be asked for.
    pub fn factors<'a, 'p>(
        &'a mut self,
        numbers: [&'a Number<'p>; 2],
        fewest: usize,
    ) -> Factors<'a, 'p> {
        for (digits, number) in self.digits.iter_mut().flatten().zip(numbers) {
            vectorized!(self.isa, |_simd| digits.cut(number, fewest, self.limb_bits));
        }
        Factors { multiplier: self, numbers, is_combined: false }
    }
}

/// The two numbers of a place, ready to be multiplied.
pub struct Factors<'a, 'p> {
    multiplier: &'a mut Multiplier,
    numbers: [&'a Number<'p>; 2],
    is_combined: bool,
}

impl Factors<'_, '_> {
    /// From now on a size means a group of sizes, and its count the sum of those at these offsets.
    pub fn combine(&mut self, group: usize, offsets: [usize; 2]) {
        let Multiplier { isa, digits, combined, .. } = self.multiplier;
        for (to, from) in combined.iter_mut().zip(digits.as_ref().expect("it can combine")) {
            vectorized!(*isa, |_simd| to.combine(from, group, offsets));
        }
        self.is_combined = true;
    }

    /// Adds the product of their counts of these sizes, doubled so many times.
    pub fn add(&self, sizes: [usize; 2], doublings: u32, sum: &mut Vec<u128>) {
        let Multiplier { isa, limb_bits, digits, combined } = &*self.multiplier;
        let mut grow = |length: usize| sum.resize(sum.len().max(length), 0);
        if let Some(digits) = digits {
            let [first, second] = if self.is_combined { combined } else { digits };
            let (a, b) = (first.get(sizes[0]), second.get(sizes[1]));
            grow(a.len() + b.len());
            return vectorized!(*isa, |simd| by_digits(simd, a, b, doublings, sum));
        }
        let [a, b] = [0, 1].map(|half| &self.numbers[half].sizes[sizes[half]]);
        grow(a.len() + b.len());
        for (j, b) in b.iter().enumerate() {
            for (i, a) in a.iter().enumerate() {
                let term = by_limbs(a, b) << doublings;
                sum[i + j] += term % (1 << limb_bits);
                sum[i + j + 1] += term >> limb_bits;
            }
        }
    }
}

#[inline(always)]
fn by_digits<S: Simd>(simd: S, a: &[Digit], b: &[Digit], doublings: u32, sum: &mut [u128]) {
    // A thin block loads as much as it multiplies, so the chunks are about equal.
    let [m, n] = [a.len(), b.len()].map(|all| all.div_ceil(all.div_ceil(BLOCK).max(1)).max(1));
    for (i, a) in a.chunks(m).enumerate() {
        for (j, b) in b.chunks(n).enumerate() {
            let sum = &mut sum[i * m + j * n..];
            let (a, b) = if a.len() < b.len() { (b, a) } else { (a, b) };
            macro_rules! by_lengths {
                ($(($m:literal, $n:literal))*) => {
                    match (a.len(), b.len()) {
                        $(($m, $n) => block::<S, $m, $n>(simd, a, b, doublings, sum),)*
                        _ => unreachable!("the longer chunk is first"),
                    }
                };
            }
            by_lengths!((1, 1)(2, 1)(2, 2)(3, 1)(3, 2)(3, 3)(4, 1)(4, 2)(4, 3)(4, 4));
        }
    }
}

/// `M` digits by `N`, with every sum in a register.
#[inline(always)]
fn block<S: Simd, const M: usize, const N: usize>(
    simd: S,
    a: &[Digit],
    b: &[Digit],
    doublings: u32,
    sum: &mut [u128],
) {
    let (a, b) = (&a[..M], &b[..N]);
    let mut sums = [[0u64; 4]; 2 * BLOCK - 1];
    for word in 0..a[0].0.len() / 4 {
        for shift in [0, 32] {
            let half = |digit: &Digit| {
                let words = digit.0.as_chunks::<4>().0[word];
                from_fn(|lane| words[lane] >> shift)
            };
            let b: [[u64; 4]; N] = from_fn(|j| half(&b[j]));
            for (i, a) in a.iter().enumerate() {
                let a = half(a);
                for j in 0..N {
                    sums[i + j] = simd.add_product_wide(sums[i + j], a, b[j]);
                }
            }
        }
    }
    for (to, lanes) in sum[..M + N - 1].iter_mut().zip(sums) {
        *to += lanes.into_iter().map(u128::from).sum::<u128>() << doublings;
    }
}

/// It is below `2^(2 LONGEST_LIMB + 8)`.
fn by_limbs(a: &Tile, b: &Tile) -> u128 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512ifma") {
        // SAFETY: the processor has just been found to have the features that the function is compiled for.
        #[expect(unsafe_code)]
        return unsafe { fused(cast_ref(a), cast_ref(b)) };
    }
    let [a, b]: [&Limbs; 2] = [cast_ref(a), cast_ref(b)];
    a.iter().zip(b).map(|(&a, &b)| u128::from(a) * u128::from(b)).sum()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512ifma")]
fn fused(a: &Limbs, b: &Limbs) -> u128 {
    use std::arch::x86_64::*;

    /// Sums that do not wait for each other.
    const CHAINS: usize = 4;
    let (mut low, mut high) = ([_mm512_setzero_si512(); CHAINS], [_mm512_setzero_si512(); CHAINS]);
    for (a, b) in a.as_chunks::<{ 8 * CHAINS }>().0.iter().zip(b.as_chunks::<{ 8 * CHAINS }>().0) {
        for chain in 0..CHAINS {
            let (a, b): ([u64; 8], [u64; 8]) = (a.as_chunks().0[chain], b.as_chunks().0[chain]);
            let (a, b) = (bytemuck::cast(a), bytemuck::cast(b));
            low[chain] = _mm512_madd52lo_epu64(low[chain], a, b);
            high[chain] = _mm512_madd52hi_epu64(high[chain], a, b);
        }
    }
    let total = |[a, b, c, d]: [__m512i; CHAINS]| {
        let sum = _mm512_add_epi64(_mm512_add_epi64(a, b), _mm512_add_epi64(c, d));
        u128::from(_mm512_reduce_add_epi64(sum) as u64)
    };
    total(low) + (total(high) << LONGEST_LIMB)
}

#[cfg(test)]
mod tests {
    use dashu_int::UBig;

    use super::*;
    use crate::arith::radix::from_factors;

    #[test]
    fn every_instruction_set_sums_products_of_the_longest_limbs() {
        let mut random = fastrand::Rng::with_seed(1);
        for round in 0..60 {
            let bits = random.u32(32..=LONGEST_LIMB);
            let largest = (1 << bits) - 1;
            let least = if round % 2 == 0 { 0 } else { largest };
            let mut tiles: [Vec<Tile>; 2] = [random.usize(..6), random.usize(1..6)].map(|limbs| {
                let tile =
                    |_| bytemuck::cast::<Limbs, Tile>(from_fn(|_| random.u64(least..=largest)));
                (0..limbs).map(tile).collect()
            });
            let count = |limbs: &[Tile], lane: usize| {
                let limbs = limbs.iter().rev().map(|tile| cast_ref::<Tile, Limbs>(tile)[lane]);
                limbs.fold(UBig::ZERO, |high, low| (high << bits as usize) + low)
            };
            let products =
                (0..LANES * LANES).map(|lane| count(&tiles[0], lane) * count(&tiles[1], lane));
            let expected = products.sum::<UBig>() << 2;
            let numbers =
                tiles.each_mut().map(|limbs| Number { sizes: vec![limbs.iter_mut().collect()] });
            let whole = Multiplier { digits: None, ..Multiplier::new(Isa::Portable, bits) };
            for mut multiplier in
                Isa::all().into_iter().map(|isa| Multiplier::new(isa, bits)).chain([whole])
            {
                let (isa, mut sum) = (multiplier.isa, Vec::new());
                multiplier.factors(numbers.each_ref(), 0).add([0, 0], 2, &mut sum);
                let found = from_factors(sum, multiplier.base_bits() as usize);
                assert_eq!(found, expected, "{isa:?}");
            }
        }
    }

    #[test]
    fn sums_of_the_largest_counts_do_not_wrap() {
        let full = bytemuck::cast::<Limbs, Tile>([(1 << LONGEST_LIMB) - 1; _]);
        let mut tiles = [[full; 4]; 2];
        let number =
            Number { sizes: tiles.iter_mut().map(|limbs| limbs.iter_mut().collect()).collect() };
        let both = ((UBig::ONE << (4 * LONGEST_LIMB as usize)) - 1u8) * 2u8;
        for isa in Isa::all() {
            let digits = Some(Default::default());
            let mut multiplier = Multiplier { digits, ..Multiplier::new(isa, LONGEST_LIMB) };
            let (mut factors, mut sum) = (multiplier.factors([&number; 2], 0), Vec::new());
            factors.combine(2, [0, 1]);
            factors.add([0, 0], 0, &mut sum);
            let found = from_factors(sum, DIGIT_BITS as usize);
            assert_eq!(found, both.sqr() * (LANES * LANES), "{isa:?}");
        }
    }
}
