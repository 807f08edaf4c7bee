//! The command line, and how its raw words become a problem and options.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use nonattack::{
    Board, Count, Modulus, Options, Pieces, Problem, Size, Wrap, parse_max_time, parse_memory,
};
use serde_json::{Value, json};

use crate::failure::Result;
use crate::{input, progress};

/// Counts, exactly, the ways to place chess pieces so that none attacks another
#[derive(Parser)]
#[command(
    name = "nonattack",
    bin_name = "nonattack",
    version,
    after_help = "\
Examples:
  nonattack count kings 8 -k 16               16 kings on 8 x 8
  nonattack count cannons 100x80 --mod 1e9+7  any number of cannons, modulo a prime
  nonattack poly knights 6 --wrap torus       the count for every k
  nonattack max queens map.txt                the fullest placements on a map
  nonattack judge uva861 < input.txt          an online judge's problem

Exit codes: 0 answered, 1 a check failed, 2 bad input, 3 too big, 4 reading or writing failed"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the number of placements
    #[command(after_help = "\
Examples:
  nonattack count kings 8 -k 16
  nonattack count bishops 1000000 -k 1000000 --mod 998244353
  nonattack count queens 8 -k 8 --classes
  nonattack count king=2,queen=2,bishop=2,knight=1 7")]
    Count {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print a line `k count` for each number of pieces
    #[command(
        after_help = "Examples:\n  nonattack poly kings 8\n  nonattack poly nightriders 20 --up-to 3"
    )]
    Poly {
        #[command(flatten)]
        setting: Setting,
        /// Stop after this many pieces
        #[arg(long, value_name = "K")]
        up_to: Option<u64>,
        /// Print lines, or a plot on a log scale
        #[arg(long, default_value = "text", conflicts_with_all = ["json", "explain"])]
        format: Picture,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print a line `k count` for the largest numbers of pieces
    #[command(
        after_help = "Examples:\n  nonattack max knights 8\n  nonattack max kings map.txt --top 2"
    )]
    Max {
        #[command(flatten)]
        setting: Setting,
        /// How many sizes to print
        #[arg(long, value_name = "T", default_value_t = 1)]
        top: u64,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print placements, in a fixed order
    #[command(after_help = "\
Examples:
  nonattack list queens 8 -k 8 --classes
  nonattack list kings 12 -k 30 --skip 1000000000000 --limit 1 --format fen
  nonattack list knights map.txt -k max --limit 2")]
    List {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        /// Start after this many placements
        #[arg(long, value_name = "N", default_value = "0")]
        skip: Count,
        /// Stop after this many placements
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Print placements drawn uniformly at random
    #[command(
        after_help = "Examples:\n  nonattack sample kings 18 -k 50 --seed 1\n  nonattack sample queens 8 -k 8 -n 6 --format svg"
    )]
    Sample {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        /// How many to draw
        #[arg(short, value_name = "N", default_value_t = 1)]
        n: u64,
        /// Makes the samples repeatable [default: a new one, which is reported]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Print, for each cell, how many placements use it
    #[command(
        after_help = "Examples:\n  nonattack heatmap queens 8 -k 8\n  nonattack heatmap kings 16 --format svg"
    )]
    Heatmap {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        /// Reduce the counts modulo M, such as 1e9+7 or 2^32
        #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
        modulus: Option<Modulus>,
        /// Print a grid of integers, or a picture
        #[arg(long, default_value = "text")]
        format: Picture,
        /// Print JSON
        #[arg(long, conflicts_with = "format")]
        json: bool,
        #[command(flatten)]
        budgets: Budgets,
    },
    /// Answer an online judge's problem, in its format
    #[command(
        after_help = "Examples:\n  echo 3 2 | nonattack judge p1896\n  nonattack judge --list"
    )]
    Judge {
        /// A name such as uva861 or p2051
        #[arg(required_unless_present = "list")]
        problem: Option<String>,
        /// The judge's input
        #[arg(default_value = "-")]
        file: PathBuf,
        /// Name the problems
        #[arg(long, exclusive = true)]
        list: bool,
        #[command(flatten)]
        checks: Checks,
        #[command(flatten)]
        budgets: Budgets,
    },
    /// List the known pieces, or draw one's attacks
    #[command(after_help = "Examples:\n  nonattack pieces\n  nonattack pieces 'R[1,1]0'")]
    Pieces {
        /// A name or Betza notation
        piece: Option<String>,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(nonattack completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Picture {
    Text,
    Svg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Fen,
    Svg,
}

#[derive(Args)]
pub struct Showing {
    /// Print text boards, FEN lines, or one picture of all
    #[arg(long, default_value = "text")]
    pub format: Format,
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    #[command(flatten)]
    pub budgets: Budgets,
}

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
    pub fn on(&self, pieces: Pieces, board: Board) -> Problem {
        Problem::new(pieces, board).wrap(self.wrap).classes(self.classes).maximal(self.maximal)
    }

    pub fn json(&self, pieces: &Pieces) -> Value {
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
        Ok((self.rules.on(pieces, board), described))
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

#[derive(Args)]
pub struct Counting {
    /// Reduce the counts modulo M, such as 1e9+7 or 2^32
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
    pub modulus: Option<Modulus>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Do not count: show the methods and their estimated costs
    #[arg(long, conflicts_with = "verify")]
    pub explain: bool,
    #[command(flatten)]
    checks: Checks,
    #[command(flatten)]
    budgets: Budgets,
}

impl Counting {
    pub fn options(&self) -> Result<Options> {
        let options = self.checks.apply(self.budgets.options()?);
        Ok(self.modulus.into_iter().fold(options, Options::modulus))
    }
}

#[derive(Args)]
pub struct Checks {
    /// Force a method; --explain names those that apply
    #[arg(long, value_name = "NAME")]
    method: Option<String>,
    /// Count again by an independent method, and fail if the two differ
    #[arg(long)]
    verify: bool,
}

impl Checks {
    pub fn apply(&self, options: Options) -> Options {
        self.method.iter().fold(options.verify(self.verify), Options::method)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Budgets")]
pub struct Budgets {
    /// The most threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The most memory to use, such as 8G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<u64>,
    /// The longest to take, such as 90s, 2h or none
    #[arg(long, value_name = "TIME", default_value = "1h")]
    max_time: String,
}

impl Budgets {
    pub fn options(&self) -> Result<Options> {
        let options = progress::attach(Options::new().max_time(parse_max_time(&self.max_time)?));
        Ok(self
            .memory
            .into_iter()
            .fold(self.threads.into_iter().fold(options, Options::threads), Options::memory))
    }
}
