//! Every method against brute force on small problems, and against each other on larger ones.
//!
//! The cases are seeded. `NONATTACK_EFFORT=n` runs `n` times as many.

use dashu_int::UBig;
use fastrand::Rng;

use super::counts::{Counts, Sizes};
use super::{METHODS, Planning, Task};
use crate::arith::modular::Modular;
use crate::arith::simd::Isa;
use crate::problem::board::{Board, Cell, Wrap};
use crate::problem::{Problem, Symmetry};
use crate::run::Monitor;
use crate::run::budget::Budget;

const PIECES: [&str; 32] = [
    "K",
    "W",
    "Q",
    "R",
    "B",
    "N",
    "pR",
    "nN",
    "nA",
    "F",
    "D",
    "C",
    "NN",
    "gQ",
    "QN",
    "RN",
    "BN",
    "WD",
    "R2",
    "pB",
    "FpR",
    "WnN",
    "R[1,1]0",
    "[1,-1][1,1]",
    "[0,1]0[1,1]0",
    "g[0,1]0",
    "n[2,1]",
    "nD",
    "pR3",
    "gR2",
    "mQ",
    "DD",
];

const MODULI: [u64; 14] = [
    1,
    2,
    3,
    5,
    7,
    11,
    504,
    1 << 31,
    (1 << 31) - 1,
    1 << 32,
    998_244_353,
    1 << 62,
    (1 << 63) - 25,
    (1 << 63) - 1,
];

