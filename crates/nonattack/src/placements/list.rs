//! Listing placements, lazily and in a fixed order.
//!
//! The listing starts as plain backtracking, which needs no count and so answers at once on boards
//! that cannot be counted. If dead ends cost more than counting would, it goes on by rank. The order
//! is the same either way.

use dashu_int::UBig;

use super::ranks::{Ranking, Ranks};
use super::{Placement, Space, refuse_modulus};
use crate::count::Count;
use crate::error::Result;
use crate::method::search::capacities;
use crate::method::sweep::{self, rule::Rule};
use crate::model::Model;
use crate::options::Options;
use crate::problem::Problem;
use crate::question::Size;
use crate::run::{Monitor, Run};

const STEPS_A_SECOND: f64 = 3e7;
/// So many steps for each item are no waste, and so many more are less than planning would take.
const FAIR_STEPS: u64 = 8;
const FIRST_ALLOWANCE: u64 = 300_000;

/// An iterator over placements; see [`Problem::placements`]. It ends after an error.
pub struct Placements {
    space: Space,
    monitor: Monitor,
    source: Source,
    /// The rank of the next placement, and how many more to pass over one by one.
    rank: UBig,
    to_skip: UBig,
}

enum Source {
    Backtracking(Box<Backtracking>),
    Ranks(Box<Ranks>),
    Finished,
}

struct Backtracking {
    model: Model,
    rule: Rule,
    capacity: Vec<u32>,
    /// The state before each item, and the items taken.
    keys: Vec<u64>,
    taken: Vec<usize>,
    /// The item to decide next and whether taking it is still to try; `None` to turn back.
    next: Option<(usize, bool)>,
    /// The steps that may still be wasted, and what to switch to after that.
    allowance: u64,
    ranking: Option<Ranking>,
}

enum Progress {
    Found,
    Exhausted,
    OutOfSteps,
}

impl Backtracking {
    fn new(space: &Space, run: Run) -> Result<Self> {
        let model = space.model.with_quotas_as_bans();
        let rule = sweep::rule(&model, run)?;
        run.reserve(8 * rule.words * model.len())?;
        let (keys, next) =
            (vec![0; (model.len() + 1) * rule.words], (!model.impossible).then_some((0, true)));
        Ok(Self {
            capacity: capacities(&model),
            model,
            rule,
            keys,
            taken: Vec::new(),
            next,
            allowance: FIRST_ALLOWANCE,
            ranking: None,
        })
    }

    fn advance(&mut self, size: Option<u32>, run: Run) -> Result<Progress> {
        let (items, words) = (self.model.len(), self.rule.words);
        while self.allowance > 0 {
            self.allowance -= 1;
            run.part(0.0).step(self.allowance, 1)?;
            let Some((item, may_take)) =
                self.next.take().or_else(|| self.taken.pop().map(|item| (item, false)))
            else {
                return Ok(Progress::Exhausted);
            };
            let missing = size.map(|size| size - self.taken.len() as u32);
            if missing.is_some_and(|missing| missing > self.capacity[item]) {
                continue;
            }
            if item == items || (missing == Some(0) && self.model.bans.is_empty()) {
                self.allowance = self.allowance.saturating_add(FAIR_STEPS * items as u64);
                return Ok(Progress::Found);
            }
            let (from, to) = self.keys[item * words..][..2 * words].split_at_mut(words);
            let step = &self.rule.steps[item];
            let takes = may_take && missing != Some(0) && step.apply(true, from, to);
            self.taken.extend(takes.then_some(item));
            self.next = (takes || step.apply(false, from, to)).then_some((item + 1, true));
        }
        Ok(Progress::OutOfSteps)
    }
}

impl Problem {
    /// The placements of a size, lazily, after the first `skip`.
    ///
    /// The order is fixed for a release. Skipping jumps by rank, except among classes. The time
    /// budget counts only the time spent in the iterator.
    ///
    /// ```
    /// use nonattack::{Options, Problem, Size};
    ///
    /// let queens = Problem::new("queens".parse()?, "4".parse()?);
    /// let mut placements = queens.placements(Size::Exactly(4), &1.into(), &Options::new())?;
    /// assert_eq!(placements.next().unwrap()?.cells(), [(0, 2), (1, 0), (2, 3), (3, 1)]);
    /// assert!(placements.next().is_none());
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn placements(&self, size: Size, skip: &Count, options: &Options) -> Result<Placements> {
        const WORTH_A_JUMP: u32 = 1000;
        refuse_modulus(options)?;
        let (space, mut monitor) = (Space::new(self, size, options)?, options.monitor()?);
        let (mut rank, mut to_skip) = (UBig::ZERO, skip.0.clone());
        let source = monitor.resume(|run| {
            let ranking = (space.symmetries.is_empty() && to_skip > WORTH_A_JUMP.into())
                .then(|| Ranking::listed(&space));
            let walking = to_skip.to_f64().value() * space.model.len() as f64 / STEPS_A_SECOND;
            match ranking.filter(|ranking| ranking.cost.seconds < walking || walking > 60.0) {
                Some(ranking) => {
                    std::mem::swap(&mut rank, &mut to_skip);
                    ranking.run(&space, run).map(Box::new).map(Source::Ranks)
                }
                None => Backtracking::new(&space, run).map(Box::new).map(Source::Backtracking),
            }
        })?;
        Ok(Placements { space, monitor, source, rank, to_skip })
    }
}

impl Source {
    /// The placement of this rank, which is the next one. It is `Some(None)` if it does not lead its class.
    fn next(&mut self, space: &Space, rank: &UBig, run: Run) -> Result<Option<Option<Placement>>> {
        loop {
            let walker = match self {
                Self::Finished => return Ok(None),
                Self::Ranks(ranks) => {
                    return Ok(ranks
                        .items(rank, run)?
                        .map(|items| space.placement(&ranks.model, &items)));
                }
                Self::Backtracking(walker) => walker,
            };
            match (walker.advance(space.size, run)?, walker.ranking.take()) {
                (Progress::Exhausted, _) => return Ok(None),
                (Progress::Found, ranking) => {
                    walker.ranking = ranking;
                    return Ok(Some(space.placement(&walker.model, &walker.taken)));
                }
                (Progress::OutOfSteps, Some(ranking)) => {
                    *self = Self::Ranks(Box::new(ranking.run(space, run)?))
                }
                (Progress::OutOfSteps, None) => {
                    // Ranking by search would only repeat what backtracking does.
                    walker.ranking = Some(Ranking::listed(space))
                        .filter(|r| r.is_walk() && r.admit(run).is_ok());
                    let steps =
                        |ranking: &Ranking| (ranking.cost.seconds * STEPS_A_SECOND) as u64 + 1;
                    walker.allowance = walker.ranking.as_ref().map_or(u64::MAX / 2, steps);
                }
            }
        }
    }
}

impl Iterator for Placements {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        let Self { space, monitor, source, rank, to_skip } = self;
        let next = monitor.resume(|run| {
            run.check()?;
            while let Some(placement) = source.next(space, rank, run)? {
                *rank += 1u8;
                match placement {
                    Some(placement) if to_skip.is_zero() => return Ok(Some(placement)),
                    Some(_) => *to_skip -= 1u8,
                    None => {}
                }
                run.check()?;
            }
            Ok(None)
        });
        if !matches!(next, Ok(Some(_))) {
            self.source = Source::Finished;
        }
        next.transpose()
    }
}
