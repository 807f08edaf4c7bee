//! A polynomial for each state, and the vector loops that take all of them through a pass.
//!
//! No sum wraps. Every limb but the top one is below `2^LIMB_BITS`, and a sum has too few terms to fill
//! the bits above. A pass adds limbs until the top one holds the largest count times that many terms.

use std::array::from_fn;
use std::cell::Cell;

use bytemuck::{Pod, Zeroable};

use super::part::{Pass, Routine, Target};
use super::row::MOST_GROWTH_BITS;
use super::small;
use crate::arith::simd::{prefetch, widest};
use crate::engine::program::Program;
use crate::error::Result;
use crate::run::Run;
use crate::run::pages::Pages;

pub const LANES: usize = 8;
pub const LIMB_BITS: u32 = u64::BITS - MOST_GROWTH_BITS;

/// How many polynomials ahead of its use one is fetched.
const AHEAD: usize = 6;
/// A pass, for each state and for each of its chunks.
const STATE_SECONDS: f64 = 2e-8;

/// One limb of consecutive coefficients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Chunk([u64; LANES]);

const ZEROS: Chunk = Chunk([0; LANES]);

/// Where a polynomial is: its chunks of the lowest limb, then of each higher one.
#[derive(Clone, Copy, Default)]
struct Place {
    start: u32,
    terms: u32,
}

impl Place {
    fn chunks(self) -> usize {
        chunks(self.terms)
    }
}

fn chunks(terms: u32) -> usize {
    (terms as usize).div_ceil(LANES)
}

pub struct Series {
    /// For each state.
    places: Vec<Place>,
    data: Pages<Chunk>,
    /// How much of the data has ever been written.
    touched: usize,
    pub limbs: usize,
    /// No coefficient is longer.
    pub bits: u32,
}

impl Series {
    /// One for the states that are marked, and zero for the others.
    pub fn ones_where(marks: impl Iterator<Item = bool>) -> Result<Self> {
        let mut data = Pages::<Chunk>::new(1)?;
        data[0].0[0] = 1;
        let places = marks.map(|is_one| Place { start: 0, terms: is_one.into() }).collect();
        Ok(Self { places, data, touched: 1, limbs: 1, bits: 1 })
    }

    pub fn bytes(&self) -> usize {
        self.touched * size_of::<Chunk>() + size_of_val(&self.places[..])
    }

    #[inline(always)]
    pub fn prefetch(&self, state: usize) {
        if let Some(&place) = self.places.get(state) {
            self.chunks(place, 0).iter().for_each(prefetch);
        }
    }

    /// One limb of each coefficient of a state.
    pub fn limb(&self, state: usize, limb: usize) -> &[u64] {
        let place = self.places[state];
        &bytemuck::cast_slice(self.chunks(place, limb))[..place.terms as usize]
    }

    #[inline(always)]
    fn chunks(&self, place: Place, limb: usize) -> &[Chunk] {
        &self.data[place.start as usize + limb * place.chunks()..][..place.chunks()]
    }

    /// Terms that cannot lead to `largest` pieces or fewer may be wrong or missing. The memory of `spare`
    /// is used again.
    pub fn after(
        &self,
        pass: &Pass,
        largest: usize,
        spare: Option<Self>,
        run: Run,
    ) -> Result<Self> {
        let top_bits = (self.bits + pass.growth_bits).saturating_sub(u64::BITS);
        let limbs = self.limbs.max(1 + top_bits.div_ceil(LIMB_BITS) as usize);
        let run = run.sized((self.places.len() + self.touched) as f64 * STATE_SECONDS);
        let jobs = run.map(&pass.routines, Vec::new, |slots, routine| {
            Ok(Job::new(&pass.programs[routine.program], routine, &self.places, largest, slots))
        })?;

        let states = pass.routines.iter().map(|routine| routine.targets.len()).sum();
        let (mut places, mut end) = (vec![Place::default(); states], 0);
        for job in &jobs {
            for (target, &terms) in job.routine.targets.iter().zip(&job.terms) {
                places[target.state as usize] = Place { start: small(end)?, terms };
                end += chunks(terms) * limbs;
            }
        }
        let spare = spare.filter(|spare| spare.data.len() >= end);
        let touched = spare.as_ref().map_or(end, |spare| spare.touched.max(end));
        let room = jobs.iter().map(Job::room).max().unwrap_or(0) * run.threads();
        let lists = size_of_val(&places[..]) * 3;
        run.reserve(self.bytes() + lists + (touched + room) * size_of::<Chunk>())?;
        let mut data = match spare {
            Some(spare) => spare.data,
            None => Pages::with_room_to_grow(end + 1)?,
        };

        let mut rest = &mut data[..];
        let shares = jobs.iter().map(|job| {
            let chunks: usize = job.terms.iter().map(|&terms| chunks(terms)).sum();
            (job, rest.split_off_mut(..chunks * limbs).expect("they have been counted"))
        });
        let tops = run.map(shares, Vec::new, |slots, (job, share)| {
            let top = widest!(run.isa, |_simd| job.run(self, share, limbs, slots));
            run.advance(1.0 / jobs.len() as f64).map(|()| top)
        })?;
        let top_bits = u64::BITS - tops.into_iter().max().unwrap_or(0).leading_zeros();
        Ok(Self { places, data, touched, limbs, bits: (limbs as u32 - 1) * LIMB_BITS + top_bits })
    }
}

/// A routine, with the lengths of the polynomials that it is to work on.
struct Job<'a> {
    program: &'a Program<u8>,
    routine: &'a Routine,
    /// For each load.
    sources: Vec<Place>,
    /// For each target.
    terms: Vec<u32>,
    /// A slot has chunks of zeros for the shifts to read, and then chunks for the longest output.
    padding: usize,
    length: usize,
}

