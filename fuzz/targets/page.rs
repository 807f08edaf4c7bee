#![no_main]
#![allow(dead_code, reason = "only the page's reading and drawing is used here")]

#[path = "../../crates/nonattack-wasm/src/command.rs"]
mod command;
#[path = "../../crates/nonattack-wasm/src/jobs/drawing.rs"]
mod drawing;
#[path = "../../crates/nonattack-wasm/src/fault.rs"]
mod fault;
#[path = "../../crates/nonattack-wasm/src/form.rs"]
mod form;
#[path = "../../crates/nonattack-wasm/src/reading.rs"]
mod reading;

use serde_json::{Map, Value};

// Each line is a field, `=` and its text. The fields `brush`, `cell` and `size` are what the user does.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let fields = text.lines().filter_map(|line| line.split_once('='));
    let mut fields: Map<String, Value> =
        fields.map(|(name, text)| (name.into(), text.replace('\t', "\n").into())).collect();
    let [brush, cell, size] = ["brush", "cell", "size"].map(|name| {
        fields.remove(name).and_then(|text| text.as_str().map(String::from)).unwrap_or_default()
    });
    let form: form::Form = serde_json::from_value(fields.into()).unwrap();
    let cell = serde_json::from_str(&cell).unwrap_or_default();
    drop((drawing::paint(&form, &brush, &[cell]), drawing::resize(&form, &size)));
    if let Ok(reading) = reading::Reading::new(&form) {
        drop((
            drawing::describe(&form, &reading),
            drawing::attacks(&reading, cell, &[(cell, brush)]),
        ));
    }
});
