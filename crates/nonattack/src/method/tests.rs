//! Every method against brute force on small problems, and against each other on larger ones.

use std::cell::RefCell;
use std::collections::BTreeMap;

use dashu_int::UBig;
use fastrand::Rng;

use super::{Lookahead, METHODS, Method};
use crate::arith::modular::Modular;
use crate::arith::simd::Isa;
use crate::plan::planning;
use crate::problem::board::{Board, Cell, Wrap};
use crate::problem::geometry::Figure;
use crate::problem::{Problem, Symmetry};
use crate::random_cases::{for_seeds, pick, random_figure_problem, random_problem};
use crate::run::Monitor;
use crate::run::budget::Budget;
use crate::task::counts::{Counts, Sizes};
use crate::task::job::Way;
use crate::task::{Planning, Task};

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

pub fn random_task(random: &mut Rng, problem: Problem, most: u64) -> (Problem, Task) {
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
        Sizes::Bottom(1),
        Sizes::Bottom(3),
    ];
    let sizes = problem.pieces.army_size().map_or(pick(random, &any), exactly);
    let symmetry = if random.u8(..4) == 0 {
        pick(random, &problem.symmetries().unwrap())
    } else {
        Symmetry::IDENTITY
    };
    let fixed = pick(random, &MODULI);
    let near_side = random.u64(short.saturating_sub(3).max(1)..short + 5);
    let modulus = pick(random, &[None, None, None, Some(near_side), Some(fixed), Some(fixed)]);
    let modulus = modulus.map(Modular::new);
    (problem.clone(), Task::new(problem, symmetry, sizes, modulus))
}

/// How often each method, by each way, was compared with another.
#[derive(Default)]
pub struct Comparisons(RefCell<BTreeMap<(&'static str, bool), u32>>);

impl Comparisons {
    /// Runs each method that is estimated to take under `seconds`, and requires equal answers.
    /// Returns those that ran.
    fn run(&self, random: &mut Rng, case: &(Problem, Task), seconds: f64) -> Vec<&'static str> {
        // Even planning on the model of a large board would take long.
        let is_large = case.0.board.area() > 150.0;
        self.run_some(random, case, seconds, |method| {
            !is_large || method.lookahead == Lookahead::Nothing
        })
    }

    pub fn run_some(
        &self,
        random: &mut Rng,
        (problem, task): &(Problem, Task),
        seconds: f64,
        is_wanted: impl Fn(&Method) -> bool,
    ) -> Vec<&'static str> {
        let mut answers: Vec<(&str, Way, Counts)> = Vec::new();
        for method in METHODS.iter().filter(|method| is_wanted(method)) {
            // A tight budget makes methods take their frugal routes; the run itself is not limited.
            let memory = Some(pick(random, &[1, 1 << 30]));
            let budget = Budget { threads: random.usize(1..4), memory, ..Budget::STANDARD };
            let monitor = Monitor::unlimited(budget.threads);
            let mut run = monitor.run();
            let job = (method.plan)(task, &Planning { budget, ..planning(None, run) });
            let Some(job) = job.filter(|job| job.cost.seconds < seconds) else { continue };
            if !method.is_foretold && seconds.is_finite() {
                continue;
            }
            let way = if job.has_second_way {
                pick(random, &[Way::First, Way::Second])
            } else {
                Way::First
            };
            run.isa = pick(random, &Isa::all());
            answers.push((method.name, way, job.run(way, run).unwrap().reduced(task.modulus)));
        }
        let asked =
            format!("{problem:?} {:?} {:?} {:?}", task.symmetry(), task.sizes, task.modulus);
        for (name, way, counts) in answers.iter().filter(|_| answers.len() > 1) {
            let (first, _, expected) = &answers[0];
            assert_eq!(
                comparable(counts, problem, task),
                comparable(expected, problem, task),
                "{name} against {first}: {asked}"
            );
            *self.0.borrow_mut().entry((name, *way == Way::Second)).or_default() += 1;
        }
        answers.into_iter().map(|(name, ..)| name).collect()
    }

    /// A method that always declined would agree with everything.
    #[track_caller]
    pub fn require(&self, least: u32, one_way: &[&str], two_ways: &[&str]) {
        let firsts = one_way.iter().chain(two_ways).map(|&name| (name, false));
        for key in firsts.chain(two_ways.iter().map(|&name| (name, true))) {
            let times = self
                .0
                .borrow()
                .iter()
                .find(|(known, _)| **known == key)
                .map_or(0, |(_, &times)| times);
            assert!(times >= least, "{key:?} was compared {times} times");
        }
    }
}

