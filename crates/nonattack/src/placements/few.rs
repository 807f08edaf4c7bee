//! Going through every placement by clause learning, where that beats counting them.
//!
//! The trials are the [planner's](crate::plan), in steps: the outcome depends on the question alone.

use std::ops::RangeInclusive;

use super::Space;
use crate::engine::clauses::effort::{Effort, Halt, Tried};
use crate::engine::clauses::{Solutions, forced_fates};
use crate::error::Result;
use crate::model::Model;
use crate::model::condition::Fate;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

/// Counting that takes longer, on a standard machine, is no better than a search of unknown length.
const LONGEST_COUNT_SECONDS: f64 = 3600.0;

/// What is kept of the placements.
pub trait Record: Default {
    fn add(&mut self, items: &[usize], run: Run) -> Result<()>;
}

pub enum Gathered<T, C> {
    /// The record of all placements, in items of this model.
    All(T, Model),
    /// They must be counted, in this way.
    TooMany(C),
}

impl Space {
    /// What the items of a placement may weigh.
    pub(super) fn weights(&self) -> RangeInclusive<u64> {
        self.size.map_or(0..=u64::MAX, |size| size.into()..=size.into())
    }

    /// Records all placements, unless the counting that `plan` offers is quicker. Items that all
    /// placements agree on may leave the model meanwhile.
    pub(super) fn gather<T: Record, C>(
        &mut self,
        run: Run,
        plan: impl FnOnce(&Self) -> Result<(C, Cost)>,
    ) -> Result<Gathered<T, C>> {
        if self.problem.is_plain() {
            return Ok(Gathered::TooMany(plan(self)?.0));
        }
        let mut effort = Effort::first_trial();
        if let Some(all) = unless_halted(self.record(&mut effort, run))? {
            return Ok(all);
        }
        let is_tight = effort.was_tight() && self.size.is_none();
        if !effort.was_tight() {
            self.settle_forced_items(run)?;
        }
        let (counting, cost) = plan(self)?;
        let is_countable = cost.seconds < LONGEST_COUNT_SECONDS && Budget::STANDARD.allows(cost);
        if is_tight && !is_countable {
            return self.record(&mut Effort::unlimited(), run).map_err(Halt::into_error);
        }
        let rival = if is_countable { cost.seconds } else { f64::INFINITY };
        let all = match Effort::second_trial(rival) {
            Some(mut effort) => unless_halted(self.record(&mut effort, run))?,
            None => None,
        };
        Ok(all.unwrap_or(Gathered::TooMany(counting)))
    }

    fn record<T: Record, C>(&self, effort: &mut Effort, run: Run) -> Tried<Gathered<T, C>> {
        let (model, mut record) = (self.model.without_army(), T::default());
        let solutions = Solutions::new(&model, self.weights(), run)?;
        solutions.visit_all(effort, run, |items| record.add(items, run))?;
        Ok(Gathered::All(record, model.into_owned()))
    }

    /// What is left of an ambiguous puzzle falls into small parts, which are easy to count.
    fn settle_forced_items(&mut self, run: Run) -> Result<()> {
        if !self.model.army.is_empty() {
            return Ok(());
        }
        let fates = unless_halted(forced_fates(&self.model, &mut Effort::first_trial(), run))?;
        let Some(fates) = fates.flatten() else { return Ok(()) };
        let taken = self.model.items.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Taken);
        let forced: Vec<_> = taken.map(|(item, _)| (item.row, item.column, item.kind)).collect();
        let size = self.size.map(|size| size.checked_sub(forced.len() as u32));
        self.model = std::mem::take(&mut self.model).into_substituted(&fates);
        self.model.impossible |= size == Some(None);
        self.size = size.flatten();
        self.given.extend(forced);
        Ok(())
    }
}

fn unless_halted<T>(tried: Tried<T>) -> Result<Option<T>> {
    match tried {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Failed(error)) => Err(error),
        Err(Halt::OutOfSteps | Halt::Crowded(_)) => Ok(None),
    }
}
