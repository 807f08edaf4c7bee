#![no_main]

use nonattack_fuzz::record::{Record, digest, owner};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    drop(Record::parse(bytes));
    // No fuzzer finds a checksum by itself.
    let body = String::from_utf8_lossy(bytes);
    assert!(owner(&body).is_none_or(|question| body.starts_with(question)));
    let signed = format!("{body}checksum: {}\n", digest(&body));
    if let Ok(record) = Record::parse(signed.as_bytes()) {
        let again = Record::parse(record.to_text().as_bytes());
        assert_eq!(again.map(|again| again.values), Ok(record.values));
    }
});
