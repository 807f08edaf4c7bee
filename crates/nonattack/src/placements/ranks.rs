//! From a rank to a placement, by the sweep's graph or by the search, whichever is cheaper.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::Space;
use crate::error::Result;
use crate::method::choice::admit;
use crate::method::counts::Sizes;
use crate::method::search::Search;
use crate::method::sweep::estimate::{self, Estimate};
use crate::method::sweep::walk::Walk;
use crate::model::Model;
use crate::run::Run;
use crate::run::budget::Cost;

/// The cost of a walk on the graph of these components, in core seconds.
pub fn walk_cost(estimates: &[Estimate]) -> Cost {
    let sum = |of: fn(&Estimate) -> f64| estimates.iter().map(of).sum::<f64>();
    Cost { seconds: 2.0 * sum(|e| e.seconds), bytes: sum(|e| e.graph_bytes) + sum(|e| e.bytes) }
}

/// A way to rank, not yet run. The choice depends on the question alone, never on the budgets.
pub struct Ranking {
    model: Model,
    search: Option<Search>,
    /// In core seconds.
    pub cost: Cost,
}

pub struct Ranks {
    /// Ranks follow the lexicographic order of its items.
    pub model: Model,
    pub total: UBig,
    index: Index,
}

enum Index {
    Walk(Walk),
    Search(Search, FxHashMap<Vec<usize>, u128>),
}

impl Ranking {
    /// With ranks in the order of the listing.
    pub fn listed(space: &Space) -> Self {
        let model = space.model.with_quotas_as_bans();
        let estimate =
            estimate::as_arranged(&model, Space::order(&space.problem), Walk::window(space.size));
        Self::cheaper(space, model, &[estimate])
    }

    /// With ranks in whatever order is cheapest.
    pub fn unordered(space: &Space) -> Self {
        let (model, estimates) = space.arranged_for_sweep(true);
        Self::cheaper(space, model, &estimates)
    }

    fn cheaper(space: &Space, model: Model, estimates: &[Estimate]) -> Self {
        let cost = walk_cost(estimates);
        let size = space
            .size
            .filter(|_| Search::suits(&space.model))
            .map(|size| u64::from(size) + space.model.fixed);
        let search =
            size.map(|size| Search::new(&space.model, Sizes::Range { low: size, high: size }));
        // A search counts again on the way to each placement, so it must win clearly.
        match search.map(|search| (search.estimated_seconds() * 5.0, search)) {
            Some((seconds, search)) if seconds < cost.seconds => Self {
                model: space.model.clone(),
                search: Some(search),
                cost: Cost { seconds, bytes: 0.0 },
            },
            _ => Self { model, search: None, cost },
        }
    }

    pub fn is_walk(&self) -> bool {
        self.search.is_none()
    }

    #[cfg(test)]
    pub fn walking(self, space: &Space) -> Self {
        Self { model: space.model.with_quotas_as_bans(), search: None, ..self }
    }

    pub fn admit(&self, run: Run) -> Result<()> {
        let (name, budget) = (if self.search.is_some() { "search" } else { "sweep" }, run.budget());
        admit(name, budget.shared(self.cost.seconds, self.cost.bytes), &budget, || false)
    }

    pub fn run(self, space: &Space, run: Run) -> Result<Ranks> {
        self.admit(run)?;
        let run = run.sized(self.cost.seconds);
        let (total, index) = match self.search {
            Some(search) => (search.total(run)?, Index::Search(search, FxHashMap::default())),
            None => Walk::new(&self.model, space.size, None, run)
                .map(|walk| (walk.total(), Index::Walk(walk)))?,
        };
        Ok(Ranks {
            total: if self.model.impossible { UBig::ZERO } else { total },
            model: self.model,
            index,
        })
    }
}

impl Ranks {
    /// The items of the placement of this rank, or `None` past the last.
    pub fn items(&mut self, rank: &UBig, run: Run) -> Result<Option<Vec<usize>>> {
        run.check()?;
        match &mut self.index {
            _ if *rank >= self.total => Ok(None),
            Index::Walk(walk) => Ok(walk.unrank(rank.clone())),
            Index::Search(search, known) => {
                search.unrank(rank.try_into().unwrap_or(u128::MAX), known, run)
            }
        }
    }
}
