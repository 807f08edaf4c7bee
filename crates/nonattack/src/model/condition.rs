//! A statement about which items are taken, which shrinks as items are decided.

use super::numbers::Numbers;

/// What becomes of an item in a substitution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Empty,
    Taken,
    Item(u32),
}

/// Holds when all its parts hold. Lists are sorted, so that like conditions compare equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Condition {
    pub taken: Vec<u32>,
    pub empty: Vec<u32>,
    pub tally: Option<Box<Tally>>,
    /// None of these holds.
    pub unless: Vec<Condition>,
}

/// Holds when the items that are taken and the events that hold are together one of the numbers.
///
/// A substitution keeps only which further tallies would do, not the tally so far, and so more pasts
/// leave equal conditions.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tally {
    pub numbers: Numbers,
    /// One that is listed twice counts twice.
    pub items: Vec<u32>,
    pub events: Vec<Condition>,
}

/// The items that are still undecided, renamed; and how many of the others are taken.
fn sift(items: &[u32], fate: &impl Fn(u32) -> Fate) -> (Vec<u32>, usize) {
    let (mut open, mut taken) = (Vec::with_capacity(items.len()), 0);
    for &item in items {
        match fate(item) {
            Fate::Empty => {}
            Fate::Taken => taken += 1,
            Fate::Item(new) => open.push(new),
        }
    }
    (open, taken)
}

impl Tally {
    /// What is left, in its simplest form. `None` if it can no longer hold.
    fn substitute(&self, fate: &impl Fn(u32) -> Fate) -> Option<Condition> {
        let ((mut items, mut done), mut events) = (sift(&self.items, fate), Vec::new());
        for event in self.events.iter().filter_map(|event| event.substitute(fate)) {
            match event.as_all_taken() {
                Some([]) => done += 1,
                Some(&[item]) => items.push(item),
                _ => events.push(event),
            }
        }
        items.sort_unstable();
        events.sort_unstable();
        let most = (items.len() + events.len()) as u64;
        let numbers = self.numbers.remaining(done as u64, most);
        Some(if numbers.is_any() {
            Condition::default()
        } else if numbers.least()? == most && events.is_empty() {
            Condition { taken: items, ..Condition::default() }
        } else if numbers.is_all_or_nothing() {
            let nothing = Condition { empty: items, unless: events, ..Condition::default() };
            let wanted = if numbers.contains(0) { nothing } else { nothing.negated() };
            wanted.simplified()?
        } else {
            Condition::counting(numbers, items, events)
        })
    }
}

impl Condition {
    pub fn all_taken(items: &[u32]) -> Self {
        Self { taken: items.to_vec(), ..Self::default() }
    }

    pub fn all_empty(items: &[u32]) -> Self {
        Self { empty: items.to_vec(), ..Self::default() }
    }

    pub fn counting(numbers: Numbers, items: Vec<u32>, events: Vec<Self>) -> Self {
        Self { tally: Some(Box::new(Tally { numbers, items, events })), ..Self::default() }
    }

    pub fn any_of(conditions: Vec<Self>) -> Self {
        Self { unless: conditions, ..Self::default() }.negated()
    }

    pub fn negated(self) -> Self {
        Self { unless: vec![self], ..Self::default() }
    }

    pub fn is_certain(&self) -> bool {
        self.as_all_taken().is_some_and(<[u32]>::is_empty)
    }

    /// The items, if all that the condition says is that they are taken.
    pub fn as_all_taken(&self) -> Option<&[u32]> {
        (self.parts() == self.taken.len()).then_some(&self.taken)
    }

    /// The items, if all that the condition says is that they are empty.
    pub fn as_all_empty(&self) -> Option<&[u32]> {
        (self.parts() == self.empty.len()).then_some(&self.empty)
    }

    fn parts(&self) -> usize {
        self.taken.len() + self.empty.len() + self.tally.iter().len() + self.unless.len()
    }

    fn own_lists(&self) -> impl Iterator<Item = &Vec<u32>> {
        [&self.taken, &self.empty].into_iter().chain(self.tally.iter().map(|tally| &tally.items))
    }

    fn nested(&self) -> impl Iterator<Item = &Self> {
        self.unless.iter().chain(self.tally.iter().flat_map(|tally| &tally.events))
    }

    /// Every item mentioned, some perhaps twice.
    pub fn items(&self) -> Vec<u32> {
        self.own_lists().flatten().copied().chain(self.nested().flat_map(Self::items)).collect()
    }

    pub fn first_item(&self) -> Option<u32> {
        let own = self.own_lists().filter_map(|list| list.first().copied());
        own.chain(self.nested().filter_map(Self::first_item)).min()
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        let own: usize = self.own_lists().map(|list| size_of_val(&list[..])).sum();
        2 * size_of::<Self>() + own + self.nested().map(Self::bytes).sum::<usize>()
    }

    pub fn holds(&self, is_taken: &impl Fn(u32) -> bool) -> bool {
        let is_met = |tally: &Tally| {
            let items = tally.items.iter().filter(|&&item| is_taken(item)).count();
            let events = tally.events.iter().filter(|event| event.holds(is_taken)).count();
            tally.numbers.contains((items + events) as u64)
        };
        self.taken.iter().all(|&item| is_taken(item))
            && !self.empty.iter().any(|&item| is_taken(item))
            && self.tally.as_deref().is_none_or(is_met)
            && !self.unless.iter().any(|exception| exception.holds(is_taken))
    }

    pub fn simplified(&self) -> Option<Self> {
        fn unchanged(item: u32) -> Fate {
            Fate::Item(item)
        }
        self.substitute(&unchanged)
    }

