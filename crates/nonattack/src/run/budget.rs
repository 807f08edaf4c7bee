//! What a piece of work costs, and what it may cost.

use std::ops::Add;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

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

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub threads: usize,
    /// `None` is most of the free memory, which is looked up only for work that needs much.
    pub memory: Option<u64>,
    pub time: Option<Duration>,
    /// How many times slower than AVX2 the vector kernels run.
    pub slowdown: f64,
    /// The seconds of the best method so far. An estimate far above that need not be close.
    pub rival: f64,
}

/// So little memory that any machine has it free.
const MODEST: f64 = 16e6;

impl Budget {
    /// A machine that is the same everywhere.
    pub const STANDARD: Self = Self {
        threads: 1,
        memory: Some(16 << 30),
        time: None,
        slowdown: 1.0,
        rival: f64::INFINITY,
    };

    pub fn holds(&self, bytes: f64) -> bool {
        (self.memory.is_none() && bytes <= MODEST) || bytes <= self.bytes()
    }

    pub fn bytes(&self) -> f64 {
        self.memory.unwrap_or_else(|| *memory_reading().get_or_init(|| free_memory() / 5 * 4))
            as f64
    }

    pub fn allows(&self, cost: Cost) -> bool {
        // Without a time limit, work of more than a thousand years is still refused.
        self.holds(cost.bytes)
            && cost.seconds <= self.time.map_or(3.2e10, |time| time.as_secs_f64())
    }

    /// How many of `jobs` jobs, each needing `bytes`, can run at once. At least one.
    pub fn concurrency(&self, jobs: f64, bytes: f64) -> usize {
        let wanted = jobs.min(self.threads as f64);
        (if self.holds(wanted * bytes) { wanted } else { self.bytes() / bytes } as usize).max(1)
    }

    /// The cost of work that divides among all the threads.
    pub fn shared(&self, core_seconds: f64, bytes: f64) -> Cost {
        Cost { seconds: core_seconds / self.threads.min(cores()) as f64, bytes }
    }

    /// The cost of `jobs` independent jobs that each keep one thread busy.
    pub fn side_by_side(&self, jobs: f64, each: Cost) -> Cost {
        let at_once = self.concurrency(jobs, each.bytes);
        Cost {
            seconds: each.seconds * jobs / at_once.min(cores()) as f64,
            bytes: each.bytes * at_once as f64,
        }
    }
}

pub fn cores() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}

/// The default memory budget. It stays fixed while any work holds this, since the work itself takes
/// memory; a process that asks again later gets a new reading.
pub fn memory_reading() -> Arc<OnceLock<u64>> {
    static CURRENT: Mutex<Weak<OnceLock<u64>>> = Mutex::new(Weak::new());
    let mut current = CURRENT.lock().expect("nothing panics under this lock");
    let reading = current.upgrade().unwrap_or_default();
    *current = Arc::downgrade(&reading);
    reading
}

/// The least of the machine's free memory, a container's, and the room under `ulimit -v`.
fn free_memory() -> u64 {
    const IF_UNKNOWN: u64 = 2 << 30;
    let mut system = System::new().ok();
    let machine = system.as_mut().map(|system| {
        system.refresh_memory();
        system.available_memory()
    });
    let container = system.zip(sysinfo::get_current_pid().ok()).and_then(|(mut system, pid)| {
        system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[pid]),
            false,
            ProcessRefreshKind::nothing(),
        );
        let limits = system.process(pid)?.cgroup_limits()?;
        // Not its "free" figure, which counts the file cache as used.
        Some(limits.total_memory.saturating_sub(limits.rss))
    });
    let machine = machine.filter(|&bytes| bytes > 0).unwrap_or(IF_UNKNOWN);
    [container, address_space()].into_iter().flatten().fold(machine, u64::min)
}

fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    let limit: u64 = line.split_whitespace().next()?.parse().ok()?;
    // The allocator reserves address space that it never touches.
    Some(limit / 5 * 3)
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
    if seconds < 1e-3 { "under 1 ms".into() } else { show(seconds, &units) }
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
