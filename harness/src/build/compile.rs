//! Compiling one source file, unless the cache has it.
//!
//! The store has a folder for each build, named after the content of all the files that it read. Which files
//! those are is known only afterwards, so it also has their list from the last build of each plan.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use harness_function::errors::FunctionError;
use harness_system::patiently;

use super::compiler::{Compilation, WARNINGS};
use super::errors::BuildError;
use super::inputs::{file_clock, read_depfile, untouched_since};
use super::program::Values;
use super::stage::{self, Stage};
use super::tools::{Tool, is_executable};
use super::{BuildPlan, Builder, Built, Failure, Flavour, Hosting, Program, built, command, sites};
use crate::disk;
use crate::model::{ByteSize, Context, FileError, Result};
use crate::process::{self, Job};
use crate::source::LARGEST_SOURCE;
use crate::store::{self, Fingerprint, Shelf, Store};
use crate::text::document::read_bounded;
use crate::text::names::absolute;
use crate::workspace::languages::Family;

const DEPFILE: &str = "Main.d";
const BINARY: &str = if cfg!(windows) { "Main.exe" } else { "Main" };

/// One plan on its way to a program.
struct Build<'a> {
    builder: &'a Builder,
    plan: &'a BuildPlan,
    /// The source's own bytes.
    written: Vec<u8>,
    stage: Stage,
    /// The placeholders that mean the same when compiling and when running.
    values: Values,
}

struct Compiler {
    tool: Tool,
    job: Job,
    /// Changes with the compiler, and with the library that it links.
    identity: String,
}

pub fn build(builder: &Builder, plan: &BuildPlan) -> Result<Built> {
    let written = read_bounded(&plan.source, LARGEST_SOURCE)
        .with_context(|| FileError::CannotRead(builder.root.name(&plan.source)))?;
    if plan.driver.is_none()
        && let Ok(syntax) = plan.language.syntax()
        && harness_function::is_only_a_function(&written, syntax)
    {
        let error = FunctionError::OnlyAFunction(builder.root.name(&plan.source));
        return Ok(Err(Failure::Unavailable(error.into())));
    }
    let build = Build {
        builder,
        plan,
        stage: built!(Stage::new(plan, &written, &builder.root)?),
        written,
        values: Values::default()
            .and("root", &builder.root.0)
            .and("standard", &plan.language.standard),
    };
    let compiler = match plan.language.compile.0.first() {
        Some(name) => Some(built!(build.compiler(name)?)),
        None => None,
    };
    let interpreter = match plan.language.run.0.first() {
        Some(word) if !word.contains("{binary}") && !word.contains("{folder}") => {
            Some(built!(build.find(word)))
        }
        _ => None,
    };

    let mut print = Fingerprint::default().text(format!("{plan:?}"));
    let (store, _) = builder.home_of(plan);
    let list = store.entry(Shelf::Builds, &print.clone().text("inputs"));
    if let Some(compiler) = &compiler {
        print = print.text(&compiler.identity);
    }
    let print = build.with_content(print);
    let folder = match cached(store, &list, &print) {
        Some(folder) => folder,
        None => built!(build.afresh(compiler, &list, print)?),
    };
    Ok(Ok(build.program(&folder, interpreter)))
}

