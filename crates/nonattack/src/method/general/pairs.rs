//! Two pieces of any kind, on any rectangle, cylinder or torus.
//!
//! **Idea.** Whether two pieces clash depends only on their difference. The differences along one
//! attack are the points of a lattice in a box, or of one such [`Patch`] for each lap round a wrap.
//! Patches meet in patches, so inclusion and exclusion give their union. The pairs of cells with a
//! given difference number a product of two linear terms, and so do those that a symmetry keeps.
//! That is summed over each patch in closed form.
//!
//! **Limits.** A plain board. Riders of limited range make at most [`MOST_PATCHES`] laps in all.
//!
//! **Cost.** The square of the number of patches, times the logarithm of the sides. The second way
//! takes the even and the odd multiples of each step apart.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dashu_int::IBig;

use crate::arith::lattice::{Coset, Vector, vector};
use crate::arith::patch::{Patch, Weight};
use crate::engine::riders::{Ray, rays};
use crate::error::Result;
use crate::problem::Symmetry;
use crate::problem::axis::Axis;
use crate::run::Run;
use crate::run::budget::Cost;
use crate::task::counts::Sizes;
use crate::task::job::{Job, Way};
use crate::task::view::Rectangle;
use crate::task::{Planning, Task};

const MOST_PATCHES: i128 = 10_000;
const PATCH: Cost = Cost { seconds: 1e-5, bytes: 500.0 };
const MEET_SECONDS: f64 = 5e-7;

pub fn plan<'a>(task: &'a Task, _: &Planning) -> Option<Job<'a>> {
    let Sizes::Range { high: 2, .. } = task.sizes else { return None };
    let (board, symmetry) = task.symmetric_rectangle().filter(|(board, _)| board.area() > 0.0)?;
    let (rays, space) = (rays(&board, 2)?, Differences(board));
    let patches: i128 = rays.iter().map(|&ray| space.course(ray).map_or(1, |(_, n)| 2 * n)).sum();
    if patches > MOST_PATCHES {
        return None;
    }
    let patches = patches as f64 + 1.0;
    let seconds = patches * (PATCH.seconds + patches * MEET_SECONDS);
    Some(Job::two_way(Cost { seconds, bytes: patches * PATCH.bytes }, move |way, run| {
        let clashes = space.clashes(&rays, if way == Way::First { 1 } else { 2 }, run)?;
        let mut ordered = IBig::ZERO;
        for pairs in space.kept_by(symmetry) {
            ordered += &pairs.total - space.clashing(&pairs, &clashes, run)?;
        }
        let [rows, columns] = task.sides();
        let counts = vec![IBig::ONE, symmetry.fixed_cells(rows, columns).into(), ordered / 2];
        Ok(task.sizes.select_signed(counts))
    }))
}

/// How many pairs of places along an axis have each difference `d`.
#[derive(Clone, Copy)]
enum Spread {
    /// This many.
    Even(i128),
    /// The side less `|d|`.
    Tapering,
    /// The side, for each `d` round a wrap.
    Round,
}

/// Some ordered pairs of cells. A cell may be paired with itself.
struct Pairs {
    differences: Coset,
    spreads: [Spread; 2],
    total: IBig,
}

/// The differences between cells. Along a wrap they run from 0 to below the side.
struct Differences(Rectangle);

fn along(axis: Axis, length: i128) -> Vector {
    vector(Axis::BOTH.map(|each| if each == axis { length } else { 0 }))
}

impl Differences {
    fn side(&self, axis: Axis) -> i128 {
        self.0.side(axis).into()
    }

    fn bounds(&self) -> [[i128; 2]; 2] {
        Axis::BOTH.map(|axis| {
            let last = self.side(axis) - 1;
            [if self.0.wraps(axis) { 0 } else { -last }, last]
        })
    }

    /// The axis along which the ray's range is measured, and at most how many laps it touches each
    /// way. `None` if it closes on itself.
    fn course(&self, ray: Ray) -> Option<(Axis, i128)> {
        let moving = Axis::BOTH.into_iter().filter(|&axis| ray.step[axis as usize] != 0);
        if let Some(open) = moving.clone().find(|&axis| !self.0.wraps(axis)) {
            return Some((open, 1));
        }
        let laps = |axis: Axis| {
            i128::from(ray.range) * i128::from(ray.step[axis as usize].abs()) / self.side(axis) + 1
        };
        let shortest = moving.map(|axis| (axis, laps(axis))).min_by_key(|&(_, laps)| laps);
        shortest.filter(|_| !ray.is_whole(&self.0))
    }

