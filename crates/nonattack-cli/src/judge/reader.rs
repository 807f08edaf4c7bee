//! Reading a judge's input into cases.

use nonattack::{Board, Cell, ErrorKind, Size};

use super::table::{Ask, Body, Cases, Judge, Shape};
use crate::failure::{Failure, Result, quote};

const MOST_ROWS: u64 = 10_000_000;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    pub board: Board,
    pub size: Size,
}

#[derive(Clone)]
struct Words<'a> {
    text: &'a str,
    /// Where the last word taken starts, and where it ends.
    start: usize,
    end: usize,
}

pub fn cases(judge: &Judge, text: &str) -> Result<Vec<Case>> {
    let mut words = Words { text, start: 0, end: 0 };
    if words.is_at(&[]) {
        return Err(Failure::input("the input is empty"));
    }
    let count = match judge.cases {
        Cases::One => 1,
        Cases::Counted => words.number("the number of cases")?,
        Cases::Until(_) => u64::MAX,
    };
    let mut cases = Vec::new();
    for _ in 0..count {
        if matches!(judge.cases, Cases::Until(end) if words.is_at(&[]) || words.is_at(end)) {
            return Ok(cases);
        }
        cases.push(words.case(judge)?);
    }
    match words.next() {
        Some(word) => Err(words.fault(0, &format!("{} stands after the last case", quote(word)))),
        None => Ok(cases),
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        let rest = self.text[self.end..].trim_start();
        let word = rest.split(char::is_whitespace).next().filter(|word| !word.is_empty());
        self.start = word.map_or(self.end, |_| self.text.len() - rest.len());
        self.end = self.start + word.map_or(0, str::len);
        word
    }
}

impl<'a> Words<'a> {
    /// Whether these words come next. No words stand for the end of the file.
    fn is_at(&self, words: &[&str]) -> bool {
        self.clone().take(words.len().max(1)).eq(words.iter().copied())
    }

    /// An error `offset` bytes into the last word.
    fn fault(&self, offset: usize, cause: &str) -> Failure {
        let before = &self.text[..self.start + offset];
        let column = before.rsplit('\n').next().map_or(0, |line| line.chars().count()) + 1;
        Failure::input(format!(
            "cannot read the input at line {}, column {column}: {cause}",
            before.split('\n').count()
        ))
    }

    fn word(&mut self, what: &str) -> Result<&'a str> {
        self.next().ok_or_else(|| self.fault(0, &format!("it ends where {what} should follow")))
    }

    /// A number too long for 64 bits is over every limit, and so is the largest that fits.
    fn number(&mut self, what: &str) -> Result<u64> {
        match self.word(what)? {
            word if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                Ok(word.parse().unwrap_or(u64::MAX))
            }
            word => {
                Err(self.fault(0, &format!("{what} must be a whole number, not {}", quote(word))))
            }
        }
    }

    fn case(&mut self, judge: &Judge) -> Result<Case> {
        let mut board = match judge.shape {
            Shape::Square => {
                self.number("the side").and_then(|side| Ok(Board::rectangle(side, side)?))?
            }
            Shape::Rectangle => Board::rectangle(
                self.number("the number of rows")?,
                self.number("the number of columns")?,
            )?,
            Shape::Chessboard => Board::rectangle(8, 8)?,
            Shape::TwoSteps => two_steps([
                self.number("a")?,
                self.number("b")?,
                self.number("c")?,
                self.number("d")?,
            ])?,
        };
        let size = match judge.ask {
            Ask::GivenK => Size::Exactly(self.number("the number of pieces")?),
            Ask::PerRow(pieces) => Size::Exactly(pieces * board.rows()),
            Ask::AnyNumber => Size::Any,
            Ask::Most => Size::Fullest,
        };
        match judge.body {
            Body::RowLengths => {
                board = Board::from_row_lengths(
                    (0..board.rows())
                        .map(|_| self.number("a row's length"))
                        .collect::<Result<_>>()?,
                )?;
            }
            Body::Map(usable, unusable) if board.columns() > 0 => {
                let rows = (0..board.rows()).map(|_| self.row(board.columns(), usable, unusable));
                board = Board::from_cells(&rows.collect::<Result<Vec<_>>>()?)?;
            }
            _ => {}
        }
        Ok(Case { board, size })
    }

    /// A row is one word, or a word for each cell.
    fn row(&mut self, length: u64, usable: char, unusable: char) -> Result<Vec<Cell>> {
        let mut cells = Vec::new();
        while (cells.len() as u64) < length {
            let word = self.word("a row of the map")?;
            let is_whole = cells.is_empty() && word.len() as u64 == length;
            for (offset, c) in word.char_indices() {
                cells.push(match c.to_ascii_uppercase() {
                    c if c == usable => Cell::Open,
                    c if c == unusable => Cell::Forbidden,
                    _ => {
                        return Err(self.fault(
                            offset,
                            &format!("stray {c:?}; a cell is {usable} or {unusable}"),
                        ));
                    }
                });
            }
            if word.len() > 1 && !is_whole {
                return Err(self.fault(0, &format!("a row must have {length} cells")));
            }
        }
        Ok(cells)
    }
}

fn two_steps([a, b, c, d]: [u64; 4]) -> Result<Board> {
    if b.saturating_add(d) > MOST_ROWS {
        return Err(Failure::Error(
            ErrorKind::TooBig,
            format!("the board is over the limit of {MOST_ROWS} rows"),
        ));
    }
    Ok(Board::from_row_lengths(
        [vec![a; b as usize], vec![a.saturating_add(c); d as usize]].concat(),
    )?)
}
