//! A few cells of a row, compiled into a pass over all the states.
//!
//! States that differ in a cell which the part leaves alone never meet in it, so they fall into buckets that
//! can be worked on one at a time, within the cache. A part is its own mirror image, so of two buckets that
//! are each other's only one is kept. Most are alike in the cells that the part does touch, and share a
//! [graph](super::graph) and its programs.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node, Step};
use crate::engine::leaps::side::{Class, Leaper};
use crate::engine::program::Program;
use crate::error::Result;
use crate::run::Run;

/// What each state takes while a part is compiled.
pub const STATE_SECONDS: f64 = 2e-7;
pub const STATE_BYTES: usize = 250;

/// An output of a program that is stored.
#[derive(Clone, Copy)]
pub struct Target {
    pub slot: u32,
    pub state: u32,
    pub fewest_pieces: u8,
}

/// The work on one bucket.
pub struct Routine {
    pub program: usize,
    /// The state for each of the program's loads.
    pub sources: Vec<u32>,
    pub targets: Vec<Target>,
}

/// The work on one part of the row, in one direction. It writes each state once.
pub struct Pass {
    pub programs: Vec<Program<u8>>,
    pub routines: Vec<Routine>,
    /// No sum has as many terms as two to this.
    pub growth_bits: u32,
}

/// A state, and where its polynomial is. Its mirror image has the same number.
#[derive(Clone, Copy)]
pub struct Entry {
    pub threats: Class,
    pub fewest_pieces: u8,
    pub number: u32,
    /// Otherwise its image is in the same bucket, and is stored.
    pub is_stored: bool,
}

struct Bucket {
    graph: usize,
    /// What each of its nodes has beyond the graph's.
    offset: Node,
    starts: Vec<Entry>,
}

pub struct Part<'a> {
    leaper: &'a Leaper,
    graphs: Vec<Graph>,
    buckets: Vec<Bucket>,
}

impl<'a> Part<'a> {
    /// It starts from the stored ones of these entries, and from their images.
    pub fn new(leaper: &'a Leaper, steps: &[Step], entries: Vec<Entry>, run: Run) -> Result<Self> {
        let run = run.sized(entries.len() as f64 * STATE_SECONDS);
        let touched = steps.iter().fold(0, |cells, step| cells | step.cell | step.attacks);
        let mut groups: FxHashMap<Class, Vec<Entry>> = FxHashMap::default();
        for entry in entries.into_iter().filter(|entry| entry.is_stored) {
            let mut twins = [entry.threats, leaper.mirror(entry.threats)];
            twins.sort_unstable_by_key(|&threats| (threats & !touched, threats));
            let [threats, image] = twins;
            let group = groups.entry(threats & !touched).or_default();
            group.push(Entry { threats, ..entry });
            if image != threats && image & !touched == threats & !touched {
                group.push(Entry { threats: image, is_stored: false, ..entry });
            }
        }
        let mut buckets = run.map(
            groups,
            || (),
            |(), (threats, mut starts)| {
                starts.sort_unstable_by_key(|start| start.threats);
                let fewest_pieces =
                    starts.iter().map(|start| start.fewest_pieces).min().unwrap_or(0);
                run.check().map(|()| Bucket {
                    graph: 0,
                    offset: Node { threats, fewest_pieces },
                    starts,
                })
            },
        )?;

        let (mut known, mut shapes, mut shape) = (FxHashMap::default(), Vec::new(), Vec::new());
        for Bucket { graph, offset, starts } in &mut buckets {
            shape.clear();
            shape.extend(starts.iter().map(|start| Node {
                threats: start.threats & touched,
                fewest_pieces: start.fewest_pieces - offset.fewest_pieces,
            }));
            *graph = known.get(&shape).copied().unwrap_or_else(|| {
                known.insert(shape.clone(), shapes.len());
                shapes.push(shape.clone());
                shapes.len() - 1
            });
        }
        let graph = |(): &mut (), starts| run.check().map(|()| Graph::new(steps, starts));
        Ok(Self { leaper, graphs: run.map(shapes, || (), graph)?, buckets })
    }

    /// The states after it, bucket by bucket. Those that are stored are numbered in that order.
    pub fn ends(&self, run: Run) -> Result<Vec<Entry>> {
        let of = |bucket: &Bucket| &self.graphs[bucket.graph].ends;
        let states: usize = self.buckets.iter().map(|bucket| of(bucket).len()).sum();
        run.reserve(states.saturating_mul(STATE_BYTES))?;
        super::small(states)?;
        let (mut ends, mut stored, mut images) =
            (Vec::with_capacity(states), 0, FxHashMap::default());
        for bucket @ Bucket { offset, .. } in &self.buckets {
            let is_own_image = self.leaper.mirror(offset.threats) == offset.threats;
            for end in of(bucket) {
                let threats = end.threats | offset.threats;
                let number = match is_own_image {
                    true => {
                        *images.entry(threats.min(self.leaper.mirror(threats))).or_insert(stored)
                    }
                    false => stored,
                };
                let fewest_pieces = end.fewest_pieces + offset.fewest_pieces;
                ends.push(Entry { threats, fewest_pieces, number, is_stored: number == stored });
                stored += u32::from(number == stored);
            }
        }
        Ok(ends)
    }

    /// Down and up.
    pub fn passes(&self, mut ends: &[Entry], run: Run) -> Result<[Pass; 2]> {
        let run = run.sized(ends.len() as f64 * STATE_SECONDS);
        let compile = |(): &mut (), graph: &Graph| run.check().map(|()| (graph.down(), graph.up()));
        let programs = run.map(&self.graphs, || (), compile)?;
        let with_ends = self.buckets.iter().map(|bucket| {
            let own = ends.split_off(..self.graphs[bucket.graph].ends.len());
            (bucket, own.expect("they are this part's ends"))
        });
        let routines = run.map(
            with_ends,
            || (),
            |(), (Bucket { graph, starts, .. }, ends)| {
                let (down, up) = &programs[*graph];
                Ok((
                    Routine::new(*graph, down, starts, ends),
                    Routine::new(*graph, up, ends, starts),
                ))
            },
        )?;
        let ((downs, ups), (down, up)) =
            (programs.into_iter().unzip(), routines.into_iter().unzip());
        Ok([Pass::new(downs, down), Pass::new(ups, up)])
    }
}

impl Pass {
    fn new(programs: Vec<Program<u8>>, mut routines: Vec<Routine>) -> Self {
        let terms = programs.iter().map(Program::most_terms).max().unwrap_or(1);
        routines.retain(|routine| !routine.targets.is_empty());
        Self { programs, routines, growth_bits: u64::BITS - terms.leading_zeros() }
    }
}

impl Routine {
    fn new(index: usize, program: &Program<u8>, sources: &[Entry], targets: &[Entry]) -> Self {
        let target = |(&slot, entry): (&u32, &Entry)| {
            let (state, fewest_pieces) = (entry.number, entry.fewest_pieces);
            entry.is_stored.then_some(Target { slot, state, fewest_pieces })
        };
        Self {
            program: index,
            sources: program.loads.iter().map(|load| sources[load.0 as usize].number).collect(),
            targets: program.outputs.iter().zip(targets).filter_map(target).collect(),
        }
    }
}
