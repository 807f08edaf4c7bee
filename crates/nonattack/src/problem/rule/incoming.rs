//! The number of pieces that attack a cell, as a condition on items.
//!
//! In general each possible attacker is one event: it stands there, and a path from it is open. Like
//! pieces that hit the first in their way need far less. The nearest piece on a ray attacks, so a ray
//! gives one attacker if any of its cells is taken.

use crate::error::Result;
use crate::model::condition::{Condition, sort_and_dedup};
use crate::model::numbers::Numbers;
use crate::problem::items::Items;
use crate::problem::piece::{Attack, Piece};
use crate::problem::pieces::Kind;
use crate::problem::route::{Path, Route};
use crate::run::Run;

pub struct Incoming<'a> {
    items: &'a Items<'a>,
    /// How many attackers would be illegal.
    illegal: Numbers,
}

impl<'a> Incoming<'a> {
    pub fn new(items: &'a Items<'a>, allowed: &Numbers) -> Self {
        Self { items, illegal: allowed.complement() }
    }

    /// That `target` has an illegal number of attackers, among the kinds that count.
    pub fn is_illegal(
        &self,
        target: usize,
        counts: impl Fn(&Kind) -> bool,
        run: Run,
    ) -> Result<Condition> {
        run.check()?;
        let like = self.items.pieces.single().filter(|piece| piece.is_pairwise());
        let events = like.and_then(|piece| self.by_rays(target, piece));
        let events = events.unwrap_or_else(|| self.by_attackers(target, counts));
        Ok(Condition::counting(self.illegal.clone(), Vec::new(), events))
    }

    /// The items of which one must be taken, if that is all that `target` needs.
    pub fn one_needed(&self, target: usize) -> Option<Vec<u32>> {
        let piece = self.items.pieces.single().filter(|piece| piece.is_pairwise())?;
        let ray = |attack: &Attack| self.items.grid.targets(target, attack.reversed());
        let origins = piece.attacks().iter().flat_map(ray);
        (self.illegal.greatest() == Some(0)).then(|| self.items.pieces_on(origins))
    }

    /// `None` if two rays meet, so that one attacker could be counted twice.
    fn by_rays(&self, target: usize, piece: &Piece) -> Option<Vec<Condition>> {
        let ray = |attack: &Attack| {
            self.items.pieces_on(self.items.grid.targets(target, attack.reversed()))
        };
        let rays: Vec<Vec<u32>> = piece.attacks().iter().map(ray).collect();
        let mut all = rays.concat();
        sort_and_dedup(&mut all);
        let some_taken = |ray: &Vec<u32>| Condition::all_empty(ray).negated();
        if self.illegal.is_all_or_nothing() {
            return Some(vec![some_taken(&all)]);
        }
        (all.len() == rays.iter().map(Vec::len).sum())
            .then(|| rays.iter().map(some_taken).collect())
    }

    fn by_attackers(&self, target: usize, counts: impl Fn(&Kind) -> bool) -> Vec<Condition> {
        let (grid, mut found) = (&self.items.grid, Vec::<(u32, Path)>::new());
        for (index, kind) in
            self.items.pieces.kinds.iter().enumerate().filter(|(_, kind)| counts(kind))
        {
            for &attack in kind.piece.attacks() {
                for Route { target: origin, path } in grid.routes_to(target, attack) {
                    found.extend(self.items.of_kind(origin, index).map(|item| (item, path)));
                }
            }
        }
        sort_and_dedup(&mut found);
        let event = |routes: &[(u32, Path)]| {
            let open =
                Condition::any_of(routes.iter().map(|(_, path)| self.items.open(path)).collect());
            Condition { taken: vec![routes[0].0], ..open }
        };
        found.chunk_by(|a, b| a.0 == b.0).map(event).collect()
    }
}
