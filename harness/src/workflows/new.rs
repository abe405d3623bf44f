//! `new`: start a solution from a template, and pull its problem from the archives. Or start a checker.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::{Choice, Notice, WorkflowError, import};
use crate::disk;
use crate::events::{Event, Reporter, Status, command};
use crate::import::ids;
use crate::model::{ByteSize, Context, FileError, Result};
use crate::process::{Cancel, again};
use crate::text::document::{decode, read_bounded};
use crate::text::names::suggest;
use crate::workspace::config::Layer;
use crate::workspace::languages::Family;
use crate::workspace::{Index, Language, Role, Settings, Workspace, cases};

const LARGEST_TEMPLATE: ByteSize = ByteSize::mb(1);
const TEMPLATES: [(&str, &str); 9] = [
    ("ts", include_str!("../../templates/solution.js")),
    ("rs", include_str!("../../templates/solution.std.rs")),
    ("c", include_str!("../../templates/solution.c")),
    ("cpp", include_str!("../../templates/solution.cpp")),
    ("java", include_str!("../../templates/solution.java")),
    ("kt", include_str!("../../templates/solution.kt")),
    ("py", include_str!("../../templates/solution.py")),
    ("go", include_str!("../../templates/solution.go")),
    ("js", include_str!("../../templates/solution.js")),
];
/// It numbers its answers, and its Java has a class `Solution`.
const SWEA_TEMPLATES: [(&str, &str); 3] = [
    ("cpp", include_str!("../../templates/swea/solution.cpp")),
    ("java", include_str!("../../templates/swea/solution.java")),
    ("py", include_str!("../../templates/swea/solution.py")),
];
const CHECKERS: [(&str, &str); 8] = [
    ("rs", include_str!("../../templates/checker/checker.rs")),
    ("c", include_str!("../../templates/checker/checker.c")),
    ("cpp", include_str!("../../templates/checker/checker.cpp")),
    ("java", include_str!("../../templates/checker/checker.java")),
    ("kt", include_str!("../../templates/checker/checker.kt")),
    ("py", include_str!("../../templates/checker/checker.py")),
    ("go", include_str!("../../templates/checker/checker.go")),
    ("js", include_str!("../../templates/checker/checker.js")),
];
const WITH_LIBRARY: &str = include_str!("../../templates/solution.rs");
/// A binary with one of these names makes Cargo refuse the whole package.
const CARGO_FOLDERS: [&str; 4] = ["build", "deps", "examples", "incremental"];

pub struct Options {
    pub id: String,
    /// A language's name or extension.
    pub language: Option<String>,
    pub is_a_checker: bool,
}

pub fn new(
    workspace: &Workspace,
    options: &Options,
    reporter: &dyn Reporter,
    cancel: &Cancel,
) -> Result<Status> {
    workspace.require()?;
    let (id, catalog) = (id_of(&options.id, workspace)?, &workspace.config.catalog);
    if options.is_a_checker {
        return new_checker(&id, options.language.as_deref(), workspace, reporter);
    }
    let folder = workspace.problem_folder(&id);
    let settings = workspace.problem(&id, &folder, &Layer::default())?.settings;
    let language = language(options.language.as_deref(), workspace, &settings)?;
    let (path, mut template) = start(&id, &language, &settings, workspace)?;

    let import::Pulled { imports, status } = import::pull(&id, &id, workspace, reporter, cancel)?;
    if imports.is_empty() && status == Status::Passed && !workspace.config.archives.is_empty() {
        reporter.note(Notice::NoArchiveHasIt(id.clone()).into());
    }
    // A problem that is here already may well be solved as a whole program.
    if let Some(package) = crate::import::of_site(&id)
        && !folder.exists()
        && Index::read(workspace)?.get(&id).is_none()
    {
        import::write(package, Some(&id), workspace, cancel)?;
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
    // A person will now type for minutes. A script may well remove the folder next.
    if !imports.is_empty() && io::stdout().is_terminal() {
        let _ = again::leave_running(&["check", "--prepare", "--", &id]);
    }
    Ok(status)
}

/// An id may leave out its site, as `1999_a` does. A bare number is Baekjoon's.
fn id_of(typed: &str, workspace: &Workspace) -> Result<String> {
    let (id, index) = (ids::typed(typed, workspace)?, Index::read(workspace)?);
    let lacks_only_its_site = |known: &&str| {
        let rest = known.split_once('_').map(|it| it.1);
        id.contains(|it: char| it.is_ascii_digit())
            && rest.is_some_and(|it| it.eq_ignore_ascii_case(&id))
    };
    let longer = Vec::from_iter(index.ids().into_iter().filter(lacks_only_its_site));
    match longer[..] {
        [_, ..] if index.get(&id).is_none() => Ok(index.resolve(&id)?.id.clone()),
        _ => Ok(id),
    }
}

/// The language of the newest of these solutions.
pub(super) fn last_language<'a>(
    solutions: impl Iterator<Item = &'a PathBuf>,
    workspace: &Workspace,
) -> Option<String> {
    let newest = solutions.max_by_key(|file| file.metadata().and_then(|it| it.modified()).ok())?;
    Some(newest.extension()?.to_str()?.to_owned())
        .filter(|_| workspace.config.catalog.name_for(newest, &[]).is_some())
}

fn new_checker(
    id: &str,
    wanted: Option<&str>,
    workspace: &Workspace,
    reporter: &dyn Reporter,
) -> Result<Status> {
    let target = Choice::of(Some(id.to_owned())).resolve(workspace)?;
    let (problem, last) = (
        &target.problem,
        last_language(target.solutions.iter(), workspace),
    );
    if let Some(own) = problem.programs(Role::Checker, workspace)?.first() {
        reporter.done(Notice::SolutionExists(workspace.root.name(own)).into());
        return Ok(Status::Passed);
    }
    let language = language(wanted.or(last.as_deref()), workspace, &problem.settings)?;
    let is_it =
        |(extension, _): &(&str, &str)| language.extensions.iter().any(|it| it == extension);
    // Any other language is likelier to have Python beside it than anything else.
    let python = CHECKERS.into_iter().find(|it| it.0 == "py");
    let (extension, text) = CHECKERS
        .into_iter()
        .find(is_it)
        .or(python)
        .unwrap_or_default();
    let path = problem.folder.join(format!("programs/checker.{extension}"));
    let name = workspace.root.name(&path);
    disk::create(&path, text.as_bytes()).with_context(|| FileError::CannotCreate(name.clone()))?;
    reporter.done(Notice::CheckerStarted(name).into());
    reporter.report(Event::Next(&[command(&["run", &problem.id])]));
    Ok(Status::Passed)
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
fn start(
    id: &str,
    language: &Language,
    settings: &Settings,
    workspace: &Workspace,
) -> Result<(PathBuf, Vec<u8>)> {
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
        let of_swea = SWEA_TEMPLATES.iter().filter(|_| settings.judge == "swea");
        let built_in = of_swea
            .chain(&TEMPLATES)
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
