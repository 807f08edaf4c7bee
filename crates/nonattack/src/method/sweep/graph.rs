//! The layered graph of states that a rule unfolds into, one segment at a time.
//!
//! A layer's states are sorted into buckets by the slots that the segment leaves alone. No two
//! buckets can reach the same state, so each makes one block of the next layer by itself, on any
//! thread and within the cache. What is carried along the edges is the caller's business.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::keys::{KeyTable, hash, length, nth, with_length};
use super::rule::Rule;
use super::segment::{Choice, Memo, Segment};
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
    pub fn len(self) -> usize {
        (self.high - self.low) as usize + 1
    }
}

/// Where a state is in its layer.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub block: u32,
    pub index: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Edge {
    /// An index into the sources.
    pub source: u32,
    /// A state of the new block.
    pub target: u32,
    pub choice: Choice,
}

/// All that leads into one new block. A source's edges are adjacent, in lexicographic order.
pub struct Arrivals<'a> {
    pub sources: &'a [Place],
    pub edges: &'a [Edge],
    pub states: usize,
    /// Of the sources and of the new states. Both are empty for a total.
    pub source_spans: &'a [Span],
    pub spans: &'a [Span],
}

/// What a block carries.
pub trait Payload: Send + Sync {
    fn bytes(&self) -> usize;
}

pub struct Block<P> {
    keys: Vec<u64>,
    pub spans: Vec<Span>,
    pub payload: P,
}

pub struct Layer<P> {
    /// How many steps of the rule lie behind it.
    pub position: usize,
    pub blocks: Vec<Block<P>>,
    words: usize,
    window: Window,
}

/// Part of a layer, sorted by bucket. A record is a key, a place and, but for a total, a span.
struct Sorted {
    records: Vec<u64>,
    starts: Vec<u32>,
}

#[derive(Default)]
struct Scratch {
    memo: Memo,
    table: KeyTable,
    keys: Vec<u64>,
    sources: Vec<Place>,
    source_spans: Vec<Span>,
    edges: Vec<Edge>,
}

