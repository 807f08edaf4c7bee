//! A rectangle's two directions, and how far a piece reaches in each.

use super::board::{Board, Wrap};
use super::piece::Attack;
use super::{Problem, Symmetry};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Its side is the number of rows.
    Down,
    Across,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Down, Self::Across];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

impl Problem {
    pub(crate) fn side(&self, axis: Axis) -> u64 {
        [self.board.rows(), self.board.columns()][axis as usize]
    }

    pub(crate) fn wraps(&self, axis: Axis) -> bool {
        self.wrap == Wrap::Torus || (self.wrap == Wrap::Cylinder && axis == Axis::Across)
    }

    /// The farthest that an attack goes along an axis, however long that side is. The other side
    /// ends a slanting ray, unless it wraps.
    pub(crate) fn reach(&self, axis: Axis) -> u64 {
        let reach = |attack: &Attack| {
            let step = [attack.step.0, attack.step.1].map(i64::unsigned_abs);
            let room =
                self.side(axis.other()).saturating_sub(1).checked_div(step[1 - axis as usize]);
            let room = room.filter(|_| !self.wraps(axis.other())).unwrap_or(u64::MAX);
            step[axis as usize].saturating_mul(attack.range.min(room))
        };
        self.pieces.kinds.iter().flat_map(|kind| kind.piece.attacks()).map(reach).max().unwrap_or(0)
    }

    /// The same rules on a plain rectangle of these rows and columns.
    pub(crate) fn resized(&self, [rows, columns]: [u64; 2]) -> Result<Self> {
        Ok(Self { pieces: self.pieces.clone(), board: Board::rectangle(rows, columns)?, ..*self })
    }

    /// This many lines of a plain strip that runs along `axis`, as rows, with open ends.
    pub(crate) fn stretch(&self, axis: Axis, lines: u64) -> Result<Self> {
        let wrap = if self.wraps(axis.other()) { Wrap::Cylinder } else { Wrap::None };
        let mut stretch = self.resized([lines, self.side(axis.other())])?.wrap(wrap);
        let turn = Symmetry { transposes: axis == Axis::Across, ..Symmetry::IDENTITY };
        stretch.pieces.kinds.iter_mut().for_each(|kind| kind.piece = turn.of_piece(&kind.piece));
        Ok(stretch)
    }
}
