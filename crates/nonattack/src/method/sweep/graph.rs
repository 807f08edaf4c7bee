//! The layered graph of states that a rule unfolds into, one segment at a time.
//!
//! A layer's states are sorted into buckets by the slots that the segment leaves alone. No two
//! buckets can reach the same state, so each makes one block of the next layer by itself, on any
//! thread and within the cache. What is carried along the edges is the caller's business.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bucket::{Bucket, Format, sort};
use super::keys::with_length;
use super::rule::Rule;
use super::segment::{Choice, Segment};
use crate::arith::simd::vectorized;
use crate::error::Result;
use crate::method::counts::Sizes;
use crate::run::Run;

/// Which sizes of the past a state keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    /// Sizes are not told apart.
    Total,
    /// A state that needs more pieces than this is dropped.
    UpTo(u32),
    /// The largest sizes, this many.
    Top(u32),
}

impl Window {
    /// What serves these sizes when `fixed` pieces stand outside the sweep.
    pub fn new(sizes: Sizes, fixed: u64) -> Self {
        let clamp = |size: u64| size.min(1 << 30) as u32;
        match sizes {
            Sizes::Total => Self::Total,
            Sizes::Range { high, .. } => Self::UpTo(clamp(high.saturating_sub(fixed))),
            Sizes::Top(top) => Self::Top(clamp(top)),
        }
    }

    pub fn limit(self) -> u32 {
        if let Self::UpTo(limit) = self { limit } else { u32::MAX }
    }
}

/// The least and greatest size that a state keeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    const EMPTY: Self = Self { low: 1 << 31, high: 0 };

    pub fn len(self) -> usize {
        (self.high + 1).saturating_sub(self.low) as usize
    }
}

/// Where a state is in its layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub block: u32,
    pub index: u32,
}

/// All that leads into one new block. A source's edges are adjacent, in lexicographic order.
pub struct Arrivals<'a> {
    pub sources: &'a [Place],
    /// For each edge: an index into the sources, an index into the choices, and a new state.
    /// A total may leave the choices out.
    pub origins: &'a [u32],
    pub ways: &'a [u32],
    pub targets: &'a [u32],
    pub choices: &'a [Choice],
    pub states: usize,
    /// Of the sources and of the new states. Both are empty for a total.
    pub source_spans: &'a [Span],
    pub spans: &'a [Span],
}

impl Arrivals<'_> {
    /// Each edge's source, target and choice.
    #[inline(always)]
    pub fn each(&self) -> impl Iterator<Item = (usize, usize, Choice)> {
        let edges = self.origins.iter().zip(self.targets).zip(self.ways);
        edges.map(|((&source, &target), &way)| {
            (source as usize, target as usize, self.choices[way as usize])
        })
    }

    /// The spans of the new states.
    pub fn reach(&self, window: Window) -> Vec<Span> {
        if window == Window::Total {
            return Vec::new();
        }
        let mut spans = vec![Span::EMPTY; self.states];
        for (source, target, choice) in self.each() {
            let (from, to, weight) =
                (self.source_spans[source], &mut spans[target], u32::from(choice.weight));
            if from.low <= from.high {
                *to = Span {
                    low: to.low.min(from.low + weight),
                    high: to.high.max(from.high + weight),
                };
            }
        }
        for span in &mut spans {
            span.high = span.high.min(window.limit());
            if let Window::Top(top) = window {
                span.low = span.low.max(span.high.saturating_sub(top - 1));
            }
        }
        spans
    }
}

/// What a block carries.
pub trait Payload: Send + Sync {
    fn bytes(&self) -> usize;
}

impl Payload for () {
    fn bytes(&self) -> usize {
        0
    }
}

impl<P: Payload, Q: Payload> Payload for (P, Q) {
    fn bytes(&self) -> usize {
        self.0.bytes() + self.1.bytes()
    }
}

pub struct Block<P> {
    pub keys: Vec<u64>,
    pub spans: Vec<Span>,
    pub payload: P,
}

pub struct Layer<P> {
    /// How many steps of the rule lie behind it.
    pub position: usize,
    pub blocks: Vec<Block<P>>,
    words: usize,
    pub window: Window,
}

