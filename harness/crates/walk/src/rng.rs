//! SplitMix64. It is spelt out here, in integers only, so that a seed means the same input for ever.

pub struct Rng(u64);

/// A row of a table for `Rng::weighted`.
pub struct Odds<T> {
    weight: usize,
    item: T,
}

pub const fn odds<T>(weight: usize, item: T) -> Odds<T> {
    Odds { weight, item }
}

impl Rng {
    /// Different `stream`s of one seed are unrelated.
    pub fn new(seed: u64, stream: u64) -> Rng {
        Rng(Rng(Rng(seed).bits() ^ stream).bits())
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// From 0 to `most`, both included.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        scale(self.bits(), most)
    }

    /// The same, with each number of binary digits as likely as any other.
    pub fn magnitude(&mut self, most: u64) -> u64 {
        let bits = self.up_to((u64::BITS - most.leading_zeros()).into());
        let Some(below) = bits.checked_sub(1) else {
            return 0;
        };
        let least = 1 << below;
        least + self.up_to((most - least).min(least - 1))
    }

    #[inline]
    pub fn one_in(&mut self, chances: u64) -> bool {
        self.up_to(chances.saturating_sub(1)) == 0
    }

    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        self.up_to(length.saturating_sub(1) as u64) as usize
    }

    /// `items` must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.index(items.len())]
    }

    /// `table` must not be empty.
    pub fn weighted<T: Copy>(&mut self, table: &[Odds<T>]) -> T {
        let mut left = self.index(table.iter().map(|row| row.weight).sum());
        let mut at = 0;
        while left >= table[at].weight {
            left -= table[at].weight;
            at += 1;
        }
        table[at].item
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }

    /// `count` different numbers from 0 to `most`, ascending; `None` if there are not that many.
    pub fn sample(&mut self, count: usize, most: u64) -> Option<Vec<u64>> {
        let slack = most.checked_sub((count as u64).saturating_sub(1))?;
        let mut numbers: Vec<u64> = (0..count).map(|_| self.up_to(slack)).collect();
        numbers.sort_unstable();
        numbers
            .iter_mut()
            .zip(0..)
            .for_each(|(number, rank)| *number += rank);
        Some(numbers)
    }
}

/// The number from 0 to `most` that lies `fraction` / 2^64 of the way.
#[inline]
pub fn scale(fraction: u64, most: u64) -> u64 {
    ((u128::from(fraction) * (u128::from(most) + 1)) >> 64) as u64
}
