//! `import`: every format arrives as a problem that judges rightly.

mod kattis;
mod listening;
mod safety;
mod sites;

use std::io::Write;
use std::process::Stdio;

use crate::sandbox::{Running, Sandbox, echo, has, rust};

// Every source describes one invented problem: print the input again.
const PAGE: &str = r#"<html><meta name="problem-id" content="90001"><span id="problem_title">따라 쓰기</span>
    <span class="problem-label problem-label-spj">스페셜 저지</span>
    <table id="problem-info"><tr><td>30 초 (추가 시간 없음)</td><td>300 MB</td></tr></table>
    <div id="problem_output"><p>오차는 10<sup>-3</sup>까지다.</p></div>
    <pre id="sample-input-1">1.5</pre><pre id="sample-output-1">1.5001</pre></html>"#;
pub const ARCHIVED: &str = r#"{"id": 90001, "title": "따라 쓰기", "time_limit": "30 초 (추가 시간 없음)",
    "memory_limit": "300 MB", "output": "<p>오차는 $10^{-3}$까지다.</p>",
    "samples": [{"input": "1.5", "output": "1.5001"}]}"#;
const TASK: &str = r#"{"name": "따라 쓰기", "url": "https://www.acmicpc.net/problem/90001", "timeLimit": 30000,
    "memoryLimit": 300, "tests": [{"input": "1.5\n", "output": "1.5\n"}]}"#;
pub const METADATA: &str =
    "title: 따라 쓰기\ntimeLimitMs: 30000\nmemoryLimitMb: 300\nisSpecialJudge: true\n";
const LEGACY: &str =
    "name: 따라 쓰기\nvalidator_flags: float_tolerance 1e-3\nlimits:\n  memory: 300\n";
const CURRENT: &str = "problem_format_version: 2025-09\nname: {ko: 따라 쓰기}\nlimits: {time_limit: 30, memory: 300}\n";

type Files<'a> = &'a [(&'a str, &'a str)];

const SOURCES: [(&str, Files); 6] = [
    ("page.html", &[("page.html", PAGE)]),
    ("problem.json", &[("problem.json", ARCHIVED)]),
    ("task.json", &[("task.json", TASK)]),
    (
        "boj/90001",
        &[
            ("boj/90001/metadata.yaml", METADATA),
            ("boj/90001/1.in", "1\n"),
            ("boj/90001/1.out", "1\n"),
        ],
    ),
    (
        "90001",
        &[
            ("90001/problem.yaml", LEGACY),
            ("90001/.timelimit", "30\n"),
            ("90001/data/secret/1.in", "1.5 Yes\n"),
            ("90001/data/secret/1.ans", "1.5001\nYES\n"),
        ],
    ),
    (
        "90001",
        &[
            ("90001/problem.yaml", CURRENT),
            (
                "90001/data/sample/test_group.yaml",
                "output_validator_args: [float_tolerance, '1e-3']\n",
            ),
            ("90001/data/sample/1.in", "1.5\n"),
            ("90001/data/sample/1.ans", "1.5001\n"),
            ("90001/data/sample/1.out", "only for the statement\n"),
            ("90001/data/invalid_input/1.in", "never judged\n"),
        ],
    ),
];

fn workspace(files: Files) -> Sandbox {
    let sandbox = Sandbox::workspace();
    for (name, text) in files {
        sandbox.write(name, text);
    }
    sandbox
}

