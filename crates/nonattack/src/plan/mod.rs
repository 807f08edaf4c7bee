//! From a question to an answer: split it into tasks, choose their methods, run and check them.
//!
//! A question is one task, unless it asks for classes. Those are counted by Burnside's lemma: the
//! mean, over the symmetries, of the number of placements that each keeps.

pub mod explanation;
mod step;
#[cfg(test)]
mod tests;

use dashu_int::UBig;

use self::explanation::{Estimate, Explanation};
use self::step::Step;
use crate::arith::modular::Modular;
use crate::checkpoint::{Shard, Units};
use crate::error::{Error, ErrorKind, Result};
use crate::method::Task;
use crate::method::choice::{Candidate, admit, candidates, fits_with_modulus};
use crate::method::counts::{Counts, Sizes};
use crate::options::Options;
use crate::problem::{Problem, Symmetry};
use crate::question::Answer;
use crate::run::Run;
use crate::run::budget::Cost;

/// What the process takes before it counts anything.
const START_UP: Cost = Cost { seconds: 2e-3, bytes: 5e6 };

pub struct Plan<'a> {
    /// Each task with the number of symmetries that it stands for, the identity first.
    terms: Vec<(Task, u64)>,
    options: &'a Options,
}

fn joined(names: impl Iterator<Item = String>, separator: &str) -> String {
    let mut distinct = Vec::new();
    names.for_each(|name| distinct.extend((!distinct.contains(&name)).then_some(name)));
    distinct.join(separator)
}

impl<'a> Plan<'a> {
    pub fn new(problem: &Problem, sizes: Sizes, options: &'a Options) -> Self {
        let group = if problem.classes { problem.symmetries() } else { vec![Symmetry::IDENTITY] };
        // The sum is divided by the group's order, so it is needed modulo that many times more.
        let wider =
            options.modulus.and_then(|modulus| modulus.get().checked_mul(group.len() as u64));
        let modulus = wider.filter(|&modulus| modulus < 1 << 63).map(Modular::new);
        let mut terms: Vec<(Task, u64)> = Vec::new();
        for &symmetry in &group {
            match terms.iter_mut().find(|(task, _)| task.symmetry.is_conjugate(symmetry, &group)) {
                Some((_, members)) => *members += 1,
                None => terms.push((Task::new(problem.clone(), symmetry, sizes, modulus), 1)),
            }
        }
        Self { terms, options }
    }

