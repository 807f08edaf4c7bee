//! `list` and `sample`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use nonattack::{Count, ErrorKind, Placement, Size};
use serde_json::json;

use crate::arguments::{Format, Setting, Showing};
use crate::failure::{Failure, Result, note};
use crate::progress;

const MOST_ON_A_SHEET: usize = 1000;

pub fn list(
    setting: &Setting,
    size: Size,
    skip: &Count,
    limit: Option<u64>,
    showing: &Showing,
    out: &mut impl Write,
) -> Result<()> {
    let placements = setting.resolve()?.0.placements(size, skip, &showing.budgets.options()?)?;
    show(placements, limit.unwrap_or(u64::MAX), showing, out)
}

pub fn sample(
    setting: &Setting,
    size: Size,
    n: u64,
    seed: Option<u64>,
    showing: &Showing,
    out: &mut impl Write,
) -> Result<()> {
    let used = seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let samples = setting.resolve()?.0.samples(size, used, &showing.budgets.options()?)?;
    if seed.is_none() {
        note(format_args!("note: --seed {used} draws these samples again"));
    }
    show(samples, n, showing, out)
}

fn show(
    placements: impl Iterator<Item = nonattack::Result<Placement>>,
    limit: u64,
    showing: &Showing,
    out: &mut impl Write,
) -> Result<()> {
    let placements = (0..limit).zip(placements);
    if showing.format == Format::Svg {
        let sheet = placements
            .map(|(_, placement)| placement)
            .take(MOST_ON_A_SHEET + 1)
            .collect::<nonattack::Result<Vec<_>>>()?;
        if sheet.len() > MOST_ON_A_SHEET {
            let message = format!(
                "a picture holds at most {MOST_ON_A_SHEET} boards; ask for fewer with --limit or -n"
            );
            return Err(Failure::Error(ErrorKind::TooBig, message));
        }
        return Ok(write!(out, "{}", Placement::sheet_svg(&sheet))?);
    }
    for (index, placement) in placements {
        let placement = placement?;
        progress::clear();
        match showing.format {
            _ if showing.json => writeln!(
                out,
                "{}",
                json!({ "cells": placement.cells(), "pieces": placement.pieces() })
            )?,
            Format::Fen => writeln!(out, "{}", placement.to_fen())?,
            _ => write!(out, "{}{placement}", if index > 0 { "\n" } else { "" })?,
        }
        // The first ones may come slowly, and are what a person waits for.
        if index < 1000 {
            out.flush()?;
        }
    }
    Ok(())
}
