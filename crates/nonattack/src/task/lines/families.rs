//! Reading a problem's piece and rules as families of lines.

use std::collections::BTreeSet;

use crate::model::numbers::Numbers;
use crate::model::sets::DisjointSets;
use crate::problem::Problem;
use crate::problem::board::Cell;
use crate::problem::grid::Grid;
use crate::problem::piece::{Attack, Gait, Piece, Step, UNLIMITED};
use crate::problem::rule::Rule;
use crate::problem::rule::quotas::Quotas;
use crate::problem::rule::regions::Regions;

/// Disjoint sets of cells, each with its numbers of pieces.
pub enum Family<'a> {
    /// The lines of an attack, and the most pieces on each.
    Along(Attack, u64),
    Rows(&'a Quotas),
    Columns(&'a Quotas),
    Regions(&'a Regions, &'a Numbers),
}

/// A problem's rules, if lines say them all.
pub struct Reading<'a> {
    pub families: Vec<Family<'a>>,
    /// Each open cell needs a piece on one of its lines.
    pub dominates: bool,
}

impl Family<'_> {
    fn direction(&self) -> Option<Step> {
        match self {
            Self::Along(attack, _) => Some(attack.step),
            Self::Rows(_) => Some((0, 1)),
            Self::Columns(_) => Some((1, 0)),
            Self::Regions(..) => None,
        }
    }

    /// Each cell's line, and the number of lines.
    pub fn lines(&self, grid: &Grid) -> Option<(Vec<Option<u32>>, usize)> {
        let by_place = |line: &dyn Fn(usize, usize) -> Option<u32>| {
            let places = (0..grid.cells.len()).map(|cell| grid.place(cell));
            places.map(|(row, column)| line(row, column)).collect()
        };
        Some(match self {
            // A wall is a screen, which ties the runs on its two sides together.
            Self::Along(Attack { gait: Gait::Hop, .. }, _) if grid.cells.contains(&Cell::Wall) => {
                return None;
            }
            Self::Along(attack, _) => {
                let (runs, count) = runs(grid, attack.step);
                (runs.into_iter().map(|run| Some(run as u32)).collect(), count)
            }
            Self::Rows(_) => (by_place(&|row, _| Some(row as u32)), grid.rows),
            Self::Columns(_) => (by_place(&|_, column| Some(column as u32)), grid.columns),
            Self::Regions(regions, _) => (
                by_place(&|row, column| regions.region(row as u64, column as u64)),
                regions.count(),
            ),
        })
    }

    pub fn numbers(&self, line: usize) -> Numbers {
        match *self {
            Self::Along(_, most) => Numbers::between(0, most),
            Self::Rows(quotas) | Self::Columns(quotas) => quotas.of(line).clone(),
            Self::Regions(_, numbers) => numbers.clone(),
        }
    }
}

/// The run along `step` that each cell lies on, and how many runs there are. Walls end runs.
pub fn runs(grid: &Grid, step: Step) -> (Vec<usize>, usize) {
    let mut runs = DisjointSets::new(grid.cells.len());
    let is_passable = |cell: &usize| grid.cells[*cell] != Cell::Wall;
    for cell in (0..grid.cells.len()).filter(is_passable) {
        if let Some(next) = grid.step(cell, step).filter(is_passable) {
            runs.join(cell, next);
        }
    }
    runs.labels()
}

/// The families that keep a piece from attacking its like.
fn peace(piece: &Piece) -> Option<Vec<Family<'static>>> {
    let family = |&attack: &Attack| match attack.gait {
        Gait::Direct => Some(Family::Along(attack, 1)),
        Gait::Hop => Some(Family::Along(attack, 2)),
        Gait::Grasshop | Gait::Lame => None,
    };
    let is_unlimited = piece.attacks().iter().all(|attack| attack.range == UNLIMITED);
    is_unlimited.then(|| piece.normal_form().attacks().iter().map(family).collect())?
}

impl<'a> Reading<'a> {
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let Problem { pieces, board: _, wrap: _, classes: _, rules } = problem;
        let piece = pieces.single()?;
        let is_peaceful = !Rule::allow_attacks(rules);
        let is_two_way = || piece.attacks().iter().all(|a| piece.attacks().contains(&a.reversed()));
        let (mut families, mut dominates) = (Vec::new(), false);
        for rule in rules {
            match rule {
                Rule::Rows(quotas) => families.push(Family::Rows(quotas)),
                Rule::Columns(quotas) => families.push(Family::Columns(quotas)),
                Rule::Regions(regions, numbers) => families.push(Family::Regions(regions, numbers)),
                Rule::Attackers(numbers) if numbers.is_any() => {}
                Rule::Cover(numbers) if *numbers == Numbers::at_least(1) && is_two_way() => {
                    dominates = true;
                }
                Rule::Maximal if is_peaceful => dominates = true,
                Rule::Clues(_) | Rule::Attackers(_) | Rule::Cover(_) | Rule::Maximal => {
                    return None;
                }
            }
        }
        if dominates && (!families.is_empty() || !piece.is_pairwise() || piece.attacks().is_empty())
        {
            return None;
        }
        if is_peaceful {
            families.extend(peace(piece)?);
        } else if dominates {
            peace(piece)?;
            let attacks = piece.normal_form();
            families.extend(attacks.attacks().iter().map(|&a| Family::Along(a, u64::MAX)));
        }
        let directions: BTreeSet<_> = families.iter().map(Family::direction).collect();
        (directions.len() <= 2).then_some(Self { families, dominates })
    }
}
