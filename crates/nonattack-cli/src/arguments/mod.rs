//! The command line, and how its raw words become a problem and options.

mod contest;
mod options;
mod rules;
mod series;
mod setting;
mod size;
pub mod slips;

use clap::builder::ArgPredicate;
use clap::{Args, Parser, Subcommand};
use nonattack::{Count, Modulus, parse_number};

pub use self::contest::{Judging, Table, Tracing};
use self::options::OUTPUT;
pub use self::options::{Budgets, Checks, Counting, Format, Picture, Showing};
pub use self::series::{Series, Terms, TermsFormat};
pub use self::setting::{Setting, Stated};
use self::size::read_bound;
pub use self::size::{Extreme, SizeArg};
use crate::fields::Fields;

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
  nonattack min queens 8 --dominating         the fewest that attack every empty cell
  nonattack list starbattle level.txt         the solutions of a puzzle
  nonattack seq knights NxN --n 1..12         an OEIS b-file
  nonattack formula kings 4xN                 a proved recurrence
  nonattack judge uva861 < input.txt          an online judge's problem

Exit codes: 0 answered, 1 a check failed, 2 bad input, 3 too big, 4 reading or writing failed"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// Building every command's arguments would take as long as solving a small puzzle. A doc comment on
// a group of arguments would then replace its command's summary, so the groups have none.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the number of placements
    #[command(after_help = "\
Examples:
  nonattack count kings 8 -k 16
  nonattack count bishops 1000000 -k 1000000 --mod 998244353
  nonattack count queens 8 -k 8 --classes
  nonattack count kings 8 --per-row 2 --per-column 2
  nonattack count queen=4/queen=4 5
  nonattack count queen=8 8/8/8/8/3Q4/8/8/8
  nonattack count king=2,queen=2,bishop=2,knight=1 7
  nonattack count kings --fields 'n m k' --mod 1e9+7 cases.txt")]
    Count {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        #[command(flatten)]
        cases: Cases,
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
        #[arg(long, value_name = "K", value_parser = read_bound)]
        up_to: Option<u64>,
        /// Print lines, or a plot on a log scale
        #[arg(long, default_value = "text", conflicts_with_all = ["json", "explain", "shard"])]
        #[arg(help_heading = OUTPUT)]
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
        #[command(flatten)]
        extreme: Extreme,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print a line `k count` for the smallest numbers of pieces
    #[command(after_help = "\
Examples:
  nonattack min queens 8 --dominating
  nonattack min knights 8 --dominating --size-only
  nonattack min kings 6 --maximal --top 2")]
    Min {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        extreme: Extreme,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print one placement, found by the fastest means
    #[command(after_help = "\
Examples:
  nonattack find queens 30 -k 30
  nonattack find queen=9,wall=1 8 --format svg
  nonattack find akari level.txt")]
    Find {
        #[command(flatten)]
        setting: Setting,
        #[command(flatten)]
        size: SizeArg,
        #[command(flatten)]
        showing: Showing,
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
        #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number)]
        skip: Count,
        /// Stop after this many placements
        #[arg(long, value_name = "N", value_parser = read_bound)]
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
        #[arg(short, value_name = "N", default_value_t = 1, value_parser = read_bound)]
        n: u64,
        /// Makes the samples repeatable [default: a new one, which is reported]
        #[arg(long, value_name = "S", value_parser = read_bound)]
        seed: Option<u64>,
        #[command(flatten)]
        showing: Showing,
    },
    /// Print the board as it is given, with nothing placed
    #[command(after_help = "\
Examples:
  nonattack draw starbattle level.txt --format svg
  nonattack draw queens 8/8/8/8/3Q4/8/8/8")]
    Draw {
        #[command(flatten)]
        setting: Setting,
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
        #[arg(help_heading = OUTPUT)]
        modulus: Option<Modulus>,
        /// Print a grid of integers, or a picture
        #[arg(long, default_value = "text")]
        #[arg(help_heading = OUTPUT)]
        format: Picture,
        /// Print JSON
        #[arg(long, conflicts_with = "format")]
        #[arg(help_heading = OUTPUT)]
        json: bool,
        #[command(flatten)]
        budgets: Budgets,
    },
    /// Print an OEIS b-file: a line `index count` for each N
    #[command(after_help = "\
Examples:
  nonattack seq kings NxN --n 1..20
  nonattack seq queens N -k N --n 1..14 --check b000170.txt
  nonattack seq kings N --n 0..8 --triangle
  nonattack seq kings NxM --n 1..8 --maximal --offset 1 --format data
  nonattack seq knights N --n 1.. --min --dominating --max-time 1m")]
    Seq {
        #[command(flatten)]
        series: Series,
        #[command(flatten)]
        terms: Terms,
        #[command(flatten)]
        counting: Counting,
    },
    /// Print a proved recurrence, generating function or polynomial in N
    #[command(
        after_help = "Examples:\n  nonattack formula kings 4xN\n  nonattack formula knights NxN -k 4\n  nonattack formula kings 2xN --dominating -k min"
    )]
    Formula {
        #[command(flatten)]
        series: Series,
        /// Print JSON
        #[arg(long, help_heading = OUTPUT)]
        json: bool,
        #[command(flatten)]
        budgets: Budgets,
    },
    /// Answer an online judge's problem, test a solution to it, or write test data
    #[command(
        override_usage = "\
nonattack judge [OPTIONS] <PROBLEM> [FILE]
       nonattack judge [OPTIONS] <PROBLEM> --test -- <PROGRAM> [ARGS]...
       nonattack judge [OPTIONS] <PROBLEM> --generate <DIR>
       nonattack judge --list",
        after_help = "\
Examples:
  echo 3 2 | nonattack judge p1896
  nonattack judge p1896 --test -- ./a.out
  nonattack judge uva861 --test --input mine.txt -- python3 bishops.py
  nonattack judge p2051 --generate data --cases 10 --seed 7"
    )]
    Judge(Judging),
    /// Print the table of the textbook dynamic program for kings, cannons or bishops
    #[command(after_help = "\
Examples:
  nonattack trace kings 3 -k 2
  nonattack trace cannons 3 --why 3,1,1
  nonattack trace bishops 30 -k 20 --mod 1e9+7 --format tsv")]
    Trace(Tracing),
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

#[derive(Args)]
#[command(mut_arg("board", |board| board
    .required(false)
    .required_unless_present("fields")
    .default_value_if("fields", ArgPredicate::IsPresent, "-")))]
pub struct Cases {
    /// Read cases from a file in the board's place, or from standard input. These name the
    /// numbers of a case: n rows, m columns, k pieces, _ to skip
    #[arg(long, value_name = "NAMES", conflicts_with_all = [
        "legend", "regions", "per_region", "stars", "explain", "checkpoint", "shard",
    ])]
    pub fields: Option<Fields>,
}
