//! From pieces on a board to a [`Model`].

use super::axis::Axis;
use super::board::{Cell, MOST_MAP_CELLS};
use super::items::Items;
use super::model_size::{BYTES_A_WORD, MOST_WORDS};
use super::rule::{Rule, attackers, clues, cover, maximal, peace};
use super::{Problem, Symmetry};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::model::condition::Fate;
use crate::model::sets::DisjointSets;
use crate::run::{Lease, Run};

impl Problem {
    /// The model of the placements that `symmetry` keeps, with its items in reading order. Its
    /// memory is on the run's account from before it is built.
    pub(crate) fn encode(&self, symmetry: Symmetry, run: Run) -> Result<(Model, Lease)> {
        if self.unmatched_totals().is_some() {
            return Ok((Model { impossible: true, ..Model::default() }, run.keep(0)?));
        }
        let (items, mut model, lease) = self.encode_rules(self.asks_all_cells_alike(), run)?;
        let fates = merge_orbits(&items, &mut model, symmetry);
        let model = model.into_substituted(&fates);
        run.check().map(|()| (model, lease))
    }

    /// The model in which each ban speaks of its own neighbourhood: no item is dropped, so nothing
    /// that follows from an edge spreads inwards. There must be no given piece.
    pub(crate) fn encode_locally(&self, run: Run) -> Result<(Model, Lease)> {
        // A cell at the edge that has no attacker must not make the whole model impossible.
        let (_, model, lease) = self.encode_rules(false, run)?;
        Ok((model.tidied(), lease))
    }

    /// Whether a cell needs the same attackers with a piece as without, as in total domination. One
    /// ban then serves for both, and the colours of wazirs or knights become components.
    fn asks_all_cells_alike(&self) -> bool {
        let has_twin = |rule: &Rule| match rule {
            Rule::Cover(numbers) => self.rules.contains(&Rule::Attackers(numbers.clone())),
            _ => false,
        };
        self.pieces.single().is_some() && self.rules.iter().any(has_twin)
    }

    fn encode_rules(&self, cells_alike: bool, run: Run) -> Result<(Items<'_>, Model, Lease)> {
        let Self { pieces: _, board, wrap: _, classes: _, rules } = self;
        let words = self.model_words();
        if words > MOST_WORDS || board.area() > MOST_MAP_CELLS as f64 {
            return Err(Error::too_big(format!(
                "no formula covers this, and the board is over the general methods' limit of {} million cells and \
                 attacks; try a smaller board",
                MOST_WORDS / 1e6
            )));
        }
        let lease = run.keep((words * BYTES_A_WORD) as u64)?;
        let items = Items::new(self);
        let mut model = items.bare_model();
        if !Rule::allow_attacks(rules) {
            peace::encode(&items, &mut model, run)?;
        }
        for rule in rules {
            match rule {
                Rule::Rows(quotas) => quotas.encode(Axis::Down, &items, &mut model),
                Rule::Columns(quotas) => quotas.encode(Axis::Across, &items, &mut model),
                Rule::Regions(regions, numbers) => regions.encode(numbers, &items, &mut model),
                Rule::Clues(clues) => clues::encode(clues, &items, &mut model),
                Rule::Attackers(_) if cells_alike => {}
                Rule::Attackers(numbers) => attackers::encode(numbers, &items, &mut model, run)?,
                Rule::Cover(numbers) => {
                    cover::encode(numbers, cells_alike, &items, &mut model, run)?
                }
                Rule::Maximal => maximal::encode(&items, &mut model, run)?,
            }
        }
        Ok((items, model, lease))
    }
}

/// The fates that take the given pieces and make one item of each orbit of the others.
fn merge_orbits(items: &Items, model: &mut Model, symmetry: Symmetry) -> Vec<Fate> {
    let (grid, mut orbits) = (&items.grid, DisjointSets::new(model.len()));
    for cell in grid.standing_room() {
        for (item, image) in items.on(cell).zip(items.on(grid.image(cell, symmetry))) {
            orbits.join(item as usize, image as usize);
        }
    }
    let (orbits, count) = orbits.labels();
    // An orbit stands at its first item. On a wide board that would leave a long thin half, so
    // there it is moved to the orbit's leftmost cell.
    let is_wide = grid.columns > grid.rows;
    let (mut firsts, mut numbers) = (vec![None; count], 0..);
    let mut fates = Vec::with_capacity(model.len());
    for cell in grid.standing_room() {
        for item in items.on(cell).map(|item| item as usize) {
            if grid.cells[cell] == Cell::Given {
                fates.push(Fate::Taken);
                continue;
            }
            let (first, number) = *firsts[orbits[item]]
                .get_or_insert_with(|| (item, numbers.next().unwrap_or_default()));
            if is_wide && model.items[item].column < model.items[first].column {
                model.items[first] = model.items[item];
            }
            fates.push(Fate::Item(number));
        }
    }
    fates
}
