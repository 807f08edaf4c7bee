//! Shares of a question, done apart, add up to its answer.

use super::{Checkpoint, KINGS, QUEENS};
use crate::{Run, answer, refused};

#[test]
fn shards_do_each_unit_once_whatever_their_budgets() {
    for question in [
        "count kings 14",
        "count kings 8 --classes",
        "poly kings 6 --method fibonacci",
        "count kings 6 --wrap torus --method torus",
        "count bishops 150 --method convolution",
        "max queens 5 --top 2 --method search",
        "count knights 5",
        "seq kings N --n 0..12 --offset 1",
        "seq kings N --n 0..5 --triangle",
        "seq kings 8xN --n 1..600 --mod 1e9+7",
    ] {
        let (checkpoint, mut written) = (Checkpoint::new(), 0);
        for rest in ["0/3 --threads 1", "1/3 --threads 5", "2/3 --memory 20M"] {
            let share =
                || assert_eq!(checkpoint.succeed(&format!("{question} --shard {rest}")).out, "");
            written += checkpoint.written_by(share).len();
        }
        assert_eq!(checkpoint.census(question), (written, written), "{question}");
        assert!(checkpoint.finish((question, &answer(question, ""))).is_empty(), "{question}");
    }
}

#[test]
fn overlapping_shards_may_run_at_once() {
    let checkpoint = Checkpoint::new();
    let start = |shard| checkpoint.command(&format!("{} --shard {shard}", QUEENS.0)).spawn();
    for child in ["0/2", "0/2", "0/3", "2/3", "0/4"].map(start) {
        let run = Run::from(child.unwrap().wait_with_output().unwrap());
        assert!(run.code == Some(0) && run.err.contains("is finished"), "{run:?}");
    }
    let (total, done) = checkpoint.census(QUEENS.0);
    assert!(total / 2 < done && done < total);
    assert_eq!(checkpoint.finish(QUEENS).len(), total - done);
}

#[test]
fn directories_merge_by_copying() {
    let merged = Checkpoint::new();
    // There are more shards than units, so some directories are empty.
    for index in 0..8 {
        let part = Checkpoint::new();
        part.succeed(&format!("{} --shard {index}/8", KINGS.0));
        merged.copy_from(&part.path);
    }
    assert!(merged.files().len() < 8);
    assert!(merged.finish(KINGS).is_empty());
}

#[test]
fn the_second_count_of_verify_is_shared_out_too() {
    let (checkpoint, question) = (Checkpoint::new(), format!("{} --verify", KINGS.0));
    for index in 0..2 {
        checkpoint.succeed(&format!("{question} --shard {index}/2"));
    }
    assert!(checkpoint.finish((&question, KINGS.1)).is_empty());
}

#[test]
fn a_longer_range_keeps_the_earlier_terms() {
    for (family, last) in [("kings N", 8), ("kings 8xN --mod 1e9+7", 600)] {
        let checkpoint = Checkpoint::new();
        checkpoint.succeed(&format!("seq {family} --n 1..{last}"));
        let (longer, stored) = (format!("seq {family} --n 1..{}", last + 2), checkpoint.files());
        let (total, done) = checkpoint.census(&longer);
        assert_eq!(done, stored.len());
        assert_eq!(checkpoint.finish((&longer, &answer(&longer, ""))).len(), total - done);
    }
}

#[test]
fn finished_work_needs_no_budget() {
    let checkpoint = Checkpoint::new();
    let tight = format!("{} --memory 1K", KINGS.0);
    checkpoint.refuses(&tight, 3, "a higher --memory");
    checkpoint.finish(KINGS);
    assert_eq!(checkpoint.succeed(KINGS.0).err, "checkpoint: 4 units, 4 done\n");
    assert!(checkpoint.finish((&tight, KINGS.1)).is_empty());
}

#[test]
fn a_long_strip_is_still_one_sweep() {
    assert_eq!(Checkpoint::new().census("seq kings 12xN --n 1..1000"), (1000, 0));
}

#[test]
fn a_method_that_cannot_be_divided_says_so() {
    for rest in ["", " --shard 0/2", " --shard 1/2", " --explain"] {
        let run = Checkpoint::new().succeed(&format!("count knights 5 --method sweep{rest}"));
        assert!((run.out + &run.err).contains("the method sweep cannot be divided"), "{rest}");
    }
}

#[test]
fn the_time_budget_applies_to_the_share() {
    // These units take a while even to list. Nearly all of so many shards hold none.
    let (checkpoint, question) = (Checkpoint::new(), "poly kings 36 --threads 1 --max-time 2m");
    checkpoint.refuses(question, 3, "a higher --max-time");
    checkpoint.succeed(&format!("{question} --shard 0/1000000000000"));
    checkpoint.refuses(&format!("{question} --shard 0/2"), 3, "a higher --max-time");
}

#[test]
fn a_job_array_names_the_shard() {
    for (first, step) in [(0, 1), (1, 1), (5, 10)] {
        let checkpoint = Checkpoint::new();
        for index in 0..3 {
            let (id, last) = (first + index * step, first + 2 * step);
            let array = [("ID", id), ("MIN", first), ("MAX", last), ("STEP", step), ("COUNT", 3)];
            let variables =
                array.map(|(name, n)| (format!("SLURM_ARRAY_TASK_{name}"), n.to_string()));
            let mut task = checkpoint.command(&format!("{} --shard slurm", QUEENS.0));
            let run = Run::from(task.envs(variables).output().unwrap());
            assert!(run.err.contains(&format!("shard {index}/3 is finished")), "{run:?}");
        }
        assert!(checkpoint.finish(QUEENS).is_empty());
    }
}

#[test]
fn a_bad_shard_is_named() {
    refused("count kings 4 --shard 0/2", "", 2, "--checkpoint");
    let checkpoint = Checkpoint::new();
    checkpoint.refuses("count kings 4 --shard 2/2", 2, "I runs from 0 to N-1");
    checkpoint.refuses("count kings 4 --shard half", 2, "write it like 0/8");
    let mut outside = checkpoint.command("count kings 4 --shard slurm");
    Run::from(outside.env_remove("SLURM_ARRAY_TASK_ID").output().unwrap())
        .assert_refusal(2, "sbatch --array");
}
