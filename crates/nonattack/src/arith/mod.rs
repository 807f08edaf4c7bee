//! Arithmetic. Nothing here knows about chess.

pub mod convolution;
pub mod crt;
#[cfg(test)]
pub mod faulty;
pub mod interpolation;
pub mod lattice;
pub mod modular;
mod ntt;
pub mod patch;
pub mod poles;
pub mod radix;
pub mod rational;
pub mod ring;
pub mod simd;
