//! The arguments that state a problem on a board that grows, and which terms of it are wanted.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use nonattack::{ErrorKind, Family, Pieces, Shape, SizeRule, parse_number};
use serde_json::{Map, Value, json};

use super::options::OUTPUT;
use super::rules::RuleArgs;
use super::slips;
use crate::failure::{Failure, Result, quote};

// Pieces on a board that grows.
#[derive(Args)]
pub struct Series {
    /// A name (kings), Betza notation (WF) or an army (king=2,rook=1, queen=3/queen=3 or queen=N+1,wall=1)
    pieces: String,
    /// Sides that are linear in N, such as N, 4xN, 2Nx2N or NxN+1; triangle:N, hexagon:N or diamond:N; or
    /// NxM, for a table
    shape: String,
    #[command(flatten)]
    rules: RuleArgs,
    /// The number of pieces, such as 4, 2N, N^2, max or min [default: any number]
    #[arg(short, value_name = "K", allow_negative_numbers = true)]
    k: Option<String>,
    /// In place of the count, the most pieces that fit
    #[arg(long, conflicts_with_all = ["k", "min"])]
    max: bool,
    /// In place of the count, the fewest pieces that will do
    #[arg(long, conflicts_with = "k")]
    min: bool,
}

impl Series {
    pub fn size(&self) -> Result<SizeRule> {
        match &self.k {
            Some(text) => Ok(text.parse()?),
            None if self.max => Ok(SizeRule::MOST),
            None if self.min => Ok(SizeRule::FEWEST),
            None => Ok(SizeRule::ANY),
        }
    }

    pub fn is_size_only(&self) -> bool {
        self.max || self.min
    }

    pub fn is_table(&self) -> bool {
        self.shape.parse().is_ok_and(|shape: Shape| shape.is_table())
    }

    /// The family, and its description for JSON.
    pub fn resolve(&self, size: SizeRule) -> Result<(Family, Value)> {
        let RuleArgs { wrap, classes, maximal, tallies, stars } = &self.rules;
        let (family, name, shape) = self.family(*stars)?;
        let mut described = self.rules.json(name, Map::new());
        described["shape"] = json!(shape.to_string());
        described["k"] = match self.k.as_deref().map(parse_number) {
            // It may be longer than a `SizeRule` holds.
            Some(Ok(number)) => json!(number.to_string()),
            _ if size == SizeRule::ANY => Value::Null,
            _ if self.max => json!("max"),
            _ if self.min => json!("min"),
            _ => json!(size.to_string()),
        };
        if self.is_size_only() {
            described["size_only"] = json!(true);
        }
        let family = family.size(size).rules(tallies.rules());
        Ok((family.wrap(*wrap).classes(*classes).maximal(*maximal), described))
    }

    /// The family before any option, with the name of its pieces or puzzle, and its shape.
    fn family(&self, stars: Option<u64>) -> Result<(Family, String, Shape)> {
        if let Some(puzzle) = slips::puzzle(&self.pieces, stars)? {
            let shape = self.shape.parse()?;
            return Ok((puzzle.family(shape, stars)?, puzzle.to_string(), shape));
        }
        if self.pieces.contains('=') && self.pieces.parse::<Pieces>().is_err() {
            // The army's numbers may grow.
            let shape = self.shape.parse()?;
            let name = self.pieces.replace(char::is_whitespace, "");
            return Ok((Family::read(&self.pieces, shape)?, name, shape));
        }
        let pieces = slips::pieces(&self.pieces, Some(&self.shape))?;
        let (name, shape) = (pieces.to_string(), self.shape.parse()?);
        Ok((Family::new(pieces, shape), name, shape))
    }
}

// Which terms of a sequence, under which indices.
#[derive(Args)]
pub struct Terms {
    /// The values of N; both ends count. With no B, it goes on until a budget ends
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    n: String,
    /// Write each polynomial in turn, under one running index
    #[arg(long, conflicts_with_all = ["k", "max", "min"])]
    pub triangle: bool,
    /// The first index [default: A, or 0 for a triangle or a table]
    #[arg(long, value_name = "I", allow_negative_numbers = true)]
    pub offset: Option<i64>,
    /// Compare with this b-file, DATA line or .seq file, over the terms that both have
    #[arg(long, value_name = "FILE", conflicts_with_all = ["explain", "shard"])]
    pub check: Option<PathBuf>,
    /// How to write the terms
    #[arg(long, default_value = "b-file", conflicts_with = "json")]
    #[arg(help_heading = OUTPUT)]
    pub format: TermsFormat,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TermsFormat {
    /// A line `index value` for each term
    #[value(alias = "bfile", alias = "text")]
    BFile,
    /// An entry's DATA line: the values, parted by commas
    Data,
}

impl Terms {
    /// The first N, and the last if there is one.
    pub fn range(&self) -> Result<(u64, Option<u64>)> {
        let (first, last) = self.n.split_once("..").unwrap_or((&self.n, &self.n));
        let first = self.end(first)?;
        Ok((first, (!last.trim().is_empty()).then(|| self.end(last)).transpose()?))
    }

    fn end(&self, text: &str) -> Result<u64> {
        let shown = quote(&self.n);
        let end = parse_number(text.trim()).map_err(|fault| match fault.kind() {
            ErrorKind::TooBig => fault.into(),
            _ => Failure::input(format!(
                "cannot read the range {shown}: write it like 1..20, or 1.. for no end"
            )),
        })?;
        end.to_u64().ok_or_else(|| {
            Failure::Error(ErrorKind::TooBig, format!("the range {shown} passes 2^64"))
        })
    }
}
