//! An instruction set that gets one result wrong, to show that the checks can fail.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use super::simd::{Lanes, Portable, Simd};

/// Holds the number of operations left before the wrong one.
#[derive(Clone, Copy, Debug)]
pub struct Faulty(pub &'static AtomicI64);

macro_rules! portable {
    ($($name:ident),*) => {$(
        fn $name(self, a: Lanes, b: Lanes) -> Lanes {
            Portable.$name(a, b)
        }
    )*};
}

impl Simd for Faulty {
    type Vector = Lanes;

    portable!(add, sub, and, mul_low, mul_high);

    /// Every reduction ends here. Halving keeps the wrong result a valid residue.
    fn min(self, a: Lanes, b: Lanes) -> Lanes {
        let shift = u32::from(self.0.fetch_sub(1, Relaxed) == 0);
        Lanes(Portable.min(a, b).0.map(|lane| lane >> shift))
    }

    fn zero_lanes(self, a: Lanes) -> u32 {
        Portable.zero_lanes(a)
    }

    fn transpose(self, rows: [Lanes; 8]) -> [Lanes; 8] {
        Portable.transpose(rows)
    }

    fn splat(self, x: u32) -> Lanes {
        Portable.splat(x)
    }
}
