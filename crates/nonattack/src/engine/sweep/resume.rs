//! A sweep that saves a layer now and then, and starts from the saved one.
//!
//! A layer is kept under the digest of its transitions, its window and its modulus, so no other sweep can
//! take it for its own. That digest is a stored format, as are [the bytes](super::saved).

use std::hash::Hasher;
use std::io::{self, Read, Write};

use twox_hash::XxHash64;

use super::fold::step;
use super::graph::{Block, Layer};
use super::layer::{Span, Window};
use super::saved::{self, Saved, Shape};
use super::transitions::Transitions;
use super::values::{Spares, Values};
use crate::arith::modular::Modular;
use crate::checkpoint::shelf::Shelf;
use crate::error::Result;
use crate::run::Run;
use crate::run::clock::Instant;

/// The sweep goes on for at least this many times as long as it took to save.
const WORK_FOR_EACH_SAVE: u32 = 20;

/// The last layer. `start` is the first.
pub fn sweep(
    start: Layer<Values>,
    transitions: &Transitions,
    modulus: Option<Modular>,
    shelf: &Shelf,
    run: Run,
) -> Result<Layer<Values>> {
    let (work, mut layer, end) =
        (digest(transitions, start.window, modulus), start, transitions.steps.len());
    let saved =
        shelf.get(work).and_then(|mut file| read(&mut file, transitions, layer.window).ok());
    if let Some((position, blocks)) = saved {
        (layer.position, layer.blocks) = (position, blocks);
        run.advance(position as f64 / end as f64)?;
    }
    let (mut spares, mut due, mut is_long) =
        (Spares::default(), Instant::now() + shelf.interval, false);
    while layer.position < end && !layer.blocks.is_empty() {
        step(&mut layer, &mut spares, transitions, end, modulus, run)?;
        let now = Instant::now();
        // The last layer is saved too, for a unit that has more sweeps to do.
        if now >= due || (is_long && layer.position == end) {
            shelf.put(work, |file| write(&layer, file))?;
            (due, is_long) =
                (Instant::now() + shelf.interval.max(now.elapsed() * WORK_FOR_EACH_SAVE), true);
        }
    }
    Ok(layer)
}

fn digest(transitions: &Transitions, window: Window, modulus: Option<Modular>) -> u64 {
    let window = match window {
        Window::Total => [0, 0, 0],
        Window::UpTo(limit) => [1, 0, limit],
        Window::Top(sizes) => [2, sizes, 0],
        Window::Bottom { sizes, limit } => [3, sizes, limit],
    };
    let mut hasher = XxHash64::with_seed(modulus.map_or(0, Modular::modulus));
    window
        .into_iter()
        .chain(transitions.spelling())
        .for_each(|word| hasher.write(&word.to_le_bytes()));
    hasher.finish()
}

fn write(layer: &Layer<Values>, file: &mut dyn Write) -> io::Result<()> {
    fn save(Block { keys, spans, payload }: &Block<Values>) -> Saved<'_> {
        let (limbs, bits, counts) = payload.parts();
        let spans = spans.iter().map(|span| [span.low, span.high]).collect();
        Saved { limbs, bits, keys: keys.into(), spans, counts: counts.into() }
    }
    saved::write(layer.position, layer.blocks.iter().map(save), file)
}

/// The position and the blocks of a saved layer of this sweep.
fn read(
    file: &mut impl Read,
    transitions: &Transitions,
    window: Window,
) -> io::Result<(usize, Vec<Block<Values>>)> {
    let shape = Shape {
        steps: transitions.steps.len(),
        words: transitions.words,
        has_spans: window != Window::Total,
    };
    let block = |Saved { limbs, bits, keys, spans, counts }: Saved| {
        let spans: Vec<Span> = spans.into_iter().map(|[low, high]| Span { low, high }).collect();
        let payload = Values::from_parts(limbs, bits, &spans, counts.into());
        Block { keys: keys.into(), spans, payload }
    };
    saved::read(file, shape)
        .map(|(position, blocks)| (position, blocks.into_iter().map(block).collect()))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::Duration;

    use super::super::fold::sweep_to;
    use super::*;
    use crate::problem::Problem;
    use crate::random_cases::{for_seeds, model_of, pick, random_problem};
    use crate::run::Monitor;

    fn shelf(directory: &tempfile::TempDir) -> Shelf {
        Shelf::new(directory.path().into(), ["0123456789abcdef"; 2])
    }

    /// Sizes that do not occur may be listed or not.
    fn counts(last: Layer<Values>) -> Vec<dashu_int::UBig> {
        (0..=20).map(|size| last.result().get(size)).collect()
    }

    #[test]
    fn a_sweep_goes_on_from_any_saved_layer_and_ignores_a_damaged_one() {
        let monitor = Monitor::unlimited(2);
        for_seeds(60, |random| {
            let (model, run) = (model_of(&random_problem(random, 20)), monitor.run());
            let transitions = Transitions::within(&model, run).unwrap();
            let window = pick(random, &[Window::Total, Window::UpTo(5), Window::Top(2)]);
            let modulus = pick(random, &[None, Some(Modular::new(7))]);
            let start = || Layer::start(&transitions, window, Values::one(modulus));
            let up_to = |end| sweep_to(start(), &transitions, end, modulus, run).unwrap();
            let (directory, expected) = (tempfile::tempdir().unwrap(), counts(up_to(model.len())));
            let (shelf, saved) = (shelf(&directory), up_to(random.usize(..=model.len())));
            shelf.put(digest(&transitions, window, modulus), |file| write(&saved, file)).unwrap();

            // From no state at all, only the saved layer can lead to the answer.
            let mut barren = start();
            barren.blocks.clear();
            assert_eq!(
                counts(sweep(barren, &transitions, modulus, &shelf, run).unwrap()),
                expected
            );

            let path = fs::read_dir(directory.path()).unwrap().next().unwrap().unwrap().path();
            let mut bytes = fs::read(&path).unwrap();
            let place = random.usize(..bytes.len());
            bytes[place] ^= 1;
            fs::write(path, bytes).unwrap();
            assert_eq!(
                counts(sweep(start(), &transitions, modulus, &shelf, run).unwrap()),
                expected
            );
        });
    }

    /// The digests pin the stored format: the name of the work, and the bytes of a layer.
    #[test]
    fn layers_are_saved_on_the_way_under_a_name_that_stays() {
        let monitor = Monitor::unlimited(1);
        let model = model_of(&Problem::new("horse".parse().unwrap(), "5".parse().unwrap()));
        let transitions = Transitions::within(&model, monitor.run()).unwrap();
        let (directory, window) = (tempfile::tempdir().unwrap(), Window::UpTo(9));
        let (mut shelf, work) = (shelf(&directory), digest(&transitions, window, None));
        shelf.interval = Duration::ZERO;
        let start = Layer::start(&transitions, window, Values::one(None));
        sweep(start, &transitions, None, &shelf, monitor.run()).unwrap();
        let mut bytes = Vec::new();
        shelf.get(work).unwrap().read_to_end(&mut bytes).unwrap();
        assert_eq!(read(&mut &bytes[..], &transitions, window).unwrap().0, model.len());
        assert_eq!(
            (work, XxHash64::oneshot(0, &bytes)),
            (13964693529890317118, 8152426212025322553)
        );
        shelf.clear();
        assert!(shelf.get(work).is_none());
    }
}
