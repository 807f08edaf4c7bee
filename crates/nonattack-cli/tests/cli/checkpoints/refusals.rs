//! A directory that is not this question's is refused, and left as it was.

use std::fs;

use super::{Checkpoint, KINGS};

#[test]
fn another_questions_directory_is_refused() {
    let checkpoint = Checkpoint::new();
    checkpoint.succeed("count kings 4");
    for other in [
        "count kings 5",
        "count knights 4",
        "count kings 4 -k 2",
        "count kings 4 --mod 7",
        "count kings 4 --wrap torus",
        "count kings 4 --classes",
        "count kings 4 --maximal --explain",
        "poly kings 4",
        "max kings 4 --shard 0/2",
        "seq kings N --n 4..4",
    ] {
        checkpoint.refuses(other, 2, "another question (count, king, wrap none, 4x4, exact)");
    }
    checkpoint.files().iter().for_each(|file| fs::write(file, "").unwrap());
    checkpoint.refuses("count kings 5", 2, "belongs to another question");
}

#[test]
fn another_map_of_the_same_size_is_another_question() {
    let checkpoint = Checkpoint::new();
    let count = |map: &'static str| {
        assert_cmd::Command::from_std(checkpoint.command("count kings -")).write_stdin(map).assert()
    };
    count("..x\n").success().stdout("3\n");
    count(".x.\n").code(2).stdout("");
}

#[test]
fn other_files_are_refused() {
    let checkpoint = Checkpoint::new();
    checkpoint.succeed(&format!("{} --shard 0/2", KINGS.0));
    fs::write(checkpoint.path.join("thesis.tex"), "mine").unwrap();
    checkpoint.refuses(KINGS.0, 2, "holds other files, such as 'thesis.tex'");
}

#[test]
fn a_file_managers_litter_is_ignored() {
    let checkpoint = Checkpoint::new();
    checkpoint.finish(KINGS);
    for name in [".DS_Store", "Thumbs.db"] {
        fs::write(checkpoint.path.join(name), "").unwrap();
    }
    assert!(checkpoint.finish(KINGS).is_empty());
}

#[test]
fn a_file_is_no_directory() {
    let checkpoint = Checkpoint::new();
    fs::write(&checkpoint.path, "mine").unwrap();
    checkpoint.refuses(KINGS.0, 2, "is a file");
    assert_eq!(fs::read_to_string(&checkpoint.path).unwrap(), "mine");
}
