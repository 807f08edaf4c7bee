//! The eight rotations and reflections of a square, and which of them keep a problem.

use super::Problem;
use super::board::{Layout, Wrap};
use super::piece::{Attack, Piece, Step};

/// First the transposition, then the flips.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_columns: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { transposes: false, flips_rows: false, flips_columns: false };

    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            transposes: bits & 4 != 0,
            flips_rows: bits & 2 != 0,
            flips_columns: bits & 1 != 0,
        })
    }

    /// From 0 to 7.
    pub fn number(self) -> u8 {
        4 * u8::from(self.transposes) + 2 * u8::from(self.flips_rows) + u8::from(self.flips_columns)
    }

    pub fn name(self) -> &'static str {
        match (self.transposes, self.flips_rows, self.flips_columns) {
            (false, false, false) => "identity",
            (false, true, true) => "half turn",
            (false, ..) => "mirror",
            (true, rows, columns) if rows == columns => "diagonal mirror",
            (true, ..) => "quarter turn",
        }
    }

    fn of_step(self, (down, right): Step) -> Step {
        let (down, right) = if self.transposes { (right, down) } else { (down, right) };
        (
            if self.flips_rows { -down } else { down },
            if self.flips_columns { -right } else { right },
        )
    }

    pub fn of_place(
        self,
        (row, column): (usize, usize),
        rows: usize,
        columns: usize,
    ) -> (usize, usize) {
        let (row, column) = if self.transposes { (column, row) } else { (row, column) };
        (
            if self.flips_rows { rows - 1 - row } else { row },
            if self.flips_columns { columns - 1 - column } else { column },
        )
    }

    pub fn of_piece(self, piece: &Piece) -> Piece {
        Piece::new(
            piece
                .attacks()
                .iter()
                .map(|&attack| Attack { step: self.of_step(attack.step), ..attack }),
        )
    }

    /// Whether some member of `group` turns this symmetry into `other`.
    pub fn is_conjugate(self, other: Self, group: &[Self]) -> bool {
        let probe = (1, 2);
        group.iter().any(|g| g.of_step(self.of_step(probe)) == other.of_step(g.of_step(probe)))
    }
}

impl Problem {
    /// The symmetries that map the board, the wrap and the rule onto themselves, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        Symmetry::all()
            .filter(|&symmetry| self.keeps_rule(symmetry) && self.keeps_board(symmetry))
            .collect()
    }

    fn keeps_rule(&self, symmetry: Symmetry) -> bool {
        match self.pieces.single() {
            Some(piece) => symmetry.of_piece(piece).rule() == piece.rule(),
            // Between unlike pieces an attack and its reverse differ.
            None => {
                self.pieces.kinds.iter().all(|kind| symmetry.of_piece(&kind.piece) == kind.piece)
            }
        }
    }

    fn keeps_board(&self, symmetry: Symmetry) -> bool {
        let board = &self.board;
        if symmetry.transposes && (board.rows() != board.columns() || self.wrap == Wrap::Cylinder) {
            return false;
        }
        let (rows, columns) = (board.rows() as usize, board.columns() as usize);
        let cell = |(row, column): (usize, usize)| board.cell(row as u64, column as u64);
        let kept = |place| cell(place) == cell(symmetry.of_place(place, rows, columns));
        match &board.layout {
            Layout::Plain => true,
            // Rows of unequal length lean left, so only a transposition needs every cell tried.
            Layout::Rows(lengths) if !symmetry.transposes => {
                (!symmetry.flips_rows || lengths.iter().eq(lengths.iter().rev()))
                    && (!symmetry.flips_columns
                        || lengths.iter().all(|&n| n == 0 || n == board.columns()))
            }
            _ => (0..rows).all(|row| (0..columns).all(|column| kept((row, column)))),
        }
    }
}
