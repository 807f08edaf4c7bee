//! The terms of a family, one after another.

use std::ops::RangeInclusive;

use super::Family;
use super::one_pass::{Extent, OnePass};
use crate::checkpoint::{Shard, Units};
use crate::count::Count;
use crate::error::{Error, Result};
use crate::method::counts::{Counts, Sizes};
use crate::options::Options;
use crate::plan::Plan;
use crate::plan::explanation::Explanation;
use crate::question::{Answer, Question};
use crate::run::budget::Budget;
use crate::run::{Monitor, Run};

const MOST_TERMS: u64 = 10_000_000;

/// An iterator that counts each term when it is asked for; see [`Family::sequence`].
pub struct Sequence {
    family: Family,
    options: Options,
    monitor: Monitor,
    left: RangeInclusive<u64>,
    /// Each N's share of the progress bar.
    share: f64,
    pub(super) pass: Option<OnePass>,
    /// What is left of the terms for the last N.
    row: Option<Answer<std::vec::IntoIter<Count>>>,
    has_failed: bool,
}

impl Family {
    /// The count for each N in a range of up to 10^7 values, or for [`SizeRule::EACH`](crate::SizeRule)
    /// each polynomial in turn. The time budget is for all of them. After an error it ends.
    pub fn sequence(&self, range: RangeInclusive<u64>, options: &Options) -> Result<Sequence> {
        let (mut monitor, share) = self.begin(&range, options)?;
        let pass = monitor.resume(|run| self.worthwhile_pass(&range, options, run))?;
        Ok(Sequence {
            family: self.clone(),
            options: options.clone(),
            monitor,
            left: range,
            share,
            pass,
            row: None,
            has_failed: false,
        })
    }

    /// As [`Problem::share`](crate::Problem::share), for every term of a sequence.
    pub fn share(
        &self,
        range: RangeInclusive<u64>,
        shard: Shard,
        options: &Options,
    ) -> Result<Units> {
        let (monitor, share) = self.begin(&range, options)?;
        let (run, mut units) = (monitor.run().part(share), Units::default());
        let ledger = run.ledger_for_shard()?;
        if let Some(mut pass) = self.worthwhile_pass(&range, options, run)? {
            ledger.prepare()?;
            for n in range.clone().take_while(|_| shard.holds(0, 0)) {
                self.by_pass(&mut pass, n, run).map_err(|error| at(n, &error))?;
            }
            return Ok(pass.units(range, ledger));
        }
        for n in range {
            let more = self.plan(n, options)?.share(shard, run).map_err(|error| at(n, &error))?;
            units = more.after(&units);
        }
        Ok(units)
    }

    /// As [`Problem::explain`](crate::Problem::explain), for the last term alone. Given a checkpoint,
    /// the units are those of every term.
    pub fn explain(&self, range: RangeInclusive<u64>, options: &Options) -> Result<Explanation> {
        let (monitor, _) = self.begin(&range, options)?;
        let run = monitor.run();
        let mut explanation = self.plan(*range.end(), options)?.explain(run)?;
        let Some(ledger) = run.ledger() else { return Ok(explanation) };
        if let Some(pass) = self.worthwhile_pass(&range, options, run)? {
            return Ok(Explanation { units: Some(pass.units(range, ledger)), ..explanation });
        }
        for n in *range.start()..*range.end() {
            let Some(units) = explanation.units else { break };
            explanation.units = self.plan(n, options)?.units(run)?.map(|more| units.after(&more));
        }
        Ok(explanation)
    }

