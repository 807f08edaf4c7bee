//! Reading a map as people save it. What could be read in two ways is an error.

use std::str::FromStr;

use super::board::{Board, Cell, check_map_size};
use crate::error::{Error, Result, quote};
use crate::text;

/// The characters of a map, beyond `.` open, `x` forbidden, `#` wall and `o` given.
///
/// ```
/// use nonattack::{Board, Cell};
///
/// let (board, _title) = Board::from_map("PH\nPP", &"P=open,H=forbidden".parse()?)?;
/// assert_eq!(board.cell(0, 1), Some(Cell::Forbidden));
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(Vec<(char, Cell)>);

impl Legend {
    /// A letter is read in either case, unless the legend tells the two apart.
    fn cell(&self, c: char) -> Option<Cell> {
        let entries =
            || self.0.iter().copied().chain(Cell::ALL.map(|(cell, symbol, _)| (symbol, cell)));
        let exact = self.0.iter().copied().find(|&(key, _)| key == c);
        exact
            .or_else(|| entries().find(|(key, _)| key.to_lowercase().eq(c.to_lowercase())))
            .map(|(_, cell)| cell)
    }

    /// Blanks, delimiters and a spreadsheet's quotes are no cells.
    fn skips(&self, c: char) -> bool {
        (c.is_whitespace() || ",;\"".contains(c)) && self.cell(c).is_none()
    }
}

impl FromStr for Legend {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain: String = text.chars().map(text::plain).collect();
        let (mut entries, mut rest) = (Vec::new(), plain.trim());
        while let Some(key) = rest.chars().next() {
            let fault = |cause: &str| {
                Error::input(format!("cannot read the legend at {}: {cause}", quote(rest)))
            };
            let tail = rest[key.len_utf8()..].trim_start().strip_prefix('=');
            let tail = tail.ok_or_else(|| fault("write it like P=open,H=forbidden"))?;
            let (word, next) = tail.split_once(',').unwrap_or((tail, ""));
            let kind = Cell::ALL.iter().find(|(_, _, name)| name.eq_ignore_ascii_case(word.trim()));
            let &(cell, ..) =
                kind.ok_or_else(|| fault("the kinds are open, forbidden, wall and given"))?;
            if entries.iter().any(|&(other, _)| other == key) {
                return Err(fault("that character is named twice"));
            }
            entries.push((key, cell));
            rest = next.trim_start();
        }
        Ok(Self(entries))
    }
}

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
    legend: &'a Legend,
}

impl Line<'_> {
    /// The characters that should be cells, with their columns.
    fn marks(self) -> impl Iterator<Item = (usize, char)> {
        (1..).zip(self.text.chars()).filter(move |&(_, c)| !self.legend.skips(c))
    }

    fn length(self) -> usize {
        self.marks().count()
    }

    fn strays(self) -> usize {
        self.marks().filter(|&(_, c)| self.legend.cell(c).is_none()).count()
    }

    /// A first line such as `sep=;` tells a spreadsheet the delimiter.
    fn names_delimiter(self) -> bool {
        self.number == 1
            && matches!(self.text.trim_matches(['"', ' ']), "sep=," | "sep=;" | "sep=\t")
    }

    /// What it says as a size line.
    fn size(self) -> Option<(u128, u128)> {
        let words = self.text.split(|c| self.legend.skips(c)).filter(|word| !word.is_empty());
        let words: Vec<&str> = words.take(4).collect();
        let (rows, columns) = match words[..] {
            [word] => word.split_once(['x', 'X', '×']).unwrap_or((word, word)),
            [rows, columns] | [rows, "x" | "X" | "×", columns] => (rows, columns),
            _ => return None,
        };
        Some((rows.parse().ok()?, columns.parse().ok()?))
    }

    fn fault(self, column: usize, cause: &str) -> Error {
        Error::input(format!(
            "cannot read the map at line {}, column {column}: {cause}",
            self.number
        ))
    }

    fn stray(self, column: usize, c: char) -> Error {
        let mend = match c {
            '0' | '1' => {
                "0 and 1 are used both ways round, so say which with --legend 1=open,0=forbidden"
            }
            char::REPLACEMENT_CHARACTER => "save the map as text in UTF-8 or UTF-16",
            _ => "a cell is . x # or o, or a character named by --legend",
        };
        self.fault(column, &format!("stray {}; {mend}", quote(&c.to_string())))
    }

    /// Appends the row's cells, and returns how many empty fields of a spreadsheet precede them.
    fn read(self, cells: &mut Vec<Cell>) -> Result<usize> {
        let (mut indent, mut delimiters) = (None, 0);
        // What parts this cell from the last, and what parted the first two.
        let (mut gap, mut first_gap) = (None, None);
        for (column, c) in (1..).zip(self.text.chars()) {
            if self.legend.skips(c) {
                delimiters += usize::from(",;\t".contains(c));
                gap = if ",;".contains(c) { Some(c) } else { gap.or(Some(' ')) };
                continue;
            }
            if indent.is_some() && delimiters > 1 {
                return Err(
                    self.fault(column, "an empty cell stands before this one; write . or x in it")
                );
            }
            cells.push(self.legend.cell(c).ok_or_else(|| self.stray(column, c))?);
            // Otherwise `1.0,0.0` would be six cells, and a blank meant as a cell would vanish.
            if indent.is_some() && *first_gap.get_or_insert(gap) != gap {
                let cause = "this row's cells are not all parted alike; write one character for each \
                             cell (1, not 1.0; a blank is no cell)";
                return Err(self.fault(column, cause));
            }
            indent.get_or_insert(delimiters);
            (delimiters, gap) = (0, None);
            check_map_size(cells.len())?;
        }
        Ok(indent.unwrap_or(0))
    }
}

