//! Bishops on a square, by a few convolutions.
//!
//! **Idea.** Each colour is a Ferrers board of `n` rows, whose rook numbers `r` satisfy
//! `sum r[n-j] x(x-1)...(x-j+1) = f(x)`, with `f(x) = (x(x+1))^(n/2)`, times `x` or `x+1` if `n` is
//! odd. So `r[n-j]` is the coefficient of `t^j` in `e^-t sum f(i) t^i / i!`. The answer is the product
//! of the two colours' polynomials. An exact answer is put together from many primes.
//!
//! **Limits.** A plain square. A modulus with a prime factor up to `n` goes by the exact answer.
//!
//! **Cost.** `O(n log n)` time and `O(n)` memory for each prime; an exact count has `O(k log n)` bits.
//!
//! **Source.** Goldman, Joichi and White, "Rook theory I" (1975): the factorization theorem.

use dashu_base::BitTest;
use dashu_int::UBig;

use super::counts::{Counts, Sizes};
use super::{Job, Task};
use crate::arith::convolution::{self, primes_for, transform_length};
use crate::arith::crt::{Crt, check_spare, primes, primes_above};
use crate::arith::modular::{Modular, small_factors};
use crate::arith::ring::Ring;
use crate::error::Result;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

pub fn most_bishops(n: u64) -> u64 {
    if n < 2 { n } else { 2 * n - 2 }
}

/// About how many bits a count of up to `high` bishops has.
pub fn bits(n: u64, high: u64) -> f64 {
    let (n, high) = (n as f64, high as f64);
    (2.0 * n).min(high * (2.0 * n + 1.0).log2()) + high * (n / 2.0 + 1.0).log2()
}

/// A bound on the placements of up to `high` bishops. They choose among `2n - 1` diagonals, and by
/// Maclaurin's inequality it is at most as if each had the mean length, `n^2 / (2n - 1)`.
fn bound(n: u64, high: u64) -> UBig {
    let high = high as usize;
    let choices = (2 * n as usize).min(high * (2 * n).bit_len());
    UBig::from(n / 2 + 1).pow(high) << choices
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let (n, _) = task
        .rectangle_of("B")
        .filter(|&(short, long)| short == long && (1..1 << 29).contains(&short))?;
    if task.sizes.within(most_bishops(n)).is_empty() {
        return Job::new(Cost::default(), |_| Ok(Counts::default()));
    }
    let (most, length) = (most_bishops(n), transform_length(2 * n as usize + 1));
    let (numbers, bits) = (task.sizes.length(most), bits(n, *task.sizes.within(most).end()));
    let one_prime = |transforms: usize| {
        let products = 1.0 + (n % 2) as f64 + f64::from(numbers > 1.0);
        let parts = (2.0 * n as f64 / length as f64).max(1.0).powi(2);
        let seconds =
            2e-5 + 4e-8 * n as f64 + products * parts * (transforms * length) as f64 * 1.8e-8;
        Cost { seconds, bytes: 24.0 * n as f64 + (2 + 4 * transforms) as f64 * length as f64 }
    };
    if let Some(ring) = task.modulus.filter(|ring| small_factors(ring.modulus(), n).is_empty()) {
        return Job::new(
            one_prime(primes_for(ring, length).len()) + task.answer(most, 0.0),
            move |run| {
                Ok(task.sizes.select_in(
                    ring,
                    *task.sizes.within(most).start(),
                    residues(ring, n, task.sizes, run)?,
                ))
            },
        );
    }
    let count = Some(bits / 28.0 + 2.0).filter(|&count| count < 1e7)?;
    let suitable = 2e8 / length as f64;
    let mut cost = budget.side_by_side(count, one_prime(if count < suitable { 1 } else { 3 }));
    cost =
        cost + budget.shared(numbers * count * (1e-7 + count * 4e-10) + count * count * 1e-9, 0.0);
    cost.bytes += count * numbers * 32.0;
    let at_once = budget.concurrency(count, one_prime(3).bytes);
    Job::divided(cost + task.answer(most, bits), move |run| exactly(n, task.sizes, at_once, run))
}

