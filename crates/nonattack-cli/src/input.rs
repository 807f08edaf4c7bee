//! Reading files, standard input and boards.

use std::fs::File;
use std::path::Path;

use nonattack::{Board, ErrorKind, Legend, read_text};

use crate::failure::{Failure, Result, note, quote};

/// The text of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<String> {
    if path == Path::new("-") {
        return Ok(read_text(std::io::stdin().lock())?);
    }
    let name = quote(&path.to_string_lossy());
    let file = File::open(path)
        .map_err(|cause| Failure::Error(ErrorKind::Io, format!("cannot open {name}: {cause}")))?;
    read_text(file).map_err(|error| Failure::Error(error.kind(), format!("{name}: {error}")))
}

/// A spreadsheet's delimiters and quotes part words as blanks do.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"')
}

/// A size, the path of a map, or `-`.
pub fn board(argument: &Path, legend: Option<&str>) -> Result<Board> {
    let text = argument.to_string_lossy();
    let size = text.parse::<Board>();
    let has_extension = argument
        .extension()
        .is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
    let is_path =
        text == "-" || argument.exists() || has_extension || text.contains(std::path::is_separator);
    if size.is_ok() || !is_path {
        return match legend {
            Some(_) if size.is_ok() => Err(Failure::input(
                "--legend names the characters of a map, but this board is a size",
            )),
            _ => Ok(size?),
        };
    }
    let legend: Legend = legend.unwrap_or_default().parse()?;
    let (board, title) = Board::from_map(&read(argument)?, &legend)?;
    report_titles("map", title);
    Ok(board)
}

pub fn report_titles(file: &str, titles: impl IntoIterator<Item = String>) {
    for title in titles {
        note(format_args!("note: skipped the {file}'s title, {}", quote(&title)));
    }
}
