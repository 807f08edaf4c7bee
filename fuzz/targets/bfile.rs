#![no_main]

use nonattack_fuzz::bfile::{parse, shift};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = nonattack::read_text(bytes) else { return };
    drop(parse(&text, nonattack::Modulus::new(i64::MAX as u64).ok()));
    let Ok((terms, _)) = parse(&text, None) else { return };
    let clean: String = terms.iter().map(|(index, value)| format!("{index} {value}\n")).collect();
    assert!(matches!(shift(&terms, &terms), None | Some(0)));
    assert_eq!(parse(&clean, None), Ok((terms, Vec::new())));
});
