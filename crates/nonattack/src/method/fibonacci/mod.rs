//! Kings and wazirs on a rectangle: a transfer matrix over Fibonacci-many rows, in vector lanes.
//!
//! **Idea.** Rows that attack the same cells are merged into classes, which leaves about
//! `1.56^width` of the `1.62^width` rows of kings. The step from one row to the next is compiled into
//! additions alone ([`program`]) and applied to half the board at a time, so that memory is crossed
//! twice a row ([`transfer`]). The upper and lower halves of the board are the same computation, and
//! meet in a dot product. One sweep gives the polynomial at one point modulo one prime; such sweeps
//! are independent, and interpolation and the Chinese remainder theorem finish ([`exact`]).
//!
//! **Limits.** A plain rectangle. The short side is the width.
//!
//! **Cost.** About `0.3 width` additions for each state, row of half the board, point and prime.
//! Memory is 5 to 9 bytes a state.
//!
//! **Source.** Calkin and Wilf, "The number of independent sets in a grid graph" (1998), for the
//! matrix; Bailey's "FFTs in external or hierarchical memory" (1990) for the two passes.

mod exact;
mod kernel;
mod program;
mod transfer;

use self::exact::Schedule;
use self::kernel::{LANES, Tile};
use super::counts::{Counts, Sizes};
use super::{Job, Task};
use crate::arith::modular::is_prime;

use crate::run::budget::{Budget, Cost};

/// Kings or wazirs on a plain rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Strip {
    pub kings: bool,
    pub width: u64,
    pub length: u64,
}

impl Strip {
    pub fn of(task: &Task) -> Option<Self> {
        let of = |notation, kings| {
            task.rectangle_of(notation).map(|(width, length)| Self { kings, width, length })
        };
        of("K", true).or_else(|| of("W", false))
    }

    /// The cells of the next row that this row attacks.
    pub fn attacks(self, row: u64) -> u64 {
        if self.kings { row | row << 1 | row >> 1 } else { row }
    }

    /// The board is covered by this many blocks of 2x2 (for wazirs 1x2) cells, each holding at most
    /// one piece; and that many pieces do fit.
    pub fn most(self) -> u64 {
        let (width, length) = (self.width, self.length);
        if self.kings {
            width.div_ceil(2).saturating_mul(length.div_ceil(2))
        } else {
            width.saturating_mul(length).div_ceil(2)
        }
    }

    /// About how many bits the total has.
    pub fn bits(self) -> f64 {
        let (width, length) = (self.width as f64, self.length as f64);
        if self.kings {
            0.4251 * (width + 1.0) * (length + 1.0)
        } else {
            0.588 * width * length + 0.1 * (width + length)
        }
    }

    /// About how many tiles the classes of a half row fill: the inner ones, and all.
    fn tiles(self, cells: u64) -> (f64, f64) {
        let (factor, growth) = if self.kings { (0.84, 1.5615f64) } else { (0.724, 1.618) };
        let inner = factor * growth.powf(cells as f64);
        let [inner, outer] = [inner, inner * 0.618].map(|classes| (classes / LANES as f64).ceil());
        (inner, inner + outer)
    }
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let strip = Strip::of(task).filter(|strip| strip.width > 0)?;
    let (most, is_total) = (strip.most(), task.sizes == Sizes::Total);
    if task.sizes.within(most).is_empty() {
        return Job::new(Cost::default(), |_| Ok(Counts::default()));
    }
    let points = if is_total { 1.0 } else { most as f64 + 1.0 };
    // Adding needs no inverse, but interpolation does.
    let direct = task.modulus.filter(|ring| {
        ring.modulus() < 1 << 31
            && (is_total || (ring.modulus() as f64 > points && is_prime(ring.modulus())))
    });
    let bits = strip.bits().min(
        *task.sizes.within(most).end() as f64 * (strip.width as f64 * strip.length as f64).log2(),
    );
    let primes = if direct.is_some() { 1.0 } else { (bits / 31.0).floor() + 2.5 };
    let sweeps = primes
        * points
        * if bits < strip.bits() || direct.is_some() || is_total { 1.0 } else { 0.7 };

    let ((left_inner, left), (right_inner, right)) =
        (strip.tiles((strip.width - 1) / 2), strip.tiles(strip.width / 2));
    let kept = left * right + left_inner * right_inner;
    let tiles = kept + f64::from(strip.kings) * left_inner * right_inner;
    let programs = 2e4 + (left + right) * LANES as f64 * (400.0 + 20.0 * strip.width as f64);
    let bytes = |may_copy: bool| {
        (tiles + f64::from(may_copy && strip.length % 2 == 0) * kept) * size_of::<Tile>() as f64
    };
    let may_copy = budget.holds(bytes(true) + programs);
    let steps = if may_copy { strip.length / 2 } else { strip.length } as f64 + 1.0;

    // Threads share one sweep while each still gets several strips of it; small sweeps run side by side.
    let sharers = if bytes(false) < 2e6 { 1.0 } else { (left / 8.0).floor() };
    let at_once = budget.concurrency(
        sweeps.min((budget.threads as f64 / sharers).ceil()),
        bytes(may_copy) + programs,
    );
    let traffic = if bytes(false) < 1e6 { 0.0 } else { 0.9e-6 };
    let tile_seconds = (0.35e-6 + 0.02e-6 * strip.width as f64) * budget.slowdown + traffic;
    let seconds = sweeps * steps * (tiles * tile_seconds + 1e-6);
    let mut cost =
        budget.shared(seconds, at_once as f64 * bytes(may_copy) + programs + sweeps * 100.0);
    cost.seconds += 1e-4 + programs * 3e-9 + primes * points * (points + primes) * 3e-9;
    // There are only so many primes of 31 bits.
    let cost = Some(cost + task.answer(most, bits)).filter(|_| primes < 1e7)?;

    let schedule = Schedule { at_once, may_copy };
    Job::divided(cost, move |run| {
        let wanted = if is_total { 0..=0 } else { task.sizes.within(most) };
        let values = match direct {
            Some(ring) => exact::residues(strip, ring, is_total, schedule, run)?,
            None => exact::counts(strip, is_total, wanted, schedule, run)?,
        };
        Ok(task.sizes.select(0, values))
    })
}

#[cfg(test)]
mod tests {
    use super::transfer::{Transfer, Workspace};
    use super::*;
    use crate::arith::modular::Modular;
    use crate::arith::simd::Isa;
    use crate::run::Monitor;

    /// Widths from 14 up have several tiles in a strip.
    #[test]
    fn every_route_gives_the_same_residue() {
        let monitor = Monitor::unlimited(3);
        for (kings, width, length) in
            [(true, 17, 18), (true, 20, 21), (false, 18, 18), (false, 15, 17)]
        {
            let (strip, ring) = (Strip { kings, width, length }, Modular::new((1 << 31) - 1));
            let routes = [
                (Isa::Portable, width / 2, true),
                (Isa::best(), width / 2, false),
                (Isa::best(), 4, true),
            ];
            let values = routes.map(|(isa, left_width, may_copy)| {
                let mut run = monitor.run();
                run.isa = isa;
                let transfer = Transfer::new(strip, left_width);
                transfer
                    .evaluate(ring, ring.modulus() - 2, may_copy, &mut Workspace::default(), run)
                    .unwrap()
            });
            assert_eq!(values, [values[0]; 3]);
        }
    }
}
