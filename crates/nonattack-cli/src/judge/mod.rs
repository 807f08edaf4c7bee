//! `judge`: the problems of online judges, in their own formats.

mod reader;
mod table;

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use nonattack::{Modulus, Options, Pieces, Problem};

use self::reader::Case;
use self::table::{Ask, JUDGES, Judge};
use crate::commands::report_check;
use crate::failure::{Failure, Result, quote};
use crate::input;

pub fn list(out: &mut impl Write) -> Result<()> {
    for judge in JUDGES {
        let modulus = judge.modulus.map(|modulus| format!(" modulo {modulus}")).unwrap_or_default();
        writeln!(out, "{}: {}{modulus}", judge.names.join(" "), judge.pieces)?;
    }
    Ok(())
}

fn find(name: &str) -> Result<&'static Judge> {
    let plain = name.to_lowercase().replace(['-', '_', ' '], "");
    let plain = match plain.strip_prefix("luogu") {
        Some(number) if number.starts_with(|c: char| c.is_ascii_digit()) => format!("p{number}"),
        rest => rest.unwrap_or(&plain).to_owned(),
    };
    JUDGES.iter().find(|judge| judge.names.contains(&plain.as_str())).ok_or_else(|| {
        let names = JUDGES.iter().flat_map(|judge| judge.names);
        let closest = names.map(|name| (strsim::damerau_levenshtein(&plain, name), name)).min();
        let guess = closest
            .filter(|&(distance, _)| distance <= 2)
            .map(|(_, name)| format!("did you mean '{name}'? "));
        Failure::input(format!(
            "unknown problem {}; {}--list names them",
            quote(name),
            guess.unwrap_or_default()
        ))
    })
}

pub fn run(name: &str, file: &Path, options: &Options, out: &mut impl Write) -> Result<()> {
    let judge = find(name)?;
    let cases = reader::cases(judge, &input::read(file)?)?;
    // Where only a size is asked, the counts may as well be zero.
    let modulus = if judge.ask == Ask::Most { Some(1) } else { judge.modulus };
    let options =
        modulus.map(Modulus::new).transpose()?.into_iter().fold(options.clone(), Options::modulus);
    let pieces: Pieces = judge.pieces.parse()?;
    let mut answers: HashMap<&Case, String> = HashMap::new();
    for (number, case) in (1..).zip(&cases) {
        if !answers.contains_key(case) {
            answers.insert(
                case,
                answer(judge, &Problem::new(pieces.clone(), case.board.clone()), case, &options)?,
            );
        }
        let label = if judge.labelled { format!("Case {number}: ") } else { String::new() };
        writeln!(out, "{label}{}", answers[case])?;
    }
    Ok(())
}

fn answer(judge: &Judge, problem: &Problem, case: &Case, options: &Options) -> Result<String> {
    if judge.ask == Ask::Most {
        let answer = problem.maximum(1, options).inspect(report_check)?;
        return Ok(answer.value.first().map_or(0, |&(size, _)| size).to_string());
    }
    Ok(problem.count(case.size, options).inspect(report_check)?.value.to_string())
}
