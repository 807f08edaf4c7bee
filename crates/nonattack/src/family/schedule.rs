//! Whether the terms of a sequence are counted each alone, or all in [one pass](super::one_pass).

use std::ops::RangeInclusive;

use super::Family;
use super::one_pass::{Extent, OnePass};
use super::size::Sizing;
use crate::checkpoint::ledger::Ledger;
use crate::engine::automaton::Keep;
use crate::error::Result;
use crate::options::Options;
use crate::plan::answer::Answer;
use crate::plan::{key, planning};
use crate::run::Run;
use crate::task::Planning;
use crate::task::counts::Counts;

/// What a term costs besides its count.
const TERM_SECONDS: f64 = 2e-5;
/// A pass can be neither shared out nor taken up midway, so under a checkpoint it must be this many
/// times quicker; and more so to leave stored terms unused.
const LEAD_WITH_CHECKPOINT: f64 = 10.0;
const LEAD_OVER_STORED_TERMS: f64 = 100.0;

impl Family {
    /// The pass that replaces counting each term alone, if there is one.
    pub(super) fn worthwhile_pass(
        &self,
        range: &RangeInclusive<u64>,
        options: &Options,
        ledger: Option<&Ledger>,
        run: Run,
    ) -> Result<Option<OnePass>> {
        if options.method.is_some() || options.verify {
            return Ok(None);
        }
        let apart = || self.seconds_apart(range, options, &planning(ledger, run));
        let rival = || match ledger {
            Some(ledger) if ledger.has_plan(key::ONE_PASS) => f64::INFINITY,
            Some(ledger) if ledger.has_units() => apart() / LEAD_OVER_STORED_TERMS,
            Some(_) => apart() / LEAD_WITH_CHECKPOINT,
            None => apart(),
        };
        let pass = self.one_pass(range, options, rival, run)?;
        run.check()?;
        Ok(pass.filter(|pass| run.budget().holds(pass.cost.bytes)))
    }

    pub(super) fn by_pass(
        &self,
        pass: &mut OnePass,
        n: u64,
        options: &Options,
        ledger: Option<&Ledger>,
        run: Run,
    ) -> Result<Answer<Counts>> {
        if n < pass.first {
            return self.plan(n, options, None)?.solve(run);
        }
        let (problem, question) = self.member(n)?;
        let value = pass.counts(n, &problem, problem.sizes(question)?, ledger, run.aside())?;
        run.advance(1.0).map(|()| Answer { value, method: pass.method.into(), verified_by: None })
    }

    pub(super) fn one_pass(
        &self,
        range: &RangeInclusive<u64>,
        options: &Options,
        rival: impl FnOnce() -> f64,
        run: Run,
    ) -> Result<Option<OnePass>> {
        if self.shape.is_table() || self.army.is_some() {
            return Ok(None);
        }
        let (last, _) = self.member(*range.end())?;
        let keep = |n: u64| Ok(Keep::of(last.sizes(self.size.question(n)?)?));
        let keep = match (self.size.0, keep(*range.start())?, keep(*range.end())?) {
            // Only a linear size is largest at one of the ends.
            (Sizing::Exactly(size), ..) if size.degree() > 1 => Keep::UpTo(usize::MAX),
            (_, Some(Keep::UpTo(first)), Some(Keep::UpTo(last))) => Keep::UpTo(first.max(last)),
            (_, _, Some(keep)) => keep,
            (_, _, None) => return Ok(None),
        };
        let extent = (!last.classes).then(|| Extent { last, keep, modulus: options.ring() });
        Ok(extent.and_then(|extent| OnePass::plan(self.shape, &extent, rival, run)))
    }

    /// The time to count each term alone, if that grows about as the square of N.
    fn seconds_apart(
        &self,
        range: &RangeInclusive<u64>,
        options: &Options,
        planning: &Planning,
    ) -> f64 {
        let terms = ((range.end() - range.start() + 1) as f64).min(*range.end() as f64 / 3.0);
        let cost = self.plan(*range.end(), options, None).and_then(|plan| plan.cost(planning));
        cost.map_or(f64::INFINITY, |cost| (cost.seconds + TERM_SECONDS) * terms)
    }
}
