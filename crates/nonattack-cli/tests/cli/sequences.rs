//! `seq` writes b-files, and checks them.

use crate::files::saved_forms;
use crate::{answer, refused, run};

/// A063443, but indexed by the side.
const KINGS: &str = "0 1\n1 2\n2 5\n3 35\n4 314\n5 6427\n";
const CHECK: &str = "seq kings N --n 0..5 --check -";

#[test]
fn a_b_file_has_consecutive_indices() {
    for (arguments, out) in [
        ("kings NxN --n 0..5", KINGS),
        ("kings N --n 2..3 --offset -1", "-1 5\n0 35\n"),
        ("kings N --n 3..5 --mod 100", "3 35\n4 14\n5 27\n"),
        ("queens N -k N --n 3..6", "3 0\n4 2\n5 10\n6 4\n"),
        ("queens N -k N --n 7..8 --classes", "7 6\n8 12\n"),
        ("kings 2Nx2N -k max --n 1..3", "1 4\n2 79\n3 3600\n"),
        ("kings N --n 0..2 --triangle", "0 1\n1 1\n2 1\n3 1\n4 4\n"),
    ] {
        assert_eq!(answer(&format!("seq {arguments}"), ""), out);
    }
}

#[test]
fn shared_work_gives_the_terms_that_count_gives() {
    for (family, board) in [("kings 7xN", "kings 7x150"), ("bishops N", "bishops 150")] {
        let terms = answer(&format!("seq {family} --n 1..150"), "");
        assert_eq!(terms.lines().count(), 150);
        assert!(terms.ends_with(&format!("\n150 {}", answer(&format!("count {board}"), ""))));
    }
}

#[test]
fn a_term_over_budget_ends_a_valid_file() {
    let run = run("seq kings 60N-58 --n 1..3 --check -", "1 5\n2 0\n");
    assert_eq!((run.code, run.out.as_str()), (Some(3), "1 5\n"));
    assert!(run.err.contains("at N = 2") && run.err.contains("check is incomplete"), "{run:?}");
}

#[test]
fn a_b_file_is_checked_however_it_was_saved() {
    let downloaded = format!("# A063443\n\n{KINGS}6 202841\n\n# end\n").into_bytes();
    for file in saved_forms(KINGS).into_iter().chain([downloaded]) {
        let run = run(CHECK, file);
        assert!(
            run.code == Some(0) && run.out == KINGS && run.err.contains("all 6 terms"),
            "{run:?}"
        );
    }
}

#[test]
fn a_b_file_is_reduced_by_the_modulus() {
    let run = run(&format!("{CHECK} --mod 7"), KINGS);
    assert!(run.code == Some(0) && run.err.contains("all 6 terms"), "{run:?}");
}

#[test]
fn the_first_difference_is_named() {
    let run = run(CHECK, KINGS.replace("35", "36").replace("6427", "6428"));
    let message = "error: at index 3 the count is 35, but the b-file has 36\n";
    assert_eq!((run.code, run.err.as_str()), (Some(1), message));
}

#[test]
fn a_shifted_index_is_recognised() {
    for (file, offset) in [("1 1\n2 2\n3 5\n4 35\n", 1), ("0 5\n1 35\n2 314\n3 6427\n", -2)] {
        let (shifted, mended) =
            (run(CHECK, file), run(&format!("{CHECK} --offset {offset}"), file));
        assert!(shifted.err.contains(&format!("try --offset {offset}\n")), "{shifted:?}");
        assert_eq!((shifted.code, mended.code), (Some(1), Some(0)));
    }
}

#[test]
fn no_index_in_common_is_an_error() {
    refused(CHECK, "6 202841\n", 2, "no index in common");
    let triangle = run("seq kings N --n 0..2 --triangle --check -", "9 1\n");
    assert!(triangle.code == Some(2) && triangle.err.contains("no index in common"));
}

#[test]
fn bad_input_is_named() {
    refused("seq kings N --n 5..1", "", 2, "runs backwards");
    refused("seq kings N --n 1-5", "", 2, "write it like 1..20");
    refused("seq kings N-3 --n 1..5", "", 2, "negative at N = 1");
    refused("seq kings 2*N --n 1..5", "", 2, "could mean two things");
    refused(CHECK, "0 1\n1 6.96E+19\n", 2, "line 2");
}
