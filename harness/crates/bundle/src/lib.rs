//! Makes one Rust file of a solution and the parts of its libraries that it needs.
//!
//! Every step edits source text, so layout and comments survive:
//!
//! 1. `load` inlines a crate's files, after `strip` has settled its `cfg` conditions.
//! 2. `link` appends each library as a module, and `paths` points the code at those modules.
//! 3. `tree` lists the items, `reach` marks what the solution leads to, and `prune` cuts the rest.
//! 4. `rounds` asks rustc what is still unused, and keeps only a text that compiles.
//!
//! The steps work on tokens, not on a syntax tree, because much of a contest library stands inside
//! macros. Judging the syntax is left to rustc.

mod diagnostics;
pub mod errors;
mod exports;
mod failure;
mod items;
mod link;
mod load;
mod macros;
mod paths;
mod prune;
mod reach;
mod resolve;
mod rounds;
mod strip;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod tree;

use std::path::{Path, PathBuf};

use harness_text::kept_as_json;
use harness_text::paths::Root;

use errors::Error;

/// A package's library.
pub struct Crate {
    pub name: String,
    pub root: PathBuf,
    pub edition: String,
    pub features: Vec<String>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// The name that its code calls each dependency by, and that crate's index.
    pub dependencies: Vec<(String, usize)>,
}

kept_as_json!(Crate {
    name,
    root,
    edition,
    features,
    is_proc_macro,
    has_build_script,
    dependencies
});

pub struct Bundled {
    pub text: String,
    /// For each line of `text`, an index in `files` and a line there, counted from 1.
    pub origins: Vec<Option<(usize, usize)>>,
    /// Every file that was read, the solution first.
    pub files: Vec<PathBuf>,
}

/// Bundles `solution`, which knows some of `crates` by the names in `externs`.
///
/// `check` compiles a text as `Main.rs` and returns rustc's diagnostics as JSON lines, or `None` to give up.
pub fn bundle(
    solution: &Path,
    externs: &[(String, usize)],
    crates: &[Crate],
    root: &Root,
    check: &mut dyn FnMut(&str) -> Option<String>,
) -> Result<Bundled, Error> {
    let mut sources = load::Sources::new(root);
    let written = sources.read(solution).map_err(Error::Unreadable)?;
    let text = match link::link(solution, externs, crates, &mut sources) {
        Ok(Some(linked)) => rounds::finish(linked, &sources, check)?,
        Ok(None) => text::Text::of_file(&written, 0),
        Err(reason) if tokens::Tokens::new(&written).is_ok() => {
            return Err(Error::CannotBundle(reason));
        }
        Err(reason) => {
            // The solution itself is malformed, and rustc explains that best.
            let found = diagnostics::parse(&check(&written).ok_or(Error::CheckFailed)?);
            if !found.iter().any(|found| found.is_error) {
                return Err(Error::CannotBundle(reason));
            }
            return Err(failure::rendered(
                &text::Text::of_file(&written, 0),
                &found,
                &sources,
            ));
        }
    };
    let (text, origins) = text.into_parts();
    Ok(Bundled {
        text,
        origins,
        files: sources.files,
    })
}
