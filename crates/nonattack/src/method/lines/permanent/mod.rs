//! Rooks on a dense table, by Glynn's formula for the permanent.
//!
//! **Idea.** Give each row a sign, the first one plus. The permanent is the mean, over all such
//! signs, of their product times the product of the columns' signed sums. In Gray-code order one sign
//! changes at a time. The signs of three rows differ across the vector lanes, and those of the last
//! rows across the units.
//!
//! For `k` rooks on `m` rows and `n` columns, add `n - k` rows and `m - k` columns of ones, with zeros
//! where they cross. The permanent is then `(m-k)! (n-k)!` times the count. The added rows are alike,
//! so it only matters how many of them are minus.
//!
//! **Limits.** From 4 to 60 rows. A count by `--mod` is found exactly and then reduced.
//!
//! **Cost.** For each size, `2^(m-1) (n-k+1) n` operations, and no memory to speak of.
//!
//! **Source.** Glynn, "The permanent of a square matrix", European Journal of Combinatorics 31 (2010).

mod kernel;

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use dashu_base::{BitTest, NthRoot};
use dashu_int::UBig;

use self::kernel::Kernel;
use super::table::Table;
use crate::arith::crt::{Primes, primes};
use crate::arith::modular::Modular;
use crate::arith::simd::{Lanes, vectorized};
use crate::error::Result;
use crate::run::Run;
use crate::run::budget::Cost;
use crate::task::counts::{Counts, Sizes};
use crate::task::job::{Division, Job, Way};
use crate::task::{Planning, Task};

/// The first row, and the three whose signs differ across the lanes.
const STILL_ROWS: usize = 4;
const MOST_ROWS: usize = 60;
const MOST_COLUMNS: usize = 1000;
/// A unit runs through the signs of at least this many rows, and the units through those of at most
/// this many. Both are part of the stored format.
const INNER_ROWS: usize = 17;
const OUTER_ROWS: usize = 12;
/// A product of sums below this fits a lane with its sign, and is less than each prime.
const PRODUCT_LIMIT: u64 = 1 << 30;

/// For one vector: to update a column and multiply by it, and to multiply modulo a prime.
const COLUMN_SECONDS: f64 = 1.2e-9;
const PRODUCT_SECONDS: f64 = 4e-9;
/// To set up the sums, for each entry of the table.
const ENTRY_SECONDS: f64 = 1e-8;

pub fn plan<'a>(task: &'a Task, planning: &Planning) -> Option<Job<'a>> {
    let lines = task.lines(planning).filter(|lines| lines.graph.len() <= 2 * MOST_COLUMNS)?;
    let table = Table::of(lines)?;
    let (rows, columns) = (table.rows.len(), table.columns());
    if !(STILL_ROWS..=MOST_ROWS).contains(&rows) || columns > MOST_COLUMNS {
        return None;
    }
    let wanted = table.wanted(task.sizes, planning.run)?;
    let bound = bound(&table, wanted.clone());
    let prime_count = (bound.bit_len() / 31 + 2) as f64;
    let seconds_for = |rooks: u64| {
        let padded = Padded::new(&table, rooks as usize);
        let step = padded.width() as f64 * COLUMN_SECONDS
            + padded.groups().len() as f64 * prime_count * PRODUCT_SECONDS;
        let sweep = 2f64.powi((rows - STILL_ROWS) as i32) * step * planning.budget.slowdown;
        (padded.added_rows + 1) as f64 * (sweep + (rows * padded.width()) as f64 * ENTRY_SECONDS)
    };
    let each = Cost { seconds: 0.0, bytes: (rows * (rows + columns) * size_of::<Lanes>()) as f64 };
    let units = (wanted.end - wanted.start).max(1) as f64 * f64::from(1 << outer_rows(rows));
    let seconds = wanted.clone().map(seconds_for).sum::<f64>() / units;
    let cost = planning.budget.side_by_side(units, Cost { seconds, ..each });
    let table = Arc::new(table);
    Some(Job::divided(cost, move |way, _| {
        let mut source = primes(2);
        if way == Way::Second {
            Primes::skip(&bound, &mut source);
        }
        let primes = Primes::above(&bound, &mut source);
        Ok(Glynn { table: table.clone(), wanted: wanted.clone(), primes, sizes: task.sizes })
    }))
}

fn outer_rows(rows: usize) -> usize {
    rows.saturating_sub(STILL_ROWS + INNER_ROWS).min(OUTER_ROWS)
}

/// No wanted count is larger.
fn bound(table: &Table, wanted: Range<u64>) -> UBig {
    let sums =
        || table.rows.iter().map(|row| row.iter().map(|&cells| u64::from(cells)).sum::<u64>());
    let rows = table.rows.len();
    let is_binary = table.rows.iter().flatten().all(|&cells| cells <= 1);
    if is_binary && rows == table.columns() && wanted.start == rows as u64 {
        // Bregman's theorem: at most the product of (r!)^(1/r) over the row sums r.
        let factorial = |sum: u64| (1..=sum).map(UBig::from).product::<UBig>();
        let root = |sum: u64| NthRoot::nth_root(&factorial(sum), sum.max(1) as usize);
        return sums().map(|sum| root(sum) + 1u8).product();
    }
    // Choose the rows, and any cell of each.
    let mut ways = vec![UBig::ZERO; rows + 1];
    ways[0] = UBig::ONE;
    for sum in sums() {
        for rooks in (1..=rows).rev() {
            ways[rooks] = &ways[rooks] + &ways[rooks - 1] * sum;
        }
    }
    wanted.map(|rooks| ways[rooks as usize].clone()).max().unwrap_or_default()
}

