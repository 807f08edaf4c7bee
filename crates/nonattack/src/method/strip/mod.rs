//! The total on a long strip, from its linear recurrence.
//!
//! **Idea.** Line after line the sweep does the same thing, so the totals are walks in one
//! [`automaton`], and obey a recurrence whose order is at most its number of states. Twice that many
//! totals prove the recurrence, and a far term costs a logarithm ([`Rational`]).
//!
//! **Limits.** A plain board, with any wrap, and like pieces of bounded reach along the strip.
//!
//! **Cost.** For `S` states: a sweep of `2 S` lines (from every state, if the ends are joined), and
//! `O(S^2 log length)` operations.

pub mod automaton;

use self::automaton::Automaton;
use super::counts::Sizes;
use super::{Job, Task};
use crate::arith::rational::Rational;
use crate::arith::ring::in_ring;
use crate::problem::axis::Axis;
use crate::run::budget::{Budget, Cost};

/// A proof for more states would take days.
pub const MOST_STATES: usize = 20_000;

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let problem = task.whole().filter(|_| task.sizes == Sizes::Total)?;
    let axis = Axis::BOTH.into_iter().max_by_key(|&axis| problem.side(axis))?;
    let length = Some(problem.side(axis)).filter(|&length| length > problem.reach(axis))?;
    // With more states, the proof alone would sweep the whole strip.
    let automaton =
        Automaton::new(problem, axis, (length / 2).clamp(64, MOST_STATES as u64) as usize)?;
    let (states, bits) = (automaton.states() as f64, automaton.bits_of_line() * length as f64);
    // The order is seldom over half the states. Exact coefficients double in length with each round.
    let products = states * states / 4.0;
    let far_term = match task.modulus {
        Some(_) => Cost { seconds: products * (length as f64).log2() * 6e-9, bytes: 0.0 },
        None => Cost {
            seconds: 3.0 * products * task.multiplication(bits / states),
            bytes: 4.0 * bits / 8.0 * states.log2().max(1.0),
        },
    };
    let cost = automaton.cost_of_proof(2.0 * states, budget) + far_term + task.answer(0, bits);
    Job::new(cost, move |run| {
        // A second run proves the recurrence of the terms from the second on.
        let skipped = usize::from(run.second);
        let totals = automaton.totals(2 * automaton.states() + skipped, run)?;
        let series = Rational::fit(&totals[skipped..], || run.check())?;
        in_ring!(task.modulus, |ring| {
            let total = series.term(ring, length - skipped as u64, || run.check())?;
            Ok(task.sizes.select_in(ring, 0, vec![total]))
        })
    })
}
