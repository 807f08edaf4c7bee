//! From pieces on a board to a model.

use super::condition::{Condition, Fate};
use super::{DisjointSets, Item, Model};
use crate::problem::board::{Cell, Wrap};
use crate::problem::grid::Grid;
use crate::problem::piece::{Attack, Gait};
use crate::problem::{Problem, Symmetry};

impl Model {
    /// About how many words the model takes, without building it.
    pub fn estimated_size(problem: &Problem) -> f64 {
        let (board, kinds) = (&problem.board, &problem.pieces.kinds);
        let words = |attack: &Attack| {
            let room = |side: u64, step: i64, wraps: bool| match step {
                _ if wraps || step == 0 => f64::INFINITY,
                _ => (side as f64 / step.abs() as f64 / 2.0).ceil(),
            };
            let rows = room(board.rows(), attack.step.0, problem.wrap == Wrap::Torus);
            let columns = room(board.columns(), attack.step.1, problem.wrap != Wrap::None);
            let side = |side: u64, step: i64| if step == 0 { 1.0 } else { side as f64 };
            let (down, across) =
                (side(board.rows(), attack.step.0), side(board.columns(), attack.step.1));
            let cycle = if down == across { down } else { down * across };
            let length = rows.min(columns).min(cycle).min(attack.range as f64);
            let is_pair = attack.gait == Gait::Direct && !problem.maximal;
            length
                * if is_pair {
                    1.0
                } else {
                    30.0 + if attack.gait == Gait::Direct { 0.0 } else { length }
                }
        };
        let each: f64 = kinds.iter().flat_map(|kind| kind.piece.attacks()).map(words).sum();
        let is_pairwise = kinds.iter().all(|kind| kind.piece.is_pairwise());
        // Each ban is copied into the gap of every cell that it mentions.
        let copies = if problem.maximal && !is_pairwise { each.sqrt() / 4.0 + 3.0 } else { 1.0 };
        board.area() * (each * copies + 8.0) * kinds.len() as f64
    }

    /// The placements that `symmetry` keeps. The items are in reading order.
    pub fn new(problem: &Problem, symmetry: Symmetry) -> Self {
        let builder = Builder { grid: Grid::new(problem), kinds: problem.pieces.kinds.len() };
        let mut model = builder.attacks(problem);
        if problem.maximal {
            builder.ban_gaps(&mut model);
        }
        model.substitute(&builder.fates(symmetry))
    }
}

/// Starts with an item for every cell and kind, whether or not the cell is open.
struct Builder {
    grid: Grid,
    kinds: usize,
}

impl Builder {
    fn items_on(&self, cell: usize) -> std::ops::Range<u32> {
        (cell * self.kinds) as u32..((cell + 1) * self.kinds) as u32
    }

    fn is_wall(&self, cell: usize) -> bool {
        self.grid.cells[cell] == Cell::Wall
    }

    fn attacks(&self, problem: &Problem) -> Model {
        let mut model = Model::default();
        for cell in 0..self.grid.cells.len() {
            let (row, column) = self.grid.place(cell);
            for (kind, item) in (0..).zip(self.items_on(cell)) {
                model.items.push(Item { row: row as u32, column: column as u32, kind, weight: 1 });
                model.conflicts.push(self.items_on(cell).filter(|&other| other != item).collect());
            }
        }
        let pieces = match problem.pieces.single() {
            Some(piece) => vec![piece.rule()],
            None => {
                model.quotas = problem.pieces.kinds.iter().filter_map(|kind| kind.number).collect();
                problem.pieces.kinds.iter().map(|kind| kind.piece.clone()).collect()
            }
        };
        for cell in self.grid.cells_of(Cell::Open).chain(self.grid.cells_of(Cell::Given)) {
            for (item, piece) in self.items_on(cell).zip(&pieces) {
                piece
                    .attacks()
                    .iter()
                    .for_each(|&attack| self.forbid(&mut model, cell, item, attack));
            }
        }
        model
    }

