//! The states of a row as a matrix of exact counts, on which programs of additions run in vectors.
//!
//! **Idea.** A row is cut into two sides. A state is a class of each, so the states are a matrix, and a
//! row of the board is one pass of additions down the columns and one along the rows. A state holds a
//! count for each size, in limbs that are added as the count grows. The upper and lower halves of the
//! board meet in one [join](join), so no count gets beyond half its final length or degree.
//!
//! | Word | Meaning |
//! |---|---|
//! | class | the fillings of a side that attack the same cells |
//! | plane | what one side must know of the other; the matrix has a part for each |
//! | band | as many classes as a vector row has lanes, which look alike to the other side |
//! | tile | one limb of the states of a plane, a band of one side and a band of the other |
//! | place | all the tiles of those states |
//! | strip | all the places that cross one band: what a pass works on at a time |
//!
//! [`limbs`](super::limbs) and [`leaps`](super::leaps::total) lay out the classes and write the programs.

mod join;
mod kernel;
mod pool;
mod product;

use std::ops::Range;

pub use self::join::{join, join_with_image, total_with_image};
pub use self::kernel::{LANES, Reading, Term};
use self::kernel::{Number, Row, Scratch, Tile, Work, ZEROS};
use self::pool::Supply;
pub use self::pool::{Pool, Slabs};
use self::product::LONGEST_LIMB;
use crate::arith::simd::widest;
use crate::engine::program::Program;
use crate::error::Result;
use crate::run::Run;

pub const TILE_BYTES: usize = size_of::<Tile>() + 64;

/// A pass over one tile.
const TILE_SECONDS: f64 = 5e-7;

pub struct Place {
    /// It belongs to a whole row, and not only to the state between two passes.
    pub is_kept: bool,
    /// It also stands for its mirror image.
    pub has_twin: bool,
}

/// What all the matrices of one board share.
pub struct Frame {
    pub places: Vec<Place>,
    /// A pass adds fewer than `2^(64 - limb_bits)` limbs into one.
    limb_bits: u32,
}

impl Frame {
    /// No sum of a pass may have more than `most_terms` counts in it.
    pub fn new(places: Vec<Place>, most_terms: u32) -> Self {
        Self { places, limb_bits: u64::from(most_terms).leading_zeros().min(LONGEST_LIMB) }
    }
}

/// A program on the rows of a strip.
pub struct Stage {
    pub program: Program,
    /// The parts of the strip that it writes.
    pub written: Vec<usize>,
}

pub struct Strip {
    /// The band of the other side that it crosses.
    pub band: usize,
    /// Strips of one shape get the same programs.
    pub shape: usize,
    /// No other strip of this side has any of these places.
    pub places: Vec<usize>,
    /// For each part, an index into those. A band that is its own image has most places twice.
    pub of_part: Vec<usize>,
}

/// What a pass does on one strip.
pub struct Orders<'a> {
    pub stage: &'a Stage,
    pub readings: &'a [Reading],
    /// For each part, the largest size that can still count.
    pub largest: Vec<usize>,
}

/// The counts of every state of one row.
pub struct Matrix<'a, 'p> {
    frame: &'a Frame,
    pool: &'a Pool<'p>,
    /// For each place of the frame.
    numbers: Vec<Number<'p>>,
}

impl<'a, 'p> Matrix<'a, 'p> {
    pub fn ones(frame: &'a Frame, pool: &'a Pool<'p>, run: Run) -> Result<Self> {
        let ones = [Row([1; LANES]); LANES];
        Self::new(frame, pool, |place| frame.places[place].is_kept.then_some(&ones), run)
    }

    /// One for the first state of the first place, and zero for all others.
    pub fn unit(frame: &'a Frame, pool: &'a Pool<'p>, run: Run) -> Result<Self> {
        let mut unit = ZEROS;
        unit[0].0[0] = 1;
        Self::new(frame, pool, |place| (place == 0).then_some(&unit), run)
    }

    fn new<'t>(
        frame: &'a Frame,
        pool: &'a Pool<'p>,
        tile_of: impl Fn(usize) -> Option<&'t Tile>,
        run: Run,
    ) -> Result<Self> {
        let mut numbers = Vec::from_iter(frame.places.iter().map(|_| Number::default()));
        let mut supply = pool.supply(run);
        for (place, number) in numbers.iter_mut().enumerate() {
            if let Some(tile) = tile_of(place) {
                *number.overwrite(0, 0, &mut supply)? = *tile;
            }
        }
        Ok(Self { frame, pool, numbers })
    }

    /// Frees what only stands between the two passes of a row.
    pub fn trim(&mut self) {
        let spare = self.numbers.iter_mut().zip(&self.frame.places).filter(|pair| !pair.1.is_kept);
        self.pool.take_back(spare.flat_map(|(number, _)| number.sizes.drain(..)).flatten());
    }

    /// With as many threads as a pass over it is worth.
    fn sized<'r>(&self, run: Run<'r>) -> Run<'r> {
        let counts: usize = self.numbers.iter().map(|number| number.sizes.len()).sum();
        run.sized(counts as f64 * TILE_SECONDS)
    }

    pub fn copy(&self, run: Run) -> Result<Self> {
        self.copy_sizes(0..usize::MAX, run)
    }

    fn copy_sizes(&self, sizes: Range<usize>, run: Run) -> Result<Self> {
        let copy = |supply: &mut Supply<'_, 'p>, number: &Number<'p>| number.copy(&sizes, supply);
        let numbers = self.sized(run).map(&self.numbers, || self.pool.supply(run), copy)?;
        Ok(Self { numbers, ..*self })
    }

    /// Carries out the orders on each strip of one side.
    pub fn pass<'o>(
        &mut self,
        strips: &[Strip],
        orders: impl Fn(&Strip) -> Orders<'o> + Sync,
        run: Run,
    ) -> Result<()> {
        let (run, share) = (self.sized(run), 1.0 / strips.len() as f64);
        let mut unclaimed: Vec<Option<&mut Number>> = self.numbers.iter_mut().map(Some).collect();
        let strips = strips.iter().map(|strip| {
            let claim = |&place: &usize| unclaimed[place].take().expect("strips share no place");
            (strip, strip.places.iter().map(claim).collect::<Vec<_>>())
        });
        let tools = || (Scratch::default(), self.pool.supply(run));
        run.map(strips, tools, |(scratch, supply), (strip, mut numbers)| {
            let Orders { stage, readings, largest } = orders(strip);
            let sizes = numbers.iter().map(|number| number.sizes.len()).max().unwrap_or(0);
            let sizes = sizes + readings.iter().map(|reading| reading.pieces).max().unwrap_or(0);
            let mut work = Work {
                largest: &largest,
                stage,
                readings,
                numbers: &mut numbers,
                supply,
                of_part: &strip.of_part,
                limb_bits: self.frame.limb_bits,
            };
            let end = largest.iter().max().map_or(0, |size| size.saturating_add(1));
            for size in (0..sizes.min(end)).rev() {
                widest!(run.isa, |simd| work.run(simd, size, scratch))?;
            }
            run.advance(share)
        })
        .map(drop)
    }
}

impl Drop for Matrix<'_, '_> {
    fn drop(&mut self) {
        self.pool.take_back(self.numbers.drain(..).flat_map(|number| number.sizes).flatten());
    }
}