/// Where sizes can be missing, a list that is cut off may end in them or stop before them.
fn comparable(counts: &Counts, problem: &Problem, task: &Task) -> Counts {
    let mut counts = counts.clone();
    let has_orbits = task.symmetry() != Symmetry::IDENTITY;
    let has_gaps = !problem.is_hereditary() || problem.pieces.single().is_none() || has_orbits;
    let may_end_in_gap = match task.sizes {
        Sizes::Range { high, .. } => has_gaps && high < u64::MAX,
        Sizes::Bottom(_) => has_orbits,
        Sizes::Total | Sizes::Top(_) => false,
    };
    if may_end_in_gap {
        while counts.values.pop_if(|last| *last == UBig::ZERO).is_some() {}
    }
    if counts.values.is_empty() { Counts::default() } else { counts }
}

#[test]
fn every_method_matches_brute_force() {
    let comparisons = Comparisons::default();
    for_seeds(2500, |random| {
        let problem = random_problem(random, 13);
        let case = random_task(random, problem, 7);
        let ran = comparisons.run(random, &case, f64::INFINITY);
        assert!(ran.contains(&"brute") && ran.contains(&"sweep"), "{ran:?} {:?}", case.0);
    });
    comparisons.require(1000, &[], &["sweep"]);
    comparisons.require(500, &[], &["clauses"]);
    comparisons.require(2, &[], &["pairs", "riders"]);
    comparisons.require(2, &[], &["halves", "tight"]);
    comparisons.require(
        2,
        &["pigeonhole", "binomials", "row-masks", "diagonals", "columns", "ferrers"],
        &[
            "fibonacci",
            "paths",
            "clusters",
            "cliques",
            "recurrence",
            "queens",
            "search",
            "sweep",
            "torus",
            "cover",
            "army",
            "demands",
        ],
    );
}

#[test]
fn every_method_matches_brute_force_on_figures() {
    let comparisons = Comparisons::default();
    for_seeds(800, |random| {
        let problem = random_figure_problem(random, 13);
        let (problem, mut task) = random_task(random, problem, 5);
        if random.u8(..3) == 0 {
            let symmetry = pick(random, &problem.symmetries().unwrap());
            task = Task::new(problem.clone(), symmetry, task.sizes, task.modulus);
        }
        let ran = comparisons.run(random, &(problem, task), f64::INFINITY);
        assert!(ran.contains(&"brute") && ran.contains(&"sweep"), "{ran:?}");
    });
    comparisons.require(2, &[], &["clauses", "cliques", "search", "cover", "army", "demands"]);
}

#[test]
fn riders_that_fill_a_figure_are_counted_alike() {
    let comparisons = Comparisons::default();
    for_seeds(120, |random| {
        let board = Board::of_figure(pick(random, &Figure::ALL), random.u64(2..6)).unwrap();
        let (piece, rows) = (pick(random, &["R", "R", "R", "Q", "RN"]), board.rows());
        let problem = Problem::new(piece.parse().unwrap(), board);
        let any = pick(random, &problem.symmetries().unwrap());
        let symmetry = pick(random, &[Symmetry::IDENTITY, any]);
        let filled = Sizes::Range { low: rows, high: rows };
        let sizes = pick(random, &[filled, filled, Sizes::Top(1), Sizes::Total]);
        let task = Task::new(problem.clone(), symmetry, sizes, None);
        comparisons.run(random, &(problem, task), 0.02);
    });
    comparisons.require(2, &["ferrers", "lines"], &["quarters", "halves", "tight", "queens"]);
}

