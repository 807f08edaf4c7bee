//! Riders along two families of lines, where the lines nest.
//!
//! **Idea.** Each open cell is the crossing of two lines, so the piece is a rook on the table of
//! crossings. If the rows and columns of each connected part of that table can be sorted into a
//! staircase, the textbook recurrence counts it. That covers rooks on any Ferrers board with its rows
//! in any order, bishops on a square or a torus, and rooms parted by walls.
//!
//! **Limits.** No given cells. Lines that cross more than once must all do so equally often.
//!
//! **Cost.** One pass over the cells, then `O(lines k)` operations.

use std::collections::BTreeMap;

use super::counts::Counts;
use super::textbook::diagonals::rook_numbers;
use super::{Job, Task, cannons};
use crate::model::DisjointSets;
use crate::problem::Problem;
use crate::problem::board::{Cell, Layout};
use crate::problem::grid::Grid;
use crate::problem::piece::{Attack, Gait, Step, UNLIMITED};
use crate::run::budget::{Budget, Cost};

const MOST_CELLS: f64 = 4.2e6;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Staircase {
    /// Ascending.
    lengths: Vec<u64>,
    /// How many cells of the board each of its cells stands for.
    crossings: u64,
}

pub fn plan<'a>(task: &'a Task, _: &Budget) -> Option<Job<'a>> {
    let parts = match (task.rectangle_of("R"), task.rectangle_of("B")) {
        (Some((short @ ..100_000, long)), _) => {
            [(Staircase { lengths: vec![long; short as usize], crossings: 1 }, 1)].into()
        }
        // These have methods of their own, which need no pass over the cells.
        (Some(_), _) | (_, Some((16.., _))) => return None,
        _ => staircases(task.whole()?)?,
    };
    let rows: u64 = parts.iter().map(|(part, copies)| part.lengths.len() as u64 * copies).sum();
    let longest = parts.keys().filter_map(|part| part.lengths.last()).max().copied().unwrap_or(0);
    let high = *task.sizes.within(rows).end();
    let bits = cannons::bits(rows, longest, high);
    let each = Task::arithmetic(task.modulus, bits / 2.0);
    let steps: f64 = parts
        .keys()
        .map(|part| part.lengths.len() as f64)
        .map(|rows| rows * rows.min(high as f64))
        .sum();
    let products = if parts.values().sum::<u64>() > 1 {
        high as f64 * task.sizes.length(rows) / 2.0
    } else {
        0.0
    };
    let seconds = steps * each.seconds + products * task.multiplication(bits / 2.0);
    Job::new(
        Cost { seconds, bytes: 6.0 * high as f64 * each.bytes } + task.answer(rows, bits),
        move |run| {
            let mut factors = Vec::new();
            for (Staircase { lengths, crossings }, &copies) in &parts {
                let run = run.part(1.0 / parts.len() as f64);
                factors.push((
                    rook_numbers(
                        task,
                        lengths.iter().copied(),
                        lengths.len() as u64,
                        *crossings,
                        run,
                    )?,
                    copies,
                ));
            }
            Counts::product(factors, task.sizes, task.modulus, run)
        },
    )
}

/// The parts of the problem, each with its number of copies, if all are staircases.
fn staircases(problem: &Problem) -> Option<BTreeMap<Staircase, u64>> {
    let rule =
        problem.pieces.single().filter(|_| !problem.maximal && !problem.board.has_given())?.rule();
    let rides = |attack: &&Attack| attack.gait == Gait::Direct && attack.range == UNLIMITED;
    let steps: Vec<Step> = rule
        .attacks()
        .iter()
        .map(|a| Some(a).filter(rides).map(|a| a.step))
        .collect::<Option<_>>()?;
    let steps: [Step; 2] = steps.try_into().ok()?;
    if let (Layout::Rows(lengths), [(0, 1), (1, 0)]) = (&problem.board.layout, steps) {
        let mut lengths = lengths.clone();
        lengths.sort_unstable();
        return Some([(Staircase { lengths, crossings: 1 }, 1)].into());
    }
    let grid = (problem.board.area() <= MOST_CELLS).then(|| Grid::new(problem))?;
    let ((across, rows), (down, columns)) = (lines(&grid, steps[0]), lines(&grid, steps[1]));

    let (mut crossed, mut heights) = (vec![Vec::new(); rows], vec![0usize; columns]);
    let mut connected = DisjointSets::new(rows + columns);
    for cell in grid.cells_of(Cell::Open) {
        crossed[across[cell]].push(down[cell]);
        heights[down[cell]] += 1;
        connected.join(across[cell], rows + down[cell]);
    }
    let (labels, count) = connected.labels();

    // In a staircase every row crosses the tallest columns of its part, and only those.
    let mut by_height: Vec<usize> = (0..columns).collect();
    by_height.sort_by_key(|&column| std::cmp::Reverse(heights[column]));
    let (mut ranks, mut ranked) = (vec![0; columns], vec![0; count]);
    for column in by_height {
        ranks[column] = ranked[labels[rows + column]];
        ranked[labels[rows + column]] += 1;
    }
    let mut parts: BTreeMap<usize, Staircase> = BTreeMap::new();
    for (mut row, &label) in crossed.into_iter().zip(&labels).filter(|(row, _)| !row.is_empty()) {
        row.iter_mut().for_each(|column| *column = ranks[*column]);
        row.sort_unstable();
        let crossings = row.partition_point(|&rank| rank == 0).max(1);
        let part = parts
            .entry(label)
            .or_insert(Staircase { lengths: Vec::new(), crossings: crossings as u64 });
        let is_prefix = row.len() % crossings == 0
            && row.iter().enumerate().all(|(i, &rank)| rank == i / crossings);
        if !is_prefix || part.crossings != crossings as u64 {
            return None;
        }
        part.lengths.push((row.len() / crossings) as u64);
    }
    let mut copies = BTreeMap::new();
    for mut part in parts.into_values() {
        part.lengths.sort_unstable();
        *copies.entry(part).or_insert(0) += 1;
    }
    Some(copies)
}

/// The line along `step` that each cell lies on, and how many lines there are. Walls end lines.
fn lines(grid: &Grid, step: Step) -> (Vec<usize>, usize) {
    let mut lines = DisjointSets::new(grid.cells.len());
    let is_passable = |cell: &usize| grid.cells[*cell] != Cell::Wall;
    for cell in (0..grid.cells.len()).filter(is_passable) {
        grid.step(cell, step).filter(is_passable).inspect(|&next| lines.join(cell, next));
    }
    lines.labels()
}
