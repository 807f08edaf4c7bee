//! Failures, and the exit code of each.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use nonattack::ErrorKind;

use crate::interrupt;

pub type Result<T> = std::result::Result<T, Failure>;

#[derive(Debug, PartialEq)]
pub enum Failure {
    Error(ErrorKind, String),
    /// The reader has gone, and wants no more.
    ClosedPipe,
}

impl Failure {
    pub fn input(message: impl Into<String>) -> Self {
        Self::Error(ErrorKind::Input, message.into())
    }

    pub fn report(self) -> ExitCode {
        let Self::Error(kind, message) = self else { return ExitCode::SUCCESS };
        if kind == ErrorKind::Cancelled {
            return ExitCode::from(interrupt::report());
        }
        note(format_args!("error: {message}"));
        ExitCode::from(match kind {
            ErrorKind::Mismatch => 1,
            ErrorKind::Input => 2,
            ErrorKind::TooBig => 3,
            _ => 4,
        })
    }
}

impl From<nonattack::Error> for Failure {
    fn from(error: nonattack::Error) -> Self {
        Self::Error(error.kind(), error.to_string())
    }
}

/// An error in writing the answer.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Error(ErrorKind::Io, format!("cannot write the output: {error}")),
        }
    }
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn note(message: impl Display) {
    crate::progress::clear();
    let _ = writeln!(io::stderr(), "{message}");
}

/// A user's text for a message: escaped, and cut short if it is long.
pub fn quote(text: &str) -> String {
    let shown: String = text.chars().take(80).flat_map(char::escape_debug).collect();
    format!("'{shown}{}'", if text.chars().nth(80).is_some() { "..." } else { "" })
}
