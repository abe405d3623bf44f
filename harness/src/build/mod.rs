//! From a source file to something that runs. What is rebuilt is decided by content, never by dates.

mod cargo;
mod command;
mod compile;
mod compiler;
pub mod errors;
mod home_input;
pub mod inputs;
mod packages;
mod precompiled;
mod probe;
mod program;
pub mod sites;
mod stage;
pub mod tools;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use harness_function::Driver;

use crate::disk;
use crate::model::{ByteSize, Diagnostic, Result};
use crate::process::Cancel;
use crate::process::scratch::Scratch;
use crate::store::{self, Fingerprint, Shelf, Store};
use crate::text::names::Root;
use crate::workspace::{Language, Workspace};
pub use cargo::Library;
pub use command::header_search;
pub use compiler::require_room;
use packages::{CargoPackage, Packages};
pub use probe::can_start;
pub use program::{Hosting, Program};
pub use stage::{as_uploaded, without_home_input};
use tools::Tools;

#[derive(Clone, Debug)]
pub struct BuildPlan {
    pub source: PathBuf,
    pub language: Language,
    pub flavour: Flavour,
    /// For a source that is a function, and not a whole program.
    pub driver: Option<Driver>,
    /// Compiled in a fraction of the time, to a slower program. For validators and generators, which are not timed.
    pub quick: bool,
    /// A stranger wrote it, so it runs confined.
    pub is_borrowed: bool,
    stack: ByteSize,
}

