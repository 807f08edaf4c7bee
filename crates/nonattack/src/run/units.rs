//! Independent units of work: the grain of checkpoints and of shards.

use std::sync::OnceLock;

use dashu_int::UBig;

use super::Run;
use crate::checkpoint::ledger::Ledger;
use crate::checkpoint::record::digest;
use crate::checkpoint::{Shard, Units};
use crate::error::{Error, ErrorKind, Result};

/// What is to be done with a method's units.
#[derive(Clone, Copy)]
pub enum Duty<'a> {
    /// Announce them, compute all that are missing, and go on to the answer.
    Finish(&'a (dyn Fn(Tally) + Sync)),
    /// Compute those missing from a shard, and stop.
    Share(Shard),
    /// Only count them, and stop.
    Census(Shard),
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub total: usize,
    pub done: usize,
    /// Those of the shard that were missing.
    pub due: usize,
}

impl Tally {
    pub fn units(self, method: &'static str) -> Units {
        let undivided = (self.total == 1).then_some(method).into_iter().collect();
        Units { total: self.total as u64, done: self.done as u64, undivided }
    }
}

/// One method's work on one task, which has one set of units.
pub struct Stage<'a> {
    pub ledger: Option<&'a Ledger>,
    /// With the question and a unit's description, it fixes that unit's values.
    pub plan: String,
    pub duty: Duty<'a>,
    /// Set when the duty is done and the method is stopped on purpose.
    pub tally: OnceLock<Tally>,
}

impl<'a> Run<'a> {
    pub fn ledger_for_shard(self) -> Result<&'a Ledger> {
        self.ledger()
            .ok_or_else(|| Error::input("--shard needs --checkpoint, to keep its share in"))
    }

    /// Computes a unit for each input, at most `at_once` at a time. A unit's values must follow from
    /// its description: never from the threads, the memory, the processor or the release.
    pub fn units<T: Sync, S>(
        self,
        inputs: &[T],
        describe: impl Fn(&T) -> String + Sync,
        at_once: usize,
        scratch: impl Fn() -> S + Sync,
        unit: impl Fn(&mut S, &T, Run) -> Result<Vec<UBig>> + Sync,
    ) -> Result<Vec<Vec<UBig>>> {
        let Some(Stage { ledger, plan, duty, tally }) = self.stage else {
            return self.side_by_side(inputs, at_once, scratch, unit);
        };
        let name = |index: usize| match describe(&inputs[index]) {
            short if short.len() <= 100 => short,
            long => format!("{} of {}, digest {}", index + 1, inputs.len(), digest(&long)),
        };
        let stored = |index: usize| ledger.and_then(|ledger| ledger.get(plan, &name(index)));
        let mut results: Vec<_> = (0..inputs.len()).map(stored).collect();
        let shard = match *duty {
            Duty::Finish(_) => Shard::WHOLE,
            Duty::Share(shard) | Duty::Census(shard) => shard,
        };
        let start = u64::from_str_radix(&digest(plan), 16).expect("a digest is hexadecimal");
        let due: Vec<usize> = (0..inputs.len())
            .filter(|&index| results[index].is_none() && shard.holds(start, index))
            .collect();

        let count = |results: &[Option<_>]| Tally {
            total: inputs.len(),
            done: results.iter().flatten().count(),
            due: due.len(),
        };
        if let Duty::Finish(announce) = duty {
            announce(count(&results));
        }
        if let Some(ledger) = ledger.filter(|_| !matches!(duty, Duty::Census(_)) && !due.is_empty())
        {
            ledger.prepare()?;
            let found = self.side_by_side(&due, at_once, scratch, |scratch, &index, run| {
                // Another process may have done it by now.
                stored(index).map_or_else(
                    || ledger.put(plan, &name(index), unit(scratch, &inputs[index], run)?),
                    Ok,
                )
            })?;
            due.iter().zip(found).for_each(|(&index, values)| results[index] = Some(values));
        }
        if let Duty::Finish(_) = duty {
            let all: Option<_> = results.into_iter().collect();
            return Ok(all.expect("a stage that finishes has a ledger"));
        }
        tally.get_or_init(|| count(&results));
        Err(Error::new(ErrorKind::Cancelled, "the duty is done"))
    }

    fn side_by_side<T: Sync, S>(
        self,
        inputs: &[T],
        at_once: usize,
        scratch: impl Fn() -> S + Sync,
        unit: impl Fn(&mut S, &T, Run) -> Result<Vec<UBig>> + Sync,
    ) -> Result<Vec<Vec<UBig>>> {
        let at_once = at_once.min(self.threads).min(inputs.len()).max(1);
        let (threads, sharers) = (self.threads / at_once, self.sharers * at_once);
        let each = Self { threads, sharers, stage: None, ..self }.part(1.0 / inputs.len() as f64);
        Self { threads: at_once, ..self }.map(inputs, scratch, |scratch, input| {
            each.check()?;
            unit(scratch, input, each)
        })
    }
}

/// The items in consecutive groups, few enough for each to have a file.
pub fn grouped<T>(items: &[T]) -> Vec<&[T]> {
    const MOST_UNITS: usize = 4096;
    items.chunks(items.len().div_ceil(MOST_UNITS).max(1)).collect()
}
