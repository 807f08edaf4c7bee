//! Short leapers on a rectangle, by a compiled row: see [leaps](crate::engine::leaps).

use crate::engine::leaps::total::{self, Extent};
use crate::engine::leaps::{Leaper, sizes};
use crate::engine::matrix::TILE_BYTES;
use crate::problem::axis::Axis;
use crate::problem::piece::Gait;
use crate::run::budget::{Budget, Cost};
use crate::task::counts::Sizes;
use crate::task::job::{Job, Way};
use crate::task::view::Rectangle;
use crate::task::{Planning, Task};

/// The sweep is as quick on narrower boards.
const LEAST_WIDTH: u64 = 8;
const MOST_WIDTH: u64 = 64;
const MOST_LINES: u64 = 100_000;
const MOST_CLASSES: f64 = 40_000.0;
/// No state of a row takes less, so a rival's time bounds the classes that are worth listing.
const LEAST_STATE_SECONDS: f64 = 1e-8;

/// A tile in one row of the board: once, for each column, and more if it comes from far memory.
const TILE_SECONDS: f64 = 0.5e-6;
const COLUMN_SECONDS: f64 = 0.05e-6;
/// The first use of a tile's memory, and the product of two tiles.
const FRESH_SECONDS: f64 = 2e-6;
const PRODUCT_SECONDS: f64 = 5e-8;
/// Writing the programs, for each class and plane.
const COMPILING: Cost = Cost { seconds: 3e-6, bytes: 600.0 };
/// The share of a plane after the first that is in use.
const PLANE_SHARE: f64 = 0.45;
const LIMB_BITS: f64 = 40.0;

/// For each state: compiling its row; a row, and each vector and column in it; and a product of two limbs.
const LISTING_SECONDS: f64 = 2.5e-6;
const ROW_SECONDS: f64 = 7e-8;
const VECTOR_SECONDS: f64 = 1.5e-9;
const LIMB_PRODUCT_SECONDS: f64 = 3e-10;
const FRESH_BYTE_SECONDS: f64 = 6e-10;
/// The counts that are held for each state: before, within and after a row, for one of two mirror images;
/// and a margin.
const COPIES: f64 = 2.2;

pub fn plan<'a>(task: &'a Task, planning: &Planning) -> Option<Job<'a>> {
    // The sweep can be resumed.
    if planning.wants_units {
        return None;
    }
    let (leaper, length) = leaper(&task.rectangle()?)?;
    let most_classes = (planning.rival / LEAST_STATE_SECONDS).sqrt().min(MOST_CLASSES);
    let extent = total::extent(&leaper, most_classes as usize)?;
    let (most, width, length) = (u64::from(leaper.width) * length, leaper.width, length as usize);
    let (low, high) = match task.sizes {
        Sizes::Range { low, high } => (low.min(most + 1), high.min(most)),
        Sizes::Total | Sizes::Top(_) | Sizes::Bottom(_) => (0, most),
    };
    let cost = match task.sizes {
        Sizes::Total => cost_of_total(&extent, width.into(), length, &planning.budget),
        _ => cost_of_sizes(&extent, width, length, [low, high], &planning.budget),
    };
    let cost = cost + task.answer_cost(high, extent.bits_of_row * length as f64);
    Some(Job::two_way(cost, move |way, run| {
        let nudge = (way == Way::Second).into();
        let counts = match task.sizes {
            Sizes::Total => vec![total::count(&leaper, length, nudge, run)?],
            _ => sizes::count(&leaper, length, low as usize..=high as usize, nudge, run)?,
        };
        Ok(task.sizes.select_exact(low, counts))
    }))
}

