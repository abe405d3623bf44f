//! Bundles small workspaces, then compiles each bundle with `-D warnings` and runs it.

mod cases;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use harness_text::paths::Root;
use tempfile::TempDir;

use crate::errors::{Error, Fault};
use crate::{Bundled, Crate, bundle};

/// A folder made from a listing in which `=== NAME` starts each file.
///
/// `main.rs` is the solution. Each `NAME/lib.rs` is a crate, which may use the crates listed after it
/// and has the feature `on`. Words after its name give an edition, `macro` or `build`.
struct Workspace {
    folder: TempDir,
    crates: Vec<Crate>,
    externs: Vec<(String, usize)>,
}

fn rustc(folder: &Path, text: &str, flags: &str) -> std::io::Result<Output> {
    fs::write(folder.join("Main.rs"), text)?;
    Command::new("rustc")
        .args(["--edition", "2021", "Main.rs"])
        .args(flags.split(' '))
        .current_dir(folder)
        .output()
}

impl Workspace {
    fn new(listing: &str) -> Self {
        let (folder, mut crates) = (TempDir::new().unwrap(), Vec::new());
        for file in listing.split("=== ").skip(1) {
            let (title, content) = file.split_once('\n').unwrap();
            let words: Vec<_> = title.split(' ').collect();
            let path = folder.path().join(words[0]);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, content).unwrap();
            crates.extend(words[0].strip_suffix("/lib.rs").map(|name| {
                Crate {
                    name: name.to_owned(),
                    root: path,
                    edition: words
                        .iter()
                        .find(|word| word.starts_with("20"))
                        .unwrap_or(&"2021")
                        .to_string(),
                    features: vec!["on".to_owned()],
                    is_proc_macro: words.contains(&"macro"),
                    has_build_script: words.contains(&"build"),
                    dependencies: Vec::new(),
                }
            }));
        }
        let externs: Vec<_> = crates
            .iter()
            .map(|library| library.name.clone())
            .zip(0..)
            .collect();
        for (index, library) in crates.iter_mut().enumerate() {
            library.dependencies = externs[index + 1..].to_vec();
        }
        Self {
            folder,
            crates,
            externs,
        }
    }

    /// Also tells, for each call of the compiler, whether it succeeded.
    fn bundle(&self) -> (Result<Bundled, Error>, Vec<bool>) {
        let (empty, mut calls) = (TempDir::new().unwrap(), Vec::new());
        let result = bundle(
            &self.folder.path().join("main.rs"),
            &self.externs,
            &self.crates,
            &Root(self.folder.path().to_owned()),
            &mut |text| {
                let output =
                    rustc(empty.path(), text, "-O --emit=metadata --error-format=json").unwrap();
                calls.push(output.status.success());
                Some(String::from_utf8_lossy(&output.stderr).into_owned())
            },
        );
        (result, calls)
    }
}

/// Bundles and runs `listing`. Whatever has `unneeded` in its name must be gone.
fn run(listing: &str, expected: &str) -> (String, Vec<bool>) {
    let (result, calls) = Workspace::new(listing).bundle();
    let text = result.unwrap_or_else(|error| panic!("{error:?}")).text;
    let empty = TempDir::new().unwrap();
    let built = rustc(empty.path(), &text, "-D warnings").unwrap();
    assert!(
        built.status.success(),
        "{}\n{text}",
        String::from_utf8_lossy(&built.stderr)
    );
    let ran = Command::new(empty.path().join("Main")).output().unwrap();
    assert_eq!(
        String::from_utf8_lossy(&ran.stdout).trim_end(),
        expected,
        "{text}"
    );
    assert!(!text.to_lowercase().contains("unneeded"), "{text}");
    (text, calls)
}

/// Like `run`, where no cut may fail and no warning may be merely allowed.
fn run_clean(listing: &str, expected: &str) -> String {
    let (text, calls) = run(listing, expected);
    assert!(
        !calls.contains(&false) && calls.len() <= 5,
        "{calls:?}\n{text}"
    );
    assert!(!text.contains("allow(dead_code"), "{text}");
    text
}