    /// The condition, simplified, once each item has met its fate. `None` if it can no longer hold.
    pub fn substitute(&self, fate: &impl Fn(u32) -> Fate) -> Option<Self> {
        let (taken, already) = sift(&self.taken, fate);
        if taken.len() + already < self.taken.len() {
            return None;
        }
        let (empty, 0) = sift(&self.empty, fate) else { return None };
        let mut new = Self { taken, empty, ..Self::default() };
        if let Some(tally) = &self.tally {
            new.require(tally.substitute(fate)?);
        }
        for exception in self.unless.iter().filter_map(|exception| exception.substitute(fate)) {
            new.exclude(exception)?;
        }
        sort_and_dedup(&mut new.taken);
        sort_and_dedup(&mut new.empty);
        sort_and_dedup(&mut new.unless);
        new.taken.iter().all(|item| new.empty.binary_search(item).is_err()).then_some(new)
    }

    /// [`substitute`](Self::substitute), in the same memory if it only says that items are empty.
    pub fn into_substituted(mut self, fate: &impl Fn(u32) -> Fate) -> Option<Self> {
        if self.as_all_empty().is_none() {
            return self.substitute(fate);
        }
        let mut can_hold = true;
        self.empty.retain_mut(|item| {
            let fate = fate(*item);
            can_hold &= fate != Fate::Taken;
            let Fate::Item(new) = fate else { return false };
            *item = new;
            true
        });
        sort_and_dedup(&mut self.empty);
        can_hold.then_some(self)
    }

    /// Adds that `other` holds too. The lists are left unsorted.
    pub fn require(&mut self, mut other: Self) {
        self.taken.append(&mut other.taken);
        self.empty.append(&mut other.empty);
        self.unless.append(&mut other.unless);
        match other.tally {
            Some(mut second) if self.tally.is_some() => {
                second.numbers = second.numbers.complement();
                self.unless.push(Self { tally: Some(second), ..Self::default() });
            }
            tally => self.tally = self.tally.take().or(tally),
        }
    }

    /// Adds that `other` does not hold. `None` if it is certain to.
    fn exclude(&mut self, other: Self) -> Option<()> {
        match other.parts() {
            0 => return None,
            1 => other.exceptions().for_each(|opposite| self.require(opposite)),
            _ => self.unless.push(other),
        }
        Some(())
    }

    /// For each part, the condition that it fails.
    fn exceptions(self) -> impl Iterator<Item = Self> {
        let Self { taken, empty, tally, unless } = self;
        let missed = tally
            .map(|tally| Self::counting(tally.numbers.complement(), tally.items, tally.events));
        let left = taken.into_iter().map(|item| Self::all_empty(&[item]));
        let filled = empty.into_iter().map(|item| Self::all_taken(&[item]));
        left.chain(filled).chain(missed).chain(unless)
    }

    /// Simpler conditions, at most this many, of which one holds just when this does.
    pub fn alternatives(mut self, most: usize) -> impl Iterator<Item = Self> {
        let (several, one) = match &self.unless[..] {
            [only] if self.parts() == 1 && only.parts() <= most => {
                (self.unless.swap_remove(0).exceptions().collect(), None)
            }
            _ => (Vec::new(), Some(self)),
        };
        several.into_iter().chain(one)
    }
}

pub fn sort_and_dedup<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    // `==` would call `memcmp`, which on some processors is very slow for a list that was never allocated.
    list.dedup_by(|a, b| T::cmp(a, b).is_eq());
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::random_cases::{for_seeds, pick, random_numbers};

    const ITEMS: u32 = 6;

    fn random_condition(random: &mut Rng, depth: u32) -> Condition {
        let items = |random: &mut Rng, most| -> Vec<u32> {
            (0..random.u8(..=most)).map(|_| random.u32(..ITEMS)).collect()
        };
        let nested = |random: &mut Rng| -> Vec<Condition> {
            (0..random.u32(..=depth)).map(|_| random_condition(random, depth - 1)).collect()
        };
        let mut condition = Condition::default();
        if random.bool() {
            condition =
                Condition::counting(random_numbers(random), items(random, 4), nested(random));
        }
        if random.bool() {
            (condition.taken, condition.empty) = (items(random, 1), items(random, 2));
        }
        Condition { unless: nested(random), ..condition }
    }

    #[test]
    fn substitution_keeps_the_meaning() {
        for_seeds(3000, |random| {
            let condition = random_condition(random, 2);
            let mut fate = || {
                let renamed = Fate::Item(random.u32(..ITEMS));
                pick(random, &[Fate::Empty, Fate::Taken, renamed, renamed, renamed, renamed])
            };
            let fates: Vec<Fate> = (0..ITEMS).map(|_| fate()).collect();
            let rest = condition.substitute(&|item| fates[item as usize]);
            assert_eq!(condition.clone().into_substituted(&|item| fates[item as usize]), rest);
            let alternatives =
                rest.map_or(Vec::new(), |rest| rest.alternatives(usize::MAX).collect());
            for set in 0..1u32 << ITEMS {
                let is_taken = |item: u32| set >> item & 1 == 1;
                let was_taken = |item: u32| match fates[item as usize] {
                    Fate::Item(new) => is_taken(new),
                    fate => fate == Fate::Taken,
                };
                let holds = alternatives.iter().any(|rest| rest.holds(&is_taken));
                assert_eq!(holds, condition.holds(&was_taken), "{condition:?} {fates:?}");
            }
        });
    }
}
