//! A damaged unit is redone, and no other.

use std::collections::BTreeSet;
use std::fs;

use fastrand::Rng;

use super::{Checkpoint, KINGS, QUEENS};

#[test]
fn only_cut_flipped_and_lost_units_are_redone() {
    let (checkpoint, mut random) = (Checkpoint::new(), Rng::with_seed(1));
    let mut files = Vec::from_iter(checkpoint.finish(QUEENS));
    for _ in 0..8 {
        random.shuffle(&mut files);
        let [cut, flipped, empty, lost, misnamed, sound, ..] = &files[..] else { panic!() };
        // The final newline carries nothing.
        let bytes = fs::read(cut).unwrap();
        fs::write(cut, &bytes[..random.usize(..bytes.len() - 1)]).unwrap();
        let mut bytes = fs::read(flipped).unwrap();
        let place = random.usize(..bytes.len() - 1);
        bytes[place] ^= 1 << random.u8(..8);
        fs::write(flipped, bytes).unwrap();
        fs::write(empty, "").unwrap();
        fs::remove_file(lost).unwrap();
        fs::copy(sound, misnamed).unwrap();

        assert_eq!(checkpoint.census(QUEENS.0), (files.len(), files.len() - 5));
        assert_eq!(checkpoint.finish(QUEENS), BTreeSet::from_iter(files[..5].to_vec()));
    }
}

#[test]
fn a_changed_digit_is_not_believed() {
    let checkpoint = Checkpoint::new();
    let file = checkpoint.finish(KINGS).pop_first().unwrap();
    fs::write(&file, fs::read_to_string(&file).unwrap().replace("values: ", "values: 1")).unwrap();
    assert_eq!(checkpoint.finish(KINGS), [file].into());
}

/// A limit on the size of files fails a write just as a full disk does.
#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_finished_units() {
    let checkpoint = Checkpoint::new();
    checkpoint.succeed(&format!("{} --shard 0/2", QUEENS.0));
    let (total, done) = checkpoint.census(QUEENS.0);
    let written = checkpoint.written_by(|| {
        let command = checkpoint.command(QUEENS.0);
        let mut limited = assert_cmd::Command::new("sh");
        limited.args(["-c", "trap '' XFSZ; ulimit -f 0; exec \"$@\"", "sh", crate::PROGRAM]);
        crate::Run::from(limited.args(command.get_args()).output().unwrap())
            .assert_refusal(4, "cannot write to the checkpoint");
    });
    assert!(written.is_empty());
    assert_eq!(checkpoint.finish(QUEENS).len(), total - done);
}
