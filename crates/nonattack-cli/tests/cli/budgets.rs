//! What is over a budget or a stated limit exits with 3.

use crate::{answer, refused};

#[test]
fn a_refusal_gives_the_estimate_and_what_to_change() {
    refused("count kings 500", "", 3, "would need");
    refused("count kings 36 --max-time 1ms", "", 3, "a higher --max-time");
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
    refused(&format!("count {} 8", "WF".repeat(200)), "", 3, "limit");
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
