//! One problem for each N: sequences, and their formulas.

mod army;
mod expression;
pub mod formula;
mod one_pass;
mod places;
mod proof;
mod schedule;
pub mod sequence;
pub mod shape;
pub mod size;
#[cfg(test)]
mod tests;

use self::army::GrowingArmy;
use self::shape::Shape;
use self::size::SizeRule;
use crate::error::Result;
use crate::problem::Problem;
use crate::problem::board::{Board, Wrap};
use crate::problem::pieces::Pieces;
use crate::problem::puzzle::Puzzle;
use crate::problem::rule::Rules;
use crate::question::Question;

/// Pieces on a board that grows with N.
///
/// ```
/// use nonattack::{Family, Options};
///
/// let queens = Family::new("queens".parse()?, "NxN".parse()?).size("N".parse()?);
/// for (term, expected) in queens.sequence(4..=8, &Options::new())?.zip([2, 10, 4, 40, 92]) {
///     assert_eq!(term?.value, expected);
/// }
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    /// Its board is a placeholder, and so are its pieces if the army grows.
    rules: Problem,
    army: Option<GrowingArmy>,
    shape: Shape,
    size: SizeRule,
}

impl Puzzle {
    /// The puzzle on each board of a shape, if it can be [read](Self::read) from a size alone.
    pub fn family(self, shape: Shape, stars: Option<u64>) -> Result<Family> {
        let rules = self.read("0", stars)?.on(Board::empty(shape.figure));
        Ok(Family { rules, army: None, shape, size: SizeRule::ANY })
    }
}

impl Family {
    /// All placements of these pieces, on each board of this shape.
    pub fn new(pieces: Pieces, shape: Shape) -> Self {
        let rules = Problem::new(pieces, Board::empty(shape.figure));
        Self { rules, army: None, shape, size: SizeRule::ANY }
    }

    /// As [`new`](Self::new), from the text of the [`Pieces`]. An army's numbers may be polynomials in N.
    ///
    /// ```
    /// use nonattack::{Family, Options};
    ///
    /// let queens = Family::read("queen=N+1,wall=1", "N".parse()?)?;
    /// assert_eq!(queens.sequence(6..=6, &Options::new())?.next().unwrap()?.value, 16);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn read(pieces: &str, shape: Shape) -> Result<Self> {
        let army = GrowingArmy::read(pieces)?;
        let kinds = army.as_ref().map_or_else(|| pieces.parse(), GrowingArmy::kinds)?;
        Ok(Self { army, ..Self::new(kinds, shape) })
    }

    /// Counts the placements of a size, which may depend on N.
    pub fn size(self, size: SizeRule) -> Self {
        Self { size, ..self }
    }

    /// As [`Problem::wrap`].
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { rules: self.rules.wrap(wrap), ..self }
    }

    /// As [`Problem::classes`].
    pub fn classes(self, classes: bool) -> Self {
        Self { rules: self.rules.classes(classes), ..self }
    }

    /// As [`Problem::maximal`].
    pub fn maximal(self, maximal: bool) -> Self {
        Self { rules: self.rules.maximal(maximal), ..self }
    }

    /// As [`Problem::rules`].
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules: self.rules.rules(rules), ..self }
    }

    fn sides(&self, n: u64) -> Result<[u64; 2]> {
        let [rows, columns] = self.shape.sides.map(|side| side.at(n, "the side"));
        Ok([rows?, columns?])
    }

    fn resized(&self, sides: [u64; 2]) -> Result<Problem> {
        // Symmetry changes no size.
        Ok(self.rules.resized(sides)?.classes(self.rules.classes && !self.size.is_size_only()))
    }

    fn member(&self, n: u64) -> Result<(Problem, Question)> {
        let mut problem = self.resized(self.sides(n)?)?;
        if let Some(army) = &self.army {
            problem = problem.with_pieces(army.at(n)?);
        }
        Ok((problem, self.size.question(n)?))
    }
}
