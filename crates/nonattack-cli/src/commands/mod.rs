//! The commands. Each writes its answer, and nothing else, to `out`.

mod cases;
mod count;
mod formula;
mod heatmap;
mod placements;
mod sequence;
mod trace;

use std::io::Write;

use clap::CommandFactory;
use nonattack::{Explanation, Modulus, Pieces, Shard, Units};
use serde_json::json;

use self::count::Asked;
use crate::arguments::{Cases, Cli, Command, Picture, slips};
use crate::failure::{Failure, Result};
use crate::json::{self, Object};
use crate::judge;
use crate::notes::note;

pub fn run(command: Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Count { setting, size, cases: Cases { fields: Some(fields) }, counting } => {
            cases::run(&fields, &setting, &size, &counting, out)
        }
        Command::Count { setting, size, cases: Cases { fields: None }, counting } => {
            count::run(Asked::Count(&size), &setting, &counting, out)
        }
        Command::Poly { setting, up_to, counting, format: Picture::Text } => {
            count::run(Asked::Poly { up_to }, &setting, &counting, out)
        }
        Command::Poly { setting, up_to, counting, format: Picture::Svg } => {
            count::plot(up_to, &setting, &counting, out)
        }
        Command::Max { setting, extreme, counting } => {
            count::run(Asked::Max(&extreme), &setting, &counting, out)
        }
        Command::Min { setting, extreme, counting } => {
            count::run(Asked::Min(&extreme), &setting, &counting, out)
        }
        Command::Find { setting, size, showing } => {
            placements::find(&setting, &size, &showing, out)
        }
        Command::List { setting, size, skip, limit, showing } => {
            placements::list(&setting, &size, &skip, limit, &showing, out)
        }
        Command::Sample { setting, size, n, seed, showing } => {
            placements::sample(&setting, &size, n, seed, &showing, out)
        }
        Command::Draw { setting, showing } => placements::draw(&setting, &showing, out),
        Command::Heatmap { setting, size, modulus, format, json, budgets } => {
            let format = if json { None } else { Some(format) };
            heatmap::run(&setting, &size, modulus, format, &budgets, out)
        }
        Command::Seq { series, terms, counting } => sequence::run(&series, &terms, &counting, out),
        Command::Formula { series, json, budgets } => {
            formula::run(&series, json, &budgets.options()?, out)
        }
        Command::Judge(judging) => judge::run(&judging, out),
        Command::Trace(tracing) => trace::run(&tracing, out),
        Command::Pieces { piece: Some(piece) } => {
            Ok(write!(out, "{}", slips::pieces(&piece, None)?.diagram()?)?)
        }
        Command::Pieces { piece: None } => {
            for (name, betza) in Pieces::known() {
                writeln!(out, "{name:<12} {betza}")?;
            }
            Ok(())
        }
        Command::Completions { shell } => {
            // The generator panics on a failed write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nonattack", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

/// A picture of residues would mislead.
fn refuse_picture(modulus: Option<Modulus>) -> Result<()> {
    if modulus.is_some() {
        return Err(Failure::input("--format svg draws true counts, so it takes no --mod"));
    }
    Ok(())
}

/// JSON if there is a heading, or else a table.
fn explain(explanation: &Explanation, heading: Option<Object>, out: &mut impl Write) -> Result<()> {
    match heading {
        Some(heading) => heading.with(json::explanation(explanation)).write(out),
        None => Ok(write!(out, "{explanation}")?),
    }
}

/// A shard has no answer, so it prints nothing unless a heading asks for JSON.
fn report_share(
    shard: Shard,
    units: &Units,
    heading: Option<Object>,
    out: &mut impl Write,
) -> Result<()> {
    note(format_args!(
        "shard {shard} is finished: {units}; the command without --shard gives the answer"
    ));
    let Some(heading) = heading else { return Ok(()) };
    heading.with(json!({ "shard": shard.to_string(), "units": json::units(units) })).write(out)
}
