//! Where the halves of the board meet: the sum, over the states, of the product of their counts.
//!
//! Many sizes are multiplied in groups, by Karatsuba's identity
//! `a_i b_j + a_j b_i = (a_i + a_j)(b_i + b_j) - a_i b_i - a_j b_j`. Two groups of four then take ten
//! products, not sixteen, and the subtractions wait until all states are summed.

use std::ops::RangeInclusive;

use dashu_int::UBig;

use super::Matrix;
use super::product::Multiplier;
use crate::arith::radix::from_factors;
use crate::error::Result;
use crate::run::Run;

/// The places are dealt into this many shares.
const SHARES: usize = 64;

/// With this many windows, a matrix and the image of one take no more memory than the rows before them.
const WINDOWS: usize = 5;
/// The image of a group of limbs is one limb longer, so a shorter group would double the work.
const SHORTEST_GROUP: usize = 2;

/// Sizes are multiplied in groups of this many, if at least `MANY_SIZES` are wanted.
const GROUP: usize = 4;
const MANY_SIZES: usize = 32;

/// For each group of sizes, the factor of each power of the multiplier's base. A term is below 2^70, so no
/// number of them that could be computed wraps.
type Sums = Vec<Vec<u128>>;

fn group_for(matrix: &Matrix, sizes: &RangeInclusive<usize>, run: Run) -> usize {
    let are_many = sizes.end().saturating_sub(*sizes.start()) >= MANY_SIZES;
    let can_combine = Multiplier::new(run.isa, matrix.frame.limb_bits).can_combine();
    if are_many && can_combine { GROUP } else { 1 }
}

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
    let (group, (&low, &high)) = (group_for(halves[0], &sizes, run), (sizes.start(), sizes.end()));
    let pairs = Vec::from_iter((0..group).flat_map(|j| (0..=j).map(move |i| [i, j])));
    let groups = low.saturating_sub(group - 1) / group..=high / group;
    let products = products(halves, group, &pairs, groups.clone(), is_symmetric, run)?;
    let of = |pair: [usize; 2]| &products[pairs.iter().position(|&p| p == pair).expect("listed")];
    let mut counts = vec![UBig::ZERO; (products[0].len() + 1) * group];
    for &[i, j] in &pairs {
        for (index, product) in of([i, j]).iter().enumerate() {
            let size = (groups.start() + index) * group + i + j;
            if sizes.contains(&size) {
                let squares = || &of([i, i])[index] + &of([j, j])[index];
                counts[size - low] += if i == j { product.clone() } else { product - squares() };
            }
        }
    }
    while counts.pop_if(|last| last.is_zero()).is_some() {}
    Ok(counts)
}

/// For each pair of offsets, the join of the halves as polynomials in groups: the count of a group is the
/// sum of its two at these offsets, or the one. Each list starts at the first of `groups`; all are as long.
fn products(
    halves: [&Matrix; 2],
    group: usize,
    pairs: &[[usize; 2]],
    groups: RangeInclusive<usize>,
    is_symmetric: bool,
    run: Run,
) -> Result<Vec<Vec<UBig>>> {
    let (frame, (&low, &high)) = (halves[0].frame, (groups.start(), groups.end()));
    let multiplier = || Multiplier::new(run.isa, frame.limb_bits);
    let share = |multiplier: &mut Multiplier, share: usize| {
        let mut all_sums = vec![Sums::new(); pairs.len()];
        let places = frame.places.iter().enumerate().skip(share).step_by(SHARES);
        for (index, place) in places.filter(|(_, place)| place.is_kept) {
            let numbers = halves.map(|half| &half.numbers[index]);
            let Some(fewest) = numbers[0].sizes.iter().position(|limbs| !limbs.is_empty()) else {
                continue;
            };
            let first = fewest / group;
            let [upper, lower] = numbers.map(|number| number.sizes.len().div_ceil(group));
            let end = (upper + lower).min(high + 1);
            let mut factors =
                multiplier.factors(numbers, if is_symmetric { first * group } else { 0 });
            for (&offsets, sums) in pairs.iter().zip(&mut all_sums) {
                if group > 1 {
                    factors.combine(group, offsets);
                }
                sums.resize(sums.len().max(end.saturating_sub(low)), Vec::new());
                for above in first..upper.min(end) {
                    let least = low.saturating_sub(above).max(if is_symmetric { above } else { 0 });
                    for below in least..lower.min(end - above) {
                        let doublings =
                            u32::from(place.has_twin) + u32::from(is_symmetric && below > above);
                        factors.add([above, below], doublings, &mut sums[above + below - low]);
                    }
                }
            }
            run.check()?;
        }
        run.advance(1.0 / SHARES as f64).map(|()| all_sums)
    };
    let shares = run.map(0..SHARES, multiplier, share)?;
    let base_bits = multiplier().base_bits() as usize;
    let length = shares.iter().map(|all_sums| all_sums[0].len()).max().unwrap_or(0);
    let mut products = vec![vec![UBig::ZERO; length]; pairs.len()];
    for all_sums in shares {
        for (products, sums) in products.iter_mut().zip(all_sums) {
            for (product, factors) in products.iter_mut().zip(sums) {
                *product += from_factors(factors, base_bits);
            }
        }
    }
    Ok(products)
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
    // A window must not part a group.
    let group = group_for(matrix, &sizes, run);
    let end = held.min(sizes.end() / 2 + 1).next_multiple_of(group);
    let width = (held.div_ceil(WINDOWS) / group).max(1) * group;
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
    Ok(from_factors(factors, group * matrix.frame.limb_bits as usize))
}
