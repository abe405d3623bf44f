//! Precompiled headers, which every workspace on this machine shares.
//!
//! Most of the time of a C++ build goes into `bits/stdc++.h` or `testlib.h`. Where a source *begins* with
//! these, the compiler is told to read a precompiled file of the same includes first. The source itself
//! is not changed: its own includes then find their guards set. On any doubt there is no such file, and a
//! build that fails with one is run again without it.
//!
//! An *entry* is a folder for one opening under one compiler and its flags. Whoever holds its lock
//! builds it, and nobody waits for that.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use harness_text::kept_as_json;

use super::compiler::{Compilation, require_room};
use super::inputs::read_depfile;
use super::{Flavour, command};
use crate::disk;
use crate::model::Result;
use crate::process::{Job, Runner};
use crate::source::c::{self, Directive};
use crate::source::headers::{self, FOLDER_FLAGS, Search};
use crate::store::{self, Fingerprint, Shelf};
use crate::workspace::languages::Family;

const STANDARD: &str = "bits/stdc++.h";
const TESTLIB: &str = "testlib.h";

const OPENING: &str = "opening.h";
const COMPILED: &str = "opening.h.gch";
const STAMP: &str = "stamp.json";
/// A line for each build that went without the entry, with the id of its process.
const WANTED: &str = "wanted";
const LOCK: &str = "lock";

/// Making an entry costs two or three builds, so it waits for this many runs, or builds in all.
const RUNS_BEFORE_BUILDING: usize = 3;
const BUILDS_BEFORE_BUILDING: usize = 8;

pub struct Entry(PathBuf);

/// What an entry is made from.
struct Recipe {
    flags: Vec<String>,
    /// The include lines.
    opening: String,
    testlib: Option<Vec<u8>>,
}

/// What became of building an entry. It is `None` where this compiler cannot make it.
type Stamp = Option<Headers>;

/// An update of the system can change the headers and leave the compiler as it is.
struct Headers {
    headers: Vec<PathBuf>,
    dates: String,
}

kept_as_json!(Headers { headers, dates });

/// The entry to compile with, which is built first if it has been wanted often enough.
pub fn find(compilation: &Compilation) -> Result<Option<Entry>> {
    let Compilation {
        builder,
        plan,
        tool,
        ..
    } = compilation;
    // On macOS the standard header is our stand-in, which lies in each build's own folder.
    if plan.language.family != Some(Family::C) || cfg!(target_os = "macos") {
        return Ok(None);
    }
    let search = command::header_search(&plan.language, &builder.root).with_variables();
    let Some(recipe) = Recipe::of(compilation, &search) else {
        return Ok(None);
    };
    let print = Fingerprint::default()
        .text(format!(
            "{:?} {} {:?}",
            tool.path, tool.identity, recipe.flags
        ))
        .text(&recipe.opening)
        .text(recipe.testlib.as_deref().unwrap_or_default());
    let entry = Entry(builder.users_store.entry(Shelf::Precompiled, &print));

    // A cache that cannot be written only makes builds slower.
    if entry.stamp().is_none() && entry.note_wanted().unwrap_or(false) {
        let _ = entry.build(compilation, &recipe);
        builder.cancel.check()?;
    }
    let Some(Some(Headers { headers, .. })) = entry.stamp() else {
        return Ok(None);
    };
    if headers.iter().any(|header| may_be_hidden(header, &search)) {
        return Ok(None);
    }
    Ok(Some(entry))
}

impl Recipe {
    fn of(compilation: &Compilation, search: &Search) -> Option<Self> {
        let Compilation {
            plan, stage, job, ..
        } = compilation;
        let source: OsString = match &stage.copy {
            Some(copy) => copy.into(),
            None => plan.source.clone().into(),
        };
        let mut recipe = Self {
            flags: flags_for_header(&job.arguments, &source)?,
            opening: String::new(),
            testlib: None,
        };
        // To `gcc` a `.c` file is C, which has neither header.
        if Path::new(&source).extension()? == "c" {
            return None;
        }
        let includer = compilation.folder().join(&source);
        for header in c::opening_includes(&stage.text).into_iter().take(2) {
            match (header.name.as_str(), search.find(&includer, &header)) {
                (STANDARD, None) => recipe.opening += &format!("#include <{STANDARD}>\n"),
                (TESTLIB, Some(path)) if plan.flavour == Flavour::Local => {
                    recipe.testlib =
                        Some(fs::read(path).ok().filter(|it| stands_alone(it, search))?);
                    recipe.opening += &format!("#include \"{TESTLIB}\"\n");
                }
                _ => break,
            }
        }
        (!recipe.opening.is_empty()).then_some(recipe)
    }
}

