#![no_main]

use nonattack_fuzz::saved::{Shape, read, write};

// The first byte chooses the shape.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let shape = Shape { steps: 100, words: usize::from(choice % 3) + 1, has_spans: choice > 127 };
    if let Ok((position, blocks)) = read(&mut { bytes }, shape) {
        let mut again = Vec::new();
        write(position, blocks.into_iter(), &mut again).unwrap();
        assert!(bytes.starts_with(&again));
    }
});
