//! The commands. Each writes its answer, and nothing else, to `out`.

mod count;
mod formula;
mod heatmap;
mod placements;
mod sequence;

use std::io::Write;

use clap::CommandFactory;
use nonattack::{Answer, Explanation, Modulus, Pieces, Question, Shard, Units};
use serde_json::{Value, json};

use crate::arguments::{Cli, Command, Picture};
use crate::failure::{Failure, Result, note};
use crate::{json, judge};

pub fn run(command: Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Count { setting, size, counting } => {
            count::run(Question::Count(size.get()), &setting, &counting, out)
        }
        Command::Poly { setting, up_to, counting, format: Picture::Svg } => {
            count::plot(up_to, &setting, &counting, out)
        }
        Command::Poly { setting, up_to, counting, .. } => {
            count::run(Question::Polynomial(up_to), &setting, &counting, out)
        }
        Command::List { setting, size, skip, limit, showing } => {
            placements::list(&setting, size.get(), &skip, limit, &showing, out)
        }
        Command::Sample { setting, size, n, seed, showing } => {
            placements::sample(&setting, size.get(), n, seed, &showing, out)
        }
        Command::Heatmap { setting, size, modulus, format, json, budgets } => heatmap::run(
            &setting,
            size.get(),
            modulus,
            (!json).then_some(format),
            budgets.options()?,
            out,
        ),
        Command::Max { setting, top, counting } => {
            count::run(Question::Maximum(top), &setting, &counting, out)
        }
        Command::Seq { series, terms, counting } => sequence::run(&series, &terms, &counting, out),
        Command::Formula { series, json, budgets } => {
            formula::run(&series, json, &budgets.options()?, out)
        }
        Command::Judge { problem: None, .. } => judge::list(out),
        Command::Judge { problem: Some(name), file, checks, budgets, .. } => {
            judge::run(&name, &file, &checks.apply(budgets.options()?), out)
        }
        Command::Pieces { piece: Some(piece) } => {
            Ok(write!(out, "{}", piece.parse::<Pieces>()?.diagram()?)?)
        }
        Command::Pieces { piece: None } => {
            Pieces::known().try_for_each(|(name, betza)| Ok(writeln!(out, "{name:<13}{betza}")?))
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
    modulus.map_or(Ok(()), |_| {
        Err(Failure::input("--format svg draws true counts, so it takes no --mod"))
    })
}

/// Says how an answer was checked, if it was.
pub fn report_check<T>(answer: &Answer<T>) {
    if let Some(check) = &answer.verified_by {
        note(format_args!("verified: counted by {}, and by {check}", answer.method));
    }
}

/// JSON if there is a heading, or else a table.
fn explain(
    explanation: &Explanation,
    heading: Option<Vec<Value>>,
    out: &mut impl Write,
) -> Result<()> {
    match heading {
        Some(heading) => {
            json::write(out, heading.into_iter().chain([json::explanation(explanation)]))
        }
        None => Ok(write!(out, "{explanation}")?),
    }
}

/// A shard has no answer, so it prints nothing unless a heading asks for JSON.
fn report_share(
    shard: Shard,
    units: &Units,
    heading: Option<Vec<Value>>,
    out: &mut impl Write,
) -> Result<()> {
    note(format_args!(
        "shard {shard} is finished: {units}; the command without --shard gives the answer"
    ));
    let done = json!({ "shard": shard.to_string(), "units": json::units(units) });
    heading.map_or(Ok(()), |heading| json::write(out, heading.into_iter().chain([done])))
}
