//! From values at points modulo primes to exact coefficients.
//!
//! Each coefficient has a proven bound. Once the primes so far exceed it, the coefficient is known,
//! and later primes interpolate only the others, from fewer points. The last prime is a spare: it
//! recomputes something that is already known. A total is a polynomial with one coefficient.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use dashu_int::UBig;

use super::Strip;
use super::transfer::{Transfer, Workspace};
use crate::arith::crt::{check_spare, primes, primes_above};
use crate::arith::interpolation::interpolate;
use crate::arith::modular::Modular;
use crate::error::Result;
use crate::method::counts::{Counts, Sizes};
use crate::run::Run;
use crate::run::units::grouped;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub at_once: usize,
    pub may_copy: bool,
}

/// A modulus, and the coefficients that it is to find.
type Round = (Modular, RangeInclusive<usize>);

/// The polynomial at 1, 2, ..., as many points as each round has coefficients.
fn evaluate(strip: Strip, rounds: &[Round], schedule: Schedule, run: Run) -> Result<Vec<Vec<u64>>> {
    // A second run cuts the board at another column.
    let cut = ((strip.width - 1) / 2).saturating_sub(run.second.into());
    let transfer = LazyLock::new(|| Transfer::new(strip, cut));
    let points = rounds
        .iter()
        .flat_map(|(ring, unknown)| (1..).zip(unknown.clone()).map(|(x, _)| (*ring, x)));
    let points: Vec<(Modular, u64)> = points.collect();
    let describe = |group: &&[(Modular, u64)]| {
        let each = group.iter().map(|(ring, x)| format!("x = {x} mod {}", ring.modulus()));
        each.collect::<Vec<_>>().join(", ")
    };
    let unit = |work: &mut Workspace, group: &&[(Modular, u64)], run: Run| {
        let run = run.part(1.0 / group.len() as f64);
        let value = |&(ring, x): &_| transfer.evaluate(ring, x, schedule.may_copy, work, run);
        group.iter().map(value).map(|value| value.map(UBig::from)).collect()
    };
    let values =
        run.units(&grouped(&points), describe, schedule.at_once, Workspace::default, unit)?;
    let mut values = values.iter().flatten();
    Ok(rounds
        .iter()
        .map(|(ring, unknown)| {
            unknown.clone().zip(&mut values).map(|(_, v)| ring.reduce_big(v)).collect()
        })
        .collect())
}

fn degree(strip: Strip, is_total: bool) -> usize {
    if is_total { 0 } else { strip.most() as usize }
}

/// Every coefficient modulo a number below 2^31: for a polynomial, a prime above its degree.
pub fn residues(
    strip: Strip,
    ring: Modular,
    is_total: bool,
    schedule: Schedule,
    run: Run,
) -> Result<Vec<UBig>> {
    let values = evaluate(strip, &[(ring, 0..=degree(strip, is_total))], schedule, run)?.remove(0);
    Ok(interpolate(ring, values).into_iter().map(UBig::from).collect())
}

/// Every coefficient. Only the `wanted` ones are exact.
pub fn counts(
    strip: Strip,
    is_total: bool,
    wanted: RangeInclusive<u64>,
    schedule: Schedule,
    run: Run,
) -> Result<Vec<UBig>> {
    let bounds = bounds(strip, is_total, run.aside())?;
    let Some(largest) = wanted.map(|size| &bounds[size as usize]).max() else {
        return Ok(Vec::new());
    };
    let mut source = primes(2);
    if run.second {
        primes_above(&(largest << 31), &mut source);
    }
    let (mut rounds, mut product) = (Vec::new(), UBig::ONE);
    for prime in primes_above(largest, &mut source).into_iter().chain(source.next()) {
        let is_open = |bound: &UBig| *bound >= product;
        let (low, high) = (bounds.iter().position(is_open), bounds.iter().rposition(is_open));
        rounds.push((prime, low.unwrap_or(0)..=high.unwrap_or(0)));
        product *= prime.modulus();
    }

    let (mut coefficients, mut product) = (vec![UBig::ZERO; bounds.len()], UBig::ONE);
    for ((prime, unknown), values) in rounds.iter().zip(evaluate(strip, &rounds, schedule, run)?) {
        // The error of the coefficients so far is zero outside `unknown`.
        let so_far: Vec<u64> = coefficients.iter().map(|c| prime.reduce_big(c)).collect();
        let shifted_error = |(x, value): (u64, u64)| {
            prime.mul(
                prime.sub(value, prime.evaluate(&so_far, x)),
                prime.pow(prime.inverse(x), *unknown.start() as u64),
            )
        };
        let errors = interpolate(*prime, (1..).zip(values).map(shifted_error).collect());
        let inverse = prime.inverse(prime.reduce_big(&product));
        for (size, error) in unknown.clone().zip(errors) {
            if bounds[size] < product {
                check_spare(so_far[size], prime.add(so_far[size], error))?;
            } else {
                coefficients[size] += &product * prime.mul(error, inverse);
            }
        }
        product *= prime.modulus();
        run.check()?;
    }
    Ok(coefficients)
}

/// Upper bounds on the coefficients.
fn bounds(strip: Strip, is_total: bool, run: Run) -> Result<Vec<UBig>> {
    const NARROW: u64 = 14;
    if strip.width < NARROW {
        // Choose the blocks that hold a piece, and a cell in each.
        let (blocks, cells) = (strip.most(), if strip.kings { 4u64 } else { 2 });
        let mut term = UBig::ONE;
        let mut next = |k: u64| {
            let following = &term * ((blocks - k) * cells) / (k + 1);
            std::mem::replace(&mut term, following)
        };
        return Ok(if is_total {
            vec![UBig::from(cells + 1).pow(blocks as usize)]
        } else {
            (0..=blocks).map(&mut next).collect()
        });
    }
    // A legal placement is legal on each side of a cut, and the two sides are quick to count.
    let side = |width: u64| {
        let (side, schedule) =
            (Strip { width, ..strip }, Schedule { at_once: usize::MAX, may_copy: true });
        let values = counts(side, is_total, 0..=degree(side, is_total) as u64, schedule, run)?;
        Ok(Counts { first: 0, values })
    };
    let left = side(strip.width / 2)?;
    let right =
        if strip.width.is_multiple_of(2) { left.clone() } else { side(strip.width.div_ceil(2))? };
    Ok(left
        .times(&right, Sizes::Range { low: 0, high: degree(strip, is_total) as u64 }, None, run)?
        .values)
}