    /// A step for each task. A forced method binds the first, and the others where it applies.
    fn choices(&self, run: Run) -> Result<Vec<Step<'_>>> {
        let forced = self.options.forced()?;
        let choice = |(index, task)| match Step::choose(task, forced, run) {
            Err(_) if index > 0 && forced.is_some() => Step::choose(task, None, run),
            choice => choice,
        };
        self.terms.iter().map(|(task, _)| task).enumerate().map(choice).collect()
    }

    /// The choices and then their checkers, each with its share of the run, if they fit the budgets.
    fn admitted<'r>(&self, shard: Shard, run: Run<'r>) -> Result<Vec<(Step<'_>, Run<'r>)>> {
        let mut steps = self.choices(run)?;
        let mut name = joined(steps.iter().map(|step| step.method().into()), "+");
        let budget = run.budget();
        let admit_all = |name: &str, steps: &[Step]| {
            let sum = |costs: &[Cost]| costs.iter().fold(Cost::default(), |all, &cost| all + cost);
            let mut costs: Vec<Cost> = steps.iter().map(|step| step.candidate.job.cost).collect();
            // Listing the units takes time, so it is done only if it can change the verdict.
            if !budget.allows(sum(&costs)) {
                costs = steps.iter().map(|step| step.cost(shard, run)).collect::<Result<_>>()?;
            }
            let modulus_helps =
                || self.terms.iter().all(|term| fits_with_modulus(&term.0, &budget));
            admit(name, sum(&costs), &budget, modulus_helps).map(|()| (sum(&costs).seconds, costs))
        };
        let (mut seconds, mut costs) = admit_all(&name, &steps)?;
        if self.options.verify {
            let checkers: Vec<_> =
                steps.iter().map(|step| step.checker(run)).collect::<Result<_>>()?;
            steps.extend(checkers);
            name += " with --verify";
            (seconds, costs) = admit_all(&name, &steps)?;
        }
        let parts = costs.iter().map(|cost| run.part((cost.seconds / seconds).min(1.0)));
        Ok(steps.into_iter().zip(parts).collect())
    }

    /// The cost of the methods that would be chosen.
    pub fn cost(&self, run: Run) -> Result<Cost> {
        Ok(self.choices(run)?.iter().fold(Cost::default(), |all, s| all + s.candidate.job.cost))
    }

    pub fn explain(&self, run: Run) -> Result<Explanation> {
        let (budget, steps, mut estimates) = (run.budget(), self.choices(run)?, Vec::new());
        for step in &steps {
            let task = step.task;
            let fits = budget.allows(step.candidate.job.cost)
                || budget.allows(step.cost(Shard::WHOLE, run)?);
            for Candidate { method, job } in candidates(task, &budget, true) {
                let chosen = fits && method.name == step.method();
                estimates.push(Estimate {
                    method: method.name,
                    symmetry: task.problem.classes.then(|| task.symmetry.name()),
                    seconds: job.cost.seconds + START_UP.seconds,
                    bytes: job.cost.bytes + START_UP.bytes,
                    fits: chosen || budget.allows(job.cost),
                    chosen,
                });
            }
        }
        Ok(Explanation { estimates, units: census(&steps, run)? })
    }

    pub fn units(&self, run: Run) -> Result<Option<Units>> {
        census(&self.choices(run)?, run)
    }

    /// Does one shard's units into the run's checkpoint.
    pub fn share(&self, shard: Shard, run: Run) -> Result<Units> {
        let ledger = run.ledger_for_shard()?;
        let (steps, mut units) = (self.admitted(shard, run)?, Units::default());
        // Even an empty share leaves a directory to merge.
        ledger.prepare()?;
        for (step, run) in steps {
            units = units.plus(step.share(shard, run)?);
        }
        Ok(units)
    }

    pub fn solve(&self, run: Run) -> Result<Answer<Counts>> {
        let steps = self.admitted(Shard::WHOLE, run)?;
        let (choices, checkers) = steps.split_at(self.terms.len());
        let check_name = |step: &Step| match step.method() {
            name if step.second => {
                format!("{name} again, with other primes or in another direction")
            }
            name => name.into(),
        };
        let (mut sum, listener) = (Counts::default(), self.options.units_listener.as_ref());
        for (index, ((task, members), (step, run))) in self.terms.iter().zip(choices).enumerate() {
            let counts = step.count(listener, *run)?;
            if let Some((other, run)) = checkers.get(index) {
                compare(
                    &counts,
                    &other.count(listener, *run)?,
                    task.sizes,
                    step.method(),
                    &check_name(other),
                )?;
            }
            sum = if index == 0 { counts } else { add_term(&sum, &counts, *members, task.sizes) };
        }
        let checks = checkers.iter().map(|(step, _)| check_name(step));
        Ok(Answer {
            value: self.mean(sum)?.reduced(self.options.ring()),
            method: joined(choices.iter().map(|(step, _)| step.method().into()), "+"),
            verified_by: self.options.verify.then(|| joined(checks, " and ")),
        })
    }

    fn mean(&self, mut sum: Counts) -> Result<Counts> {
        let order: u64 = self.terms.iter().map(|(_, members)| members).sum();
        for value in sum.values.iter_mut().filter(|_| order > 1) {
            if &*value % order != 0 {
                return Err(Error::self_check("the number of classes is not whole"));
            }
            *value /= UBig::from(order);
        }
        Ok(sum)
    }
}

fn census(steps: &[Step], run: Run) -> Result<Option<Units>> {
    let mut units = Units::default();
    for step in steps {
        let Some(tally) = step.census(Shard::WHOLE, run)? else { return Ok(None) };
        units = units.plus(tally.units(step.method()));
    }
    Ok(Some(units))
}

/// Symmetric placements are among all placements, so the first term fixes which sizes are largest.
fn add_term(sum: &Counts, term: &Counts, members: u64, sizes: Sizes) -> Counts {
    let sum = sum.plus(term, members);
    sizes.select(sum.first, sum.values)
}

fn compare(first: &Counts, second: &Counts, sizes: Sizes, method: &str, check: &str) -> Result<()> {
    let both = first.plus(second, 1);
    let differing =
        (both.first..).take(both.values.len()).find(|&size| first.get(size) != second.get(size));
    let difference = match differing {
        Some(_) if sizes == Sizes::Total => format!("{} against {}", first.get(0), second.get(0)),
        Some(size) => format!("{} against {} for k = {size}", first.get(size), second.get(size)),
        None if matches!(sizes, Sizes::Top(_)) && first.last() != second.last() => {
            "on the most pieces that fit".into()
        }
        None => return Ok(()),
    };
    Err(Error::new(
        ErrorKind::Mismatch,
        format!("verification failed: {method} and {check} differ, {difference}"),
    ))
}
