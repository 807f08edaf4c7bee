#![no_main]

use nonattack::{Board, Family, Options, Problem, Shape, Size, SizeRule};

// A size or a shape, then `/` and a number of pieces. It goes on to plan and to count.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (board, size) = text.split_once('/').unwrap_or((text, ""));
    let pieces = ["king", "bishop", "cannon", "rook", "knight"][text.len() % 5].parse().unwrap();
    if let Ok(board) = board.parse::<Board>() {
        let size = size.parse().unwrap_or(Size::Any);
        nonattack_fuzz::count_briefly(&Problem::new(pieces, board), size);
    } else if let Ok(shape) = board.parse::<Shape>() {
        let family = Family::new(pieces, shape);
        let family = size.parse::<SizeRule>().into_iter().fold(family, Family::size);
        let options = Options::new().threads(1).memory(64 << 20);
        let options = options.max_time(nonattack::parse_max_time("20ms").unwrap());
        family.sequence(1..=2, &options).into_iter().flatten().for_each(drop);
    }
});
