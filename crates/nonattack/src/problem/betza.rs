//! Betza notation, with two numeric atoms: `(1,4)` in all directions and `[1,-1]` in one.

use super::piece::{Attack, Gait, Piece, Step, UNLIMITED};
use crate::error::{Error, Result, quote};

const LONGEST_LEAP: u64 = 1_000_000;

/// What a letter or a bracket stands for.
#[derive(PartialEq)]
struct Atom {
    steps: Vec<Step>,
    rides: bool,
    /// K, R, B and Q are shorthand, and cannot be doubled.
    shorthand: bool,
}

struct Reader<'a> {
    text: &'a str,
    chars: Vec<char>,
    at: usize,
}

pub fn parse(text: &str) -> Result<Piece> {
    let mut reader = Reader { text, chars: text.chars().collect(), at: 0 };
    let mut attacks = reader.term()?;
    while reader.at < reader.chars.len() {
        attacks.extend(reader.term()?);
    }
    Ok(Piece::new(attacks))
}

fn all_directions(leaps: &[Step]) -> Vec<Step> {
    let turns = leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let mut steps: Vec<Step> =
        turns.flat_map(|(a, b)| [(a, b), (a, -b), (-a, b), (-a, -b)]).collect();
    steps.sort_unstable();
    steps.dedup();
    steps
}

impl Reader<'_> {
    fn fault(&self, at: usize, cause: &str) -> Error {
        Error::input(format!(
            "cannot read the piece {} at column {}: {cause}",
            quote(self.text),
            at + 1
        ))
    }

    fn peek(&self) -> Option<char> {
        self.chars.get(self.at).copied()
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let taken = self.peek().filter(|&c| wanted(c));
        self.at += usize::from(taken.is_some());
        taken
    }

    /// Prefixes, an atom, and how far it rides.
    fn term(&mut self) -> Result<Vec<Attack>> {
        let start = self.at;
        let mut prefixes = String::new();
        while let Some(prefix) = self.take(|c| "mcpgn".contains(c)) {
            if prefixes.contains(prefix)
                || ("pgn".contains(prefix) && prefixes.contains(['p', 'g', 'n']))
            {
                return Err(
                    self.fault(self.at - 1, &format!("'{prefix}' cannot follow '{prefixes}'"))
                );
            }
            prefixes.push(prefix);
        }
        let atom = self.atom()?;
        let doubled = self.repeats(&atom);
        if doubled && (atom.shorthand || self.repeats(&atom)) {
            return Err(self.fault(start, "only an atom can be doubled, and only once"));
        }
        let range = match self.number()? {
            Some(0) => UNLIMITED,
            Some(cap) => cap,
            None if doubled || atom.rides => UNLIMITED,
            None => 1,
        };
        let has_leg = |&(a, b): &Step| a.abs().max(b.abs()) == 2;
        let gait = match prefixes.chars().find(|&c| "pgn".contains(c)) {
            Some('p' | 'g') if range == 1 => {
                return Err(self.fault(start, "'p' and 'g' go with riders, such as R"));
            }
            Some('n') if range > 1 || !atom.steps.iter().all(has_leg) => {
                return Err(self.fault(start, "'n' goes with a single leap of N, A or D"));
            }
            Some('p') => Gait::Hop,
            Some('g') => Gait::Grasshop,
            Some(_) => Gait::Lame,
            None => Gait::Direct,
        };
        let captures = prefixes.contains('c') || !prefixes.contains('m');
        Ok(atom
            .steps
            .into_iter()
            .filter(|_| captures)
            .map(|step| Attack { gait, step, range })
            .collect())
    }

    /// Takes the next atom if it is the same one again.
    fn repeats(&mut self, atom: &Atom) -> bool {
        let start = self.at;
        let same = self.atom().is_ok_and(|next| next == *atom);
        if !same {
            self.at = start;
        }
        same
    }

    fn atom(&mut self) -> Result<Atom> {
        let start = self.at;
        let Some(letter) = self.take(|_| true) else {
            return Err(self.fault(start, "an atom such as N must follow"));
        };
        let steps = match letter {
            'W' | 'R' => all_directions(&[(1, 0)]),
            'F' | 'B' => all_directions(&[(1, 1)]),
            'K' | 'Q' => all_directions(&[(1, 0), (1, 1)]),
            'D' => all_directions(&[(2, 0)]),
            'N' => all_directions(&[(2, 1)]),
            'A' => all_directions(&[(2, 2)]),
            'H' => all_directions(&[(3, 0)]),
            'C' => all_directions(&[(3, 1)]),
            'Z' => all_directions(&[(3, 2)]),
            'G' => all_directions(&[(3, 3)]),
            '(' => all_directions(&[(self.coordinate(',')?, self.coordinate(')')?)]),
            '[' => vec![(self.coordinate(',')?, self.coordinate(']')?)],
            other => {
                let shown = quote(&other.to_string());
                return Err(self.fault(
                    start,
                    &format!("{shown} is none of W F D N A H C Z G K R B Q or m c p g n"),
                ));
            }
        };
        if steps == [(0, 0)] {
            return Err(self.fault(start, "a leap of 0,0 goes nowhere"));
        }
        Ok(Atom { steps, rides: "RBQ".contains(letter), shorthand: "KRBQ".contains(letter) })
    }

    fn coordinate(&mut self, closer: char) -> Result<i64> {
        while self.take(|c| c == ' ').is_some() {}
        let sign = if self.take(|c| c == '-').is_some() { -1 } else { 1 };
        let size = self.number()?.ok_or_else(|| self.fault(self.at, "a number must stand here"))?;
        if size > LONGEST_LEAP {
            return Err(Error::too_big(format!(
                "a leap of {size} is over the limit of {LONGEST_LEAP}"
            )));
        }
        while self.take(|c| c == ' ').is_some() {}
        self.take(|c| c == closer)
            .ok_or_else(|| self.fault(self.at, &format!("'{closer}' must stand here")))?;
        Ok(sign * size as i64)
    }

    fn number(&mut self) -> Result<Option<u64>> {
        let digits: String = std::iter::from_fn(|| self.take(|c| c.is_ascii_digit())).collect();
        let too_long = |_| {
            Error::too_big(format!("the number {} is over the limit of 2^64-1", quote(&digits)))
        };
        (!digits.is_empty()).then(|| digits.parse().map_err(too_long)).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_piece_are_equal() {
        let same = [
            ("K", "WF"),
            ("Q", "WWFF"),
            ("N0", "NN"),
            ("(2, 1)", "N"),
            ("mRcpR", "pR"),
            ("R1", "W"),
        ];
        for (a, b) in same.into_iter().chain([
            ("RW", "R"),
            ("NN2", "N2"),
            ("(1,4)(1,4)", "(4,1)0"),
            ("mcR", "R"),
        ]) {
            assert_eq!(parse(a).unwrap(), parse(b).unwrap(), "{a} {b}");
        }
    }

    #[test]
    fn faults_are_pointed_at() {
        let faults = [
            ("QX", 2),
            ("pW", 1),
            ("WnC", 2),
            ("RR", 1),
            ("[0,0]", 1),
            ("", 1),
            ("Rp", 3),
            ("pgR", 2),
        ];
        for (text, column) in
            faults.into_iter().chain([("(1;2)", 3), ("nNN", 1), ("NNN", 1), ("[1,2", 5)])
        {
            let message = parse(text).unwrap_err().to_string();
            assert!(message.contains(&format!("column {column}:")), "{message}");
        }
    }
}
