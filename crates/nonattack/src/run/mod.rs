//! Running work: threads, budgets, progress and cancellation.

pub mod budget;
pub mod clock;
pub mod machine;
pub mod pages;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use self::budget::{Budget, show_bytes, show_time_limit};
use self::clock::Instant;
use self::machine::memory_reading;
use crate::arith::simd::Isa;
use crate::checkpoint::shelf::Shelf;
use crate::error::{Error, ErrorKind, Result};

/// Is told the fraction done.
pub type Listener = Arc<dyn Fn(f64) + Send + Sync>;

/// Progress is summed in whole parts of this, so that threads can add to it.
const WHOLE: f64 = (1u64 << 50) as f64;
const REPORT_EVERY: Duration = Duration::from_millis(50);
/// How long work gets that is only worth doing if it is quick.
const MOMENT: Duration = Duration::from_millis(500);
/// Shorter work does not repay waking other threads.
const WORTH_SHARING_SECONDS: f64 = 1e-3;

/// Memory that outlives the call that took it. It is on the question's account until it is dropped.
pub struct Lease {
    account: Arc<AtomicU64>,
    bytes: u64,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.account.fetch_sub(self.bytes, Relaxed);
    }
}

/// What all the work on one question has in common: one clock, and one account of memory.
pub struct Monitor {
    budget: Budget,
    _memory_reading: Arc<OnceLock<u64>>,
    cancelled: Option<Arc<AtomicBool>>,
    listener: Option<Listener>,
    bytes_kept: Arc<AtomicU64>,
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
            bytes_kept: Arc::default(),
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
            shelf: None,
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

    fn out_of_time(&self, limit: Duration) -> Error {
        // Planning comes before any progress, and listing or sampling after all of it.
        let way = match (self.done.load(Relaxed) as f64 / WHOLE * 100.0).round() {
            percent @ 1.0..=98.0 => format!(", about {percent}% of the way"),
            _ => String::new(),
        };
        let limit = show_time_limit(limit);
        Error::too_big(format!("stopped at the time budget of {limit}{way}; raise --max-time"))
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
    sharers: u64,
    /// Bytes that the callers of this part hold meanwhile.
    held: u64,
    share: f64,
    pub isa: Isa,
    /// Where long work may be saved on its way.
    pub shelf: Option<&'a Shelf>,
}

impl<'a> Run<'a> {
    pub fn saving_to(self, shelf: Option<&'a Shelf>) -> Self {
        Self { shelf, ..self }
    }

    /// The same part, with this much of its memory already taken.
    pub fn holding(self, bytes: usize) -> Self {
        Self { held: self.held + bytes as u64, ..self }
    }

    /// For preparations, which the progress bar does not count.
    pub fn aside(self) -> Self {
        self.part(0.0)
    }

    /// Does work that is given up after a moment.
    pub fn briefly<T>(self, work: impl FnOnce(Run) -> T) -> T {
        let budget = Budget { time: Some(MOMENT), ..self.budget() };
        let monitor = Monitor::new(budget, self.monitor.cancelled.clone(), None);
        work(Monitor { bytes_kept: self.monitor.bytes_kept.clone(), ..monitor }.run())
    }

    /// The part that is this fraction of the work.
    pub fn part(self, fraction: f64) -> Self {
        Self { share: self.share * fraction, ..self }
    }

    /// The budget, with what has been used of it.
    pub fn budget(self) -> Budget {
        let Monitor { budget, started, bytes_kept, .. } = self.monitor;
        Budget {
            threads: self.threads,
            bytes_kept: bytes_kept.load(Relaxed),
            time_spent: started.elapsed(),
            ..*budget
        }
    }

    pub fn threads(self) -> usize {
        self.threads
    }

    /// The same work on one thread, if it is too short to repay waking the others.
    pub fn sized(self, core_seconds: f64) -> Self {
        Self {
            threads: if core_seconds < WORTH_SHARING_SECONDS { 1 } else { self.threads },
            ..self
        }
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
            Some(limit) if now - monitor.started > limit => Err(monitor.out_of_time(limit)),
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
        self.make_room((bytes as u64 + self.held).saturating_mul(self.sharers))
    }

    /// Puts bytes on the question's account, before they are allocated.
    pub fn keep(self, bytes: u64) -> Result<Lease> {
        self.make_room(bytes)?;
        self.monitor.bytes_kept.fetch_add(bytes, Relaxed);
        Ok(Lease { account: self.monitor.bytes_kept.clone(), bytes })
    }

    fn make_room(self, bytes: u64) -> Result<()> {
        let budget =
            Budget { bytes_kept: self.monitor.bytes_kept.load(Relaxed), ..self.monitor.budget };
        if budget.holds(bytes as f64) {
            return Ok(());
        }
        Err(Error::too_big(format!(
            "stopped at the memory budget of {}; raise --memory",
            show_bytes(budget.memory_limit() as f64)
        )))
    }

    /// Does independent pieces of work, at most `at_once` at a time. They divide the threads, the
    /// memory and the progress bar.
    pub fn side_by_side<T: Sync, R: Send>(
        self,
        inputs: &[T],
        at_once: usize,
        work: impl Fn(&T, Run) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let at_once = at_once.min(self.threads).min(inputs.len()).max(1);
        let (threads, sharers) = (self.threads / at_once, self.sharers * at_once as u64);
        let each = Self { threads, sharers, ..self }.part(1.0 / inputs.len() as f64);
        Self { threads: at_once, ..self }.map(
            inputs,
            || (),
            |(), input| {
                each.check()?;
                work(input, each)
            },
        )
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
