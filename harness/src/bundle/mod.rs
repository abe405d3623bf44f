//! The one file that the judge takes.

pub mod rust;

use std::fs;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::build::inputs::{file_clock, untouched_since};
use crate::build::{self, BuildPlan, Builder, Built, Failure, Flavour, Program, built};
use crate::disk;
use crate::function::errors::FunctionError;
use crate::model::{Context, Diagnostic, FileError, Result, Verbatim};
use crate::process::{Job, Runner};
use crate::source::LARGEST_SOURCE;
use crate::source::inline::{self, Inlined};
use crate::source::map::{Origin, SourceMap};
use crate::store::{self, Fingerprint, Shelf};
use crate::text::document::read_bounded;
use crate::text::names::Root;
use crate::workspace::languages::Family;

pub struct Bundle {
    pub text: Vec<u8>,
    /// Builds it alone in an empty folder.
    pub plan: BuildPlan,
    map: SourceMap,
    root: Root,
}

/// Bundles the source of a local plan.
pub fn make(builder: &Builder, local: &BuildPlan) -> Result<Built<Bundle>> {
    let (source, language, root) = (&local.source, &local.language, &builder.root);
    let written = read_bounded(source, LARGEST_SOURCE)
        .with_context(|| FileError::CannotRead(root.name(source)))?;
    let alone = build::as_uploaded(&written, local);
    if let Some(driver) = &local.driver
        && let Err(why) = language
            .syntax()
            .and_then(|it| driver.call(&String::from_utf8_lossy(&alone), it))
    {
        let error = Diagnostic::new(FunctionError::CannotCall(root.name(source)));
        return Ok(Err(Failure::Unavailable(error.because(why))));
    }
    let print = Fingerprint::default().text(format!("{local:?}"));
    let slot = builder.store.entry(Shelf::Bundles, &print);
    let Inlined { text, map } = match language.family {
        // A function does not compile without its driver, so it cannot be bundled.
        Some(Family::Rust) if local.driver.is_none() => {
            built!(rust_bundle(builder, local, &alone, &slot)?)
        }
        Some(Family::C) => {
            let search = build::header_search(language, root).passing_over(&language.packages);
            inline::inline(source, &search, root)?
        }
        _ => Inlined {
            text: alone,
            map: SourceMap::line_for_line(source),
        },
    };
    let text = text
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&text)
        .to_vec();
    let mut plan = local.clone();
    plan.source = slot.join(&language.file);
    plan.flavour = Flavour::Upload;
    disk::replace(&plan.source, &text)?;
    Ok(Ok(Bundle {
        text,
        plan,
        map,
        root: root.clone(),
    }))
}

impl Bundle {
    /// With the judge's own command.
    pub fn build(&self, builder: &Builder) -> Result<Built> {
        let mut built = builder.build(&self.plan)?;
        if let Err(Failure::Rejected(errors)) = &mut built
            && let Some(Verbatim(output)) = errors.find()
        {
            errors.message = Arc::new(Verbatim(self.in_source(output)));
        }
        Ok(built)
    }

    pub fn was_made_from(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| {
            self.map
                .files
                .iter()
                .any(|file| file.canonicalize().is_ok_and(|it| it == path))
        })
    }

    /// The builds with overflow checks to try, the best first. Sanitizers are not installed everywhere.
    pub fn checked_plans(&self) -> Vec<BuildPlan> {
        let language = &self.plan.language;
        let mut plans = Vec::new();
        for flags in [&language.checked, &language.checked_fallback] {
            if !flags.0.is_empty() {
                let mut plan = self.plan.clone();
                plan.flavour = Flavour::Checked;
                plan.language.checked = flags.clone();
                plans.push(plan);
            }
        }
        plans
    }

    /// Turns every `Main.rs:LINE` in a message into the place in the user's own files.
    pub fn in_source(&self, message: &str) -> String {
        self.map
            .translate(message, &self.plan.language.file, &self.root)
    }
}

/// A Rust bundle as it is kept between runs.
#[derive(Serialize, Deserialize)]
struct Kept {
    fingerprint: String,
    text: String,
    map: SourceMap,
}

/// Asking rustc what is unused takes a second, so the result is kept until a file that it read changes.
fn rust_bundle(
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

    let (folder, mut runner) = (builder.scratch.folder()?, Runner::new(&builder.cancel)?);
    let started = file_clock(&folder)?;
    let arguments = [
        "--edition",
        &language.standard,
        "-O",
        "--emit=metadata",
        "--error-format=json",
        "Main.rs",
    ];
    let job = Job {
        stderr_capacity: 64 << 20,
        ..Job::tool(&rustc.path, &folder).with(arguments)
    };
    let mut check = |text: &str| {
        fs::write(folder.join("Main.rs"), text)?;
        Ok(runner.capture(&job)?.0.stderr.text())
    };
    let rust::Bundled {
        text,
        origins,
        files,
    } = match rust::bundle(
        &local.source,
        &library.externs,
        &library.crates,
        &builder.root,
        &mut check,
    ) {
        Ok(bundled) => bundled,
        Err(rust::Error::Failed(error)) => return Err(error),
        Err(error) => {
            build::require_room(&folder, "", written)?;
            return Ok(Err(Failure::Rejected(error.into())));
        }
    };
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

/// The first of the plans that builds, and whose checks work on this machine.
pub fn first_built(builder: &Builder, plans: &[BuildPlan]) -> Result<Option<Program>> {
    for plan in plans {
        if build::can_start(builder, plan)?
            && let Ok(program) = builder.build(plan)?
        {
            return Ok(Some(program));
        }
    }
    Ok(None)
}
