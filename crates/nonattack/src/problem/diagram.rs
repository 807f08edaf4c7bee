//! A piece's attacks, drawn in text.

use super::piece::{Gait, UNLIMITED};
use super::pieces::Pieces;
use crate::error::{Error, Result};

const LARGEST_RADIUS: i64 = 20;

impl Pieces {
    /// A picture of the cells that the piece attacks from the middle of an empty board, with a key.
    ///
    /// ```
    /// let diagram = "wazir".parse::<nonattack::Pieces>()?.diagram()?;
    /// assert!(diagram.contains(". * @ * ."));
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn diagram(&self) -> Result<String> {
        let piece =
            self.single().ok_or_else(|| Error::input("a diagram shows one piece, not an army"))?;
        let extent = |step: (i64, i64), range: u64| {
            step.0.abs().max(step.1.abs())
                * if range == UNLIMITED { 3 } else { range.min(99) as i64 }
        };
        let radius = (piece.attacks().iter().map(|a| extent(a.step, a.range)).max().unwrap_or(0)
            + 1)
        .min(LARGEST_RADIUS);
        let side = 2 * radius as usize + 1;
        let mut cells = vec![vec!["."; side]; side];
        cells[side / 2][side / 2] = "@";
        let mut key = vec![("@", "the piece")];
        // Direct attacks sort first, and are drawn last.
        for attack in piece.attacks().iter().rev() {
            let (nearest, mark) = match attack.gait {
                Gait::Direct => (1, ("*", "attacked, up to the first piece or wall on a ray")),
                Gait::Hop => (2, ("p", "attacked over exactly one screen")),
                Gait::Grasshop => (2, ("g", "attacked when just behind the first screen")),
                Gait::Lame => (1, ("n", "attacked unless the first cell on the way is occupied")),
            };
            for times in nearest..=attack.range.min(radius as u64) as i64 {
                let (row, column) = (attack.step.0 * times, attack.step.1 * times);
                if row.abs().max(column.abs()) <= radius {
                    cells[(radius + row) as usize][(radius + column) as usize] = mark.0;
                }
            }
            key.extend((!key.contains(&mark)).then_some(mark));
        }
        let rows = cells.iter().map(|row| row.join(" ")).chain([String::new()]);
        Ok(rows
            .chain(key.iter().map(|(mark, meaning)| format!("{mark} {meaning}")))
            .map(|line| line + "\n")
            .collect())
    }
}
