//! Kings and wazirs, row by row, in exact numbers that are only as long as they need to be.
//!
//! **Idea.** One or two columns, the *cuts*, part a row into two [sides](side) that cannot reach each
//! other. The states are then a [matrix](super::matrix), with a plane for each thing that can stand on
//! the cuts.
//!
//! With two cuts the mirror maps each side onto itself, so only one tile of each mirrored pair is
//! [kept](layout). Two cuts also serve a cylinder. Holes and given pieces only change how many
//! fillings a class stands for in that row.
//!
//! **Limits.** Any map, flat or on a cylinder. The memory is that of all the counts of a row.
//!
//! **Cost.** About `0.3 width` additions for each state, row of half the board, and limb. The join takes
//! a product for each pair of a state's limbs.
//!
//! **Source.** Calkin and Wilf, "The number of independent sets in a grid graph" (1998), for the matrix.

mod layout;
mod pass;
mod side;

use std::ops::RangeInclusive;

use dashu_int::UBig;

use self::layout::Layout;
pub use self::layout::extent;
use self::pass::{Action, Passes};
pub use self::side::{Line, Rows};
use crate::engine::matrix::{Matrix, Pool, Slabs, join, join_with_image, total_with_image};
use crate::error::Result;
use crate::run::Run;

/// Narrower rows leave a side without cells, and wider ones fit no memory.
pub const WIDTHS: RangeInclusive<u64> = 10..=52;

/// The counts of these sizes, from the first of them and without trailing zeros; or else the total.
/// `nudge` moves the cuts by so many columns.
pub fn count(
    rows: &Rows,
    sizes: Option<RangeInclusive<usize>>,
    nudge: u32,
    run: Run,
) -> Result<Vec<UBig>> {
    let layout = Layout::new(rows, nudge);
    let (frame, mut slabs) = (&layout.frame, Slabs::default());
    let pool = Pool::new(&mut slabs);
    let mut passes = Passes::new(&layout, sizes.as_ref().map(|sizes| *sizes.end()));
    let (lines, middle) = (&rows.lines, rows.lines.len() / 2);
    let is_upright = rows.is_upright();
    let each = run.part(1.0 / (if is_upright { middle } else { lines.len() } + 3) as f64);

    // A matrix counts boards by their last row, which is not weighed until the next step.
    let mut lower = Matrix::ones(frame, &pool, run)?;
    for &line in lines[middle + 1..].iter().rev() {
        passes.apply(Action::Step(Some(line)), &mut lower, each)?;
    }
    lower.trim();
    let is_symmetric = is_upright && lines.len() % 2 == 0;
    let upper = if is_upright && !is_symmetric { Some(lower.copy(run)?) } else { None };
    passes.apply(Action::Weigh(lines[middle]), &mut lower, each)?;

    if is_symmetric {
        let step = |matrix: &mut Matrix, run: Run| passes.apply(Action::Step(None), matrix, run);
        return match sizes {
            Some(sizes) => join_with_image(&lower, step, sizes, each.part(2.0)),
            None => Ok(vec![total_with_image(lower, step, each.part(2.0))?]),
        };
    }
    let upper = match upper {
        Some(upper) => upper,
        None => {
            let mut upper = Matrix::ones(frame, &pool, run)?;
            for &line in &lines[..middle] {
                passes.apply(Action::Step(Some(line)), &mut upper, each)?;
            }
            upper
        }
    };
    join([&upper, &lower], sizes.unwrap_or(0..=0), false, each)
}
