//! A file as Windows, a spreadsheet or a person saves it reads as the clean one, or is refused.

use crate::{PROGRAM, answer, refused, run};

const BITS: &str = "heatmap kings - --legend 1=open,0=forbidden";

/// Ways to save a table whose fields are parted by single spaces.
pub fn saved_forms(clean: &str) -> Vec<Vec<u8>> {
    let windows = clean.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let wide = |c: char| match c {
        ' ' => '\u{3000}',
        '!'..='~' => char::from_u32(u32::from(c) + 0xFEE0).unwrap(),
        _ => c,
    };
    let texts = [
        format!("{windows}\x1A"),
        clean.replace('\n', "\r"),
        clean.trim_end().into(),
        clean.replace('\n', " \t\n\n"),
        clean.replace(' ', "\u{A0}"),
        clean.chars().map(wide).collect(),
        marked.replace(' ', ","),
        windows.replace(' ', ", "),
        windows.replace(' ', ";").replace('\r', ";\r") + ";;;\r\n",
        clean.lines().map(|line| format!("\"{}\"\r\n", line.replace(' ', "\",\""))).collect(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| marked.replace(' ', "\t").encode_utf16().flat_map(order).collect());
    texts.map(String::into_bytes).into_iter().chain(utf16).collect()
}

#[test]
fn saved_forms_give_the_clean_result() {
    for (arguments, clean) in [
        ("heatmap rooks -", ". . x .\n. # . .\nx . . o\n"),
        (BITS, "2 3\n1 1 0\n0 1 1\n"),
        ("judge uva861", "8 6\n4 4\n0 0\n"),
        ("judge lightoj1005", "2\n4 2\n30 3\n"),
        ("judge sgu269", "3 2\n4 1 2\n"),
        ("judge p1879", "2 3\n1 1 0\n0 1 1\n"),
        ("judge poj1321", "2 1\n#.\n##\n-1 -1\n"),
    ] {
        let expected = answer(arguments, clean);
        for file in saved_forms(clean) {
            assert_eq!(answer(arguments, &file), expected, "{:?}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn typeset_punctuation_is_read() {
    let expected = answer("heatmap kings -", "...\n.x.\n");
    for map in
        ["…\n.x.\n", "。。。\n。X。\n", "“.”,“.”,“.”\n“.”,“x”,“.”\n", "sep=;\n.;.;.\n.;x;.\n"]
    {
        assert_eq!(answer("heatmap kings -", map), expected, "{map:?}");
    }
    assert_eq!(answer("judge poj1321", "1 1\n#\n–1 –1\n"), "1\n");
}

#[test]
fn a_title_is_skipped_with_a_note() {
    for (arguments, file, out, title) in [
        ("count kings -", "North field,,\r\n.,x,.\r\n", "4\n", "'North field'"),
        ("count kings -", "棋盘一\n\n.x.\n", "4\n", "'棋盘一'"),
        ("judge uva861", "n;k\r\n4;4\r\n", "260\n", "'n;k'"),
        ("judge uva861", "Test 1\n\n4 4\n", "260\n", "'Test 1'"),
    ] {
        let run = run(arguments, file);
        assert!(run.code == Some(0) && run.out == out && run.err.contains(title), "{run:?}");
    }
}

#[test]
fn what_could_be_misread_is_refused() {
    for (arguments, file, cause) in [
        (BITS, "1.0,0.0\n0.0,1.0\n", "not all parted alike"),
        (BITS, "1.0 0.0\n0.0 1.0\n", "not all parted alike"),
        (BITS, "1,0;0,0\n0,0;1,0\n", "not all parted alike"),
        (BITS, "1\n1\n", "a row or the map's size"),
        ("count kings -", "# ##\n## #\n", "a blank is no cell"),
        ("count kings -", ".,,.\n.,,.\n", "an empty cell"),
        ("count kings -", "abc\n...\n", "line 1, column 1"),
        ("judge uva861", "1,000 5\n7\n", "line 1, column 1: this line must have 2 fields"),
        ("judge uva861", "4,4\n8,\n,6\n", "line 2, column 1: this line must have 2 fields"),
        ("judge uva861", "l0 2\n4 4\n", "'l0'"),
        ("judge p1879", "2,2\n1,\n0,1,1\n", "line 2, column 1"),
    ] {
        refused(arguments, file, 2, cause);
    }
}

#[test]
fn a_legacy_encoding_is_named() {
    // A no-break space in Windows-1252.
    refused("count kings -", b".\xA0.\n", 2, "UTF-8");
    refused("judge p1896", b"3\xA02\n", 2, "UTF-8");
}

#[test]
fn files_are_read_by_path() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, name, file, out) in [
        (["count", "kings"], "my 棋盘 (2).CSV", ".,x,.\r\n", "4\n"),
        (["judge", "p1896"], "1.in", "3 2", "16\n"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, file).unwrap();
        assert_cmd::Command::new(PROGRAM).args(arguments).arg(path).assert().success().stdout(out);
    }
    refused("count kings missing.txt", "", 4, "cannot open 'missing.txt'");
    refused("judge p1896 missing.in", "", 4, "cannot open 'missing.in'");
}
