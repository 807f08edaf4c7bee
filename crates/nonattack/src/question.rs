//! The counting questions, and their answers.

use std::str::FromStr;

use crate::checkpoint::record::digest;
use crate::checkpoint::{Shard, Units};
use crate::count::Count;
use crate::error::{Error, Result, quote};
use crate::method::counts::{Counts, Sizes};
use crate::modulus::Modulus;
use crate::options::Options;
use crate::plan::Plan;
use crate::plan::explanation::Explanation;
use crate::problem::Problem;
use crate::problem::board::Layout;
use crate::run::Monitor;

/// How many pieces a placement has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Size {
    /// Any number, none included. This is the only size that an army takes.
    #[default]
    Any,
    /// This many.
    Exactly(u64),
    /// As many as fit.
    Fullest,
}

/// Reads a number, or `max`.
impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.eq_ignore_ascii_case("max") {
            return Ok(Self::Fullest);
        }
        let malformed = |_| {
            Error::input(format!(
                "cannot read the size {}: it is a whole number, or max",
                quote(text)
            ))
        };
        // No board within reach holds 2^64 - 1 pieces, so any larger number has the same answer.
        Ok(Self::Exactly(text.parse::<Count>().map_err(malformed)?.to_u64().unwrap_or(u64::MAX)))
    }
}

/// A question to [`explain`](Problem::explain) or to [`share`](Problem::share).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// [`Problem::count`], with its size.
    Count(Size),
    /// [`Problem::polynomial`], with its limit.
    Polynomial(Option<u64>),
    /// [`Problem::maximum`], with its number of sizes.
    Maximum(u64),
}

/// A result, and how it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The result.
    pub value: T,
    /// The name of the method; if there were several, their names joined by `+`.
    pub method: String,
    /// How the result was checked, if [`Options::verify`] asked for that.
    pub verified_by: Option<String>,
}

impl<T> Answer<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        Answer { value: convert(self.value), method: self.method, verified_by: self.verified_by }
    }
}

