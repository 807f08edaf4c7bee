//! Any piece on any board: decide the cells in order, and merge pasts that forbid the same future.
//!
//! **Idea.** Three things are kept apart. The [`rule`] says what a choice does to a state. The
//! [`graph`] is the layers of states that it unfolds into. The [`values`] are the counts folded over
//! the graph. Independent components are swept alone and multiplied, each in the order that
//! [`estimate`] finds cheapest.
//!
//! **Limits.** Any problem whose model can be built. A key has as many bits as it needs.
//!
//! **Cost.** Proportional to the states summed over all cells, times the length of a state's counts.
//! Two layers are in memory. States grow exponentially with the width of the board.
//!
//! **Source.** The frontier method: Kawahara, Inoue, Iwashita and Minato, "Frontier-based search for
//! enumerating all constrained subgraphs with compressed representation" (2017).

mod bucket;
mod cycle;
pub mod estimate;
pub mod graph;
pub mod keys;
pub mod links;
mod probe;
mod products;
pub mod rule;
mod segment;
pub mod torus;
pub mod values;
pub mod walk;

use rustc_hash::FxHashMap;

use self::cycle::Cycle;
use self::estimate::{Estimate, Order};
use self::graph::{Layer, Window};
use self::links::{Edges, Links};
use self::rule::Rule;
use self::values::{Fold, Spares, Values};
use super::counts::{Counts, Sizes};
use super::{Job, Task};
use crate::arith::crt::{Crt, check_spare, primes, primes_above};
use crate::arith::modular::Modular;
use crate::error::Result;
use crate::model::Model;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};

/// One component, and how often it occurs.
struct Part {
    model: Model,
    copies: u64,
    estimate: Estimate,
    route: Route,
}

#[derive(Clone, Copy, PartialEq)]
enum Route {
    OneWay,
    /// The edges of a line that repeats are kept, and not found again.
    Cyclic,
    /// Long polynomials are folded from both ends, so that each has half the terms and half the bits.
    BothWays,
    /// Exact counts would not fit the memory, so the sweep is repeated for many primes.
    ByPrimes,
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let whole = task.model()?.with_quotas_as_bans();
    if whole.impossible {
        return Job::new(Cost::default(), |_| Ok(task.sizes.select(0, Vec::new())));
    }
    // An army's sizes are all settled by its bans.
    let is_army = task.problem.pieces.single().is_none();
    let sizes = if is_army { Sizes::Total } else { task.sizes };
    let (fixed, window) = (whole.fixed, Window::new(sizes, whole.fixed));

    let mut distinct: FxHashMap<Model, (usize, u64)> = FxHashMap::default();
    for (index, model) in whole.components().into_iter().enumerate() {
        distinct.entry(model).or_insert((index, 0)).1 += 1;
    }
    let mut distinct: Vec<_> = distinct.into_iter().collect();
    distinct.sort_by_key(|(_, (index, _))| *index);
    let (mut parts, mut cost, mut bits, mut size) = (Vec::new(), Cost::default(), 0.0, 0.0);
    for (model, (_, copies)) in distinct {
        let (route, estimate) = route(&model, window, task.modulus.is_none(), budget);
        let shared = budget.shared(estimate.seconds, estimate.bytes);
        cost = cost
            + if estimate.most_states < 5e3 {
                Cost { seconds: estimate.seconds, ..shared }
            } else {
                shared
            };
        (bits, size) = (bits + estimate.bits * copies as f64, size + estimate.size * copies as f64);
        parts.push(Part { model, copies, estimate, route });
    }
    if parts.iter().map(|part| part.copies).sum::<u64>() > 1 {
        let length = sizes.of_parts().length(size as u64);
        cost = cost
            + budget.shared(
                length * length / 2.0 * task.multiplication(bits / 2.0),
                3.0 * length * bits / 8.0,
            );
    }

