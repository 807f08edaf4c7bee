//! The JSON output. Counts and moduli are decimal strings, since readers round long numbers.

use std::io::Write;

use nonattack::{Answer, Count, Estimate, Explanation, Modulus, Size, Units};
use serde_json::{Value, json};

use crate::failure::Result;

/// Writes the members of several objects as one object, on one line.
pub fn write(out: &mut impl Write, parts: impl IntoIterator<Item = Value>) -> Result<()> {
    let members = parts
        .into_iter()
        .filter_map(|part| if let Value::Object(members) = part { Some(members) } else { None });
    Ok(writeln!(out, "{}", Value::Object(members.flatten().collect()))?)
}

pub fn size(size: Size) -> Value {
    match size {
        Size::Exactly(k) => json!(k),
        Size::Fullest => json!("max"),
        _ => Value::Null,
    }
}

pub fn modulus(modulus: Option<Modulus>) -> Value {
    json!({ "mod": modulus.map(|modulus| modulus.to_string()) })
}

pub fn method<T>(answer: &Answer<T>) -> Value {
    json!({ "method": answer.method, "verified_by": answer.verified_by })
}

pub fn counts(lines: &[(u64, Count)]) -> Value {
    json!({ "counts": lines.iter().map(|(k, count)| json!({ "k": k, "count": count.to_string() })).collect::<Value>() })
}

pub fn decimals<T: ToString>(numbers: &[T]) -> Value {
    numbers.iter().map(T::to_string).collect()
}

pub fn units(units: &Units) -> Value {
    json!({ "total": units.total, "done": units.done, "undivided": units.undivided })
}

pub fn explanation(explanation: &Explanation) -> Value {
    let entry = |estimate: &Estimate| {
        json!({
            "method": estimate.method,
            "symmetry": estimate.symmetry,
            "seconds": estimate.seconds,
            "bytes": estimate.bytes.round(),
            "fits": estimate.fits,
            "chosen": estimate.chosen,
        })
    };
    let estimates: Value = explanation.estimates.iter().map(entry).collect();
    json!({ "estimates": estimates, "units": explanation.units.as_ref().map(units) })
}
