//! Each empty open cell is attacked by so many pieces.

use super::incoming::Incoming;
use crate::error::Result;
use crate::model::Model;
use crate::model::condition::{Condition, sort_and_dedup};
use crate::model::numbers::Numbers;
use crate::problem::board::Cell;
use crate::problem::items::Items;
use crate::problem::position::Position;
use crate::run::Run;

pub fn holds(numbers: &Numbers, position: Position) -> bool {
    let attackers = position.attackers_among(position.guards());
    let mut empty =
        position.grid.cells_of(Cell::Open).filter(|&cell| position.board[cell].is_none());
    empty.all(|cell| numbers.contains(attackers[cell]))
}

/// With `pieces_too`, each piece needs the same, so that no ban speaks of its own cell. That is only
/// for like pieces.
pub fn encode(
    numbers: &Numbers,
    pieces_too: bool,
    items: &Items,
    model: &mut Model,
    run: Run,
) -> Result<()> {
    let incoming = Incoming::new(items, numbers);
    let given = items.grid.cells_of(Cell::Given).filter(|_| pieces_too);
    for cell in items.grid.cells_of(Cell::Open).chain(given) {
        let own = items.on(cell).filter(|_| !pieces_too);
        if let Some(mut empty) = incoming.one_needed(cell) {
            empty.extend(own);
            sort_and_dedup(&mut empty);
            model.bans.push(Condition { empty, ..Condition::default() });
            run.aside().step(model.bans.len() as u64, u64::MAX)?;
            continue;
        }
        let is_illegal = incoming.is_illegal(cell, |_| true, run)?;
        model.bans.extend(Condition { empty: own.collect(), ..is_illegal }.simplified());
    }
    Ok(())
}
