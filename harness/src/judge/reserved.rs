//! Memory as a judge on Windows counts it: from when it is reserved, whether it is ever touched or not.
//!
//! This is for C and C++ on Linux. Arrays of a fixed size are read from the executable, and the system is told to
//! refuse any other memory beyond the limit.

use std::fs;

use crate::model::ByteSize;
use crate::process::Job;

/// What the loader and the C library reserve here, and would not there.
const SLACK: u64 = 8 << 20;

/// The size of all that is loaded of an executable, if it is of 64-bit ELF.
pub fn static_size(job: &Job) -> Option<ByteSize> {
    const LOADED: u64 = 1;
    let file = fs::read(&job.program).ok()?;
    let number = |at: u64, length: usize| {
        let bytes = file.get(usize::try_from(at).ok()?..)?.get(..length)?;
        Some(
            bytes
                .iter()
                .rfold(0, |sum, &byte| sum << 8 | u64::from(byte)),
        )
    };
    // The stack of a thread is reserved here, and only promised there.
    let has_threads = memchr::memmem::find(&file, b"_M_start_thread").is_some();
    if !cfg!(target_os = "linux") || !file.starts_with(b"\x7fELF\x02\x01") || has_threads {
        return None;
    }
    let (table, entry_size, entries) = (number(32, 8)?, number(54, 2)?, number(56, 2)?);
    let mut size = 0u64;
    for entry in (0..entries).map(|index| table.saturating_add(index * entry_size)) {
        if number(entry, 4)? == LOADED {
            size = size.saturating_add(number(entry + 40, 8)?);
        }
    }
    Some(ByteSize(size))
}

/// There is no such limit if its arrays alone break it, since it could not start.
pub fn limit(job: &mut Job, static_size: ByteSize) {
    if static_size <= job.limits.memory {
        job.most_reserved = Some(ByteSize(job.limits.memory.0 + SLACK));
    }
}