    /// Forbids all that one attack of `attacker`, which stands on `origin`, could hit.
    fn forbid(&self, model: &mut Model, origin: usize, attacker: u32, attack: Attack) {
        if attack.gait == Gait::Direct {
            // The nearest piece on a ray is always hit, so no two may share it.
            let reached = self.grid.ray(origin, attack).take_while(|&cell| !self.is_wall(cell));
            return reached
                .flat_map(|cell| self.items_on(cell))
                .for_each(|item| model.add_conflict(attacker, item));
        }
        let ray: Vec<usize> = self.grid.ray(origin, attack).collect();
        for (distance, &target) in ray.iter().enumerate() {
            let between = &ray[..distance];
            let path = match (attack.gait, between.split_last()) {
                (Gait::Lame, _) => self.occupied(0, self.grid.leg(origin, attack).as_slice()),
                (Gait::Hop, _) => self.occupied(1, between),
                (_, Some((&screen, before))) => self
                    .occupied(1, &[screen])
                    .filter(|_| !before.iter().any(|&cell| self.is_wall(cell)))
                    .map(|screened| Condition { empty: self.all_items(before), ..screened }),
                (_, None) => None,
            };
            for victim in self.items_on(target) {
                model.bans.extend(
                    path.clone().map(|path| Condition { taken: vec![attacker, victim], ..path }),
                );
            }
        }
    }

    fn all_items(&self, cells: &[usize]) -> Vec<u32> {
        cells.iter().flat_map(|&cell| self.items_on(cell)).collect()
    }

    /// That exactly `number` of these cells hold a piece or a wall, unless walls make it too many.
    fn occupied(&self, number: usize, cells: &[usize]) -> Option<Condition> {
        let pieces =
            number.checked_sub(cells.iter().filter(|&&cell| self.is_wall(cell)).count())?;
        Some(Condition { tally: Some((pieces, self.all_items(cells))), ..Condition::default() })
    }

    /// Bans every gap: an empty open cell on which a piece would break no conflict and no ban.
    /// There is one kind, so an item is a cell.
    fn ban_gaps(&self, model: &mut Model) {
        let mut obstacles: Vec<Vec<Condition>> = model
            .conflicts
            .iter()
            .map(|others| others.iter().map(|&b| Condition::all_taken(&[b])).collect())
            .collect();
        for ban in &model.bans {
            for added in ban.items() {
                let fate = |item| if item == added { Fate::Taken } else { Fate::Item(item) };
                obstacles[added as usize].extend(ban.substitute(&fate));
            }
        }
        for cell in self.grid.cells_of(Cell::Open) {
            let unless = std::mem::take(&mut obstacles[cell]);
            model.bans.push(Condition { empty: vec![cell as u32], unless, ..Condition::default() });
        }
    }

    /// Decides the cells that are not open, and merges each orbit of the others.
    fn fates(&self, symmetry: Symmetry) -> Vec<Fate> {
        let cells = &self.grid.cells;
        let mut orbits = DisjointSets::new(cells.len());
        (0..cells.len()).for_each(|cell| orbits.join(cell, self.grid.image(cell, symmetry)));
        let (orbits, count) = orbits.labels();
        let (mut first_items, mut items) = (vec![None; count], (0..).step_by(self.kinds));
        let mut fates = Vec::with_capacity(cells.len() * self.kinds);
        for (&cell, orbit) in cells.iter().zip(orbits) {
            if cell == Cell::Open && first_items[orbit].is_none() {
                first_items[orbit] = items.next();
            }
            fates.extend((0..self.kinds as u32).map(|kind| match first_items[orbit] {
                Some(first) => Fate::Item(first + kind),
                None if cell == Cell::Given => Fate::Taken,
                None => Fate::Empty,
            }));
        }
        fates
    }
}
