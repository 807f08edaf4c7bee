//! The ways to count. Each says whether it applies to a task, what it will cost, and runs.

pub mod bishops;
pub mod brute;
mod cannons;
pub mod choice;
pub mod clusters;
pub mod counts;
mod ferrers;
pub mod fibonacci;
mod pigeonhole;
mod queens;
mod rooks;
pub mod search;
pub mod strip;
pub mod sweep;
#[cfg(test)]
pub mod tests;
pub mod textbook;

use std::sync::OnceLock;

use self::Planning::{Brief, OnModel};
use self::counts::{Counts, Sizes};
use crate::arith::modular::Modular;
use crate::error::Result;
use crate::model::Model;
use crate::problem::{Problem, Symmetry};
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

type Planner = for<'a> fn(&'a Task, &Budget) -> Option<Job<'a>>;

/// How long a method takes to estimate its cost.
#[derive(Clone, Copy, PartialEq)]
pub enum Planning {
    Instant,
    /// It looks at a small board.
    Brief,
    /// It builds the task's [`Model`].
    OnModel,
}

#[derive(Clone, Copy)]
pub struct Method {
    pub name: &'static str,
    pub plan: Planner,
    /// Methods that share their core do not check each other.
    pub core: &'static str,
    pub planning: Planning,
    /// It heeds [`Run::second`].
    pub has_second_way: bool,
}

impl Method {
    const fn new(name: &'static str, plan: Planner) -> Self {
        Self { name, plan, core: name, planning: Planning::Instant, has_second_way: false }
    }

    const fn sharing(self, core: &'static str) -> Self {
        Self { core, ..self }
    }

    const fn planned(self, planning: Planning) -> Self {
        Self { planning, ..self }
    }

    const fn two_ways(self) -> Self {
        Self { has_second_way: true, ..self }
    }
}

/// Those that are quickest to plan come first.
pub const METHODS: &[Method] = &[
    Method::new("pigeonhole", pigeonhole::plan),
    Method::new("fibonacci", fibonacci::plan).two_ways(),
    Method::new("convolution", bishops::plan).two_ways(),
    Method::new("paths", cannons::plan).two_ways(),
    Method::new("binomials", rooks::plan),
    Method::new("row-masks", textbook::row_masks::plan),
    Method::new("diagonals", textbook::diagonals::plan),
    Method::new("columns", textbook::columns::plan),
    Method::new("ferrers", ferrers::plan).sharing("diagonals"),
    Method::new("brute", brute::plan),
    Method::new("clusters", clusters::plan).planned(Brief).two_ways(),
    Method::new("recurrence", strip::plan).planned(Brief).two_ways(),
    Method::new("queens", queens::plan).planned(OnModel).two_ways(),
    Method::new("search", search::plan).planned(OnModel).two_ways(),
    Method::new("sweep", sweep::plan).planned(OnModel).two_ways(),
    Method::new("torus", sweep::torus::plan).planned(OnModel).two_ways().sharing("sweep"),
];

/// The largest model that is built, in words.
pub const LARGEST_MODEL: f64 = 1.2e7;

/// To count, by size, the placements that one symmetry keeps.
pub struct Task {
    pub problem: Problem,
    pub symmetry: Symmetry,
    pub sizes: Sizes,
    pub modulus: Option<Modular>,
    model: OnceLock<Model>,
}

impl Task {
    pub fn new(
        problem: Problem,
        symmetry: Symmetry,
        sizes: Sizes,
        modulus: Option<Modular>,
    ) -> Self {
        Self { problem, symmetry, sizes, modulus, model: OnceLock::new() }
    }

    /// The model, unless it is too big to build.
    pub fn model(&self) -> Option<&Model> {
        let fits = Model::estimated_size(&self.problem) <= LARGEST_MODEL;
        fits.then(|| self.model.get_or_init(|| Model::new(&self.problem, self.symmetry)))
    }

    /// The problem, if every placement counts, symmetric or not.
    fn whole(&self) -> Option<&Problem> {
        (self.symmetry == Symmetry::IDENTITY).then_some(&self.problem)
    }

    fn rectangle_of(&self, notation: &str) -> Option<(u64, u64)> {
        self.whole()?.rectangle_of(notation)
    }

    /// The cost of adding a small multiple of a count of this many bits, and of holding one.
    pub fn arithmetic(modulus: Option<Modular>, bits: f64) -> Cost {
        match modulus {
            Some(_) => Cost { seconds: 3e-9, bytes: 8.0 },
            None => Cost { seconds: 2e-8 + bits / 64.0 * 1.1e-9, bytes: 48.0 + bits / 7.0 },
        }
    }

    /// The seconds for the product of two counts of this many bits.
    fn multiplication(&self, bits: f64) -> f64 {
        let words = bits / 64.0;
        if self.modulus.is_some() {
            4e-9
        } else {
            4e-8 + (words * words * 7e-10).min(words.powf(1.4) * 1.2e-8)
        }
    }

    /// The cost of holding and printing the answer, if at most `most` pieces fit.
    fn answer(&self, most: u64, bits: f64) -> Cost {
        let length = self.sizes.length(most);
        let bytes = if self.modulus.is_some() { 0.0 } else { bits / 8.0 };
        Cost {
            seconds: length * 2.0 * self.multiplication(bits),
            bytes: length * (80.0 + bytes) + 12.0 * bytes,
        }
    }
}

type Work<'a> = Box<dyn Fn(Run) -> Result<Counts> + Send + Sync + 'a>;

/// A method, ready to run on a task.
pub struct Job<'a> {
    pub cost: Cost,
    work: Work<'a>,
    /// The work makes one call of [`Run::units`].
    is_divided: bool,
}

impl<'a> Job<'a> {
    fn new(cost: Cost, work: impl Fn(Run) -> Result<Counts> + Send + Sync + 'a) -> Option<Self> {
        let sane = |x: f64| if x.is_nan() { f64::INFINITY } else { x };
        Some(Self {
            cost: Cost { seconds: sane(cost.seconds), bytes: sane(cost.bytes) },
            work: Box::new(work),
            is_divided: false,
        })
    }

    fn divided(
        cost: Cost,
        work: impl Fn(Run) -> Result<Counts> + Send + Sync + 'a,
    ) -> Option<Self> {
        Self::new(cost, work).map(|job| Self { is_divided: true, ..job })
    }

    /// Work that is not divided is one unit.
    pub fn run(&self, run: Run) -> Result<Counts> {
        let run = run.sized(self.cost.seconds);
        if self.is_divided || run.stage.is_none() {
            return (self.work)(run);
        }
        let unit = |(): &mut (), (): &(), run: Run| (self.work)(run).map(Counts::packed);
        Ok(Counts::unpacked(run.units(&[()], |()| "all".into(), 1, || (), unit)?.concat()))
    }
}
