//! The view of a problem whose rules only say how many pieces each line holds.
//!
//! A rider allows one piece on each run between walls, and a cannon two on each line; rows, columns
//! and regions have their quotas. Riders dominate if no open cell lies on empty lines alone.

mod families;

use rustc_hash::FxHashMap;

pub use self::families::runs;
use self::families::{Family, Reading};
use crate::model::degrees::{Bundle, Bundles, Graph, Link, Vertex};
use crate::model::numbers::Numbers;
use crate::model::sets::DisjointSets;
use crate::problem::board::Cell;
use crate::problem::grid::Grid;
use crate::problem::{Problem, Symmetry};
use crate::run::{Lease, Run};

const MOST_CELLS: f64 = 4.2e6;
/// To build the graph, and the copies that its methods make.
const CELL_SECONDS: f64 = 3e-7;
const CELL_BYTES: f64 = 100.0;

/// The placements that the task's symmetry keeps, as subgraphs.
pub struct Lines {
    pub graph: Graph,
    /// Pieces that every placement has, besides its edges.
    pub fixed: u64,
    _memory: Lease,
}

/// A line, in terms of items. The lines that a symmetry exchanges become equal.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Line {
    /// Sorted. An item is listed once for each of its cells on the line.
    items: Vec<u32>,
    is_watched: bool,
}

/// The distinct lines, with their numbers.
#[derive(Default)]
struct DistinctLines {
    indices: FxHashMap<Line, u32>,
    degrees: Vec<Numbers>,
}

impl DistinctLines {
    fn add(&mut self, mut line: Line, numbers: Numbers) -> u32 {
        line.items.sort_unstable();
        let index = *self.indices.entry(line).or_insert(self.degrees.len() as u32);
        match self.degrees.get_mut(index as usize) {
            Some(degrees) => *degrees = degrees.intersection(&numbers),
            None => self.degrees.push(numbers),
        }
        index
    }
}

/// An orbit of open cells.
#[derive(Clone, Copy, Default)]
struct Orbit {
    size: u8,
    /// The vertices that count it, and how many times. An unused end counts it 0 times.
    ends: [(u32, u8); 2],
}

impl Orbit {
    fn ends(&self) -> impl Iterator<Item = (u32, u8)> {
        self.ends.into_iter().filter(|&(_, times)| times > 0)
    }
}

impl Lines {
    /// About how long [`of`](Self::of) takes where it applies.
    pub(super) fn seconds(problem: &Problem) -> f64 {
        problem.board.area() * CELL_SECONDS
    }

    pub(super) fn of(problem: &Problem, symmetry: Symmetry, run: Run) -> Option<Self> {
        let area = problem.board.area();
        let Reading { families, dominates } =
            Reading::of(problem).filter(|_| (1.0..=MOST_CELLS).contains(&area))?;
        let memory = run.keep((area * CELL_BYTES) as u64).ok()?;
        let grid = Grid::new(&problem.board, problem.wrap);
        let (items, mut orbits) = orbits(&grid, symmetry);
        let (mut distinct, mut vertices_of_cells) = (DistinctLines::default(), Vec::new());
        for family in &families {
            vertices_of_cells.push(add_family(family, &grid, &items, dominates, &mut distinct)?);
            run.check().ok()?;
        }
        let lines = attach(&mut orbits, &mut distinct)?;
        // A cell must see both ends of its edge, whatever the symmetry does to its lines.
        let sees_ends = |cell: usize| {
            let sees = |end| vertices_of_cells.iter().any(|vertices| vertices[cell] == Some(end));
            orbits[items[cell] as usize].ends().all(|(end, _)| sees(end))
        };
        if dominates && !grid.cells_of(Cell::Open).all(sees_ends) {
            return None;
        }
        let graph = graph(&lines, &orbits, &distinct.degrees, run)?;
        Some(Self { graph, fixed: grid.cells_of(Cell::Given).count() as u64, _memory: memory })
    }
}

/// The item of each open cell, and the items.
fn orbits(grid: &Grid, symmetry: Symmetry) -> (Vec<u32>, Vec<Orbit>) {
    let mut sets = DisjointSets::new(grid.cells.len());
    grid.cells_of(Cell::Open).for_each(|cell| sets.join(cell, grid.image(cell, symmetry)));
    let (labels, count) = sets.labels();
    let mut orbits = vec![Orbit::default(); count];
    grid.cells_of(Cell::Open).for_each(|cell| orbits[labels[cell]].size += 1);
    (labels.into_iter().map(|label| label as u32).collect(), orbits)
}

