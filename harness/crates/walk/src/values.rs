//! The store for a column. A grid has millions of cells, so values that fit a byte take only one.

use std::borrow::Cow;
use std::ops::Range;

/// One of the two lists stays empty.
#[derive(Default)]
pub struct Values {
    small: bool,
    bytes: Vec<u8>,
    wide: Vec<i64>,
}

#[derive(Clone, Copy)]
pub struct Slice<'a> {
    bytes: &'a [u8],
    wide: &'a [i64],
}

impl Values {
    pub fn new(small: bool) -> Values {
        Values {
            small,
            ..Values::default()
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.bytes.len() + self.wide.len()
    }

    #[inline]
    pub fn push(&mut self, value: i64) {
        if self.small {
            self.bytes.push(value as u8)
        } else {
            self.wide.push(value)
        }
    }

    #[inline]
    pub fn extend(&mut self, values: impl Iterator<Item = i64>) {
        if self.small {
            self.bytes.extend(values.map(|value| value as u8))
        } else {
            self.wide.extend(values)
        }
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
        self.wide.truncate(length);
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Slice<'_> {
        if self.small {
            Slice {
                bytes: &self.bytes[range],
                wide: &[],
            }
        } else {
            Slice {
                bytes: &[],
                wide: &self.wide[range],
            }
        }
    }
}

impl<'a> Slice<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.bytes.len() + self.wide.len()
    }

    #[inline]
    pub fn iter(self) -> impl DoubleEndedIterator<Item = i64> {
        self.bytes
            .iter()
            .map(|&byte| byte.into())
            .chain(self.wide.iter().copied())
    }

    #[inline]
    pub fn get(self, position: usize) -> Option<i64> {
        match self.bytes.get(position) {
            Some(&byte) => Some(byte.into()),
            None => self.wide.get(position).copied(),
        }
    }

    pub fn widened(self) -> Cow<'a, [i64]> {
        if self.bytes.is_empty() {
            self.wide.into()
        } else {
            self.iter().collect()
        }
    }

    /// Folds the values into 128 bits, to stand for a string of any length.
    pub fn fingerprint(self, seed: u128) -> u128 {
        let mut hash = mix(seed, self.len() as i64);
        for bytes in self.bytes.chunks(8) {
            hash = mix(
                hash,
                bytes
                    .iter()
                    .fold(0, |word, &byte| word << 8 | i64::from(byte)),
            );
        }
        self.wide.iter().fold(hash, |hash, &value| mix(hash, value))
    }
}

/// Adds a value to a fingerprint.
#[inline]
pub fn mix(hash: u128, value: i64) -> u128 {
    let mixed =
        (hash ^ u128::from(value as u64)).wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
    (mixed ^ (mixed >> 67)).wrapping_add(0x9e37_79b9_7f4a_7c15)
}
