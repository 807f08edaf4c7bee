//! The terms of a family, one after another.

use std::ops::RangeInclusive;

use super::Family;
use super::one_pass::OnePass;
use super::places::{Place, Places};
use super::size::SizeRule;
use crate::checkpoint::ledger::Ledger;
use crate::checkpoint::{Shard, Units};
use crate::count::Count;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::plan::answer::Answer;
use crate::plan::explanation::Explanation;
use crate::plan::{Plan, key, ledger_for_shard};
use crate::run::Monitor;

/// With no end in sight, a pass is planned for this many more N than have been counted.
const FIRST_STRETCH: u64 = 16;

/// An iterator that counts each term when it is asked for; see [`Family::sequence`].
pub struct Sequence {
    family: Family,
    options: Options,
    monitor: Monitor,
    ledger: Option<Ledger>,
    places: Places,
    left: Box<dyn Iterator<Item = Place> + Send + Sync>,
    /// Each place's share of the progress bar.
    share: f64,
    pub(super) pass: Option<OnePass>,
    /// The last N for which it is decided whether a pass counts it.
    planned: u64,
    is_endless: bool,
    /// What is left of the terms for the last N.
    row: Option<Answer<std::vec::IntoIter<Count>>>,
    has_failed: bool,
}

impl Family {
    /// The count for each N in a range of up to 10^7 values, or for [`SizeRule::EACH`] each polynomial
    /// in turn. The time budget is for all of them. After an error it ends.
    ///
    /// For a [table](crate::Shape::is_table), `A..=B` gives `B - A + 1` whole antidiagonals:
    /// T(A, A), T(A, A + 1), T(A + 1, A), and so on.
    pub fn sequence(&self, range: RangeInclusive<u64>, options: &Options) -> Result<Sequence> {
        self.start(Places::new(self, &range)?, false, options)
    }

    /// As [`sequence`](Self::sequence), from one N on. It always ends with an error, which is
    /// [`TooBig`](crate::ErrorKind) where a budget or a limit is reached.
    pub fn sequence_from(&self, first: u64, options: &Options) -> Result<Sequence> {
        self.start(Places::onwards(self, first), true, options)
    }

    fn start(&self, places: Places, is_endless: bool, options: &Options) -> Result<Sequence> {
        let mut known = places;
        if is_endless {
            known.last = places.first;
        }
        let options = self.size.options(options)?;
        let (mut monitor, ledger) = self.begin(places, known, &options)?;
        let pass = monitor
            .resume(|run| self.worthwhile_pass(&known.range(), &options, ledger.as_ref(), run))?;
        Ok(Sequence {
            family: self.clone(),
            options,
            monitor,
            ledger,
            places,
            left: Box::new(places.iter()),
            share: if is_endless { 0.0 } else { 1.0 / places.count() as f64 },
            pass,
            planned: known.last,
            is_endless,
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
        let (places, options) = (Places::new(self, &range)?, &self.size.options(options)?);
        let (monitor, ledger) = self.begin(places, places, options)?;
        let (run, mut units) = (monitor.run().part(1.0 / places.count() as f64), Units::default());
        let ledger = ledger_for_shard(ledger.as_ref())?;
        if let Some(mut pass) = self.worthwhile_pass(&range, options, Some(ledger), run)? {
            ledger.prepare()?;
            for place in places.iter().take_while(|_| shard.holds(0, 0)) {
                self.by_pass(&mut pass, place.n, options, Some(ledger), run)
                    .map_err(|error| place.blame(&error))?;
            }
            return Ok(pass.units(range, ledger));
        }
        for place in places.iter() {
            let plan = self.plan_at(place, options, Some(ledger))?;
            units = plan.share(shard, run).map_err(|error| place.blame(&error))?.after(&units);
        }
        Ok(units)
    }

    /// As [`Problem::explain`](crate::Problem::explain), for the last term alone; in a table, for the
    /// middle one of the last antidiagonal. Given a checkpoint, the units are those of every term.
    pub fn explain(&self, range: RangeInclusive<u64>, options: &Options) -> Result<Explanation> {
        let (places, options) = (Places::new(self, &range)?, &self.size.options(options)?);
        let (monitor, ledger) = self.begin(places, places, options)?;
        let (run, dearest) = (monitor.run(), places.dearest());
        let mut explanation = self.plan_at(dearest, options, ledger.as_ref())?.explain(run)?;
        let Some(ledger) = &ledger else { return Ok(explanation) };
        if let Some(pass) = self.worthwhile_pass(&range, options, Some(ledger), run)? {
            return Ok(Explanation { units: Some(pass.units(range, ledger)), ..explanation });
        }
        for place in places.iter().filter(|&place| place != dearest) {
            let Some(units) = explanation.units else { break };
            let more = self.plan_at(place, options, Some(ledger))?.units(run)?;
            explanation.units = more.map(|more| units.after(&more));
        }
        Ok(explanation)
    }

    fn plan_at<'a>(
        &self,
        place: Place,
        options: &'a Options,
        ledger: Option<&'a Ledger>,
    ) -> Result<Plan<'a>> {
        self.through(place)?.plan(place.n, options, ledger)
    }

