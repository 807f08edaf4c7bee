#![no_main]

use nonattack::{Board, Legend, read_text};

// The legend, if any, follows a vertical bar.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = read_text(bytes) else { return };
    let (map, legend) = text.split_once('|').unwrap_or((&text, ""));
    let Ok(legend) = legend.parse::<Legend>() else { return };
    let Ok((board, _)) = Board::from_map(map, &legend) else { return };
    if let Some(rows) = board.to_map() {
        let again = Board::from_map(&rows.join("\n"), &Legend::default());
        assert_eq!(again, Ok((board, None)));
    }
});
