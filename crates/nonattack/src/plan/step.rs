//! One method on one task: choosing it, and running it against a checkpoint.

use std::sync::OnceLock;

use crate::checkpoint::{Shard, Units};
use crate::error::{ErrorKind, Result};
use crate::method::choice::{Candidate, checker, choose};
use crate::method::counts::{Counts, Sizes};
use crate::method::{Method, Task};
use crate::options::UnitsListener;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};
use crate::run::units::{Duty, Stage, Tally};

pub struct Step<'a> {
    pub task: &'a Task,
    pub candidate: Candidate<'a>,
    /// It checks an earlier step by the same method.
    pub second: bool,
}

impl<'a> Step<'a> {
    pub fn choose(task: &'a Task, forced: Option<&'static Method>, run: Run) -> Result<Self> {
        Self::new(task, choose(task, &judging_budget(run), forced)?, false, run)
    }

    /// The step that checks this one.
    pub fn checker(&self, run: Run) -> Result<Self> {
        let (task, budget) = (self.task, judging_budget(run));
        let same = choose(task, &budget, Some(self.candidate.method))?;
        let other = checker(task, &budget, &same)?;
        let second = other.is_none();
        Self::new(task, other.unwrap_or(same), second, run)
    }

    fn new(task: &'a Task, mut candidate: Candidate<'a>, second: bool, run: Run) -> Result<Self> {
        if run.ledger().is_some() {
            candidate = choose(task, &run.budget(), Some(candidate.method))?;
        }
        Ok(Self { task, candidate, second })
    }

    pub fn method(&self) -> &'static str {
        self.candidate.method.name
    }

    /// The cost of what is missing from a shard.
    pub fn cost(&self, shard: Shard, run: Run) -> Result<Cost> {
        let cost = self.candidate.job.cost;
        if run.ledger().is_none_or(|ledger| !ledger.has_units && shard == Shard::WHOLE) {
            return Ok(cost);
        }
        Ok(match self.census(shard, run)? {
            Some(Tally { due: 0, .. }) => Cost::default(),
            Some(Tally { due, total, .. }) => {
                Cost { seconds: cost.seconds * due as f64 / total as f64, ..cost }
            }
            None => cost,
        })
    }

    /// `None` if even listing the units is over budget. Without a checkpoint it gets only a moment.
    pub fn census(&self, shard: Shard, run: Run) -> Result<Option<Tally>> {
        let cost = self.candidate.job.cost;
        if cost.seconds >= 1e9 || cost.bytes >= 1e13 {
            return Ok(None);
        }
        let census = |run: Run| self.perform(Duty::Census(shard), run.part(0.0));
        match if run.ledger().is_some() { census(run) } else { run.briefly(census) } {
            Err(error) if error.kind() == ErrorKind::TooBig => Ok(None),
            tally => tally.map(Some),
        }
    }

    pub fn share(&self, shard: Shard, run: Run) -> Result<Units> {
        self.perform(Duty::Share(shard), run).map(|tally| tally.units(self.method()))
    }

    pub fn count(&self, listener: Option<&UnitsListener>, run: Run) -> Result<Counts> {
        let method = self.method();
        let announce = |tally: Tally| listener.iter().for_each(|tell| tell(&tally.units(method)));
        let stage = run.ledger().map(|_| self.stage(Duty::Finish(&announce), run));
        Ok(self.run(stage.as_ref(), run)?.reduced(self.task.modulus))
    }

    fn perform(&self, duty: Duty, run: Run) -> Result<Tally> {
        let stage = self.stage(duty, run);
        let result = self.run(Some(&stage), run);
        stage.tally.get().map_or(result.map(|_| Tally::default()), |&tally| Ok(tally))
    }

    fn run(&self, stage: Option<&Stage>, run: Run) -> Result<Counts> {
        let mut run = run;
        (run.stage, run.second) = (stage, self.second);
        run.check().and_then(|()| self.candidate.job.run(run))
    }

    /// The wording of the plan is part of the stored format.
    fn stage<'r>(&self, duty: Duty<'r>, run: Run<'r>) -> Stage<'r> {
        let Task { problem, symmetry, sizes, .. } = self.task;
        let sizes = match *sizes {
            Sizes::Total => "total".into(),
            Sizes::Range { low, high: u64::MAX } => format!("sizes {low}.."),
            Sizes::Range { low, high } => format!("sizes {low}..{high}"),
            Sizes::Top(top) => format!("top {top}"),
        };
        let plan = format!(
            "{}x{}, {sizes}, symmetry {}, {}, {} way",
            problem.board.rows(),
            problem.board.columns(),
            symmetry.number(),
            self.method(),
            if self.second { "second" } else { "first" },
        );
        Stage { ledger: run.ledger(), plan, duty, tally: OnceLock::new() }
    }
}

/// Processes that share a checkpoint must choose alike, whatever their machines and budgets.
fn judging_budget(run: Run) -> Budget {
    if run.ledger().is_some() { Budget::STANDARD } else { run.budget() }
}
