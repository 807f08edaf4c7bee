//! Compiles a disjointness transform into a straight line of additions.
//!
//! Each input forbids some bits, each output uses some, and an output is the sum of the inputs that
//! forbid none of its bits. The outputs are split on one bit after another, depth first. Inputs that
//! the remaining bits cannot tell apart are added once, for all the outputs below. A value that
//! passes through unchanged is only renamed, so the program never copies.

use rustc_hash::FxHashMap;

/// Slot 0 always holds zero. `F` is what multiplies the second term of a sum, if anything does.
#[derive(Debug, Default)]
pub struct Program<F = ()> {
    /// A row of the input, and the slot that it is loaded into.
    pub loads: Vec<(u32, u32)>,
    /// The slots of a sum and of its two terms.
    pub additions: Vec<[u32; 3]>,
    /// One for each addition.
    pub factors: Vec<F>,
    /// The slot that ends up holding each row of the output.
    pub outputs: Vec<u32>,
    pub slots: usize,
}

/// Collects additions. Values are numbered: zero, the input rows, then the sums.
pub struct Compiler<F = ()> {
    first_sum: u32,
    sums: Vec<(u32, u32, F)>,
    known: FxHashMap<(u32, u32), u32>,
    outputs: Vec<u32>,
}

impl Program {
    /// Bits are decided from the highest down. A row with no mask is padding.
    pub fn compile(inputs: &[Option<u64>], outputs: &[Option<u64>]) -> Self {
        let rows = |masks: &[Option<u64>], first: u32| {
            let mut rows: Vec<(u64, u32)> =
                (first..).zip(masks).filter_map(|(row, &mask)| Some((mask?, row))).collect();
            rows.sort_unstable();
            rows
        };
        let mut compiler = Compiler::new(inputs.len(), outputs.len());
        compiler.split(&rows(inputs, 1), &rows(outputs, 0));
        compiler.assign_slots()
    }

    /// Each output is the input of the same row.
    pub fn identity(is_present: impl Iterator<Item = bool>) -> Self {
        let mut program = Self { slots: 1, ..Self::default() };
        for (row, is_present) in (0..).zip(is_present) {
            let slot = if is_present { program.slots as u32 } else { 0 };
            program.outputs.push(slot);
            if is_present {
                program.loads.push((row, slot));
                program.slots += 1;
            }
        }
        program
    }
}

impl<F> Program<F> {
    /// The most inputs that it adds into one value, with repeats.
    pub fn most_terms(&self) -> u64 {
        let (mut terms, mut most) = (vec![0u64; self.slots], 1);
        self.loads.iter().for_each(|&(_, slot)| terms[slot as usize] = 1);
        for &[sum, a, b] in &self.additions {
            terms[sum as usize] = terms[a as usize].saturating_add(terms[b as usize]);
            most = most.max(terms[sum as usize]);
        }
        most
    }
}

impl<F: Copy> Compiler<F> {
    pub fn new(inputs: usize, outputs: usize) -> Self {
        let (sums, known) = Default::default();
        Self { first_sum: inputs as u32 + 1, sums, known, outputs: vec![0; outputs] }
    }

    pub fn input(&self, row: usize) -> u32 {
        row as u32 + 1
    }

    pub fn set_output(&mut self, row: usize, value: u32) {
        self.outputs[row] = value;
    }

    /// The additions are made in the order in which the outputs need them, so that terms are fresh.
    pub fn finish(self) -> Program<F> {
        let mut sorted = Self::new(self.first_sum as usize - 1, 0);
        let mut renamed = vec![None; self.sums.len()];
        for &value in &self.outputs {
            let value = self.copy(value, &mut sorted, &mut renamed);
            sorted.outputs.push(value);
        }
        sorted.assign_slots()
    }

    fn copy(&self, value: u32, to: &mut Self, renamed: &mut [Option<u32>]) -> u32 {
        let Some(index) = value.checked_sub(self.first_sum) else { return value };
        renamed[index as usize].unwrap_or_else(|| {
            let (a, b, factor) = self.sums[index as usize];
            let (a, b) = (self.copy(a, to, renamed), self.copy(b, to, renamed));
            *renamed[index as usize].insert(to.add_multiple(a, b, factor))
        })
    }

    pub fn add_multiple(&mut self, a: u32, b: u32, factor: F) -> u32 {
        self.sums.push((a, b, factor));
        self.first_sum + self.sums.len() as u32 - 1
    }

