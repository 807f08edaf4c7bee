//! What the machine, a container, `ulimit` and Slurm allow this process.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// What the process takes before it counts anything.
pub const START_UP_BYTES: u64 = 5 << 20;
/// The address space of a thread: its stack, and an arena that the allocator reserves for it.
const THREAD_BYTES: u64 = 72 << 20;
const FREE_BYTES_IF_UNKNOWN: u64 = 2 << 30;

/// How many of these threads can run at once. To ask the system takes as long as a small count.
pub fn cores_for(threads: usize) -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    if threads <= 1 { threads } else { threads.min(*CORES.get_or_init(cores)) }
}

/// Limits that the kernel enforces by making an allocation fail, which would abort the process.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ulimits {
    address_space: Option<u64>,
    data: Option<u64>,
}

impl Ulimits {
    pub fn get() -> Self {
        static LIMITS: OnceLock<Ulimits> = OnceLock::new();
        *LIMITS.get_or_init(|| {
            Self::parse(&std::fs::read_to_string("/proc/self/limits").unwrap_or_default())
        })
    }

    fn parse(table: &str) -> Self {
        let limit = |name: &str| {
            let line = table.lines().find_map(|line| line.strip_prefix(name))?;
            line.split_whitespace().next()?.parse().ok()
        };
        Self { address_space: limit("Max address space"), data: limit("Max data size") }
    }

    /// Half of a limit is for the work. The rest is for threads, and for what the allocator has
    /// reserved but not handed out.
    pub fn memory(self) -> Option<u64> {
        let least = self.address_space.into_iter().chain(self.data).min()?;
        Some(least.saturating_sub(START_UP_BYTES) / 2)
    }

    /// How many of the wanted threads can help, and have room.
    pub fn threads(self, wanted: usize) -> usize {
        let room = self.address_space.map_or(u64::MAX, |limit| 1 + limit / 3 / THREAD_BYTES);
        cores_for(wanted.min(room.try_into().unwrap_or(usize::MAX)))
    }
}

/// The default memory budget stays fixed while any work holds this, since the work itself takes
/// memory. A process that asks again later gets a new reading.
pub fn memory_reading() -> Arc<OnceLock<u64>> {
    static CURRENT: Mutex<Weak<OnceLock<u64>>> = Mutex::new(Weak::new());
    let mut current = CURRENT.lock().expect("nothing panics under this lock");
    let reading = current.upgrade().unwrap_or_default();
    *current = Arc::downgrade(&reading);
    reading
}

/// The default memory budget: four fifths of the least that the machine, a container or a Slurm
/// job has free.
pub fn free_memory() -> u64 {
    *memory_reading().get_or_init(|| {
        let job = slurm_memory(|name| std::env::var(name).ok());
        let room = job.map_or(u64::MAX, |bytes| bytes.saturating_sub(START_UP_BYTES));
        (system_memory().min(room) / 5 * 4).min(Ulimits::get().memory().unwrap_or(u64::MAX))
    })
}

fn system_memory() -> u64 {
    let Ok(mut system) = System::new() else { return FREE_BYTES_IF_UNKNOWN };
    system.refresh_memory();
    let machine = match system.available_memory() {
        0 => FREE_BYTES_IF_UNKNOWN,
        bytes => bytes,
    };
    let container = sysinfo::get_current_pid().ok().and_then(|pid| {
        let (ours, nothing) = (ProcessesToUpdate::Some(&[pid]), ProcessRefreshKind::nothing());
        system.refresh_processes_specifics(ours, false, nothing);
        let limits = system.process(pid)?.cgroup_limits()?;
        // Not its "free" figure, which counts the file cache as used.
        Some(limits.total_memory.saturating_sub(limits.rss))
    });
    machine.min(container.unwrap_or(u64::MAX))
}

/// Slurm gives mebibytes, and 0 for the whole node.
fn slurm_memory(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    let number = |name: &str| variable(name)?.trim().parse::<u64>().ok().filter(|&n| n > 0);
    let by_core = || {
        let cores = number("SLURM_CPUS_PER_TASK").or_else(|| number("SLURM_CPUS_ON_NODE"));
        Some(number("SLURM_MEM_PER_CPU")?.saturating_mul(cores.unwrap_or(1)))
    };
    Some(number("SLURM_MEM_PER_NODE").or_else(by_core)?.saturating_mul(1 << 20))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tighter_ulimit_binds() {
        let table = "Max data size  unlimited  unlimited  bytes\nMax address space  105906176  unlimited  bytes";
        assert_eq!(
            (Ulimits::parse(table).memory(), Ulimits::parse(table).threads(8)),
            (Some(48 << 20), 1)
        );
        let table = table.replacen("unlimited", "26214400", 1);
        assert_eq!(Ulimits::parse(&table).memory(), Some(10 << 20));
        assert_eq!(Ulimits::parse("").memory(), None);
    }

    #[test]
    fn a_slurm_job_has_its_own_memory() {
        let of = |pairs: &[(&str, &str)]| {
            slurm_memory(|name| pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into()))
        };
        assert_eq!(of(&[("SLURM_MEM_PER_NODE", "50")]), Some(50 << 20));
        assert_eq!(
            of(&[("SLURM_MEM_PER_CPU", "50"), ("SLURM_CPUS_PER_TASK", "4")]),
            Some(200 << 20)
        );
        assert_eq!(of(&[("SLURM_MEM_PER_NODE", "0")]), None);
    }
}
