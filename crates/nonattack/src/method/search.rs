//! Few pieces on a large board: backtracking over bit sets.
//!
//! **Idea.** Keep the set of items that can still be added. Each choice strikes out its conflicts,
//! and the last piece is counted, not placed. A cover of the items by cliques, such as a queen's rows,
//! bounds how many more can fit, and cuts off branches that cannot reach the wanted size. An army is
//! placed kind by kind, the most restrictive first.
//!
//! **Limits.** Pieces whose attacks are a matter of pairs, on at most 16384 items.
//!
//! **Cost.** About the number of placements with one piece fewer, times `items / 64`.

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use super::counts::Sizes;
use super::sweep::keys::{length, nth, set, with_length};
use super::{Job, Task};
use crate::arith::simd::vectorized;
use crate::error::Result;
use crate::model::Model;
use crate::run::Run;
use crate::run::budget::Budget;

const MOST_ITEMS: usize = 1 << 14;

/// Sizes here leave out the model's fixed pieces.
pub struct Search {
    words: usize,
    /// For each item, the items that can follow it: no conflict, and later if of the same kind.
    followers: Vec<u64>,
    /// For each depth, the items whose turn it is. For like pieces there is one set, of all.
    turns: Vec<u64>,
    weights: Vec<u32>,
    /// No placement of this item and later ones weighs more.
    capacity: Vec<u32>,
    low: u32,
    high: u32,
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let model = task.model().filter(|model| Search::suits(model))?;
    let fixed = model.fixed;
    let build = move |is_reversed: bool| {
        let reversed = is_reversed
            .then(|| model.sorted_by_key(|item| std::cmp::Reverse((item.row, item.column))));
        Search::new(reversed.as_ref().unwrap_or(model), task.sizes)
    };
    let search = build(false);
    let seconds = search.estimated_seconds();
    let mut cost = budget.shared(seconds, 16.0 * search.followers.len() as f64 + 1e4);
    cost.seconds += model.len() as f64 * 3e-7;
    Job::divided(cost, move |run| {
        let second = run.second.then(|| build(true));
        let search = second.as_ref().unwrap_or(&search);
        let mut counts = search.count(run)?;
        counts.truncate(
            counts.iter().rposition(|count| *count != UBig::ZERO).map_or(0, |last| last + 1),
        );
        // Branches were cut off below `low`, so those counts are incomplete.
        let complete = counts.split_off((search.low as usize).min(counts.len()));
        Ok(task.sizes.select(fixed + u64::from(search.low), complete))
    })
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let bits = |word: u64| {
        std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)))
            .take_while(|&word| word != 0)
    };
    set.iter().enumerate().flat_map(move |(index, &word)| {
        bits(word).map(move |word| 64 * index + word.trailing_zeros() as usize)
    })
}

impl Search {
    pub fn suits(model: &Model) -> bool {
        let is_weighted_army = !model.quotas.is_empty() && model.weight() > model.len() as u64;
        model.bans.is_empty() && !model.impossible && model.len() <= MOST_ITEMS && !is_weighted_army
    }

    pub fn new(model: &Model, sizes: Sizes) -> Self {
        let (items, words) = (model.len(), model.len().div_ceil(64).max(1));
        let mut of_kind = vec![vec![0; words]; model.quotas.len().max(1)];
        (0..)
            .zip(&model.items)
            .for_each(|(index, item)| set(&mut of_kind[usize::from(item.kind)], index));
        let all: Vec<u64> =
            (0..words).map(|word| of_kind.iter().fold(0, |all, kind| all | kind[word])).collect();
        let (mut followers, mut later) = (Vec::with_capacity(items * words), all.clone());
        for (index, conflicts) in model.conflicts.iter().enumerate() {
            later[index / 64] &= !(1 << (index % 64));
            let own = &of_kind[usize::from(model.items[index].kind)];
            followers.extend((0..words).map(|word| later[word] | (all[word] & !own[word])));
            conflicts.iter().for_each(|&other| {
                followers[index * words + other as usize / 64] &= !(1 << (other % 64))
            });
        }
        let weights: Vec<u32> = model.items.iter().map(|item| item.weight.into()).collect();
        let mut search = Self {
            words,
            followers,
            turns: all,
            capacity: capacities(model),
            weights,
            low: 0,
            high: 0,
        };
        let (most, clamp) = (search.capacity[0], |size: u64| size.min(1 << 30) as u32);
        (search.low, search.high) = match sizes {
            Sizes::Total => (0, most),
            Sizes::Range { low, high } => (
                clamp(low.saturating_sub(model.fixed)),
                most.min(clamp(high.saturating_sub(model.fixed))),
            ),
            Sizes::Top(top) => (search.some_large_size().saturating_sub(clamp(top - 1)), most),
        };
        let army = clamp(model.quotas.iter().fold(0, |sum, &number| number.saturating_add(sum)));
        if army > most {
            (search.low, search.high) = (army, 0);
        } else if army > 0 {
            search.turns = Self::turn_order(model)
                .into_iter()
                .flat_map(|kind| of_kind[kind].repeat(model.quotas[kind] as usize))
                .collect();
            search.capacity.fill(most);
            (search.low, search.high) = (army, army);
        }
        search
    }

