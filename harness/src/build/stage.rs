//! What a build's folder holds before the compiler starts, and how the result is then run.
//!
//! The judge gets one file of UTF-8 and has nothing of this machine, so a folder has a converted copy
//! where one is needed, and small scripts that hide what is installed here.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use harness_function::errors::FunctionError;
use harness_function::{Binding, Driver, Wrapped};
use serde_json::json;

use super::home_input;
use super::program::Values;
use super::{BuildPlan, Built, Failure, Flavour, command};
use crate::model::{Context, Result};
use crate::source::headers::{self, Reached};
use crate::source::map::SourceMap;
use crate::source::{LARGEST_SOURCE, inline, java, python};
use crate::text::document::{decode, read_bounded};
use crate::text::names::Root;
use crate::workspace::Language;
use crate::workspace::languages::{Custom, Family};

/// No module can have this name, so a solution cannot import the folder.
const PYTHON_SITE: &str = "site.d";
const PYTHON_START: &str = "start.py";
const NODE_START: &str = "start.cjs";

pub struct Stage {
    /// The source as the compiler reads it.
    pub text: Vec<u8>,
    /// The name of the copy that is compiled. Without one, the source is compiled where it lies.
    pub copy: Option<String>,
    /// For the compiler's messages, if the copy has headers inlined.
    pub map: Option<SourceMap>,
    pub files: Vec<StagedFile>,
    pub reached: Reached,
    /// What the driver of a function calls.
    pub call: Option<Binding>,
    /// The file that an interpreter is given. Without one, it gets the source where it lies.
    script: Option<String>,
}

pub struct StagedFile {
    pub name: String,
    pub content: Vec<u8>,
}

/// The text of a source that is not in UTF-8 yet.
fn converted(written: &[u8], language: &Language) -> Option<String> {
    match language.family {
        Some(Family::Python) => python::to_utf8(written),
        _ => harness_text::to_utf8(written),
    }
}

/// One source as the judge takes it, without the other files that it may use.
pub fn as_uploaded(written: &[u8], plan: &BuildPlan) -> Vec<u8> {
    let language = &plan.language;
    if language.family == Some(Family::Java) && plan.driver.is_none() {
        let class = language.file.trim_end_matches(".java");
        return java::as_class(&decode(written), class).into_bytes();
    }
    converted(written, language).map_or_else(|| written.to_vec(), String::into_bytes)
}

/// Where the judge refuses the line that opens a file of input: the text without it, if it has one.
pub fn without_home_input(text: &[u8], language: &Language) -> Option<Vec<u8>> {
    let family = language.family;
    let family = family.filter(|_| language.customs.contains(&Custom::NoInputFile))?;
    home_input::without(str::from_utf8(text).ok()?, family).map(String::into_bytes)
}

impl Stage {
    pub fn new(plan: &BuildPlan, written: &[u8], root: &Root) -> Result<Built<Self>> {
        let language = &plan.language;
        let mut stage = Self {
            text: as_uploaded(written, plan),
            copy: Some(language.file.clone()),
            map: None,
            files: Vec::new(),
            reached: Reached::default(),
            call: None,
            script: None,
        };
        if let Some(driver) = &plan.driver {
            return stage.with_driver(driver, plan, root);
        }
        let is_local = plan.flavour == Flavour::Local;
        let is_converted = converted(written, language).is_some()
            || without_home_input(&stage.text, language).is_some();
        if is_converted || !is_local {
            stage.script = Some(language.file.clone());
        }
        if is_local && !language.in_place.0.is_empty() {
            stage.arrange_in_place(plan, is_converted, root)?;
        }
        stage.text = without_home_input(&stage.text, language).unwrap_or(stage.text);
        if let Some(name) = stage.copy.clone() {
            stage.add(&name, stage.text.clone());
        }
        stage.add_support(plan);
        Ok(Ok(stage))
    }

    /// A function is always built from a copy, under the judge's name for it.
    fn with_driver(
        mut self,
        driver: &Driver,
        plan: &BuildPlan,
        root: &Root,
    ) -> Result<Built<Self>> {
        let language = &plan.language;
        let mut shown = language.file.clone();
        if plan.flavour == Flavour::Local {
            shown = plan.source.to_string_lossy().into_owned();
            self.map = Some(SourceMap::line_for_line(&plan.source));
            if language.family == Some(Family::C) {
                let search = command::header_search(language, root).with_variables();
                let inlined = inline::inline(&plan.source, &search, root)?;
                (self.text, self.map) = (inlined.text, Some(inlined.map));
            }
        }
        let source = String::from_utf8_lossy(&self.text).replace('\u{feff}', "");
        let binding = language
            .syntax()
            .and_then(|syntax| Ok(driver.bind(&source, syntax)?))
            .with_context(|| FunctionError::CannotCall(root.name(&plan.source)));
        let binding = match binding {
            Ok(binding) => binding,
            Err(error) => return Ok(Err(Failure::Unavailable(error))),
        };
        let source = binding.without_own_nodes(&source).unwrap_or(source);
        let wrapped = binding.wrap(&source, &language.file, &shown);
        self.call = Some(binding);
        self.add_support(plan);
        let mut users_file = source.into_bytes();
        match wrapped {
            Wrapped::Appended(text) => users_file = text.into_bytes(),
            Wrapped::Including { name, text } => {
                (self.copy, self.text) = (Some(name.into()), text.into_bytes());
                self.add(name, self.text.clone());
            }
            Wrapped::Loading { name, text } => {
                self.script = Some(name.into());
                self.add(name, text.into_bytes());
            }
        }
        self.add(&language.file, users_file);
        Ok(Ok(self))
    }

