//! `seq`.

use std::io::Write;
use std::ops::RangeInclusive;

use nonattack::{ErrorKind, Sequence, SizeRule};
use serde_json::{Value, json};

use super::{report_check, report_share};
use crate::arguments::{Counting, Series, Terms};
use crate::failure::{Failure, Result, note};
use crate::{bfile, input, json, progress};

/// Enough to tell whether a difference is only a shift.
const TERMS_FOR_A_SHIFT: usize = 12;

pub fn run(
    series: &Series,
    terms: &Terms,
    counting: &Counting,
    out: &mut impl Write,
) -> Result<()> {
    let size = if terms.triangle { SizeRule::EACH } else { series.size()? };
    let ((family, described), range) = (series.resolve(size)?, terms.range()?);
    let options = counting.options()?;
    let asked = json!({ "command": "seq", "from": range.start(), "to": range.end() });
    let heading = counting.json.then(|| vec![asked, described, json::modulus(counting.modulus)]);
    if counting.explain {
        note(format_args!("note: the estimates are for the last term, N = {}", range.end()));
        return super::explain(&family.explain(range, &options)?, heading, out);
    }
    if let Some(shard) = counting.shard()? {
        return report_share(shard, &family.share(range, shard, &options)?, heading, out);
    }

    let sequence = family.sequence(range.clone(), &options)?;
    let default = if terms.triangle { 0 } else { i128::from(*range.start()) };
    let first = terms.offset.map_or(default, i128::from);
    let last =
        if terms.triangle { i128::MAX } else { first + i128::from(range.end() - range.start()) };
    let check = terms.check.as_ref().map(|path| {
        let (theirs, titles) = bfile::parse(&input::read(path)?, counting.modulus)?;
        input::report_titles("b-file", titles);
        Check::new(theirs, first..=last)
    });
    let mut check = check.transpose()?;
    let mut entries = Vec::new();
    let result = stream(sequence, first, |index, count, mut about| {
        if heading.is_some() {
            (about["n"], about["count"]) = (json!(index), json!(count));
            entries.push(about);
        } else {
            writeln!(out, "{index} {count}")?;
            out.flush()?;
        }
        Ok(check.as_mut().is_none_or(|check| check.wants_more_after(index, count)))
    });
    if let Some(heading) = heading {
        let answer = json!({ "complete": result == Ok(true), "terms": entries });
        json::write(out, heading.into_iter().chain([answer]))?;
    }
    check.map_or(Ok(()), |check| check.conclude(result.is_ok())).and(result.map(drop))
}

/// Passes each term on while `take` wants more. Returns whether that was all of them.
fn stream(
    sequence: Sequence,
    first: i128,
    mut take: impl FnMut(i128, String, Value) -> Result<bool>,
) -> Result<bool> {
    let mut reported = None;
    for (index, term) in (first..).zip(sequence) {
        let term = term?;
        progress::clear_for_output();
        let about = json::method(&term);
        if reported.replace(about.clone()).as_ref() != Some(&about) {
            report_check(&term);
        }
        if !take(index, term.value.to_string(), about)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A comparison with a b-file.
struct Check {
    theirs: bfile::Terms,
    /// The first few, and the first that differs.
    ours: bfile::Terms,
    agreeing: u64,
    difference: Option<i128>,
}

impl Check {
    fn new(theirs: bfile::Terms, indices: RangeInclusive<i128>) -> Result<Self> {
        let check = Self { theirs, ours: bfile::Terms::new(), agreeing: 0, difference: None };
        check.theirs.range(indices).next().ok_or_else(|| check.nothing_in_common())?;
        Ok(check)
    }

    fn wants_more_after(&mut self, index: i128, count: String) -> bool {
        let theirs = self.theirs.get(&index).filter(|_| self.difference.is_none());
        self.agreeing += u64::from(theirs == Some(&count));
        let differs = theirs.is_some_and(|theirs| *theirs != count);
        self.difference = self.difference.or(differs.then_some(index));
        if differs || self.ours.len() < TERMS_FOR_A_SHIFT {
            self.ours.insert(index, count);
        }
        self.difference.is_none() || self.ours.len() < TERMS_FOR_A_SHIFT
    }

    fn conclude(&self, is_finished: bool) -> Result<()> {
        let Some(index) = self.difference else {
            match self.agreeing {
                0 if is_finished => return Err(self.nothing_in_common()),
                0 => {}
                terms if !is_finished => note(format_args!(
                    "the check is incomplete: no difference so far, with {terms} compared"
                )),
                1 => note("checked: the one term in common agrees with the b-file"),
                terms => {
                    note(format_args!("checked: all {terms} terms in common agree with the b-file"))
                }
            }
            return Ok(());
        };
        let (ours, theirs) = (&self.ours[&index], &self.theirs[&index]);
        let mut message =
            format!("at index {index} the count is {ours}, but the b-file has {theirs}");
        if let Some((shift, first)) =
            bfile::shift(&self.ours, &self.theirs).zip(self.ours.keys().next())
        {
            let offset = first + shift;
            message += &format!(
                "; the terms agree if the index is shifted by {shift}: try --offset {offset}"
            );
        }
        Err(Failure::Error(ErrorKind::Mismatch, message))
    }

    fn nothing_in_common(&self) -> Failure {
        let [first, last] = [self.theirs.keys().next(), self.theirs.keys().last()];
        Failure::input(format!(
            "no index in common with the b-file, which runs from {} to {}; change --n or --offset",
            first.unwrap_or(&0),
            last.unwrap_or(&0)
        ))
    }
}
