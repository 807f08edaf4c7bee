//! The arguments of `judge` and `trace`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueEnum, value_parser};
use nonattack::Modulus;

use super::options::OUTPUT;
use super::{Budgets, Checks, Setting, SizeArg};

const HEADING: &str = "Testing a solution, and test data";
const MOST_INPUTS: u64 = 1_000_000;

#[derive(Args)]
#[command(group(ArgGroup::new("makes_inputs").args(["test", "generate"])))]
pub struct Judging {
    /// A name such as uva861 or p2051
    #[arg(required_unless_present = "list")]
    pub problem: Option<String>,
    /// The judge's input [default: -]; with --test, the program and its arguments
    #[arg(value_name = "FILE")]
    pub words: Vec<OsString>,
    /// Name the problems
    #[arg(long, exclusive = true)]
    list: bool,
    /// Run a program on many inputs, and shrink the first that it fails on
    #[arg(long, help_heading = HEADING)]
    pub test: bool,
    /// Write 1.in, 1.out, 2.in, ... into this directory
    #[arg(long, value_name = "DIR", conflicts_with = "words", help_heading = HEADING)]
    pub generate: Option<PathBuf>,
    /// How many inputs [default: 100 to test, 20 to generate]
    #[arg(long, value_name = "N", requires = "makes_inputs", help_heading = HEADING)]
    #[arg(value_parser = value_parser!(u64).range(1..=MOST_INPUTS))]
    pub cases: Option<u64>,
    /// Chooses the random inputs
    #[arg(long, value_name = "S", default_value_t = 1, requires = "makes_inputs")]
    #[arg(help_heading = HEADING, value_parser = super::size::read_bound)]
    pub seed: u64,
    /// The longest that the program may take on one input
    #[arg(long, value_name = "T", default_value = "2s", help_heading = HEADING)]
    #[arg(requires = "makes_inputs", conflicts_with = "generate")]
    pub time_limit: String,
    /// Test on this input alone; - for standard input
    #[arg(long, value_name = "FILE", help_heading = HEADING)]
    #[arg(requires = "makes_inputs", conflicts_with_all = ["generate", "cases", "seed"])]
    pub input: Option<PathBuf>,
    /// Print the result of --test as JSON
    #[arg(long, requires = "makes_inputs", conflicts_with = "generate", help_heading = HEADING)]
    pub json: bool,
    #[command(flatten)]
    pub checks: Checks,
    #[command(flatten)]
    pub budgets: Budgets,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Table {
    Text,
    Tsv,
}

#[derive(Args)]
pub struct Tracing {
    #[command(flatten)]
    pub setting: Setting,
    #[command(flatten)]
    pub size: SizeArg,
    /// Explain this entry of the table [default: a large one of the last row]
    #[arg(long, value_name = "I,J,K")]
    pub why: Option<String>,
    /// Print only the entries with this i
    #[arg(long, value_name = "I")]
    pub row: Option<u64>,
    /// Reduce the entries modulo M, such as 1e9+7 or 2^32
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true)]
    #[arg(help_heading = OUTPUT)]
    pub modulus: Option<Modulus>,
    /// Print the table, or a line of indices and value for each entry that is not 0
    #[arg(long, default_value = "text")]
    #[arg(help_heading = OUTPUT)]
    pub format: Table,
    /// Print JSON
    #[arg(long, conflicts_with = "format")]
    #[arg(help_heading = OUTPUT)]
    pub json: bool,
    #[command(flatten)]
    pub budgets: Budgets,
}
