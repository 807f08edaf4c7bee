//! The progress bar: on a terminal only, and only once the work has taken a second.

use std::io::IsTerminal;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use nonattack::Options;

const STEPS: u64 = 10_000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub fn attach(options: Options) -> Options {
    if !std::io::stderr().is_terminal() {
        return options;
    }
    let started = Instant::now();
    options.progress(move |fraction| {
        if let Some(mut bar) =
            BAR.lock().ok().filter(|_| started.elapsed() > Duration::from_secs(1))
        {
            let position = (fraction * STEPS as f64) as u64;
            let new = || {
                let style = ProgressStyle::with_template("[{bar:40}] {percent}%, {eta} left")
                    .expect("a valid template");
                let bar = ProgressBar::new(STEPS)
                    .with_style(style.progress_chars("=> "))
                    .with_position(position);
                bar.reset_eta();
                bar
            };
            bar.get_or_insert_with(new).set_position(position);
        }
    })
}

pub fn clear() {
    if let Some(bar) = BAR.lock().ok().and_then(|mut bar| bar.take()) {
        bar.finish_and_clear();
    }
}

/// Takes the bar away if the next line of output would be written into it.
pub fn clear_for_output() {
    if std::io::stdout().is_terminal() {
        clear();
    }
}
