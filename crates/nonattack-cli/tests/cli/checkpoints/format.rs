//! Format 1 is read for good. The files in `format-1` are never to be rewritten.

use std::fs;
use std::path::{Path, PathBuf};

use super::Checkpoint;
use crate::answer;

/// A folder for each way of dividing work. Some hold only a part of their units.
const SAMPLES: [(&str, &str); 10] = [
    ("primes", "count kings 12 --method fibonacci"),
    ("points", "poly wazirs 3 --mod 1e9+7 --method fibonacci"),
    ("groups-of-primes", "count bishops 8 -k 6 --method convolution"),
    ("seeds", "count queens 8 -k 8 --method queens"),
    ("first-pieces", "count queens 4 -k 3 --method search"),
    ("fillings", "count kings 4 --wrap torus --method torus"),
    ("undivided", "max knights 4 --top 2 --maximal --method sweep"),
    ("classes", "count kings 2x3 --classes --method brute"),
    ("terms", "seq rooks NxN+1 -k N --n 2..3 --method sweep"),
    ("one-pass", "seq kings 8xN --n 1..600 --mod 1e9+7"),
];

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/checkpoints/format-1").join(name)
}

#[test]
fn every_stored_unit_is_used() {
    for (name, question) in SAMPLES {
        let checkpoint = Checkpoint::new();
        checkpoint.copy_from(&sample(name));
        let (stored, (total, done)) = (checkpoint.files(), checkpoint.census(question));
        assert!(done > 0 && done == stored.len(), "{name}: {done} of {} files", stored.len());
        let written = checkpoint.finish((question, &answer(question, "")));
        assert!(written.is_disjoint(&stored) && written.len() == total - done, "{name}");
    }
}

#[test]
fn a_later_format_is_refused() {
    let checkpoint = Checkpoint::new();
    checkpoint.copy_from(&sample("primes"));
    let later = "nonattack checkpoint 2\nchecksum: 4fb1f4b52496d1b7\n";
    fs::write(checkpoint.files().first().unwrap(), later).unwrap();
    checkpoint.refuses(SAMPLES[0].1, 2, "has format '2', but this release reads format 1");
}
