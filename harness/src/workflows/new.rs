//! `new`: start a solution from a template, and pull its problem from the archives.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Notice, WorkflowError, import};
use crate::disk;
use crate::events::{Event, Reporter, Status, command};
use crate::import::ids;
use crate::model::{ByteSize, Context, FileError, Result};
use crate::process::Cancel;
use crate::text::document::{decode, read_bounded};
use crate::text::names::suggest;
use crate::workspace::config::Layer;
use crate::workspace::languages::Family;
use crate::workspace::{Index, Language, Settings, Workspace, cases};

const LARGEST_TEMPLATE: ByteSize = ByteSize::mb(1);
const TEMPLATES: [(&str, &str); 8] = [
    ("rs", include_str!("../../templates/solution.std.rs")),
    ("c", include_str!("../../templates/solution.c")),
    ("cpp", include_str!("../../templates/solution.cpp")),
    ("java", include_str!("../../templates/solution.java")),
    ("kt", include_str!("../../templates/solution.kt")),
    ("py", include_str!("../../templates/solution.py")),
    ("go", include_str!("../../templates/solution.go")),
    ("js", include_str!("../../templates/solution.js")),
];
const WITH_LIBRARY: &str = include_str!("../../templates/solution.rs");
/// A binary with one of these names makes Cargo refuse the whole package.
const CARGO_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub struct Options {
    pub id: String,
    /// A language's name or extension.
    pub language: Option<String>,
}

pub fn new(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let (id, catalog) = (
        ids::typed(&options.id, workspace)?,
        &workspace.config.catalog,
    );
    let folder = workspace.problem_folder(&id);
    let settings = workspace.problem(&id, &folder, &Layer::default())?.settings;
    let language = language(options.language.as_deref(), workspace, &settings)?;
    let (path, mut template) = start(&id, &language, workspace)?;

    let import::Pulled { imports, status } = import::pull(&id, &id, workspace, reporter, cancel)?;
    if imports.is_empty() && status == Status::Passed && !workspace.config.archives.is_empty() {
        reporter.note(Notice::NoArchiveHasIt(id.clone()).into());
    }
    fs::create_dir_all(&folder)
        .with_context(|| FileError::CannotCreate(workspace.root.name(&folder)))?;
    if !imports.is_empty() {
        import::show(&id, &imports, workspace, reporter)?;
    }

    let preferred = [language.name.clone()];
    let is_wanted = |it: &PathBuf| {
        options.language.is_none() || catalog.name_for(it, &preferred) == Some(&language.name)
    };
    let listed = Index::read(workspace)?
        .problems
        .into_iter()
        .filter(|it| it.id == id);
    if let Some(own) = listed.flat_map(|it| it.solutions).find(is_wanted) {
        reporter.done(Notice::SolutionExists(workspace.root.name(&own)).into());
    } else {
        let problem = workspace.problem(&id, &folder, &Layer::default())?;
        if let Some(starter) = problem.starter(&language, workspace)? {
            template = starter.into_bytes();
        }
        let name = workspace.root.name(&path);
        disk::create(&path, &template).with_context(|| FileError::CannotCreate(name.clone()))?;
        reporter.done(Notice::SolutionStarted(name).into());
        if catalog.name_for(&path, &settings.language) != Some(&language.name) {
            reporter.note(Notice::SetTheLanguage(language.name.clone()).into());
        }
    }
    let mut next = vec![command(&["run", &id]), command(&["check", &id])];
    if cases::find(&folder, &workspace.root)?.cases.is_empty() {
        next.insert(0, command(&["add", &id]));
    }
    reporter.report(Event::Next(&next));
    Ok(status)
}

fn language(wanted: Option<&str>, workspace: &Workspace, settings: &Settings) -> Result<Language> {
    let catalog = &workspace.config.catalog;
    let of_extension = |extension: &str| {
        catalog.name_for(Path::new(&format!("a.{extension}")), &settings.language)
    };
    let name = match wanted.map(str::to_lowercase) {
        Some(wanted) => {
            let named = catalog
                .names()
                .into_iter()
                .find(|name| name.to_lowercase() == wanted);
            named.or_else(|| of_extension(&wanted)).with_context(|| {
                WorkflowError::UnknownLanguage {
                    suggestion: suggest(&wanted, catalog.names()),
                    name: wanted.clone(),
                }
            })?
        }
        None => {
            let extensions = ["rs"].into_iter().chain(catalog.extensions());
            let own = extensions
                .filter(|it| own_template(it, workspace).exists())
                .find_map(of_extension);
            own.or(settings.language.first().map(String::as_str))
                .unwrap_or("rust")
        }
    };
    catalog.language(name, &settings.judge)
}

fn own_template(extension: &str, workspace: &Workspace) -> PathBuf {
    workspace
        .path("templates")
        .join(format!("solution.{}", extension.trim_start_matches('.')))
}

/// Where the solution goes, and what it starts as.
fn start(id: &str, language: &Language, workspace: &Workspace) -> Result<(PathBuf, Vec<u8>)> {
    let extensions: Vec<&str> = language
        .extensions
        .iter()
        .map(|it| it.trim_start_matches('.'))
        .collect();
    let own = extensions
        .iter()
        .find(|extension| own_template(extension, workspace).exists());
    let extension = *own.or(extensions.first()).unwrap_or(&"txt");
    let is_rust = language.family == Some(Family::Rust);
    let file = own_template(extension, workspace);
    let template = if own.is_some() {
        read_bounded(&file, LARGEST_TEMPLATE)
            .with_context(|| FileError::CannotRead(workspace.root.name(&file)))?
    } else if is_rust && has_library(workspace) {
        WITH_LIBRARY.into()
    } else {
        let built_in = TEMPLATES
            .iter()
            .find(|template| extensions.contains(&template.0))
            .with_context(|| WorkflowError::NoTemplate {
                language: language.title.clone(),
                file: workspace.root.name(&file),
            })?;
        built_in.1.into()
    };
    if is_rust && (CARGO_FOLDERS.contains(&id) || id.contains([' ', '.'])) {
        return Err(WorkflowError::CargoRefusesName(id.to_owned()).into());
    }
    Ok((
        workspace.new_solution_path(id, language, extension),
        template,
    ))
}

/// Whether `solutions::io` is there, with all that the template calls.
fn has_library(workspace: &Workspace) -> bool {
    let read =
        |file: &str| decode(&fs::read(workspace.layout.solutions.join(file)).unwrap_or_default());
    let has_line =
        |text: &str, start: &str| text.lines().any(|it| it.trim_start().starts_with(start));
    let library = read("src/lib.rs");
    let line_before = library
        .lines()
        .take_while(|it| it.trim() != "pub mod io;")
        .last();
    let moved = line_before.and_then(|it| it.strip_prefix("#[path = \"")?.strip_suffix("\"]"));
    let io = read(&format!("src/{}", moved.unwrap_or("io.rs")));
    let calls = [
        "pub fn stdin()",
        "pub fn stdout()",
        "pub fn bytes(&mut self) -> &[u8]",
    ];
    has_line(&read("Cargo.toml"), "name = \"solutions\"")
        && has_line(&library, "pub mod io;")
        && calls.iter().all(|call| has_line(&io, call))
}
