//! Joins the solution and the crates that it names into one text, each crate a module.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::errors::{Fault, Obstacle};
use super::load::Sources;
use super::paths::Survey;
use super::text::{Edit, Text, insert, replace};
use super::tokens::Tokens;
use super::{Crate, exports, items};

pub struct Linked {
    pub text: Text,
    /// The names of the modules that stand for crates.
    pub libraries: Vec<String>,
    /// What a compiler error inside each of them means.
    pub advice: Vec<Obstacle>,
}

/// The crates that are named, by index. One that cannot be bundled has the reason instead of a text.
type Loaded = BTreeMap<usize, Result<Text, Fault>>;

/// Gives nothing when the solution stands alone as it is.
pub fn link(
    solution: &Path,
    externs: &[(String, usize)],
    crates: &[Crate],
    sources: &mut Sources,
) -> Result<Option<Linked>, Fault> {
    let text = sources.load(solution, None)?;
    let tokens = sources.tokens(&text)?;
    let survey = Survey::new(&tokens, externs, None);
    if survey.references.is_empty() && sources.files.len() == 1 && sources.blocked.is_empty() {
        return Ok(None);
    }
    let loaded = load_named(&survey, crates, sources)?;
    let solution_macros = items::macro_rules(&tokens)
        .into_iter()
        .map(|(name, _)| name)
        .collect();
    let mut linker = Linker {
        modules: HashMap::new(),
        macros: HashMap::new(),
        loaded: &loaded,
        solution_macros,
    };
    for (&index, text) in &loaded {
        let mut module = crates[index].name.replace('-', "_");
        let is_known = externs
            .iter()
            .any(|(name, target)| *target == index && *name == module);
        while survey.root_names.contains(&&*module)
            || linker.modules.values().any(|taken| *taken == module)
            || (!is_known && tokens.list.iter().any(|token| token.text == module))
        {
            module.push_str("_lib");
        }
        linker.modules.insert(index, module);
        if let Ok(text) = text {
            let exported = exports::find(&sources.tokens(text)?);
            linker.macros.insert(
                index,
                exported.into_iter().map(|export| export.name).collect(),
            );
        }
    }

    let mut edits = linker.connect(&text, &tokens, &survey, None, sources);
    // A library may have to be excused from a lint, which `forbid` would not let it be.
    let header = 0..items::skip_inner_attributes(&tokens, 0);
    let forbids = header.filter(|&index| tokens.are(index, &["forbid", "("]));
    edits.extend(forbids.map(|index| replace(tokens.bytes(index..index + 1), "deny")));
    let mut linked = Linked {
        text: Text::default(),
        libraries: Vec::new(),
        advice: Vec::new(),
    };
    linked.text.push_lines(&text.edited(edits));
    for (&index, text) in &loaded {
        let module = &linker.modules[&index];
        linked.text.push_str(&format!("\nmod {module} {{\n"));
        if let Ok(text) = text {
            linked
                .text
                .push_lines(&linker.library(text, index, &crates[index], sources)?);
        }
        linked.text.push_str("}\n");
        linked.libraries.push(module.clone());
        linked.advice.push(advice(&crates[index]));
    }
    Ok(Some(linked))
}

fn load_named(solution: &Survey, crates: &[Crate], sources: &mut Sources) -> Result<Loaded, Fault> {
    let mut loaded = Loaded::new();
    let mut pending: Vec<usize> = solution
        .references
        .iter()
        .map(|reference| reference.target)
        .collect();
    while let Some(index) = pending.pop() {
        let Some(library) = crates.get(index).filter(|_| !loaded.contains_key(&index)) else {
            continue;
        };
        let text = if library.is_proc_macro {
            let reason = Obstacle::ProceduralMacro {
                library: library.name.clone(),
            };
            let written = sources.read(&library.root).unwrap_or_default();
            for name in procedural_macros(&written) {
                sources.procedural.insert(name.to_owned(), reason.clone());
            }
            Err(reason.into())
        } else {
            sources.load(&library.root, Some(library))
        };
        if let Ok(text) = &text {
            let tokens = sources.tokens(text)?;
            let survey = Survey::new(&tokens, &library.dependencies, Some(index));
            pending.extend(survey.references.iter().map(|reference| reference.target));
        }
        loaded.insert(index, text);
    }
    Ok(loaded)
}