    Job::new(cost + task.answer(size as u64, bits), move |run| {
        let all: f64 = parts.iter().map(|part| part.estimate.seconds).sum();
        let mut factors = vec![(Counts::single(fixed, sizes), 1)];
        for part in &parts {
            let (model, run) = (
                arranged(&part.model, part.estimate.order, run),
                run.part(part.estimate.seconds / all),
            );
            let counts = match part.route {
                Route::OneWay => count(&model, window, task.modulus, run),
                Route::Cyclic => count_cyclic(&model, window, task.modulus, run),
                Route::BothWays => count_both_ways(&model, window, task.modulus, run),
                Route::ByPrimes => count_by_primes(&model, window, run),
            };
            factors.push((counts?, part.copies));
        }
        let counts = Counts::product(factors, sizes, task.modulus, run)?;
        Ok(if is_army {
            task.sizes.select(task.problem.pieces.army_size().unwrap_or(0), counts.values)
        } else {
            counts
        })
    })
}

/// The quickest route that fits the memory, or else the most frugal.
fn route(model: &Model, window: Window, is_exact: bool, budget: &Budget) -> (Route, Estimate) {
    let estimate =
        estimate::cheapest(model, window, is_exact, budget.rival * budget.threads as f64);
    let fits = |cost: &Cost| budget.holds(cost.bytes * 1.3);
    let one_way = Cost { seconds: estimate.seconds, bytes: estimate.bytes };
    let cyclic =
        Some(&estimate).filter(|_| one_way.seconds > 2e-3 && fits(&one_way)).and_then(|estimate| {
            estimate.cyclic(&model.sorted_by_key(|item| estimate.order.key(item)), window)
        });
    let routes = [
        (Route::OneWay, Some(one_way)),
        (Route::Cyclic, cyclic),
        (Route::BothWays, estimate.both_ways),
    ];
    let fitting = routes.into_iter().filter_map(|(route, cost)| Some((route, cost.filter(fits)?)));
    match fitting.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds)) {
        Some((route, Cost { seconds, bytes })) => (route, Estimate { seconds, bytes, ..estimate }),
        None if is_exact && estimate.bits > 100.0 => {
            let each = estimate::in_order(model, estimate.order, window, false);
            let seconds = each.seconds * (model.len() as f64 / 31.0 + 2.0);
            (Route::ByPrimes, Estimate { seconds, bits: estimate.bits, ..each })
        }
        None => (Route::OneWay, estimate),
    }
}

/// A second run sweeps the other way.
fn arranged(model: &Model, order: Order, run: Run) -> Model {
    let direction = if run.second { -1 } else { 1 };
    model.sorted_by_key(|item| {
        let (line, place) = order.key(item);
        (line * direction, place * direction)
    })
}

pub fn rule(model: &Model, run: Run) -> Result<Rule> {
    Rule::new(model, |bytes| run.reserve(bytes).and_then(|()| run.check()))
}

/// Sweeps on to the step `end`.
pub fn sweep_to(
    mut layer: Layer<Values>,
    rule: &Rule,
    end: usize,
    modulus: Option<Modular>,
    run: Run,
) -> Result<Layer<Values>> {
    let mut spares = Spares::default();
    while layer.position < end && !layer.blocks.is_empty() {
        let fold = Fold::new(&layer.blocks, modulus, &spares, run.isa);
        let next = layer.next(rule, end, run, |arrivals| fold.carry(arrivals))?;
        spares = Spares::of(std::mem::replace(&mut layer, next).blocks);
    }
    Ok(layer)
}

/// The counts for the model's items, in their order. Its fixed pieces are left out.
fn count(model: &Model, window: Window, modulus: Option<Modular>, run: Run) -> Result<Counts> {
    let rule = rule(model, run)?;
    let start = Layer::start(&rule, window, Values::one(modulus));
    Ok(sweep_to(start, &rule, model.len(), modulus, run)?.result())
}

/// [`count`], with more memory and less time if the model has a cycle.
fn count_cyclic(
    model: &Model,
    window: Window,
    modulus: Option<Modular>,
    run: Run,
) -> Result<Counts> {
    match Cycle::find(model, window) {
        Some(cycle) => Ok(cycle.sweep(model, window, modulus, run)?.result()),
        None => count(model, window, modulus, run),
    }
}