    fn arrange_in_place(
        &mut self,
        plan: &BuildPlan,
        is_converted: bool,
        root: &Root,
    ) -> Result<()> {
        let language = &plan.language;
        let mut needs_copy = is_converted;
        if language.family == Some(Family::C) {
            let search = command::header_search(language, root).with_variables();
            self.reached = search.reached_from(&plan.source);
            needs_copy |= self.reached.headers.iter().any(|header| {
                read_bounded(header, LARGEST_SOURCE)
                    .is_ok_and(|it| harness_text::to_utf8(&it).is_some())
            });
            // A compiler has one encoding for all its files, so they are converted into one.
            if needs_copy {
                let inlined = inline::inline(&plan.source, &search, root)?;
                self.text = inlined.text;
                self.map = Some(inlined.map);
            }
        }
        // Under its own name, so that a crash names the user's file.
        let own_name = plan.source.file_name().unwrap_or_default().display();
        self.copy = needs_copy.then(|| format!("./{own_name}"));
        if needs_copy && self.map.is_none() {
            self.map = Some(SourceMap::line_for_line(&plan.source));
        }
        Ok(())
    }

    fn add_support(&mut self, plan: &BuildPlan) {
        let language = &plan.language;
        let is_local = plan.flavour == Flavour::Local;
        let original = is_local.then(|| plan.source.to_string_lossy());
        // Both languages read a JSON value as a literal of their own.
        let values = Values::default()
            .and("packages", json!(language.packages).to_string())
            .and("file", json!(language.file).to_string())
            .and("original", json!(original).to_string());
        // A placeholder may stand in quotes, so that linters can read the script.
        let fill = |script: &str| {
            let bare = script.replace("\"{", "{").replace("}\"", "}");
            values.fill(&bare).into_encoded_bytes()
        };
        match language.family {
            // The language's `macos_flags` make the compiler look here last.
            Some(Family::C) if cfg!(target_os = "macos") => {
                self.add("bits/stdc++.h", include_bytes!("support/stdc++.h").into());
            }
            Some(Family::Python) if !is_local => {
                let name = format!("{PYTHON_SITE}/sitecustomize.py");
                self.add(&name, fill(include_str!("support/sitecustomize.py")));
            }
            Some(Family::Python) if self.script.is_some() => {
                self.add(PYTHON_START, fill(include_str!("support/start.py")));
                self.script = Some(PYTHON_START.into());
            }
            Some(Family::Node) if needs_node_start(plan) => {
                self.add(NODE_START, fill(include_str!("support/start.cjs")));
                self.script = Some(NODE_START.into());
            }
            _ => {}
        }
    }

    fn add(&mut self, name: &str, content: Vec<u8>) {
        let name = name.to_owned();
        self.files.push(StagedFile { name, content });
    }

    /// What `{source}` stands for when the build in `folder` is run.
    pub fn script(&self, plan: &BuildPlan, folder: &Path) -> PathBuf {
        match &self.script {
            Some(name) => folder.join(name),
            None => plan.source.clone(),
        }
    }
}

/// The variables to run the build in `folder` with.
pub fn environment(plan: &BuildPlan, folder: &Path) -> Vec<(String, String)> {
    let mut variables = plan.language.environment.clone();
    let mut set = |name: &str, value: String| variables.insert(name.to_owned(), value);
    if plan.flavour != Flavour::Local && plan.language.family == Some(Family::Python) {
        set("PYTHONPATH", path_list([folder.join(PYTHON_SITE)]));
        // In the user's shell, these would drop assertions, and lift the limit on the digits of a number.
        for name in ["PYTHONOPTIMIZE", "PYTHONINTMAXSTRDIGITS"] {
            if !plan.language.environment.contains_key(name) {
                set(name, String::new());
            }
        }
    }
    if plan.flavour == Flavour::Checked {
        // A backtrace takes as long as a hundred runs, so only the crash that is explained gets one.
        set("RUST_BACKTRACE", "0".into());
        // New memory is filled with a pattern, however large it is.
        let options =
            "detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:max_malloc_fill_size=67108864";
        set("ASAN_OPTIONS", options.into());
    }
    variables.into_iter().collect()
}

/// The script uses Node's own loader, which another runtime lacks and an `.mjs` file does not go through.
fn needs_node_start(plan: &BuildPlan) -> bool {
    let language = &plan.language;
    let runtime = language
        .run
        .0
        .first()
        .and_then(|it| Path::new(it).file_stem());
    language.family == Some(Family::Node)
        && runtime.is_some_and(|name| name == "node" || name == "nodejs")
        && plan.source.extension().is_some_and(|it| it == "js")
}

/// The variables that hide this machine's libraries from the compiler of an upload.
pub fn bare_compiler_environment(language: &Language, root: &Root) -> Vec<(String, String)> {
    let mut folders = command::header_search(language, root)
        .with_variables()
        .folders;
    folders.retain(|folder| language.packages.iter().any(|it| folder.join(it).is_dir()));
    let allowed = path_list(folders);
    let mut variables = vec![("CLASSPATH".to_owned(), ".".to_owned())];
    for name in headers::VARIABLES {
        // What the other two name counts as the system's, as the judge's libraries should.
        let value = if name == "CPATH" { "" } else { &allowed };
        variables.push((name.to_owned(), value.to_owned()));
    }
    variables
}

fn path_list(folders: impl IntoIterator<Item = PathBuf>) -> String {
    let list: OsString = std::env::join_paths(folders).unwrap_or_default();
    list.to_string_lossy().into_owned()
}
