//! What the targets share, and the parsers that the product keeps private.

#![allow(dead_code, reason = "only the parsing in the product's files is used here")]

#[path = "../crates/nonattack-cli/src/bfile/mod.rs"]
pub mod bfile;
#[path = "../crates/nonattack-cli/src/judge/case.rs"]
mod case;
#[path = "../crates/nonattack-cli/src/clock.rs"]
mod clock;
#[path = "../crates/nonattack-cli/src/failure.rs"]
pub mod failure;
#[path = "../crates/nonattack-cli/src/fields.rs"]
pub mod fields;
#[path = "../crates/nonattack-cli/src/input.rs"]
mod input;
#[path = "../crates/nonattack-cli/src/memory.rs"]
pub mod memory;
#[path = "../crates/nonattack-cli/src/notes.rs"]
mod notes;
#[path = "../crates/nonattack-cli/src/progress.rs"]
mod progress;
#[path = "../crates/nonattack-cli/src/judge/reader.rs"]
pub mod reader;
#[path = "../crates/nonattack/src/checkpoint/record.rs"]
pub mod record;
#[path = "../crates/nonattack/src/engine/sweep/saved.rs"]
pub mod saved;
#[path = "../crates/nonattack-cli/src/slurm.rs"]
pub mod slurm;
#[path = "../crates/nonattack-cli/src/judge/table.rs"]
pub mod table;
#[path = "../crates/nonattack-cli/src/words.rs"]
mod words;
#[path = "../crates/nonattack-cli/src/judge/writer.rs"]
pub mod writer;

use std::time::Duration;

use nonattack::{ErrorKind, Options, Problem, Size};

/// Counts twice within a small budget. A refusal is fine, and a difference is not.
pub fn count_briefly(problem: &Problem, size: Size) {
    let options = Options::new().threads(1).memory(64 << 20).verify(true);
    if let Err(error) = problem.count(size, &options.max_time(Some(Duration::from_millis(20)))) {
        assert_ne!(error.kind(), ErrorKind::Mismatch, "{problem:?} {size:?}: {error}");
    }
}
