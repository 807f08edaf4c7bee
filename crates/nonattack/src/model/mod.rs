//! A problem without its geometry: items to take or leave, and the combinations that are illegal.
//!
//! An item is a kind of piece on a cell. Direct attacks are conflicts between two items. All else
//! (hoppers, legs, every rule, an army's numbers) is a ban: a [`Condition`] that must not hold.
//! One operation, [`Model::substitute`], fixes given pieces, merges the cells of an orbit, splits
//! off a component and reorders the items.

pub mod condition;
pub mod degrees;
pub mod numbers;
pub mod sets;

use std::borrow::Cow;

use self::condition::{Condition, Fate, sort_and_dedup};
use self::numbers::Numbers;
use self::sets::DisjointSets;

/// A quota of one on more items is not worth a conflict for each pair.
pub const LARGEST_CLIQUE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Item {
    pub row: u32,
    pub column: u32,
    pub kind: u8,
    /// How many pieces it stands for: more than one under a symmetry, and none if it is not counted.
    pub weight: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Model {
    pub items: Vec<Item>,
    /// For each item, in order, those that cannot be taken with it.
    pub conflicts: Vec<Vec<u32>>,
    pub bans: Vec<Condition>,
    /// How many of each kind an army takes among the items. Empty for like pieces.
    pub army: Vec<u64>,
    /// Pieces that every placement has, besides its items.
    pub fixed: u64,
    /// No placement is legal.
    pub impossible: bool,
}

impl Model {
    pub fn len(&self) -> usize {
        self.items.len()
    }

    /// The most pieces that the items could stand for.
    pub fn weight(&self) -> u64 {
        self.items.iter().map(|item| u64::from(item.weight)).sum()
    }

    /// For each item, the weight of a greedy cover of it and all later items by cliques of
    /// neighbours in the order; then a zero. No placement of those items weighs more.
    pub fn capacities(&self) -> Vec<u32> {
        let mut capacity = vec![0; self.len() + 1];
        let (mut clique_end, mut heaviest) = (self.len(), 0);
        for item in (0..self.len()).rev() {
            let conflicts = &self.conflicts[item];
            let within = conflicts.partition_point(|&other| (other as usize) < clique_end)
                - conflicts.partition_point(|&other| other as usize <= item);
            if within < clique_end - item - 1 {
                (clique_end, heaviest) = (item + 1, 0);
            }
            heaviest = u32::from(self.items[item].weight).max(heaviest);
            capacity[item] = capacity[clique_end] + heaviest;
        }
        capacity
    }

    /// The model in which old item `i` has met `fates[i]`. Old items that become one new item are
    /// taken together. Items that can no longer be taken are dropped; the others keep their order.
    pub fn substitute(&self, fates: &[Fate]) -> Self {
        self.clone().into_substituted(fates)
    }

    /// [`substitute`](Self::substitute), in the same memory.
    pub fn into_substituted(self, fates: &[Fate]) -> Self {
        let (mut model, mut excluded) = self.substitute_once(fates);
        while !model.impossible && excluded.contains(&true) {
            (model, excluded) = model.substitute_once(&renumber(&excluded));
        }
        sort_and_dedup(&mut model.bans);
        if model.impossible { Self { impossible: true, ..Self::default() } } else { model }
    }

    /// The same model in its simplest terms, with every item kept. An item that can never be taken
    /// is banned, and nothing is inferred from that.
    pub fn tidied(self) -> Self {
        let unchanged = renumber(&vec![false; self.len()]);
        let (mut model, excluded) = self.substitute_once(&unchanged);
        sort_and_dedup(&mut model.bans);
        let banned = (0..).zip(excluded).filter(|&(_, is_excluded)| is_excluded);
        model.bans.extend(banned.map(|(item, _)| Condition::all_taken(&[item])));
        model
    }

    /// Also tells which new items can never be taken. The bans are left unsorted.
    fn substitute_once(self, fates: &[Fate]) -> (Self, Vec<bool>) {
        let Self { items, conflicts, bans, army, fixed, impossible } = self;
        let mut new = Self { army, fixed, impossible, ..Self::default() };
        for (&item, &fate) in items.iter().zip(fates).rev() {
            match fate {
                Fate::Empty => {}
                Fate::Taken => new.fixed += u64::from(item.weight),
                Fate::Item(index) => {
                    let index = index as usize;
                    new.items.resize(new.len().max(index + 1), Item { weight: 0, ..item });
                    new.items[index] =
                        Item { weight: new.items[index].weight + item.weight, ..item };
                }
            }
        }
        new.conflicts = vec![Vec::new(); new.len()];
        let mut excluded = vec![false; new.len()];
        for (mut others, &fate) in conflicts.into_iter().zip(fates) {
            others.retain_mut(|other| {
                match (fate, fates[*other as usize]) {
                    (Fate::Item(a), Fate::Item(b)) if a != b => {
                        *other = b;
                        return true;
                    }
                    (Fate::Item(a), Fate::Item(_) | Fate::Taken) => excluded[a as usize] = true,
                    (Fate::Taken, Fate::Taken) => new.impossible = true,
                    _ => {}
                }
                false
            });
            if let Fate::Item(item) = fate {
                others.append(&mut new.conflicts[item as usize]);
                new.conflicts[item as usize] = others;
            }
        }
        new.bans.reserve(bans.len());
        for ban in bans {
            let Some(left) = ban.into_substituted(&|item| fates[item as usize]) else { continue };
            for ban in left.alternatives(usize::MAX) {
                match ban.as_all_taken() {
                    Some([]) => new.impossible = true,
                    Some(&[a]) => excluded[a as usize] = true,
                    Some(&[a, b]) => new.add_conflict(a, b),
                    _ => new.bans.push(ban),
                }
            }
        }
        new.conflicts.iter_mut().for_each(sort_and_dedup);
        (new, excluded)
    }

    pub fn add_conflict(&mut self, a: u32, b: u32) {
        self.conflicts[a as usize].push(b);
        self.conflicts[b as usize].push(a);
    }

    /// Makes it a rule that so many of these distinct items are taken.
    pub fn add_quota(&mut self, items: Vec<u32>, numbers: &Numbers) {
        if numbers.greatest() == Some(1) && items.len() <= LARGEST_CLIQUE {
            for (index, &a) in items.iter().enumerate() {
                items[..index].iter().for_each(|&b| self.add_conflict(a, b));
            }
            if !numbers.contains(0) {
                self.bans.push(Condition::all_empty(&items));
            }
        } else if !numbers.is_any() {
            self.bans.push(Condition::counting(numbers.complement(), items, Vec::new()));
        }
    }

    /// Whether it is legal to take just these items.
    pub fn accepts(&self, taken: &[bool]) -> bool {
        let Self { items, conflicts, bans, army, fixed: _, impossible } = self;
        let is_taken = |item: u32| taken[item as usize];
        let chosen = || (0..items.len()).filter(|&item| taken[item]);
        let placed = |kind: u8| -> u64 {
            let of_kind = chosen().map(|item| items[item]).filter(|item| item.kind == kind);
            of_kind.map(|item| u64::from(item.weight)).sum()
        };
        !impossible
            && !chosen().flat_map(|item| &conflicts[item]).any(|&other| is_taken(other))
            && !bans.iter().any(|ban| ban.holds(&is_taken))
            && (0..).zip(army).all(|(kind, &number)| placed(kind) == number)
    }

    /// The same model with its items in another order.
    pub fn sorted_by_key<K: Ord>(&self, key: impl Fn(&Item) -> K) -> Self {
        self.sorted_by_index(|index| key(&self.items[index]))
    }

    pub fn sorted_by_index<K: Ord>(&self, key: impl Fn(usize) -> K) -> Self {
        let mut order: Vec<u32> = (0..self.len() as u32).collect();
        order.sort_by_key(|&item| key(item as usize));
        let mut fates = vec![Fate::Empty; self.len()];
        for (position, item) in (0..).zip(order) {
            fates[item as usize] = Fate::Item(position);
        }
        self.substitute(&fates)
    }

    /// The same model with an army's numbers as bans.
    pub fn with_army_as_bans(&self) -> Self {
        let mut model = Self { army: Vec::new(), ..self.clone() };
        for (kind, &number) in (0..).zip(&self.army) {
            let of_kind = (0..).zip(&self.items).filter(|(_, item)| item.kind == kind);
            let items = of_kind
                .flat_map(|(index, item)| std::iter::repeat_n(index, item.weight.into()))
                .collect();
            model.bans.push(Condition::counting(
                Numbers::exactly(number).complement(),
                items,
                Vec::new(),
            ));
        }
        model.into_substituted(&renumber(&vec![false; self.len()]))
    }

    /// [`with_army_as_bans`](Self::with_army_as_bans), with no copy where there is no army.
    pub fn without_army(&self) -> Cow<'_, Self> {
        if self.army.is_empty() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.with_army_as_bans())
        }
    }

    /// Each item's component, and the number of components: parts that no conflict or ban joins.
    pub fn component_labels(&self) -> (Vec<usize>, usize) {
        let mut sets = DisjointSets::new(self.len());
        for (item, others) in self.conflicts.iter().enumerate() {
            others.iter().for_each(|&other| sets.join(item, other as usize));
        }
        for items in self.bans.iter().map(Condition::items) {
            items.iter().for_each(|&item| sets.join(items[0] as usize, item as usize));
        }
        sets.labels()
    }

    /// The components, each moved to the top left corner so that like ones are equal. They have no
    /// fixed pieces and no army.
    pub fn components(&self) -> Vec<Self> {
        let Self { items, conflicts, bans, army: _, fixed: _, impossible: _ } = self;
        let (labels, count) = self.component_labels();
        let mut parts = vec![Self::default(); count];
        let mut positions = Vec::with_capacity(self.len());
        for (&item, &label) in items.iter().zip(&labels) {
            positions.push(parts[label].len() as u32);
            parts[label].items.push(item);
        }
        for (others, &label) in conflicts.iter().zip(&labels) {
            parts[label]
                .conflicts
                .push(others.iter().map(|&other| positions[other as usize]).collect());
        }
        for ban in bans {
            let label = labels[ban.first_item().expect("a ban has an item") as usize];
            parts[label].bans.extend(ban.substitute(&|item| Fate::Item(positions[item as usize])));
        }
        for part in &mut parts {
            let corner = |(row, column): (u32, u32), item: &Item| {
                (row.min(item.row), column.min(item.column))
            };
            let (top, left) = part.items.iter().fold((u32::MAX, u32::MAX), corner);
            part.items
                .iter_mut()
                .for_each(|item| (item.row, item.column) = (item.row - top, item.column - left));
        }
        parts
    }
}

/// Fates that drop the marked items and close the gaps.
pub fn renumber(dropped: &[bool]) -> Vec<Fate> {
    let (mut fates, mut kept) = (vec![Fate::Empty; dropped.len()], 0);
    for (fate, &dropped) in fates.iter_mut().zip(dropped) {
        if !dropped {
            *fate = Fate::Item(kept);
            kept += 1;
        }
    }
    fates
}
