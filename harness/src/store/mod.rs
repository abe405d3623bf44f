//! All that is kept on disk only to save work: builds, bundles, answers and borrowed problems.
//!
//! An *entry* is a file or a folder on a [`Shelf`], named by a [`Fingerprint`] of what it is made from. Asking for
//! an entry dates it, and when the store is over its limit, those that were unused for longest go.
//!
//! Every harness holds a shared lock from the first entry that it asks for until it ends. Trimming needs that
//! lock alone, so nothing is removed under a harness that runs. What the user is handed, such as the file to
//! upload, is on no shelf and is never trimmed.

mod fingerprint;
mod memo;
mod trim;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use serde_core::Serialize;
use serde_core::de::DeserializeOwned;

use crate::disk;
use crate::model::ByteSize;
pub use fingerprint::Fingerprint;
pub use memo::{Kept, Memo};

const LIMIT: ByteSize = ByteSize::mb(1024);
/// Trimming looks at every file, so most commands do without it.
const TRIMMED_EVERY: Duration = Duration::from_secs(60 * 60);
/// Its date is that of the last trimming.
const LOCK: &str = "store.lock";

/// A kind of entry.
#[derive(Clone, Copy)]
pub enum Shelf {
    /// What references printed for cases.
    Answers,
    Builds,
    Bundles,
    /// Which solutions the archives have.
    Collections,
    /// What a problem's programs gave in its checks, and the inputs that showed most.
    Hunts,
    /// The inputs that a problem with no example is judged on.
    MadeCases,
    /// What Cargo built of a package.
    Packages,
    /// Precompiled headers.
    Precompiled,
    /// Whether builds with checks can start on this machine.
    Probes,
    /// What was borrowed from archives and READMEs.
    Problems,
    /// What was learned from the disagreement of witnesses.
    Promises,
    /// Sources of the harness's own.
    Support,
    /// The times that limits were measured from.
    TimeLimits,
    /// What was learned from validators.
    Validators,
    /// The case that `watch` tries first.
    Watch,
    /// Which of a problem's witnesses were last dismissed.
    Witnesses,
}

impl Shelf {
    const ALL: [Self; 16] = [
        Self::Answers,
        Self::Builds,
        Self::Bundles,
        Self::Collections,
        Self::Hunts,
        Self::MadeCases,
        Self::Packages,
        Self::Precompiled,
        Self::Probes,
        Self::Problems,
        Self::Promises,
        Self::Support,
        Self::TimeLimits,
        Self::Validators,
        Self::Watch,
        Self::Witnesses,
    ];

    fn folder_name(self) -> &'static str {
        match self {
            Self::Answers => "answers",
            Self::Builds => "build",
            Self::Bundles => "bundles",
            Self::Collections => "collections",
            Self::Hunts => "hunts",
            Self::MadeCases => "made-cases",
            Self::Promises => "promises",
            Self::Witnesses => "witnesses",
            Self::Packages => "packages",
            Self::Precompiled => "precompiled",
            Self::Probes => "probes",
            Self::Problems => "problems",
            Self::Support => "support",
            Self::TimeLimits => "time-limits",
            Self::Validators => "validators",
            Self::Watch => "watch",
        }
    }
}

#[derive(Clone)]
pub struct Store {
    folder: PathBuf,
    /// `None` where the lock cannot be made.
    lock: Arc<OnceLock<Option<File>>>,
}

impl Store {
    /// Nothing is read or made until an entry is asked for.
    pub fn at(folder: PathBuf) -> Self {
        Self {
            folder,
            lock: Arc::default(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn shelf(&self, shelf: Shelf) -> PathBuf {
        self.folder.join(shelf.folder_name())
    }

    /// Where an entry is, or is to be made. It stays for as long as this store or a clone of it does.
    pub fn entry(&self, shelf: Shelf, key: &Fingerprint) -> PathBuf {
        self.named_entry(shelf, &key.finish())
    }

    /// The same for an entry whose path users read.
    pub fn named_entry(&self, shelf: Shelf, name: &str) -> PathBuf {
        self.lock.get_or_init(|| self.enter().ok());
        let path = self.shelf(shelf).join(name);
        // One that is still to be made gets its date then.
        let _ = set_date(&path, SystemTime::now());
        path
    }

    /// Trims the store if that is due and nobody is using it, and takes the shared lock.
    fn enter(&self) -> io::Result<File> {
        fs::create_dir_all(&self.folder)?;
        let mut options = File::options();
        options.read(true).write(true).create(true).truncate(false);
        let lock = options.open(self.folder.join(LOCK))?;
        let since_trimmed = lock.metadata()?.modified()?.elapsed();
        let is_due = !since_trimmed.is_ok_and(|it| it < TRIMMED_EVERY);
        if is_due && lock.try_lock().is_ok() {
            trim::to_size(&self.folder, LIMIT);
            let _ = lock.set_modified(SystemTime::now());
            lock.unlock()?;
        }
        lock.lock_shared()?;
        Ok(lock)
    }
}

/// Of a file or a folder.
fn set_date(path: &Path, date: SystemTime) -> io::Result<()> {
    let mut options = File::options();
    options.read(true);
    #[cfg(windows)]
    {
        use std::os::windows::fs::OpenOptionsExt;
        const WRITE_ATTRIBUTES: u32 = 0x100;
        const MAY_BE_A_FOLDER: u32 = 0x0200_0000;
        options
            .access_mode(WRITE_ATTRIBUTES)
            .custom_flags(MAY_BE_A_FOLDER);
    }
    options.open(path)?.set_modified(date)
}

pub fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    disk::replace(path, &serde_json::to_vec(value)?)
}

/// `None` for a file that is missing or damaged, which only means that the work is done again.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// The harness's folder in the user's cache, which all workspaces share.
pub fn users_folder() -> PathBuf {
    let variable = |name| {
        std::env::var_os(name)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    let cache = if let Some(cache) = variable("XDG_CACHE_HOME") {
        cache
    } else if cfg!(windows)
        && let Some(cache) = variable("LOCALAPPDATA")
    {
        cache
    } else {
        match std::env::home_dir() {
            Some(home) if cfg!(target_os = "macos") => home.join("Library/Caches"),
            Some(home) => home.join(".cache"),
            None => std::env::temp_dir(),
        }
    };
    cache.join("harness")
}