impl<P: Payload> Block<P> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.spans[..]) + self.payload.bytes()
    }
}

impl<P, Q> Layer<(P, Q)> {
    /// Takes the second part out of each block's payload.
    pub fn unzip(self) -> (Layer<P>, Vec<Q>) {
        let Self { position, blocks, words, window } = self;
        let split = |Block { keys, spans, payload: (payload, other) }| {
            (Block { keys, spans, payload }, other)
        };
        let (blocks, others) = blocks.into_iter().map(split).unzip();
        (Layer { position, blocks, words, window }, others)
    }
}

impl<P: Payload> Layer<P> {
    /// The one state before the first step.
    pub fn start(rule: &Rule, window: Window, payload: P) -> Self {
        let spans = vec![Span::default(); usize::from(window != Window::Total)];
        Self {
            position: 0,
            blocks: vec![Block { keys: vec![0; rule.words], spans, payload }],
            words: rule.words,
            window,
        }
    }

    pub fn states(&self) -> usize {
        self.blocks.iter().map(|block| block.keys.len()).sum::<usize>() / self.words
    }

    pub fn states_in(&self, block: &Block<P>) -> usize {
        block.keys.len() / self.words
    }

    /// The same states, carrying something else.
    pub fn carrying<Q>(&self, payload: impl Fn() -> Q) -> Layer<Q> {
        let block = |block: &Block<P>| Block {
            keys: block.keys.clone(),
            spans: block.spans.clone(),
            payload: payload(),
        };
        Layer {
            position: self.position,
            blocks: self.blocks.iter().map(block).collect(),
            words: self.words,
            window: self.window,
        }
    }

    /// Keys from all over the layer.
    fn sample(&self) -> Vec<u64> {
        let stride = self.states() / 24 + 1;
        self.blocks
            .iter()
            .flat_map(|block| block.keys.chunks_exact(self.words))
            .step_by(stride)
            .flatten()
            .copied()
            .collect()
    }

    /// The layer one segment further on, but not past `end`. `carry` makes each block's payload.
    pub fn next<Q: Payload>(
        &self,
        rule: &Rule,
        end: usize,
        run: Run,
        carry: impl Fn(&Arrivals) -> Q + Sync,
    ) -> Result<Layer<Q>> {
        let (states, bytes) = (self.states(), self.blocks.iter().map(Block::bytes).sum::<usize>());
        let segment = Segment::choose(rule, self.position, end, &self.sample(), states);
        // A block, with its edges and its payload, should fit the second-level cache.
        let buckets = ((states * (250 + 50 * self.words) + 2 * bytes) / 450_000).max(1);
        let run = run.sized(if buckets < 4 { 0.0 } else { 1.0 });
        let format = Format { words: self.words, has_spans: self.window != Window::Total };
        let used = AtomicUsize::new(bytes + states * 8 * format.length::<0>());
        run.reserve(used.load(Relaxed))?;

        let keys: Vec<_> =
            self.blocks.iter().map(|block| (&block.keys[..], &block.spans[..])).collect();
        let sorted = sort(format, &keys, &segment.stable, buckets, run)?;
        let mut blocks = run.map(0..buckets, Bucket::default, |bucket, index| {
            with_length!(self.words, |W| vectorized!(run.isa, |_simd| {
                bucket.fill::<W>(format, &sorted, index, &segment.reads);
                bucket.expand::<W>(&segment, self.window.limit());
            }));
            let spans = bucket.arrivals().reach(self.window);
            let payload = carry(&Arrivals { spans: &spans, ..bucket.arrivals() });
            let block = Block { keys: bucket.keys().to_vec(), spans, payload };
            run.reserve(used.fetch_add(block.bytes(), Relaxed) + block.bytes() + bucket.bytes())?;
            run.check().map(|()| block)
        })?;
        blocks.retain(|block| !block.keys.is_empty());
        run.advance(segment.steps.len() as f64 / rule.steps.len() as f64)?;
        Ok(Layer {
            position: self.position + segment.steps.len(),
            blocks,
            words: self.words,
            window: self.window,
        })
    }
}
