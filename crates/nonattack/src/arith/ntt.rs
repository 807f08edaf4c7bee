//! The product of two polynomials by a vectorised number-theoretic transform.
//!
//! **Idea.** A block holds a polynomial modulo `x^(2h) - w^2`; one layer of butterflies splits it
//! into its remainders modulo `x^h - w` and `x^h + w`. With the roots of unity in bit-reversed
//! order, block `i` of every layer uses the root `w[i]`, and `w[a + b] = w[a] w[b]` when `a` and
//! `b` share no bit. The last three layers lie inside one vector, so eight vectors are transposed
//! first. The recursion is depth first, which keeps small blocks in cache.
//!
//! **Limits.** The prime is below 2^31, and the length divides the prime less one.
//!
//! **Cost.** `O(n log n)` time and `8n` bytes.
//!
//! **Source.** Bernstein, "Multidigit multiplication for mathematicians"; Montgomery's product.

use std::array::from_fn;

use super::modular::Modular;
use super::simd::{Isa, Lanes, Simd, vectorized};

/// Eight vectors, the least that can be transposed.
pub const SHORTEST: usize = 64;
/// Blocks of this many vectors fit the first-level cache, and are finished layer by layer.
const CACHED: usize = 512;

/// Residues modulo an odd `p < 2^31`, with Montgomery's product `a b / 2^32`.
#[derive(Clone, Copy)]
struct Field<S: Simd> {
    simd: S,
    p: S::Vector,
    /// `1/p` modulo 2^32.
    inverse: S::Vector,
}

impl<S: Simd> Field<S> {
    #[inline(always)]
    fn new(simd: S, p: u32) -> Self {
        let inverse = (0..4).fold(p, |x, _| x.wrapping_mul(2u32.wrapping_sub(p.wrapping_mul(x))));
        Self { simd, p: simd.splat(p), inverse: simd.splat(inverse) }
    }

    /// `a b - q p` has a zero low word, and both high words are below `p`.
    #[inline(always)]
    fn mul(self, a: S::Vector, b: S::Vector) -> S::Vector {
        let simd = self.simd;
        let q = simd.mul_low(a, simd.mul_low(b, self.inverse));
        simd.sub_mod(simd.mul_high(a, b), simd.mul_high(q, self.p), self.p)
    }

    /// Splits a block by the root `w`; or joins two, doubled, by the inverse root `w`.
    #[inline(always)]
    fn butterfly<const FORWARD: bool>(
        self,
        a: S::Vector,
        b: S::Vector,
        w: S::Vector,
    ) -> (S::Vector, S::Vector) {
        let b = if FORWARD { self.mul(b, w) } else { b };
        let difference = self.simd.sub_mod(a, b, self.p);
        (
            self.simd.add_mod(a, b, self.p),
            if FORWARD { difference } else { self.mul(difference, w) },
        )
    }

    #[inline(always)]
    fn layer<const FORWARD: bool>(self, block: &mut [Lanes], root: u32) {
        let (simd, w) = (self.simd, self.simd.splat(root));
        let (low, high) = block.split_at_mut(block.len() / 2);
        for (a, b) in low.iter_mut().zip(high) {
            let (sum, difference) = self.butterfly::<FORWARD>(simd.load(a), simd.load(b), w);
            simd.store(a, sum);
            simd.store(b, difference);
        }
    }

    /// The three layers inside the vectors of group `index`. The forward direction leaves the group
    /// transposed, which a pointwise product does not mind.
    #[inline(always)]
    fn last_layers<const FORWARD: bool>(self, group: &mut [Lanes; 8], index: usize, roots: &Roots) {
        let simd = self.simd;
        let finest = self.mul(simd.splat(roots.groups[index]), simd.load(&roots.lanes));
        let middle = self.mul(finest, finest);
        let layers = [(4, self.mul(middle, middle)), (2, middle), (1, finest)];
        let mut v = [self.p; 8];
        for i in 0..8 {
            v[i] = simd.load(&group[i]);
        }
        v = if FORWARD { simd.transpose(v) } else { v };
        for step in 0..3 {
            let (half, base) = layers[if FORWARD { step } else { 2 - step }];
            for block in 0..4 / half {
                let w =
                    if block == 0 { base } else { self.mul(base, simd.splat(roots.blocks[block])) };
                for i in 2 * half * block..2 * half * block + half {
                    (v[i], v[i + half]) = self.butterfly::<FORWARD>(v[i], v[i + half], w);
                }
            }
        }
        v = if FORWARD { v } else { simd.transpose(v) };
        for i in 0..8 {
            simd.store(&mut group[i], v[i]);
        }
    }

