//! What is built is never stale, and one failure stops nothing else.

use std::fs::File;
use std::time::{Duration, UNIX_EPOCH};

use crate::sandbox::{Ran, Sandbox, echo, files_in, has, rust};

/// As if an older file were moved into place.
fn replace_with_older(sandbox: &Sandbox, name: &str, content: &str) {
    let file = File::options()
        .write(true)
        .open(sandbox.write(name, content).path(name))
        .unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(1_000_000_000))
        .unwrap();
}

#[test]
fn every_edit_is_judged_whatever_its_date() {
    let sandbox = Sandbox::cargo_workspace("pub const TENS: u32 = 40;");
    let main = |extra| {
        format!(
            "mod own;\nfn main() {{ println!(\"{{}}\", solutions::TENS + own::ONES + {extra}); }}"
        )
    };
    sandbox
        .write("solutions/src/bin/p/main.rs", main(0))
        .write("solutions/src/bin/p/own.rs", "pub const ONES: u32 = 2;");
    sandbox
        .case("cases/p/1", "", "42")
        .run("run p --json")
        .gives("AC");
    for (name, content, printed) in [
        ("solutions/src/bin/p/main.rs", &*main(100), "found 142"),
        (
            "solutions/src/bin/p/own.rs",
            "pub const ONES: u32 = 3;",
            "found 143",
        ),
        (
            "solutions/src/lib.rs",
            "pub const TENS: u32 = 50;",
            "found 153",
        ),
    ] {
        replace_with_older(&sandbox, name, content);
        sandbox.run("run p --json").gives("WA").says(&[printed]);
    }
    let built = || files_in(&sandbox.path("target/harness/build"));
    let before = built();
    sandbox.run("run p --json").gives("WA");
    assert!(
        built() == before,
        "something was rebuilt with nothing changed"
    );
}

