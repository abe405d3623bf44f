//! How each language is built with a tracer, by the compiler that the user has.

use std::path::PathBuf;

use crate::build::{BuildPlan, Builder, Flavour};
use crate::bundle::Bundle;
use crate::model::{ByteSize, Result};
use crate::workspace::Language;
use crate::workspace::languages::{Family, Words};

// Optimising would merge lines and comparisons. With fixed addresses, a site has the same number in every run.
const C_FLAGS: [&str; 3] = ["-O0", "-g1", "-fsanitize-coverage=trace-pc,trace-cmp"];
const RUST_FLAGS: [&str; 8] = [
    "-Copt-level=0",
    "-Cdebug-assertions=off",
    "-Cdebuginfo=line-tables-only",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

fn words(words: &[&str]) -> Words {
    Words(words.iter().map(|&word| word.to_owned()).collect())
}

/// `None` for a language that has no tracer.
pub fn traced_plan(builder: &Builder, bundle: &Bundle) -> Result<Option<BuildPlan>> {
    let mut plan = bundle.plan.clone();
    plan.flavour = Flavour::Traced;
    let language = &mut plan.language;
    let support = |name, text| -> Result<String> {
        Ok(builder.support_file(name, text)?.display().to_string())
    };
    let (Some(compiler), Some(runtime)) = (
        language.compile.0.first().cloned(),
        language.run.0.first().cloned(),
    ) else {
        return Ok(None);
    };
    match language.family {
        Some(Family::C) => {
            let Some(tracer) = tracer_object(builder, &compiler)? else {
                return Ok(None);
            };
            language.flags.0.extend(words(&C_FLAGS).0);
            language
                .flags
                .0
                .extend(["-Xlinker".into(), tracer.display().to_string()]);
            if cfg!(target_os = "linux") {
                language.flags.0.push("-no-pie".into());
            }
            language
                .windows_flags
                .0
                .push("-Wl,--disable-dynamicbase".into());
        }
        Some(Family::Rust) => {
            let Some(tracer) = tracer_object(builder, "cc")? else {
                return Ok(None);
            };
            language.compile.0.retain(|word| word != "-O");
            language.flags.0.extend(words(&RUST_FLAGS).0);
            language
                .flags
                .0
                .push(format!("-Clink-arg={}", tracer.display()));
            if cfg!(target_os = "linux") {
                language.flags.0.push("-Crelocation-model=static".into());
            }
        }
        Some(Family::Python) => {
            let rewrite = support("rewrite.py", include_str!("rewrite.py"))?;
            let tracer = support("tracer.py", include_str!("tracer.py"))?;
            language.compile = words(&[&compiler, "-W", "ignore", &rewrite, "{source}", &tracer]);
            language.flags = Words::default();
        }
        Some(Family::Java) => {
            let rewrite = builder.support_file("Rewrite.java", include_str!("Rewrite.java"))?;
            let Some(classes) = build_tool(
                builder,
                rewrite,
                &[&compiler, "-J-XX:TieredStopAtLevel=1", "{source}"],
            )?
            else {
                return Ok(None);
            };
            let (classes, tracer) = (
                classes.display().to_string(),
                support("Tracer.java", include_str!("Tracer.java"))?,
            );
            let last_line = bundle.line_count().to_string();
            let quickly = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];
            let rewrite = ["-cp", &classes, "Rewrite", "{source}", &tracer, &last_line];
            language.compile = words(&[&[runtime.as_str()][..], &quickly, &rewrite].concat());
            language.flags = Words::default();
        }
        Some(Family::Node) | None => return Ok(None),
    }
    Ok(Some(plan))
}

/// It is compiled apart, so that it does not trace itself.
fn tracer_object(builder: &Builder, compiler: &str) -> Result<Option<PathBuf>> {
    let source = builder.support_file("tracer.c", include_str!("tracer.c"))?;
    let command = [
        compiler,
        "-x",
        "c",
        "-O2",
        "-fno-builtin",
        "-c",
        "{source}",
        "-o",
        "tracer.o",
    ];
    Ok(build_tool(builder, source, &command)?.map(|folder| folder.join("tracer.o")))
}

/// Builds a source of the harness's own, and gives the folder with the result.
fn build_tool(builder: &Builder, source: PathBuf, command: &[&str]) -> Result<Option<PathBuf>> {
    let language = Language {
        file: source.file_name().unwrap_or_default().display().to_string(),
        compile: words(command),
        ..Language::default()
    };
    let built = builder.build(&BuildPlan::new(source, language, ByteSize(0)))?;
    Ok(built.ok().map(|program| program.folder))
}