/// [`count`] for a window of sizes: forwards to the middle, and backwards over the stored rest.
fn count_both_ways(
    model: &Model,
    window: Window,
    modulus: Option<Modular>,
    run: Run,
) -> Result<Counts> {
    let rule = rule(model, run)?;
    let middle = sweep_to(
        Layer::start(&rule, window, Values::one(modulus)),
        &rule,
        model.len() / 2,
        modulus,
        run.part(0.8),
    )?;
    let mut links = Links::unfold(middle.carrying(Edges::default), &rule, run.part(0.5))?;
    let (mut completions, mut spares) = (links.completions_of_last(modulus), Spares::default());
    for layer in (0..links.len()).rev() {
        let earlier =
            links.step_back(layer, &completions, None, modulus, &spares, run.part(0.3))?;
        spares = Spares::of(std::mem::replace(&mut completions, earlier));
        links.forget_after(layer);
    }
    drop(spares);
    products::join(&middle, &links, &completions, run.part(0.2))
}

/// [`count`], exactly, in the memory of one limb a count. There are at most `2^items` placements.
fn count_by_primes(model: &Model, window: Window, run: Run) -> Result<Counts> {
    let mut source = primes(2);
    let chosen = primes_above(&(dashu_int::UBig::ONE << model.len()), &mut source);
    let (crt, spare) = (Crt::new(&chosen), source.next().expect("there are more primes"));
    let run = run.part(1.0 / (chosen.len() + 1) as f64);
    let residues: Vec<Counts> = chosen
        .iter()
        .map(|&prime| count(model, window, Some(prime), run))
        .collect::<Result<_>>()?;
    let mut counts = count(model, window, Some(spare), run)?;
    for (index, value) in counts.values.iter_mut().enumerate() {
        let exact = crt.combine(
            residues
                .iter()
                .zip(&chosen)
                .map(|(counts, prime)| prime.reduce_big(&counts.values[index])),
        );
        check_spare(spare.reduce_big(&exact), spare.reduce_big(value))?;
        *value = exact;
    }
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::method::tests::{for_seeds, pick, random_problem};
    use crate::problem::Symmetry;
    use crate::run::Monitor;

    #[test]
    fn every_route_gives_the_same_counts() {
        let monitor = Monitor::unlimited(2);
        let check = |model: &Model, window| {
            let trimmed = |counts: Result<Counts>| {
                let counts = counts.unwrap();
                (0..=model.len() as u64).map(|size| counts.get(size)).collect::<Vec<_>>()
            };
            let expected = trimmed(count(model, window, None, monitor.run()));
            assert_eq!(trimmed(count_cyclic(model, window, None, monitor.run())), expected);
            assert_eq!(trimmed(count_both_ways(model, window, None, monitor.run())), expected);
            assert_eq!(trimmed(count_by_primes(model, window, monitor.run())), expected);
        };
        for_seeds(150, |random| {
            let model = Model::new(&random_problem(random, 20), Symmetry::IDENTITY);
            check(&model, Window::UpTo(pick(random, &[0, 2, 5, 100])));
        });
        let cycles = std::cell::Cell::new(0);
        for_seeds(150, |random| {
            let problem = random_problem(random, 16);
            let sides = [random.u64(12..30), random.u64(1..4)];
            let model = Model::new(&problem.resized(sides).unwrap(), Symmetry::IDENTITY);
            let window = pick(random, &[Window::Total, Window::Top(2), Window::UpTo(1000)]);
            if Cycle::find(&model, window).is_some()
                && estimate::cheapest(&model, window, true, f64::INFINITY).seconds < 0.05
            {
                let counts =
                    [count, count_cyclic].map(|count| count(&model, window, None, monitor.run()));
                assert_eq!(counts[0], counts[1], "{problem:?} {sides:?}");
                cycles.set(cycles.get() + 1);
            }
        });
        assert!(cycles.get() > 20);
        // Many blocks in a layer, and several limbs in a count.
        let knights = crate::Problem::new("knights".parse().unwrap(), "36x8".parse().unwrap());
        check(&Model::new(&knights, Symmetry::IDENTITY), Window::UpTo(1000));
    }
}