    pub(super) fn plan<'a>(
        &self,
        n: u64,
        options: &'a Options,
        ledger: Option<&'a Ledger>,
    ) -> Result<Plan<'a>> {
        let (problem, question) = self.member(n)?;
        problem.plan(question, options, ledger)
    }

    /// Checks the places that are `known` to be wanted, starts the clock and opens the checkpoint.
    fn begin(
        &self,
        places: Places,
        known: Places,
        options: &Options,
    ) -> Result<(Monitor, Option<Ledger>)> {
        // A side is linear, so it is sound in between if it is sound at both ends.
        let monitor = options.monitor()?;
        for place in places.iter().take(1).chain(known.corners()) {
            self.plan_at(place, options, None)?;
        }
        for place in known.leading() {
            self.through(place)?.member(place.n)?;
        }
        // Stored units are told apart by their board and their number of pieces.
        let is_fixed = self.shape.sides.iter().all(|side| side.slope == 0);
        if self.army.is_some() && is_fixed && options.checkpoint.is_some() {
            return Err(Error::input("a growing army takes --checkpoint only on a growing board"));
        }
        let (size, shape) = (self.size.to_string(), self.shape.to_string());
        let army = self.army.as_ref().map(ToString::to_string);
        Ok((monitor, key::open(options, || key::sequence(&size, &self.rules, &shape, army))?))
    }
}

impl Sequence {
    /// Decides on a pass for the next stretch of an endless sequence. Each stretch is longer than all
    /// before it, so that starting again costs little.
    fn plan_from(&mut self, n: u64) -> Result<()> {
        let Self { family, options, monitor, ledger, places, .. } = self;
        self.planned = n.saturating_add(n - places.first + FIRST_STRETCH).min(places.last);
        self.pass = None;
        // The family may end before the stretch does.
        if family.plan(self.planned, options, None).is_ok() {
            let stretch = n..=self.planned;
            self.pass = monitor
                .resume(|run| family.worthwhile_pass(&stretch, options, ledger.as_ref(), run))?;
        }
        Ok(())
    }

    fn terms(&mut self, place: Place) -> Result<Answer<std::vec::IntoIter<Count>>> {
        if place.n > self.planned {
            self.plan_from(place.n)?;
        }
        let Self { family, options, monitor, ledger, share, pass, .. } = self;
        let answer = monitor.resume(|run| match pass {
            Some(pass) => family.by_pass(pass, place.n, options, ledger.as_ref(), run.part(*share)),
            None => family.plan_at(place, options, ledger.as_ref())?.solve(run.part(*share)),
        })?;
        Ok(answer.map(|counts| {
            let counts = counts.reduced(options.ring());
            let terms = match family.size {
                SizeRule::EACH => counts.values,
                size => vec![size.term(counts)],
            };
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
            let row = match self.left.next() {
                Some(place) => self.terms(place).map_err(|error| place.blame(&error)),
                None if self.is_endless => Err(Error::too_big("the limit is 10^7 terms")),
                None => return None,
            };
            match row {
                Ok(row) => self.row = Some(row),
                Err(error) => {
                    self.has_failed = true;
                    return Some(Err(error));
                }
            }
        }
        None
    }
}
