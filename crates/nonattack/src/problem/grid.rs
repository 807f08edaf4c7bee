//! A board spelled out cell by cell, and what "attacks" means on it.

use super::board::{Board, Cell, Wrap};
use super::piece::{Attack, Gait, Step};
use super::symmetry::Symmetry;

/// Cells are numbered row after row.
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<Cell>,
    /// The rows and columns that quotas bind. A board without cells keeps one line to stand for all.
    pub lines: [usize; 2],
    wrap: Wrap,
}

impl Grid {
    /// The caller makes sure that the board is small enough to spell out.
    pub fn new(board: &Board, wrap: Wrap) -> Self {
        let (rows, columns) =
            if board.area() == 0.0 { (0, 0) } else { (board.rows(), board.columns()) };
        let cells = (0..rows)
            .flat_map(|row| (0..columns).filter_map(move |column| board.cell(row, column)))
            .collect();
        let lines = [rows.max(board.rows().min(1)), columns.max(board.columns().min(1))];
        Self {
            rows: rows as usize,
            columns: columns as usize,
            cells,
            lines: lines.map(|n| n as usize),
            wrap,
        }
    }

    pub fn place(&self, cell: usize) -> (usize, usize) {
        (cell / self.columns, cell % self.columns)
    }

    pub fn cells_of(&self, kind: Cell) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| self.cells[cell] == kind)
    }

    /// The cells that a piece can stand on.
    pub fn standing_room(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].takes_piece())
    }

    /// The cell one step on, if the step stays on the board.
    pub fn step(&self, cell: usize, step: Step) -> Option<usize> {
        self.step_from(self.place(cell), step).map(|(row, column)| row * self.columns + column)
    }

    #[inline]
    fn step_from(&self, (row, column): (usize, usize), step: Step) -> Option<(usize, usize)> {
        let along = |at: usize, by: i64, side: usize, wraps: bool| match at as i64 + by {
            to if (0..side as i64).contains(&to) => Some(to as usize),
            to => wraps.then(|| to.rem_euclid(side as i64) as usize),
        };
        let row = along(row, step.0, self.rows, self.wrap == Wrap::Torus)?;
        Some((row, along(column, step.1, self.columns, self.wrap != Wrap::None)?))
    }

    /// The cells along an attack, nearest first, up to its range, the edge or its own start.
    pub fn ray(&self, origin: usize, attack: Attack) -> impl Iterator<Item = usize> {
        let mut place = self.place(origin);
        (0..attack.range)
            .map_while(move |_| {
                place = self.step_from(place, attack.step)?;
                Some(place.0 * self.columns + place.1).filter(|&cell| cell != origin)
            })
            .fuse()
    }

    /// The cells that can block a lame leap. A piece does not block itself.
    pub fn legs(&self, origin: usize, attack: Attack) -> impl Iterator<Item = usize> {
        attack
            .legs()
            .filter_map(move |leg| self.step(origin, leg))
            .filter(move |&leg| leg != origin)
    }

    pub fn image(&self, cell: usize, symmetry: Symmetry) -> usize {
        let (row, column) = symmetry.of_place(self.place(cell), self.rows, self.columns);
        row * self.columns + column
    }

    /// The piece that the attack from `origin` hits. This is the definition; all else must agree.
    pub fn hit(
        &self,
        origin: usize,
        attack: Attack,
        holds_piece: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let occupied = |cell: &usize| holds_piece(*cell) || self.cells[*cell] == Cell::Wall;
        let mut ray = self.ray(origin, attack);
        let target = match attack.gait {
            Gait::Direct => ray.find(occupied),
            Gait::Hop => ray.filter(occupied).nth(1),
            Gait::Grasshop => ray.find(occupied).and_then(|_| ray.next()),
            Gait::Lame => {
                ray.next().filter(|_| !self.legs(origin, attack).any(|leg| occupied(&leg)))
            }
        };
        target.filter(|&cell| holds_piece(cell))
    }
}
