#![no_main]

use nonattack_fuzz::reader::cases;
use nonattack_fuzz::table::JUDGES;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = nonattack::read_text(bytes) else { return };
    JUDGES.iter().for_each(|judge| drop(cases(judge, &text)));
});
