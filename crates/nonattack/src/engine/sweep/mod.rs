//! Any piece on any board: decide the items in order, and merge pasts that forbid the same future.
//!
//! **Idea.** Three things are kept apart. The [`transitions`] say what a choice does to a state. The
//! [`graph`] is the layers of states that they unfold into. The [`values`] are the counts folded
//! over the graph. The [`forecast`] finds the cheapest order, and a [`route`] runs the fold.
//!
//! | Word | Meaning |
//! |---|---|
//! | threat | what is left of a ban that the past has partly met, such as "this item may not be taken" |
//! | slot | the bit that stands for one threat while that can be raised |
//! | key | a state: the set of raised threats, as bits |
//! | layer | all the states that stand before one item |
//! | segment | a few items that are decided at once, to save passes over a layer |
//! | bucket | the states of a layer that agree in the slots which a segment leaves alone |
//! | block | the states that one bucket leads to; a layer is a list of blocks |
//! | span | the least and greatest number of pieces that a state keeps counts for |
//!
//! Kings on three rows of two cells, `a b / c d / e f`. A state is written as the cells ahead that
//! it forbids, with its number of pasts:
//!
//! ```text
//! start      {}:1
//! after a    {}:1  {b,c,d}:1
//! after b    {}:1  {c,d}:2                a king on a and a king on b now forbid the same
//! after c    {}:1  {d}:2  {d,e,f}:1
//! after d    {}:3  {e,f}:2                the threats from the first row have lapsed
//! after e    {}:3  {f}:5
//! after f    {}:11
//! ```
//!
//! **Limits.** Any problem whose model can be built. A key has as many bits as it needs.
//!
//! **Cost.** Proportional to the states summed over all items, times the length of a state's counts.
//! Two layers are in memory. States grow exponentially with the width of the board.
//!
//! **Source.** The frontier method: Kawahara, Inoue, Iwashita and Minato, "Frontier-based search for
//! enumerating all constrained subgraphs with compressed representation" (2017).

mod bucket;
mod cycle;
mod fold;
pub mod forecast;
mod graph;
pub mod layer;
mod links;
pub mod order;
pub mod parts;
mod probe;
mod products;
mod rehearsal;
mod resume;
pub mod route;
mod saved;
mod segment;
pub mod transitions;
mod values;
pub mod walk;
