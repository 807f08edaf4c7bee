//! The classes of both sides in bands, and the programs that run on them.
//!
//! The left side's pass comes first. It writes each sum to the plane of the threats to the right side
//! that its new class no longer tells. The right side's pass then gathers the planes into the first.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::engine::leaps::side::{Cells, Class, Layer, Side};
use crate::engine::matrix::{Frame, LANES, Matrix, Orders, Place, Reading, Stage, Strip, Term};
use crate::engine::program::{Compiler, Program};
use crate::error::{Error, Result};
use crate::run::Run;

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Writing the programs, for each band.
const BAND_SECONDS: f64 = 5e-5;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Adds a row.
    Step,
    /// Sums, for each class, the states that can stand face to face with it.
    Face,
}

/// The classes of a side, each with its witness. `None` fills up a band.
struct Bands {
    rows: Vec<Option<(Class, Cells)>>,
    /// For each band, its threats to the other side.
    touches: Vec<Cells>,
}

impl Bands {
    /// The empty class comes first. Classes that are alike near the cut are close, so that the states
    /// which cannot occur fill whole tiles.
    fn new(side: &Side, is_left: bool) -> Self {
        let classes = side.classes(side.leaper.depth, usize::MAX).expect("there is no limit");
        let mut groups: BTreeMap<Cells, Vec<(Class, Cells)>> = BTreeMap::new();
        for (class, pasts) in classes {
            groups.entry(class & !side.cells()).or_default().push((class, pasts.witness));
        }
        let mut bands = Self { rows: Vec::new(), touches: Vec::new() };
        for (touches, mut group) in groups {
            group.sort_by_cached_key(|&(class, witness)| {
                let bits = by_columns(side, witness);
                (if is_left { bits.reverse_bits() } else { bits }, class)
            });
            bands.rows.extend(group.into_iter().map(Some));
            bands.rows.resize(bands.rows.len().next_multiple_of(LANES), None);
            bands.touches.resize(bands.rows.len() / LANES, touches);
        }
        bands
    }

    fn len(&self) -> usize {
        self.touches.len()
    }

    fn each(&self) -> impl Iterator<Item = (usize, Class)> {
        self.rows.iter().enumerate().filter_map(|(index, row)| Some((index, (*row)?.0)))
    }
}

/// A side's share of these cells, column by column, the first column highest.
fn by_columns(side: &Side, cells: Cells) -> u64 {
    let (width, depth) = (side.leaper.width, side.leaper.depth);
    let places =
        side.columns.clone().flat_map(|column| (0..depth).map(move |row| row * width + column));
    places.fold(0, |bits, place| bits << 1 | (cells >> place & 1) as u64)
}

/// The threats to the right side that tell the planes of a step apart, and those of a facing.
pub fn planes(left: &Side, classes: impl Iterator<Item = Class>) -> [Vec<Cells>; 2] {
    let (leaper, own) = (left.leaper, left.cells());
    let touches: BTreeSet<Cells> = classes.map(|class| class & !own).collect();
    // A step's planes also hold the threats along the new row.
    let nearest = leaper.block(&(left.columns.end..leaper.width), 1);
    let mut stepping: BTreeSet<Cells> = touches.iter().map(|cells| cells & nearest).collect();
    for column in left.columns.clone() {
        let along = leaper.attacks_from(column) & nearest;
        stepping.extend(stepping.clone().into_iter().map(|cells| cells | along));
    }
    [Vec::from_iter(stepping), Vec::from_iter(touches)]
}

/// A stage with its readings.
type Routine = (Stage, Vec<Reading>);

pub struct Layout {
    pub frame: Frame,
    strips: [Vec<Strip>; 2],
    /// For each action, a routine for each shape of the left side's strips, and then the right side's one.
    routines: Vec<Routine>,
}

impl Layout {
    pub fn new(sides: &[Side; 2], run: Run) -> Result<Self> {
        let bands = [LEFT, RIGHT].map(|side| Bands::new(&sides[side], side == LEFT));
        let [step_planes, face_planes] = planes(&sides[LEFT], bands[LEFT].each().map(|row| row.1));
        let planes = step_planes.len().max(face_planes.len());
        let [left, right] = bands.each_ref().map(Bands::len);
        // The left side's programs differ by what the right side's band threatens.
        let mut shapes = bands[RIGHT].touches.clone();
        shapes.dedup();

        let strip = |band: usize, shape: usize, places: Vec<usize>| Strip {
            band,
            shape,
            of_part: (0..places.len()).collect(),
            places,
        };
        let down = |band: usize| {
            let shape = shapes.partition_point(|&shape| shape < bands[RIGHT].touches[band]);
            strip(band, shape, (0..planes * left).map(|part| part * right + band).collect())
        };
        let along = |band: usize| {
            let of_plane = |plane: usize| (plane * left + band) * right;
            let places = (0..planes).flat_map(|plane| of_plane(plane)..of_plane(plane) + right);
            strip(band, shapes.len(), places.collect())
        };
        let strips = [(0..right).map(down).collect(), (0..left).map(along).collect()];

        let writer = Writer { sides, bands, step_planes, face_planes };
        let wanted = [Action::Step, Action::Face].into_iter().flat_map(|action| {
            let left = shapes.iter().map(move |&forbidden| (action, LEFT, forbidden));
            left.chain([(action, RIGHT, 0)])
        });
        let routines = run.sized((left + right) as f64 * BAND_SECONDS).map(
            wanted,
            || (),
            |(), (action, side, forbidden)| {
                run.check().map(|()| writer.routine(action, side, forbidden))
            },
        )?;
        let most_terms = routines.iter().map(|(stage, _)| stage.program.most_terms()).max();
        let most_terms = most_terms.unwrap_or(0).try_into().map_err(|_| {
            Error::too_big(
                "too big: the sums of this piece's rows outgrow a limb; try --method sweep",
            )
        })?;
        let place = |index: usize| Place { is_kept: index < left * right, has_twin: false };
        let frame = Frame::new((0..planes * left * right).map(place).collect(), most_terms);
        Ok(Self { frame, strips, routines })
    }

