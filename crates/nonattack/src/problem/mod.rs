//! What is asked: pieces, a board, and which placements count.

pub mod axis;
mod betza;
pub mod board;
mod diagram;
pub mod grid;
pub mod map;
pub mod piece;
pub mod pieces;
mod symmetry;

use self::board::{Board, Layout, Wrap};
use self::pieces::Pieces;
pub use self::symmetry::Symmetry;
use crate::error::{Error, Result};

/// Pieces on a board. A placement is a set of cells on which no piece attacks another.
///
/// ```
/// use nonattack::{Options, Problem, Size, Wrap};
///
/// let problem = Problem::new("knights".parse()?, "5".parse()?).wrap(Wrap::Torus);
/// assert_eq!(problem.count(Size::Exactly(5), &Options::new())?.value, 120);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) pieces: Pieces,
    pub(crate) board: Board,
    pub(crate) wrap: Wrap,
    pub(crate) classes: bool,
    pub(crate) maximal: bool,
}

impl Problem {
    /// All placements of these pieces on this board.
    pub fn new(pieces: Pieces, board: Board) -> Self {
        Self { pieces, board, wrap: Wrap::None, classes: false, maximal: false }
    }

    /// Joins edges of the board.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Counts placements up to the rotations and reflections that keep the problem.
    pub fn classes(self, classes: bool) -> Self {
        Self { classes, ..self }
    }

    /// Counts only the placements to which no one piece can be added.
    pub fn maximal(self, maximal: bool) -> Self {
        Self { maximal, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match self.pieces.army_size() {
            Some(_) if self.board.has_given() => {
                Err(Error::input("an army takes no given cells, since their kind is unknown"))
            }
            Some(_) if self.maximal => {
                Err(Error::input("--maximal has no meaning for an army: its sizes are fixed"))
            }
            _ => Ok(()),
        }
    }

    /// Whether this is any number of like pieces, judged by attacks alone, on open cells.
    pub(crate) fn is_plain(&self) -> bool {
        self.board.layout == Layout::Plain && !self.maximal && self.pieces.single().is_some()
    }

    /// The short and long sides, if this is a plain rectangle whose piece does there just what the
    /// one in Betza `notation` does.
    pub(crate) fn rectangle_of(&self, notation: &str) -> Option<(u64, u64)> {
        let (rows, columns) = (self.board.rows(), self.board.columns());
        let piece = self.pieces.single().filter(|_| self.is_plain() && self.wrap == Wrap::None)?;
        let same = piece.rule_within(rows, columns)
            == betza::parse(notation).ok()?.rule_within(rows, columns);
        let short = rows.min(columns);
        same.then_some((short, if short == 0 { 0 } else { rows.max(columns) }))
    }
}
