//! The dynamic programs of the textbooks: slow, plain, and the reference for the fast methods.

pub mod columns;
pub mod diagonals;
pub mod row_masks;
