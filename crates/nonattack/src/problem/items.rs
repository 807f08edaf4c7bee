//! The items of a model before any is fixed or merged: every kind that is placed on every open cell,
//! and its own kind on a given one.

use std::ops::Range;

use super::Problem;
use super::board::Cell;
use super::grid::Grid;
use super::pieces::{Kind, Pieces};
use super::route::Path;
use crate::model::condition::Condition;
use crate::model::numbers::Numbers;
use crate::model::{Item, Model};

/// Most lists of items are short, and growing one step by step would take longer than finding it.
const USUAL_LIST: usize = 10;

pub struct Items<'a> {
    pub grid: Grid,
    pub pieces: &'a Pieces,
    /// Where each cell's items start, and where the last end.
    starts: Vec<u32>,
    /// For each cell, the kind of its first item.
    first_kinds: Vec<u8>,
    /// For each kind, how many are given.
    given: Vec<u64>,
}

impl<'a> Items<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (grid, pieces) = (Grid::new(&problem.board, problem.wrap), &problem.pieces);
        let mut starts = vec![0];
        for (index, cell) in grid.cells.iter().enumerate() {
            let kinds = match cell {
                Cell::Open => pieces.placed().len() as u32,
                Cell::Given => 1,
                Cell::Forbidden | Cell::Wall => 0,
            };
            starts.push(starts[index] + kinds);
        }
        let first_kinds = problem.start().into_iter().map(Option::unwrap_or_default).collect();
        Self { grid, pieces, starts, first_kinds, given: problem.given_numbers() }
    }

    /// The model with one piece at most on a cell, and no other rule. An army's numbers are those
    /// that remain once the given pieces are fixed.
    pub fn bare_model(&self) -> Model {
        let mut model = Model::default();
        for cell in self.grid.standing_room() {
            let (row, column) = self.grid.place(cell);
            for (item, kind) in self.on(cell).zip(self.first_kinds[cell]..) {
                let weight = (!self.pieces.kinds[usize::from(kind)].is_bystander()).into();
                model.items.push(Item { row: row as u32, column: column as u32, kind, weight });
                let mut conflicts = Vec::with_capacity(USUAL_LIST);
                conflicts.extend(self.on(cell).filter(|&other| other != item));
                model.conflicts.push(conflicts);
            }
        }
        if self.pieces.placed().len() > 1 {
            for (number, &given) in
                self.pieces.kinds.iter().filter_map(Kind::number).zip(&self.given)
            {
                model.army.push(number.saturating_sub(given));
                model.impossible |= given > number;
            }
        }
        model
    }

    pub fn on(&self, cell: usize) -> Range<u32> {
        self.starts[cell]..self.starts[cell + 1]
    }

    /// The item of a kind on a cell, if that kind can stand there.
    pub fn of_kind(&self, cell: usize, kind: usize) -> Option<u32> {
        self.on(cell).nth(kind.checked_sub(self.first_kinds[cell].into())?)
    }

    pub fn with_kinds(&self, cell: usize) -> impl Iterator<Item = (u32, &'a Kind)> + use<'a> {
        self.on(cell).zip(&self.pieces.kinds[self.first_kinds[cell].into()..])
    }

    /// The items of the wanted kinds on these cells.
    pub fn select(
        &self,
        cells: impl IntoIterator<Item = usize>,
        is_wanted: impl Fn(&Kind) -> bool,
    ) -> Vec<u32> {
        let all = cells.into_iter().flat_map(|cell| self.with_kinds(cell));
        let mut items = Vec::with_capacity(USUAL_LIST);
        all.filter(|(_, kind)| is_wanted(kind)).for_each(|(item, _)| items.push(item));
        items
    }

    /// The items on these cells that are no loose walls.
    pub fn pieces_on(&self, cells: impl IntoIterator<Item = usize>) -> Vec<u32> {
        self.select(cells, |kind| !kind.is_wall)
    }

    /// That the path is open.
    pub fn open(&self, path: &Path) -> Condition {
        let all = |cells: &[usize]| self.select(cells.iter().copied(), |_| true);
        let screened = if path.screens.is_empty() {
            Condition::default()
        } else {
            Condition::counting(Numbers::exactly(1), all(&path.screens), Vec::new())
        };
        Condition { empty: all(&path.clear), ..screened }
    }
}
