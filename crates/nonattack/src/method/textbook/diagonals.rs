//! Bishops on a square, one diagonal at a time.
//!
//! **Idea.** The two colours never meet. Take one colour's diagonals from short to long: each
//! crosses every line that the shorter ones cross, so `k - 1` earlier bishops rule out exactly
//! `k - 1` of its cells. The same holds for rooks on any Ferrers board.
//!
//! **Limits.** A plain square. It never divides, so any modulus will do.
//!
//! **Cost.** `O(n k)` operations.
//!
//! **Source.** The usual solution of UVa 861, "Little Bishops".

use crate::arith::ring::{Ring, in_ring};
use crate::error::Result;
use crate::method::bishops::{bits, most_bishops};
use crate::method::counts::{Counts, Sizes};
use crate::method::{Job, Task};
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let (n, _) = task.rectangle_of("B").filter(|(short, long)| short == long)?;
    let high = *task.sizes.within(most_bishops(n)).end();
    let (kept, bits) = (high.min(n) as f64 + 1.0, bits(n, high));
    let each = Task::arithmetic(task.modulus, bits / 3.0);
    let steps = Cost {
        seconds: 2.0 * n as f64 * (kept * each.seconds + 5e-9),
        bytes: 8.0 * kept * each.bytes,
    };
    let products =
        task.sizes.length(most_bishops(n)) * kept / 2.0 * task.multiplication(bits / 2.0);
    Job::new(
        steps + budget.shared(products, 0.0) + task.answer(most_bishops(n), bits),
        move |run| {
            // One colour has the diagonals 1, 1, 3, 3, ... and the other 2, 2, 4, 4, ...; the longest comes once.
            let colour = |shortest: u64| {
                let lengths = (shortest..=n)
                    .step_by(2)
                    .flat_map(|length| [length; 2].into_iter().take(1 + usize::from(length < n)));
                rook_numbers(task, lengths, n, 1, run.part(0.5)).map(|counts| (counts, 1))
            };
            Counts::product(vec![colour(1)?, colour(2)?], task.sizes, task.modulus, run)
        },
    )
}

/// Rooks on about `rows` left-aligned rows of ascending lengths, as one part of the task. Each
/// cell can be filled in `crossings` ways.
pub fn rook_numbers(
    task: &Task,
    lengths: impl Iterator<Item = u64>,
    rows: u64,
    crossings: u64,
    run: Run,
) -> Result<Counts> {
    let sizes = task.sizes.of_parts();
    let most = if let Sizes::Range { high, .. } = sizes { high } else { u64::MAX };
    in_ring!(task.modulus, |ring| {
        let mut ways = vec![ring.one()];
        for (row, length) in (0..).zip(lengths) {
            add_row(ring, &mut ways, length, crossings, most);
            if ways.len() > 64 { run.advance(1.0 / rows as f64)? } else { run.step(row, rows)? }
        }
        Ok(sizes.select_in(ring, 0, ways))
    })
}

/// Updates the ways to place each number of rooks, up to `most`, for a row no shorter than the others.
#[inline]
pub fn add_row<R: Ring>(ring: R, ways: &mut Vec<R::Value>, length: u64, crossings: u64, most: u64) {
    if ways.len() as u64 <= length.min(most) {
        ways.push(Default::default());
    }
    for k in (1..ways.len()).rev() {
        let free_cells = i128::from(length) - (k as i128 - 1);
        ways[k] = ring.combine([(1, &ways[k]), (free_cells * i128::from(crossings), &ways[k - 1])]);
    }
}