/// Names are written as they are. A content that starts with `->` makes a link.
fn zipped(files: &[(&[u8], &str)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for &(name, content) in files {
        let (mode, content) = content
            .strip_prefix("->")
            .map_or((0o100644, content), |target| (0o120777, target));
        let file = archive
            .new_file(rawzip::path::EntryPath::verbatim(name))
            .unix_permissions(mode);
        let (mut entry, config) = file
            .compression_method(rawzip::CompressionMethod::DEFLATE)
            .start()
            .unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(
            &mut entry,
            flate2::Compression::fast(),
        ));
        writer.write_all(content.as_bytes()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// The files of a problem, by their paths in its folder.
fn listing(sandbox: &Sandbox, id: &str) -> Vec<String> {
    let files = crate::sandbox::files_in(&sandbox.path(&format!("cases/{id}")));
    files
        .keys()
        .map(|path| path.to_str().unwrap().replace('\\', "/"))
        .collect()
}

#[test]
fn every_format_arrives_with_its_limits_and_a_second_import_changes_nothing() {
    for (source, files) in SOURCES {
        let sandbox = workspace(files);
        sandbox.write("echo.rs", echo());
        sandbox
            .run(&format!("import {source}"))
            .exits(0)
            .says(&["boj_90001 · 따라 쓰기 · 30 s, 300 MB"]);
        let first = sandbox.snapshot();
        sandbox
            .run(&format!("import {source}"))
            .exits(0)
            .says(&["nothing new"]);
        assert_eq!(sandbox.snapshot(), first);
        assert_eq!(
            sandbox
                .run("run 90001 --solution echo.rs --json")
                .gives("AC")
                .cases("name")
                .len(),
            1
        );
    }
}

#[test]
fn every_format_reads_the_same_from_a_zip_and_in_every_encoding() {
    let forms: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| encoding_rs::EUC_KR.encode(text).0.into(),
    ];
    for (source, files) in SOURCES {
        let settings = |sandbox: &Sandbox, source: &str| {
            sandbox.run(&format!("import {source}")).exits(0);
            (
                sandbox.read("cases/boj_90001/problem.toml"),
                listing(sandbox, "boj_90001"),
            )
        };
        let expected = settings(&workspace(files), source);
        for form in forms {
            let sandbox = Sandbox::workspace();
            files
                .iter()
                .for_each(|(name, text)| _ = sandbox.write(name, form(text)));
            assert_eq!(settings(&sandbox, source), expected);
        }
        let mut entries: Vec<_> = files
            .iter()
            .map(|(name, text)| (name.as_bytes(), *text))
            .collect();
        entries.push((b"__MACOSX/._problem.yaml", "litter"));
        assert_eq!(
            settings(
                Sandbox::workspace().write("90001.zip", zipped(&entries)),
                "90001.zip"
            ),
            expected
        );
    }
}

#[test]
fn a_zip_from_korean_windows_keeps_its_names_and_links_stay_inside() {
    let sandbox = Sandbox::workspace();
    let entries: [(&[u8], _); 6] = [
        (b"all\\in\\\xbf\xb9\xc1\xa6.txt", "1\n"),
        (b"all\\out\\\xbf\xb9\xc1\xa6.txt", "2\n"),
        (b"all/con.in", "3\n"),
        (b"all/con.ans", "->con.in"),
        (b"all/leak.in", "->../../judge.toml"),
        (b"all/notes.md", "none"),
    ];
    sandbox.write("Two Sum.zip", zipped(&entries));
    crate::sandbox::Ran::of(&mut sandbox.command(&["import", "Two Sum.zip"]))
        .exits(0)
        .says(&["notes.md", "2 s"]);
    assert_eq!(
        listing(&sandbox, "two_sum"),
        ["con_.in", "con_.out", "problem.toml", "예제.in", "예제.out"]
    );
    assert_eq!(sandbox.read("cases/two_sum/con_.out"), "3\n");
    assert!(
        sandbox
            .read("cases/two_sum/problem.toml")
            .contains("judge = \"plain\"")
    );
}

#[test]
fn a_problem_that_cannot_be_judged_fairly_gets_a_warning() {
    let dialogue = ARCHIVED
        .replace("1.5001", "? 1\\n! 2")
        .replace("<p>오차는 $10^{-3}$까지다.</p>", "");
    for (text, warning, cases) in [
        (PAGE.replace("오차", "값"), "special judge", 2),
        (PAGE.replace("-spj", "-interactive"), "no interactor", 0),
        (dialogue, "no interactor", 0),
        (TASK.replace("1.5", "1.50000"), "special judge", 2),
    ] {
        let sandbox = workspace(&[("source", &text)]);
        sandbox
            .run("import source")
            .exits(0)
            .says(&[warning, "is only a suspicion"]);
        let mut files = listing(&sandbox, "boj_90001");
        files.retain(|name| name.starts_with("sample"));
        assert_eq!(files.len(), cases);
    }
}

#[test]
fn testcase_ac_programs_get_their_roles_and_the_header_of_their_clone() {
    let sandbox = Sandbox::workspace();
    sandbox.write("ac/third_party/testlib/testlib.h", "// a header\n");
    for name in [
        "correct_a_naive.cpp",
        "correct_b.py",
        "correct_c.cpp",
        "correct_d.cs",
        "generator_1.cpp",
        "singlegen_big.py",
        "validator.cpp",
        "checker.cpp",
        "rejected_slow.cpp",
        "testcase_7.txt",
    ] {
        sandbox.write(
            &format!("ac/testcase/koi/2020/1/{name}"),
            format!("#include \"testlib.h\"\n{name}"),
        );
    }
    sandbox
        .run("import ac/testcase/koi/2020/1")
        .exits(0)
        .says(&["correct_d.cs: not in a known language"]);
    assert_eq!(
        listing(&sandbox, "koi_2020_1")
            .join(" ")
            .replace("programs/", ""),
        "attempts/rejected_slow.cpp attempts/testlib.h problem.toml checker.cpp fixed_big.py generator_1.cpp \
         reference.cpp reference_a_naive.cpp reference_b.py testlib.h validator.cpp testcase_7.in"
    );
    assert!(
        sandbox
            .read("cases/koi_2020_1/programs/reference.cpp")
            .ends_with("correct_c.cpp")
    );
    assert!(
        sandbox
            .read("cases/koi_2020_1/problem.toml")
            .contains("trim_for_checker = true")
    );
}

#[test]
fn a_package_brings_a_checker_of_several_files_and_says_what_it_leaves() {
    let sandbox = workspace(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\nconstants: {good: 42}\n",
        ),
        (
            "p/data/test_group.yaml",
            "output_validator_args: [lenient]\n",
        ),
        ("p/data/secret/1.in", "1\n"),
        ("p/data/secret/1.ans", "unlike the output\n"),
        ("p/data/secret/2.in", "2\n"),
        ("p/data/secret/2.ans", "2\n"),
        ("p/data/secret/odd/3.in", "3\n"),
        ("p/data/secret/odd/3.yaml", "output_validator_args: []\n"),
        (
            "p/output_validator/a.c",
            "#include \"lib/b.h\"\nint main(int n, char **v) { return rule(n, v); }\n",
        ),
        ("p/output_validator/lib/b.h", "int rule(int, char **);\n"),
        (
            "p/output_validator/b.c",
            "int rule(int n, char **v) { return n == 5 && *v[4] == 'l' ? {{good}} : 43; }\n",
        ),
        ("p/input_validators/format.ctd", ""),
        ("p/submissions/accepted/old.py", "print 1\n"),
        ("p/submissions/accepted/parts/a.java", ""),
        ("p/submissions/accepted/parts/b.java", ""),
        ("p/submissions/accepted/quick.rs", &echo()),
        (
            "p/submissions/time_limit_exceeded/slow.rs",
            &rust("loop {}"),
        ),
    ]);
    let left = [
        "format.ctd",
        "Python 2",
        "several source files",
        "scoring",
        "other flags",
        "time limit to be measured",
    ];
    sandbox.run("import p").exits(0).says(&left);
    assert!(
        !sandbox.path("target").exists(),
        "importing built something"
    );
    assert_eq!(
        listing(&sandbox, "p")[..2],
        ["attempts/ac_quick.rs", "attempts/tle_slow.rs"]
    );
    if has("gcc") {
        let ran = sandbox
            .run("run p --solution cases/p/programs/reference.rs --json")
            .gives("AC");
        assert_eq!(ran.cases("name"), ["secret/1", "secret/2"]);
    }
}

#[test]
fn a_vague_bound_needs_the_label_and_several_answers_need_a_checker() {
    let vague = PAGE.replace("오차는", "정확도는");
    for (page, has_tolerance, is_doubted) in [
        (vague.replace("problem-label-spj", ""), false, false),
        (vague, true, false),
        (PAGE.replace("오차는", "아무거나 쓴다. 오차는"), true, true),
    ] {
        let sandbox = workspace(&[("page.html", &page)]);
        let ran = sandbox.run("import page.html").exits(0);
        assert_eq!(
            sandbox
                .read("cases/boj_90001/problem.toml")
                .contains("tolerance"),
            has_tolerance
        );
        assert_eq!(ran.err.contains("special judge"), is_doubted, "{ran:?}");
    }
}
