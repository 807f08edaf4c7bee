//! An attack as conditions on cells: what it could hit, and what must hold on the path there.
//!
//! The model and the symmetries are built on this. Brute force is not: it uses [`Grid::hit`].

use super::board::Cell;
use super::grid::Grid;
use super::piece::{Attack, Gait};
use crate::model::condition::sort_and_dedup;

/// What must hold between an attacker and its target. It lists only cells that can take a piece.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    /// None of these is occupied.
    pub clear: Vec<usize>,
    /// Exactly one of these is occupied, unless there are none.
    pub screens: Vec<usize>,
}

pub struct Route {
    pub target: usize,
    pub path: Path,
}

impl Path {
    /// With each cell moved, and the lists sorted.
    pub fn moved(&self, image: impl Fn(usize) -> usize) -> Self {
        let moved = |cells: &[usize]| {
            let mut cells: Vec<usize> = cells.iter().map(|&cell| image(cell)).collect();
            cells.sort_unstable();
            cells
        };
        Self { clear: moved(&self.clear), screens: moved(&self.screens) }
    }

    /// Whether `other` is plainly open whenever this path is.
    pub fn implies(&self, other: &Self) -> bool {
        (other.screens.is_empty() || other.screens == self.screens)
            && other.clear.iter().all(|cell| self.clear.contains(cell))
    }
}

impl Grid {
    /// The cells where a direct attack could hit a piece.
    pub fn targets(&self, origin: usize, attack: Attack) -> impl Iterator<Item = usize> {
        let ray = self.ray(origin, attack).take_while(|&cell| self.cells[cell] != Cell::Wall);
        ray.filter(|&cell| self.cells[cell].takes_piece())
    }

    /// A route to each cell where the attack could hit a piece. Without `with_paths` the paths are
    /// left empty, which saves their quadratic length.
    pub fn routes(
        &self,
        origin: usize,
        attack: Attack,
        with_paths: bool,
    ) -> impl Iterator<Item = Route> {
        let (mut passed, mut walls, mut previous) = (Vec::new(), 0, None);
        let routes = self.ray(origin, attack).map_while(move |target| {
            let mut route = None;
            if self.cells[target].takes_piece() {
                let path = self.path(origin, attack, &passed, walls, previous);
                let path = path.filter(|path| !path.clear.contains(&target));
                route = path.map(|path| Route { target, path });
                if with_paths {
                    passed.push(target);
                }
            } else if self.cells[target] == Cell::Wall {
                walls += 1;
            }
            previous = Some(target);
            (walls <= attack.gait.walls_passed()).then_some(route)
        });
        routes.flatten()
    }

    /// The routes by which the attack could hit `target`, each with its origin in place of the target.
    pub fn routes_to(&self, target: usize, attack: Attack) -> impl Iterator<Item = Route> {
        let (mut passed, mut walls, mut last) = (Vec::new(), 0, None);
        let routes = self.ray(target, attack.reversed()).map_while(move |origin| {
            let mut route = None;
            if self.cells[origin].takes_piece() {
                let forwards: Vec<usize> = passed.iter().rev().copied().collect();
                let path = self.path(origin, attack, &forwards, walls, last);
                let path = path.filter(|path| !path.clear.contains(&target));
                route = path.map(|path| Route { target: origin, path });
                passed.push(origin);
            } else if self.cells[origin] == Cell::Wall {
                walls += 1;
            }
            last.get_or_insert(origin);
            (walls <= attack.gait.walls_passed()).then_some(route)
        });
        routes.flatten()
    }

    /// The path to a target, if it can be open. `passed` are the cells before it that can take a
    /// piece, and `previous` is the last cell before it of any kind.
    fn path(
        &self,
        origin: usize,
        attack: Attack,
        passed: &[usize],
        walls: usize,
        previous: Option<usize>,
    ) -> Option<Path> {
        let path = |clear: &[usize], screens: &[usize]| {
            Some(Path { clear: clear.into(), screens: screens.into() })
        };
        let with_kind = |cell: usize| (cell, self.cells[cell]);
        match attack.gait {
            Gait::Direct => path(passed, &[]),
            Gait::Lame => {
                let can_block = |&leg: &usize| self.cells[leg] != Cell::Forbidden;
                let mut legs: Vec<usize> = self.legs(origin, attack).filter(can_block).collect();
                // Round a narrow wrap, a long leap passes a cell twice.
                sort_and_dedup(&mut legs);
                path(&legs, &[]).filter(|_| legs.iter().all(|&leg| self.cells[leg] != Cell::Wall))
            }
            Gait::Hop if walls == 1 => path(passed, &[]),
            Gait::Hop if passed.is_empty() => None,
            Gait::Hop => path(&[], passed),
            Gait::Grasshop => match with_kind(previous?) {
                (_, Cell::Wall) => path(passed, &[]),
                (screen, Cell::Open | Cell::Given) if walls == 0 => {
                    path(&passed[..passed.len() - 1], &[screen])
                }
                _ => None,
            },
        }
    }
}
