//! The early terms of each table under `results/` are what the command counts.

use std::fs;
use std::path::Path;

use assert_cmd::Command;

const TABLES: [(&str, &str); 11] = [
    ("kings.txt", "kings N --n 0..22"),
    ("kings-by-size.txt", "kings N --n 0..14 --triangle"),
    ("kings-torus.txt", "kings N --n 0..13 --wrap torus"),
    ("kings-cylinder.txt", "kings N --n 0..18 --wrap cylinder"),
    ("knights.txt", "knights N --n 0..11"),
    ("knights-by-size.txt", "knights N --n 0..9 --triangle"),
    ("wazirs.txt", "wazirs N --n 0..20"),
    ("kings-maximal.txt", "kings N --n 0..11 --maximal"),
    ("wazirs-total-dominating.txt", "wazirs N --n 0..14 --dominating --attackers 1.."),
    ("wazirs-diamond.txt", "wazirs diamond:N --n 0..12"),
    ("wazirs-triangle-fullest.txt", "wazirs triangle:N --n 0..18 -k max"),
];

#[test]
fn each_table_starts_with_the_commands_terms() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../results");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), TABLES.len() + 1, "the tables and a page");
    for (name, arguments) in TABLES {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nonattack"));
        let run = command.arg("seq").args(arguments.split(' ')).assert().success();
        let counted: Vec<_> = str::from_utf8(&run.get_output().stdout).unwrap().lines().collect();
        let table = fs::read_to_string(folder.join(name)).unwrap();
        let terms: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).collect();
        assert!(counted.len() > 10 && terms.starts_with(&counted), "{name}");
        assert!((0..).zip(terms).all(|(n, line)| line.starts_with(&format!("{n} "))), "{name}");
    }
}
