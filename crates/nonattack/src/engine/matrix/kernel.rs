//! The vector loops: a program run on one limb of a strip.
//!
//! Invariant: every lane of every tile is below `2^limb_bits`. A program adds fewer than
//! `2^(64 - limb_bits)` of them into one, and a carry is less than one more, so no sum wraps.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Stage;
use super::pool::Supply;
use crate::arith::simd::{Simd, Wide, prefetch, prefetch_near};
use crate::error::Result;

pub const LANES: usize = 16;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [u64; LANES]);

pub type Tile = [Row; LANES];

/// How far ahead of its use a tile is fetched.
const TILES_AHEAD: usize = 2;
const ROWS_AT_ONCE: usize = 4;

pub static ZEROS: Tile = [Row([0; LANES]); LANES];

/// The counts of one tile of states: for each size, its limbs from the lowest. What is missing is zero.
#[derive(Default)]
pub struct Number<'p> {
    pub sizes: Vec<Vec<&'p mut Tile>>,
}

impl<'p> Number<'p> {
    pub fn copy(&self, sizes: &Range<usize>, supply: &mut Supply<'_, 'p>) -> Result<Self> {
        let mut copy = Self::default();
        for (size, limbs) in self.sizes.iter().enumerate().take(sizes.end).skip(sizes.start) {
            for (limb, tile) in limbs.iter().enumerate() {
                *copy.overwrite(size, limb, supply)? = **tile;
            }
        }
        Ok(copy)
    }

    fn limbs(&self, size: Option<usize>) -> &[&'p mut Tile] {
        size.and_then(|size| self.sizes.get(size)).map_or(&[], Vec::as_slice)
    }

    /// A tile that the caller must fill.
    #[inline(always)]
    pub fn overwrite(
        &mut self,
        size: usize,
        limb: usize,
        supply: &mut Supply<'_, 'p>,
    ) -> Result<&mut Tile> {
        if self.sizes.len() <= size {
            self.sizes.resize_with(size + 1, Vec::new);
        }
        let limbs = &mut self.sizes[size];
        while limbs.len() <= limb {
            let tile = supply.tile()?;
            if limbs.len() < limb {
                *tile = ZEROS;
            }
            limbs.push(tile);
        }
        Ok(limbs[limb])
    }
}

/// A multiple of one row of a tile, on its way into a slot.
pub struct Term {
    pub lane: u8,
    /// It replaces what the slot held.
    pub is_first: bool,
    pub times: u32,
    pub slot: u32,
}

/// The terms that come from one part of a strip and add as many pieces.
pub struct Reading {
    pub part: usize,
    pub pieces: usize,
    pub terms: Vec<Term>,
}

/// The carries out of a tile, two to a word, in the order in which they are made.
type Carries = [[[Wide; 2]; LANES / 4]; LANES / 4];

/// One thread's room.
#[derive(Default)]
pub struct Scratch {
    slots: Vec<Row>,
    /// For each part that is written. They are all zero between two counts.
    carries: Vec<Carries>,
}

/// A stage on one strip.
pub struct Work<'a, 'n, 's, 'p> {
    pub stage: &'a Stage,
    pub readings: &'a [Reading],
    pub numbers: &'a mut [&'n mut Number<'p>],
    pub supply: &'a mut Supply<'s, 'p>,
    pub of_part: &'a [usize],
    pub limb_bits: u32,
    /// For each part, the largest size that can still count.
    pub largest: &'a [usize],
}