#[test]
fn a_solution_that_stands_alone_is_unchanged_and_not_compiled() {
    let solution = "\u{feff}use std::io;\r\nfn main() { io::stdin(); /* io::x */ }\r\n#[cfg(test)]\r\nmod tests;";
    let (result, calls) =
        Workspace::new(&format!("=== io/lib.rs\n(\n=== main.rs\n{solution}")).bundle();
    let bundled = result.unwrap();
    assert_eq!(
        (&*bundled.text, calls.len(), bundled.files.len()),
        (solution, 0, 1)
    );
    assert_eq!(
        bundled.origins,
        [Some((0, 1)), Some((0, 2)), Some((0, 3)), Some((0, 4))]
    );
}

#[test]
fn every_line_of_a_bundle_leads_back_to_its_source() {
    let workspace = Workspace::new(cases::MODULES);
    let Bundled {
        text,
        origins,
        files,
    } = workspace.bundle().0.unwrap();
    assert_eq!(origins.len(), text.lines().count());
    let mut traced = 0;
    for (line, origin) in text.lines().zip(origins) {
        let Some((_, mark)) = line.split_once("// mark") else {
            continue;
        };
        let (file, number) = origin.unwrap();
        let source = fs::read_to_string(&files[file]).unwrap();
        assert!(
            source
                .lines()
                .nth(number - 1)
                .unwrap()
                .ends_with(&format!("// mark{mark}")),
            "{line}"
        );
        traced += 1;
    }
    assert_eq!(traced, 4);
}

fn facts(fault: &Fault) -> String {
    let (file, line) = fault.line.clone().unwrap_or_default();
    format!("{}:{line} {fault:?}", file.display())
}

#[test]
fn what_cannot_be_bundled_is_named_with_its_place() {
    let call = "=== main.rs\nfn main() { a::f(); }\n";
    let table: [(&str, &str, &[&str]); 11] = [
        (
            call,
            "=== a/lib.rs\nmacro_rules! m { () => { m!(); m!(); } }\nm!();",
            &["lib.rs:2", "EndlessMacro"],
        ),
        (
            call,
            "=== a/lib.rs\n\nmod gone;\npub fn f() {}",
            &["lib.rs:2", "gone.rs", "ModuleWithoutFile"],
        ),
        (
            call,
            "=== a/lib.rs\n\npub fn f() {",
            &["lib.rs:2", "UnclosedBracket"],
        ),
        (
            call,
            "=== a/lib.rs\n\npub fn f() { let = 1; }",
            &["lib.rs:2", "expected pattern", "Library"],
        ),
        (
            call,
            "=== a/lib.rs\n#[path = \"lib.rs\"]\nmod again;",
            &["lib.rs", "FilesNestTooDeep"],
        ),
        (
            call,
            "=== a/lib.rs\n\npub fn f() { include_str!(\"no.txt\"); }",
            &["lib.rs:2", "no.txt"],
        ),
        (
            call,
            "=== a/lib.rs\n\npub fn f() { env!(\"PATH\"); }",
            &["lib.rs:2", "ReadsEnvironment"],
        ),
        (
            call,
            "=== a/lib.rs build\n\ninclude!(concat!(env!(\"OUT_DIR\"), \"/f.rs\"));",
            &["lib.rs:2", "BuildScriptOutput", "\"a\""],
        ),
        (
            "=== main.rs\n\nuse fast::fastout;\n#[fastout]\nfn main() {}\n",
            "=== fast/lib.rs macro\n",
            &["main.rs:2", "ProceduralMacro", "fast"],
        ),
        (
            "=== main.rs\n\n#[a::fastout]\nfn main() {}\n",
            "=== a/lib.rs\npub use fast::*;\n=== fast/lib.rs macro\n#[proc_macro_attribute] pub fn fastout() {}",
            &["main.rs:2", "ProceduralMacro", "fast"],
        ),
        (
            call,
            "=== a/lib.rs 2024\n\npub fn f() { if let Some(x) = Some(1) && x > 0 {} }",
            &["lib.rs:2", "edition: \"2024\""],
        ),
    ];
    for (solution, libraries, words) in table {
        match Workspace::new(&format!("{solution}{libraries}"))
            .bundle()
            .0
            .map(|bundled| bundled.text)
        {
            Err(Error::CannotBundle(error))
                if words.iter().all(|word| facts(&error).contains(word)) => {}
            other => panic!("{libraries}\nwanted {words:?}, got {other:?}"),
        }
    }
}