/// The piece on rows along the short side, and the number of those rows.
fn leaper(rectangle: &Rectangle) -> Option<(Leaper, u64)> {
    if Axis::BOTH.into_iter().any(|axis| rectangle.wraps(axis)) {
        return None;
    }
    let [rows, columns] = Axis::BOTH.map(|axis| rectangle.side(axis));
    let (width, length) = (rows.min(columns), rows.max(columns));
    if !(LEAST_WIDTH..=MOST_WIDTH).contains(&width) || length > MOST_LINES {
        return None;
    }
    // Of like pieces on one ray, two neighbours attack, so a short rider forbids what its leaps do.
    let mut leaps = Vec::new();
    for attack in rectangle.piece().normal_form_within(rows, columns).attacks() {
        if attack.gait != Gait::Direct || attack.range > MOST_WIDTH {
            return None;
        }
        let (down, right) = attack.step;
        let step = if rows < columns { (right, down) } else { (down, right) };
        let (down, right) = step.max((-step.0, -step.1));
        leaps.extend((1..=attack.range as i64).map(|times| (down * times, right * times)));
    }
    let has_image = |&(down, right): &(i64, i64)| down == 0 || leaps.contains(&(down, -right));
    // A rider that spans the board has few like rows, and its classes take a second to list.
    let is_short = |&(down, _): &(i64, i64)| 2 * down.unsigned_abs() < length;
    if !leaps.iter().all(|leap| has_image(leap) && is_short(leap)) {
        return None;
    }
    let leaps = leaps.iter().map(|&(down, right)| Some((u32::try_from(down).ok()?, right)));
    Some((Leaper::new(&leaps.collect::<Option<Vec<_>>>()?, width as u32)?, length))
}

fn cost_of_total(extent: &Extent, width: f64, length: usize, budget: &Budget) -> Cost {
    // A state all but fixes its last rows.
    let limbs =
        |done: usize| (extent.bits_of_row * (done as f64 - 2.0).max(1.0) / LIMB_BITS).ceil();
    let middle = length.div_ceil(2);
    let in_use = extent.kept * (1.0 + PLANE_SHARE * (extent.planes - 1.0));
    let passes = ((1..=middle).map(limbs).sum::<f64>() + 2.0 * limbs(middle)) * in_use;
    let products = extent.kept * limbs(middle).powi(2) * PRODUCT_SECONDS;
    let seconds = (passes * (TILE_SECONDS + COLUMN_SECONDS * width) + products) * budget.slowdown
        + (in_use + extent.kept) * limbs(middle) * FRESH_SECONDS;
    let held = extent.kept * (extent.planes + 1.0) * limbs(middle);
    let compiling = extent.classes.iter().sum::<f64>() * extent.planes;
    budget.shared(
        seconds + compiling * COMPILING.seconds,
        held * TILE_BYTES as f64 + compiling * COMPILING.bytes,
    )
}

/// `low` and `high` are the least and the most pieces that are wanted.
fn cost_of_sizes(
    extent: &Extent,
    width: u32,
    length: usize,
    [low, high]: [u64; 2],
    budget: &Budget,
) -> Cost {
    // How many sizes a state has after so many rows, and how many limbs each count.
    let shape = |done: usize| {
        let most = (high as f64).min(extent.pieces_of_row * (done as f64 - 0.5));
        let bits = most * (2.0 * f64::from(width) * done as f64 / (most + 1.0)).log2();
        let bits = bits.min(extent.bits_of_row * (done as f64 - 1.0));
        (most + 1.0, (bits / f64::from(sizes::LIMB_BITS) - 0.25).ceil().max(1.0))
    };
    let vectors =
        |done: usize| (shape(done).0 / sizes::LANES as f64 + 0.5).max(1.0) * shape(done).1;
    // The more that one side tells the other, the more pairs of classes are one state or none.
    let states = extent.classes[0] * extent.classes[1] / extent.planes.sqrt();
    let middle = length.div_ceil(2);
    let passes = 2.0 * (1..=middle).map(vectors).sum::<f64>() * f64::from(width) * VECTOR_SECONDS;
    let (terms, limbs) = shape(middle);
    let pairs = terms * terms.min(high.saturating_sub(low) as f64 + 16.0);
    let bytes = COPIES * vectors(middle) * (8 * sizes::LANES) as f64 + sizes::STATE_BYTES as f64;
    let seconds = (passes + pairs * limbs.powi(2) * LIMB_PRODUCT_SECONDS) * budget.slowdown
        + (LISTING_SECONDS + ROW_SECONDS * length as f64 + FRESH_BYTE_SECONDS * bytes);
    budget.shared(states * seconds, states * bytes)
}