    /// Walks backwards, so that a value's slot is taken at its last use and freed where it is made.
    /// Reusing the slot freed last keeps the working set small.
    fn assign_slots(self) -> Program<F> {
        let mut slot_of = vec![None; self.first_sum as usize + self.sums.len()];
        slot_of[0] = Some(0);
        let (mut free, mut slots) = (Vec::new(), 1);
        let mut slot = |slot_of: &mut [Option<u32>], free: &mut Vec<u32>, value: u32| {
            *slot_of[value as usize].get_or_insert_with(|| {
                free.pop().unwrap_or_else(|| {
                    slots += 1;
                    slots - 1
                })
            })
        };
        let outputs =
            self.outputs.iter().map(|&value| slot(&mut slot_of, &mut free, value)).collect();
        let (mut additions, mut factors) = (Vec::new(), Vec::new());
        for (index, &(a, b, factor)) in self.sums.iter().enumerate().rev() {
            if let Some(sum) = slot_of[self.first_sum as usize + index] {
                free.push(sum);
                factors.push(factor);
                additions.push([
                    sum,
                    slot(&mut slot_of, &mut free, a),
                    slot(&mut slot_of, &mut free, b),
                ]);
            }
        }
        additions.reverse();
        factors.reverse();
        let loads = (0..)
            .zip(&slot_of[1..self.first_sum as usize])
            .filter_map(|(row, &slot)| Some((row, slot?)))
            .collect();
        Program { loads, additions, factors, outputs, slots: slots as usize }
    }
}

impl Compiler {
    /// A sum that has been made is not made again.
    pub fn add(&mut self, a: u32, b: u32) -> u32 {
        *self.known.entry((a.min(b), a.max(b))).or_insert_with(|| {
            self.sums.push((a, b, ()));
            self.first_sum + self.sums.len() as u32 - 1
        })
    }

    /// `inputs` are masks with values; `outputs` are masks, in order, with rows.
    fn split(&mut self, inputs: &[(u64, u32)], outputs: &[(u64, u32)]) {
        if outputs.is_empty() {
            return;
        }
        let (any, all) =
            outputs.iter().fold((0, u64::MAX), |(any, all), &(mask, _)| (any | mask, all & mask));
        let undecided = any & !all;
        let mut allowed: Vec<(u64, u32)> = inputs
            .iter()
            .filter(|&&(mask, _)| mask & all == 0)
            .map(|&(mask, value)| (mask & undecided, value))
            .collect();
        allowed.sort_by_key(|&(mask, _)| mask);
        let mut merged = Vec::with_capacity(allowed.len());
        for alike in allowed.chunk_by(|a, b| a.0 == b.0) {
            merged.push((
                alike[0].0,
                alike[1..].iter().fold(alike[0].1, |sum, &(_, term)| self.add(sum, term)),
            ));
        }
        if undecided == 0 {
            let value = merged.first().map_or(0, |&(_, value)| value);
            return outputs.iter().for_each(|&(_, row)| self.outputs[row as usize] = value);
        }
        let bit = 1 << undecided.ilog2();
        let (without, with) =
            outputs.split_at(outputs.partition_point(|&(mask, _)| mask & bit == 0));
        self.split(&merged, with);
        self.split(&merged, without);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn computes_the_transform() {
        let mut random = fastrand::Rng::with_seed(5);
        for size in 0..40 {
            let mut masks = || {
                (0..size)
                    .map(|_| (random.u8(..8) > 0).then(|| random.u64(..128)))
                    .collect::<Vec<_>>()
            };
            let (inputs, outputs) = (masks(), masks());
            let program = Program::compile(&inputs, &outputs);
            let mut slots = vec![0u64; program.slots];
            program.loads.iter().for_each(|&(row, slot)| slots[slot as usize] = 1 << row);
            for &[sum, a, b] in &program.additions {
                slots[sum as usize] = slots[a as usize] + slots[b as usize];
            }
            for (output, &slot) in outputs.iter().zip(&program.outputs) {
                let disjoint =
                    |row: &usize| inputs[*row].zip(*output).is_some_and(|(a, b)| a & b == 0);
                assert_eq!(
                    slots[slot as usize],
                    (0..size).filter(disjoint).map(|row| 1 << row).sum()
                );
            }
        }
    }
}
