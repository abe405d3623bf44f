//! Writing files so that a full disk or a second harness never leaves half of one.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use harness_system::patiently;

use crate::model::{ByteSize, Context, FileError, Result};

/// Makes a file that is not there yet, with its folders. After a failure there is none.
pub fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = File::create_new(path)?;
    let written = file.write_all(content);
    drop(file);
    if written.is_err() {
        let _ = fs::remove_file(path);
    }
    written
}

/// Makes or replaces a file in one step. After a failure the old one stands.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let draft = draft_in(path.parent().unwrap_or(path));
    // Only a harness that was killed can have left one.
    let _ = fs::remove_file(&draft);
    create(&draft, content)?;
    let renamed = patiently(|| fs::rename(&draft, path));
    if renamed.is_err() {
        let _ = fs::remove_file(&draft);
    }
    renamed
}

fn draft_in(folder: &Path) -> PathBuf {
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    folder.join(format!(".harness-{}-{number}.tmp", std::process::id()))
}

/// Fails if the folder's disk cannot take this much more.
pub fn require_room(folder: &Path, room: ByteSize) -> Result<()> {
    let draft = draft_in(folder);
    let written = create(&draft, &vec![0; room.0 as usize]);
    let _ = fs::remove_file(draft);
    let is_full = |kind| matches!(kind, ErrorKind::StorageFull | ErrorKind::QuotaExceeded);
    match written {
        Err(error) if is_full(error.kind()) => {
            Err(error).context(FileError::CannotWrite(folder.display().to_string()))
        }
        _ => Ok(()),
    }
}

/// The user named a file for output that the harness did not write.
#[derive(Debug)]
pub struct NotOurs(pub String);

/// A path that the user named for output. One slip of a flag makes it a solution or a case.
pub struct Destination {
    /// As it was typed.
    name: String,
    /// Past any links.
    path: PathBuf,
    /// A terminal, a pipe or a device, where nothing can be lost.
    is_stream: bool,
}

impl Destination {
    /// Refuses a file that is there, unless `is_ours` knows it for earlier output.
    pub fn claim(typed: &Path, is_ours: impl FnOnce(&Path) -> bool) -> Result<Self> {
        let name = typed.display().to_string();
        let is_standard_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd"]
            .iter()
            .any(|it| typed.starts_with(it));
        let is_special = typed
            .metadata()
            .is_ok_and(|it| !it.is_file() && !it.is_dir());
        let is_stream = is_standard_stream || is_special;
        let path = if is_stream {
            typed.to_owned()
        } else {
            past_links(typed)
        };
        if !is_stream && path.symlink_metadata().is_ok() && !(path.is_file() && is_ours(&path)) {
            return Err(NotOurs(name).into());
        }
        Ok(Self {
            name,
            path,
            is_stream,
        })
    }

    /// Removes the earlier output.
    pub fn clear(&self) {
        if !self.is_stream {
            let _ = fs::remove_file(&self.path);
        }
    }

    pub fn write(&self, content: &[u8]) -> Result<()> {
        let written = if self.is_stream {
            let stream = File::options().append(true).open(&self.path);
            stream.and_then(|mut it| it.write_all(content))
        } else {
            replace(&self.path, content)
        };
        written.with_context(|| FileError::CannotWrite(self.name.clone()))
    }
}

/// Unlike a canonical path, it need not exist.
fn past_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), next);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}