impl Build<'_> {
    fn find(&self, word: &str) -> Built<Tool> {
        let name = self.values.fill(word);
        let tools = &self.builder.tools;
        tools.find(&name.to_string_lossy(), &self.plan.language)
    }

    /// Whether the source may use the files around it.
    fn has_neighbours(&self) -> bool {
        self.plan.flavour == Flavour::Local && !self.plan.language.in_place.0.is_empty()
    }

    fn compiler(&self, name: &str) -> Result<Built<Compiler>> {
        let (plan, language) = (self.plan, &self.plan.language);
        let tool = built!(self.find(name));
        let source: OsString = match &self.stage.copy {
            Some(copy) => copy.into(),
            None => plan.source.clone().into(),
        };
        // Apple's linker wants a multiple of its page size, and no more than this.
        let stack = plan
            .stack
            .min(ByteSize::mb(512))
            .0
            .next_multiple_of(1 << 20);
        let values = self
            .values
            .clone()
            .and("source", source)
            .and("binary", BINARY)
            .and("depfile", DEPFILE)
            .and("folder", ".")
            .and("stack", format!("{stack:#x}"));
        let arguments = command::arguments(plan);
        let mut job = Job::tool(&tool.path, "").with(arguments.iter().map(|it| values.fill(it)));
        let mut identity = tool.identity.clone();

        if plan.flavour != Flavour::Local {
            job.environment = stage::bare_compiler_environment(language, &self.builder.root);
        }
        match language.family {
            Some(Family::Rust) if self.has_neighbours() => {
                let library = built!(self.builder.library_for(
                    &plan.source,
                    &self.stage.text,
                    language
                )?);
                job = job.with(&library.flags);
                identity += &library.fingerprint;
            }
            // A converted copy must still find what `__has_include` or a macro names beside the source.
            Some(Family::C) if self.has_neighbours() && self.stage.copy.is_some() => {
                job = job.with(["-iquote"]).with(plan.source.parent());
            }
            _ => {}
        }
        Ok(Ok(Compiler {
            tool,
            job,
            identity,
        }))
    }

    fn with_content(&self, mut print: Fingerprint) -> Fingerprint {
        print = print.text(&self.written);
        for file in &self.stage.files {
            print = print.text(&file.name).text(&file.content);
        }
        // The compiler's own list lacks system folders, a header that has since come to hide another,
        // and one that `__has_include` did not find.
        print.files(&Vec::from_iter(self.stage.reached.headers.iter().cloned()))
    }

    /// Builds in a scratch folder, and returns the folder in the store that it becomes.
    fn afresh(
        &self,
        compiler: Option<Compiler>,
        list: &Path,
        print: Fingerprint,
    ) -> Result<Built<PathBuf>> {
        let Self {
            builder,
            plan,
            stage,
            ..
        } = self;
        let (store, scratch) = builder.home_of(plan);
        let work = scratch.folder()?;
        let started = file_clock(&work)?;
        for file in &stage.files {
            disk::replace(&work.join(&file.name), &file.content)?;
        }
        if let Some(Compiler { tool, mut job, .. }) = compiler {
            job.folder = work.clone().into();
            let tool = &tool;
            built!(
                Compilation {
                    builder,
                    plan,
                    stage,
                    tool,
                    job
                }
                .run()?
            );
            if let Some(fault) = self.fault_of_result(&work) {
                return Ok(Err(Failure::Rejected(fault.into())));
            }
            process::reserve_stack(&work.join(BINARY), plan.stack)?;
            if plan.flavour == Flavour::Traced && work.join(BINARY).is_file() {
                sites::list(builder, &plan.language, &work.join(BINARY))?;
            }
        }
        let folder = keep(store, &work, list, print, self.inputs(&work, started))
            .with_context(|| FileError::CannotWrite(builder.root.name(store.folder())))?;
        Ok(Ok(folder))
    }

    /// What is wrong with a build that the compiler accepted.
    fn fault_of_result(&self, work: &Path) -> Option<BuildError> {
        let (root, language) = (&self.builder.root, &self.plan.language);
        if language.run.0.first()? == "{binary}" && !is_executable(&work.join(BINARY)) {
            let source = root.name(&self.plan.source);
            return Some(BuildError::NoProgram { source });
        }
        if self.plan.flavour != Flavour::Upload {
            return None;
        }
        // A header that the judge's own command brings in, as a grader's may be, is there too.
        let is_in_command = |header: &Path| {
            let mut words = language.compile.0.iter();
            words.any(|word| self.values.fill(word) == header)
        };
        let outside = self
            .other_files_read(work)?
            .into_iter()
            .find(|it| !is_in_command(it))?;
        Some(BuildError::OutsideHeader(root.name(&outside)))
    }

    /// The other files that the build depends on, unless one may be unknown or have changed under it.
    fn inputs(&self, work: &Path, started: SystemTime) -> Option<Vec<PathBuf>> {
        if !self.has_neighbours() {
            return Some(Vec::new());
        }
        let source = &self.plan.source;
        let mut inputs = self.other_files_read(work)?;
        inputs.retain(|input| input != source);
        let is_sure = !self.stage.reached.is_partial
            && fs::read(source).is_ok_and(|now| now == self.written)
            && untouched_since(started, &inputs);
        is_sure.then_some(inputs)
    }

    /// What the compiler says that it read, but for the files that the harness put in its way.
    fn other_files_read(&self, work: &Path) -> Option<Vec<PathBuf>> {
        let mut files = read_depfile(&work.join(DEPFILE))?;
        let precompiled = self.builder.users_store.shelf(Shelf::Precompiled);
        files.retain(|file| {
            let is_staged = file.is_relative() && !file.iter().any(|part| part == "..");
            !is_staged && !file.starts_with(&precompiled)
        });
        // Seen from the scratch folder, which is about to move.
        for file in files.iter_mut().filter(|file| file.is_relative()) {
            *file = absolute(&work.join(&file));
        }
        Some(files)
    }

    /// Only for a command of the usual form, and for Python only where it can fork.
    fn hosting(&self, folder: &Path) -> Option<Hosting> {
        let language = &self.plan.language;
        let target = match (language.family?, language.run.0.last()?.as_str()) {
            _ if self.plan.flavour == Flavour::Checked => return None,
            (Family::Python, "{source}") if cfg!(unix) => self.stage.script(self.plan, folder),
            (Family::Java, "Main") => folder.to_owned(),
            _ => return None,
        };
        let plan = self.plan.clone();
        Some(Hosting { plan, target })
    }

    fn program(&self, folder: &Path, interpreter: Option<Tool>) -> Program {
        let values = self
            .values
            .clone()
            .and("binary", folder.join(BINARY))
            .and("folder", folder)
            .and("source", self.stage.script(self.plan, folder));
        let mut words = self.plan.language.run.0.iter().cloned();
        let first = words.next().unwrap_or_default();
        Program {
            name: self.builder.root.name(&self.plan.source),
            fingerprint: folder
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into(),
            folder: folder.to_owned(),
            flavour: self.plan.flavour,
            is_borrowed: self.plan.is_borrowed,
            call: self.stage.call.clone().map(Arc::new),
            hosting: self.hosting(folder).map(Arc::new),
            copy: (self.stage.call.is_some() && self.plan.flavour == Flavour::Local)
                .then(|| self.plan.language.file.clone()),
            compiler_output: fs::read_to_string(folder.join(WARNINGS)).unwrap_or_default(),
            executable: match interpreter {
                Some(tool) => tool.path.into(),
                None => values.fill(&first),
            },
            arguments: words.collect(),
            values: Some(values),
            environment: stage::environment(self.plan, folder),
            home: None,
        }
    }
}

fn cached(store: &Store, list: &Path, print: &Fingerprint) -> Option<PathBuf> {
    let inputs: Vec<PathBuf> = store::read_json(list)?;
    let folder = store.entry(Shelf::Builds, &print.clone().files(&inputs));
    folder.is_dir().then_some(folder)
}

/// Moves a finished build into the store. With unknown inputs it gets a name that is never looked up.
fn keep(
    store: &Store,
    work: &Path,
    list: &Path,
    print: Fingerprint,
    inputs: Option<Vec<PathBuf>>,
) -> Result<PathBuf> {
    let print = match &inputs {
        Some(inputs) => print.files(inputs),
        None => print.text(format!("{work:?} {:?}", SystemTime::now())),
    };
    let folder = store.entry(Shelf::Builds, &print);
    fs::create_dir_all(store.shelf(Shelf::Builds))?;
    patiently(|| match fs::rename(work, &folder) {
        // Another harness finished the same build first.
        Err(_) if folder.is_dir() => Ok(()),
        moved => moved,
    })?;
    if let Some(inputs) = inputs {
        // A path that is not Unicode cannot be listed, and then the build is not found again.
        let _ = store::write_json(list, &inputs);
    }
    Ok(folder)
}