#[test]
fn clusters_on_figures_match_the_search() {
    let comparisons = Comparisons::default();
    for_seeds(60, |random| {
        let figure = pick(random, &Figure::ALL);
        let pieces = ["W", "F", "K", "N", "D", "R2", "mW", "[1,0]", "[1,1]", "[2,-1]", "nN"];
        let piece = pick(random, &pieces[..if figure.is_hexagonal() { 7 } else { 11 }]);
        let order = random.u64(6..if figure == Figure::Triangle { 16 } else { 11 });
        let problem =
            Problem::new(piece.parse().unwrap(), Board::of_figure(figure, order).unwrap());
        let sizes = Sizes::Range { low: 0, high: random.u64(2..5) };
        let task = Task::new(problem.clone(), Symmetry::IDENTITY, sizes, None);
        let is_wanted = |method: &Method| ["clusters", "search"].contains(&method.name);
        comparisons.run_some(random, &(problem, task), 0.02, is_wanted);
    });
    comparisons.require(8, &[], &["clusters"]);
}

#[test]
fn clusters_count_every_size_of_a_piece_that_attacks_nothing() {
    let comparisons = Comparisons::default();
    for_seeds(12, |random| {
        let board = Board::of_figure(pick(random, &Figure::ALL), random.u64(4..7)).unwrap();
        let problem = Problem::new("mW".parse().unwrap(), board);
        let sizes = Sizes::Range { low: 0, high: u64::MAX };
        let task = Task::new(problem.clone(), Symmetry::IDENTITY, sizes, None);
        let is_wanted = |method: &Method| ["clusters", "sweep"].contains(&method.name);
        let ran = comparisons.run_some(random, &(problem, task), 1.0, is_wanted);
        assert_eq!(ran.len(), 2, "{ran:?}");
    });
}

#[test]
fn general_methods_agree_on_middling_boards() {
    let comparisons = Comparisons::default();
    for_seeds(500, |random| {
        let problem = random_problem(random, 64);
        let case = random_task(random, problem, 8);
        comparisons.run(random, &case, 0.01);
    });
    comparisons.require(40, &[], &["search", "sweep"]);
}

#[test]
fn fast_methods_match_the_textbook_ones() {
    let comparisons = Comparisons::default();
    for_seeds(400, |random| {
        let (piece, limit) =
            pick(random, &[("K", 16), ("W", 15), ("B", 150), ("pR", 50), ("R", 120)]);
        let rows = random.u64(0..=limit);
        let columns = if piece == "B" { rows } else { random.u64(0..=limit) };
        let problem =
            Problem::new(piece.parse().unwrap(), Board::rectangle(rows, columns).unwrap());
        let (problem, Task { sizes, modulus, .. }) = random_task(random, problem, 2 * rows + 1);
        let task = Task::new(problem.clone(), Symmetry::IDENTITY, sizes, modulus);
        comparisons.run(random, &(problem, task), 0.02);
    });
    comparisons.require(
        20,
        &["binomials", "ferrers", "row-masks", "diagonals", "columns"],
        &["fibonacci", "convolution", "paths"],
    );
}

#[test]
fn limbs_match_the_sweep_on_maps_and_cylinders() {
    let comparisons = Comparisons::default();
    for_seeds(80, |random| {
        let (width, length) = (random.usize(10..15), pick(random, &[1, 2, 3, 10, 11, 14, 15]));
        let rarity = pick(random, &[6, 40, u32::MAX]);
        let odd_cells = [Cell::Forbidden, Cell::Forbidden, Cell::Wall, Cell::Given];
        let mut cell =
            || if random.u32(..rarity) == 0 { pick(random, &odd_cells) } else { Cell::Open };
        let mut cells: Vec<Vec<Cell>> =
            (0..length).map(|_| (0..width).map(|_| cell()).collect()).collect();
        if random.bool() {
            (0..length / 2).for_each(|row| cells[length - 1 - row] = cells[row].clone());
        }
        for row in cells.iter_mut().filter(|_| width % 3 != 0) {
            (0..width / 2).for_each(|column| row[width - 1 - column] = row[column]);
        }
        let problem = Problem::new(
            pick(random, &["K", "W"]).parse().unwrap(),
            Board::from_cells(&cells).unwrap(),
        );
        let problem = problem.wrap(pick(random, &[Wrap::None, Wrap::Cylinder]));
        let case = random_task(random, problem, 40);
        comparisons.run_some(random, &case, f64::INFINITY, |method| {
            ["limbs", "sweep"].contains(&method.name)
        });
    });
    comparisons.require(12, &[], &["limbs"]);
}

