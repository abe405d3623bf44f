//! Ordering and matching the names of files, problems and keys.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

pub use harness_text::names::{composed, natural};
use unicode_normalization::UnicodeNormalization;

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

/// Whether every system takes this for the name of a file in the current folder, and for nothing else.
pub fn is_plain_file_name(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_ascii_lowercase();
    let is_windows_device = matches!(
        stem.as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    let is_special = |letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter);
    (1..=255).contains(&name.len())
        && !name.contains(is_special)
        && !name.ends_with(['.', ' '])
        && !is_windows_device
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

/// What to tell someone who wrote a name that is not known.
#[derive(Clone, Debug, PartialEq)]
pub enum Suggestion {
    Nearest(String),
    /// None is near, so these are all.
    Choices(Vec<String>),
}

/// For someone who wrote `word` where one of `known` belongs.
pub fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Suggestion {
    let known: Vec<String> = known.into_iter().map(str::to_owned).collect();
    // An input method may have typed full-width letters.
    let word = word.nfkc().take(100).collect::<String>().to_lowercase();
    let likeness = |name: &String| strsim::jaro_winkler(&word, &name.to_lowercase());
    match known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    {
        Some(name) if likeness(name) > 0.8 => Suggestion::Nearest(name.clone()),
        _ => Suggestion::Choices(known),
    }
}
