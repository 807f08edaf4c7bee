//! The records of `_records.py`, read into the library's types.

use std::path::PathBuf;

use nonattack::{
    Board, Cell, Family, Options, Problem, Question, Result, Size, SizeRule, parse_max_time,
    parse_memory,
};
use pyo3::prelude::*;

use crate::work::Watch;

#[derive(FromPyObject)]
struct Rules {
    pieces: String,
    wrap: String,
    classes: bool,
    maximal: bool,
}

#[derive(FromPyObject)]
enum Layout {
    Size { size: String },
    Map { text: String, legend: String },
    Mask { rows: Vec<Vec<u8>> },
}

#[derive(FromPyObject)]
pub struct Setting {
    rules: Rules,
    layout: Layout,
}

impl Setting {
    /// The board, and the title of its map.
    pub fn board(&self) -> Result<(Board, Option<String>)> {
        match &self.layout {
            Layout::Size { size } => Ok((size.parse()?, None)),
            Layout::Map { text, legend } => Board::from_map(text, &legend.parse()?),
            Layout::Mask { rows } => {
                let cell = |&flag: &u8| if flag == 0 { Cell::Forbidden } else { Cell::Open };
                let rows: Vec<_> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
                Ok((Board::from_cells(&rows)?, None))
            }
        }
    }

    pub fn problem(&self) -> Result<Problem> {
        let Rules { pieces, wrap, classes, maximal } = &self.rules;
        let problem = Problem::new(pieces.parse()?, self.board()?.0);
        Ok(problem.wrap(wrap.parse()?).classes(*classes).maximal(*maximal))
    }
}

#[derive(FromPyObject)]
pub struct Series {
    rules: Rules,
    shape: String,
    k: Option<String>,
    triangle: bool,
}

impl Series {
    pub fn family(&self) -> Result<Family> {
        let Rules { pieces, wrap, classes, maximal } = &self.rules;
        let unsized_rule = if self.triangle { SizeRule::EACH } else { SizeRule::ANY };
        let size = self.k.as_deref().map_or(Ok(unsized_rule), str::parse)?;
        let family = Family::new(pieces.parse()?, self.shape.parse()?).size(size);
        Ok(family.wrap(wrap.parse()?).classes(*classes).maximal(*maximal))
    }
}

#[derive(FromPyObject)]
pub enum Asked {
    Count { k: Option<String> },
    Polynomial { up_to: Option<u64> },
    Maximum { top: u64 },
}

impl Asked {
    pub fn question(&self) -> Result<Question> {
        Ok(match self {
            Self::Count { k } => Question::Count(size(k)?),
            Self::Polynomial { up_to } => Question::Polynomial(*up_to),
            Self::Maximum { top } => Question::Maximum(*top),
        })
    }
}

pub fn size(k: &Option<String>) -> Result<Size> {
    k.as_deref().map_or(Ok(Size::Any), str::parse)
}

#[derive(FromPyObject)]
pub struct Settings {
    pub modulus: Option<String>,
    method: Option<String>,
    verify: bool,
    checkpoint: Option<PathBuf>,
    threads: Option<u64>,
    memory: Option<String>,
    max_time: String,
}

impl Settings {
    pub fn options(&self, watch: &Watch) -> Result<Options> {
        let mut options =
            Options::new().verify(self.verify).max_time(parse_max_time(&self.max_time)?);
        if let Some(modulus) = &self.modulus {
            options = options.modulus(modulus.parse()?);
        }
        if let Some(name) = &self.method {
            options = options.method(name);
        }
        if let Some(directory) = &self.checkpoint {
            options = options.checkpoint(directory);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads.try_into().unwrap_or(usize::MAX));
        }
        if let Some(memory) = &self.memory {
            options = options.memory(parse_memory(memory)?);
        }
        Ok(watch.attach(options))
    }
}