/// Calls `test` with a generator for each seed.
pub fn for_seeds(cases: u64, test: impl Fn(&mut Rng)) {
    let effort = std::env::var("NONATTACK_EFFORT")
        .map_or(1, |effort| effort.parse().expect("a whole number"));
    (0..cases * effort).for_each(|seed| test(&mut Rng::with_seed(seed)));
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// A problem with at most `most_cells` cells; an army's board is smaller.
pub fn random_problem(random: &mut Rng, most_cells: usize) -> Problem {
    let is_army = random.u8(..8) == 0;
    let mut pieces = pick(random, &PIECES).to_owned();
    if is_army {
        pieces = format!(
            "{pieces}={},mW{}={}",
            random.u8(1..3),
            pick(random, &PIECES[2..]),
            random.u8(1..3)
        );
    }
    let most_cells = if is_army { most_cells * 5 / 8 } else { most_cells };
    let short = random.usize(1..=most_cells.isqrt());
    let long = if random.bool() { short } else { random.usize(short..=most_cells / short) };
    let (rows, columns) = if random.bool() { (short, long) } else { (long, short) };
    let odd_cells = [
        Cell::Forbidden,
        Cell::Forbidden,
        Cell::Wall,
        if is_army { Cell::Wall } else { Cell::Given },
    ];
    let (rarity, is_mirrored) = (pick(random, &[4, 10, u32::MAX, u32::MAX]), random.u8(..4) == 0);
    let mut cell = || if random.u32(..rarity) == 0 { pick(random, &odd_cells) } else { Cell::Open };
    let mut cells: Vec<Vec<Cell>> =
        (0..rows).map(|_| (0..columns).map(|_| cell()).collect()).collect();
    if is_mirrored {
        (0..rows / 2).for_each(|row| cells[rows - 1 - row] = cells[row].clone());
    }
    Problem::new(pieces.parse().unwrap(), Board::from_cells(&cells).unwrap())
        .wrap(pick(random, &[Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus]))
        .maximal(!is_army && random.u8(..6) == 0)
}

fn random_task(random: &mut Rng, problem: Problem, most: u64) -> Task {
    let (size, short) = (random.u64(..=most), problem.board.rows().min(problem.board.columns()));
    let exactly = |size| Sizes::Range { low: size, high: size };
    let up_to = |high| Sizes::Range { low: 0, high };
    let any = [
        Sizes::Total,
        exactly(size),
        exactly(short),
        up_to(size),
        up_to(u64::MAX),
        Sizes::Top(1),
        Sizes::Top(3),
    ];
    let sizes = problem.pieces.army_size().map_or(pick(random, &any), exactly);
    let symmetry =
        if random.u8(..4) == 0 { pick(random, &problem.symmetries()) } else { Symmetry::IDENTITY };
    let fixed = pick(random, &MODULI);
    let near_side = random.u64(short.saturating_sub(3).max(1)..short + 5);
    let modulus = pick(random, &[None, None, None, Some(near_side), Some(fixed), Some(fixed)]);
    let modulus = modulus.map(Modular::new);
    Task::new(problem, symmetry, sizes, modulus)
}

/// Runs each method that is estimated to take under `seconds`, and requires equal answers.
/// Returns how many ran.
fn compare_methods(random: &mut Rng, task: &Task, seconds: f64) -> usize {
    let mut agreed: Option<(&str, Counts)> = None;
    let mut ran = 0;
    // Even planning on the model of a large board would take long.
    let is_large = task.problem.board.area() > 150.0;
    for method in METHODS.iter().filter(|method| !is_large || method.planning == Planning::Instant)
    {
        // A tight budget makes methods take their frugal routes; the run itself is not limited.
        let budget = Budget {
            threads: random.usize(1..4),
            memory: Some(pick(random, &[1, 1 << 30])),
            ..Budget::STANDARD
        };
        let Some(job) = (method.plan)(task, &budget).filter(|job| job.cost.seconds < seconds)
        else {
            continue;
        };
        let monitor = Monitor::unlimited(budget.threads);
        let mut run = monitor.run();
        (run.second, run.isa) = (random.bool(), pick(random, &[Isa::Portable, Isa::best()]));
        let mut counts = job.run(run).unwrap().reduced(task.modulus);
        // A list that is cut off may end in sizes that do not occur, or stop before them.
        if matches!(task.sizes, Sizes::Range { high, .. } if high < u64::MAX) {
            while counts.values.pop_if(|last| *last == UBig::ZERO).is_some() {}
            counts.first *= u64::from(!counts.values.is_empty());
        }
        let (first, expected) = agreed.get_or_insert_with(|| (method.name, counts.clone()));
        let Task { problem, symmetry, sizes, modulus, .. } = task;
        assert_eq!(
            &counts, expected,
            "{} against {first}: {problem:?} {symmetry:?} {sizes:?} {modulus:?}",
            method.name
        );
        ran += 1;
    }
    ran
}

#[test]
fn every_method_matches_brute_force() {
    for_seeds(2500, |random| {
        let problem = random_problem(random, 13);
        let task = random_task(random, problem, 7);
        assert!(compare_methods(random, &task, f64::INFINITY) >= 2);
    });
}

#[test]
fn general_methods_agree_on_middling_boards() {
    let compared = std::cell::Cell::new(0);
    for_seeds(500, |random| {
        let problem = random_problem(random, 64);
        let task = random_task(random, problem, 8);
        compared.set(compared.get() + u32::from(compare_methods(random, &task, 0.01) >= 2));
    });
    assert!(compared.get() > 150);
}

#[test]
fn fast_methods_match_the_textbook_ones() {
    let compared = std::cell::Cell::new(0);
    for_seeds(400, |random| {
        let (piece, limit) =
            pick(random, &[("K", 16), ("W", 15), ("B", 150), ("pR", 50), ("R", 120)]);
        let rows = random.u64(0..=limit);
        let columns = if piece == "B" { rows } else { random.u64(0..=limit) };
        let problem =
            Problem::new(piece.parse().unwrap(), Board::rectangle(rows, columns).unwrap());
        let mut task = random_task(random, problem, 2 * rows + 1);
        task.symmetry = Symmetry::IDENTITY;
        compared.set(compared.get() + u32::from(compare_methods(random, &task, 0.02) >= 2));
    });
    assert!(compared.get() > 300);
}
