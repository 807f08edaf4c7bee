//! One row of the board, compiled into additions of polynomials.
//!
//! The row is cut into a few parts. States that differ in a cell which a part leaves alone never meet in
//! it, so they fall into buckets that can be worked on one at a time, within the cache. Most buckets are
//! alike in the cells that the part does touch, and share a [graph](super::graph) and its programs.

use rustc_hash::FxHashMap;

use super::graph::{Graph, Node};
use crate::engine::leaps::side::{Cells, Class, Leaper, Side};
use crate::engine::program::Program;
use crate::error::{Error, Result};
use crate::run::Run;

/// A longer part would save passes over the memory, but its buckets would outgrow the cache.
const PART_COLUMNS: u32 = 8;
/// No pass has a sum of two to this many terms.
pub const MOST_GROWTH_BITS: u32 = 12;
/// What each state takes while a part is compiled.
const STATE_SECONDS: f64 = 1e-7;
pub const STATE_BYTES: usize = 200;

pub fn parts(width: u32) -> u32 {
    width.div_ceil(PART_COLUMNS).max(2)
}

/// A state between two rows, which also stands for its mirror image.
pub struct State {
    pub fewest_pieces: u8,
    /// That image is another state.
    pub has_twin: bool,
}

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

pub struct Row {
    pub states: Vec<State>,
    pub down: Vec<Pass>,
    pub up: Vec<Pass>,
}

/// A node, and where its polynomial is.
#[derive(Clone, Copy)]
struct Entry {
    threats: Class,
    fewest_pieces: u8,
    /// Otherwise its mirror image is, under the same number.
    is_stored: bool,
    number: u32,
}

struct Bucket {
    graph: usize,
    /// What each of its nodes has beyond the graph's.
    offset: Node,
    starts: Vec<Entry>,
}

/// The buckets of one part of a row.
struct Part {
    graphs: Vec<Graph>,
    buckets: Vec<Bucket>,
    /// How far the threats move when the part ends: a whole row if it is the last.
    shift: u32,
}

impl Row {
    /// `nudge` moves the cuts by so many columns.
    pub fn new(leaper: &Leaper, nudge: u32, run: Run) -> Result<Self> {
        // A piece with many leaps merges many states in a part, and so needs shorter parts.
        for parts in parts(leaper.width)..=leaper.width {
            let row = Self::in_parts(leaper, parts, nudge, run)?;
            if row.down.iter().chain(&row.up).all(|pass| pass.growth_bits <= MOST_GROWTH_BITS) {
                return Ok(row);
            }
        }
        Err(Error::too_big(
            "too big: the sums of this piece's rows outgrow a limb; try --method sweep",
        ))
    }

    fn in_parts(leaper: &Leaper, parts: u32, nudge: u32, run: Run) -> Result<Self> {
        let cuts = (0..parts).map(|part| (part * leaper.width / parts).saturating_sub(nudge));
        let cuts: Vec<u32> = cuts.chain([leaper.width]).collect();
        let sides = || cuts.windows(2).map(|cuts| Side { leaper, columns: cuts[0]..cuts[1] });

        // No threat comes from further back, so these rows reach every state.
        let mut entries = vec![Entry { threats: 0, fewest_pieces: 0, is_stored: true, number: 0 }];
        for side in (0..leaper.depth).flat_map(|_| sides()) {
            entries = Part::new(&side, entries, run)?.ends(run)?;
        }
        let mut row = Self { states: Vec::new(), down: Vec::new(), up: Vec::new() };
        let mut numbers =
            FxHashMap::with_capacity_and_hasher(entries.len() / 2, Default::default());
        for &Entry { threats, fewest_pieces, .. } in &entries {
            let image = leaper.mirror(threats);
            if threats <= image {
                numbers.insert(threats, row.states.len() as u32);
                row.states.push(State { fewest_pieces, has_twin: threats != image });
            }
        }
        let name_by_image = |entries: &mut [Entry]| {
            let name = |entry: &mut Entry| {
                let stored = entry.threats.min(leaper.mirror(entry.threats));
                (entry.number, entry.is_stored) = (numbers[&stored], stored == entry.threats);
            };
            run.sized(entries.len() as f64 * STATE_SECONDS).map(
                entries.chunks_mut(1 << 14),
                || (),
                |(), some| {
                    some.iter_mut().for_each(name);
                    run.check()
                },
            )
        };

        name_by_image(&mut entries)?;
        for side in sides() {
            let part = Part::new(&side, entries, run)?;
            entries = part.ends(run)?;
            if part.shift > 0 {
                name_by_image(&mut entries)?;
            }
            let [down, up] = part.passes(&entries, run)?;
            row.down.push(down);
            row.up.insert(0, up);
            run.advance(1.0 / f64::from(parts))?;
        }
        Ok(row)
    }

    pub fn bytes(&self) -> usize {
        let bytes = |routine: &Routine| {
            size_of_val(&routine.sources[..]) + size_of_val(&routine.targets[..])
        };
        self.down.iter().chain(&self.up).flat_map(|pass| &pass.routines).map(bytes).sum()
    }
}

impl Part {
    fn new(side: &Side, entries: Vec<Entry>, run: Run) -> Result<Self> {
        let (leaper, run) = (side.leaper, run.sized(entries.len() as f64 * STATE_SECONDS));
        let touches = |cells: Cells, column: u32| cells | 1 << column | leaper.attacks_from(column);
        let touched = side.columns.clone().fold(0, touches);
        let mut groups: FxHashMap<Class, Vec<Entry>> = FxHashMap::default();
        for entry in entries {
            groups.entry(entry.threats & !touched).or_default().push(entry);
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
        let graphs =
            run.map(shapes, || (), |(), starts| run.check().map(|()| Graph::new(side, starts)))?;
        let shift = if side.columns.end == leaper.width { leaper.width } else { 0 };
        Ok(Self { graphs, buckets, shift })
    }

    /// The states after it, bucket by bucket, and numbered in that order.
    fn ends(&self, run: Run) -> Result<Vec<Entry>> {
        let of = |bucket: &Bucket| &self.graphs[bucket.graph].ends;
        let states: usize = self.buckets.iter().map(|bucket| of(bucket).len()).sum();
        run.reserve(states.saturating_mul(STATE_BYTES))?;
        let mut ends = Vec::with_capacity(states);
        for bucket in &self.buckets {
            for end in of(bucket) {
                ends.push(Entry {
                    threats: (end.threats | bucket.offset.threats) >> self.shift,
                    fewest_pieces: end.fewest_pieces + bucket.offset.fewest_pieces,
                    is_stored: true,
                    number: super::small(ends.len())?,
                });
            }
        }
        Ok(ends)
    }

    /// Down and up.
    fn passes(&self, mut ends: &[Entry], run: Run) -> Result<[Pass; 2]> {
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
