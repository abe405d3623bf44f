//! A size, as people read it.

use std::fmt;

/// A number of bytes. As on the judge, a MB is 2^20 of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ByteSize(pub u64);

impl ByteSize {
    pub const fn mb(count: u64) -> Self {
        Self(count << 20)
    }

    pub fn in_mb(self) -> f64 {
        self.0 as f64 / f64::from(1 << 20)
    }
}

impl fmt::Display for ByteSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (shift, unit) = match self.0 {
            0..1024 => (0, "B"),
            1024..0x10_0000 => (10, "KB"),
            0x10_0000..0x1_0000_0000 => (20, "MB"),
            _ => (30, "GB"),
        };
        let tenths = (self.0 as f64 / f64::from(1 << shift) * 10.0).round();
        f.pad(&format!("{} {unit}", tenths / 10.0))
    }
}
