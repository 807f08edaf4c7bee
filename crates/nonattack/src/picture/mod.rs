//! Placements, heat maps and counts, drawn as text, FEN or SVG.

mod board;
mod plot;
mod svg;

use std::fmt;

pub use self::plot::plot_svg;
use crate::placements::Placement;
use crate::placements::heatmap::Heatmap;
use crate::problem::board::Cell;
use crate::problem::pieces::Pieces;

/// A capital letter for each kind: the usual one where it is free. O and X are kept for cells.
fn letters(pieces: &Pieces) -> Vec<char> {
    let mut letters: Vec<char> = Vec::new();
    let usual = |name: &str| match name {
        "knight" => Some('N'),
        "king" | "queen" | "rook" | "bishop" => name.chars().next().map(|c| c.to_ascii_uppercase()),
        _ => None,
    };
    let reserved: Vec<char> = pieces.kinds.iter().filter_map(|kind| usual(&kind.name)).collect();
    for kind in &pieces.kinds {
        let is_named = Pieces::known().any(|(name, _)| name == kind.name);
        let own = kind
            .name
            .chars()
            .filter(|c| c.is_ascii_uppercase() || is_named)
            .map(|c| c.to_ascii_uppercase());
        let is_free =
            |c: &char| !letters.contains(c) && !reserved.contains(c) && !"OX".contains(*c);
        letters.push(
            usual(&kind.name)
                .or_else(|| own.chain('P'..='Z').chain('A'..'P').find(is_free))
                .unwrap_or('?'),
        );
    }
    letters
}

impl Placement {
    /// Row by row, what each cell is and the kind of piece on it.
    fn squares(&self) -> Vec<Vec<(Cell, Option<usize>)>> {
        let board = &self.problem.board;
        let row = |row| {
            (0..board.columns())
                .filter_map(|column| Some((board.cell(row, column)?, None)))
                .collect()
        };
        let mut squares: Vec<Vec<_>> =
            (0..if board.columns() == 0 { 0 } else { board.rows() }).map(row).collect();
        for &(row, column, kind) in &self.pieces {
            squares[row as usize][column as usize].1 = Some(kind.into());
        }
        squares
    }

    /// The board part of a FEN record. Given pieces are in lower case, and `*` is a wall.
    pub fn to_fen(&self) -> String {
        let letters = letters(&self.problem.pieces);
        let mark = |&(cell, kind): &(Cell, Option<usize>)| match (cell, kind) {
            (Cell::Given, Some(kind)) => Some(letters[kind].to_ascii_lowercase()),
            (Cell::Wall, _) => Some('*'),
            _ => kind.map(|kind| letters[kind]),
        };
        let rank = |row: &Vec<_>| {
            let runs = row.chunk_by(|a, b| mark(a).is_none() && mark(b).is_none());
            runs.map(|run| mark(&run[0]).map_or_else(|| run.len().to_string(), String::from))
                .collect::<String>()
        };
        self.squares().iter().map(rank).collect::<Vec<_>>().join("/")
    }
}

/// A map, with a capital letter for each piece that was placed.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (letters, mut text) = (letters(&self.problem.pieces), String::new());
        for row in self.squares() {
            for (cell, kind) in row {
                text.extend([
                    kind.filter(|_| cell == Cell::Open).map_or(cell.symbol(), |kind| letters[kind]),
                    ' ',
                ]);
            }
            text.pop();
            text.push('\n');
        }
        f.write_str(&text)
    }
}

impl fmt::Display for Heatmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.rows().iter().flatten().max().map_or(0, |count| count.to_string().len());
        let padded = |count: &crate::Count| {
            let digits = count.to_string();
            " ".repeat(width - digits.len()) + &digits
        };
        self.rows().iter().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(padded).collect::<Vec<_>>().join(" "))
        })
    }
}
