//! Vectors of eight 32-bit lanes, with the instruction set chosen at run time.
//!
//! A kernel is written once against [`Simd`] and entered through [`vectorized!`]. Everything it
//! calls must be `#[inline(always)]`, or it is compiled without the wide instructions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(test)]
mod tests;

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

/// A vector in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct Lanes(pub [u32; 8]);

/// A vector as lanes of 64 bits.
pub type Wide = [u64; 4];

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    #[cfg(test)]
    Faulty(super::faulty::Faulty),
}

impl Isa {
    /// All that this processor has, the best last.
    pub fn all() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wider =
            [pulp::x86::V3::try_new().map(Self::Avx2), pulp::x86::V4::try_new().map(Self::Avx512)];
        #[cfg(target_arch = "aarch64")]
        let wider = [pulp::aarch64::Neon::try_new().map(Self::Neon)];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let wider: [Option<Self>; 0] = [];
        std::iter::once(Self::Portable).chain(wider.into_iter().flatten()).collect()
    }

    pub fn best() -> Self {
        Self::all().pop().unwrap_or(Self::Portable)
    }

    /// The same processor, without vectors of more than eight lanes.
    pub fn narrowed(self) -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(avx512) = self {
            return Self::Avx2(*avx512);
        }
        self
    }

    /// How many times longer vector work takes than with AVX2, for estimates.
    pub fn slowdown(self) -> f64 {
        match self {
            Self::Portable => 3.0,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => 2.0,
            #[cfg(any(test, target_arch = "x86_64"))]
            _ => 1.0,
        }
    }
}

/// Asks for the memory at a place, without waiting for it.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    prefetch_into::<false, T>(place);
}

/// [`prefetch`] into the nearest cache, for what is needed very soon. Any address will do.
#[inline(always)]
pub fn prefetch_near<T>(place: *const T) {
    prefetch_into::<true, T>(place);
}

#[inline(always)]
fn prefetch_into<const NEAREST: bool, T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes memory.
        #[expect(unsafe_code)]
        unsafe {
            if NEAREST {
                _mm_prefetch::<_MM_HINT_T0>(place.cast());
            } else {
                _mm_prefetch::<_MM_HINT_T1>(place.cast());
            }
        };
    }
    let _ = place;
}

/// A closure that could be called again is entered through a shim, which is compiled without the wide
/// instructions unless it happens to be inlined. One that passes through here has no shim.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn once<T, F: FnOnce() -> T>(closure: F) -> F {
    closure
}

