//! Where the halves of the board meet: the sum, over the states, of the product of their counts.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::Matrix;
use super::product::Multiplier;
use crate::error::Result;
use crate::run::Run;

/// The places are dealt into this many shares.
const SHARES: usize = 64;

/// With this many windows, a matrix and the image of one take no more memory than the rows before them.
const WINDOWS: usize = 5;
/// The image of a group of limbs is one limb longer, so a shorter group would double the work.
const SHORTEST_GROUP: usize = 2;

/// For each size, the factor of each power of the multiplier's base. A term is below 2^70, so no number of
/// them that could be computed wraps.
type Sums = Vec<Vec<u128>>;

/// The counts of these sizes, from the first of them and without trailing zeros.
///
/// `is_symmetric` says that, over all states, `a` pieces above and `b` below give the same as `b` above
/// and `a` below.
pub fn join(
    halves: [&Matrix; 2],
    sizes: RangeInclusive<usize>,
    is_symmetric: bool,
    run: Run,
) -> Result<Vec<UBig>> {
    let (frame, (&low, &high)) = (halves[0].frame, (sizes.start(), sizes.end()));
    let multiplier = || Multiplier::new(run.isa, frame.limb_bits);
    let share = |multiplier: &mut Multiplier, share: usize| {
        let mut sums = Sums::new();
        let places = frame.places.iter().enumerate().skip(share).step_by(SHARES);
        for (index, place) in places.filter(|(_, place)| place.is_kept) {
            let [upper, lower] = halves.map(|half| &half.numbers[index]);
            let Some(fewest) = upper.sizes.iter().position(|limbs| !limbs.is_empty()) else {
                continue;
            };
            let factors = multiplier.factors([upper, lower], if is_symmetric { fewest } else { 0 });
            let end = (upper.sizes.len() + lower.sizes.len()).min(high + 1);
            sums.resize(sums.len().max(end.saturating_sub(low)), Vec::new());
            for above in
                (0..upper.sizes.len().min(end)).filter(|&size| !upper.sizes[size].is_empty())
            {
                let least = low.saturating_sub(above).max(if is_symmetric { above } else { 0 });
                for below in least..lower.sizes.len().min(end - above) {
                    let doublings =
                        u32::from(place.has_twin) + u32::from(is_symmetric && below > above);
                    factors.add([above, below], doublings, &mut sums[above + below - low]);
                }
            }
            run.check()?;
        }
        run.advance(1.0 / SHARES as f64).map(|()| sums)
    };
    let shares = run.map(0..SHARES, multiplier, share)?;
    let base_bits = multiplier().base_bits() as usize;
    let mut counts = vec![UBig::ZERO; shares.iter().map(Vec::len).max().unwrap_or(0)];
    for (size, factors) in shares.iter().flat_map(|sums| sums.iter().enumerate()) {
        counts[size] +=
            factors.iter().rev().fold(UBig::ZERO, |high, &low| (high << base_bits) + low);
    }
    while counts.pop_if(|last| last.is_zero()).is_some() {}
    Ok(counts)
}

/// [`join`] of a matrix with its image under a symmetric linear map that keeps sizes. The image is made
/// for a window of sizes at a time.
pub fn join_with_image(
    matrix: &Matrix,
    mut map: impl FnMut(&mut Matrix, Run) -> Result<()>,
    sizes: RangeInclusive<usize>,
    run: Run,
) -> Result<Vec<UBig>> {
    // The image has the fewer pieces of each pair.
    let held = matrix.numbers.iter().map(|number| number.sizes.len()).max().unwrap_or(0);
    let end = held.min(sizes.end() / 2 + 1);
    let width = held.div_ceil(WINDOWS).max(1);
    let (mut counts, each) = (Vec::new(), run.part(0.5 / end.div_ceil(width) as f64));
    for start in (0..end).step_by(width) {
        let mut image = matrix.copy_sizes(start..end.min(start + width), run)?;
        map(&mut image, each)?;
        let more = join([&image, matrix], sizes.clone(), true, each)?;
        counts.resize(counts.len().max(more.len()), UBig::ZERO);
        counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
    }
    Ok(counts)
}

/// [`join_with_image`] for a total. Groups of limbs take the place of sizes, and so share their symmetry
/// and their windows.
pub fn total_with_image(
    mut matrix: Matrix,
    map: impl FnMut(&mut Matrix, Run) -> Result<()>,
    run: Run,
) -> Result<UBig> {
    let lengths = matrix.numbers.iter().flat_map(|number| &number.sizes).map(Vec::len);
    let longest = lengths.max().unwrap_or(0);
    let group = longest.div_ceil(WINDOWS).max(SHORTEST_GROUP);
    for number in &mut matrix.numbers {
        let mut limbs = number.sizes.pop().unwrap_or_default().into_iter();
        assert!(number.sizes.is_empty(), "a total has one size");
        while limbs.len() > 0 {
            number.sizes.push(limbs.by_ref().take(group).collect());
        }
    }
    let factors = join_with_image(&matrix, map, 0..=2 * longest.div_ceil(group), run)?;
    let group_bits = group * matrix.frame.limb_bits as usize;
    Ok(factors.iter().rev().fold(UBig::ZERO, |high, low| (high << group_bits) + low))
}
