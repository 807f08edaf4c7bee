//! The arguments that say how to count, and how to show the answer.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};
use nonattack::{Modulus, Options, Shard, parse_max_time, parse_memory};

use crate::failure::Result;
use crate::memory::Allowance;
use crate::{clock, interrupt, progress, slurm};

/// Headings of `--help`.
pub const OUTPUT: &str = "Output";
const METHODS: &str = "Methods";
const LONG_RUNS: &str = "Long runs";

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
    #[arg(long, default_value = "text", help_heading = OUTPUT)]
    pub format: Format,
    /// Print one JSON object a line
    #[arg(long, conflicts_with = "format", help_heading = OUTPUT)]
    pub json: bool,
    #[command(flatten)]
    pub budgets: Budgets,
}

#[derive(Args)]
pub struct Counting {
    /// Reduce the counts modulo M, such as 1e9+7 or 2^32
    #[arg(long = "mod", value_name = "M", allow_negative_numbers = true, help_heading = OUTPUT)]
    pub modulus: Option<Modulus>,
    /// Print JSON
    #[arg(long, help_heading = OUTPUT)]
    pub json: bool,
    /// Do not count: show the methods and their estimated costs
    #[arg(long, conflicts_with = "verify", help_heading = METHODS)]
    pub explain: bool,
    #[command(flatten)]
    checks: Checks,
    /// Keep finished work in this directory, and resume from it
    #[arg(long, value_name = "DIR", help_heading = LONG_RUNS)]
    checkpoint: Option<PathBuf>,
    /// Do only share I (from 0) of N, or that of this task of a Slurm job array
    #[arg(long, value_name = "I/N|slurm", requires = "checkpoint", conflicts_with = "explain")]
    #[arg(help_heading = LONG_RUNS)]
    shard: Option<String>,
    #[command(flatten)]
    pub budgets: Budgets,
}

impl Counting {
    pub fn options(&self) -> Result<Options> {
        let mut options = self.checks.apply(self.budgets.options()?);
        if let Some(directory) = &self.checkpoint {
            interrupt::catch_signals();
            options = options.checkpoint(directory);
        }
        if let Some(modulus) = self.modulus {
            options = options.modulus(modulus);
        }
        Ok(options)
    }

    pub fn shard(&self) -> Result<Option<Shard>> {
        let Some(text) = &self.shard else { return Ok(None) };
        if text.eq_ignore_ascii_case("slurm") {
            return Ok(Some(slurm::shard(|name| std::env::var(name).ok())?));
        }
        Ok(Some(text.parse()?))
    }
}

#[derive(Args)]
pub struct Checks {
    /// Force a method; --explain names those that apply
    #[arg(long, value_name = "NAME", help_heading = METHODS)]
    method: Option<String>,
    /// Count again, by another method if one reaches, and fail if the two differ
    #[arg(long, help_heading = METHODS)]
    verify: bool,
}

impl Checks {
    pub fn apply(&self, options: Options) -> Options {
        let options = options.verify(self.verify);
        match &self.method {
            Some(name) => options.method(name),
            None => options,
        }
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
    /// Starts the command's clock, unless it runs already, and returns its limit.
    pub fn start_clock(&self) -> Result<Option<Duration>> {
        let limit = parse_max_time(&self.max_time)?;
        if let Some(limit) = limit {
            clock::start(limit, &self.max_time);
        }
        Ok(limit)
    }

    pub fn allowance(&self) -> Allowance {
        Allowance::new(self.memory)
    }

    /// Options under which the library stops when the command's clock runs out.
    pub fn options(&self) -> Result<Options> {
        let show_progress = progress::listener();
        let mut options = Options::new()
            .max_time(self.start_clock()?)
            .cancel_flag(clock::STOP.clone())
            .progress(move |fraction| {
                clock::tick();
                show_progress(fraction);
            });
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(bytes) = self.memory {
            options = options.memory(bytes);
        }
        Ok(options)
    }
}