/// Whether a copy of a header in another folder means the same, and makes the original a no-op.
fn stands_alone(header: &[u8], search: &Search) -> bool {
    let mut depth = 0;
    let lines = c::directives(header);
    for (index, line) in lines.iter().enumerate() {
        match &line.directive {
            Directive::Guard => depth += 1,
            Directive::If if depth > 0 => depth += 1,
            Directive::EndIf if depth > 1 || index + 1 == lines.len() => depth -= 1,
            Directive::Include(included) if depth > 0 && !included.is_quoted => {}
            _ => return false,
        }
    }
    // testlib asks whether the system has <format>.
    let is_the_systems = |tested: Option<c::Header>| {
        tested.is_some_and(|it| !it.is_quoted && search.find(Path::new(""), &it).is_none())
    };
    !lines.is_empty() && depth == 0 && c::tested_headers(header).into_iter().all(is_the_systems)
}

/// The flags that decide what a header compiles to. `None` if there is one whose effect is not known.
fn flags_for_header(arguments: &[OsString], source: &OsString) -> Option<Vec<String>> {
    const DOUBTFUL: [&str; 3] = ["-Werror", "-Wp,", "-fpreprocessed"];
    const KEPT: [&str; 8] = ["-O", "-D", "-U", "-std=", "-f", "-g", "-m", "-pthread"];
    const WITHOUT_EFFECT: [&str; 8] = [
        "-W", "-w", "-l", "-L", "-static", "-no-pie", "-pipe", "-MMD",
    ];
    let mut flags = Vec::new();
    let mut words = arguments.iter().filter(|word| *word != source);
    while let Some(word) = words.next() {
        let word = word.to_str()?;
        let is_one_of = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        if is_one_of(&DOUBTFUL) {
            return None;
        } else if ["-o", "-MF", "-Xlinker"].contains(&word) || FOLDER_FLAGS.contains(&word) {
            words.next();
        } else if is_one_of(&KEPT) {
            flags.push(word.to_owned());
        } else if !is_one_of(&WITHOUT_EFFECT) && !is_one_of(&FOLDER_FLAGS) {
            return None;
        }
    }
    Some(flags)
}

/// Whether one of the user's folders has a file that the compiler might take for this system header.
fn may_be_hidden(header: &Path, search: &Search) -> bool {
    let endings = header.ancestors().skip(1).take(3);
    endings
        .filter_map(|above| header.strip_prefix(above).ok())
        .any(|name| search.folders.iter().any(|it| it.join(name).is_file()))
}

fn dates_of(files: &[PathBuf]) -> String {
    let mut print = Fingerprint::default();
    for file in files {
        let facts = file
            .metadata()
            .ok()
            .map(|it| (it.len(), it.modified().ok()));
        print = print.text(format!("{facts:?}"));
    }
    print.finish()
}

impl Entry {
    /// For `-include`. The compiler takes the precompiled file beside it, if that suits its flags.
    pub fn path(&self) -> PathBuf {
        self.0.join(OPENING)
    }

    /// For an entry that made a good source fail. It is built again once it has been missed enough.
    pub fn discard(self) {
        for name in [STAMP, COMPILED] {
            let _ = fs::remove_file(self.0.join(name));
        }
    }

    /// `None` if it is not built, or no longer true.
    fn stamp(&self) -> Option<Stamp> {
        let stamp: Stamp = store::read_json(&self.0.join(STAMP))?;
        match &stamp {
            Some(Headers { headers, dates })
                if dates_of(headers) != *dates || !self.0.join(COMPILED).is_file() =>
            {
                None
            }
            _ => Some(stamp),
        }
    }

