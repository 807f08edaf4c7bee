//! The judges' problems, as data.

/// How one case describes its board.
#[derive(Clone, Copy)]
pub enum Shape {
    /// `n`
    Square,
    /// `n m`
    Rectangle,
    /// No numbers: 8 x 8.
    Chessboard,
    /// `a b c d`: `b` rows of length `a` over `d` rows of length `a + c`.
    TwoSteps,
}

/// What follows the numbers of a case.
#[derive(Clone, Copy)]
pub enum Body {
    Nothing,
    /// The length of each row.
    RowLengths,
    /// A map, with its characters for usable and unusable cells.
    Map(char, char),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ask {
    /// The case gives `k`, after its shape.
    GivenK,
    AnyNumber,
    /// This many pieces for each row.
    PerRow(u64),
    /// The most pieces that fit: a size, not a count.
    Most,
}

#[derive(Clone, Copy)]
pub enum Cases {
    One,
    /// Their number comes first.
    Counted,
    /// They end at these words, or at the end of the file.
    Until(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub struct Judge {
    pub names: &'static [&'static str],
    pub pieces: &'static str,
    pub shape: Shape,
    pub ask: Ask,
    pub body: Body,
    pub cases: Cases,
    pub modulus: Option<u64>,
    /// Answers start with `Case i: `.
    pub labelled: bool,
}

use Ask::{AnyNumber, GivenK, Most, PerRow};
use Body::{Map, RowLengths};
use Cases::{Counted, Until};
use Shape::{Chessboard, Rectangle, Square, TwoSteps};

const fn judge(
    names: &'static [&'static str],
    pieces: &'static str,
    shape: Shape,
    ask: Ask,
) -> Judge {
    Judge {
        names,
        pieces,
        shape,
        ask,
        body: Body::Nothing,
        cases: Cases::One,
        modulus: None,
        labelled: false,
    }
}

const BILLION_SEVEN: Option<u64> = Some(1_000_000_007);

pub const JUDGES: &[Judge] = &[
    judge(
        &["ybt1592", "loj10170", "sgu223", "scoi2005", "p1896", "bzoj1087"],
        "kings",
        Square,
        GivenK,
    ),
    Judge {
        modulus: Some(9_999_973),
        ..judge(&["ahoi2009", "p2051", "bzoj1801"], "cannons", Rectangle, AnyNumber)
    },
    Judge { modulus: Some(999_983), ..judge(&["bzoj4806"], "cannons", Rectangle, AnyNumber) },
    Judge {
        cases: Until(&["0", "0"]),
        ..judge(&["uva861", "uva10237"], "bishops", Square, GivenK)
    },
    judge(&["sgu220", "sgu221"], "bishops", Square, GivenK),
    Judge { modulus: BILLION_SEVEN, ..judge(&["cses2176"], "bishops", Square, GivenK) },
    judge(&["sgu222"], "rooks", Square, GivenK),
    judge(&["sgu224"], "queens", Square, GivenK),
    judge(&["sgu225"], "knights", Square, GivenK),
    Judge {
        modulus: BILLION_SEVEN,
        cases: Counted,
        ..judge(&["boj11163"], "kings", Rectangle, GivenK)
    },
    Judge { modulus: BILLION_SEVEN, ..judge(&["p8756"], "knights", Rectangle, GivenK) },
    Judge { modulus: BILLION_SEVEN, ..judge(&["p5005"], "horses", Rectangle, AnyNumber) },
    Judge { modulus: Some(998_244_353), ..judge(&["p4831"], "cannons", Rectangle, PerRow(2)) },
    Judge { cases: Counted, labelled: true, ..judge(&["lightoj1005"], "rooks", Square, GivenK) },
    Judge { body: RowLengths, ..judge(&["sgu269"], "rooks", Square, GivenK) },
    Judge { modulus: Some(100_003), ..judge(&["p1350", "ybt1654"], "rooks", TwoSteps, GivenK) },
    Judge {
        body: Map('#', '.'),
        cases: Until(&["-1", "-1"]),
        ..judge(&["poj1321"], "rooks", Square, GivenK)
    },
    Judge { body: Map('.', '*'), ..judge(&["cses1624"], "queens", Chessboard, PerRow(1)) },
    Judge {
        body: Map('.', '*'),
        cases: Until(&["0"]),
        labelled: true,
        ..judge(&["uva11195"], "queens", Square, PerRow(1))
    },
    Judge {
        body: Map('1', '0'),
        modulus: Some(100_000_000),
        ..judge(&["p1879", "poj3254", "ybt1593"], "wazirs", Rectangle, AnyNumber)
    },
    Judge { body: Map('P', 'H'), ..judge(&["p2704", "ybt1595"], "WD", Rectangle, Most) },
];
