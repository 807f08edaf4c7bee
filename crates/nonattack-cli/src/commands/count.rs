//! `count`, `poly` and `max`.

use std::io::Write;

use nonattack::{Answer, Count, Question};
use serde_json::{Value, json};

use super::{refuse_picture, report_check, report_share};
use crate::arguments::{Counting, Setting};
use crate::failure::{Result, note};
use crate::json;

pub fn run(
    question: Question,
    setting: &Setting,
    counting: &Counting,
    out: &mut impl Write,
) -> Result<()> {
    let ((problem, described), options) = (setting.resolve()?, counting.options()?);
    let asked = match question {
        Question::Count(size) => json!({ "command": "count", "k": json::size(size) }),
        Question::Polynomial(up_to) => json!({ "command": "poly", "up_to": up_to }),
        Question::Maximum(top) => json!({ "command": "max", "top": top }),
        _ => unreachable!("only these are asked"),
    };
    let heading = counting.json.then(|| vec![asked, described, json::modulus(counting.modulus)]);
    if counting.explain {
        return super::explain(&problem.explain(question, &options)?, heading, out);
    }
    if let Some(shard) = counting.shard()? {
        return report_share(shard, &problem.share(question, shard, &options)?, heading, out);
    }
    let options = options.units(|units| note(format_args!("checkpoint: {units}")));
    match question {
        Question::Count(size) => {
            let answer = problem.count(size, &options)?;
            let count = answer.value.to_string();
            print(&answer, heading, || json!({ "count": count }), [&count], out)
        }
        Question::Polynomial(up_to) => {
            let mut answer = problem.polynomial(up_to, &options)?;
            let lines: Vec<_> = (0..).zip(std::mem::take(&mut answer.value)).collect();
            print_lines(&answer, heading, &lines, out)
        }
        Question::Maximum(top) => {
            let answer = problem.maximum(top, &options)?;
            print_lines(&answer, heading, &answer.value, out)
        }
        _ => unreachable!("only these are asked"),
    }
}

pub fn plot(
    up_to: Option<u64>,
    setting: &Setting,
    counting: &Counting,
    out: &mut impl Write,
) -> Result<()> {
    refuse_picture(counting.modulus)?;
    let (problem, described) = setting.resolve()?;
    let answer = problem.polynomial(up_to, &counting.options()?).inspect(report_check)?;
    let (pieces, board) = (described["pieces"].as_str().unwrap_or_default(), &described["board"]);
    let title = format!("Placements: {pieces} on {} x {}", board["rows"], board["columns"]);
    Ok(write!(out, "{}", nonattack::plot_svg(&answer.value, &title))?)
}

fn print_lines<T>(
    answer: &Answer<T>,
    heading: Option<Vec<Value>>,
    lines: &[(u64, Count)],
    out: &mut impl Write,
) -> Result<()> {
    print(
        answer,
        heading,
        || json::counts(lines),
        lines.iter().map(|(k, count)| format!("{k} {count}")),
        out,
    )
}

/// JSON if there is a heading, or else text.
fn print<T>(
    answer: &Answer<T>,
    heading: Option<Vec<Value>>,
    as_json: impl FnOnce() -> Value,
    as_text: impl IntoIterator<Item: std::fmt::Display>,
    out: &mut impl Write,
) -> Result<()> {
    crate::progress::clear();
    report_check(answer);
    match heading {
        Some(heading) => {
            json::write(out, heading.into_iter().chain([json::method(answer), as_json()]))
        }
        None => as_text.into_iter().try_for_each(|line| Ok(writeln!(out, "{line}")?)),
    }
}
