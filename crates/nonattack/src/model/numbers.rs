//! Sets of whole numbers, as a rule allows them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, quote};
use crate::text;

/// No line of a board is longer.
const LARGEST: u64 = 1_000_000_000_000_000_000;
const MOST_PARTS: usize = 1000;

/// A set of whole numbers, read from `2`, `0..2`, `1..`, `..2`, `0,2,3` or `any`. A range includes
/// both of its ends.
///
/// ```
/// use nonattack::Numbers;
///
/// let numbers: Numbers = "0,2..4".parse()?;
/// assert!(numbers.contains(4) && !numbers.contains(1));
/// assert_eq!(Numbers::from(2), "2".parse()?);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Numbers {
    /// Increasing. Going up from 0, the set is entered at the first, left at the second, and so on.
    edges: Vec<u64>,
}

impl Numbers {
    /// Every number.
    pub fn any() -> Self {
        Self::at_least(0)
    }

    /// Whether the number is in the set.
    pub fn contains(&self, number: u64) -> bool {
        self.edges.partition_point(|&edge| edge <= number) % 2 == 1
    }

    pub(crate) fn exactly(number: u64) -> Self {
        Self::between(number, number)
    }

    pub(crate) fn at_least(low: u64) -> Self {
        Self { edges: vec![low] }
    }

    pub(crate) fn between(low: u64, high: u64) -> Self {
        Self::union(vec![(low, high)])
    }

    fn union(mut ranges: Vec<(u64, u64)>) -> Self {
        ranges.retain(|(low, high)| low <= high);
        ranges.sort_unstable();
        let mut edges: Vec<u64> = Vec::new();
        for (low, high) in ranges {
            let overlapped_end = edges.pop_if(|end| *end >= low);
            if overlapped_end.is_none() {
                edges.push(low);
            }
            let Some(end) = high.checked_add(1) else { break };
            edges.push(end.max(overlapped_end.unwrap_or(0)));
        }
        Self { edges }
    }

    pub(crate) fn complement(&self) -> Self {
        match &self.edges[..] {
            [0, rest @ ..] => Self { edges: rest.to_vec() },
            edges => Self { edges: [&[0], edges].concat() },
        }
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        let [own, others] = [self, other].map(Self::complement);
        Self::union(own.ranges().chain(others.ranges()).collect()).complement()
    }

    /// Each run of members, by its first and its last.
    pub(crate) fn ranges(&self) -> impl Iterator<Item = (u64, u64)> {
        self.edges.chunks(2).map(|run| (run[0], run.get(1).map_or(u64::MAX, |end| end - 1)))
    }

    pub(crate) fn least(&self) -> Option<u64> {
        self.edges.first().copied()
    }

    /// `u64::MAX` if the set has no end.
    pub(crate) fn greatest(&self) -> Option<u64> {
        self.ranges().last().map(|(_, high)| high)
    }

    pub(crate) fn is_any(&self) -> bool {
        self.edges == [0]
    }

    /// Whether it only tells 0 from the rest.
    pub(crate) fn is_all_or_nothing(&self) -> bool {
        self.edges.iter().all(|&edge| edge <= 1)
    }

    /// What may still be added to `done`, if at most `most` can be. Beyond `most` the result goes on
    /// as it is there, so that sets which agree up to there are equal.
    pub(crate) fn remaining(&self, done: u64, most: u64) -> Self {
        let ahead = self.edges.iter().filter(|&&edge| edge > done).map(|edge| edge - done);
        let here = self.contains(done).then_some(0);
        Self { edges: here.into_iter().chain(ahead.take_while(|&edge| edge <= most)).collect() }
    }
}

impl From<u64> for Numbers {
    fn from(number: u64) -> Self {
        Self::exactly(number)
    }
}

fn range(part: &str, whole: &str) -> Result<(u64, u64)> {
    let fault =
        |cause: String| Error::input(format!("cannot read the set {}: {cause}", quote(whole)));
    let number = |digits: &str, open: Option<u64>| match (digits.trim(), open) {
        ("", Some(end)) => Ok(end),
        (digits, _) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            let number = digits.parse().ok().filter(|&number| number <= LARGEST);
            number.ok_or_else(|| {
                Error::too_big(format!("{} in a set is over the limit of 10^18", quote(digits)))
            })
        }
        _ => {
            let place = if part == whole { String::new() } else { format!("at {}, ", quote(part)) };
            Err(fault(format!("{place}write it like 2, 0..2, 1.., ..2, 0,2,3 or any")))
        }
    };
    let (low, high) = match part.split_once("..") {
        None | Some(("", "")) => number(part, None).map(|number| (number, number))?,
        Some((low, high)) => (number(low, Some(0))?, number(high, Some(u64::MAX))?),
    };
    if low > high {
        return Err(fault(format!("{low}..{high} runs backwards; write {high}..{low}")));
    }
    Ok((low, high))
}

impl FromStr for Numbers {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.split(',').nth(MOST_PARTS).is_some() {
            return Err(Error::too_big(format!("a set is over the limit of {MOST_PARTS} parts")));
        }
        let plain = text.chars().map(text::plain).collect::<String>().replace('…', "..");
        let plain = plain.trim();
        if plain.eq_ignore_ascii_case("any") {
            return Ok(Self::any());
        }
        let ranges = plain.split(',').map(|part| range(part.trim(), plain));
        Ok(Self::union(ranges.collect::<Result<_>>()?))
    }
}

/// Equal sets are written alike. This is part of the stored format.
impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |range| match range {
            (0, u64::MAX) => "any".into(),
            (low, u64::MAX) => format!("{low}.."),
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}..{high}"),
        };
        f.write_str(&self.ranges().map(part).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random_cases::for_seeds;

    #[test]
    fn sets_are_read_and_written_back() {
        let cases = [
            ("2", "2"),
            ("..2", "0..2"),
            (" 1 .. ", "1.."),
            ("3,0, 2", "0,2..3"),
            ("0..9,2..3,5", "0..9"),
            ("5..,1..,0", "any"),
            ("ANY", "any"),
        ];
        for (text, written) in cases {
            assert_eq!(text.parse::<Numbers>().unwrap().to_string(), written);
        }
        for text in ["", "..", "1,", "-1", "2..1", "1-2", "1...2", "1.5", "one", "1 2"] {
            assert!(text.parse::<Numbers>().is_err(), "{text}");
        }
    }

    #[test]
    fn operations_match_membership() {
        for_seeds(300, |random| {
            let mut range = || (random.u64(..8), random.u64(..8));
            let ranges = vec![range(), range(), range()];
            let set = Numbers::union(ranges.clone());
            let (done, most) = (random.u64(..5), random.u64(..5));
            for n in 0..10 {
                let is_member = ranges.iter().any(|&(low, high)| (low..=high).contains(&n));
                assert_eq!(set.contains(n), is_member);
                assert_eq!(set.complement().contains(n), !is_member);
                assert_eq!(set.remaining(done, most).contains(n), set.contains(done + n.min(most)));
            }
        });
    }
}
