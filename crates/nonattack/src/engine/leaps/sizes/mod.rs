//! The counts of each size, with the sizes in the vector lanes.
//!
//! The additions of a [row](row) are written out for every state, but for one of each two that are mirror
//! images. One set of them leads down the board, from a state's pasts to the next row's. Another leads
//! up, from its futures. So the [polynomials](series) that [meet](join) have half the terms and half
//! the bits of the answer.

mod graph;
mod join;
mod part;
mod row;
mod series;

use std::ops::RangeInclusive;

use dashu_int::UBig;

use self::part::Pass;
pub use self::part::STATE_BYTES;
use self::row::Row;
use self::series::Series;
pub use self::series::{LANES, LIMB_BITS};
use super::side::Leaper;
use crate::error::{Error, Result};
use crate::run::Run;

/// The counts of these sizes on `length` rows, from the first of them and without trailing zeros.
/// `nudge` moves the cuts by so many columns, and the meeting by so many rows.
pub fn count(
    leaper: &Leaper,
    length: usize,
    sizes: RangeInclusive<usize>,
    nudge: u32,
    run: Run,
) -> Result<Vec<UBig>> {
    let row = Row::new(leaper, nudge, run.part(0.2))?;
    let (run, above) = (run.holding(row.bytes()), length / 2 + 1 - nudge as usize);
    let mut spare = None;
    let mut sweep = |mut series: Series, passes: &[Pass], rows: usize, run: Run| {
        let each = run.part(0.6 / (length * passes.len()) as f64);
        for pass in passes.iter().cycle().take(rows * passes.len()) {
            let next = series.after(pass, *sizes.end(), spare.take(), each)?;
            spare = Some(std::mem::replace(&mut series, next));
        }
        Ok(series)
    };
    let is_empty = row.states.iter().map(|state| state.fewest_pieces == 0);
    let pasts = sweep(Series::ones_where(is_empty)?, &row.down, above, run)?;
    let ends = Series::ones_where(row.states.iter().map(|_| true))?;
    let futures = sweep(ends, &row.up, length - above, run.holding(pasts.bytes()))?;
    join::join(&row.states, [&pasts, &futures], sizes, run.part(0.2))
}

/// The numbers of states and the places of their counts have 32 bits.
fn small(number: usize) -> Result<u32> {
    number
        .try_into()
        .map_err(|_| Error::too_big("too big: a row has too many counts; try --method sweep"))
}
