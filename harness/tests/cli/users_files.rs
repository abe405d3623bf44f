//! No command loses a file of the user's, or leaves half of one.

use crate::sandbox::{Sandbox, echo, rust};

fn solved() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "", "");
    sandbox
}

#[test]
fn output_never_replaces_a_file_of_the_users() {
    let sandbox = solved();
    let before = sandbox
        .write("solutions/q.rs", rust(""))
        .write("notes.html", "<!DOCTYPE html>\n<title>harness</title>\n")
        .snapshot();
    for command in [
        "check p --html",
        "run p --junit",
        "all --html",
        "bundle p -o",
    ] {
        for file in ["solutions/q.rs", "cases/p/1.in", "notes.html", "cases"] {
            let ran = sandbox.run(&format!("{command} {file}")).exits(2);
            ran.says(&[&format!("{file} exists"), "name another file"]);
            assert!(sandbox.snapshot() == before, "{command} {file}");
        }
    }
}

#[test]
fn a_report_replaces_an_earlier_one_and_an_error_leaves_none() {
    let sandbox = solved();
    sandbox.run("all --html a/r.html --junit r.xml").exits(0);
    sandbox.run("check p --html a/r.html").exits(0);
    sandbox.write("cases/p/1.out", "2");
    sandbox.run("all --html a/r.html --junit r.xml").exits(1);
    assert!(sandbox.read("r.xml").contains("failures=\"1\""));
    sandbox.run("run none --junit r.xml").exits(2);
    assert!(!sandbox.path("r.xml").exists());
}

#[test]
fn a_bundle_replaces_an_earlier_one_until_that_is_edited() {
    let sandbox = solved();
    sandbox.run("bundle p -o out.rs").exits(0);
    sandbox.write("solutions/p.rs", "fn main() {}\n");
    sandbox.run("bundle p -o out.rs").exits(0);
    assert_eq!(sandbox.read("out.rs"), "fn main() {}\n");
    sandbox.write("out.rs", "fn main() { mine() }\n");
    sandbox.run("bundle p -o out.rs").exits(2);
    assert_eq!(sandbox.read("out.rs"), "fn main() { mine() }\n");
}

#[cfg(unix)]
#[test]
fn output_goes_through_a_link_or_to_a_stream() {
    let sandbox = solved();
    let link = |to, name| std::os::unix::fs::symlink(to, sandbox.path(name)).unwrap();
    link("solutions/p.rs", "mine.xml");
    sandbox.run("all --junit mine.xml").exits(2);
    assert_eq!(sandbox.read("solutions/p.rs"), echo());
    link("r.xml", "latest.xml");
    sandbox.run("all --junit r.xml").exits(0);
    sandbox.run("all --junit latest.xml").exits(0);
    assert_eq!(sandbox.read("latest.xml"), sandbox.read("r.xml"));
    assert!(sandbox.path("latest.xml").is_symlink());
    sandbox
        .run("all --junit /dev/stdout")
        .exits(0)
        .says(&["<testsuites"]);
}

#[test]
fn a_cargo_lock_that_is_out_of_date_stays_as_it_is() {
    let sandbox = Sandbox::cargo_workspace("pub const N: u32 = 7;");
    let lock = "version = 3\n\n[[package]]\nname = \"gone\"\nversion = \"0.1.0\"\n";
    sandbox
        .write("Cargo.lock", lock)
        .write(
            "solutions/src/bin/p.rs",
            rust(r#"println!("{}", solutions::N);"#),
        )
        .case("cases/p/1", "", "7");
    sandbox.run("run p --json").gives("AC");
    assert_eq!(sandbox.read("Cargo.lock"), lock);
}

#[test]
fn an_init_that_fails_leaves_no_file_and_the_next_one_writes_all() {
    let sandbox = Sandbox::new();
    let before = sandbox.write("solutions/src", "in the way").snapshot();
    sandbox.run("init").exits(2).says(&["lib.rs"]);
    assert_eq!(sandbox.snapshot(), before);
    std::fs::remove_file(sandbox.path("solutions/src")).unwrap();
    sandbox.run("init").exits(0);
    assert!(sandbox.read("solutions/src/io.rs").contains("pub fn stdin"));
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_no_empty_file() {
    let sandbox = Sandbox::new();
    let without_room = |arguments: &str| {
        let harness = sandbox.command(&[]);
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {arguments}"),
        ]);
        shell
            .arg(harness.get_program())
            .current_dir(sandbox.path(""));
        let before = sandbox.snapshot();
        crate::sandbox::Ran::of(&mut shell).exits(2);
        assert_eq!(sandbox.snapshot(), before, "{arguments}");
    };
    without_room("init");
    sandbox.run("init").exits(0);
    without_room("init --vscode");
    without_room("new 1000");
}

#[cfg(unix)]
#[test]
fn a_compiler_that_runs_out_of_space_gives_no_verdict() {
    let sandbox = solved();
    sandbox.write(
        "solutions/p.rs",
        "compile_error!(\"No space left on device\");",
    );
    sandbox.run("run p --json").gives("CE");
    let compile = r#""sh -c 'echo ld: No space left on device >&2; exit 1'""#;
    sandbox.write("solutions/p.rs", echo()).write(
        "judge.toml",
        format!("[languages.rust]\ncompile = {compile}\n"),
    );
    sandbox
        .run("run p")
        .exits(2)
        .says(&["no space left on the disk"]);
}
