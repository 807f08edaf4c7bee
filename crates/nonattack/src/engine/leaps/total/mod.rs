//! The number of all placements, in a [matrix](crate::engine::matrix).
//!
//! Each side of a row has its [programs](layout), and the other side's classes are their vector lanes.
//! Pairs of classes are about twice as many as the states of a whole row, but the programs are short.
//! The lower half of the board is the upper half upside down, so only one is computed, and then set face
//! to face with itself.

mod layout;

use dashu_int::UBig;

use self::layout::{Action, Layout};
use super::side::{Layer, Leaper, Pasts, Side};
use crate::engine::matrix::{LANES, Matrix, Pool, Slabs, join};
use crate::error::Result;
use crate::run::Run;

fn sides(leaper: &Leaper, nudge: u32) -> [Side<'_>; 2] {
    let cut = leaper.width / 2 - nudge;
    [0..cut, cut..leaper.width].map(|columns| Side { leaper, columns })
}

/// How large the matrix is, and at most how fast counts and sizes grow.
pub struct Extent {
    /// The places of one plane.
    pub kept: f64,
    pub planes: f64,
    /// Of each side.
    pub classes: [f64; 2],
    pub bits_of_row: f64,
    pub pieces_of_row: f64,
}

/// `None` if a side has more than about `most` classes, or its masks would be too long.
pub fn extent(leaper: &Leaper, most: usize) -> Option<Extent> {
    let (sides, rows) = (sides(leaper, 0), 2 * leaper.depth);
    let [left, right] = sides.each_ref().map(|side| side.classes(rows, most));
    let classes = [left?, right?];
    let [step_planes, face_planes] = layout::planes(&sides[0], classes[0].keys().copied());
    // The second way moves a column to the right side, and has no more planes.
    let longest = sides[1].cells().count_ones() + leaper.depth;
    if longest as usize + face_planes.len() > u64::BITS as usize {
        return None;
    }
    let bits = |layer: &Layer<Pasts>| layer.values().map(|pasts| pasts.number).sum::<f64>().log2();
    let pieces = |layer: &Layer<Pasts>| layer.values().map(|pasts| pasts.most_pieces).max();
    let bands = |classes: &Layer<Pasts>| (classes.len() / LANES + face_planes.len()) as f64;
    Some(Extent {
        kept: classes.iter().map(bands).product(),
        planes: step_planes.len().max(face_planes.len()) as f64,
        classes: classes.each_ref().map(|classes| classes.len() as f64),
        bits_of_row: classes.iter().map(bits).sum::<f64>() / f64::from(rows),
        pieces_of_row: f64::from(classes.iter().filter_map(pieces).sum::<u32>()) / f64::from(rows),
    })
}

/// The placements on `length` rows. `nudge` moves the cut by so many columns.
pub fn count(leaper: &Leaper, length: usize, nudge: u32, run: Run) -> Result<UBig> {
    let layout = Layout::new(&sides(leaper, nudge), run)?;
    let each = run.part(1.0 / (length.div_ceil(2) + 2) as f64);
    let mut slabs = Slabs::default();
    let pool = Pool::new(&mut slabs);

    let mut upper = Matrix::unit(&layout.frame, &pool, run)?;
    for _ in 0..length / 2 {
        layout.apply(Action::Step, &mut upper, each)?;
    }
    upper.trim();
    let mut lower = upper.copy(run)?;
    let is_symmetric = length.is_multiple_of(2);
    if !is_symmetric {
        layout.apply(Action::Step, &mut lower, each)?;
        lower.trim();
    }
    layout.apply(Action::Face, &mut upper, each)?;
    Ok(join([&upper, &lower], 0..=0, is_symmetric, each)?.pop().unwrap_or_default())
}