#[test]
fn a_mistake_in_the_solution_is_told_in_the_compilers_words() {
    let library =
        "=== a/lib.rs\npub fn f() {}\npub fn g() { fast::x!(); }\n=== fast/lib.rs macro\n";
    for (solution, words) in [
        (
            "\nfn main() { let _: u8 = a::f(); }",
            ["mismatched types", "main.rs:2:25"],
        ),
        (
            "fn main() { a::h(); }",
            ["cannot find function `h`", "1 | fn main() { a::h(); }"],
        ),
        ("\nfn main() { a::f(; }", ["delimiter", "main.rs:2:"]),
        (
            "\nfn main() { a::f(); let _ = 256_u8; }",
            ["out of range", "main.rs:2:"],
        ),
        (
            "pub fn mian() { a::f(); }",
            ["`main` function not found", "E0601"],
        ),
    ] {
        match Workspace::new(&format!("{library}=== main.rs\n{solution}"))
            .bundle()
            .0
            .map(|bundled| bundled.text)
        {
            Err(Error::DoesNotCompile(message))
                if words.iter().all(|word| message.contains(word)) => {}
            other => panic!("{solution}\nwanted {words:?}, got {other:?}"),
        }
    }
}

#[test]
fn sources_in_the_encodings_of_korean_windows_are_bundled_as_utf8() {
    let workspace = Workspace::new("=== main.rs\n");
    let utf16 = "\u{feff}mod a;\nfn main() { a::f(); }\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    let folder = workspace.folder.path();
    fs::write(folder.join("main.rs"), utf16.collect::<Vec<u8>>()).unwrap();
    fs::write(
        folder.join("a.rs"),
        b"pub fn f() { print!(\"\xc3\xca\"); }\n",
    )
    .unwrap();
    let text = workspace.bundle().0.unwrap().text;
    assert!(
        text.contains("fn main()") && text.contains("\"초\""),
        "{text}"
    );
}

#[test]
fn damaged_sources_never_cause_a_panic() {
    let pieces = [
        "", "#", "$", "::", "<", ">", ";", "!", "use ", "mod ", "impl ", "{}", "()", "[]", "*",
        "é", " as ",
    ];
    let mut random = fastrand::Rng::with_seed(3);
    let mut bundled = 0;
    for listing in [
        cases::MACROS,
        cases::MADE_BY_MACROS,
        cases::BEHAVIOUR,
        cases::EDITIONS,
        cases::CLASHES,
    ] {
        let workspace = Workspace::new(listing);
        let solution = workspace.folder.path().join("main.rs");
        for _ in 0..40 {
            let file = if random.bool() {
                &solution
            } else {
                &workspace.crates[0].root
            };
            let written = fs::read_to_string(file).unwrap();
            let mut parts: Vec<_> = written.split_inclusive([' ', ':', '\n']).collect();
            for _ in 0..random.usize(1..5) {
                let at = random.usize(..parts.len());
                parts.splice(at..at + random.usize(0..2), random.choice(pieces));
            }
            fs::write(file, parts.concat()).unwrap();
            let result = bundle(
                &solution,
                &workspace.externs,
                &workspace.crates,
                &Root(workspace.folder.path().to_owned()),
                &mut |_| Some(String::new()),
            );
            bundled += usize::from(result.is_ok());
            fs::write(file, &written).unwrap();
        }
    }
    assert!(
        bundled > 50,
        "only {bundled} damaged workspaces got as far as pruning"
    );
}
