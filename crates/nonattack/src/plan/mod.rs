//! From a question to an answer: split it into tasks, choose their methods, run and check them.
//!
//! A question is one task, unless it asks for classes. Those are counted by Burnside's lemma: the
//! mean, over the symmetries, of the number of placements that each keeps.

pub mod explanation;

use dashu_int::UBig;

use self::explanation::{Estimate, Explanation};
use crate::arith::modular::Modular;
use crate::error::{Error, ErrorKind, Result};
use crate::method::Task;
use crate::method::choice::{Candidate, admit, candidates, checker, choose};
use crate::method::counts::{Counts, Sizes};
use crate::options::Options;
use crate::problem::{Problem, Symmetry};
use crate::question::Answer;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

/// What the process takes before it counts anything.
const START_UP: Cost = Cost { seconds: 1e-3, bytes: 3.5e6 };

pub struct Plan {
    /// Each task with the number of symmetries that it stands for, the identity first.
    terms: Vec<(Task, u64)>,
}

pub fn solve(
    problem: &Problem,
    sizes: Sizes,
    options: &Options,
    run: Run,
) -> Result<Answer<Counts>> {
    Plan::new(problem, sizes, options)?.solve(options, run)
}

fn reduced(mut counts: Counts, modulus: Option<Modular>) -> Counts {
    if let Some(ring) = modulus {
        counts.values.iter_mut().for_each(|value| *value = ring.reduce_big(value).into());
    }
    counts
}

fn joined<'a>(names: impl Iterator<Item = &'a str>, separator: &str) -> String {
    let mut distinct = Vec::new();
    names.for_each(|name| distinct.extend((!distinct.contains(&name)).then_some(name)));
    distinct.join(separator)
}

impl Plan {
    pub fn new(problem: &Problem, sizes: Sizes, options: &Options) -> Result<Self> {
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
        Ok(Self { terms })
    }

    /// A forced method binds the first task, and the others where it applies.
    fn choices(&self, options: &Options, budget: &Budget) -> Result<Vec<Candidate<'_>>> {
        let forced = options.forced()?;
        let choice = |(index, (task, _)): (usize, _)| match choose(task, budget, forced) {
            Err(_) if index > 0 && forced.is_some() => choose(task, budget, None),
            choice => choice,
        };
        self.terms.iter().map(|(task, members)| (task, members)).enumerate().map(choice).collect()
    }

    pub fn explain(&self, options: &Options) -> Result<Explanation> {
        let (budget, mut estimates) = (options.budget()?, Vec::new());
        for ((task, _), choice) in self.terms.iter().zip(self.choices(options, &budget)?) {
            estimates.extend(candidates(task, &budget, true).iter().map(
                |Candidate { method, job }| Estimate {
                    method: method.name,
                    symmetry: task.problem.classes.then(|| task.symmetry.name()),
                    seconds: job.cost.seconds + START_UP.seconds,
                    bytes: job.cost.bytes + START_UP.bytes,
                    fits: budget.allows(job.cost),
                    chosen: method.name == choice.method.name && budget.allows(job.cost),
                },
            ));
        }
        Ok(Explanation { estimates })
    }

    fn solve(&self, options: &Options, run: Run) -> Result<Answer<Counts>> {
        let budget = options.budget()?;
        let choices = self.choices(options, &budget)?;
        let method = joined(choices.iter().map(|choice| choice.method.name), "+");
        let cost_of = |all: &mut dyn Iterator<Item = &Candidate>| {
            all.fold(Cost::default(), |cost, c| cost + c.job.cost)
        };
        let mut cost = cost_of(&mut choices.iter());
        admit(&method, cost, &budget, options.modulus.is_none())?;
        let mut checkers = Vec::new();
        if options.verify {
            let pairs = self.terms.iter().zip(&choices);
            checkers = pairs
                .map(|((task, _), choice)| checker(task, &budget, choice))
                .collect::<Result<_>>()?;
            cost = cost
                + cost_of(
                    &mut checkers
                        .iter()
                        .zip(&choices)
                        .map(|(other, same)| other.as_ref().unwrap_or(same)),
                );
            admit(&format!("{method} with --verify"), cost, &budget, options.modulus.is_none())?;
        }

        let (mut sum, mut checks) = (Counts::default(), Vec::new());
        for (index, ((task, members), choice)) in self.terms.iter().zip(&choices).enumerate() {
            let count = |candidate: &Candidate, second: bool| {
                let mut run = run.part((candidate.job.cost.seconds / cost.seconds).min(1.0));
                run.second = second;
                run.check()
                    .and_then(|()| candidate.job.run(run))
                    .map(|counts| reduced(counts, task.modulus))
            };
            let counts = count(choice, false)?;
            if let Some(other) = checkers.get(index) {
                let again = || {
                    format!(
                        "{} again, with other primes or in another direction",
                        choice.method.name
                    )
                };
                let check = other.as_ref().map_or_else(again, |other| other.method.name.into());
                compare(
                    &counts,
                    &count(other.as_ref().unwrap_or(choice), other.is_none())?,
                    task.sizes,
                    choice.method.name,
                    &check,
                )?;
                checks.push(check);
            }
            sum = if index == 0 { counts } else { add_term(&sum, &counts, *members, task.sizes) };
        }
        let verified_by =
            options.verify.then(|| joined(checks.iter().map(String::as_str), " and "));
        Ok(Answer { value: reduced(self.mean(sum)?, options.ring()), method, verified_by })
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
