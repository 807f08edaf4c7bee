//! Keys of states: bit sets of any length, stored end to end, and a table that numbers them.
//!
//! The const parameter `W` is the length in words where it is short, so that loops unroll, or else 0.

#[inline(always)]
pub fn get(key: &[u64], bit: u32) -> bool {
    key[bit as usize / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
pub fn set(key: &mut [u64], bit: u32) {
    key[bit as usize / 64] |= 1 << (bit % 64);
}

#[inline(always)]
pub fn length<const W: usize>(words: usize) -> usize {
    if W == 0 { words } else { W }
}

/// Key `index` of a list.
#[inline(always)]
pub fn nth<const W: usize>(keys: &[u64], words: usize, index: usize) -> &[u64] {
    let words = length::<W>(words);
    &keys[index * words..][..words]
}

/// Evaluates an expression with the const `$W` set for this length.
macro_rules! with_length {
    ($words:expr, |$W:ident| $body:expr) => {
        $crate::method::sweep::keys::with_length!($words, $W, $body, 1 2 3)
    };
    ($words:expr, $W:ident, $body:expr, $($short:literal)*) => {
        match $words {
            $($short => {
                const $W: usize = $short;
                $body
            })*
            _ => {
                const $W: usize = 0;
                $body
            }
        }
    };
}
pub(crate) use with_length;

/// Its high bits are the well mixed ones.
#[inline(always)]
pub fn hash(seed: u64, words: impl Iterator<Item = u64>) -> u64 {
    words.fold(seed, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    })
}

const VACANT: u32 = u32::MAX;

/// Numbers distinct keys in order of first appearance.
#[derive(Default)]
pub struct KeyTable {
    words: usize,
    keys: Vec<u64>,
    len: usize,
    numbers: Vec<u32>,
    shift: u32,
}

impl KeyTable {
    /// Empties the table, and makes room for `capacity` keys.
    pub fn reset(&mut self, words: usize, capacity: usize) {
        let size = (2 * capacity + 2).next_power_of_two();
        self.numbers.clear();
        self.numbers.resize(size, VACANT);
        self.keys.resize(self.keys.len().max((capacity + 1) * words), 0);
        (self.words, self.len, self.shift) = (words, 0, 64 - size.ilog2());
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn keys(&self) -> &[u64] {
        &self.keys[..self.len * self.words]
    }

    /// The key's number. Whether it is new cannot be predicted, so that takes no branch: the key is
    /// written as if it were, and a vacant place then compares equal.
    #[inline(always)]
    pub fn number<const W: usize>(&mut self, key: impl Iterator<Item = u64>) -> u32 {
        let words = length::<W>(self.words);
        self.keys[self.len * words..][..words]
            .iter_mut()
            .zip(key)
            .for_each(|(to, word)| *to = word);
        let key = nth::<W>(&self.keys, words, self.len);
        let mut place = (hash(0, key.iter().copied()) >> self.shift) as usize;
        loop {
            let number = self.numbers[place].min(self.len as u32);
            if nth::<W>(&self.keys, words, number as usize)
                .iter()
                .zip(key)
                .fold(0, |d, (a, b)| d | (a ^ b))
                == 0
            {
                self.numbers[place] = number;
                self.len += usize::from(number as usize == self.len);
                return number;
            }
            place = (place + 1) & (self.numbers.len() - 1);
        }
    }
}
