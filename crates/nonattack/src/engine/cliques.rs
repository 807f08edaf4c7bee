//! A model's items parted into cliques, and the model that counts what a placement loses against them.
//!
//! A clique holds at most one piece, so the cliques' heaviest items together bound a placement's size.
//! What a placement falls short by is its *loss*. In the model of losses, each clique takes exactly one
//! of its items or a vacancy, and each of those weighs what it loses. Nearly full placements are then
//! the lightest, and a sweep for few pieces drops all the others early.

use crate::model::condition::{Condition, Fate};
use crate::model::{Item, Model};

pub struct Cliques<'a> {
    model: &'a Model,
    members: Vec<Vec<u32>>,
    of_item: Vec<usize>,
}

impl<'a> Cliques<'a> {
    /// The better of two greedy partitions: one from the first item, and one from the last.
    pub fn new(model: &'a Model) -> Self {
        let [forwards, backwards] =
            [false, true].map(|is_reversed| Self::greedy(model, is_reversed));
        if backwards.capacity() < forwards.capacity() { backwards } else { forwards }
    }

    fn greedy(model: &'a Model, is_reversed: bool) -> Self {
        let (mut members, mut of_item) = (Vec::new(), vec![usize::MAX; model.len()]);
        let in_turn = |items: &mut Vec<u32>| {
            if is_reversed { items.pop() } else { (!items.is_empty()).then(|| items.remove(0)) }
        };
        for index in 0..model.len() {
            let first = if is_reversed { model.len() - 1 - index } else { index };
            let (mut clique, mut candidates) = (Vec::new(), model.conflicts[first].clone());
            let mut next = (of_item[first] == usize::MAX).then_some(first as u32);
            while let Some(item) = next {
                of_item[item as usize] = members.len();
                clique.push(item);
                let conflicts = &model.conflicts[item as usize];
                candidates.retain(|other| {
                    of_item[*other as usize] == usize::MAX && conflicts.binary_search(other).is_ok()
                });
                next = in_turn(&mut candidates);
            }
            members.extend((!clique.is_empty()).then_some(clique));
        }
        members.iter_mut().for_each(|clique| clique.sort_unstable());
        Self { model, members, of_item }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    fn heaviest(&self, clique: &[u32]) -> u8 {
        clique.iter().map(|&item| self.model.items[item as usize].weight).max().unwrap_or(0)
    }

    /// No placement has more pieces, the fixed ones included.
    pub fn capacity(&self) -> u64 {
        self.model.fixed
            + self.members.iter().map(|clique| u64::from(self.heaviest(clique))).sum::<u64>()
    }

    /// The model whose sizes are losses. It is right for those up to `slack`.
    pub fn losses(&self, slack: u64) -> Model {
        let mut model = Model { fixed: 0, ..self.model.clone() };
        let (mut is_live, mut can_be_vacant) = (vec![true; model.len()], Vec::new());
        for clique in &self.members {
            let (heaviest, first) = (self.heaviest(clique), model.items[clique[0] as usize]);
            // A clique's items stand in one place, so that every order keeps them together.
            for &item in clique {
                let item = item as usize;
                model.items[item] = Item { weight: heaviest - model.items[item].weight, ..first };
                is_live[item] = u64::from(model.items[item].weight) <= slack;
            }
            let mut choices = clique.clone();
            can_be_vacant.push(u64::from(heaviest) <= slack);
            if u64::from(heaviest) <= slack {
                let vacancy = model.len() as u32;
                model.items.push(Item { weight: heaviest, ..first });
                model.conflicts.push(Vec::new());
                clique.iter().for_each(|&item| model.add_conflict(item, vacancy));
                choices.push(vacancy);
            }
            model.bans.push(Condition::all_empty(&choices));
        }
        self.drop_spoilers(&mut is_live, &can_be_vacant);
        is_live.resize(model.len(), true);
        let mut order: Vec<usize> = (0..model.len()).filter(|&item| is_live[item]).collect();
        order.sort_by_key(|&item| (model.items[item].row, model.items[item].column));
        let mut fates = vec![Fate::Empty; model.len()];
        (0..).zip(order).for_each(|(position, item)| fates[item] = Fate::Item(position));
        model.into_substituted(&fates)
    }

    /// Drops every item that conflicts with all that is left of a clique which must be filled.
    fn drop_spoilers(&self, is_live: &mut [bool], can_be_vacant: &[bool]) {
        let mut pending: Vec<usize> = (0..self.len()).collect();
        while let Some(clique) = pending.pop() {
            let live: Vec<u32> = self.members[clique]
                .iter()
                .copied()
                .filter(|&item| is_live[item as usize])
                .collect();
            let Some(&first) = live.first().filter(|_| !can_be_vacant[clique]) else { continue };
            for &other in &self.model.conflicts[first as usize] {
                let conflicts = &self.model.conflicts[other as usize];
                if is_live[other as usize]
                    && live.iter().all(|item| conflicts.binary_search(item).is_ok())
                {
                    is_live[other as usize] = false;
                    pending.push(self.of_item[other as usize]);
                }
            }
        }
    }
}
