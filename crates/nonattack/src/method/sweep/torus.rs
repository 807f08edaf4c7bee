//! A torus, as a sum over the ways to fill its first rows.
//!
//! **Idea.** Once the first rows are fixed, as deep as a piece reaches, the rest is an open cylinder,
//! with about the square root of the states. Fillings that a shift or a mirror turns into each other
//! have equal counts, so one of each class is swept.
//!
//! **Limits.** A plain torus, and like pieces that reach less than half way round its long side.
//!
//! **Cost.** One sweep of the cylinder for each of about `fillings / (2 width)` classes.

use super::estimate::{Order, in_order};
use super::graph::Window;
use super::{arranged, count, count_cyclic};
use crate::error::Result;
use crate::method::counts::Counts;
use crate::method::{Job, Task};
use crate::model::condition::Fate;
use crate::model::{Model, renumber};
use crate::problem::board::Wrap;
use crate::run::Run;
use crate::run::budget::{Budget, Cost};
use crate::run::units::grouped;

/// The first rows. Bit `row * width + column` of a filling is the model's item of that number.
#[derive(Clone, Copy)]
struct Band {
    width: u32,
    depth: u32,
    has_mirror: bool,
}

impl Band {
    /// The filling under each shift and mirror.
    fn images(self, filling: u64) -> impl Iterator<Item = u64> {
        let (width, mask) = (self.width, (1u64 << self.width) - 1);
        let moves = (0..=u32::from(self.has_mirror))
            .flat_map(move |mirrors| (0..width).map(move |shift| (mirrors, shift)));
        moves.map(move |(mirrors, shift)| {
            let moved = |row: u64| {
                let row = if mirrors == 1 { row.reverse_bits() >> (64 - width) } else { row };
                (row << shift | row >> (width - shift)) & mask
            };
            (0..self.depth).map(|row| moved(filling >> (row * width) & mask) << (row * width)).sum()
        })
    }

    /// For each cell of the band, the cells of the band that it conflicts with.
    fn conflicts(self, model: &Model) -> Vec<u64> {
        let cells = self.width * self.depth;
        model.conflicts[..cells as usize]
            .iter()
            .map(|others| others.iter().filter(|&&i| i < cells).map(|i| 1 << i).sum())
            .collect()
    }

    /// The least filling of each class, with the size of the class.
    fn classes(self, model: &Model, limit: u32, run: Run) -> Result<Vec<(u64, u64)>> {
        let (conflicts, mut classes) = (self.conflicts(model), Vec::new());
        let mut stack = vec![(0u64, (1u64 << conflicts.len()) - 1)];
        for visited in 0.. {
            let Some((filling, mut free)) = stack.pop() else { break };
            if self.images(filling).all(|image| image >= filling) {
                let keeping = self.images(filling).filter(|&image| image == filling).count();
                classes.push((filling, (self.images(filling).count() / keeping) as u64));
            }
            while free != 0 && filling.count_ones() < limit {
                let cell = free.trailing_zeros();
                free &= free - 1;
                stack.push((filling | 1 << cell, free & !conflicts[cell as usize]));
            }
            run.part(0.0).step(visited, 1)?;
        }
        Ok(classes)
    }

    /// About how many classes there are, by Knuth's random descents.
    fn estimated_classes(self, model: &Model, limit: u32) -> f64 {
        let (conflicts, mut random) = (self.conflicts(model), fastrand::Rng::with_seed(1));
        let mut descent = || {
            let (mut free, mut sets, mut fillings) = ((1u64 << conflicts.len()) - 1, 1.0, 1.0);
            for size in (1..=limit).take(64) {
                let cells: Vec<usize> =
                    (0..conflicts.len()).filter(|cell| free >> cell & 1 == 1).collect();
                let Some(&cell) = random.choice(&cells) else { break };
                sets *= cells.len() as f64 / f64::from(size);
                fillings += sets;
                free &= !conflicts[cell] & !(1 << cell);
            }
            fillings
        };
        (0..32).map(|_| descent()).sum::<f64>() / 32.0 / self.images(0).count() as f64 + 1.0
    }

    fn fix(self, model: &Model, filling: u64) -> Model {
        let cells = (self.width * self.depth) as usize;
        let mut fates = renumber(&(0..model.len()).map(|item| item < cells).collect::<Vec<_>>());
        (0..cells)
            .filter(|cell| filling >> cell & 1 == 1)
            .for_each(|cell| fates[cell] = Fate::Taken);
        model.substitute(&fates)
    }
}

pub fn plan<'a>(task: &'a Task, budget: &Budget) -> Option<Job<'a>> {
    let problem =
        task.whole().filter(|problem| problem.wrap == Wrap::Torus && problem.is_plain())?;
    let (rows, columns) = (problem.board.rows(), problem.board.columns());
    let (order, width, length) = if columns <= rows {
        (Order::Rows, columns, rows)
    } else {
        (Order::Columns, rows, columns)
    };
    let reach =
        |step: (i64, i64)| if order == Order::Rows { step.0 } else { step.1 }.unsigned_abs();
    let depth = problem
        .pieces
        .single()?
        .attacks()
        .iter()
        .map(|a| reach(a.step).saturating_mul(a.range))
        .max()?;
    if depth == 0
        || width == 0
        || depth.saturating_mul(2) >= length
        || depth.saturating_mul(width) >= 64
    {
        return None;
    }
    let model = task
        .model()
        .filter(|model| model.len() as u64 == width * length)?
        .sorted_by_key(|item| order.key(item));
    let mirrors = |s: &crate::problem::Symmetry| {
        !s.transposes
            && s.flips_columns == (order == Order::Rows)
            && s.flips_rows != s.flips_columns
    };
    let band = Band {
        width: width as u32,
        depth: depth as u32,
        has_mirror: problem.symmetries().iter().any(mirrors),
    };

    let limit = Window::new(task.sizes, 0).limit();
    let classes = band.estimated_classes(&model, limit);
    let (rest, window) = (band.fix(&model, 0), Window::new(task.sizes, 0));
    let each = in_order(&rest, order, window, task.modulus.is_none());
    let cyclic = each
        .cyclic(&rest, window)
        .filter(|cost| budget.holds(cost.bytes * 1.3 * budget.threads as f64));
    let one = cyclic.unwrap_or(Cost { seconds: each.seconds, bytes: each.bytes });
    let count = if cyclic.is_some() { count_cyclic } else { count };
    let (mut cost, at_once) =
        (budget.side_by_side(classes, one), budget.concurrency(classes, one.bytes));
    cost.bytes += classes * 16.0;
    Job::divided(cost + task.answer(each.size as u64, each.bits), move |run| {
        let unit = |(): &mut (), group: &&[(u64, u64)], run: Run| {
            let (mut sum, run) = (Counts::default(), run.part(1.0 / group.len() as f64));
            for &(filling, members) in *group {
                let rest = band.fix(&model, filling);
                if !rest.impossible {
                    let window = Window::new(task.sizes, rest.fixed);
                    let mut counts =
                        count(&arranged(&rest, order, run), window, task.modulus, run)?;
                    counts.first += Counts::single(rest.fixed, task.sizes).first;
                    sum = sum.plus(&counts, members);
                }
            }
            Ok(sum.packed())
        };
        let classes = band.classes(&model, limit, run)?;
        let describe = |group: &_| format!("fillings {group:?}");
        let sums = run.units(&grouped(&classes), describe, at_once, || (), unit)?;
        let all =
            sums.into_iter().map(Counts::unpacked).fold(Counts::default(), |a, b| a.plus(&b, 1));
        Ok(task.sizes.select(all.first, all.values))
    })
}
