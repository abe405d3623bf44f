//! Paths as users type them, and as reports spell them.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// A path as reports spell it, with `/` on every system.
pub fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// A path that the user typed, made absolute without following its last link.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    // Windows has resolved `..` by now, and its canonical paths are a form that compilers refuse.
    let resolved = match (path.parent(), path.file_name()) {
        _ if cfg!(windows) => None,
        (Some(parent), Some(name)) => parent.canonicalize().ok().map(|parent| parent.join(name)),
        _ => path.canonicalize().ok(),
    };
    resolved.unwrap_or(path)
}

/// The folder that paths in reports are relative to.
#[derive(Clone, Debug)]
pub struct Root(pub PathBuf);

impl Root {
    pub fn name(&self, path: &Path) -> String {
        slashed(
            path.strip_prefix(&self.0)
                .ok()
                .filter(|rest| *rest != Path::new(""))
                .unwrap_or(path),
        )
    }

    /// Shortens the paths in what a compiler or a crashing program printed.
    pub fn shorten(&self, text: &str) -> String {
        match self.0.parent() {
            Some(_) => text.replace(&format!("{}{MAIN_SEPARATOR}", self.0.display()), ""),
            None => text.to_owned(),
        }
    }
}
