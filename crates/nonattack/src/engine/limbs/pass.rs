//! A row of the board as two passes over the matrix, one for each side.

use std::collections::BTreeMap;

use super::layout::{Half, Layout, Plane, Shape};
use super::side::{Band, Line};
use crate::engine::matrix::{LANES, Matrix, Orders, Reading, Stage, Strip, Term};
use crate::error::Result;
use crate::run::Run;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// Counts each class once for each of its fillings that this line allows, with their pieces.
    Weigh(Line),
    /// Weighs, if there is a line, and then sums the states that each state of the next row allows.
    Step(Option<Line>),
}

impl Action {
    fn stage(self, shape: &Shape) -> &Stage {
        match self {
            Self::Weigh(_) => &shape.copy,
            Self::Step(_) => &shape.step,
        }
    }

    fn line(self) -> Option<Line> {
        match self {
            Self::Weigh(line) => Some(line),
            Self::Step(line) => line,
        }
    }
}

pub struct Passes<'a> {
    layout: &'a Layout,
    /// No larger size is kept. `None` for a total, in which pieces are not counted.
    largest: Option<usize>,
    /// The last action, with the readings of each side and shape.
    last: Option<(Action, [Vec<Vec<Reading>>; 2])>,
}

impl<'a> Passes<'a> {
    pub fn new(layout: &'a Layout, largest: Option<usize>) -> Self {
        Self { layout, largest, last: None }
    }

    pub fn apply(&mut self, action: Action, matrix: &mut Matrix, run: Run) -> Result<()> {
        let readings = match self.last.take() {
            Some((last, readings)) if last == action => readings,
            _ => [0, 1].map(|side| {
                self.layout.halves[side]
                    .shapes
                    .iter()
                    .map(|shape| self.readings(side, shape, action))
                    .collect()
            }),
        };
        for (side, readings) in readings.iter().enumerate() {
            self.pass(side, action, readings, matrix, run.part(0.5))?;
        }
        self.last = Some((action, readings));
        Ok(())
    }

    /// How the rows of a strip are weighed into a program's slots. The cuts are weighed with the first side.
    fn readings(&self, side: usize, shape: &Shape, action: Action) -> Vec<Reading> {
        let Half { side: own, .. } = &self.layout.halves[side];
        let cuts = if side == 0 { self.layout.cuts } else { 0 };
        let mut grouped: BTreeMap<(usize, usize), Vec<Term>> = BTreeMap::new();
        for &(row, slot) in &action.stage(shape).program.loads {
            let (part, lane) = (row as usize / LANES, row as usize % LANES);
            let (plane, band) = shape.parts[part];
            let mut sizes: Vec<usize> = vec![0];
            if let Some(line) = action.line() {
                let fillings = own.bands[band].classes[lane]
                    .members
                    .iter()
                    .map(|member| member | plane.pieces & cuts);
                let allowed = fillings.filter(|&filling| line.allows(filling, own.cells | cuts));
                sizes = allowed
                    .map(|filling| self.largest.map_or(0, |_| filling.count_ones() as usize))
                    .collect();
            }
            if sizes.is_empty() {
                grouped.entry((part, 0)).or_default().push(Term {
                    lane: lane as u8,
                    is_first: true,
                    times: 0,
                    slot,
                });
            }
            // The members are in order of size, and so are the readings.
            for (index, alike) in sizes.chunk_by(usize::eq).enumerate() {
                let term = Term {
                    lane: lane as u8,
                    is_first: index == 0,
                    times: alike.len() as u32,
                    slot,
                };
                grouped.entry((part, alike[0])).or_default().push(term);
            }
        }
        grouped.into_iter().map(|((part, pieces), terms)| Reading { part, pieces, terms }).collect()
    }

    fn pass(
        &self,
        side: usize,
        action: Action,
        readings: &[Vec<Reading>],
        matrix: &mut Matrix,
        run: Run,
    ) -> Result<()> {
        let halves = &self.layout.halves;
        let fewest =
            halves.each_ref().map(|half| Vec::from_iter(half.side.bands.iter().map(Band::fewest)));
        let orders = |strip: &Strip| {
            // The pieces of a state that are yet to be weighed leave less room for the others.
            let room = |&(plane, band): &(Plane, usize)| {
                let own = fewest[side][band] + plane.pieces.count_ones() as usize;
                let pending = match action {
                    Action::Weigh(_) => 0,
                    Action::Step(None) if side == 0 => own,
                    Action::Step(_) => own + fewest[1 - side][strip.band],
                };
                self.largest.map_or(usize::MAX, |largest| largest.saturating_sub(pending))
            };
            let shape = &halves[side].shapes[strip.shape];
            Orders {
                stage: action.stage(shape),
                readings: &readings[strip.shape],
                largest: shape.parts.iter().map(room).collect(),
            }
        };
        matrix.pass(&halves[side].strips, orders, run)
    }
}