    pub fn apply(&self, action: Action, matrix: &mut Matrix, run: Run) -> Result<()> {
        let shapes = self.routines.len() / 2;
        let orders = |strip: &Strip| {
            let (stage, readings) = &self.routines[action as usize * shapes + strip.shape];
            Orders { stage, readings, largest: vec![0; stage.written.len()] }
        };
        self.strips.iter().try_for_each(|strips| matrix.pass(strips, orders, run.part(0.5)))
    }
}

/// Writes the programs. `forbidden` are the cells of a side that the other side's band threatens.
struct Writer<'a> {
    sides: &'a [Side<'a>; 2],
    bands: [Bands; 2],
    step_planes: Vec<Cells>,
    face_planes: Vec<Cells>,
}

impl Writer<'_> {
    fn routine(&self, action: Action, side: usize, forbidden: Cells) -> Routine {
        let program = match action {
            Action::Step => self.step(side, forbidden),
            Action::Face => self.face(side, forbidden),
        };
        let readings = readings(&program);
        let written = (0..program.outputs.len() / LANES).collect();
        (Stage { program, written }, readings)
    }

    /// The planes that a side's pass reads, and those that it writes.
    fn read_and_written(side: usize, planes: &[Cells]) -> [&[Cells]; 2] {
        if side == LEFT { [&[0], planes] } else { [planes, &[0]] }
    }

    /// The sweep of one side's row, done on the names of the counts.
    fn step(&self, side: usize, forbidden: Cells) -> Program {
        let (bands, own) = (&self.bands[side], &self.sides[side]);
        let ([read, written], length) =
            (Self::read_and_written(side, &self.step_planes), bands.rows.len());
        let mut compiler = Compiler::new(read.len() * length, written.len() * length);
        // The left side has already heeded the right side's threats to its part of the row.
        let heeded = own.leaper.block(&(0..own.columns.start), 1);
        let mut layer = Layer::default();
        for (plane, threats) in read.iter().enumerate() {
            for (row, class) in bands.each() {
                let state = (class | threats) & !heeded;
                let value = compiler.input(plane * length + row);
                layer
                    .entry(state)
                    .and_modify(|sum| *sum = compiler.add(*sum, value))
                    .or_insert(value);
            }
        }
        for column in own.columns.clone() {
            let may_take = forbidden & 1 << column == 0;
            layer = own.decide(&layer, column, may_take, |value| value, |a, b| compiler.add(a, b));
        }
        let rows: FxHashMap<Class, usize> = bands.each().map(|(row, class)| (class, row)).collect();
        for (state, value) in layer {
            let (class, threats) = own.ended(state);
            let plane = written.binary_search(&threats).expect("every plane is listed");
            compiler.set_output(plane * length + rows[&class], value);
        }
        compiler.finish()
    }

    /// A class is faced by the states that do not threaten its witness. A plane is told by a bit of its own.
    fn face(&self, side: usize, forbidden: Cells) -> Program {
        let (bands, own) = (&self.bands[side], &self.sides[side]);
        let [read, written] = Self::read_and_written(side, &self.face_planes);
        let shift = own.cells().count_ones();
        let input = |threats: Cells| {
            let passed_on = if side == LEFT { threats & !own.cells() } else { 0 };
            let plane = written.binary_search(&passed_on).expect("every plane is listed");
            by_columns(own, threats) | !(1 << plane) << shift
        };
        let inputs = read.iter().flat_map(|&plane| {
            bands.rows.iter().map(move |row| row.map(|(class, _)| input(class | plane)))
        });
        let outputs = (0..written.len()).flat_map(|plane| {
            bands.rows.iter().map(move |row| {
                let (_, witness) = row.filter(|(_, witness)| witness & forbidden == 0)?;
                Some(by_columns(own, witness) | 1 << plane << shift)
            })
        });
        Program::compile(&Vec::from_iter(inputs), &Vec::from_iter(outputs))
    }
}

fn readings(program: &Program) -> Vec<Reading> {
    let term = |&(row, slot): &(u32, u32)| Term {
        lane: (row as usize % LANES) as u8,
        is_first: true,
        times: 1,
        slot,
    };
    let part = |load: &(u32, u32)| load.0 as usize / LANES;
    let reading = |loads: &[(u32, u32)]| Reading {
        part: part(&loads[0]),
        pieces: 0,
        terms: loads.iter().map(term).collect(),
    };
    program.loads.chunk_by(|a, b| part(a) == part(b)).map(reading).collect()
}
