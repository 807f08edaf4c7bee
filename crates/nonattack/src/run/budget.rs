//! What a piece of work costs, and what it may cost.

use std::ops::Add;
use std::time::Duration;

use super::machine::{cores_for, free_memory};

/// An estimate. It decides what runs, and never enters a count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// On the clock, with the budget's threads.
    pub seconds: f64,
    pub bytes: f64,
}

/// The cost of one piece of work after another.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { seconds: self.seconds + other.seconds, bytes: self.bytes.max(other.bytes) }
    }
}

impl std::iter::Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::default(), Self::add)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub threads: usize,
    /// `None` is most of the free memory, which is looked up only for work that needs much.
    pub memory: Option<u64>,
    pub time: Option<Duration>,
    /// What the question has used of these so far.
    pub bytes_kept: u64,
    pub time_spent: Duration,
    /// How many times slower than AVX2 the vector kernels run.
    pub slowdown: f64,
}

/// So little memory that any machine has it free.
const MODEST_BYTES: f64 = 4e6;
/// Without a time limit, work of more than a thousand years is still refused.
pub const LONGEST_SECONDS: f64 = 3.2e10;

impl Budget {
    /// A machine that is the same everywhere.
    pub const STANDARD: Self = Self {
        threads: 1,
        memory: Some(16 << 30),
        time: None,
        bytes_kept: 0,
        time_spent: Duration::ZERO,
        slowdown: 1.0,
    };

    pub fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(free_memory)
    }

    fn bytes_left(&self) -> f64 {
        self.memory_limit().saturating_sub(self.bytes_kept) as f64
    }

    pub fn holds(&self, bytes: f64) -> bool {
        let is_modest = self.memory.is_none() && bytes + self.bytes_kept as f64 <= MODEST_BYTES;
        is_modest || bytes <= self.bytes_left()
    }

    pub fn lasts(&self, seconds: f64) -> bool {
        let left = |time: Duration| time.saturating_sub(self.time_spent).as_secs_f64();
        seconds <= self.time.map_or(LONGEST_SECONDS, left)
    }

    pub fn allows(&self, cost: Cost) -> bool {
        self.lasts(cost.seconds) && self.holds(cost.bytes)
    }

    /// How many of `jobs` jobs, each needing `bytes`, can run at once. At least one.
    pub fn concurrency(&self, jobs: f64, bytes: f64) -> usize {
        let wanted = jobs.min(self.threads as f64);
        (if self.holds(wanted * bytes) { wanted } else { self.bytes_left() / bytes } as usize)
            .max(1)
    }

    /// The cost of work that divides among all the threads.
    pub fn shared(&self, core_seconds: f64, bytes: f64) -> Cost {
        Cost { seconds: core_seconds / cores_for(self.threads) as f64, bytes }
    }

    /// The cost of `jobs` independent jobs that each keep one thread busy.
    pub fn side_by_side(&self, jobs: f64, each: Cost) -> Cost {
        let at_once = self.concurrency(jobs, each.bytes);
        Cost {
            seconds: each.seconds * jobs / cores_for(at_once) as f64,
            bytes: each.bytes * at_once as f64,
        }
    }
}

/// A time limit in the largest unit that gives it exactly, as it was most likely written.
pub fn show_time_limit(limit: Duration) -> String {
    let units = [("days", 86_400_000), ("h", 3_600_000), ("min", 60_000), ("s", 1000)];
    let milliseconds = limit.as_millis();
    match units.into_iter().find(|&(_, size)| milliseconds > 0 && milliseconds.is_multiple_of(size))
    {
        Some(("days", size)) if milliseconds == size => "1 day".into(),
        Some((name, size)) => format!("{} {name}", milliseconds / size),
        None => format!("{} s", limit.as_secs_f64()),
    }
}

/// A number of seconds, for people.
pub fn show_seconds(seconds: f64) -> String {
    let units = [
        ("years", 31_557_600.0),
        ("days", 86_400.0),
        ("h", 3600.0),
        ("min", 60.0),
        ("s", 1.0),
        ("ms", 1e-3),
    ];
    let shown = if seconds < 1e-3 { "under 1 ms".into() } else { show(seconds, &units) };
    match &shown[..] {
        "1 days" | "1 years" => shown.trim_end_matches('s').into(),
        _ => shown,
    }
}

/// A number of bytes, for people.
pub fn show_bytes(bytes: f64) -> String {
    let units = [("TiB", 40), ("GiB", 30), ("MiB", 20), ("KiB", 10), ("B", 0)];
    show(bytes, &units.map(|(name, bits)| (name, (1u64 << bits) as f64)))
}

fn show(amount: f64, units: &[(&str, f64)]) -> String {
    let (name, size) =
        units.iter().find(|(_, size)| amount >= *size).unwrap_or(&units[units.len() - 1]);
    match amount / size {
        x if x < 9.95 => format!("{} {name}", (x * 10.0).round() / 10.0),
        x if x < 1e6 => format!("{x:.0} {name}"),
        _ => format!("over a million {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_of_a_unit_is_singular() {
        let shown = [86_400.0, 129_600.0, 31_557_600.0, 1.0].map(show_seconds);
        assert_eq!(shown, ["1 day", "1.5 days", "1 year", "1 s"]);
    }
}
