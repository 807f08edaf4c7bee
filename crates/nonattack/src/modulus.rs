//! A modulus, as people write one.

use std::fmt;
use std::str::FromStr;

use dashu_int::IBig;

use crate::error::{Error, Result, quote};
use crate::text;

/// A modulus from 1 to 2^63 - 1, prime or not.
///
/// ```
/// use nonattack::Modulus;
///
/// for text in ["1000000007", "1e9+7", "10^9+7", "1_000_000_007"] {
///     assert_eq!(text.parse::<Modulus>()?, Modulus::new(1_000_000_007)?);
/// }
/// # Ok::<(), nonattack::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus(u64);

impl Modulus {
    /// Fails on 0 and on 2^63 or more.
    pub fn new(value: u64) -> Result<Self> {
        if (1..1 << 63).contains(&value) {
            Ok(Self(value))
        } else {
            Err(out_of_range(&value.to_string()))
        }
    }

    /// The modulus as a number.
    pub fn get(self) -> u64 {
        self.0
    }
}

fn out_of_range(text: &str) -> Error {
    Error::input(format!("the modulus {} is not between 1 and 2^63-1", quote(text)))
}

impl FromStr for Modulus {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let plain: String = text.chars().map(text::plain).filter(|&c| c != '_').collect();
        let plain = plain.to_ascii_lowercase().replace("**", "^");
        let malformed = || {
            Error::input(format!(
                "cannot read the modulus {}: write it like 1000000007, 1e9+7 or 2^32",
                quote(text)
            ))
        };
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(malformed())
            }
            digits => digits.parse::<u64>().map_err(|_| out_of_range(text)),
        };
        let power = |base: u64, exponent: &str| match number(exponent)? {
            exponent @ 0..=64 => Ok(IBig::from(base).pow(exponent as usize)),
            _ => Err(out_of_range(text)),
        };
        let (head, tail) = plain.split_at(plain.find(['+', '-']).unwrap_or(plain.len()));
        let mut value = match (head.split_once('^'), head.split_once('e')) {
            (Some((base, exponent)), _) => power(number(base)?, exponent)?,
            (_, Some((factor, exponent))) => power(10, exponent)? * number(factor)?,
            _ => number(head)?.into(),
        };
        match tail.split_at_checked(1) {
            Some(("+", digits)) => value += number(digits)?,
            Some((_, digits)) => value -= number(digits)?,
            None => {}
        }
        u64::try_from(value)
            .ok()
            .and_then(|value| Self::new(value).ok())
            .ok_or_else(|| out_of_range(text))
    }
}

impl fmt::Display for Modulus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_usual_spellings() {
        let cases = [
            ("2^32", 1 << 32),
            ("2^63-1", (1 << 63) - 1),
            ("1E9 + 7", 1_000_000_007),
            ("10**8", 100_000_000),
        ];
        for (text, value) in cases {
            assert_eq!(text.parse::<Modulus>().unwrap().get(), value, "{text}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        for text in [
            "",
            "0",
            "-5",
            "2^63",
            "2^999999999999",
            "1.5",
            "1e",
            "1e9+",
            "1 2",
            "3-3",
            "1+2+3",
            "seven",
        ] {
            assert!(text.parse::<Modulus>().is_err(), "{text}");
        }
    }
}
