//! The memory of the tiles, which comes in large slabs.

use std::sync::Mutex;

use super::TILE_BYTES;
use super::kernel::Tile;
use crate::error::Result;
use crate::run::Run;
use crate::run::pages::Pages;

/// A thread takes this many tiles at a time.
const BATCH: usize = 32;
/// A new slab is this share of all those before it.
const GROWTH: usize = 8;

/// Owns what a [`Pool`] lends.
#[derive(Default)]
pub struct Slabs(Option<Box<(Pages<Tile>, Slabs)>>);

struct Stock<'p> {
    /// Where the next slab goes.
    end: Option<&'p mut Slabs>,
    untouched: &'p mut [Tile],
    touched: usize,
    returned: Vec<&'p mut Tile>,
}

impl<'p> Stock<'p> {
    fn fresh_batch(&mut self, run: Run) -> Result<&'p mut [Tile]> {
        run.reserve((self.touched + BATCH) * TILE_BYTES)?;
        if self.untouched.is_empty() {
            let memory = Pages::new((self.touched / GROWTH + 1).next_multiple_of(BATCH))?;
            let end = self.end.take().expect("it is put back below");
            let (memory, end) = &mut **end.0.insert(Box::new((memory, Slabs::default())));
            (self.untouched, self.end) = (&mut memory[..], Some(end));
        }
        self.touched += BATCH;
        Ok(self.untouched.split_off_mut(..BATCH).expect("a slab is whole batches"))
    }
}

pub struct Pool<'p>(Mutex<Stock<'p>>);

impl<'p> Pool<'p> {
    pub fn new(slabs: &'p mut Slabs) -> Self {
        let (untouched, touched, returned) = Default::default();
        Self(Mutex::new(Stock { end: Some(slabs), untouched, touched, returned }))
    }

    pub fn supply<'a>(&'a self, run: Run<'a>) -> Supply<'a, 'p> {
        Supply { pool: self, run, at_hand: Vec::new() }
    }

    pub fn take_back(&self, tiles: impl IntoIterator<Item = &'p mut Tile>) {
        self.0.lock().expect("no worker panics").returned.extend(tiles);
    }
}

/// One thread's way to the pool.
pub struct Supply<'a, 'p> {
    pool: &'a Pool<'p>,
    run: Run<'a>,
    at_hand: Vec<&'p mut Tile>,
}

impl<'p> Supply<'_, 'p> {
    /// It may hold anything.
    pub fn tile(&mut self) -> Result<&'p mut Tile> {
        if self.at_hand.is_empty() {
            let mut stock = self.pool.0.lock().expect("no worker panics");
            match stock.returned.len() {
                0 => self.at_hand.extend(stock.fresh_batch(self.run)?.iter_mut().rev()),
                some => self.at_hand.extend(stock.returned.drain(some.saturating_sub(BATCH)..)),
            }
        }
        Ok(self.at_hand.pop().expect("it has just been filled"))
    }
}

impl Drop for Supply<'_, '_> {
    fn drop(&mut self) {
        self.pool.take_back(self.at_hand.drain(..));
    }
}