impl BuildPlan {
    pub fn new(source: PathBuf, language: Language, stack: ByteSize) -> Self {
        // Only Windows and macOS fix the stack in the binary. Elsewhere a new limit needs no new build.
        let stack = if cfg!(target_os = "linux") {
            ByteSize(0)
        } else {
            stack
        };
        Self {
            source,
            language,
            flavour: Flavour::Local,
            driver: None,
            quick: false,
            is_borrowed: false,
            stack,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flavour {
    /// Where it lies, with the headers, modules and library around it.
    #[default]
    Local,
    /// Alone in an empty folder, as the judge builds it.
    Upload,
    /// The same, with overflow checks or sanitizers.
    Checked,
    /// The same, made to write down what it runs and compares.
    Traced,
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// The source does not compile.
    Rejected(Diagnostic),
    /// A compiler or an interpreter is missing, which is no fault of the source.
    Unavailable(Diagnostic),
}

impl Failure {
    pub fn diagnostic(self) -> Diagnostic {
        let (Self::Rejected(message) | Self::Unavailable(message)) = self;
        message
    }
}

pub type Built<T = Program> = Result<T, Failure>;

/// A value that the first thread to want it makes, while the others wait.
type Shared<T> = Mutex<Option<T>>;

fn share<T: Clone>(shared: &Shared<T>, make: impl FnOnce() -> Result<T>) -> Result<T> {
    let mut slot = shared.lock().unwrap_or_else(PoisonError::into_inner);
    match &*slot {
        Some(value) => Ok(value.clone()),
        None => Ok(slot.insert(make()?).clone()),
    }
}

pub struct Builder {
    pub root: Root,
    pub state: PathBuf,
    pub store: Store,
    /// For what depends only on this machine, and serves every workspace.
    users_store: Store,
    users_scratch: OnceLock<Option<Scratch>>,
    pub scratch: Scratch,
    pub tools: Tools,
    pub cancel: Cancel,
    packages: Packages,
    /// By their manifests.
    libraries: Mutex<HashMap<PathBuf, Built<Arc<Library>>>>,
    built: Mutex<HashMap<String, Arc<Shared<Built>>>>,
}

impl Builder {
    pub fn new(workspace: &Workspace, cancel: &Cancel) -> Result<Self> {
        let state = workspace.state();
        Ok(Self {
            root: workspace.root.clone(),
            scratch: Scratch::new(&state.join("scratch"))?,
            state,
            store: workspace.store.clone(),
            users_store: Store::at(store::users_folder()),
            users_scratch: OnceLock::new(),
            tools: Tools::new(workspace.root.0.clone(), cancel),
            cancel: cancel.clone(),
            packages: Packages::of(workspace),
            libraries: Mutex::default(),
            built: Mutex::default(),
        })
    }

    /// Builds each plan at most once, whichever threads ask.
    pub fn build(&self, plan: &BuildPlan) -> Result<Built> {
        let key = format!("{plan:?}");
        let shared = Arc::clone(
            self.built
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .entry(key)
                .or_default(),
        );
        share(&shared, || compile::build(self, plan))
    }

    /// Writes a source of the harness's own where it can be built, if possible once for every workspace.
    pub fn support_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        // A build is cached by its command, so another text must have another path.
        let version = Fingerprint::default().text(text);
        let write_to = |store: &Store| -> Result<PathBuf> {
            let path = store.entry(Shelf::Support, &version).join(name);
            if !std::fs::read(&path).is_ok_and(|there| there == text.as_bytes()) {
                disk::replace(&path, text.as_bytes())?;
            }
            Ok(path)
        };
        write_to(&self.users_store).or_else(|_| write_to(&self.store))
    }

    /// Where a plan's build is kept, and a place to build it on the same drive.
    fn home_of(&self, plan: &BuildPlan) -> (&Store, &Scratch) {
        let scratch = || Scratch::new(&self.users_store.folder().join("scratch")).ok();
        if plan
            .source
            .starts_with(self.users_store.shelf(Shelf::Support))
            && let Some(scratch) = self.users_scratch.get_or_init(scratch)
        {
            return (&self.users_store, scratch);
        }
        (&self.store, &self.scratch)
    }

    /// The crates of a package, built by Cargo. It uses every core, so one package is built at a time.
    fn library(&self, package: &CargoPackage, rust: &Language) -> Result<Built<Arc<Library>>> {
        let mut libraries = self
            .libraries
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = libraries.get(&package.manifest) {
            return Ok(known.clone());
        }
        let library = cargo::library(self, package, rust)?.map(Arc::new);
        libraries.insert(package.manifest.clone(), library.clone());
        Ok(library)
    }

    /// The library, if this Rust source can be using it. A broken library stops only those that are.
    pub fn library_for(
        &self,
        path: &Path,
        source: &[u8],
        rust: &Language,
    ) -> Result<Built<Arc<Library>>> {
        let Some(package) = self.packages.for_source(path, source) else {
            return Ok(Ok(Arc::default()));
        };
        let mentions = |word: &str| memchr::memmem::find(source, word.as_bytes()).is_some();
        let has_other_files = mentions("mod ") || mentions("include!");
        Ok(match self.library(&package, rust)? {
            Ok(library)
                if has_other_files || library.externs.iter().any(|(name, _)| mentions(name)) =>
            {
                Ok(library)
            }
            Err(failure) if package.is_named_in(source) => Err(failure),
            _ => Ok(Arc::default()),
        })
    }
}

/// The files that the library of a Rust source was last built from.
pub fn library_files_of(source: &Path, workspace: &Workspace) -> Vec<PathBuf> {
    let text = crate::source::read(source).unwrap_or_default();
    let package = Packages::of(workspace).for_source(source, text.as_ref());
    let library = package.and_then(|package| Library::last_built(&package));
    library.unwrap_or_default().inputs
}

/// All that a C or C++ source may include when it is built where it lies, but for the compiler's own.
pub fn headers_of(source: &Path, language: &Language, root: &Root) -> Vec<PathBuf> {
    let search = header_search(language, root).with_variables();
    search.reached_from(source).headers.into_iter().collect()
}

/// Like `?`, for a build's failure inside the harness's own result.
macro_rules! built {
    ($built:expr) => {
        match $built {
            Ok(value) => value,
            Err(failure) => return Ok(Err(failure)),
        }
    };
}
pub(crate) use built;
