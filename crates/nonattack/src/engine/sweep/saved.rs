//! The bytes of a saved layer. This is a stored format.
//!
//! It is 64-bit words, lowest byte first: the position, the number of blocks, and for each block its limbs,
//! its bits, and three lists, each after its length: the keys, the spans, and the counts.

use std::borrow::Cow;
use std::io::{self, Read, Write};

/// One block.
#[derive(Debug, PartialEq)]
pub struct Saved<'a> {
    pub limbs: usize,
    pub bits: usize,
    pub keys: Cow<'a, [u64]>,
    /// The least and the greatest size of each state.
    pub spans: Vec<[u32; 2]>,
    pub counts: Cow<'a, [u64]>,
}

/// What all the layers of one sweep have in common.
#[derive(Clone, Copy)]
pub struct Shape {
    pub steps: usize,
    /// The length of a key.
    pub words: usize,
    pub has_spans: bool,
}

impl Saved<'_> {
    fn fits(&self, shape: Shape) -> bool {
        let states = self.keys.len() / shape.words;
        let sizes = |&[low, high]: &[u32; 2]| (u128::from(high) + 1).saturating_sub(low.into());
        let counts =
            if shape.has_spans { self.spans.iter().map(sizes).sum() } else { states as u128 };
        self.keys.len() == states * shape.words
            && self.spans.len() == if shape.has_spans { states } else { 0 }
            && self.limbs > 0
            && self.bits / 64 <= self.limbs
            && counts.checked_mul(self.limbs as u128) == Some(self.counts.len() as u128)
    }
}

pub fn write<'a>(
    position: usize,
    blocks: impl ExactSizeIterator<Item = Saved<'a>>,
    file: &mut dyn Write,
) -> io::Result<()> {
    let mut put = |words: &[u64]| {
        file.write_all(
            &Vec::from_iter(words.iter().map(|word| word.to_le_bytes())).into_flattened(),
        )
    };
    put(&[position as u64, blocks.len() as u64])?;
    for Saved { limbs, bits, keys, spans, counts } in blocks {
        let spans = spans.iter().map(|&[low, high]| u64::from(high) << 32 | u64::from(low));
        put(&[limbs as u64, bits as u64])?;
        for list in [keys, spans.collect(), counts] {
            put(&[list.len() as u64])?;
            put(&list)?;
        }
    }
    Ok(())
}

/// The position and the blocks, unless they do not have this shape.
pub fn read(file: &mut impl Read, shape: Shape) -> io::Result<(usize, Vec<Saved<'static>>)> {
    let (position, mut blocks) = (number(file)?, Vec::new());
    for _ in 0..number(file)? {
        let (limbs, bits, keys) = (number(file)?, number(file)?, list(file)?.into());
        let spans =
            list(file)?.into_iter().map(|word| [word as u32, (word >> 32) as u32]).collect();
        blocks.push(Saved { limbs, bits, keys, spans, counts: list(file)?.into() });
    }
    let fits = position <= shape.steps && blocks.iter().all(|block| block.fits(shape));
    if fits { Ok((position, blocks)) } else { Err(io::ErrorKind::InvalidData.into()) }
}

fn words(file: &mut impl Read, count: usize) -> io::Result<Vec<u64>> {
    let mut bytes = Vec::new();
    file.take((count as u64).saturating_mul(8)).read_to_end(&mut bytes)?;
    let words: Vec<u64> =
        bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
    if words.len() == count { Ok(words) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

fn number(file: &mut impl Read) -> io::Result<usize> {
    words(file, 1)?[0].try_into().map_err(io::Error::other)
}

fn list(file: &mut impl Read) -> io::Result<Vec<u64>> {
    number(file).and_then(|length| words(file, length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_of_another_shape_is_not_read() {
        let (keys, counts) = ([7, 8].as_slice().into(), [1, 2, 3, 4, 5, 6].as_slice().into());
        let block = Saved { limbs: 2, bits: 51, keys, spans: vec![[0, 1], [3, 3]], counts };
        let (shape, mut bytes) = (Shape { steps: 9, words: 1, has_spans: true }, Vec::new());
        write(9, [block].into_iter(), &mut bytes).unwrap();
        assert_eq!(read(&mut &bytes[..], shape).unwrap().1[0].spans, [[0, 1], [3, 3]]);
        for other in [
            Shape { steps: 8, ..shape },
            Shape { words: 2, ..shape },
            Shape { has_spans: false, ..shape },
        ] {
            assert!(read(&mut &bytes[..], other).is_err());
        }
        for limbs in [0, 1, 3] {
            bytes[16] = limbs;
            assert!(read(&mut &bytes[..], shape).is_err());
        }
    }
}
