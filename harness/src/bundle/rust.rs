//! Running the Rust bundler, and keeping what it makes.

use std::fs;
use std::path::Path;

use harness_bundle::Bundled;
use harness_bundle::errors::{Error, Fault};
use harness_text::kept_as_json;

use crate::build::inputs::{file_clock, untouched_since};
use crate::build::{self, BuildPlan, Builder, Built, Failure, Library, built};
use crate::model::{Diagnostic, Result};
use crate::process::{Job, Runner};
use crate::source::LARGEST_SOURCE;
use crate::source::inline::Inlined;
use crate::source::map::{Origin, SourceMap};
use crate::store::{self, Fingerprint};
use crate::text::document::Document;
use crate::text::names::Root;

#[derive(Debug)]
pub enum BundleError {
    /// In rustc's words.
    DoesNotCompile(String),
    CannotBundle,
}

/// A Rust bundle as it is kept between runs.
struct Kept {
    fingerprint: String,
    text: String,
    map: SourceMap,
}

kept_as_json!(Kept {
    fingerprint,
    text,
    map
});

/// Asking rustc what is unused takes a second, so the result is kept until a file that it read changes.
pub fn bundle(
    builder: &Builder,
    local: &BuildPlan,
    written: &[u8],
    slot: &Path,
) -> Result<Built<Inlined>> {
    let language = &local.language;
    let library = built!(builder.library_for(&local.source, written, language)?);
    let rustc = built!(builder.tools.find("rustc", language));
    let this_harness = std::env::current_exe()
        .and_then(|path| path.metadata()?.modified())
        .ok();
    let print = Fingerprint::default().text(format!(
        "{this_harness:?} {} {}",
        rustc.identity, library.fingerprint
    ));
    let stamp = slot.join("bundle.json");
    if let Some(Kept {
        fingerprint,
        text,
        map,
    }) = store::read_json(&stamp)
        && print.clone().files(&map.files).finish() == fingerprint
    {
        let text = text.into_bytes();
        return Ok(Ok(Inlined { text, map }));
    }

    let folder = builder.scratch.folder()?;
    let started = file_clock(&folder)?;
    let arguments = [
        "--edition",
        &language.standard,
        "-O",
        "--emit=metadata",
        "--error-format=json",
        "Main.rs",
    ];
    let check = Job {
        stderr_capacity: 64 << 20,
        ..Job::tool(&rustc.path, &folder).with(arguments)
    };
    let Bundled {
        text,
        origins,
        files,
    } = built!(afresh(builder, &local.source, &library, &check)?);
    let origins = origins
        .into_iter()
        .map(|origin| origin.map(|(file, line)| Origin { file, line }))
        .collect();
    let kept = Kept {
        fingerprint: print.files(&files).finish(),
        text,
        map: SourceMap { files, origins },
    };
    if untouched_since(started, &kept.map.files) {
        // Without it, the next bundle is only slower.
        let _ = store::write_json(&stamp, &kept);
    }
    Ok(Ok(Inlined {
        text: kept.text.into_bytes(),
        map: kept.map,
    }))
}

/// `check` compiles the `Main.rs` in its folder.
fn afresh(
    builder: &Builder,
    source: &Path,
    library: &Library,
    check: &Job,
) -> Result<Built<Bundled>> {
    let (root, folder) = (&builder.root, Path::new(&check.folder));
    let mut runner = Runner::new(&builder.cancel)?;
    let mut compile = |text: &str| -> Result<String> {
        fs::write(folder.join("Main.rs"), text)?;
        Ok(runner.capture(check)?.0.stderr.text())
    };
    let mut failure = None;
    let bundled = harness_bundle::bundle(
        source,
        &library.externs,
        &library.crates,
        root,
        &mut |text| compile(text).map_err(|error| failure = Some(error)).ok(),
    );
    let cannot = || Diagnostic::new(BundleError::CannotBundle);
    let rejection = match bundled {
        Ok(bundled) => return Ok(Ok(bundled)),
        Err(Error::CheckFailed) => return Err(failure.unwrap_or_else(cannot)),
        Err(Error::Unreadable(fault)) => return Err(diagnostic(fault, root)),
        Err(Error::CannotBundle(fault)) => cannot().because(diagnostic(fault, root)),
        Err(Error::DoesNotCompile(errors)) => BundleError::DoesNotCompile(errors).into(),
    };
    build::require_room(folder, "", b"")?;
    Ok(Err(Failure::Rejected(rejection)))
}

fn diagnostic(fault: Fault, root: &Root) -> Diagnostic {
    let mut diagnostic = Diagnostic::new(*fault.obstacle);
    if let Some(reason) = fault.reason {
        diagnostic = diagnostic.because(reason);
    }
    if let Some((file, line)) = fault.line
        && let Ok(document) = Document::read(&file, root.name(&file), LARGEST_SOURCE)
    {
        diagnostic = diagnostic.at(document.place_of_line(line));
    }
    diagnostic
}