    /// The ray's multiples whose number is `residue` modulo `stride`.
    fn patches(&self, ray: Ray, residue: i64, stride: i64) -> Vec<Patch> {
        let course = self.course(ray).map(|(axis, _)| axis);
        let round = Axis::BOTH.into_iter().filter(|&a| self.0.wraps(a) && Some(a) != course);
        let mut generators: Vec<Vector> = round.map(|axis| along(axis, self.side(axis))).collect();
        generators.push(vector(ray.step.map(|step| step * stride)));
        let start = ray.step.map(|step| i128::from(step * residue));
        let Some(axis) = course else {
            let coset = Coset::new(vector(start), generators);
            return vec![Patch { coset, bounds: self.bounds() }];
        };
        let (index, side) = (axis as usize, self.side(axis));
        let near = i128::from(ray.step[index].abs());
        let far = near * i128::from(ray.range);
        let mut patches = Vec::new();
        for [low, high] in [[near, far], [-far, -near]] {
            let laps: RangeInclusive<i128> = if self.0.wraps(axis) {
                low.div_euclid(side)..=high.div_euclid(side)
            } else {
                0..=0
            };
            for shift in laps.map(|lap| lap * side) {
                let (mut offset, mut bounds) = (start, self.bounds());
                let [least, most] = bounds[index];
                offset[index] -= shift;
                bounds[index] = [least.max(low - shift), most.min(high - shift)];
                patches
                    .push(Patch { coset: Coset::new(vector(offset), generators.clone()), bounds });
            }
        }
        patches
    }

    /// The differences that clash, zero among them, as a signed sum of patches.
    fn clashes(&self, rays: &[Ray], stride: i64, run: Run) -> Result<BTreeMap<Patch, IBig>> {
        let zero = Patch { coset: Coset::new(vector([0, 0]), Vec::new()), bounds: [[0, 0]; 2] };
        let mut union = BTreeMap::from([(zero, IBig::ONE)]);
        let parts = rays.iter().flat_map(|&ray| (0..stride).map(move |residue| (ray, residue)));
        for patch in parts.flat_map(|(ray, residue)| self.patches(ray, residue, stride)) {
            run.reserve(union.len().saturating_mul(2 * PATCH.bytes as usize))?;
            let mut changes = Vec::new();
            for (known, weight) in &union {
                run.check()?;
                changes.extend(known.meet(&patch).map(|both| (both, -weight)));
            }
            for (patch, change) in changes.into_iter().chain([(patch, IBig::ONE)]) {
                *union.entry(patch).or_default() += change;
            }
            union.retain(|_, weight| !weight.is_zero());
        }
        Ok(union)
    }

    /// The pairs whose cells the symmetry keeps or swaps.
    fn kept_by(&self, symmetry: Symmetry) -> Vec<Pairs> {
        use Spread::{Even, Round, Tapering};
        let sides = Axis::BOTH.map(|axis| self.side(axis));
        let area = IBig::from(sides[0] * sides[1]);
        let pairs = |offset: Vector, steps: Vec<Vector>, spreads, total| Pairs {
            differences: Coset::new(offset, steps),
            spreads,
            total,
        };
        let on_line = |step: Vector, axis: Axis| {
            let spreads = Axis::BOTH.map(|each| if each == axis { Tapering } else { Even(1) });
            pairs(vector([0, 0]), vec![step], spreads, IBig::from(self.side(axis)).pow(2))
        };
        let flips = [symmetry.flips_rows, symmetry.flips_columns];
        if symmetry.transposes {
            // A quarter turn keeps no pair. A mirror keeps those along it, and swaps as many across.
            let diagonals = [[1, 1], [1, -1]].into_iter().filter(|_| flips[0] == flips[1]);
            return diagonals.map(|step| on_line(vector(step), Axis::Down)).collect();
        }
        if flips == [false; 2] {
            let spreads = Axis::BOTH.map(|axis| if self.0.wraps(axis) { Round } else { Tapering });
            let steps = Axis::BOTH.map(|axis| along(axis, 1)).into();
            return vec![pairs(vector([0, 0]), steps, spreads, area.pow(2))];
        }
        let flipped: Vec<Axis> = Axis::BOTH.into_iter().filter(|&a| flips[a as usize]).collect();
        let mut kept = vec![pairs(
            vector([0, 1].map(|i| if flips[i] { sides[i] - 1 } else { 0 })),
            flipped.iter().map(|&axis| along(axis, 2)).collect(),
            [0, 1].map(|i| Even(if flips[i] { 1 } else { sides[i] })),
            area,
        )];
        if let [axis] = flipped[..]
            && self.side(axis) % 2 == 1
        {
            kept.push(on_line(along(axis.other(), 1), axis.other()));
        }
        kept
    }

