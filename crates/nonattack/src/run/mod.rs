//! Running work: threads, budgets, progress and cancellation.

pub mod budget;
pub mod units;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use self::budget::{Budget, memory_reading, show_bytes, show_seconds};
use self::units::Stage;
use crate::arith::simd::Isa;
use crate::checkpoint::ledger::Ledger;
use crate::error::{Error, ErrorKind, Result};

/// Is told the fraction done.
pub type Listener = Arc<dyn Fn(f64) + Send + Sync>;

/// Progress is summed in whole parts of this, so that threads can add to it.
const WHOLE: f64 = (1u64 << 50) as f64;
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// What all the work on one question has in common.
pub struct Monitor {
    budget: Budget,
    _memory_reading: Arc<OnceLock<u64>>,
    cancelled: Option<Arc<AtomicBool>>,
    listener: Option<Listener>,
    pub ledger: Option<Ledger>,
    started: Instant,
    paused: Option<Instant>,
    reported: Mutex<Instant>,
    done: AtomicU64,
    /// Started by the first work that is shared.
    pool: OnceLock<Option<rayon::ThreadPool>>,
}

impl Monitor {
    pub fn new(
        budget: Budget,
        cancelled: Option<Arc<AtomicBool>>,
        listener: Option<Listener>,
    ) -> Self {
        let started = Instant::now();
        Self {
            budget,
            _memory_reading: memory_reading(),
            cancelled,
            listener,
            ledger: None,
            started,
            paused: None,
            reported: started.into(),
            done: 0.into(),
            pool: OnceLock::new(),
        }
    }

    /// The whole of the work.
    pub fn run(&self) -> Run<'_> {
        Run {
            monitor: self,
            threads: self.budget.threads,
            sharers: 1,
            held: 0,
            share: 1.0,
            isa: Isa::best(),
            second: false,
            stage: None,
        }
    }

    /// Does more of the work, after a pause that the time budget does not count.
    pub fn resume<T>(&mut self, work: impl FnOnce(Run) -> T) -> T {
        self.started += self.paused.map_or(Duration::ZERO, |paused| paused.elapsed());
        let result = work(self.run());
        self.paused = Some(Instant::now());
        result
    }

    /// Calls the listener if it is due and no other thread is calling it.
    fn report(&self, now: Instant) {
        if let Some(listener) = &self.listener
            && let Ok(mut reported) = self.reported.try_lock()
            && now >= *reported + REPORT_EVERY
        {
            *reported = now;
            listener((self.done.load(Relaxed) as f64 / WHOLE).min(1.0));
        }
    }

    /// The calling thread works too, so the pool has one thread fewer than the budget.
    fn pool(&self) -> Option<&rayon::ThreadPool> {
        self.pool
            .get_or_init(|| {
                rayon::ThreadPoolBuilder::new().num_threads(self.budget.threads - 1).build().ok()
            })
            .as_ref()
    }
}

/// A part of the work, with its share of the threads, the memory and the progress bar.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    monitor: &'a Monitor,
    threads: usize,
    /// How many parts like this one divide the memory.
    sharers: usize,
    /// Bytes that the callers of this part hold meanwhile.
    held: usize,
    share: f64,
    pub isa: Isa,
    /// This run checks an earlier one by the same method, so it must go another way: other primes,
    /// another direction.
    pub second: bool,
    /// Where its units are accounted for.
    pub stage: Option<&'a Stage<'a>>,
}

