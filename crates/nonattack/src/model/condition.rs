//! A statement about which items are taken, which shrinks as items are decided.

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
    /// Exactly this many of these are taken. An item that is listed twice counts twice.
    pub tally: Option<(usize, Vec<u32>)>,
    /// None of these holds.
    pub unless: Vec<Condition>,
}

impl Condition {
    pub fn all_taken(items: &[u32]) -> Self {
        Self { taken: items.to_vec(), ..Self::default() }
    }

    pub fn is_certain(&self) -> bool {
        self.as_all_taken().is_some_and(<[u32]>::is_empty)
    }

    /// The items, if all that the condition says is that they are taken.
    pub fn as_all_taken(&self) -> Option<&[u32]> {
        (self.empty.is_empty() && self.tally.is_none() && self.unless.is_empty())
            .then_some(&self.taken)
    }

    /// Every item mentioned, some perhaps twice.
    pub fn items(&self) -> Vec<u32> {
        let own = self
            .taken
            .iter()
            .chain(&self.empty)
            .chain(self.tally.iter().flat_map(|(_, items)| items));
        own.copied().chain(self.unless.iter().flat_map(Self::items)).collect()
    }

    pub fn first_item(&self) -> Option<u32> {
        let own = [
            self.taken.first(),
            self.empty.first(),
            self.tally.as_ref().and_then(|(_, items)| items.first()),
        ];
        own.into_iter()
            .flatten()
            .copied()
            .chain(self.unless.iter().filter_map(Self::first_item))
            .min()
    }

    /// The condition, simplified, once each item has met its fate. `None` if it can no longer hold.
    pub fn substitute(&self, fate: &impl Fn(u32) -> Fate) -> Option<Self> {
        // The undecided items, and how many of the others are taken.
        let sift = |items: &[u32]| {
            let (mut open, mut taken) = (Vec::new(), 0);
            for &item in items {
                match fate(item) {
                    Fate::Empty => {}
                    Fate::Taken => taken += 1,
                    Fate::Item(new) => open.push(new),
                }
            }
            (open, taken)
        };
        let taken = Some(sift(&self.taken))
            .filter(|(open, taken)| open.len() + taken == self.taken.len())?
            .0;
        let empty = Some(sift(&self.empty)).filter(|&(_, taken)| taken == 0)?.0;
        let mut new = Self { taken, empty, ..Self::default() };
        if let Some((number, items)) = &self.tally {
            let (mut open, taken) = sift(items);
            open.sort_unstable();
            match number.checked_sub(taken).filter(|&needed| needed <= open.len())? {
                0 => new.empty.append(&mut open),
                needed if needed == open.len() => new.taken.append(&mut open),
                needed => new.tally = Some((needed, open)),
            }
        }
        for exception in self.unless.iter().filter_map(|exception| exception.substitute(fate)) {
            match exception.as_all_taken() {
                Some([]) => return None,
                Some(&[item]) => new.empty.push(item),
                _ => new.unless.push(exception),
            }
        }
        sort_and_dedup(&mut new.taken);
        sort_and_dedup(&mut new.empty);
        sort_and_dedup(&mut new.unless);
        new.taken.iter().all(|item| new.empty.binary_search(item).is_err()).then_some(new)
    }
}

pub fn sort_and_dedup<T: Ord>(list: &mut Vec<T>) {
    list.sort_unstable();
    list.dedup();
}
