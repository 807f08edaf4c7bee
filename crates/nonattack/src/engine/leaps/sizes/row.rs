//! One row of the board, compiled into additions of polynomials.
//!
//! The row is decided from both edges inwards, in a few [parts](super::part), so that the states keep
//! their mirror symmetry all the way.

use rustc_hash::FxHashMap;

use super::graph::Step;
use super::part::{Entry, Part, Pass, Routine, STATE_SECONDS};
use crate::engine::leaps::side::{Cells, Leaper};
use crate::error::{Error, Result};
use crate::run::Run;

/// A longer part would save passes over the memory, but its buckets would outgrow the cache.
const PART_COLUMNS: u32 = 10;
/// No pass has a sum of two to this many terms.
pub const MOST_GROWTH_BITS: u32 = 12;
/// The states that a thread looks up at a time.
const BATCH: usize = 1 << 14;

/// A state between two rows, which also stands for its mirror image.
pub struct State {
    pub fewest_pieces: u8,
    /// That image is another state.
    pub has_twin: bool,
}

pub struct Row {
    pub states: Vec<State>,
    pub down: Vec<Pass>,
    pub up: Vec<Pass>,
}

impl Row {
    /// `nudge` moves the cuts by so many columns.
    pub fn new(leaper: &Leaper, nudge: u32, run: Run) -> Result<Self> {
        // A piece with many leaps merges many states in a part, and so needs shorter parts.
        let pairs = leaper.width.div_ceil(2);
        for parts in leaper.width.div_ceil(PART_COLUMNS).max(2)..=pairs {
            // The finest cut has nowhere to move.
            let nudge = if parts < pairs { nudge } else { 0 };
            let row = Self::of_parts(leaper, &cut(leaper, parts, nudge), run)?;
            if row.down.iter().chain(&row.up).all(|pass| pass.growth_bits <= MOST_GROWTH_BITS) {
                run.advance(1.0)?;
                return Ok(row);
            }
        }
        Err(Error::too_big(
            "too big: the sums of this piece's rows outgrow a limb; try --method sweep",
        ))
    }

    fn of_parts(leaper: &Leaper, parts: &[Vec<Step>], run: Run) -> Result<Self> {
        // No threat comes from further back, so these rows reach every state.
        let mut entries = vec![Entry { threats: 0, fewest_pieces: 0, number: 0, is_stored: true }];
        for _ in 0..leaper.depth {
            for steps in parts {
                entries = Part::new(leaper, steps, entries, run)?.ends(run)?;
            }
            entries.iter_mut().for_each(|entry| entry.threats >>= leaper.width);
        }
        let mut row = Self { states: Vec::new(), down: Vec::new(), up: Vec::new() };
        let mut numbers = FxHashMap::with_capacity_and_hasher(entries.len(), Default::default());
        for entry in entries.iter().filter(|entry| entry.is_stored) {
            let image = leaper.mirror(entry.threats);
            numbers.insert(entry.threats.min(image), entry.number);
            row.states.push(State {
                fewest_pieces: entry.fewest_pieces,
                has_twin: entry.threats != image,
            });
        }
        // The row must end in the numbers that it starts from.
        let renumber = |(): &mut (), ends: &mut [Entry]| {
            for end in ends {
                let threats = end.threats >> leaper.width;
                end.number = numbers[&threats.min(leaper.mirror(threats))];
            }
            run.check()
        };

        for (index, steps) in parts.iter().enumerate() {
            let part = Part::new(leaper, steps, entries, run)?;
            entries = part.ends(run)?;
            if index + 1 == parts.len() {
                let run = run.sized(entries.len() as f64 * STATE_SECONDS);
                run.map(entries.chunks_mut(BATCH), || (), renumber)?;
            }
            let [down, up] = part.passes(&entries, run)?;
            row.down.push(down);
            row.up.insert(0, up);
            run.check()?;
        }
        Ok(row)
    }

    pub fn bytes(&self) -> usize {
        let bytes = |routine: &Routine| {
            size_of_val(&routine.sources[..]) + size_of_val(&routine.targets[..])
        };
        self.down.iter().chain(&self.up).flat_map(|pass| &pass.routines).map(bytes).sum()
    }
}

/// The cells of each part, from the edges to the middle.
fn cut(leaper: &Leaper, parts: u32, nudge: u32) -> Vec<Vec<Step>> {
    let (width, pairs) = (leaper.width, leaper.width.div_ceil(2));
    let row = leaper.block(&(0..width), 1);
    let mut undecided = row;
    let mut step = |column: u32| {
        let (cell, ahead): (Cells, _) = (1 << column, leaper.attacks_from(column));
        let behind = leaper.mirror(leaper.attacks_from(width - 1 - column));
        undecided &= !cell;
        Step { cell, attacks: (ahead | behind) & (undecided | !row) }
    };
    let start = |part: u32| {
        if part == parts { pairs } else { (part * pairs).div_ceil(parts).saturating_sub(nudge) }
    };
    let columns = |part: u32| {
        let left = start(part)..start(part + 1);
        left.clone()
            .chain(left.map(|column| width - 1 - column).filter(move |&column| column >= pairs))
    };
    (0..parts).map(|part| columns(part).map(&mut step).collect()).collect()
}