impl Problem {
    /// The number of placements of a size.
    ///
    /// ```
    /// use nonattack::{Options, Problem, Size};
    ///
    /// let problem = Problem::new("cannons".parse()?, "1x3".parse()?);
    /// assert_eq!(problem.count(Size::Any, &Options::new())?.value, 7);
    /// assert_eq!(problem.count(Size::Any, &Options::new().modulus("4".parse()?))?.value, 3);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn count(&self, size: Size, options: &Options) -> Result<Answer<Count>> {
        Ok(self
            .solve(Question::Count(size), options)?
            .map(|mut counts| Count(counts.values.pop().unwrap_or_default())))
    }

    /// The number of placements of each size, from 0 to the most that fit, or to `up_to` if that is
    /// less. It is empty if there is no placement at all.
    ///
    /// ```
    /// use nonattack::{Options, Problem};
    ///
    /// let problem = Problem::new("kings".parse()?, "3".parse()?);
    /// assert_eq!(problem.polynomial(None, &Options::new())?.value, [1, 9, 16, 8, 1]);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn polynomial(&self, up_to: Option<u64>, options: &Options) -> Result<Answer<Vec<Count>>> {
        let mut answer = self.solve(Question::Polynomial(up_to), options)?;
        // Where subsets of legal placements can be illegal, a size can be missing below one that occurs.
        let has_gaps =
            self.maximal || self.pieces.kinds.iter().any(|kind| !kind.piece.is_pairwise());
        let values = &mut answer.value.values;
        if let Some(limit) = up_to.filter(|&limit| has_gaps && values.len() as u64 <= limit) {
            let length = self.most(options)?.map_or(0, |most| most.min(limit) + 1);
            values.resize(length as usize, Default::default());
        }
        Ok(answer.map(|counts| counts.values.into_iter().map(Count).collect()))
    }

    /// The `top` largest sizes, largest first, each with its number of placements.
    ///
    /// ```
    /// use nonattack::{Options, Problem};
    ///
    /// let problem = Problem::new("knights".parse()?, "8".parse()?);
    /// assert_eq!(problem.maximum(2, &Options::new())?.value, [(32, 2.into()), (31, 68.into())]);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn maximum(&self, top: u64, options: &Options) -> Result<Answer<Vec<(u64, Count)>>> {
        let line = |first: u64| move |(index, value)| (first + index as u64, Count(value));
        let answer = self.solve(Question::Maximum(top), options)?;
        Ok(answer.map(|counts| {
            counts.values.into_iter().enumerate().rev().map(line(counts.first)).collect()
        }))
    }

    /// The methods that apply to a question, what each would cost, and which would run.
    pub fn explain(&self, question: Question, options: &Options) -> Result<Explanation> {
        self.plan(question, options)?.explain(self.monitor(question, options)?.run())
    }

    /// Does one share of a question's units into the [checkpoint](Options::checkpoint). Shares can run
    /// anywhere, in any order. Asking the question then finishes whatever is missing.
    ///
    /// ```
    /// use nonattack::{Options, Problem, Question, Shard, Size};
    ///
    /// # let directory = tempfile::tempdir().unwrap();
    /// let options = Options::new().checkpoint(directory.path());
    /// let queens = Problem::new("queens".parse()?, "12".parse()?);
    /// let units = queens.share(Question::Count(Size::Exactly(12)), Shard::new(0, 3)?, &options)?;
    /// assert!(0 < units.done && units.done < units.total);
    /// assert_eq!(queens.count(Size::Exactly(12), &options)?.value, 14200);
    /// # Ok::<(), nonattack::Error>(())
    /// ```
    pub fn share(&self, question: Question, shard: Shard, options: &Options) -> Result<Units> {
        self.plan(question, options)?.share(shard, self.monitor(question, options)?.run())
    }

    /// The most pieces that fit, if any placement does.
    pub(crate) fn most(&self, options: &Options) -> Result<Option<u64>> {
        let mut options = options.clone().modulus(Modulus::new(1)?).verify(false);
        (options.method, options.checkpoint) = (None, None);
        Ok(self.clone().classes(false).solve(Question::Maximum(1), &options)?.value.last())
    }

    fn solve(&self, question: Question, options: &Options) -> Result<Answer<Counts>> {
        self.plan(question, options)?.solve(self.monitor(question, options)?.run())
    }

    pub(crate) fn plan<'a>(&self, question: Question, options: &'a Options) -> Result<Plan<'a>> {
        Ok(Plan::new(self, self.sizes(question)?, options))
    }

    fn monitor(&self, question: Question, options: &Options) -> Result<Monitor> {
        options.monitor_of(|| {
            let asked = match question {
                Question::Count(Size::Any) => "count".into(),
                Question::Count(Size::Exactly(size)) => format!("count -k {size}"),
                Question::Count(Size::Fullest) => "count -k max".into(),
                Question::Polynomial(None) => "poly".into(),
                Question::Polynomial(Some(limit)) => format!("poly --up-to {limit}"),
                Question::Maximum(top) => format!("max --top {top}"),
            };
            let cells = match &self.board.layout {
                Layout::Plain => String::new(),
                Layout::Rows(lengths) => format!(" with rows {}", digest(&format!("{lengths:?}"))),
                Layout::Map(cells) => {
                    let symbols: String = cells.iter().map(|cell| cell.symbol()).collect();
                    format!(" with map {}", digest(&symbols))
                }
            };
            let (rows, columns) = (self.board.rows(), self.board.columns());
            format!("{asked}, {}, {rows}x{columns}{cells}", self.rules())
        })
    }

    /// All but the board, as a checkpoint words it.
    pub(crate) fn rules(&self) -> String {
        let flag = |is_set: bool, text: &'static str| if is_set { text } else { "" };
        let (classes, maximal) = (flag(self.classes, ", classes"), flag(self.maximal, ", maximal"));
        let pieces = self.pieces.to_string().replace(char::is_whitespace, "");
        format!("{pieces}, wrap {}{classes}{maximal}", self.wrap)
    }

    pub(crate) fn sizes(&self, question: Question) -> Result<Sizes> {
        self.check()?;
        match (question, self.pieces.army_size()) {
            (Question::Count(Size::Any), Some(size))
            | (Question::Count(Size::Exactly(size)), None) => {
                Ok(Sizes::Range { low: size, high: size })
            }
            (_, Some(_)) => {
                Err(Error::input("an army fixes its own size, so it takes no -k, poly or max"))
            }
            (Question::Count(Size::Any), _) => Ok(Sizes::Total),
            (Question::Count(Size::Fullest), _) => Ok(Sizes::Top(1)),
            (Question::Polynomial(up_to), _) => {
                Ok(Sizes::Range { low: 0, high: up_to.unwrap_or(u64::MAX) })
            }
            (Question::Maximum(0), _) => Err(Error::input("--top must be at least 1")),
            (Question::Maximum(top), _) => Ok(Sizes::Top(top)),
        }
    }
}
