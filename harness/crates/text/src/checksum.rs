//! A hash of bytes.

use twox_hash::XxHash3_128;

/// XXH3 of 128 bits, which is stored and so may never change. The library's code is generic, and would be compiled
/// unoptimised into a crate that called it directly.
#[derive(Clone, Default)]
pub struct Checksum(XxHash3_128);

impl Checksum {
    pub fn of(bytes: &[u8]) -> u128 {
        let mut checksum = Self::default();
        checksum.write(bytes);
        checksum.finish()
    }

    #[inline(never)]
    pub fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    #[inline(never)]
    pub fn finish(&self) -> u128 {
        self.0.finish_128()
    }
}
