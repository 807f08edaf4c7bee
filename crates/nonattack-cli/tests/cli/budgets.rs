//! What is over a budget or a stated limit exits with 3.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::{PROGRAM, Run, answer, refused, run};

#[test]
fn a_refusal_gives_the_estimate_and_what_to_change() {
    refused("count kings 500", "", 3, "would need");
    refused("count kings 40 --max-time 2s", "", 3, "a higher --max-time");
    refused("count kings 36 --memory 5M", "", 3, "a higher --memory");
    refused("judge p1896", "500 20000", 3, "too big");
    for command in ["poly", "heatmap", "sample"] {
        refused(&format!("{command} knights 60"), "", 3, "too big");
    }
}

#[test]
fn stated_limits_are_named() {
    refused("count kings 99999999999999999999", "", 3, "10^18");
    refused("count (1,2000000) 8", "", 3, "limit");
    refused("count n(1001,1) 8", "", 3, "lame leap of 1001");
    refused(&format!("count {} 8", "WF".repeat(200)), "", 3, "limit");
    refused("count kings 8 --per-row 2000000000000000000", "", 3, "10^18");
    refused(&format!("count kings 8 --cover {}", ["1"; 1001].join(",")), "", 3, "1000 parts");
    refused("list kings 6 --format svg", "", 3, "at most 1000 boards");
    refused("judge uva861", "1 1\n".repeat(1_000_001), 3, "1000000 cases");
    refused("judge p1879", "9999999 1\n".to_owned() + &"1\n".repeat(1_000_001), 3, "1000000 rows");
}

#[test]
fn explaining_is_never_over_budget() {
    let table = answer("count kings 500 --explain", "");
    assert!(table.contains("over budget") && !table.contains("chosen"), "{table}");
}

#[test]
fn budgets_change_no_placement() {
    for question in ["sample kings 9 -k 12 -n 5 --seed 3", "list knights 6 --skip 100000 --limit 5"]
    {
        let tight = format!("{question} --threads 1 --memory 200M --max-time none");
        assert_eq!(answer(question, ""), answer(&tight, ""));
    }
}

#[test]
fn endless_output_stops_at_the_end_of_a_line() {
    let cases: String = (1..=100_000).map(|k| format!("{} {k}\n", k + 1000)).collect();
    for (arguments, input) in [
        ("list kings 10 --format fen", ""),
        ("seq kings 1xN --n 1..300000", ""),
        ("judge uva861", cases.as_str()),
    ] {
        let run = run(&format!("{arguments} --max-time 200ms"), input);
        assert!(run.code == Some(3) && run.err.contains("--max-time"), "{arguments}: {}", run.err);
        assert!(run.out.is_empty() || run.out.ends_with('\n'), "{arguments}");
    }
}

#[test]
fn waiting_for_the_reader_is_free() {
    let mut command = Command::new(PROGRAM);
    command.args("list kings 5 --max-time 2s".split(' ')).stdout(Stdio::piped());
    let child = command.spawn().unwrap();
    // The output is several times what a pipe holds.
    std::thread::sleep(Duration::from_millis(2500));
    let run = Run::from(child.wait_with_output().unwrap());
    assert_eq!((run.code, run.out.split("\n\n").count()), (Some(0), 6427));
}

#[test]
fn only_the_terms_that_are_compared_count_as_memory() {
    let file: String = (0..200_000).map(|index| format!("{index} 1\n")).collect();
    let question = "seq kings N -k 0 --check - --memory 1M --n";
    let few = run(&format!("{question} 150000..150002"), &file);
    assert!(few.code == Some(0) && few.err.contains("all 3 terms"), "{few:?}");
    refused(&format!("{question} 1..200000"), &file, 3, "the terms of the b-file");
    refused("judge uva861 --memory 1M", "1 1\n".repeat(300_000), 3, "raise --memory");
}

/// Each output is larger than all the memory that the process may have.
#[cfg(target_os = "linux")]
#[test]
fn long_output_is_not_held() {
    for arguments in ["list kings 25 -k 1 --format svg", "seq kings 1xN --n 1..20000 --json"] {
        let script = format!("ulimit -d 30000 && exec \"$0\" {arguments} --threads 1 > /dev/null");
        let run = Run::from(Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap());
        assert_eq!(run.code, Some(0), "{arguments}: {run:?}");
    }
}

#[test]
fn a_board_offered_for_classes_also_fits_their_symmetric_placements() {
    for question in ["kings 1000000 -k 3", "kings hexagon:1000000 -k 1"] {
        let refusal = run(&format!("count {question} --classes"), "");
        refusal.assert_refusal(3, "smaller board");
        assert!(!refusal.err.contains("999999"), "{refusal:?}");
    }
}
