//! Where the halves of the board meet: the sum, over the states, of their pasts times their futures.
//!
//! The counts are cut into digits that a vector unit can multiply, and each pair of digits is one
//! product of polynomials.

use std::array::from_fn;
use std::ops::{Range, RangeInclusive};

use dashu_int::UBig;

use super::row::State;
use super::series::{LIMB_BITS, Series};
use crate::arith::radix::from_factors;
use crate::arith::simd::widest;
use crate::error::Result;
use crate::run::Run;

const DIGIT_BITS: u32 = LIMB_BITS / 2;
/// A word holds this many products of two digits, one of them doubled.
const MOST_PRODUCTS: usize = 1 << (u64::BITS - 2 * DIGIT_BITS - 1);
/// The sizes that are summed at a time.
const WIDTH: usize = 16;
/// The states that are summed before the sums become big numbers.
const BATCH: usize = 4096;
const STATE_SECONDS: f64 = 1e-6;

/// The counts of these sizes, from the first of them and without trailing zeros.
pub fn join(
    states: &[State],
    halves: [&Series; 2],
    sizes: RangeInclusive<usize>,
    run: Run,
) -> Result<Vec<UBig>> {
    let batch = |[pasts, futures]: &mut [Digits; 2], first: usize| {
        let (mut sums, own) =
            (Sums::new(&sizes), states.iter().enumerate().skip(first).take(BATCH));
        for (index, state) in own {
            widest!(run.isa, |_simd| {
                halves.iter().for_each(|half| half.prefetch(index + 2));
                pasts.cut(halves[0], index, state.has_twin.into());
                futures.cut(halves[1], index, 0);
                sums.add(state.fewest_pieces.into(), pasts, futures);
            });
            run.step(index as u64, states.len() as u64)?;
        }
        Ok(sums.counts())
    };
    let (firsts, run) =
        ((0..states.len()).step_by(BATCH), run.sized(states.len() as f64 * STATE_SECONDS));
    let mut counts = Vec::new();
    for more in run.map(firsts, Default::default, batch)? {
        counts.resize(counts.len().max(more.len()), UBig::ZERO);
        counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
    }
    counts.truncate(sizes.count());
    while counts.pop_if(|last| last.is_zero()).is_some() {}
    Ok(counts)
}

/// A polynomial for each digit of one state's counts.
#[derive(Default)]
struct Digits {
    /// Each has `WIDTH` zeros on both sides.
    words: Vec<u64>,
    /// Where each begins, and those of its terms that lie between its first and last that are not zero.
    spans: Vec<(usize, Range<usize>)>,
}

impl Digits {
    #[inline(always)]
    fn cut(&mut self, series: &Series, state: usize, doublings: u32) {
        self.words.clear();
        self.words.extend([0; WIDTH]);
        self.spans.clear();
        for digit in 0..series.bits.div_ceil(DIGIT_BITS) as usize {
            let limb = (digit / 2).min(series.limbs - 1);
            let (shift, start) = ((digit - 2 * limb) as u32 * DIGIT_BITS, self.words.len());
            let cut = |word: &u64| ((word >> shift) % (1 << DIGIT_BITS)) << doublings;
            self.words.extend(series.limb(state, limb).iter().map(cut));
            let own = &self.words[start..];
            let end = own.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
            self.spans
                .push((start, own[..end].iter().position(|&word| word != 0).unwrap_or(0)..end));
            self.words.extend([0; WIDTH]);
        }
    }

    #[inline(always)]
    fn each(&self) -> impl Iterator<Item = (usize, &(usize, Range<usize>))> {
        self.spans.iter().enumerate().filter(|(_, (_, span))| !span.is_empty())
    }
}

/// For each digit and each `WIDTH` sizes: the lower halves of the words that were added, and the upper.
struct Sums {
    sizes: Range<usize>,
    digits: Vec<Vec<[[u64; WIDTH]; 2]>>,
    /// How many words have been added into any one sum, at most.
    additions: u64,
}

impl Sums {
    fn new(sizes: &RangeInclusive<usize>) -> Self {
        Self { sizes: *sizes.start()..sizes.end() + 1, digits: Vec::new(), additions: 0 }
    }

    /// The pasts begin at the size `fewest`.
    #[inline(always)]
    fn add(&mut self, fewest: usize, pasts: &Digits, futures: &Digits) {
        self.digits
            .resize(self.digits.len().max(pasts.spans.len() + futures.spans.len()), Vec::new());
        for (i, (start, span)) in pasts.each() {
            for (block, past) in
                pasts.words[*start..][span.clone()].chunks(MOST_PRODUCTS).enumerate()
            {
                self.additions += 1;
                for (j, (start, theirs)) in futures.each() {
                    let future =
                        &futures.words[start + theirs.start - WIDTH..start + theirs.end + WIDTH];
                    let first = fewest + span.start + block * MOST_PRODUCTS + theirs.start;
                    self.add_product(i + j, first, past, future);
                }
            }
        }
    }

    /// The product begins at the size `first`. `padded` has `WIDTH` zeros on both sides.
    #[inline(always)]
    fn add_product(&mut self, digit: usize, first: usize, terms: &[u64], padded: &[u64]) {
        let (length, low) = (padded.len() - 2 * WIDTH, self.sizes.start);
        let end = (first + terms.len() + length - 1).min(self.sizes.end);
        let (groups, sums) = (end.saturating_sub(low).div_ceil(WIDTH), &mut self.digits[digit]);
        sums.resize(sums.len().max(groups), [[0; WIDTH]; 2]);
        for (group, [lower, upper]) in
            sums[..groups].iter_mut().enumerate().skip(first.saturating_sub(low) / WIDTH)
        {
            // Term `t` meets the window of `padded` that begins at `reach - t`.
            let reach = low + group * WIDTH + WIDTH - first;
            let used = (reach + 1).saturating_sub(length + WIDTH)..reach.min(terms.len());
            let windows =
                padded[reach + 1 - used.end..reach - used.start + WIDTH].array_windows::<WIDTH>();
            let mut sum = [0u64; WIDTH];
            for (&term, window) in terms[used].iter().rev().zip(windows) {
                sum = from_fn(|lane| sum[lane] + lower_half(term) * lower_half(window[lane]));
                std::hint::black_box(());
            }
            *lower = from_fn(|lane| lower[lane] + lower_half(sum[lane]));
            *upper = from_fn(|lane| upper[lane] + (sum[lane] >> 32));
        }
    }

    fn counts(self) -> Vec<UBig> {
        assert!(self.additions < 1 << 32, "a batch has too few products for a sum to wrap");
        let count = |size: usize| {
            let factors = self.digits.iter().map(|sums| {
                let halves = sums.get(size / WIDTH).unwrap_or(&[[0; WIDTH]; 2]);
                let [lower, upper] = halves.each_ref().map(|half| u128::from(half[size % WIDTH]));
                lower + (upper << 32)
            });
            from_factors(factors, DIGIT_BITS as usize)
        };
        (0..self.digits.iter().map(Vec::len).max().unwrap_or(0) * WIDTH).map(count).collect()
    }
}

/// On a factor it changes nothing, but lets the compiler use the quick multiplication.
#[inline(always)]
fn lower_half(word: u64) -> u64 {
    word % (1 << 32)
}
