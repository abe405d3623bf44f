//! The one file that the judge takes.

mod rust;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use harness_function::errors::FunctionError;

use crate::build::{self, BuildPlan, Builder, Built, Failure, Flavour, Program, built};
use crate::disk;
use crate::model::{Context, Diagnostic, FileError, Result, Verbatim};
use crate::source::LARGEST_SOURCE;
use crate::source::inline::{self, Inlined};
use crate::source::map::SourceMap;
use crate::store::{Fingerprint, Shelf};
use crate::text::document::read_bounded;
use crate::text::names::Root;
use crate::workspace::languages::Family;
pub use rust::BundleError;

pub struct Bundle {
    pub text: Vec<u8>,
    /// Builds it alone in an empty folder.
    pub plan: BuildPlan,
    /// What was taken out, since the judge would refuse it.
    pub left_out: Option<LeftOut>,
    /// The solution's own file.
    pub source: PathBuf,
    pub root: Root,
    map: SourceMap,
}

#[derive(Clone, Copy, Debug)]
pub enum LeftOut {
    OwnNodes,
    HomeInput,
}

/// Bundles the source of a local plan.
pub fn make(builder: &Builder, local: &BuildPlan) -> Result<Built<Bundle>> {
    let (source, language, root) = (&local.source, &local.language, &builder.root);
    let written = read_bounded(source, LARGEST_SOURCE)
        .with_context(|| FileError::CannotRead(root.name(source)))?;
    let alone = build::as_uploaded(&written, local);
    let mut binding = None;
    if let Some(driver) = &local.driver {
        let text = String::from_utf8_lossy(&alone);
        match language.syntax().and_then(|it| Ok(driver.bind(&text, it)?)) {
            Ok(bound) => binding = Some(bound),
            Err(why) => {
                let error = Diagnostic::new(FunctionError::CannotCall(root.name(source)));
                return Ok(Err(Failure::Unavailable(error.because(why))));
            }
        }
    }
    let print = Fingerprint::default().text(format!("{local:?}"));
    let slot = builder.store.entry(Shelf::Bundles, &print);
    let Inlined { text, map } = match language.family {
        // A function does not compile without its driver, so it cannot be bundled.
        Some(Family::Rust) if local.driver.is_none() => {
            built!(rust::bundle(builder, local, &alone, &slot)?)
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
    let mut text = text
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&text)
        .to_vec();
    let mut left_out = None;
    if let Some(rest) = binding.and_then(|it| it.without_own_nodes(str::from_utf8(&text).ok()?)) {
        (text, left_out) = (rest.into_bytes(), Some(LeftOut::OwnNodes));
    } else if let Some(rest) = build::without_home_input(&text, language) {
        (text, left_out) = (rest, Some(LeftOut::HomeInput));
    }
    let mut plan = local.clone();
    plan.source = slot.join(&language.file);
    plan.flavour = Flavour::Upload;
    disk::replace(&plan.source, &text)?;
    Ok(Ok(Bundle {
        text,
        plan,
        left_out,
        map,
        source: source.clone(),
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

    pub fn line_count(&self) -> usize {
        self.text.split(|&byte| byte == b'\n').count()
    }

    /// Turns every `Main.rs:LINE` in a message into the place in the user's own files.
    pub fn in_source(&self, message: &str) -> String {
        self.map
            .translate(message, &self.plan.language.file, &self.root)
    }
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
