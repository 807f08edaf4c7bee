//! Where output goes, and what happens when it cannot.

use std::process::{Command, Stdio};

use crate::{PROGRAM, Run, answer, run};

const WRITERS: [&str; 9] = [
    "--help",
    "count kings 8",
    "poly kings 8 --format svg",
    "list kings 12",
    "sample kings 6 -n 1000000000 --seed 1",
    "heatmap kings 4 --json",
    "judge --list",
    "pieces",
    "completions bash",
];

fn run_into(arguments: &str, out: impl Into<Stdio>) -> Run {
    Command::new(PROGRAM).args(arguments.split(' ')).stdout(out).output().unwrap().into()
}

#[test]
fn a_closed_pipe_is_quiet() {
    for arguments in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = run_into(arguments, writer);
        assert!(run.code == Some(0) && run.err.is_empty(), "{arguments}: {run:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_exits_with_4() {
    for arguments in WRITERS {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let run = run_into(arguments, full);
        assert!(run.code == Some(4) && run.err.contains("cannot write"), "{arguments}: {run:?}");
    }
}

#[test]
fn the_reported_seed_repeats_the_samples() {
    let first = run("sample kings 8 -n 3", "");
    let seed = first.err.split(' ').skip_while(|&word| word != "--seed").nth(1).unwrap();
    assert_eq!(answer(&format!("sample kings 8 -n 3 --seed {seed}"), ""), first.out);
}

#[test]
fn every_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert!(answer(&format!("completions {shell}"), "").contains("heatmap"), "{shell}");
    }
}