impl Work<'_, '_, '_, '_> {
    /// Replaces the counts of one size. It reads no larger size, so the largest must go first. Each tile
    /// is written transposed, which is how the other side reads it.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, size: usize, scratch: &mut Scratch) -> Result<()> {
        let Stage { program, written } = self.stage;
        scratch.slots.resize(scratch.slots.len().max(program.slots), ZEROS[0]);
        scratch.carries.resize(scratch.carries.len().max(written.len()), Carries::default());
        let length = |part: usize, size| self.numbers[self.of_part[part]].limbs(size).len();
        let read = self
            .readings
            .iter()
            .map(|reading| length(reading.part, size.checked_sub(reading.pieces)));
        let limbs =
            read.chain(written.iter().map(|&part| length(part, Some(size)))).max().unwrap_or(0);
        for limb in 0..limbs {
            self.load(size, limb, &mut scratch.slots);
            let later = match size.checked_sub(1) {
                _ if limb + 1 < limbs => self.tiles(size, limb + 1),
                Some(smaller) => self.tiles(smaller, 0),
                None => Vec::new(),
            };
            add(&program.additions, &mut scratch.slots, &later);
            self.store(simd, size, limb, scratch, &program.outputs)?;
        }
        if limbs > 0 && !is_zero(bytemuck::cast_slice(&scratch.carries[..written.len()])) {
            self.store(simd, size, limbs, scratch, &vec![0; program.outputs.len()])?;
        }
        Ok(())
    }

    /// The tile of each reading. Finding them all at once lets the waits for memory overlap.
    #[inline(always)]
    fn tiles(&self, size: usize, limb: usize) -> Vec<&Tile> {
        let find = |reading: &Reading| {
            let limbs =
                self.numbers[self.of_part[reading.part]].limbs(size.checked_sub(reading.pieces));
            limbs.get(limb).map_or(&ZEROS, |tile| tile)
        };
        self.readings.iter().map(find).collect()
    }

    #[inline(always)]
    fn load(&self, size: usize, limb: usize, slots: &mut [Row]) {
        let tiles = self.tiles(size, limb);
        for (index, (Reading { terms, .. }, tile)) in self.readings.iter().zip(&tiles).enumerate() {
            // A row with each term: a whole tile at once would fill the processor's queue of misses.
            let later = tiles.get(index + TILES_AHEAD).unwrap_or(tile);
            later.iter().skip(terms.len()).for_each(|row| fetch_near(row));
            for (row, term) in terms.iter().enumerate() {
                fetch_near(&later[row % LANES]);
                let (mut row, to) =
                    (tile[usize::from(term.lane) % LANES].0, &mut slots[term.slot as usize].0);
                if term.times != 1 {
                    row = from_fn(|lane| row[lane] * u64::from(term.times));
                }
                *to = if term.is_first { row } else { from_fn(|lane| to[lane] + row[lane]) };
            }
        }
    }

    #[inline(always)]
    fn store<S: Simd>(
        &mut self,
        simd: S,
        size: usize,
        limb: usize,
        scratch: &mut Scratch,
        outputs: &[u32],
    ) -> Result<()> {
        let written = &self.stage.written;
        let slots_of =
            |part: usize| outputs[part * LANES..].first_chunk::<LANES>().expect("a part is whole");
        for (index, (&part, carries)) in written.iter().zip(&mut scratch.carries).enumerate() {
            if size > self.largest[part] {
                continue;
            }
            // The next part's sums and tile are fetched meanwhile.
            let next = *written.get(index + 1).unwrap_or(&part);
            let next_limbs = self.numbers[self.of_part[next]].limbs(Some(size));
            let next_tile = next_limbs.get(limb).map_or(&ZEROS, |tile| tile).as_ptr();
            let (slots, next_slots) = (slots_of(part), slots_of(next));
            let number = &mut *self.numbers[self.of_part[part]];
            if limb >= number.limbs(Some(size)).len() {
                let rows = slots.iter().map(|&slot| &scratch.slots[slot as usize].0[..]);
                let mut words = rows.chain([bytemuck::cast_slice(carries)]);
                if words.all(is_zero) {
                    continue;
                }
            }
            let tile = number.overwrite(size, limb, self.supply)?;
            for (down, (slots, carries)) in slots.as_chunks::<4>().0.iter().zip(carries).enumerate()
            {
                let rows: [&Row; 4] = from_fn(|i| &scratch.slots[slots[i] as usize]);
                for (across, carries) in carries.iter_mut().enumerate() {
                    fetch_near(next_tile.wrapping_add(4 * down + across));
                    fetch_near(&scratch.slots[next_slots[4 * down + across] as usize]);
                    let sums = from_fn(|i| rows[i].0.as_chunks::<4>().0[across]);
                    let square = carry(simd, sums, carries, self.limb_bits);

                    for (i, column) in simd.transpose_wide(square).into_iter().enumerate() {
                        tile[4 * across + i].0.as_chunks_mut::<4>().0[down] = column;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Adds the carries to a square of sums, and replaces them by what is then above a limb.
#[inline(always)]
fn carry<S: Simd>(simd: S, sums: [Wide; 4], carries: &mut [Wide; 2], bits: u32) -> [Wide; 4] {
    let mut limbs = sums;
    for (pair, both) in limbs.as_chunks_mut::<2>().0.iter_mut().zip(carries) {
        let carried = simd.split_wide(*both, 32);
        let first = simd.split_wide(simd.add_wide(pair[0], carried[0]), bits);
        let second = simd.split_wide(simd.add_wide(pair[1], carried[1]), bits);
        (*pair, *both) = ([first[0], second[0]], simd.pair_wide(first[1], second[1]));
    }
    limbs
}

#[inline(always)]
fn is_zero(words: &[u64]) -> bool {
    words.iter().fold(0, |any, word| any | word) == 0
}

#[inline(always)]
fn fetch(rows: &[Row]) {
    for row in rows {
        prefetch(&row.0[0]);
        prefetch(&row.0[LANES / 2]);
    }
}

#[inline(always)]
pub fn fetch_near(row: *const Row) {
    prefetch_near(row);
    prefetch_near(row.wrapping_byte_add(size_of::<Row>() / 2));
}

/// Meanwhile it asks for the tiles that will be loaded next, which would otherwise wait for memory.
#[inline(always)]
fn add(additions: &[[u32; 3]], slots: &mut [Row], later: &[&Tile]) {
    let mut rows = later.iter().flat_map(|tile| tile.chunks(ROWS_AT_ONCE));
    let stretch = (additions.len() * ROWS_AT_ONCE).div_ceil(later.len() * LANES + 1).max(1);
    for additions in additions.chunks(stretch) {
        fetch(rows.next().unwrap_or(&[]));
        for &[sum, a, b] in additions {
            let (a, b) = (slots[a as usize].0, slots[b as usize].0);
            slots[sum as usize].0 = from_fn(|lane| a[lane] + b[lane]);
        }
    }
}
