#![no_main]

use nonattack::{Board, Pieces, Problem, Size, Wrap};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pieces) = text.parse::<Pieces>() else { return };
    let shown = pieces.to_string();
    assert_eq!(shown.parse::<Pieces>().map(|again| again.to_string()), Ok(shown));
    drop(pieces.diagram());
    let wrap = [Wrap::None, Wrap::Cylinder, Wrap::Torus][text.len() % 3];
    let problem = Problem::new(pieces, Board::rectangle(2, 4).unwrap()).wrap(wrap);
    nonattack_fuzz::count_briefly(&problem, Size::Any);
});