fn read_rows<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Board> {
    let (mut cells, mut rows, mut first) = (Vec::new(), 0, None);
    for line in lines {
        let start = cells.len();
        let indent = line.read(&mut cells)?;
        let length = cells.len() - start;
        let &mut (number, columns, first_indent) =
            first.get_or_insert((line.number, length, indent));
        if length != columns {
            let column = line
                .marks()
                .nth(columns)
                .map_or(line.text.trim_end().chars().count() + 1, |(at, _)| at);
            return Err(line.fault(
                column,
                &format!("this row has {length} cells, but line {number} has {columns}"),
            ));
        }
        if indent != first_indent {
            return Err(
                line.fault(1, &format!("this row and line {number} start in different columns"))
            );
        }
        rows += 1;
    }
    let (_, columns, _) = first.ok_or_else(|| Error::input("the map has no rows"))?;
    Ok(Board::from_flat(rows, columns, cells))
}

impl Board {
    /// Reads a map. If it starts with a title, that is skipped and returned, for a note to the user.
    ///
    /// Cells may be parted by spaces, tabs, commas or semicolons. A first line `R C` or `N` must
    /// agree with the map. To read a file, pass it through [`read_text`](crate::read_text).
    pub fn from_map(map: &str, legend: &Legend) -> Result<(Self, Option<String>)> {
        let map = text::tidy(map);
        let numbered = (1..).zip(map.lines()).map(|(number, text)| Line { number, text, legend });
        let mut lines =
            numbered.filter(|line| line.marks().next().is_some() && !line.names_delimiter());
        let last = lines.clone().last();

        let mut title = None;
        let mut ahead = lines.clone();
        if let (Some(first), Some(next), Some(row)) = (ahead.next(), ahead.next(), last)
            && first.size().is_none()
            && 2 * first.strays() > first.length()
            && (first.length() != row.length() || next.number > first.number + 1)
        {
            title = lines.next().map(|line| line.text.trim_matches(|c| legend.skips(c)).to_owned());
        }

        let mut rest = lines.clone();
        let Some((first, size)) = rest.next().and_then(|first| Some((first, first.size()?))) else {
            return Ok((read_rows(lines)?, title));
        };
        let agrees = |board: &Self| size == (board.rows().into(), board.columns().into());
        let board = match (read_rows(lines), read_rows(rest)) {
            (Ok(_), Ok(board)) if agrees(&board) => Err(first.fault(
                1,
                "this could be a row or the map's size; put a size line above it, or remove it",
            )),
            (Ok(board), _) => Ok(board),
            (_, Ok(board)) if agrees(&board) => Ok(board),
            (Err(as_row), _)
                if last
                    .is_some_and(|row| row.length() == first.length() && row.size().is_some()) =>
            {
                Err(as_row)
            }
            (_, Ok(board)) => {
                let (said, found) = (
                    format!("{}x{}", size.0, size.1),
                    format!("{}x{}", board.rows(), board.columns()),
                );
                Err(first.fault(1, &format!("the size line says {said}, but the map is {found}")))
            }
            (_, fault) => fault,
        };
        Ok((board?, title))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(map: &str, legend: &str) -> Result<Vec<String>> {
        Ok(Board::from_map(map, &legend.parse()?)?.0.to_map().unwrap_or_default())
    }

    #[test]
    fn saved_forms_read_alike() {
        let maps = [
            ".x#\no..",
            "\u{FEFF}.X#  \r\n\r\nO..\r\n\x1A",
            "2 3\n. x #\no . .\n",
            "2;3;\n.;x;#\n;;\no;.;.\n",
            "My field\n2x3\n,\".\",\"x\",\"#\"\n,\"o\",\".\",\".\"\n",
            "sep=;\n.;x;#\no;.;.\n",
            "“.”, “x”, “#”\n“o”,“.”,“.”\n",
            "abc\n\n.\tx\t#\no\t.\t.\n",
        ];
        for map in maps {
            assert_eq!(read(map, "").unwrap(), [".x#", "o.."], "{map:?}");
        }
        assert_eq!(
            read("2 3\n1 0 1\n0 p X", "1=open, 0=wall,P=given,x=open").unwrap(),
            [".#.", "#o."]
        );
        assert_eq!(read("10\n01", "1=open,0=forbidden").unwrap(), [".x", "x."]);
        assert_eq!(read("…\n.x.", "").unwrap(), ["...", ".x."]);
    }

    #[test]
    fn faults_name_their_place() {
        let faults = [
            ("...\n..\n", "", "line 2, column 3"),
            ("...\n.?.\n", "", "line 2, column 2"),
            ("abc\n...\n", "", "line 1, column 1"),
            ("3 3\n...\n...\n", "", "says 3x3"),
            ("111\n010\n", "", "line 1, column 1: stray '1'; 0 and 1"),
            ("1\n1\n", "1=open", "a row or the map's size"),
            (".,,.\n.,,.\n", "", "empty cell"),
            (",.,.\n.,.,\n", "", "different columns"),
            ("1.0,0.0\n0.0,1.0\n", "1=open,0=wall", "line 1, column 5: this row's cells are not"),
            ("1,0;0,0\n0,0;1,0\n", "1=open,0=wall", "not all parted alike"),
            ("# ##\n## #\n", "", "not all parted alike"),
            (".\u{FFFD}.\n", "", "UTF-8"),
            ("\n\n", "", "no rows"),
            ("..", "P=opne", "the kinds are"),
        ];
        for (map, legend, part) in faults {
            let message = read(map, legend).unwrap_err().to_string();
            assert!(message.contains(part), "{map:?}: {message}");
        }
    }
}
