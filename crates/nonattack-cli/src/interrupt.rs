//! Ctrl-C and SIGTERM during a run with a checkpoint: stop soon, and say how to go on.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};

use nonattack::Options;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

pub const HOW_TO_GO_ON: &str =
    "interrupted; the finished units are in the checkpoint, and the same command resumes from them";

/// If a handler cannot be set, the signal kills the process, which a checkpoint also survives.
pub fn attach(options: Options) -> Options {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        let _ = flag::register_usize(signal, SIGNAL.clone(), signal as usize)
            .and_then(|_| flag::register(signal, stop.clone()));
    }
    options.cancel_flag(stop)
}

/// As a shell reports death by that signal.
pub fn exit_code() -> u8 {
    128 + SIGNAL.load(Relaxed) as u8
}
