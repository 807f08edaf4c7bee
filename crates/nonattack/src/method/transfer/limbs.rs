//! Kings and wazirs on any map, flat or on a cylinder, in exact [limbs](crate::engine::limbs).

use crate::engine::limbs::{self, Line, Rows, WIDTHS};
use crate::engine::matrix::TILE_BYTES;
use crate::problem::board::{Cell, Wrap};
use crate::run::budget::Cost;
use crate::task::counts::Sizes;
use crate::task::job::{Job, Way};
use crate::task::view::{LikePieces, Neighbours};
use crate::task::{Planning, Task};

const MOST_LINES: u64 = 100_000;

/// A tile in one row of the board: once, for each column, and more if it comes from far memory.
const TILE_SECONDS: f64 = 0.35e-6;
const COLUMN_SECONDS: f64 = 0.01e-6;
const TRAFFIC_SECONDS: f64 = 0.4e-6;
const CACHE_BYTES: f64 = 8e6;
/// The first use of a tile's memory, and the product of two tiles.
const FRESH_SECONDS: f64 = 2e-6;
const PRODUCT_SECONDS: f64 = 3.5e-8;
/// Compiling the programs, for each band and column; and weighing a band by a new line.
const COMPILING: Cost = Cost { seconds: 6e-6, bytes: 1500.0 };
const LINE_SECONDS: f64 = 2e-5;
const WINDOW_SHARE: f64 = 0.45;
const LIMB_BITS: f64 = 50.0;

pub fn plan<'a>(task: &'a Task, planning: &Planning) -> Option<Job<'a>> {
    let has_divided_kin =
        task.rectangle().is_some_and(|rectangle| rectangle.neighbours().is_some());
    if planning.wants_units && has_divided_kin {
        return None;
    }
    let rows = rows(task.like_pieces()?)?;
    let strip =
        Neighbours { kings: rows.kings, width: rows.width.into(), length: rows.lines.len() as u64 };
    let (low, high) = match task.sizes {
        Sizes::Range { low, high } => (low.min(strip.most() + 1), high.min(strip.most())),
        Sizes::Total | Sizes::Top(_) | Sizes::Bottom(_) => (0, strip.most()),
    };
    let sizes = (task.sizes != Sizes::Total).then_some(low as usize..=high as usize);
    let cost = cost(&rows, strip, sizes.as_ref().map(|_| (low as f64, high as f64)), planning);
    Some(Job::two_way(cost + task.answer_cost(high, strip.bits()), move |way, run| {
        let nudge = (way == Way::Second).into();
        let counts = limbs::count(&rows, sizes.clone(), nudge, run)?;
        Ok(task.sizes.select_exact(low, counts))
    }))
}

/// The board along its long side, or round its wrap.
fn rows(like: LikePieces) -> Option<Rows> {
    let LikePieces { piece: _, board, wrap } = like;
    let is_turned = match wrap {
        Wrap::None => board.rows() < board.columns(),
        Wrap::Cylinder => false,
        Wrap::Torus => return None,
    };
    let (length, width) =
        if is_turned { (board.columns(), board.rows()) } else { (board.rows(), board.columns()) };
    if !WIDTHS.contains(&width) || !(1..=MOST_LINES).contains(&length) {
        return None;
    }
    let kings = like.acts_as("K");
    if !kings && !like.acts_as("W") {
        return None;
    }
    let line = |line: u64| {
        let mut masks = Line::default();
        for place in 0..width {
            match if is_turned { board.cell(place, line) } else { board.cell(line, place) } {
                Some(Cell::Open) => {}
                Some(Cell::Given) => masks.given |= 1 << place,
                Some(Cell::Forbidden | Cell::Wall) | None => masks.closed |= 1 << place,
            }
        }
        masks
    };
    Some(Rows {
        kings,
        width: width as u32,
        is_ring: wrap == Wrap::Cylinder,
        lines: (0..length).map(line).collect(),
    })
}

/// `sizes` are the least and the most pieces that are wanted.
fn cost(rows: &Rows, strip: Neighbours, sizes: Option<(f64, f64)>, planning: &Planning) -> Cost {
    let (extent, middle) = (limbs::extent(rows), rows.lines.len().div_ceil(2));
    // How many sizes a state has after so many rows, and how many limbs each count.
    let shape = |done: usize| {
        let share = done as f64 / strip.length as f64;
        let (bits, cells) = (strip.bits() * share, f64::from(rows.width) * done as f64);
        let Some((_, high)) = sizes else { return (1.0, bits / LIMB_BITS + 0.5) };
        // The pieces of a state's own row are not among its sizes.
        let own = (f64::from(rows.width) / 5.0).min(high / 2.0);
        let most = (high - own).min(strip.most() as f64 * share);
        let bits = bits.min(most * (2.0 * cells / (most + 1.0)).log2());
        (most + 1.0, 0.65 * bits / LIMB_BITS + 0.5)
    };
    let tiles = |done: usize| shape(done).0 * shape(done).1.max(1.0);
    let (counts, limbs) = shape(middle);
    let pairs = sizes
        .map_or(1.0, |(low, high)| counts * (counts / 2.0 + 1.0).min(high - low + 1.0).max(1.0));
    let halves = if rows.is_upright() { 1.0 } else { 2.0 };
    // The image of the lower half is made for a few sizes at a time, or a few limbs of a total.
    let has_many = if sizes.is_some() { counts >= 10.0 } else { limbs >= 5.5 };
    let is_windowed = rows.is_upright() && rows.lines.len().is_multiple_of(2) && has_many;
    let held = (extent.places * if is_windowed { WINDOW_SHARE } else { 1.0 } + extent.kept)
        * tiles(middle);
    let bytes = held * TILE_BYTES as f64;
    let traffic = if bytes < CACHE_BYTES { 0.0 } else { TRAFFIC_SECONDS };
    let each = (TILE_SECONDS + COLUMN_SECONDS * f64::from(rows.width)) * planning.budget.slowdown
        + traffic;
    let passes = (halves * (1..=middle).map(tiles).sum::<f64>() + tiles(middle)) * extent.places;
    let products =
        extent.kept * pairs * (limbs + 0.5).powi(2) * PRODUCT_SECONDS * planning.budget.slowdown;
    let compiling = extent.bands * f64::from(rows.width);
    let mut cost = planning.budget.shared(
        passes * each + products + held * FRESH_SECONDS,
        bytes + compiling * COMPILING.bytes,
    );
    let changes = rows.lines.chunk_by(Line::eq).count() as f64;
    cost.seconds += compiling * COMPILING.seconds + extent.bands * changes * LINE_SECONDS;
    cost
}