/// The table with the rows and columns that are added for one number of rooks.
struct Padded<'a> {
    table: &'a Table,
    added_rows: usize,
    added_columns: usize,
}

impl<'a> Padded<'a> {
    fn new(table: &'a Table, rooks: usize) -> Self {
        Self { table, added_rows: table.columns() - rooks, added_columns: table.rows.len() - rooks }
    }

    fn width(&self) -> usize {
        self.table.columns() + self.added_columns
    }

    /// In one of the table's own rows.
    fn entry(&self, row: usize, column: usize) -> i64 {
        self.table.rows[row].get(column).map_or(1, |&cells| cells.into())
    }

    /// A column's sum, if the rows in the set `minus`, and so many of the added ones, are minus.
    fn sum(&self, column: usize, minus: u64, added_minus: usize) -> i64 {
        let signed = |row| self.entry(row, column) * if minus >> row & 1 == 1 { -1 } else { 1 };
        let added = self.added_rows as i64 - 2 * added_minus as i64;
        let own: i64 = (0..self.table.rows.len()).map(signed).sum();
        own + if column < self.table.columns() { added } else { 0 }
    }

    /// Runs of columns whose sums have a product below the limit. One sum is, since it is at most
    /// the board's cells and the added rows.
    fn groups(&self) -> Vec<Range<usize>> {
        let (mut groups, mut product) = (Vec::<Range<usize>>::new(), PRODUCT_LIMIT);
        for column in 0..self.width() {
            let largest = (self.sum(column, 0, 0) as u64).max(1);
            product *= largest;
            match groups.last_mut().filter(|_| product < PRODUCT_LIMIT) {
                Some(group) => group.end += 1,
                None => {
                    groups.push(column..column + 1);
                    product = largest;
                }
            }
        }
        groups
    }
}

/// A unit is a number of rooks and the signs of the last rows. Its values are its part of the count,
/// modulo each prime.
struct Glynn {
    table: Arc<Table>,
    wanted: Range<u64>,
    primes: Primes,
    sizes: Sizes,
}

impl Glynn {
    fn outer_rows(&self) -> usize {
        outer_rows(self.table.rows.len())
    }

    fn rooks_and_signs(&self, unit: usize) -> (usize, u64) {
        let rows = self.outer_rows();
        (self.wanted.start as usize + (unit >> rows), (unit % (1 << rows)) as u64)
    }
}

impl Division for Glynn {
    fn units(&self) -> usize {
        ((self.wanted.end - self.wanted.start) as usize) << self.outer_rows()
    }

    fn name(&self, unit: usize) -> String {
        let (rooks, signs) = self.rooks_and_signs(unit);
        format!("k{rooks}-s{signs}")
    }

    fn fits(&self, _: usize, values: &[UBig], _: Sizes) -> bool {
        values.len() == self.primes.all().len()
    }

    fn compute(&self, unit: usize, run: Run) -> Result<Vec<UBig>> {
        let ((rooks, signs), primes) = (self.rooks_and_signs(unit), self.primes.all());
        let (padded, rows) = (Padded::new(&self.table, rooks), self.table.rows.len());
        let inner = STILL_ROWS..rows - self.outer_rows();
        let (minus, kernel) = (signs << inner.end, Kernel::new(&padded, inner, primes));
        let (added, mut totals) = (padded.added_rows, vec![0; primes.len()]);
        let factorials: Vec<_> =
            primes.iter().map(|p| p.inverse_factorials(added.max(rows))).collect();
        for added_minus in 0..=added {
            let lanes = |column| {
                Lanes(from_fn(|lane| {
                    padded.sum(column, minus | (lane as u64) << 1, added_minus) as u32
                }))
            };
            let (sums, run) =
                ((0..padded.width()).map(lanes).collect(), run.part(1.0 / (added + 1) as f64));
            let terms = vectorized!(run.isa, |simd| kernel.sweep(simd, sums, run))?;
            for (index, (prime, lanes)) in primes.iter().zip(terms).enumerate() {
                // The ways to choose which added rows are minus, over the ways to order them all.
                let weight = prime
                    .mul(factorials[index][added_minus], factorials[index][added - added_minus]);
                for (lane, term) in (0u32..).zip(lanes.0) {
                    let term = prime.mul(term.into(), weight);
                    let is_minus =
                        (lane.count_ones() + signs.count_ones() + added_minus as u32) % 2 == 1;
                    let total = &mut totals[index];
                    *total =
                        if is_minus { prime.sub(*total, term) } else { prime.add(*total, term) };
                }
            }
        }
        let scaled = |((prime, total), factorials): ((&Modular, u64), &Vec<u64>)| {
            // Each of the kernel's products divides by 2^32.
            let undone = prime.pow(2, 32 * (kernel.groups.len() as u64 - 1));
            let mean = prime.inverse(prime.pow(2, (rows + added - 1) as u64));
            [undone, mean, factorials[padded.added_columns]]
                .into_iter()
                .fold(total, |a, b| prime.mul(a, b))
                .into()
        };
        Ok(primes.iter().zip(totals).zip(&factorials).map(scaled).collect())
    }

    fn combine(&self, values: Vec<Vec<UBig>>, _: Run) -> Result<Counts> {
        let count = |units: &[Vec<UBig>]| {
            self.primes.recover(|index| {
                self.primes.all()[index].reduce_big(&units.iter().map(|unit| &unit[index]).sum())
            })
        };
        let counts = values.chunks(1 << self.outer_rows()).map(count).collect::<Result<_>>()?;
        Ok(self.table.answer(&self.wanted, counts, self.sizes))
    }
}
