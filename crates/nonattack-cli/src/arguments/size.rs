//! The arguments that say which sizes are asked for.

use std::error::Error;

use clap::Args;
use nonattack::{Count, Size, parse_number};
use serde_json::{Value, json};

#[derive(Args)]
pub struct SizeArg {
    /// The number of pieces, max for the most that fit, or min for the fewest [default: any number]
    #[arg(short, value_name = "K", allow_negative_numbers = true, value_parser = read_size)]
    k: Option<AskedSize>,
}

#[derive(Clone)]
struct AskedSize {
    size: Size,
    /// The number in full, since a `Size` stops at 2^64 - 1.
    number: Option<Count>,
}

fn read_size(text: &str) -> nonattack::Result<AskedSize> {
    Ok(AskedSize { size: text.parse()?, number: parse_number(text).ok() })
}

/// A number for a flag such as `--limit`, which may be written short.
pub fn read_bound(text: &str) -> Result<u64, Box<dyn Error + Send + Sync>> {
    let number = parse_number(text.strip_prefix('+').unwrap_or(text))?;
    Ok(number.to_u64().ok_or("it must be less than 2^64")?)
}

impl SizeArg {
    pub fn get(&self) -> Size {
        self.k.as_ref().map_or(Size::Any, |asked| asked.size)
    }

    /// The size as JSON text: a number of any length, `"max"`, `"min"` or `null`.
    pub fn json(&self) -> String {
        match &self.k {
            Some(AskedSize { number: Some(number), .. }) => number.to_string(),
            Some(AskedSize { size: Size::Emptiest, .. }) => json!("min").to_string(),
            Some(_) => json!("max").to_string(),
            None => Value::Null.to_string(),
        }
    }
}

// How much to say of the largest or the smallest sizes.
#[derive(Args)]
pub struct Extreme {
    /// How many sizes to print
    #[arg(long, value_name = "T", default_value_t = 1, value_parser = read_bound)]
    pub top: u64,
    /// Print k alone, which reaches much further than counting
    #[arg(long, conflicts_with = "top")]
    pub size_only: bool,
}

impl Extreme {
    pub fn json(&self) -> Value {
        if self.size_only { json!({ "size_only": true }) } else { json!({ "top": self.top }) }
    }
}
