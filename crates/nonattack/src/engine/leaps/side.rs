//! Some columns of a row, swept cell by cell: their classes, and how one row's lead to the next's.
//!
//! A set of cells is a mask with one bit for each cell of a few rows, the nearest row lowest.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

pub type Cells = u128;

/// A leaper on rows of one width.
#[derive(Clone, Debug)]
pub struct Leaper {
    pub width: u32,
    /// The most rows that a leap crosses.
    pub depth: u32,
    /// For each column, the later cells that a piece there attacks.
    attacks: Vec<Cells>,
}

impl Leaper {
    /// `leaps` are rows down and columns right, and all lead to later cells. `None` if the masks are
    /// too short.
    pub fn new(leaps: &[(u32, i64)], width: u32) -> Option<Self> {
        let depth = leaps.iter().map(|leap| leap.0).max()?;
        if depth == 0 || (u64::from(depth) + 1) * u64::from(width) > Cells::BITS.into() {
            return None;
        }
        let attacks = |column: u32| {
            let target = |&(down, right): &(u32, i64)| {
                let column = u32::try_from(i64::from(column) + right).ok()?;
                (column < width).then(|| 1 << (down * width + column))
            };
            leaps.iter().filter_map(target).fold(0, |all, cell: Cells| all | cell)
        };
        Some(Self { width, depth, attacks: (0..width).map(attacks).collect() })
    }

    pub fn attacks_from(&self, column: u32) -> Cells {
        self.attacks[column as usize]
    }

    /// The cells of these columns, in the first `rows` rows.
    pub fn block(&self, columns: &Range<u32>, rows: u32) -> Cells {
        let row: Cells = (1 << columns.end) - (1 << columns.start);
        (0..rows).fold(0, |cells, index| cells | row << (index * self.width))
    }

    /// The same cells, seen in a mirror that turns left into right.
    pub fn mirror(&self, cells: Cells) -> Cells {
        let width = self.width;
        let turned = |row: Cells| (row << (Cells::BITS - width)).reverse_bits();
        (0..=self.depth)
            .fold(0, |image, row| image | turned(cells >> (row * width)) << (row * width))
    }
}

/// What the pieces of a side leave for the rest of the board: the cells ahead that they attack.
pub type Class = Cells;

/// The pasts of a class, in brief.
#[derive(Clone, Copy)]
pub struct Pasts {
    /// The last rows of one of them, the last row lowest. The same futures attack any other.
    pub witness: Cells,
    /// How many there are, for estimates.
    pub number: f64,
    pub most_pieces: u32,
}

pub type Layer<V> = FxHashMap<Class, V>;

pub struct Side<'a> {
    pub leaper: &'a Leaper,
    pub columns: Range<u32>,
}

impl Side<'_> {
    /// Leaves or takes one cell of the nearest row, in every state.
    pub fn decide<V: Copy>(
        &self,
        layer: &Layer<V>,
        column: u32,
        may_take: bool,
        taken: impl Fn(V) -> V,
        mut merge: impl FnMut(V, V) -> V,
    ) -> Layer<V> {
        let mut next = Layer::with_capacity_and_hasher(layer.len() * 3 / 2, Default::default());
        let mut add = |class: Class, value: V| match next.entry(class) {
            Entry::Vacant(entry) => drop(entry.insert(value)),
            Entry::Occupied(mut entry) => drop(entry.insert(merge(*entry.get(), value))),
        };
        for (&state, &value) in layer {
            add(state & !(1 << column), value);
            if may_take && state & 1 << column == 0 {
                add(state | self.leaper.attacks_from(column), taken(value));
            }
        }
        next
    }

    /// A state at the end of the side's row, as a class, and its threats to the rest of that row.
    pub fn ended(&self, state: Class) -> (Class, Cells) {
        let width = self.leaper.width;
        (state >> width, state % (1 << width))
    }

    /// The classes one row further on, or `None` if there would be more than about `most`.
    pub fn after_row(&self, classes: &Layer<Pasts>, most: usize) -> Option<Layer<Pasts>> {
        let merge = |a: Pasts, b: Pasts| Pasts {
            witness: a.witness.min(b.witness),
            number: a.number + b.number,
            most_pieces: a.most_pieces.max(b.most_pieces),
        };
        let gather = |states: &mut dyn Iterator<Item = (Class, Pasts)>| {
            let mut layer = Layer::default();
            for (class, pasts) in states {
                layer
                    .entry(class)
                    .and_modify(|known| *known = merge(*known, pasts))
                    .or_insert(pasts);
            }
            layer
        };
        /// Within a row, a side has up to this many states for each class.
        const SWELLING: usize = 3;
        let (width, remembered) = (self.leaper.width, self.cells());
        let mut layer = gather(&mut classes.iter().map(|(class, pasts)| {
            let witness = pasts.witness << width & remembered;
            (*class, Pasts { witness, ..*pasts })
        }));
        for column in self.columns.clone() {
            let taken = |pasts: Pasts| Pasts {
                witness: pasts.witness | 1 << column,
                most_pieces: pasts.most_pieces + 1,
                ..pasts
            };
            layer = self.decide(&layer, column, true, taken, merge);
            if layer.len() / SWELLING > most {
                return None;
            }
        }
        Some(gather(&mut layer.into_iter().map(|(state, pasts)| (self.ended(state).0, pasts))))
    }

    /// Every class, with its pasts of `rows` rows. There must be as many rows as the leaper is deep.
    pub fn classes(&self, rows: u32, most: usize) -> Option<Layer<Pasts>> {
        let empty = (0, Pasts { witness: 0, number: 1.0, most_pieces: 0 });
        (0..rows).try_fold(Layer::from_iter([empty]), |layer, _| self.after_row(&layer, most))
    }

    /// Its cells in the rows that a class can threaten.
    pub fn cells(&self) -> Cells {
        self.leaper.block(&self.columns, self.leaper.depth)
    }
}
