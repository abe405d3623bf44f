//! What trying inputs gives.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Fixture, fixtures, snapshot};
use crate::validator::{Findings, Oracle, PROBE_HEADER, learn};

/// One of the validators in the program that `compile` made.
struct Compiled<'a> {
    program: &'a Path,
    number: usize,
    known: BTreeMap<Vec<u8>, Findings>,
}

impl Oracle for Compiled<'_> {
    type Error = io::Error;

    fn judge(&mut self, input: &[u8]) -> io::Result<Findings> {
        if let Some(findings) = self.known.get(input) {
            return Ok(findings.clone());
        }
        let mut child = Command::new(self.program)
            .arg(self.number.to_string())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        // A validator takes in all its input before it prints.
        child.stdin.take().unwrap().write_all(input)?;
        let run = child.wait_with_output()?;
        let findings = Findings::of_exit(&run.stdout, run.status.code().unwrap_or(-1));
        self.known.insert(input.to_vec(), findings.clone());
        Ok(findings)
    }
}

/// One program that runs the validator whose number it is given. `None` if there is no compiler.
fn compile(fixtures: &[Fixture], folder: &Path) -> Option<PathBuf> {
    let (mut source, mut mains) = (String::from("#include \"testlib.h\"\n"), String::new());
    for (number, fixture) in fixtures.iter().enumerate() {
        source += &format!("namespace v{number} {{\n#line 1\n{}}}\n", fixture.source);
        mains += &format!("v{number}::main, ");
    }
    source += &format!(
        "int (*mains[])(int, char**) = {{{mains}}};
        int main(int argc, char** argv) {{ return mains[std::atoi(argv[1])](argc, argv); }}"
    );
    fs::write(folder.join("all.cpp"), source).unwrap();
    fs::write(folder.join("testlib.h"), PROBE_HEADER).unwrap();
    let mut command = Command::new("g++");
    command.args(["-std=c++17", "all.cpp", "-o", "all.exe"]);
    // Loading the C++ library takes longer than a run.
    if cfg!(target_os = "linux") {
        command.args(["-static-libstdc++", "-static-libgcc"]);
    }
    let said = command.current_dir(folder).output().ok()?;
    assert!(
        said.status.success(),
        "{}",
        String::from_utf8_lossy(&said.stderr)
    );
    Some(folder.join("all.exe"))
}

#[test]
fn each_check_that_the_source_does_not_explain_is_met_by_trying() {
    let (fixtures, folder) = (fixtures("search"), tempfile::tempdir().unwrap());
    let Some(program) = &compile(&fixtures, folder.path()) else {
        let required = std::env::var("HARNESS_TEST_REQUIRE").unwrap_or_default();
        assert!(
            !required.contains("g++"),
            "g++ is required, and not installed"
        );
        // Unlike `eprintln!`, this is not captured.
        let notice = b"SKIPPED, because g++ is not installed: the search's validators\n";
        return io::stderr().write_all(notice).unwrap();
    };
    for (number, fixture) in fixtures.iter().enumerate() {
        let examples = Vec::from_iter(fs::read(fixture.path.with_extension("in")));
        let files = [fixture.source.clone().into_bytes()];
        let result = learn(
            &files,
            &examples,
            &mut Compiled {
                program,
                number,
                known: BTreeMap::new(),
            },
        );
        snapshot(fixture, result.unwrap());
    }
}

const LIST: &str = r#"int main() {
    int n = inf.readInt(2, 50, "n"); inf.readEoln();
    inf.readInts(n, 1, n, "a"); inf.readEoln();
}"#;
const EDGES: &str = r#"int main() {
    int n = inf.readInt(2, 20, "n"); inf.readEoln();
    for (int i = 1; i < n; i++) {
        inf.readInt(1, n, "u"); inf.readSpace(); inf.readInt(1, n, "v"); inf.readEoln();
    }
}"#;

/// Of the numbers after the first.
type Promise = fn(&[usize]) -> bool;

fn has_no_cycle(ends: &[usize]) -> bool {
    let mut colours: Vec<usize> = (0..=20).collect();
    ends.chunks(2).all(|edge| {
        let (from, to) = (colours[edge[0]], colours[edge[1]]);
        colours
            .iter_mut()
            .filter(|it| **it == from)
            .for_each(|it| *it = to);
        from != to
    })
}

#[test]
fn a_plain_yes_or_no_is_enough_to_find_a_usual_condition() {
    let is_distinct: Promise = |a| (1..a.len()).all(|at| !a[..at].contains(&a[at]));
    let table: [(&str, Promise, &str); 3] = [
        (
            LIST,
            |a| a.is_sorted(),
            "n: 2..=50\na: [1..=n; n] where sorted(a)\n",
        ),
        (
            LIST,
            is_distinct,
            "n: 2..=50\na: [1..=n; n] where distinct(a)\n",
        ),
        (
            EDGES,
            has_no_cycle,
            "n: 2..=20\nrepeat n-1 where tree(u, v) { u: 1..=n, v: 1..=n }\n",
        ),
    ];
    for (source, promise, expected) in table {
        let mut oracle = |input: &[u8]| {
            let tokens = str::from_utf8(input).unwrap().split_whitespace();
            let numbers: Vec<usize> = tokens.map(|token| token.parse().unwrap()).collect();
            Ok::<_, Infallible>(promise(&numbers[1..]))
        };
        let learned = learn(&[source.into()], &[], &mut oracle).unwrap().unwrap();
        assert_eq!((&learned.text[..], learned.wider), (expected, None));
    }
}

#[test]
fn the_oracles_own_failure_ends_the_search() {
    let result = learn(&[LIST.into()], &[], &mut |_: &[u8]| Err("called off"));
    assert_eq!(result.err(), Some("called off"));
}
