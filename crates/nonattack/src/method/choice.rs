//! Choosing the method for one task, and a second one to check it.

use crate::arith::modular::Modular;
use crate::error::{Error, Result};
use crate::method::{Job, LARGEST_MODEL, METHODS, Method, Planning, Task};
use crate::model::Model;
use crate::run::budget::{Budget, Cost, show_bytes, show_seconds};

pub struct Candidate<'a> {
    pub method: &'static Method,
    pub job: Job<'a>,
}

/// The methods that apply, cheapest first. Unless `all` is set, it stops looking once the best so
/// far is quicker than looking further.
pub fn candidates<'a>(task: &'a Task, budget: &Budget, all: bool) -> Vec<Candidate<'a>> {
    let model_seconds = 2e-4 + Model::estimated_size(&task.problem) * 1e-7;
    let (mut found, mut best) = (Vec::new(), f64::INFINITY);
    for method in METHODS {
        let planning_seconds = match method.planning {
            Planning::Instant => 1e-5,
            Planning::Brief => 5e-4,
            Planning::OnModel => model_seconds,
        };
        if all || best > planning_seconds {
            let rival = if all { f64::INFINITY } else { best };
            let Some(job) = (method.plan)(task, &Budget { rival, ..*budget }) else { continue };
            best = if budget.allows(job.cost) { best.min(job.cost.seconds) } else { best };
            found.push(Candidate { method, job });
        }
    }
    found.sort_by(|a, b| a.job.cost.seconds.total_cmp(&b.job.cost.seconds));
    found
}

/// The forced method, or else the cheapest that fits, or else the cheapest.
pub fn choose<'a>(
    task: &'a Task,
    budget: &Budget,
    forced: Option<&'static Method>,
) -> Result<Candidate<'a>> {
    if let Some(method) = forced {
        return (method.plan)(task, budget).map(|job| Candidate { method, job }).ok_or_else(|| {
            let names: Vec<&str> =
                candidates(task, budget, true).iter().map(|c| c.method.name).collect();
            let others = format!(
                "the method {} does not apply here; these do: {}",
                method.name,
                names.join(", ")
            );
            if names.is_empty() { out_of_reach() } else { Error::input(others) }
        });
    }
    let mut found = candidates(task, budget, false);
    let fitting = found.iter().position(|candidate| budget.allows(candidate.job.cost));
    (!found.is_empty()).then(|| found.swap_remove(fitting.unwrap_or(0))).ok_or_else(out_of_reach)
}

/// An independent method to check `first`, or `None` to run `first` again the other way.
pub fn checker<'a>(
    task: &'a Task,
    budget: &Budget,
    first: &Candidate,
) -> Result<Option<Candidate<'a>>> {
    let is_independent =
        |other: &Candidate| other.method.core != first.method.core && budget.allows(other.job.cost);
    let other = candidates(task, budget, true).into_iter().find(is_independent);
    if first.method.has_second_way {
        return Ok(
            other.filter(|other| other.job.cost.seconds < 60.0 + 30.0 * first.job.cost.seconds)
        );
    }
    other.map(Some).ok_or_else(|| {
        Error::too_big("no second method fits the budgets; raise them, or drop --verify")
    })
}

pub fn out_of_reach() -> Error {
    Error::too_big(format!(
        "no formula covers this, and the board is over the general methods' limit of {} million cells and attacks; \
         try a smaller board",
        LARGEST_MODEL / 1e6
    ))
}

/// Whether an exact task would fit the budget modulo a prime, as far as that is quick to tell.
pub fn fits_with_modulus(task: &Task, budget: &Budget) -> bool {
    let prime = Some(Modular::new(998_244_353));
    let reduced = Task::new(task.problem.clone(), task.symmetry, task.sizes, prime);
    let mut quick = METHODS.iter().filter(|method| method.planning != Planning::OnModel);
    task.modulus.is_none()
        && quick.any(|m| (m.plan)(&reduced, budget).is_some_and(|job| budget.allows(job.cost)))
}

/// Fails, with what to change, unless the work fits the budget.
pub fn admit(
    name: &str,
    cost: Cost,
    budget: &Budget,
    modulus_helps: impl Fn() -> bool,
) -> Result<()> {
    if budget.allows(cost) {
        return Ok(());
    }
    let (mut limits, mut mends) = (Vec::new(), Vec::new());
    if !budget.allows(Cost { bytes: 0.0, ..cost }) {
        limits.push(budget.time.map_or("any".into(), |time| show_seconds(time.as_secs_f64())));
        mends.extend((cost.seconds < 1e9).then_some("a higher --max-time"));
    }
    if !budget.holds(cost.bytes) {
        limits.push(show_bytes(budget.bytes()));
        mends.extend((cost.bytes < 1e14).then_some("a higher --memory"));
    }
    mends.extend(modulus_helps().then_some("--mod"));
    mends.push("a smaller board");
    Err(Error::too_big(format!(
        "too big: the method {name} would need {} and {}, but the budget is {}; try {}",
        show_seconds(cost.seconds),
        show_bytes(cost.bytes),
        limits.join(" and "),
        mends.join(", or ")
    )))
}