fn pack(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl<P: Payload> Block<P> {
    fn bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.spans[..]) + self.payload.bytes()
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
    pub fn next(
        &self,
        rule: &Rule,
        end: usize,
        run: Run,
        carry: impl Fn(&Arrivals) -> P + Sync,
    ) -> Result<Self> {
        let (states, bytes) = (self.states(), self.blocks.iter().map(Block::bytes).sum::<usize>());
        let segment = Segment::choose(rule, self.position, end, &self.sample(), states);
        // A block, with its edges and its payload, should fit the second-level cache.
        let buckets = ((states * (200 + 32 * self.words) + bytes) / 300_000).max(1);
        let run = run.sized(if buckets < 4 { 0.0 } else { 1.0 });
        let used = AtomicUsize::new(bytes + states * 8 * self.record_length::<0>());
        run.reserve(used.load(Relaxed))?;

        let shares = self.blocks.chunks(self.blocks.len().div_ceil(run.threads() * 2).max(1));
        let shares = shares
            .scan(0, |first, share| Some((std::mem::replace(first, *first + share.len()), share)));
        let sorted = run.map(shares, Vec::new, |of_state, (first, share)| {
            Ok(with_length!(self.words, |W| self
                .sort::<W>(first, share, &segment, buckets, of_state)))
        })?;
        let mut blocks = run.map(0..buckets, Scratch::default, |scratch, bucket| {
            with_length!(self.words, |W| self.expand::<W>(&sorted, bucket, &segment, scratch));
            let Scratch { table, sources, source_spans, edges, .. } = &*scratch;
            let spans = self.spans(source_spans, edges, table.len());
            let payload = carry(&Arrivals {
                sources,
                edges,
                states: table.len(),
                source_spans,
                spans: &spans,
            });
            let block = Block { keys: table.keys().to_vec(), spans, payload };
            run.reserve(
                used.fetch_add(block.bytes(), Relaxed)
                    + block.bytes()
                    + edges.len() * (24 + 8 * self.words),
            )?;
            run.check().map(|()| block)
        })?;
        blocks.retain(|block| !block.keys.is_empty());
        run.advance(segment.steps.len() as f64 / rule.steps.len() as f64)?;
        Ok(Self { position: self.position + segment.steps.len(), blocks, ..*self })
    }

    fn record_length<const W: usize>(&self) -> usize {
        length::<W>(self.words) + 1 + usize::from(self.window != Window::Total)
    }

    /// A counting sort, so that a bucket's states keep their order however the layer is shared out.
    fn sort<const W: usize>(
        &self,
        first: usize,
        share: &[Block<P>],
        segment: &Segment,
        buckets: usize,
        of_state: &mut Vec<u32>,
    ) -> Sorted {
        let (words, record) = (length::<W>(self.words), self.record_length::<W>());
        let stable = &segment.stable[..words];
        let mut starts = vec![0u32; buckets + 2];
        of_state.clear();
        for block in share {
            of_state.extend(block.keys.chunks_exact(words).map(|key| {
                let hash = hash(
                    0x5851_F42D_4C95_7F2D,
                    key.iter().zip(stable).map(|(word, stable)| word & stable),
                );
                (((hash >> 32) * buckets as u64) >> 32) as u32
            }));
        }
        of_state.iter().for_each(|&bucket| starts[bucket as usize + 2] += 1);
        (1..starts.len()).for_each(|bucket| starts[bucket] += starts[bucket - 1]);
        let mut records = vec![0; of_state.len() * record];
        let mut of_state = of_state.iter();
        for (number, block) in (first as u32..).zip(share) {
            for ((index, key), &bucket) in
                (0..).zip(block.keys.chunks_exact(words)).zip(&mut of_state)
            {
                let next = &mut starts[bucket as usize + 1];
                let to = &mut records[*next as usize * record..][..record];
                *next += 1;
                to[..words].copy_from_slice(key);
                to[words] = pack(number, index);
                if let Some(span) = block.spans.get(index as usize) {
                    to[words + 1] = pack(span.high, span.low);
                }
            }
        }
        Sorted { records, starts }
    }

    /// Finds a bucket's edges, and numbers the states that they reach.
    fn expand<const W: usize>(
        &self,
        sorted: &[Sorted],
        bucket: usize,
        segment: &Segment,
        scratch: &mut Scratch,
    ) {
        let (words, record, limit) =
            (length::<W>(self.words), self.record_length::<W>(), self.window.limit());
        let Scratch { memo, table, keys, sources, source_spans, edges } = scratch;
        let parts = sorted.iter().map(|s| {
            &s.records[s.starts[bucket] as usize * record..s.starts[bucket + 1] as usize * record]
        });
        let reads = &segment.reads[..words];
        memo.prepare(words, parts.clone().map(|part| part.len() / record).sum());
        keys.clear();
        sources.clear();
        source_spans.clear();
        edges.clear();
        for part in parts {
            for record in part.chunks_exact(record) {
                let (key, source) = (&record[..words], sources.len() as u32);
                let span = record
                    .get(words + 1)
                    .map(|&span| Span { low: span as u32, high: (span >> 32) as u32 });
                let room = limit - span.map_or(0, |span| span.low);
                let ways = memo.look_up::<W>(segment, key);
                // For now an edge's target is its way through the segment.
                let ways =
                    ways.clone().zip(&memo.ways.choices[ways.start as usize..ways.end as usize]);
                let edges_on = ways.map(|(target, &choice)| Edge { source, target, choice });
                if room >= segment.weight {
                    edges.extend(edges_on);
                } else {
                    edges.extend(edges_on.filter(|edge| u32::from(edge.choice.weight) <= room));
                }
                keys.extend(key.iter().zip(reads).map(|(word, read)| word & !read));
                sources.push(Place {
                    block: (record[words] >> 32) as u32,
                    index: record[words] as u32,
                });
                source_spans.extend(span);
            }
        }
        table.reset(words, edges.len());
        for edge in edges {
            let (kept, raised) = (
                nth::<W>(keys, words, edge.source as usize),
                nth::<W>(&memo.ways.keys, words, edge.target as usize),
            );
            edge.target =
                table.number::<W>(kept.iter().zip(raised).map(|(kept, raised)| kept | raised));
        }
    }

    fn spans(&self, source_spans: &[Span], edges: &[Edge], states: usize) -> Vec<Span> {
        if self.window == Window::Total {
            return Vec::new();
        }
        let mut spans = vec![Span { low: u32::MAX, high: 0 }; states];
        for edge in edges {
            let (from, to, weight) = (
                source_spans[edge.source as usize],
                &mut spans[edge.target as usize],
                u32::from(edge.choice.weight),
            );
            *to =
                Span { low: to.low.min(from.low + weight), high: to.high.max(from.high + weight) };
        }
        for span in &mut spans {
            span.high = span.high.min(self.window.limit());
            if let Window::Top(top) = self.window {
                span.low = span.low.max(span.high.saturating_sub(top - 1));
            }
        }
        spans
    }
}
