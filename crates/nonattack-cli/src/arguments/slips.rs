//! The usual slips on a command line, and the mend for each.

use std::error::Error;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use nonattack::{Board, Pieces, Puzzle, Shape, Wrap, parse_number};

use crate::failure::{Failure, Result, quote};
use crate::input;
use crate::notes::note;

/// A better message than the parser's for a word that it did not expect, if there is one.
pub fn in_arguments(mistake: &clap::Error) -> Option<Failure> {
    let words: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    match mistake.kind() {
        ErrorKind::UnknownArgument => stray_argument(mistake, &words),
        ErrorKind::InvalidSubcommand => missing_command(&words),
        ErrorKind::ValueValidation => number_over_limit(mistake),
        _ => None,
    }
}

fn missing_command(words: &[String]) -> Option<Failure> {
    let pieces = words.first().filter(|first| is_pieces(first))?;
    Some(Failure::input(format!(
        "a command comes before the pieces; did you mean `nonattack count {pieces} ...`?"
    )))
}

fn stray_argument(mistake: &clap::Error, words: &[String]) -> Option<Failure> {
    let stray = mistake.get(ContextKind::InvalidArg)?.to_string();
    let mend = match (words.first()?.as_str(), stray.as_str()) {
        ("poly", "-k") => "`poly --up-to K` stops at K pieces, and `count -k K` counts them".into(),
        (command @ ("max" | "min"), "-k") => {
            format!("`{command} --top T` prints T sizes, and `count -k K` counts K pieces")
        }
        ("seq" | "formula", "--regions" | "--per-region") => {
            "regions fit one board, and this board grows".into()
        }
        ("seq" | "formula", "--size-only") => "`--max` and `--min` give the size".into(),
        (_, "--size-only") => "`max --size-only` and `min --size-only` print a size".into(),
        (command, "--k" | "-K") => format!("did you mean `{}`?", size_flag(command)?),
        ("seq", "-n") => "`--n A..B` gives the values of N".into(),
        ("list", "-n") => "`list --limit N` stops after N placements".into(),
        ("count", "-n" | "--n") => {
            "`-k K` counts K pieces, and `seq --n A..B` grows the board".into()
        }
        (command, word) if size_flag(command).is_some() && !word.starts_with('-') => {
            mend_words(words).or_else(|| mend_number(command, word, words))?
        }
        _ => return None,
    };
    Some(Failure::input(format!("unexpected argument {}; {mend}", quote(&stray))))
}

fn is_number(word: &str) -> bool {
    parse_number(word).is_ok()
}

fn is_pieces(word: &str) -> bool {
    word.parse::<Pieces>().is_ok() || word.parse::<Puzzle>().is_ok()
}

/// The parser calls every refused value bad input, but a huge power or set is over a limit.
fn number_over_limit(mistake: &clap::Error) -> Option<Failure> {
    let error = mistake.source()?.downcast_ref::<nonattack::Error>()?;
    let option = mistake.get(ContextKind::InvalidArg)?.to_string();
    let is_number =
        ["-k ", "-n ", "--up-to ", "--skip ", "--limit "].iter().any(|o| option.starts_with(o));
    let is_number = is_number || option.ends_with("<SET>");
    (is_number && error.kind() == nonattack::ErrorKind::TooBig).then(|| error.clone().into())
}

/// The mend for a third word where the pieces and the board should end.
fn mend_words(words: &[String]) -> Option<String> {
    let [command, first, second, third, rest @ ..] = words else { return None };
    let fourth = rest.first().map_or("", String::as_str);
    let takes_size = size_flag(command) == Some("-k");
    let (name, value) = third.split_once('=').unwrap_or((third, fourth));
    let meant = match name {
        _ if is_number(first) && is_number(second) && is_pieces(third) => {
            format!("{command} {third} {first}x{second}")
        }
        _ if is_number(first) && is_pieces(second) && takes_size => {
            format!("{command} {second} {third} -k {first}")
        }
        "w" | "b" if second.contains('/') => {
            return Some("put a FEN position with several fields in quotes".into());
        }
        "x" | "X" | "×" | "by" if is_number(second) && is_number(fourth) => {
            format!("{second}x{fourth}")
        }
        "max" | "min" if takes_size => format!("-k {name}"),
        "k" | "K" if takes_size && !value.is_empty() => format!("-k {value}"),
        "mod" | "%" if !value.is_empty() => format!("--mod {value}"),
        "classes" | "maximal" | "dominating" | "json" => format!("--{name}"),
        _ if name.parse::<Wrap>().is_ok() => format!("--wrap {name}"),
        _ if is_pieces(first)
            && is_pieces(second)
            && !first.contains('=')
            && second.parse::<Shape>().is_err() =>
        {
            return Some(format!("several kinds make an army, such as `{first}=1,{second}=1`"));
        }
        _ => return None,
    };
    Some(format!("did you mean `{meant}`?"))
}