/// The names that the root file of a procedural macro crate exports.
fn procedural_macros(source: &str) -> Vec<&str> {
    let Ok(tokens) = Tokens::new(source) else {
        return Vec::new();
    };
    let is_export = |&index: &usize| {
        tokens.are(index, &["pub", "fn"]) || tokens.are(index, &["proc_macro_derive", "("])
    };
    (0..tokens.list.len())
        .filter(is_export)
        .map(|index| tokens.at(index + 2))
        .collect()
}

struct Linker<'a> {
    loaded: &'a Loaded,
    modules: HashMap<usize, String>,
    /// The names of each crate's exported macros.
    macros: HashMap<usize, Vec<String>>,
    solution_macros: Vec<&'a str>,
}

impl Linker<'_> {
    fn library(
        &self,
        text: &Text,
        index: usize,
        library: &Crate,
        sources: &mut Sources,
    ) -> Result<Text, Fault> {
        let module = &self.modules[&index];
        let tokens = sources.tokens(text)?;
        let survey = Survey::new(&tokens, &library.dependencies, Some(index));
        let mut edits = self.connect(text, &tokens, &survey, Some(module), sources);
        edits.extend(survey.root_relative(module, library.edition == "2015"));
        edits.extend(self.shield(&tokens, library));
        let text = text.edited(edits);
        Ok(exports::hoist(&text, &sources.tokens(&text)?, module))
    }

    /// The solution's macros reach into the libraries below it, so calls of their namesakes get a path.
    fn shield(&self, tokens: &Tokens, library: &Crate) -> Vec<Edit> {
        let (own, exported) = (items::macro_rules(tokens), exports::find(tokens));
        let shield = |index| {
            let name = tokens.at(index);
            let is_exposed = tokens.at(index + 1) == "!"
                && tokens.get(index + 2).reach > 0
                && !matches!(tokens.before(index, 1), "::" | "$")
                && self.solution_macros.contains(&name)
                && own.iter().all(|(own, _)| *own != name)
                && !exported
                    .iter()
                    .any(|export| export.item.range.contains(&index));
            is_exposed.then_some(())?;
            let exports = |source| {
                self.macros
                    .get(source)
                    .is_some_and(|names| names.iter().any(|it| it == name))
            };
            let source = library
                .dependencies
                .iter()
                .map(|(_, source)| source)
                .find(|source| exports(source));
            let path = match source {
                Some(source) => format!("crate::{}::", self.modules.get(source)?),
                None => "std::".to_owned(),
            };
            Some(insert(tokens.get(index).start, &path))
        };
        (0..tokens.list.len()).filter_map(shield).collect()
    }

    fn connect(
        &self,
        text: &Text,
        tokens: &Tokens,
        survey: &Survey,
        own: Option<&str>,
        sources: &mut Sources,
    ) -> Vec<Edit> {
        for reference in &survey.references {
            if let Some(Err(reason)) = self.loaded.get(&reference.target) {
                sources.note(
                    text.origin_at(tokens.get(reference.token).start),
                    reason.clone(),
                );
            }
        }
        let mut edits = survey.redirect(&self.modules, own);
        for source in &survey.macro_sources {
            let (Some(module), Some(names)) = (self.modules.get(source), self.macros.get(source))
            else {
                continue;
            };
            let mut paths: Vec<_> = (names.iter())
                .map(|name| {
                    if exports::is_standard(name) {
                        name.clone()
                    } else {
                        format!("{}::*", exports::MODULE)
                    }
                })
                .collect();
            paths.sort();
            paths.dedup();
            for path in paths {
                edits.extend(survey.import_everywhere(&format!(
                    "#[allow(unused_imports)] use crate::{module}::{path};\n"
                )));
            }
        }
        // Exported macros and crates are no longer `pub`, and a re-export may not be wider than they are.
        if self.modules.len() > 1 || self.macros.values().any(|names| !names.is_empty()) {
            let reexports =
                (0..tokens.list.len()).filter(|&index| tokens.are(index, &["pub", "use"]));
            edits.extend(
                reexports.map(|index| replace(tokens.bytes(index..index + 1), "pub(crate)")),
            );
        }
        edits
    }
}

fn advice(library: &Crate) -> Obstacle {
    Obstacle::Library {
        name: library.name.clone(),
        edition: library.edition.clone(),
        has_build_script: library.has_build_script,
    }
}