    pub(super) fn plan<'a>(&self, n: u64, options: &'a Options) -> Result<Plan<'a>> {
        let (problem, question) = self.member(n)?;
        problem.plan(question, options)
    }

    /// Checks the range and starts the clock. Also gives each N's share of the progress bar.
    fn begin(&self, range: &RangeInclusive<u64>, options: &Options) -> Result<(Monitor, f64)> {
        let (first, last) = (*range.start(), *range.end());
        if first > last {
            return Err(Error::input(format!("the range {first}..{last} runs backwards")));
        }
        if last - first >= MOST_TERMS {
            return Err(Error::too_big("the range is over the limit of 10^7 values of N"));
        }
        // What is linear is sound in between if it is sound at both ends.
        self.plan(first, options).and(self.plan(last, options)).and(options.forced())?;
        // The range is left out, so that a checkpoint serves a longer one too.
        let question = || format!("seq -k {}, {}, {}", self.size, self.rules.rules(), self.shape);
        Ok((options.monitor_of(question)?, 1.0 / (last - first + 1) as f64))
    }

    /// The pass that replaces counting each term alone, if there is one.
    fn worthwhile_pass(
        &self,
        range: &RangeInclusive<u64>,
        options: &Options,
        run: Run,
    ) -> Result<Option<OnePass>> {
        /// A pass can be neither shared out nor taken up midway, so it must win by this factor.
        const LEAD_WITH_CHECKPOINT: f64 = 10.0;
        if options.method.is_some() || options.verify {
            return Ok(None);
        }
        // Processes that share a checkpoint must choose alike.
        let standard = Monitor::new(Budget::STANDARD, None, None);
        let rival = || match run.ledger() {
            Some(_) => self.seconds_apart(range, options, standard.run()) / LEAD_WITH_CHECKPOINT,
            None => self.seconds_apart(range, options, run),
        };
        Ok(self.one_pass(range, options, rival)?.filter(|pass| run.budget().holds(pass.cost.bytes)))
    }

    fn by_pass(&self, pass: &mut OnePass, n: u64, run: Run) -> Result<Answer<Counts>> {
        let (problem, question) = self.member(n)?;
        let value = pass.counts(n, &problem, problem.sizes(question)?, run.aside())?;
        run.advance(1.0).map(|()| Answer { value, method: pass.method.into(), verified_by: None })
    }

    pub(super) fn one_pass(
        &self,
        range: &RangeInclusive<u64>,
        options: &Options,
        rival: impl FnOnce() -> f64,
    ) -> Result<Option<OnePass>> {
        let (last, _) = &self.member(*range.end())?;
        let most = |n: u64| {
            Ok(match last.sizes(self.size.question(n)?)? {
                Sizes::Total => None,
                Sizes::Range { high, .. } => Some(high.try_into().unwrap_or(usize::MAX)),
                Sizes::Top(_) => Some(usize::MAX),
            })
        };
        let most = most(*range.start())?.max(most(*range.end())?);
        Ok(OnePass::plan(self, &Extent { last, most, modulus: options.ring() }, rival))
    }

    /// The time to count each term alone, if that grows about as the square of N.
    fn seconds_apart(&self, range: &RangeInclusive<u64>, options: &Options, run: Run) -> f64 {
        let terms = ((range.end() - range.start() + 1) as f64).min(*range.end() as f64 / 3.0);
        let cost = self.plan(*range.end(), options).and_then(|plan| plan.cost(run));
        cost.map_or(f64::INFINITY, |cost| (cost.seconds + 2e-5) * terms)
    }
}

fn at(n: u64, error: &Error) -> Error {
    Error::new(error.kind(), format!("at N = {n}: {error}"))
}

impl Sequence {
    fn terms(&mut self, n: u64) -> Result<Answer<std::vec::IntoIter<Count>>> {
        let Self { family, options, monitor, share, pass, .. } = self;
        let question = family.size.question(n)?;
        let answer = monitor.resume(|run| match pass {
            Some(pass) => family.by_pass(pass, n, run.part(*share)),
            None => family.plan(n, options)?.solve(run.part(*share)),
        })?;
        Ok(answer.map(|counts| {
            let mut terms = counts.reduced(options.ring()).values;
            if matches!(question, Question::Count(_)) {
                terms = vec![terms.pop().unwrap_or_default()];
            }
            terms.into_iter().map(Count).collect::<Vec<_>>().into_iter()
        }))
    }
}

impl Iterator for Sequence {
    type Item = Result<Answer<Count>>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_failed {
            if let Some(Answer { value, method, verified_by }) = &mut self.row
                && let Some(value) = value.next()
            {
                return Some(Ok(Answer {
                    value,
                    method: method.clone(),
                    verified_by: verified_by.clone(),
                }));
            }
            let n = self.left.next()?;
            match self.terms(n) {
                Ok(row) => self.row = Some(row),
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(at(n, &error)));
                }
            }
        }
        None
    }
}