/// The option that limits the number of pieces, for a command that has pieces and a board.
fn size_flag(command: &str) -> Option<&'static str> {
    match command {
        "count" | "find" | "list" | "sample" | "heatmap" | "seq" | "formula" => Some("-k"),
        "poly" => Some("--up-to"),
        "max" | "min" => Some("--top"),
        _ => None,
    }
}

/// A number after the board is a number of pieces, or the board's second side.
fn mend_number(command: &str, number: &str, words: &[String]) -> Option<String> {
    let flag = size_flag(command).filter(|_| is_number(number))?;
    let mut mend = format!("did you mean `{flag} {number}`");
    if let [_, _, side, next, ..] = words
        && is_number(side)
        && next == number
    {
        mend += &format!(", or the board `{side}x{number}`");
    }
    Some(mend + "?")
}

/// The puzzle that stands in the place of the pieces, if one does.
pub fn puzzle(text: &str, stars: Option<u64>) -> Result<Option<Puzzle>> {
    match (text.parse().ok(), stars) {
        (None, Some(stars)) => Err(Failure::input(format!(
            "--stars goes with starbattle; for {} write --per-row {stars} --per-column {stars}",
            quote(text)
        ))),
        (puzzle, _) => Ok(puzzle),
    }
}

/// Reads the pieces. `board` is the word after them, a board or a shape.
pub fn pieces(text: &str, board: Option<&str>) -> Result<Pieces> {
    if let Some(board) = board
        && are_swapped(text, board)
    {
        return Err(Failure::input(format!(
            "the pieces come before the board: write {} and then {}",
            quote(board),
            quote(text)
        )));
    }
    note_chess_readings(text);
    text.parse().map_err(|error: nonattack::Error| {
        // What is over a limit was read well, and is no slip.
        if error.kind() == nonattack::ErrorKind::TooBig {
            return error.into();
        }
        let guess = in_capitals(text).map(|capitals| quote(&capitals));
        match guess.or_else(|| like_puzzle(text).map(|name| format!("the puzzle {name}"))) {
            Some(guess) => {
                Failure::input(format!("unknown piece {}; did you mean {guess}?", quote(text)))
            }
            None => error.into(),
        }
    })
}

/// Chess and xiangqi write these pieces alike, and move them differently.
fn note_chess_readings(pieces: &str) {
    let shared =
        [('马', "knight", "horse"), ('馬', "knight", "horse"), ('象', "bishop", "elephant")];
    for (name, chess, xiangqi) in shared.into_iter().filter(|(name, ..)| pieces.contains(*name)) {
        note(format_args!(
            "note: {name} is read as the {chess} of chess; xiangqi's is `{xiangqi}`"
        ));
    }
}

/// Refuses a word that is no board, but is plainly meant as one.
pub fn refuse_as_board(board: &Path) -> Result<()> {
    let text = board.to_string_lossy();
    if input::is_path(board) || text.parse::<Board>().is_ok() {
        return Ok(());
    }
    let mend = match text.split_once([',', ' ']) {
        Some((rows, columns)) if is_number(rows) && is_number(columns.trim()) => {
            format!("did you mean `{rows}x{}`?", columns.trim())
        }
        _ if text.contains(['N', 'n']) && text.parse::<Shape>().is_ok() => {
            "only `seq` and `formula` take a board that grows with N".into()
        }
        _ => return Ok(()),
    };
    Err(Failure::input(format!("cannot read the size {}: {mend}", quote(&text))))
}

/// The puzzle whose name starts as `text` does.
fn like_puzzle(text: &str) -> Option<&'static str> {
    const LETTERS: usize = 4;
    let start = text.get(..LETTERS)?.to_ascii_lowercase();
    Puzzle::known().find(|name| name.starts_with(&start))
}

fn are_swapped(first: &str, second: &str) -> bool {
    let is_size = |text: &str| text.parse::<Board>().is_ok() || text.parse::<Shape>().is_ok();
    // The slash between an army's sides is no path's.
    let is_path = |text: &str| !text.contains('=') && input::is_path(Path::new(text));
    let is_board = |text: &str| is_size(text) || is_path(text);
    !is_board(second) && is_pieces(second) && is_board(first)
}

/// The Betza notation that `text` is, but for its letter case.
fn in_capitals(text: &str) -> Option<String> {
    /// More letters in a row are more likely a misspelt name.
    const MOST_LETTERS: usize = 2;
    let is_short = text.split(|c: char| !c.is_alphabetic()).all(|run| run.len() <= MOST_LETTERS);
    let capitals = text.to_ascii_uppercase();
    let is_guess =
        is_short && !text.contains(char::is_uppercase) && capitals.parse::<Pieces>().is_ok();
    is_guess.then_some(capitals)
}
