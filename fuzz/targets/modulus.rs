#![no_main]

use nonattack::Modulus;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(modulus) = text.parse::<Modulus>() else { return };
    assert!((1..1 << 63).contains(&modulus.get()));
    assert!(text.parse::<u64>().map_or(true, |plain| plain == modulus.get()));
});