impl<'a> Job<'a> {
    /// Runs the program on numbers of terms. `slots` is room to work in.
    fn new(
        program: &'a Program<u8>,
        routine: &'a Routine,
        places: &[Place],
        largest: usize,
        slots: &mut Vec<u32>,
    ) -> Self {
        let Program { loads, additions, factors, .. } = program;
        let sources: Vec<Place> =
            routine.sources.iter().map(|&state| places[state as usize]).collect();
        slots.resize(slots.len().max(program.slots), 0);
        loads.iter().zip(&sources).for_each(|(load, from)| slots[load.1 as usize] = from.terms);
        for (&[sum, a, b], &power) in additions.iter().zip(factors) {
            let (a, b) = (slots[a as usize], slots[b as usize]);
            slots[sum as usize] = a.max(b + u32::from(power) * u32::from(b > 0));
        }
        let kept = |target: &Target| {
            let wanted = (largest + 1).saturating_sub(target.fewest_pieces.into());
            wanted.min(slots[target.slot as usize] as usize) as u32
        };
        let terms: Vec<u32> = routine.targets.iter().map(kept).collect();
        let padding = factors.iter().max().map_or(0, |&power| usize::from(power).div_ceil(LANES));
        let length = terms.iter().max().map_or(0, |&terms| chunks(terms));
        Self { program, routine, sources, terms, padding, length }
    }

    fn room(&self) -> usize {
        self.program.slots * (self.padding + self.length)
    }

    #[inline(always)]
    fn start(&self, slot: u32) -> usize {
        slot as usize * (self.padding + self.length) + self.padding
    }

    /// Fills `to` with the outputs. Returns a number with as many bits as the largest of the top limbs.
    #[inline(always)]
    fn run(&self, from: &Series, to: &mut [Chunk], limbs: usize, slots: &mut Vec<Chunk>) -> u64 {
        if self.length == 0 {
            return 0;
        }
        slots.resize(slots.len().max(self.room()), ZEROS);
        for slot in 0..self.program.slots as u32 {
            for chunk in 1..=self.padding {
                slots[self.start(slot) - chunk] = ZEROS;
            }
        }
        let mut top = 0;
        for limb in 0..limbs {
            self.load(from, limb, limbs, slots);
            self.add(slots);
            top = self.store(slots, limb, limbs, to);
        }
        top
    }

    /// If there are to be more limbs than before, the old top one is dealt out among them.
    #[inline(always)]
    fn load(&self, from: &Series, limb: usize, limbs: usize, slots: &mut [Chunk]) {
        let stored = limb.min(from.limbs - 1);
        let shift = (limb - stored) as u32 * LIMB_BITS;
        let mask = if limb + 1 < limbs { (1 << LIMB_BITS) - 1 } else { u64::MAX };
        for (index, &(_, slot)) in self.program.loads.iter().enumerate() {
            if let Some(&later) = self.sources.get(index + AHEAD) {
                from.chunks(later, stored).iter().for_each(prefetch);
            }
            let source = from.chunks(self.sources[index], stored);
            for (chunk, to) in slots[self.start(slot)..][..self.length].iter_mut().enumerate() {
                let words = source.get(chunk).unwrap_or(&ZEROS).0;
                to.0 = from_fn(|lane| words[lane] >> shift & mask);
                one_at_a_time();
            }
        }
    }

    /// A sum may replace its shifted term, so the highest chunk goes first.
    #[inline(always)]
    fn add(&self, slots: &mut [Chunk]) {
        let words = Cell::from_mut(bytemuck::cast_slice_mut::<_, u64>(slots)).as_slice_of_cells();
        let chunks = |slot: u32, power: u8| {
            let start = self.start(slot) * LANES - usize::from(power);
            &words[start..].as_chunks::<LANES>().0[..self.length]
        };
        let Program { additions, factors, .. } = self.program;
        for (&[sum, a, b], &power) in additions.iter().zip(factors) {
            let (sum, a, b) = (chunks(sum, 0), chunks(a, 0), chunks(b, power));
            for chunk in (0..self.length).rev() {
                let sums: [u64; LANES] = from_fn(|i| a[chunk][i].get() + b[chunk][i].get());
                (0..LANES).for_each(|i| sum[chunk][i].set(sums[i]));
                one_at_a_time();
            }
        }
    }

    /// The carries out of a limb wait in the place of the next. Returns the bits that are set in any word.
    #[inline(always)]
    fn store(&self, slots: &[Chunk], limb: usize, limbs: usize, mut to: &mut [Chunk]) -> u64 {
        let mut any = ZEROS;
        for (&Target { slot, .. }, &terms) in self.routine.targets.iter().zip(&self.terms) {
            let chunks = chunks(terms);
            let all = to.split_off_mut(..chunks * limbs).expect("they have been counted");
            let (own, higher) = all[limb * chunks..].split_at_mut(chunks);
            for (chunk, (own, sums)) in own.iter_mut().zip(&slots[self.start(slot)..]).enumerate() {
                let mut sums = sums.0;
                if limb > 0 {
                    sums = from_fn(|lane| sums[lane] + own.0[lane]);
                }
                if let Some(carries) = higher.get_mut(chunk) {
                    carries.0 = from_fn(|lane| sums[lane] >> LIMB_BITS);
                    sums = from_fn(|lane| sums[lane] % (1 << LIMB_BITS));
                }
                (own.0, any.0) = (sums, from_fn(|lane| any.0[lane] | sums[lane]));
                one_at_a_time();
            }
        }
        any.0.into_iter().fold(0, |any, word| any | word)
    }
}

/// Keeps the compiler from vectorising across chunks, which would cost more to set up.
#[inline(always)]
fn one_at_a_time() {
    std::hint::black_box(());
}
