//! The arguments that say what is counted.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use nonattack::{Count, ErrorKind, Family, Pieces, Problem, Shape, Size, SizeRule, Wrap};
use serde_json::{Value, json};

use crate::failure::{Failure, Result, quote};
use crate::input;

/// Which placements count, on any board.
#[derive(Args)]
pub struct Rules {
    /// A name (kings), Betza notation (WF) or an army (king=2,rook=1)
    pub pieces: String,
    /// Join the left and right edges (cylinder), or both pairs (torus)
    #[arg(long, value_name = "cylinder|torus", default_value = "none", hide_default_value = true)]
    pub wrap: Wrap,
    /// Count up to rotation and reflection
    #[arg(long)]
    pub classes: bool,
    /// Only placements to which no one piece can be added
    #[arg(long)]
    pub maximal: bool,
}

impl Rules {
    fn json(&self, pieces: &Pieces) -> Value {
        json!({ "pieces": pieces.to_string(), "wrap": self.wrap.to_string(), "classes": self.classes, "maximal": self.maximal })
    }
}

/// Pieces on a board.
#[derive(Args)]
pub struct Setting {
    #[command(flatten)]
    rules: Rules,
    /// A size (8, 8x12), the path of a map, or - for a map on standard input
    board: PathBuf,
    /// The characters of a map, such as P=open,H=forbidden; also wall, given
    #[arg(long, allow_hyphen_values = true)]
    legend: Option<String>,
}

impl Setting {
    /// The problem, and its description for JSON.
    pub fn resolve(&self) -> Result<(Problem, Value)> {
        let (pieces, board) =
            (self.rules.pieces.parse()?, input::board(&self.board, self.legend.as_deref())?);
        let mut described = self.rules.json(&pieces);
        described["board"] =
            json!({ "rows": board.rows(), "columns": board.columns(), "map": board.to_map() });
        let Rules { wrap, classes, maximal, .. } = self.rules;
        Ok((Problem::new(pieces, board).wrap(wrap).classes(classes).maximal(maximal), described))
    }
}

#[derive(Args)]
pub struct SizeArg {
    /// The number of pieces, or max for the most that fit [default: any number]
    #[arg(short, value_name = "K", allow_negative_numbers = true)]
    k: Option<Size>,
}

impl SizeArg {
    pub fn get(&self) -> Size {
        self.k.unwrap_or_default()
    }
}

/// Pieces on a board that grows.
#[derive(Args)]
pub struct Series {
    #[command(flatten)]
    rules: Rules,
    /// Sides that are linear in N, such as N, 4xN, 2Nx2N or NxN+1
    shape: String,
    /// The number of pieces, such as 4, 2N or max [default: any number]
    #[arg(short, value_name = "K", allow_negative_numbers = true)]
    k: Option<String>,
}

impl Series {
    pub fn size(&self) -> Result<SizeRule> {
        Ok(self.k.as_deref().map_or(Ok(SizeRule::ANY), str::parse)?)
    }

    /// The family, and its description for JSON.
    pub fn resolve(&self, size: SizeRule) -> Result<(Family, Value)> {
        let Rules { wrap, classes, maximal, .. } = self.rules;
        let (pieces, shape): (Pieces, Shape) = (self.rules.pieces.parse()?, self.shape.parse()?);
        let mut described = self.rules.json(&pieces);
        described["shape"] = json!(shape.to_string());
        described["k"] = json!((size != SizeRule::ANY).then(|| size.to_string()));
        let family = Family::new(pieces, shape).size(size);
        Ok((family.wrap(wrap).classes(classes).maximal(maximal), described))
    }
}

/// Which terms of a sequence, under which indices.
#[derive(Args)]
pub struct Terms {
    /// The values of N; both ends count
    #[arg(long, value_name = "A..B", allow_hyphen_values = true)]
    n: String,
    /// Write each polynomial in turn, under one running index
    #[arg(long, conflicts_with = "k")]
    pub triangle: bool,
    /// The first index [default: A, or 0 for a triangle]
    #[arg(long, value_name = "I", allow_negative_numbers = true)]
    pub offset: Option<i64>,
    /// Compare with this b-file, over the indices that both have
    #[arg(long, value_name = "FILE", conflicts_with_all = ["explain", "shard"])]
    pub check: Option<PathBuf>,
}

impl Terms {
    pub fn range(&self) -> Result<RangeInclusive<u64>> {
        let shown = quote(&self.n);
        let end = |text: &str| {
            let malformed =
                |_| Failure::input(format!("cannot read the range {shown}: write it like 1..20"));
            let too_far =
                || Failure::Error(ErrorKind::TooBig, format!("the range {shown} passes 2^64"));
            text.trim().parse::<Count>().map_err(malformed)?.to_u64().ok_or_else(too_far)
        };
        let (first, last) = self.n.split_once("..").unwrap_or((&self.n, &self.n));
        Ok(end(first)?..=end(last)?)
    }
}
