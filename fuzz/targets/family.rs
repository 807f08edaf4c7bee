#![no_main]

use std::time::Duration;

use nonattack::{ErrorKind, Family, Options, SizeRule};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut words = text.splitn(3, ' ');
    let [pieces, shape, size] = ["K", "N", "N"].map(|usual| words.next().unwrap_or(usual));
    let size = size.parse().unwrap_or(SizeRule::ANY);
    assert!(size == SizeRule::ANY || size.to_string().parse() == Ok(size));
    let Ok(family) = shape.parse().and_then(|shape| Family::read(pieces, shape)) else { return };
    let options = Options::new().threads(1).memory(64 << 20);
    let options = options.max_time(Some(Duration::from_millis(20)));
    let family = family.size(size);
    let terms = |options: &Options| -> Vec<_> {
        let terms = family.sequence(0..=4, options).into_iter().flatten();
        let terms = terms.inspect(|term| {
            assert!(!term.as_ref().is_err_and(|error| error.kind() == ErrorKind::Mismatch));
        });
        terms.flatten().map(|term| term.value).collect()
    };
    // Terms that are verified are counted one by one, and never in one pass.
    let (quick, verified) = (terms(&options), terms(&options.verify(true)));
    assert!(quick.iter().zip(&verified).all(|(a, b)| a == b), "{quick:?} {verified:?}");
});
