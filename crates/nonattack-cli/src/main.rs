//! The `nonattack` command.

mod arguments;
mod bfile;
mod commands;
mod failure;
mod input;
mod interrupt;
mod json;
mod judge;
mod progress;
mod slurm;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use self::arguments::Cli;
use self::failure::Failure;

fn main() -> ExitCode {
    let mut out = BufWriter::new(std::io::stdout().lock());
    let result = match Cli::try_parse() {
        Ok(cli) => commands::run(cli.command, &mut out),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => help.print().map_err(Failure::from),
    };
    // What was written before a failure is still valid, so it is flushed either way.
    let flushed = out.flush().map_err(Failure::from);
    progress::clear();
    result.and(flushed).map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