    /// Every layer of a block that fits the cache.
    #[inline(always)]
    fn cached<const FORWARD: bool>(self, block: &mut [Lanes], index: usize, roots: &Roots) {
        let (length, depth) = (block.len(), block.len().ilog2());
        for step in 0..=depth {
            let level = if FORWARD { step } else { depth - step };
            if level == depth {
                for (i, group) in block.as_chunks_mut().0.iter_mut().enumerate() {
                    self.last_layers::<FORWARD>(group, index * length / 8 + i, roots);
                }
            } else {
                for (i, part) in block.chunks_exact_mut(length >> level).enumerate() {
                    self.layer::<FORWARD>(part, roots.blocks[(index << level) + i]);
                }
            }
        }
    }

    #[inline(always)]
    fn pointwise(self, a: &mut [Lanes], b: Option<&[Lanes]>, scale: u32) {
        let (simd, scale) = (self.simd, self.simd.splat(scale));
        for (i, a) in a.iter_mut().enumerate() {
            let x = simd.load(a);
            let y = if let Some(b) = b { simd.load(&b[i]) } else { x };
            simd.store(a, self.mul(self.mul(x, y), scale));
        }
    }
}

/// Roots of unity in bit-reversed order, times 2^32.
struct Roots {
    /// `w[i]`
    blocks: Vec<u32>,
    /// `w[32 i]`
    groups: Vec<u32>,
    /// `w[4 i]`
    lanes: Lanes,
}

impl Roots {
    /// From a root of unity whose order is `length`.
    fn new(ring: Modular, root: u64, length: usize) -> Self {
        let table = |stride: usize, entries: usize| {
            let mut table = vec![ring.reduce(1 << 32) as u32];
            while table.len() < entries {
                let factor = ring.pow(root, (length / (4 * stride * table.len())) as u64);
                table.extend_from_within(..);
                let half = table.len() / 2;
                table[half..].iter_mut().for_each(|w| *w = ring.mul(u64::from(*w), factor) as u32);
            }
            table
        };
        let lanes = table(4, 8);
        Self {
            blocks: table(1, length / 16),
            groups: table(32, length / 64),
            lanes: Lanes(from_fn(|i| lanes[i])),
        }
    }
}

fn transform<const FORWARD: bool>(
    isa: Isa,
    p: u32,
    block: &mut [Lanes],
    index: usize,
    roots: &Roots,
) {
    if block.len() <= CACHED {
        return vectorized!(isa, |simd| Field::new(simd, p).cached::<FORWARD>(block, index, roots));
    }
    let layer = |block: &mut [Lanes]| {
        vectorized!(isa, |simd| Field::new(simd, p).layer::<FORWARD>(block, roots.blocks[index]));
    };
    if FORWARD {
        layer(block);
    }
    for (i, half) in block.chunks_exact_mut(block.len() / 2).enumerate() {
        transform::<FORWARD>(isa, p, half, 2 * index + i, roots);
    }
    if !FORWARD {
        layer(block);
    }
}

/// The first `wanted` coefficients of `a b` modulo the prime of `ring` and `x^length - 1`.
pub fn multiply(
    isa: Isa,
    ring: Modular,
    a: &[u64],
    b: &[u64],
    length: usize,
    wanted: usize,
) -> Vec<u32> {
    let p = ring.modulus();
    assert!(
        p < 1 << 31
            && length >= SHORTEST
            && length.is_power_of_two()
            && (p - 1).is_multiple_of(length as u64)
    );
    let non_residue = (2..)
        .find(|&g| ring.pow(g, (p - 1) / 2) != 1)
        .expect("half of all residues are not squares");
    let root = ring.pow(non_residue, (p - 1) / length as u64);
    let roots = Roots::new(ring, root, length);
    let forward = |coefficients: &[u64]| {
        let mut values = vec![Lanes::default(); length / 8];
        let flat: &mut [u32] = bytemuck::cast_slice_mut(&mut values);
        flat.iter_mut().zip(coefficients).for_each(|(value, &c)| *value = ring.reduce(c) as u32);
        transform::<true>(isa, p as u32, &mut values, 0, &roots);
        values
    };
    let mut values = forward(a);
    let other = (a != b).then(|| forward(b));
    // Undoes the doubling in each inverse layer, and the two divisions by 2^32 in `pointwise`.
    let scale = ring.mul(ring.inverse(length as u64), ring.reduce_wide(1 << 64)) as u32;
    vectorized!(isa, |simd| Field::new(simd, p as u32).pointwise(
        &mut values,
        other.as_deref(),
        scale
    ));
    drop(other);
    transform::<false>(
        isa,
        p as u32,
        &mut values,
        0,
        &Roots::new(ring, ring.inverse(root), length),
    );
    bytemuck::cast_slice(&values)[..wanted].to_vec()
}