    /// The stretches of an axis on which a spread is linear: what is added to a difference there,
    /// the bounds after that, and the weight.
    fn stretches(&self, axis: Axis, spread: Spread) -> Vec<(i128, [i128; 2], Weight)> {
        let side = self.side(axis);
        let (constant, slope) = match spread {
            Spread::Even(constant) => (constant, 0),
            Spread::Tapering => (side, 1),
            Spread::Round => return vec![(0, [0, side - 1], Weight { constant: side, slope: 0 })],
        };
        let lap = if self.0.wraps(axis) { side } else { 0 };
        vec![
            (0, [0, side - 1], Weight { constant, slope: -slope }),
            (lap, [lap + 1 - side, lap - 1], Weight { constant: constant - slope * lap, slope }),
        ]
    }

    /// How many of these pairs clash.
    fn clashing(&self, pairs: &Pairs, clashes: &BTreeMap<Patch, IBig>, run: Run) -> Result<IBig> {
        let [down, across] = Axis::BOTH.map(|a| self.stretches(a, pairs.spreads[a as usize]));
        let mut clashing = IBig::ZERO;
        for both in down.iter().flat_map(|down| across.iter().map(move |across| [down, across])) {
            let offset = pairs.differences.offset().iter().zip(both).map(|(at, part)| at + part.0);
            let coset = Coset::new(offset.collect(), pairs.differences.basis().to_vec());
            let quarter = Patch { coset, bounds: both.map(|part| part.1) };
            for (patch, sign) in clashes {
                run.check()?;
                if let Some(common) = patch.meet(&quarter) {
                    clashing += sign * common.sum(both.map(|part| part.2));
                }
            }
        }
        Ok(clashing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::planning;
    use crate::problem::Problem;
    use crate::problem::board::{Board, Wrap};
    use crate::problem::grid::Grid;
    use crate::random_cases::{for_seeds, pick, random_compound};
    use crate::run::Monitor;

    fn counted(problem: Problem, symmetry: Symmetry, way: Way) -> IBig {
        let task = Task::new(problem, symmetry, Sizes::Range { low: 2, high: 2 }, None);
        let monitor = Monitor::unlimited(1);
        let job = plan(&task, &planning(None, monitor.run())).unwrap();
        job.run(way, monitor.run()).unwrap().get(2).into()
    }

    fn judged(problem: &Problem, symmetry: Symmetry) -> usize {
        let grid = Grid::new(&problem.board, problem.wrap);
        let attacks = problem.pieces.kinds[0].piece.attacks();
        let is_counted = |&pair: &[usize; 2]| {
            let holds = |cell| pair.contains(&cell);
            let is_calm = |cell| attacks.iter().all(|&each| grid.hit(cell, each, holds).is_none());
            pair.into_iter().all(|cell| holds(grid.image(cell, symmetry)) && is_calm(cell))
        };
        (0..grid.cells.len()).flat_map(|a| (0..a).map(move |b| [a, b])).filter(is_counted).count()
    }

    #[test]
    fn every_pair_is_judged_as_the_definition_does() {
        for_seeds(700, |random| {
            let piece =
                random_compound(random, &["nN", "nA", "n[2,1]", "nD", "pR", "gQ", "N", "B"]);
            let symmetry = Symmetry::all().nth(random.usize(..14)).unwrap_or(Symmetry::IDENTITY);
            let rows = random.u64(1..12);
            let columns = if symmetry.transposes { rows } else { random.u64(1..12) };
            let problem = Problem::new(piece, Board::rectangle(rows, columns).unwrap())
                .wrap(pick(random, &[Wrap::None, Wrap::Cylinder, Wrap::Torus, Wrap::Torus]));
            let expected = IBig::from(judged(&problem, symmetry));
            for way in [Way::First, Way::Second] {
                let count = counted(problem.clone(), symmetry, way);
                assert_eq!(count, expected, "{problem:?} {symmetry:?}");
            }
        });
    }

    /// Short of half a lap, no two rays meet.
    #[test]
    fn a_long_range_is_exact_on_the_largest_torus() {
        let (side, range) = (10u64.pow(18), 4 * 10u64.pow(17));
        let board = Board::rectangle(side, side).unwrap();
        let problem = Problem::new(format!("Q{range}").parse().unwrap(), board).wrap(Wrap::Torus);
        let area = IBig::from(side).pow(2);
        let expected = &area * (&area - 1 - 8 * range) / 2;
        assert_eq!(counted(problem, Symmetry::IDENTITY, Way::First), expected);
    }
}
