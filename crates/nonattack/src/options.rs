//! How a question is to be answered: the modulus, the budgets and the checks.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::arith::modular::Modular;
use crate::arith::simd::Isa;
use crate::checkpoint::Units;
use crate::error::{Error, Result, quote};
use crate::modulus::Modulus;
use crate::run::budget::Budget;
use crate::run::machine::Ulimits;
use crate::run::{Listener, Monitor};

const MOST_THREADS: usize = 4096;

pub type UnitsListener = Arc<dyn Fn(&Units) + Send + Sync>;

/// The defaults are exact counts, all cores, most of the free memory, and one hour.
///
/// ```
/// use std::time::Duration;
/// use nonattack::{ErrorKind, Options, Problem, Size};
///
/// let options = Options::new().threads(1).max_time(Some(Duration::from_secs(5)));
/// let problem = Problem::new("kings".parse()?, "500".parse()?);
/// assert_eq!(problem.count(Size::Any, &options).unwrap_err().kind(), ErrorKind::TooBig);
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone)]
pub struct Options {
    pub(crate) modulus: Option<Modulus>,
    pub(crate) method: Option<String>,
    pub(crate) verify: bool,
    pub(crate) checkpoint: Option<PathBuf>,
    pub(crate) units_listener: Option<UnitsListener>,
    threads: Option<usize>,
    memory: Option<u64>,
    max_time: Option<Duration>,
    cancelled: Option<Arc<AtomicBool>>,
    listener: Option<Listener>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            modulus: None,
            method: None,
            verify: false,
            checkpoint: None,
            units_listener: None,
            threads: None,
            memory: None,
            max_time: Some(Duration::from_secs(3600)),
            cancelled: None,
            listener: None,
        }
    }
}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = f.debug_struct("Options");
        fields
            .field("modulus", &self.modulus)
            .field("method", &self.method)
            .field("verify", &self.verify);
        fields
            .field("checkpoint", &self.checkpoint)
            .field("budget", &self.budget())
            .finish_non_exhaustive()
    }
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reduces the counts. Sizes stay true: a count that is 0 modulo this still occurs.
    pub fn modulus(self, modulus: Modulus) -> Self {
        Self { modulus: Some(modulus), ..self }
    }

    /// Forces a method, by a name that [`Problem::explain`](crate::Problem::explain) gives.
    pub fn method(self, name: impl Into<String>) -> Self {
        Self { method: Some(name.into()), ..self }
    }

    /// Counts twice, by an independent method if one is in reach, and fails on a difference.
    pub fn verify(self, verify: bool) -> Self {
        Self { verify, ..self }
    }

    /// Keeps each finished unit of a count in this directory, and resumes from those that are there.
    /// The directory is made if need be. One that holds anything else is refused.
    pub fn checkpoint(self, directory: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(directory.into()), ..self }
    }

    /// Reports, as each method starts with a checkpoint, how its work divides and how much is done.
    pub fn units(self, listener: impl Fn(&Units) + Send + Sync + 'static) -> Self {
        Self { units_listener: Some(Arc::new(listener)), ..self }
    }

    /// The most threads to use, from 1 to 4096. No more are started than there are cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The most memory to use.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// The longest to take, or `None` for no limit.
    pub fn max_time(self, limit: Option<Duration>) -> Self {
        Self { max_time: limit, ..self }
    }

    /// Work stops soon after this flag is set, with [`ErrorKind::Cancelled`](crate::ErrorKind).
    pub fn cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(flag), ..self }
    }

    /// Reports the fraction done, from any thread, at most twenty times a second.
    pub fn progress(self, listener: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { listener: Some(Arc::new(listener)), ..self }
    }

    pub(crate) fn ring(&self) -> Option<Modular> {
        self.modulus.map(|modulus| Modular::new(modulus.get()))
    }

    fn budget(&self) -> Result<Budget> {
        let (threads, ulimits) = (self.threads.unwrap_or(MOST_THREADS), Ulimits::get());
        if !(1..=MOST_THREADS).contains(&threads) {
            return Err(Error::input(format!("--threads must be from 1 to {MOST_THREADS}")));
        }
        Ok(Budget {
            threads: ulimits.threads(threads),
            memory: self.memory.map(|bytes| bytes.min(ulimits.memory().unwrap_or(u64::MAX))),
            time: self.max_time,
            slowdown: Isa::best().slowdown(),
            ..Budget::STANDARD
        })
    }

    /// Starts the clock.
    pub(crate) fn monitor(&self) -> Result<Monitor> {
        Ok(Monitor::new(self.budget()?, self.cancelled.clone(), self.listener.clone()))
    }

    /// Starts the clock, for work that no checkpoint can keep.
    pub(crate) fn monitor_without_checkpoint(&self) -> Result<Monitor> {
        if self.checkpoint.is_some() {
            return Err(Error::input("--checkpoint applies to count, poly, max and seq"));
        }
        self.monitor()
    }
}

/// A positive number with one of these units.
fn amount(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (_, size) = units.iter().find(|(names, _)| names.contains(&unit.trim()))?;
    Some(number.parse::<f64>().ok()? * size).filter(|&amount| amount > 0.0)
}

/// Reads an amount of memory, such as `500M` or `1.5G`, as bytes. The units are powers of 1024.
pub fn parse_memory(text: &str) -> Result<u64> {
    let names: [&[&str]; 5] = [
        &["", "b"],
        &["k", "kb", "kib"],
        &["m", "mb", "mib"],
        &["g", "gb", "gib"],
        &["t", "tb", "tib"],
    ];
    let units: Vec<_> =
        (0..).zip(names).map(|(power, names)| (names, 1024f64.powi(power))).collect();
    let malformed = || {
        Error::input(format!("cannot read the memory {}: write it like 500M or 8G", quote(text)))
    };
    amount(text, &units).map(|bytes| bytes as u64).ok_or_else(malformed)
}

/// Reads a time limit, such as `90s`, `5m`, `2h`, `3d` or `none`.
pub fn parse_max_time(text: &str) -> Result<Option<Duration>> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    let units: [(&[&str], f64); 5] = [
        (&["ms"], 1e-3),
        (&["", "s"], 1.0),
        (&["m", "min"], 60.0),
        (&["h"], 3600.0),
        (&["d"], 86_400.0),
    ];
    let malformed = || {
        Error::input(format!("cannot read the time {}: write it like 90s, 2h or none", quote(text)))
    };
    amount(text, &units)
        .map(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or_else(malformed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn budgets_are_read_with_their_units() {
        assert_eq!(parse_memory("1.5G"), Ok(3 << 29));
        assert_eq!(parse_memory("64 KiB"), Ok(64 << 10));
        assert_eq!(parse_max_time("2h"), Ok(Some(Duration::from_secs(7200))));
        assert_eq!(parse_max_time("None"), Ok(None));
        for text in ["", "0", "-1", "G", "1..2", "5 parsecs", "nan", "inf"] {
            assert!(parse_memory(text).is_err() && parse_max_time(text).is_err(), "{text}");
        }
    }
}
