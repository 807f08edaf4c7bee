//! No piece is attacked: what holds unless a rule says how many attackers a piece has.

use crate::error::Result;
use crate::model::Model;
use crate::model::condition::Condition;
use crate::problem::items::Items;
use crate::problem::piece::{Attack, Gait};
use crate::problem::pieces::{Kind, Pieces};
use crate::problem::route::Route;
use crate::run::Run;

const CELLS_BETWEEN_CHECKS: usize = 16;

/// Whether attacker and victim may not share the ray, whatever stands between. That is so if anything
/// there is attacked itself, or carries the attack on.
pub fn is_pairwise(pieces: &Pieces, attacker: &Kind, attack: Attack) -> bool {
    let carries_on = |own: &Attack| {
        (own.gait, own.step) == (attack.gait, attack.step) && own.range >= attack.range
    };
    let is_no_shield = |kind: &Kind| {
        pieces.are_hostile(attacker, kind) || kind.piece.attacks().iter().any(carries_on)
    };
    attack.gait == Gait::Direct && (attack.range == 1 || pieces.kinds.iter().all(is_no_shield))
}

pub fn encode(items: &Items, model: &mut Model, run: Run) -> Result<()> {
    let normal_form = items.pieces.single().map(|piece| piece.normal_form());
    for (index, cell) in items.grid.standing_room().enumerate() {
        for (item, kind) in items.with_kinds(cell) {
            for &attack in normal_form.as_ref().unwrap_or(&kind.piece).attacks() {
                forbid(items, model, cell, (item, kind), attack);
            }
        }
        if index % CELLS_BETWEEN_CHECKS == 0 {
            run.check()?;
        }
    }
    Ok(())
}

/// Forbids all that one attack of the piece on `origin` could hit.
fn forbid(
    items: &Items,
    model: &mut Model,
    origin: usize,
    (attacker, kind): (u32, &Kind),
    attack: Attack,
) {
    let is_hostile = |other: &Kind| items.pieces.are_hostile(kind, other);
    let victims = |target: usize| items.with_kinds(target).filter(|(_, other)| is_hostile(other));
    if is_pairwise(items.pieces, kind, attack) {
        let victims = items.grid.targets(origin, attack).flat_map(victims);
        return victims.for_each(|(victim, _)| model.add_conflict(attacker, victim));
    }
    for Route { target, path } in items.grid.routes(origin, attack, true) {
        for (victim, _) in victims(target) {
            let open = match attack.gait {
                // An enemy in the way would be hit in its turn.
                Gait::Direct => Condition::all_empty(
                    &items.select(path.clear.iter().copied(), |other| !is_hostile(other)),
                ),
                Gait::Hop | Gait::Grasshop | Gait::Lame => items.open(&path),
            };
            model.bans.push(Condition { taken: vec![attacker, victim], ..open });
        }
    }
}