    /// Returns whether it is now worth building.
    fn note_wanted(&self) -> io::Result<bool> {
        fs::create_dir_all(&self.0)?;
        let path = self.0.join(WANTED);
        let mut file = File::options().create(true).append(true).open(&path)?;
        file.write_all(format!("{}\n", std::process::id()).as_bytes())?;
        let text = fs::read_to_string(path)?;
        let mut processes: Vec<&str> = text.lines().collect();
        let builds = processes.len();
        processes.sort_unstable();
        processes.dedup();
        Ok(processes.len() >= RUNS_BEFORE_BUILDING || builds >= BUILDS_BEFORE_BUILDING)
    }

    fn lock(&self) -> Option<File> {
        let file = File::create(self.0.join(LOCK)).ok()?;
        file.try_lock().ok().map(|()| file)
    }

    fn build(&self, compilation: &Compilation, recipe: &Recipe) -> Result<()> {
        const DRAFT: &str = "draft.gch";
        const DEPFILE: &str = "draft.d";
        let Some(_lock) = self.lock() else {
            return Ok(());
        };
        if self.stamp().is_some() {
            return Ok(());
        }
        // If this is interrupted, the next run is not held up by another try.
        File::create(self.0.join(WANTED))?;
        disk::replace(&self.path(), recipe.opening.as_bytes())?;
        if let Some(testlib) = &recipe.testlib {
            disk::replace(&self.0.join(TESTLIB), testlib)?;
        }
        let mut job = Job::tool(&compilation.tool.path, &self.0)
            .with(&recipe.flags)
            .with(["-w", "-MD", "-MF", DEPFILE, "-o", DRAFT, "-x", "c++-header"])
            .with([self.path()]);
        job.environment = headers::VARIABLES
            .map(|name| (name.into(), String::new()))
            .into();
        let (run, _) = Runner::new(&compilation.builder.cancel)?.capture(&job)?;

        let stamp = match read_depfile(&self.0.join(DEPFILE)) {
            Some(mut headers) if run.succeeded() => {
                fs::rename(self.0.join(DRAFT), self.0.join(COMPILED))?;
                headers.retain(|header| !header.starts_with(&self.0));
                let dates = dates_of(&headers);
                Some(Headers { headers, dates })
            }
            _ => {
                let _ = fs::remove_file(self.0.join(DRAFT));
                // With more room it may yet be made.
                require_room(&self.0, &run.stderr.text(), b"")?;
                None
            }
        };
        store::write_json(&self.0.join(STAMP), &stamp)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flag_of_unknown_effect_means_no_precompiled_header() {
        for (line, expected) in [
            (
                "a.cc -o Main -O2 -Wall -lm -static -DX -I lib -MMD -MF d",
                Some("-O2 -DX"),
            ),
            ("a.cc -include mine.h", None),
            ("a.cc grader.cc", None),
            ("a.cc -Werror=shadow", None),
            ("a.cc @flags", None),
            ("a.cc -D X", None),
        ] {
            let words: Vec<OsString> = line.split(' ').map(OsString::from).collect();
            let flags = flags_for_header(&words, &"a.cc".into()).map(|it| it.join(" "));
            assert_eq!(flags.as_deref(), expected, "{line}");
        }
    }

    #[test]
    fn only_a_header_that_is_all_inside_its_guard_is_copied() {
        let stands_alone = |header: &[u8]| stands_alone(header, &Search::default());
        for (body, expected) in [
            ("#if A\n#include <set>\n#endif", true),
            ("#if __has_include(<format>)\n#endif", true),
            ("#if __has_include(\"beside.h\")\n#endif", false),
            ("#include \"beside.h\"", false),
            ("#endif\nint twice;\n#if 1", false),
        ] {
            let header = format!("#ifndef G\n#define G\n{body}\n#endif");
            assert_eq!(stands_alone(header.as_bytes()), expected, "{body}");
        }
        assert!(!stands_alone(b"#pragma once\nint n;"));
        assert!(!stands_alone(b"int n;"));
    }
}
