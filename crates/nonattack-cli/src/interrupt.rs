//! Ctrl-C and SIGTERM during a run with a checkpoint: stop soon, and say how to go on.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use nonattack::Options;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::failure::note;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// How long the work has to stop by itself, and so to end its output cleanly.
const GRACE: Duration = Duration::from_millis(500);

/// If a handler cannot be set, the signal kills the process, which a checkpoint also survives.
pub fn attach(options: Options) -> Options {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .and_then(|_| flag::register(signal, stop.clone()));
    }
    // Planning, reading a b-file and multiplying huge numbers never look at the flag.
    let _ = thread::Builder::new().spawn(|| {
        while SIGNAL.load(SeqCst) == 0 {
            thread::sleep(GRACE / 5);
        }
        thread::sleep(GRACE);
        std::process::exit(report().into())
    });
    options.cancel_flag(stop)
}

/// Says how to go on. Returns the exit code, as a shell reports death by that signal.
pub fn report() -> u8 {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        note("interrupted; the finished units are in the checkpoint, and the same command resumes from them");
    });
    128 + SIGNAL.load(SeqCst) as u8
}