    /// An army's kinds, those with the most conflicts first.
    pub fn turn_order(model: &Model) -> Vec<usize> {
        let mut conflicts = vec![0; model.quotas.len()];
        for (item, others) in
            model.items.iter().zip(&model.conflicts).filter(|_| !model.quotas.is_empty())
        {
            conflicts[usize::from(item.kind)] += others.len();
        }
        let mut kinds: Vec<usize> = (0..conflicts.len()).collect();
        kinds.sort_by_key(|&kind| std::cmp::Reverse(conflicts[kind]));
        kinds
    }

    #[inline(always)]
    fn turn<const W: usize>(&self, depth: usize) -> &[u64] {
        nth::<W>(&self.turns, self.words, depth.min(self.turns.len() / length::<W>(self.words) - 1))
    }

    fn everything(&self) -> Vec<u64> {
        (0..self.words)
            .map(|word| {
                self.turns.iter().skip(word).step_by(self.words).fold(0, |all, turn| all | turn)
            })
            .collect()
    }

    /// The items that can come next, at this depth and size.
    fn choices(&self, free: &[u64], depth: usize, size: u32) -> Vec<usize> {
        let open: Vec<u64> =
            free.iter().zip(self.turn::<0>(depth)).map(|(free, turn)| free & turn).collect();
        members(&open)
            .filter(|&item| {
                size + self.weights[item] <= self.high && size + self.capacity[item] >= self.low
            })
            .collect()
    }

    fn take(&self, free: &mut [u64], item: usize) {
        free.iter_mut()
            .zip(nth::<0>(&self.followers, self.words, item))
            .for_each(|(free, follower)| *free &= follower);
    }

    /// The size of the best of some nearly greedy placements.
    fn some_large_size(&self) -> u32 {
        let mut random = fastrand::Rng::with_seed(1);
        let mut attempt = |sloppiness: usize| {
            let (mut free, mut size) = (self.everything(), 0);
            loop {
                let Some(item) = members(&free).take(random.usize(1..=sloppiness)).last() else {
                    return size;
                };
                size += self.weights[item];
                self.take(&mut free, item);
            }
        };
        (0..(100_000 / (self.weights.len() + 1)).clamp(1, 300))
            .map(|round| attempt(1 + round % 4))
            .max()
            .unwrap_or(0)
    }

    /// Knuth's estimate from random descents. Early items have larger subtrees, so they are favoured.
    fn estimated_nodes(&self) -> f64 {
        let mut random = fastrand::Rng::with_seed(1);
        let descents = (200_000 / (self.weights.len() * self.high as usize + 1)).clamp(2, 64);
        let mut nodes = 0.0;
        for _ in 0..descents {
            let (mut free, mut size, mut like_this) = (self.everything(), 0, 1.0);
            for depth in 0.. {
                let choices = self.choices(&free, depth, size);
                if choices.is_empty() || size + 1 >= self.high || like_this > 1e30 {
                    break;
                }
                nodes += like_this * choices.len() as f64;
                let slack = self.capacity[choices[0]] + size - self.low;
                let bias = if self.turns.len() > self.words {
                    1
                } else {
                    (self.high - size - 1).min(slack + 1).min(8) as i32
                };
                let index = (0..bias).map(|_| random.usize(..choices.len())).min().unwrap_or(0);
                let beyond = |index: usize| (1.0 - index as f64 / choices.len() as f64).powi(bias);
                like_this /= beyond(index) - beyond(index + 1);
                size += self.weights[choices[index]];
                self.take(&mut free, choices[index]);
            }
        }
        nodes / descents as f64
    }

    /// The number of placements of each size from 0 to `high`.
    fn count(&self, run: Run) -> Result<Vec<UBig>> {
        let firsts = self.choices(&self.everything(), 0, 0);
        let unit = |(): &mut (), &first: &usize, run: Run| {
            let counts = self.count_after(&[first], run)?;
            run.advance(1.0).map(|()| counts.into_iter().map(UBig::from).collect())
        };
        let describe = |first: &_| format!("first item {first}, sizes {}..{}", self.low, self.high);
        let units = run.units(&firsts, describe, usize::MAX, || (), unit)?;
        Ok((0..=self.high as usize)
            .map(|size| {
                units.iter().filter_map(|unit| unit.get(size)).sum::<UBig>() + u8::from(size == 0)
            })
            .collect())
    }