/// Evaluates an expression compiled for the given instruction set.
macro_rules! vectorized {
    ($isa:expr, |$simd:ident| $body:expr) => {
        match $isa.narrowed() {
            $crate::arith::simd::Isa::Portable => {
                let $simd = $crate::arith::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::arith::simd::Isa::Avx2($simd) => $simd.vectorize($crate::arith::simd::once(
                #[inline(always)]
                || $body,
            )),
            #[cfg(target_arch = "x86_64")]
            $crate::arith::simd::Isa::Avx512(_) => unreachable!("it was narrowed"),
            #[cfg(target_arch = "aarch64")]
            $crate::arith::simd::Isa::Neon($simd) => $simd.vectorize($crate::arith::simd::once(
                #[inline(always)]
                || $body,
            )),
            #[cfg(test)]
            $crate::arith::simd::Isa::Faulty($simd) => $body,
        }
    };
}
pub(crate) use vectorized;

/// [`vectorized!`] for plain loops over arrays, which the compiler may give the widest vectors there are.
macro_rules! widest {
    ($isa:expr, |$simd:ident| $body:expr) => {
        match $isa {
            #[cfg(target_arch = "x86_64")]
            $crate::arith::simd::Isa::Avx512(avx512) => {
                avx512.vectorize($crate::arith::simd::once(
                    #[inline(always)]
                    || {
                        let $simd = *avx512;
                        $body
                    },
                ))
            }
            isa => $crate::arith::simd::vectorized!(isa, |$simd| $body),
        }
    };
}
pub(crate) use widest;

/// Lane-wise operations. Sums, differences and low products wrap.
pub trait Simd: Copy {
    type Vector: Pod;

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_low(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul_high(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bit `i` is set if lane `i` is zero.
    fn zero_lanes(self, a: Self::Vector) -> u32;
    fn transpose(self, rows: [Self::Vector; 8]) -> [Self::Vector; 8];
    fn splat(self, x: u32) -> Self::Vector;

    /// [`transpose`](Self::transpose) for lanes of 64 bits.
    #[inline(always)]
    fn transpose_wide(self, rows: [Wide; 4]) -> [Wide; 4] {
        from_fn(|i| from_fn(|j| rows[j][i]))
    }

    #[inline(always)]
    fn add_wide(self, a: Wide, b: Wide) -> Wide {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    /// The lowest `bits` of each lane, and the rest.
    #[inline(always)]
    fn split_wide(self, a: Wide, bits: u32) -> [Wide; 2] {
        [from_fn(|i| a[i] % (1 << bits)), from_fn(|i| a[i] >> bits)]
    }

    /// Undoes a split at 32 bits.
    #[inline(always)]
    fn pair_wide(self, low: Wide, high: Wide) -> Wide {
        from_fn(|i| low[i] | high[i] << 32)
    }

    /// Adds the products of the lower halves. No sum may wrap.
    #[inline(always)]
    fn add_product_wide(self, sum: Wide, a: Wide, b: Wide) -> Wide {
        from_fn(|i| sum[i] + a[i] % (1 << 32) * (b[i] % (1 << 32)))
    }

    #[inline(always)]
    fn load(self, lanes: &Lanes) -> Self::Vector {
        *bytemuck::cast_ref(lanes)
    }

    #[inline(always)]
    fn store(self, lanes: &mut Lanes, vector: Self::Vector) {
        *bytemuck::cast_mut(lanes) = vector;
    }

    /// `x` modulo `m`, for `x < 2m <= 2^32`: if `x < m`, then `x - m` wraps to something larger.
    #[inline(always)]
    fn fold(self, x: Self::Vector, m: Self::Vector) -> Self::Vector {
        self.min(x, self.sub(x, m))
    }

    /// For `a, b < m <= 2^31`, so that the sum does not wrap.
    #[inline(always)]
    fn add_mod(self, a: Self::Vector, b: Self::Vector, m: Self::Vector) -> Self::Vector {
        self.fold(self.add(a, b), m)
    }

    /// For `a, b < m <= 2^31`: a negative difference wraps, and adding `m` wraps it back.
    #[inline(always)]
    fn sub_mod(self, a: Self::Vector, b: Self::Vector, m: Self::Vector) -> Self::Vector {
        let difference = self.sub(a, b);
        self.min(difference, self.add(difference, m))
    }
}

/// Plain arrays, for every processor.
#[derive(Clone, Copy)]
pub struct Portable;

macro_rules! lane_wise {
    ($($name:ident: $operation:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            Lanes(from_fn(|i| $operation(a.0[i], b.0[i])))
        }
    )*};
}

impl Simd for Portable {
    type Vector = Lanes;

    lane_wise! {
        add: u32::wrapping_add;
        sub: u32::wrapping_sub;
        min: u32::min;
        and: std::ops::BitAnd::bitand;
        mul_low: u32::wrapping_mul;
        mul_high: |a, b| ((u64::from(a) * u64::from(b)) >> 32) as u32;
    }

    #[inline(always)]
    fn zero_lanes(self, a: Lanes) -> u32 {
        (0..8).map(|i| u32::from(a.0[i] == 0) << i).sum()
    }

    #[inline(always)]
    fn transpose(self, rows: [Lanes; 8]) -> [Lanes; 8] {
        from_fn(|i| Lanes(from_fn(|j| rows[j].0[i])))
    }

    #[inline(always)]
    fn splat(self, x: u32) -> Lanes {
        Lanes([x; 8])
    }
}