#[test]
fn limbs_match_the_sweep_on_long_counts_and_many_sizes() {
    let comparisons = Comparisons::default();
    for_seeds(48, |random| {
        let low = pick(random, &[0, 1, 2, 3, 4, 5, 30]);
        let (sizes, length) = match random.u8(..3) {
            0 => (Sizes::Total, 2 * random.u64(15..150)),
            _ => (Sizes::Range { low, high: low + random.u64(30..70) }, random.u64(12..28)),
        };
        let board = Board::rectangle(length, random.u64(10..13)).unwrap();
        let problem = Problem::new(pick(random, &["K", "W"]).parse().unwrap(), board)
            .wrap(pick(random, &[Wrap::None, Wrap::Cylinder]));
        let task = Task::new(problem.clone(), Symmetry::IDENTITY, sizes, None);
        comparisons.run_some(random, &(problem, task), f64::INFINITY, |method| {
            ["limbs", "sweep"].contains(&method.name)
        });
    });
    comparisons.require(12, &[], &["limbs"]);
}

#[test]
fn leaps_match_the_sweep() {
    let comparisons = Comparisons::default();
    for_seeds(60, |random| {
        let piece = pick(random, &["N", "N", "F", "D", "A", "WN", "FD", "KN", "K2", "vNsW", "fF"]);
        let (width, length) = (random.u64(8..10), random.u64(9..13));
        let (rows, columns) = if random.bool() { (width, length) } else { (length, width) };
        let problem =
            Problem::new(piece.parse().unwrap(), Board::rectangle(rows, columns).unwrap());
        let case = random_task(random, problem, 40);
        comparisons.run_some(random, &case, f64::INFINITY, |method| {
            ["leaps", "sweep"].contains(&method.name)
        });
    });
    comparisons.require(12, &[], &["leaps"]);
}

/// Rows of three parts, and counts of several limbs.
#[test]
fn leaps_match_the_sweep_on_wide_and_long_boards() {
    let comparisons = Comparisons::default();
    for_seeds(12, |random| {
        let (piece, width, length) =
            pick(random, &[("K2", 17, 17), ("W", 17, 18), ("N", 8, 45), ("KN", 9, 70)]);
        let board = Board::rectangle(width, length + random.u64(..2)).unwrap();
        let problem = Problem::new(piece.parse().unwrap(), board);
        let sizes = Sizes::Range { low: random.u64(..20), high: pick(random, &[20, 35, u64::MAX]) };
        let case = (problem.clone(), Task::new(problem, Symmetry::IDENTITY, sizes, None));
        comparisons.run_some(random, &case, f64::INFINITY, |method| {
            ["leaps", "sweep"].contains(&method.name)
        });
    });
    comparisons.require(2, &[], &["leaps"]);
}

/// So many states merge that the row must be cut into more parts than usual.
#[test]
fn leaps_count_a_piece_with_very_many_leaps() {
    let problem = Problem::new("WNZ(1,4)(3,4)".parse().unwrap(), "16".parse().unwrap());
    let task =
        Task::new(problem.clone(), Symmetry::IDENTITY, Sizes::Range { low: 0, high: 3 }, None);
    let is_wanted = |method: &Method| ["leaps", "search"].contains(&method.name);
    let ran = Comparisons::default().run_some(
        &mut Rng::with_seed(0),
        &(problem, task),
        f64::INFINITY,
        is_wanted,
    );
    assert_eq!(ran, ["leaps", "search"]);
}

#[test]
fn the_fullest_kings_are_counted_alike_by_blocks_cliques_and_the_sweep() {
    let comparisons = Comparisons::default();
    for_seeds(120, |random| {
        let board = Board::rectangle(2 * random.u64(1..7), 2 * random.u64(1..7)).unwrap();
        let wrap = pick(random, &[Wrap::None, Wrap::Cylinder, Wrap::Torus]);
        let problem = Problem::new("K".parse().unwrap(), board).wrap(wrap);
        let task = Task::new(problem.clone(), Symmetry::IDENTITY, Sizes::Top(1), None);
        let is_wanted = |method: &Method| ["blocks", "cliques", "sweep"].contains(&method.name);
        let ran = comparisons.run_some(random, &(problem, task), 0.1, is_wanted);
        assert!(ran.contains(&"blocks"));
    });
    comparisons.require(10, &[], &["blocks", "cliques"]);
}
