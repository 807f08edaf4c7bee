//! An OEIS b-file, as people download or save one.

use std::collections::BTreeMap;

use nonattack::Modulus;

use crate::failure::{Failure, Result, quote};
use crate::input::is_gap;

/// Each value is in decimal, with no leading zeros.
pub type Terms = BTreeMap<i128, String>;

/// A title, a spreadsheet's `sep=` line and the names of the columns.
const MOST_TITLES: usize = 3;

/// The terms, reduced if there is a modulus, and the titles that were skipped.
pub fn parse(text: &str, modulus: Option<Modulus>) -> Result<(Terms, Vec<String>)> {
    let (mut terms, mut titles) = (Terms::new(), Vec::new());
    for (number, line) in (1u64..).zip(text.lines()) {
        let fail = |cause: String| Failure::input(format!("b-file, line {number}: {cause}"));
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        if let [index, value] = Vec::from_iter(words.clone().take(3))[..]
            && is_spreadsheet_error(index)
            && is_number(value)
        {
            return Err(fail(format!("{} is a spreadsheet's error, not an index", quote(index))));
        }
        let words = words.take_while(|word| !word.starts_with('#'));
        // Below the first line, what ends in a number is more likely a mistyped term.
        let is_title = terms.is_empty()
            && titles.len() < MOST_TITLES
            && (titles.is_empty() || !words.clone().last().is_some_and(is_number));
        let (index, value) = match Vec::from_iter(words.take(3))[..] {
            [] => continue,
            [first, ..] if is_title && !is_number(first) => {
                titles.push(line.trim().to_owned());
                continue;
            }
            [index, value] => (index, value),
            _ => return Err(fail(format!("{} is not an index and a value", quote(line)))),
        };
        let index =
            index.parse::<i64>().map_err(|_| fail(format!("{} is no index", quote(index))))?;
        let value = normal_form(value, modulus).ok_or_else(|| {
            let is_rounded = value.contains(['e', 'E']) && value.parse::<f64>().is_ok();
            let cause =
                if is_rounded { "was rounded, as by a spreadsheet" } else { "is no integer" };
            fail(format!("the value {} {cause}", quote(value)))
        })?;
        if terms.insert(index.into(), value).is_some() {
            return Err(fail(format!("index {index} comes twice")));
        }
    }
    if terms.is_empty() {
        return Err(Failure::input("the b-file has no terms"));
    }
    Ok((terms, titles))
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| "+-0123456789".contains(c))
}

/// Such as `#REF!`, which would otherwise hide its term as a comment.
fn is_spreadsheet_error(word: &str) -> bool {
    word.starts_with('#') && (word.ends_with(['!', '?']) || word == "#N/A")
}

fn normal_form(value: &str, modulus: Option<Modulus>) -> Option<String> {
    let (sign, digits) = value.strip_prefix('-').map_or(("", value), |digits| ("-", digits));
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(match (digits.trim_start_matches('0'), modulus) {
        ("", _) => "0".into(),
        (digits, Some(modulus)) if sign.is_empty() => {
            let next = |rest: u128, byte| {
                (rest * 10 + u128::from(byte - b'0')) % u128::from(modulus.get())
            };
            digits.bytes().fold(0, next).to_string()
        }
        (digits, _) => format!("{sign}{digits}"),
    })
}

/// The amount to add to our indices, if that makes the two agree on several unlike terms.
pub fn shift(ours: &Terms, theirs: &Terms) -> Option<i128> {
    let aligned = theirs.keys().next()? - ours.keys().next()?;
    let near =
        |centre: i128| (0..=16).flat_map(move |distance| [centre + distance, centre - distance]);
    near(0).chain(near(aligned)).find(|shift| {
        let pairs: Vec<_> =
            ours.iter().filter_map(|(index, a)| Some((a, theirs.get(&(index + shift))?))).collect();
        pairs.len() >= ours.len().min(theirs.len()).min(3)
            && pairs.iter().all(|(a, b)| a == b)
            && pairs.iter().any(|(a, _)| *a != pairs[0].0)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Vec<(i128, String)> {
        parse(text, None).unwrap().0.into_iter().collect()
    }

    #[test]
    fn saved_forms_give_the_clean_terms() {
        for text in [
            "# A063443\n\n0\t1\n 1  2 \n\n2 5 # checked\n",
            "n,a(n)\n0,1\n1,2\n2,5",
            "Table 1\n\nn;a(n)\n0;1\n1;2\n2;5",
            "\"0\";\"1\";\n\"1\";\"02\";\n;;\n\"2\";\"5\";\n",
        ] {
            assert_eq!(values(text), values("0 1\n1 2\n2 5\n"), "{text}");
        }
    }

    #[test]
    fn doubtful_files_are_refused_by_line() {
        for (text, cause) in [
            ("0 1\n1 1.2E+15\n", "line 2: the value '1.2E+15' was rounded"),
            ("0 1\n1 1,234\n", "line 2: '1 1,234' is not an index and a value"),
            ("0 1\n1\n", "line 2"),
            ("0 1\n0 1\n", "index 0 comes twice"),
            ("0 1\nend of file\n", "line 2"),
            ("<html>\n<head>\n</head>\n<body>\n", "line 4"),
            ("n,a(n)\nO,1\n1,2\n", "line 2: 'O' is no index"),
            ("0,1\n#REF!,2\n", "line 2: '#REF!' is a spreadsheet's error"),
            ("0,1\n1,#N/A\n", "line 2"),
            ("0 1\n1 2#3\n", "line 2: the value '2#3' is no integer"),
            ("# nothing\n", "no terms"),
        ] {
            let Err(Failure::Error(_, message)) = parse(text, None) else { panic!("{text}") };
            assert!(message.contains(cause), "{message}");
        }
    }
}
