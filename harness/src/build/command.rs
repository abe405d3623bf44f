//! The words of a compiler's command, for one plan on this system.

use std::path::Path;

use super::{BuildPlan, Flavour};
use crate::source::headers::{FOLDER_FLAGS, Search};
use crate::text::names::Root;
use crate::workspace::Language;
use crate::workspace::languages::Family;

/// They change no code, and may explain a failure later, with no second build.
const WARNINGS: [&str; 7] = [
    "-Wuninitialized",
    "-Wreturn-type",
    "-Warray-bounds",
    "-Wformat",
    "-Wparentheses",
    "-Wsequence-point",
    "-Wempty-body",
];

/// Checks make a compiler see faults that are not there.
pub fn asks_for_warnings(plan: &BuildPlan) -> bool {
    plan.language.family == Some(Family::C) && !is_instrumented(plan) && !plan.quick
}

fn is_instrumented(plan: &BuildPlan) -> bool {
    matches!(plan.flavour, Flavour::Checked | Flavour::Traced)
}

/// On Linux, `rustc` copies the debug information of its standard library into every program, where it takes nine
/// tenths of the file. The code is the same without it.
fn sheds_debug_info(plan: &BuildPlan, words: &[String]) -> bool {
    let is_wanted = |word: &String| word == "-g" || word.contains("debuginfo");
    cfg!(target_os = "linux")
        && plan
            .language
            .compile
            .0
            .first()
            .is_some_and(|it| it == "rustc")
        && !is_instrumented(plan)
        && !words.iter().any(is_wanted)
}

/// The judge's command with the user's `flags`.
fn with_flags(language: &Language) -> Vec<String> {
    let mut words = language.compile.0.clone();
    if words.is_empty() {
        return words;
    }
    // Go takes no flags after its source, while GCC's libraries must come after it.
    let ends_with_source = words.last().is_some_and(|word| word == "{source}");
    let at = if ends_with_source && language.family != Some(Family::C) {
        words.len() - 1
    } else {
        words.len()
    };
    words.splice(at..at, language.flags.0.iter().cloned());
    words
}

/// The folders that the language's command adds for headers.
pub fn header_search(language: &Language, root: &Root) -> Search {
    Search::of_command(&with_flags(language), &root.0)
}

/// All the words after the compiler's name, with their placeholders.
pub fn arguments(plan: &BuildPlan) -> Vec<String> {
    let language = &plan.language;
    let is_c = language.family == Some(Family::C);
    let mut words: Vec<String> = with_flags(language).into_iter().skip(1).collect();
    // Neither macOS nor a sanitizer can link statically.
    if cfg!(target_os = "macos") || is_instrumented(plan) && !cfg!(windows) {
        words.retain(|word| word != "-static");
    }
    if is_c && plan.flavour != Flavour::Local {
        words = without_header_folders(words);
    }
    // The list of the files that were read also shows whether an upload stands alone.
    if is_c || plan.flavour == Flavour::Local {
        words.extend_from_slice(&language.in_place.0);
    }
    // With `-Werror` they would change the verdict.
    if asks_for_warnings(plan) && !words.iter().any(|word| word.starts_with("-Werror")) {
        words.extend(WARNINGS.map(String::from));
    }
    if sheds_debug_info(plan, &words) {
        words.push("-Cstrip=debuginfo".into());
    }
    if plan.quick {
        words.extend_from_slice(&language.quick.0);
    }
    if plan.flavour == Flavour::Checked {
        words.extend_from_slice(&language.checked.0);
    }
    if cfg!(target_os = "macos") {
        words.extend_from_slice(&language.macos_flags.0);
    }
    if cfg!(windows) {
        words.extend_from_slice(&language.windows_flags.0);
    }
    words
}

/// What an upload needs from these folders is inlined, and `__has_include` must not find the rest.
fn without_header_folders(words: Vec<String>) -> Vec<String> {
    let mut kept = Vec::new();
    let mut words = words.into_iter();
    while let Some(word) = words.next() {
        if FOLDER_FLAGS.contains(&word.as_str()) {
            words.next();
        } else if !FOLDER_FLAGS.iter().any(|flag| word.starts_with(flag)) {
            kept.push(word);
        }
    }
    kept
}

/// The release of Java that an upload is compiled for, unless the command chooses one itself.
pub fn java_release(language: &Language) -> Option<u32> {
    let words = with_flags(language);
    let chooses = |word: &String| {
        let flag = word.trim_start_matches('-').split('=').next();
        word.starts_with('-') && matches!(flag, Some("release" | "source" | "target"))
    };
    if language.family != Some(Family::Java)
        || Path::new(words.first()?).file_stem()? != "javac"
        || words.iter().any(chooses)
    {
        return None;
    }
    // Java 8 calls itself 1.8.
    let version = &language.judge_version;
    let version = version.strip_prefix("1.").unwrap_or(version);
    version.split('.').next()?.parse().ok()
}