    /// The placement of this rank, in lexicographic order, among those of the one wanted size.
    /// `known` remembers the counts of large subtrees. `None` if the rank is past the last.
    pub fn unrank(
        &self,
        mut rank: u128,
        known: &mut FxHashMap<Vec<usize>, u128>,
        run: Run,
    ) -> Result<Option<Vec<usize>>> {
        let (mut free, mut prefix) = (self.everything(), Vec::new());
        'levels: while prefix.len() < self.high as usize {
            for item in self.choices(&free, prefix.len(), prefix.len() as u32) {
                prefix.push(item);
                let count = match known.get(&prefix) {
                    Some(&count) => count,
                    None => self.count_after(&prefix, run)?[self.high as usize],
                };
                if prefix.len() + 2 < self.high as usize && known.len() < 1 << 18 {
                    known.insert(prefix.clone(), count);
                }
                if rank < count {
                    self.take(&mut free, item);
                    continue 'levels;
                }
                rank -= count;
                prefix.pop();
            }
            return Ok(None);
        }
        Ok((rank == 0 && self.low == self.high).then_some(prefix))
    }

    /// The number of placements of the one wanted size.
    pub fn total(&self, run: Run) -> Result<UBig> {
        Ok(self.count(run)?.into_iter().skip(self.low as usize).sum())
    }

    pub fn estimated_seconds(&self) -> f64 {
        self.estimated_nodes() * (1.2e-8 + 1e-9 * self.words as f64)
    }

    /// By size, the placements that begin with these items, of which there is at least one.
    fn count_after(&self, prefix: &[usize], run: Run) -> Result<Vec<u128>> {
        with_length!(self.words, |W| vectorized!(run.isa, |_simd| self.descend::<W>(prefix, run)))
    }

    /// A count gains at most 2^14 at a node, so 128 bits outlast any run.
    #[inline(always)]
    fn descend<const W: usize>(&self, prefix: &[usize], run: Run) -> Result<Vec<u128>> {
        let (words, high) = (length::<W>(self.words), self.high as usize);
        let mut counts = vec![0u128; high + 1];
        let unweighted = self.weights.iter().all(|&weight| weight == 1);
        // For each depth: the items still free, those of them not yet tried, and the size so far.
        let (mut free, mut untried, mut sizes) =
            (vec![0; (high + 2) * words], vec![0; (high + 2) * words], vec![0; high + 2]);
        let (&last, before) = prefix.split_last().expect("the prefix has an item");
        let (floor, mut depth) = (before.len(), before.len());
        let mut start = self.everything();
        before.iter().for_each(|&item| self.take(&mut start, item));
        free[floor * words..][..words].copy_from_slice(&start);
        set(&mut untried[floor * words..], last as u32);
        sizes[floor] = before.iter().map(|&item| self.weights[item]).sum();
        for node in 0u64.. {
            let here = &mut untried[depth * words..][..words];
            let next = here
                .iter()
                .position(|&word| word != 0)
                .map(|word| 64 * word + here[word].trailing_zeros() as usize);
            let Some(item) = next.filter(|&item| sizes[depth] + self.capacity[item] >= self.low)
            else {
                if depth == floor {
                    break;
                }
                depth -= 1;
                continue;
            };
            here[item / 64] &= here[item / 64] - 1;
            let size = sizes[depth] + self.weights[item];
            let Some(count) = counts.get_mut(size as usize) else { continue };
            *count += 1;
            let (above, below) = free.split_at_mut((depth + 1) * words);
            let left = above[depth * words..]
                .iter()
                .zip(nth::<W>(&self.followers, words, item))
                .map(|(a, b)| a & b);
            let turn = self.turn::<W>(depth + 1);
            if unweighted && size as usize + 1 == high {
                counts[high] += u128::from(
                    left.zip(turn).map(|(left, turn)| (left & turn).count_ones()).sum::<u32>(),
                );
            } else if (size as usize) < high {
                depth += 1;
                sizes[depth] = size;
                for ((free, untried), (left, turn)) in
                    below[..words].iter_mut().zip(&mut untried[depth * words..]).zip(left.zip(turn))
                {
                    (*free, *untried) = (left, left & turn);
                }
            }
            if node % (1 << 16) == 0xFFFF {
                run.check()?;
            }
        }
        Ok(counts)
    }
}

/// For each item, the weight of a greedy cover of it and all later items by cliques of neighbours in
/// the order; then a zero.
pub fn capacities(model: &Model) -> Vec<u32> {
    let mut capacity = vec![0; model.len() + 1];
    let (mut clique_end, mut heaviest) = (model.len(), 0);
    for item in (0..model.len()).rev() {
        let conflicts = &model.conflicts[item];
        let within = conflicts.partition_point(|&other| (other as usize) < clique_end)
            - conflicts.partition_point(|&other| other as usize <= item);
        if within < clique_end - item - 1 {
            (clique_end, heaviest) = (item + 1, 0);
        }
        heaviest = u32::from(model.items[item].weight).max(heaviest);
        capacity[item] = capacity[clique_end] + heaviest;
    }
    capacity
}