impl<'a> Run<'a> {
    pub fn ledger(self) -> Option<&'a Ledger> {
        self.monitor.ledger.as_ref()
    }

    /// The same part, with this much of its memory already taken.
    pub fn holding(self, bytes: usize) -> Self {
        Self { held: self.held + bytes, ..self }
    }

    /// For preparations, which neither the checkpoint nor the progress bar counts.
    pub fn aside(self) -> Self {
        Self { stage: None, ..self.part(0.0) }
    }

    /// Does work that is given up after half a second.
    pub fn briefly<T>(self, work: impl FnOnce(Run) -> T) -> T {
        let budget = Budget { time: Some(Duration::from_millis(500)), ..self.budget() };
        work(Monitor::new(budget, self.monitor.cancelled.clone(), None).run())
    }

    /// The part that is this fraction of the work.
    pub fn part(self, fraction: f64) -> Self {
        Self { share: self.share * fraction, ..self }
    }

    /// The budget, less the time that has passed.
    pub fn budget(self) -> Budget {
        let Monitor { budget, started, .. } = self.monitor;
        Budget {
            threads: self.threads,
            time: budget.time.map(|time| time.saturating_sub(started.elapsed())),
            ..*budget
        }
    }

    pub fn threads(self) -> usize {
        self.threads
    }

    /// The same work on one thread, if it is too short to repay waking the others.
    pub fn sized(self, core_seconds: f64) -> Self {
        Self { threads: if core_seconds < 1e-3 { 1 } else { self.threads }, ..self }
    }

    /// Records that this fraction of the part is done, and fails if the work must stop.
    pub fn advance(self, fraction: f64) -> Result<()> {
        let monitor = self.monitor;
        if fraction > 0.0 {
            monitor.done.fetch_add((fraction * self.share * WHOLE) as u64, Relaxed);
        }
        let now = Instant::now();
        monitor.report(now);
        if monitor.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Error::new(ErrorKind::Cancelled, "cancelled"));
        }
        match monitor.budget.time {
            Some(limit) if now - monitor.started > limit => Err(Error::too_big(format!(
                "stopped at the time budget of {}, about {:.0}% of the way; raise --max-time",
                show_seconds(limit.as_secs_f64()),
                (monitor.done.load(Relaxed) as f64 / WHOLE * 100.0).min(99.0)
            ))),
            _ => Ok(()),
        }
    }

    /// Fails if the work must stop.
    pub fn check(self) -> Result<()> {
        self.advance(0.0)
    }

    /// [`advance`](Self::advance) for step `index` of `steps` very short ones.
    #[inline]
    pub fn step(self, index: u64, steps: u64) -> Result<()> {
        const STRIDE: u64 = 1024;
        if index % STRIDE == STRIDE - 1 {
            self.advance(STRIDE as f64 / steps as f64)
        } else {
            Ok(())
        }
    }

    /// Fails if the part may not hold this many bytes.
    pub fn reserve(self, bytes: usize) -> Result<()> {
        let budget = &self.monitor.budget;
        if budget.holds((bytes + self.held) as f64 * self.sharers as f64) {
            return Ok(());
        }
        Err(Error::too_big(format!(
            "stopped at the memory budget of {}; raise --memory",
            show_bytes(budget.bytes())
        )))
    }

    /// Maps the items on all the part's threads, in order. Each thread has its own `scratch`.
    pub fn map<T, S, R: Send>(
        self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let items = items.into_iter();
        let workers = self.threads.min(items.size_hint().1.unwrap_or(usize::MAX));
        let Some(pool) = (workers > 1).then(|| self.monitor.pool()).flatten() else {
            let mut scratch = scratch();
            return items.map(|item| work(&mut scratch, item)).collect();
        };
        let (queue, results, failure) =
            (Mutex::new(items.enumerate()), Mutex::new(Vec::new()), OnceLock::new());
        let take = || queue.lock().expect("no worker panics").next();
        let worker = || {
            let (mut scratch, mut done) = (scratch(), Vec::new());
            while let Some((index, item)) = failure.get().is_none().then(take).flatten() {
                match work(&mut scratch, item) {
                    Ok(result) => done.push((index, result)),
                    Err(error) => drop(failure.set(error)),
                }
            }
            results.lock().expect("no worker panics").append(&mut done);
        };
        pool.in_place_scope(|scope| {
            (1..workers).for_each(|_| scope.spawn(|_| worker()));
            worker();
        });
        if let Some(error) = failure.into_inner() {
            return Err(error);
        }
        let mut results = results.into_inner().expect("no worker panics");
        results.sort_unstable_by_key(|&(index, _)| index);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}

#[cfg(test)]
impl Monitor {
    pub fn unlimited(threads: usize) -> Self {
        Self::new(Budget { threads, memory: None, ..Budget::STANDARD }, None, None)
    }
}
