//! Keeping what a solution reads and prints, to be shown.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::disk;
use crate::model::{ByteSize, Result};
use crate::text::names::Root;

/// How much of an input or an output is kept for any failure.
pub const EXCERPT: usize = 2048;
/// How much of each stream a recorded case shows.
pub const SHOWN_WHOLE: ByteSize = ByteSize(64 << 10);
/// Of a longer standard error, the file has the two ends.
pub const RECORDED_STDERR: usize = 16 << 20;

/// Passes an output on, and keeps its start.
pub struct KeepingStart<'a> {
    pub output: &'a mut dyn Read,
    pub start: Vec<u8>,
}

impl Read for KeepingStart<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.output.read(buffer)?;
        let kept = count.min(EXCERPT - self.start.len());
        self.start.extend_from_slice(&buffer[..kept]);
        Ok(count)
    }
}

impl KeepingStart<'_> {
    /// For when the reader has stopped, which may be early.
    pub fn finish(mut self) -> io::Result<Vec<u8>> {
        let missing = EXCERPT - self.start.len();
        self.output
            .take(missing as u64)
            .read_to_end(&mut self.start)?;
        Ok(self.start)
    }
}

/// All the streams of one run.
#[derive(Clone, Debug)]
pub struct Recording {
    pub input: Stream,
    pub answer: Option<Stream>,
    /// An interactive solution has a dialogue in its place.
    pub output: Option<Stream>,
    pub stderr: Stream,
}

#[derive(Clone, Debug)]
pub struct Stream {
    /// It has all.
    pub file: String,
    pub size: ByteSize,
    /// Up to [`SHOWN_WHOLE`].
    pub start: Vec<u8>,
}

impl Stream {
    pub fn of(path: &Path, root: &Root) -> Result<Self> {
        let (file, mut start) = (File::open(path)?, Vec::new());
        let size = ByteSize(file.metadata()?.len());
        file.take(SHOWN_WHOLE.0).read_to_end(&mut start)?;
        Ok(Self {
            file: root.name(path),
            size,
            start,
        })
    }

    /// Of a file that is about to go.
    pub fn copied(from: &Path, to: &Path, root: &Root) -> Result<Self> {
        to.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::copy(from, to)?;
        Self::of(to, root)
    }

    pub fn written(bytes: &[u8], to: &Path, root: &Root) -> Result<Self> {
        disk::replace(to, bytes)?;
        Self::of(to, root)
    }
}
