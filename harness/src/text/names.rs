//! Ordering and matching the names of files, problems and keys.

pub use harness_text::names::{composed, natural};
pub use harness_text::paths::{Root, absolute, slashed};
use unicode_normalization::UnicodeNormalization;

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
