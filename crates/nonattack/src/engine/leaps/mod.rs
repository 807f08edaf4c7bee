//! Any short leaper on a rectangle, row by row, with the work of one row compiled once.
//!
//! **Idea.** The pieces of some rows are known by the cells ahead that they attack, as in the
//! [sweep](super::sweep). All rows are alike, so that sweep is run once, on names in place of numbers,
//! which leaves programs of additions. The board is counted from both ends, and the halves are joined.
//!
//! A vector needs many sums that are made alike. For a [total](total) those are the states of the other
//! half of the row. For [each size](sizes) they are the sizes.
//!
//! **Limits.** The leaps are the same upside down. The memory is that of all the counts of a few rows.
//!
//! **Cost.** About `width` additions for each state, row, size and limb. The join takes a product for each
//! pair of a state's limbs.
//!
//! **Source.** The sweep's frontier method, with the meeting in the middle of [`limbs`](super::limbs).

mod side;
pub mod sizes;
pub mod total;

pub use self::side::Leaper;
