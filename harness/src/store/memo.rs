//! Many small results in one entry of the store, since a file for each would cost as much as making it again.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Fingerprint;
use crate::disk;
use crate::model::ByteSize;

const LARGEST_FILE: usize = 16 << 20;

/// It keeps nothing until it is opened.
#[derive(Default)]
pub struct Memo(Mutex<Option<Opened>>);

#[derive(Clone)]
pub struct Kept {
    pub bytes: Arc<[u8]>,
    /// The CPU time that it took to make.
    pub cost: Duration,
}

#[derive(Default)]
struct Opened {
    file: PathBuf,
    /// What was asked for or made since the file was opened. It has the first claim on the room.
    used: HashMap<String, Kept>,
    unused: HashMap<String, Kept>,
    room_taken: usize,
    has_changed: bool,
}

impl Memo {
    pub const LARGEST_RESULT: ByteSize = ByteSize::mb(4);

    /// A file that is missing or damaged only means that the work is done again.
    pub fn open(&self, file: PathBuf) {
        let bytes = std::fs::read(&file).unwrap_or_default();
        let mut rest = bytes.as_slice();
        let unused = std::iter::from_fn(|| read_record(&mut rest)).collect();
        *self.lock() = Some(Opened {
            file,
            unused,
            ..Opened::default()
        });
    }

    pub fn is_open(&self) -> bool {
        self.lock().is_some()
    }

    pub fn get(&self, key: &Fingerprint) -> Option<Kept> {
        let (key, mut opened) = (key.finish(), self.lock());
        let opened = opened.as_mut()?;
        if let Some(kept) = opened.unused.remove(&key) {
            opened.add(key.clone(), kept);
        }
        opened.used.get(&key).cloned()
    }

    pub fn put(&self, key: &Fingerprint, bytes: &[u8], cost: Duration) {
        if let Some(opened) = self
            .lock()
            .as_mut()
            .filter(|_| bytes.len() as u64 <= Self::LARGEST_RESULT.0)
        {
            let (key, bytes) = (key.finish(), bytes.into());
            opened.unused.remove(&key);
            opened.has_changed |= opened.add(key, Kept { bytes, cost });
        }
    }

    /// Nothing fails if the file cannot be written.
    pub fn close(&self) {
        let Some(mut opened) = self.lock().take().filter(|it| it.has_changed) else {
            return;
        };
        for (key, kept) in std::mem::take(&mut opened.unused) {
            opened.add(key, kept);
        }
        let mut bytes = Vec::with_capacity(opened.room_taken);
        for (key, kept) in &opened.used {
            let heading = format!("{key} {} {}\n", kept.cost.as_micros(), kept.bytes.len());
            bytes.extend_from_slice(heading.as_bytes());
            bytes.extend_from_slice(&kept.bytes);
        }
        let _ = disk::replace(&opened.file, &bytes);
    }

    fn lock(&self) -> MutexGuard<'_, Option<Opened>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Opened {
    /// Whether there was room.
    fn add(&mut self, key: String, kept: Kept) -> bool {
        /// A heading is shorter. Charging this much bounds the number of results, and so the time to read them.
        const LEAST_ROOM: usize = 1000;
        let room = self.room_taken + kept.bytes.len() + LEAST_ROOM;
        if room <= LARGEST_FILE {
            self.room_taken = room;
            self.used.insert(key, kept);
        }
        room <= LARGEST_FILE
    }
}

/// A line with the key, the cost in microseconds and the length, and then that many bytes.
fn read_record(rest: &mut &[u8]) -> Option<(String, Kept)> {
    let (heading, after) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
    let mut words = str::from_utf8(heading).ok()?.split_ascii_whitespace();
    let (key, cost, length) = (words.next()?, words.next()?, words.next()?);
    let (bytes, after) = after.split_at_checked(length.parse().ok()?)?;
    *rest = after;
    let kept = Kept {
        bytes: bytes.into(),
        cost: Duration::from_micros(cost.parse::<u32>().ok()?.into()),
    };
    Some((key.to_owned(), kept))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(number: usize) -> Fingerprint {
        Fingerprint::default().text(number.to_string())
    }

    #[test]
    fn a_file_that_is_cut_anywhere_gives_whole_results_or_none() {
        let folder = tempfile::tempdir().unwrap();
        let (memo, file) = (Memo::default(), folder.path().join("memo"));
        let results: [&[u8]; 3] = [b"", b"1 2\n3\n", b"\xff\n"];
        memo.put(&key(0), b"not yet open", Duration::ZERO);
        memo.open(file.clone());
        assert!(memo.get(&key(0)).is_none());
        for (number, bytes) in results.iter().enumerate() {
            memo.put(&key(number), bytes, Duration::from_millis(7));
        }
        memo.close();
        let whole = std::fs::read(&file).unwrap();
        for length in 0..=whole.len() {
            std::fs::write(&file, &whole[..length]).unwrap();
            memo.open(file.clone());
            for (number, bytes) in results.iter().enumerate() {
                match memo.get(&key(number)) {
                    Some(kept) => assert_eq!((&*kept.bytes, kept.cost.as_millis()), (*bytes, 7)),
                    None => assert!(length < whole.len()),
                }
            }
        }
    }

    #[test]
    fn when_it_is_full_what_was_not_asked_for_goes() {
        let folder = tempfile::tempdir().unwrap();
        let (memo, file) = (Memo::default(), folder.path().join("memo"));
        let large = vec![0; Memo::LARGEST_RESULT.0 as usize];
        for numbers in [[0, 1, 2], [1, 3, 4]] {
            memo.open(file.clone());
            for number in numbers
                .into_iter()
                .filter(|&it| memo.get(&key(it)).is_none())
            {
                memo.put(&key(number), &large, Duration::ZERO);
            }
            memo.close();
        }
        memo.open(file);
        let kept = Vec::from_iter((0..5).filter(|&it| memo.get(&key(it)).is_some()));
        assert_eq!(kept, [1, 3, 4]);
    }
}
