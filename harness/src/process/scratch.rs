//! A temporary folder that does not outlive its owner for long, even one that was killed.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::{Context, FileError, Result};

/// The owner holds a lock on a file beside the folder. The system frees the lock however the owner ends,
/// so the next scratch folder can tell which others to remove.
pub struct Scratch {
    path: PathBuf,
    folders: AtomicUsize,
    _lock: File,
}

impl Scratch {
    pub fn new(parent: &Path) -> Result<Self> {
        let cannot = || FileError::CannotWrite(parent.display().to_string());
        fs::create_dir_all(parent).with_context(cannot)?;
        for entry in fs::read_dir(parent).with_context(cannot)?.flatten() {
            let path = entry.path();
            if path
                .extension()
                .is_some_and(|extension| extension == "lock")
                && let Ok(lock) = File::options().write(true).open(&path)
                && lock.try_lock().is_ok()
            {
                remove(&path.with_extension(""));
            }
        }
        let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
        let path = parent.join(format!("{}-{}", std::process::id(), now.subsec_nanos()));
        let lock = File::create(path.with_extension("lock")).with_context(cannot)?;
        // Where locks do not work, nothing is swept either.
        let _ = lock.lock();
        fs::create_dir_all(&path).with_context(cannot)?;
        Ok(Self {
            path,
            folders: AtomicUsize::new(0),
            _lock: lock,
        })
    }

    /// A new, empty folder inside.
    pub fn folder(&self) -> Result<PathBuf> {
        let path = self
            .path
            .join(self.folders.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path)
            .with_context(|| FileError::CannotCreate(path.display().to_string()))?;
        Ok(path)
    }
}

fn remove(folder: &Path) {
    if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
        let _ = fs::remove_file(folder.with_extension("lock"));
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        remove(&self.path);
    }
}