#[test]
fn a_path_dependency_is_linked_and_kept_fresh() {
    let sandbox = Sandbox::cargo_workspace("");
    let manifest = sandbox.read("solutions/Cargo.toml")
        + "[dependencies]\nrenamed = { path = \"../algo\", package = \"my-algo\" }";
    sandbox.write("solutions/Cargo.toml", manifest).write(
        "algo/Cargo.toml",
        "[package]\nname = \"my-algo\"\nedition = \"2021\"",
    );
    sandbox
        .write("algo/src/lib.rs", "pub const N: u32 = 42;")
        .case("cases/p/1", "", "42");
    sandbox
        .write(
            "solutions/src/bin/p.rs",
            rust(r#"println!("{}", renamed::N);"#),
        )
        .run("run p --json")
        .gives("AC");
    replace_with_older(&sandbox, "algo/src/lib.rs", "pub const N: u32 = 43;");
    sandbox.run("run p --json").gives("WA");
}

#[test]
fn a_compile_error_stops_only_those_that_it_concerns() {
    let sandbox = Sandbox::cargo_workspace("pub fn f() -> u32 { oops_in_library }");
    for (id, body) in [
        ("alone", "println!(\"1\");"),
        ("broken", "oops_in_solution();"),
        ("user", "solutions::f();"),
    ] {
        sandbox
            .write(&format!("solutions/src/bin/{id}.rs"), rust(body))
            .case(&format!("cases/{id}/1"), "", "1");
    }
    assert_eq!(
        sandbox.run("all --json").exits(1).verdicts(),
        ["AC", "CE", "CE"]
    );
    sandbox
        .run("all")
        .says(&["oops_in_solution", "oops_in_library", "--> solutions"]);
}

#[test]
fn solutions_are_optimised_like_the_judges() {
    let sandbox = Sandbox::cargo_workspace("pub fn wrap(n: u8) -> u8 { n + 200 }");
    sandbox.write(
        "solutions/src/bin/p.rs",
        rust(r#"println!("{} {}", cfg!(debug_assertions), solutions::wrap(black_box(100)));"#),
    );
    sandbox
        .case("cases/p/1", "", "false 44")
        .run("run p --json")
        .gives("AC");
}

#[test]
fn the_library_is_linked_and_fresh_however_cargo_is_set_up() {
    for (file, settings) in [
        (".cargo/config.toml", "build.build-dir = 'elsewhere'"),
        (".cargo/config.toml", "unstable.no-embed-metadata = true"),
        (
            "Cargo.toml",
            "workspace.members = ['solutions']\nprofile.release.package.solutions = { opt-level = 0, overflow-checks = true }",
        ),
    ] {
        let sandbox = Sandbox::cargo_workspace("pub fn wrap(n: u8) -> u8 { n + algo::N }");
        let manifest =
            sandbox.read("solutions/Cargo.toml") + "[dependencies]\nalgo.path = '../algo'";
        sandbox
            .write(file, settings)
            .write("solutions/Cargo.toml", manifest)
            .write(
                "algo/Cargo.toml",
                "[package]\nname = 'algo'\nedition = '2021'",
            )
            .write("algo/src/lib.rs", "pub const N: u8 = 200;")
            .write(
                "solutions/src/bin/p.rs",
                rust(r#"println!("{}", solutions::wrap(black_box(100)));"#),
            )
            .case("cases/p/1", "", "44");
        // This lets a stable Cargo behave like a nightly one.
        let run = || {
            Ran::of(
                sandbox
                    .command(&["run", "p", "--json"])
                    .env("RUSTC_BOOTSTRAP", "1"),
            )
        };
        run().gives("AC");
        replace_with_older(&sandbox, "algo/src/lib.rs", "pub const N: u8 = 201;");
        run().gives("WA");
    }
}

#[test]
fn a_header_that_has_include_newly_finds_is_noticed() {
    if !has("gcc") {
        return;
    }
    for test in [
        "#if __has_include(\"k.h\")",
        "#define K \"k.h\"\n#if __has_include(K)",
    ] {
        let sandbox = Sandbox::workspace();
        let source = format!("{test}\nint main() {{ return 1; }}\n#else\nint main() {{}}\n#endif");
        sandbox
            .write("solutions/p.c", source)
            .case("cases/p/1", "", "");
        sandbox.run("run p --json").gives("AC");
        sandbox
            .write("solutions/k.h", "")
            .run("run p --json")
            .gives("RE");
    }
}

#[test]
fn a_program_that_needs_boost_says_so() {
    if has("g++") {
        Sandbox::workspace()
            .write(
                "solutions/p.cpp",
                "#include <boost/not_installed.hpp>\nint main() {}",
            )
            .case("cases/p/1", "", "")
            .run("run p --json")
            .gives("JE")
            .says(&["needs the Boost library", "boost/not_installed.hpp"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn checks_that_spin_at_start_up_give_way_to_the_next() {
    if has("gcc") {
        Sandbox::workspace()
            .write(
                "judge.toml",
                "languages.c.checked = '-include {root}/spin.h'",
            )
            .write(
                "spin.h",
                "__attribute__((constructor)) static void spin(void) { for (;;); }",
            )
            .write(
                "solutions/p.c",
                "int main() { volatile int n = 1 << 30, sum = n + n; }",
            )
            .case("cases/p/1", "", "")
            .run("check p")
            .exits(3)
            .says(&["SIGABRT"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_precompiled_header_is_made_when_missed_and_never_changes_the_result() {
    if !has("g++") {
        return;
    }
    let sandbox = Sandbox::workspace().with_own_cache();
    let precompiled = || {
        let files = walkdir::WalkDir::new(sandbox.path("../cache"))
            .into_iter()
            .flatten();
        files
            .map(|it| it.into_path())
            .find(|it| it.ends_with("opening.h.gch"))
    };
    let testlib = |n| {
        format!(
            "#ifndef T\n#define T\n#include <stdio.h>\n#ifndef N\n#define N {n}\n#endif\n#endif\n"
        )
    };
    let run = |start: &str| {
        let source =
            format!("{start}\n#include \"testlib.h\"\nint main() {{ printf(\"%d\", N); }}");
        sandbox.write("solutions/p.cpp", source).run("run p --json")
    };
    sandbox
        .write("solutions/testlib.h", testlib(1))
        .case("cases/p/1", "", "1");
    for edit in ["// one", "// two", "// three"] {
        assert_eq!(precompiled(), None);
        run(edit).gives("AC");
    }
    let compiled = precompiled().unwrap();

    // Only the precompiled file itself can now make a build pass without falling back.
    std::fs::write(compiled.with_extension(""), "#error not precompiled").unwrap();
    run("// four").gives("AC");
    assert!(compiled.exists());
    run("#define N 2").gives("WA");
    run("// five").gives("AC");
    sandbox.write("solutions/testlib.h", testlib(3));
    run("// five").gives("WA");

    sandbox.write("solutions/testlib.h", testlib(1));
    std::fs::write(&compiled, "damaged").unwrap();
    run("// six").gives("AC");
    assert!(!compiled.exists());
}

#[test]
fn rustc_is_found_on_the_machines_own_path_where_it_may_be_a_shim() {
    let sandbox = Sandbox::workspace();
    sandbox
        .write("solutions/p.rs", echo())
        .case("cases/p/1", "1", "1");
    let mut run = sandbox.command(&["run", "p", "--json"]);
    Ran::of(run.env("PATH", std::env::var_os("PATH").unwrap())).gives("AC");
}
