//! Each `tests/statements/*/NAME.md` is a statement with its examples, and `NAME.spec` is the draft that it gives.
//!
//! After a change that is meant to alter drafts, run the tests with `SNAPSHOTS=overwrite` and read the diff.

use std::fs;
use std::path::Path;

use harness_spec::{Recipe, Spec};
use snapbox::{Assert, Data};

use super::function_draft;
use crate::draft::{Draft, from_statement};

fn check_folder(folder: &str, draft: impl Fn(&str, &[&str]) -> Draft) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/statements");
    let entries = fs::read_dir(root.join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "md"));
    assert!(!paths.is_empty());
    for path in paths {
        let text = fs::read_to_string(&path).unwrap().replace('\r', "");
        let parts: Vec<&str> = text.split("=== example\n").collect();
        let draft = draft(parts[0], &parts[1..]);
        let written = draft.written(&|note| format!("{note:?}"));
        let snapshot = Data::read_from(&path.with_extension("spec"), None).raw();
        Assert::new().action_env("SNAPSHOTS").eq(&written, snapshot);
        if draft.unknowns().is_empty() {
            let spec = Spec::parse(&written).unwrap();
            let made = spec.generate(&Recipe::random(1, 30), 1 << 16);
            assert!(made.is_ok(), "{} makes no input", path.display());
        }
    }
}

#[test]
fn each_program_gives_its_draft() {
    check_folder("programs", |statement, examples| {
        let examples = Vec::from_iter(examples.iter().map(|text| text.as_bytes().to_vec()));
        from_statement(Some(statement), &examples).unwrap()
    });
}

#[test]
fn each_function_gives_its_draft() {
    check_folder("functions", |statement, examples| {
        function_draft(statement, examples).unwrap()
    });
}