/// Adds the lines that say anything, and returns the vertex of each cell's line.
fn add_family(
    family: &Family,
    grid: &Grid,
    items: &[u32],
    dominates: bool,
    distinct: &mut DistinctLines,
) -> Option<Vec<Option<u32>>> {
    let (line_of, count) = family.lines(grid)?;
    let mut lines = vec![(Vec::new(), 0); count];
    for cell in grid.standing_room() {
        let Some((open, given)) = line_of[cell].map(|line| &mut lines[line as usize]) else {
            continue;
        };
        if grid.cells[cell] == Cell::Given { *given += 1 } else { open.push(items[cell]) }
    }
    // Numbers are cut to the longest line, not to each, so that short lines stay like long ones.
    let longest = lines.iter().map(|(open, _)| open.len() as u64).max().unwrap_or(0);
    let vertex = |(index, (items, given)): (usize, (Vec<u32>, u64))| {
        let numbers = family.numbers(index).remaining(given, longest + 1);
        let line = Line { items, is_watched: dominates && given == 0 };
        (dominates || !numbers.is_any()).then(|| distinct.add(line, numbers))
    };
    let vertices: Vec<Option<u32>> = lines.into_iter().enumerate().map(vertex).collect();
    Some(line_of.into_iter().map(|line| vertices[line? as usize]).collect())
}

/// Tells each item its ends, unless one has three, and returns the lines in order. The items that
/// no line counts get one that allows anything.
fn attach(orbits: &mut [Orbit], distinct: &mut DistinctLines) -> Option<Vec<Line>> {
    let mut lines = vec![Line::default(); distinct.degrees.len()];
    distinct.indices.drain().for_each(|(line, index)| lines[index as usize] = line);
    for (vertex, line) in (0..).zip(&lines) {
        for cells in line.items.chunk_by(u32::eq) {
            let ends = &mut orbits[cells[0] as usize].ends;
            *ends.iter_mut().find(|(_, times)| *times == 0)? = (vertex, cells.len() as u8);
        }
    }
    let mut free = Line::default();
    for (item, orbit) in (0..).zip(orbits) {
        if orbit.size > 0 && orbit.ends().next().is_none() {
            orbit.ends[0] = (lines.len() as u32, 1);
            free.items.push(item);
        }
    }
    if !free.items.is_empty() {
        lines.push(free);
        distinct.degrees.push(Numbers::any());
    }
    Some(lines)
}

fn graph(lines: &[Line], orbits: &[Orbit], degrees: &[Numbers], run: Run) -> Option<Graph> {
    let rooms: Vec<u64> = degrees.iter().map(|numbers| numbers.greatest().unwrap_or(0)).collect();
    let (mut bundles, mut vertices) = (Bundles::new(), Vec::new());
    for (index, line) in (0..).zip(lines) {
        run.step(index.into(), u64::MAX).ok()?;
        // A loop is listed under the vertex itself, and an item that cannot be taken as `None`.
        let link = |cells: &[u32]| {
            let orbit = orbits[cells[0] as usize];
            let (other, far) = orbit.ends().find(|&(end, _)| end != index).unwrap_or((index, 0));
            let fits = orbit.ends().all(|(end, times)| u64::from(times) <= rooms[end as usize]);
            let link = Link { near: cells.len() as u64, far: far.into(), size: orbit.size.into() };
            (other, fits.then_some(link))
        };
        let mut links: Vec<_> = line.items.chunk_by(u32::eq).map(link).collect();
        links.sort_unstable();
        let mut vertex = Vertex {
            degrees: degrees[index as usize].clone(),
            is_watched: line.is_watched,
            loops: bundles.index(&[]),
            edges: Vec::new(),
        };
        let mut bundle = Bundle::new();
        for parallel in links.chunk_by(|a, b| a.0 == b.0) {
            let (other, kinds) = (parallel[0].0, parallel.chunk_by(PartialEq::eq));
            bundle.clear();
            bundle.extend(kinds.filter_map(|kind| Some((kind[0].1?, kind.len() as i64))));
            if other == index {
                vertex.loops = bundles.index(&bundle);
                // No other line could dominate these cells.
                if line.is_watched {
                    vertex.degrees = vertex.degrees.intersection(&Numbers::at_least(1));
                }
            } else if !bundle.is_empty() || (line.is_watched && lines[other as usize].is_watched) {
                vertex.edges.push((other, bundles.index(&bundle)));
            }
        }
        vertices.push(vertex);
    }
    Some(bundles.of(vertices))
}