fn exactly(n: u64, sizes: Sizes, at_once: usize, run: Run) -> Result<Counts> {
    let (wanted, length) =
        (sizes.within(most_bishops(n)), transform_length(2 * n as usize + 1) as u64);
    // Primes that allow the transform are three times as fast, but there are only so many.
    let others = primes(2).filter(|prime| prime.modulus() % length != 1);
    let mut source = primes(length).filter(|prime| prime.modulus() > n).chain(others);
    let bound = bound(n, *wanted.end());
    let mut chosen = Vec::new();
    for _ in 0..=usize::from(run.second) {
        chosen = primes_above(&bound, &mut source);
        chosen.extend(source.next());
    }
    const PRIMES_IN_A_UNIT: usize = 16;
    let groups: Vec<&[Modular]> = chosen.chunks(PRIMES_IN_A_UNIT).collect();
    let describe = |group: &&[Modular]| {
        format!("mod {:?}", group.iter().map(|prime| prime.modulus()).collect::<Vec<_>>())
    };
    let unit = |(): &mut (), group: &&[Modular], run: Run| {
        let run = run.part(1.0 / group.len() as f64);
        let each: Result<Vec<_>> =
            group.iter().map(|&prime| residues(prime, n, sizes, run)).collect();
        Ok(each?.into_iter().flatten().map(UBig::from).collect())
    };
    let units = run.units(&groups, describe, at_once, || (), unit)?;
    let table: Vec<UBig> = units.into_iter().flatten().collect();
    let numbers = table.len() / chosen.len();
    let residue =
        |prime: usize, index: usize| chosen[prime].reduce_big(&table[prime * numbers + index]);
    let spare = chosen.len() - 1;
    let crt = Crt::new(&chosen[..spare]);
    let values = run.map(
        0..numbers,
        || (),
        |(), index| {
            let value = crt.combine((0..spare).map(|prime| residue(prime, index)));
            check_spare(chosen[spare].reduce_big(&value), residue(spare, index))?;
            run.check().map(|()| value)
        },
    )?;
    Ok(sizes.select(*wanted.start(), values))
}

/// The wanted counts, or the total alone, modulo a number with no prime factor up to `n`.
fn residues(ring: Modular, n: u64, sizes: Sizes, run: Run) -> Result<Vec<u64>> {
    let wanted = sizes.within(most_bishops(n));
    let (low, high, n) = (*wanted.start() as usize, *wanted.end() as usize, n as usize);
    let powers = powers(ring, n + 1, n as u64 / 2);
    let mut exponential = ring.inverse_factorials(n);
    let common: Vec<u64> =
        (0..=n).map(|i| ring.mul(ring.mul(powers[i], powers[i + 1]), exponential[i])).collect();
    drop(powers);
    exponential.iter_mut().skip(1).step_by(2).for_each(|term| *term = ring.sub(0, *term));
    run.advance(0.4)?;

    let rook_numbers = |values: &[u64]| {
        // A second run truncates the product later, which takes a transform of another length.
        let padded = run.second.then(|| [values, &vec![0; 2 * n]].concat());
        let kept = padded.as_ref().map_or(n + 1, Vec::len);
        let mut numbers = convolution::multiply(
            run.isa,
            ring,
            padded.as_deref().unwrap_or(values),
            &exponential,
            kept,
        );
        numbers.truncate(n + 1);
        numbers.reverse();
        run.advance(0.3).map(|()| numbers)
    };
    let colours = if n % 2 == 0 {
        vec![rook_numbers(&common)?]
    } else {
        let times = |shift: u64| {
            (shift..).zip(&common).map(|(x, &value)| ring.mul(x, value)).collect::<Vec<_>>()
        };
        run.sized(n as f64 * 3e-8).map([0, 1], || (), |(), shift| rook_numbers(&times(shift)))?
    };
    let (black, white) = (&colours[0], &colours[colours.len() - 1]);
    Ok(match sizes {
        Sizes::Total => vec![ring.mul(ring.sum(black), ring.sum(white))],
        _ if high < low.saturating_add(16) => ring.multiply(black, white, low..=high),
        _ => convolution::multiply(run.isa, ring, black, white, high + 1).split_off(low),
    })
}

/// `i^exponent` for `i` up to `last`. Only primes need powering; a sieve multiplies for the rest.
fn powers(ring: Modular, last: usize, exponent: u64) -> Vec<u64> {
    const UNKNOWN: u64 = u64::MAX;
    let (mut powers, mut primes) = (vec![UNKNOWN; last + 1], Vec::new());
    for i in 0..=last {
        if powers[i] == UNKNOWN {
            powers[i] = ring.pow(i as u64, exponent);
            primes.extend((i > 1).then_some(i));
        }
        for &prime in primes.iter().take_while(|&&prime| prime * i <= last) {
            powers[prime * i] = ring.mul(powers[prime], powers[i]);
            if i % prime == 0 {
                break;
            }
        }
    }
    powers
}
