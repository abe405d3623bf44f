//! Running a compiler, and telling a fault of the source from a fault of this machine.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::errors::BuildError;
use super::stage::Stage;
use super::tools::Tool;
use super::{BuildPlan, Builder, Built, Failure, Flavour, command, precompiled};
use crate::disk;
use crate::model::{ByteSize, Context, Diagnostic, Exit, FileError, Result, Run, Verbatim};
use crate::process::{Job, Runner};
use crate::workspace::languages::Family;

/// How a compiler says that a part of it is missing, which is no fault of the source.
const HALF_INSTALLED: [&str; 5] = [
    "error: linker `link.exe` not found",
    "error: linker `cc` not found",
    "xcode-select: note: ",
    "xcrun: error: ",
    "Unable to locate a Java Runtime",
];
/// How Unix and Windows say that a disk is full.
const DISK_FULL: [&str; 3] = [
    "No space left on device",
    "Disk quota exceeded",
    "not enough space on the disk",
];
/// With less than this free, a linker may fail without saying why.
const ROOM_TO_BUILD: ByteSize = ByteSize::mb(16);
/// The file in a build's folder with what the compiler said.
pub const WARNINGS: &str = "warnings.txt";
/// How `javac` ends when it does not know an option or a release.
const JAVAC_USAGE: Exit = Exit::Code(2);
/// The errors of `rustc` for a crate that it cannot find.
const MISSING_CRATE: [&str; 3] = ["E0432", "E0433", "E0463"];

pub struct Compilation<'a> {
    pub builder: &'a Builder,
    pub plan: &'a BuildPlan,
    pub stage: &'a Stage,
    pub tool: &'a Tool,
    pub job: Job,
}

/// One run of the compiler.
struct Attempt {
    run: Run,
    /// Both of its streams.
    output: String,
}

impl Compilation<'_> {
    pub fn run(&self) -> Result<Built<()>> {
        if self.plan.flavour != Flavour::Local
            && let Some(release) = command::java_release(&self.plan.language)
        {
            let attempt =
                self.attempt(self.job.clone().with(["--release", &release.to_string()]))?;
            // A JDK that is older than the release has no newer features to hold back.
            if attempt.run.exit != JAVAC_USAGE {
                let language = self.plan.language.name.clone();
                return self.conclude(
                    attempt,
                    Some(BuildError::HeldToRelease { language, release }),
                );
            }
        }

        let header = precompiled::find(self)?;
        if let Some(header) = &header {
            let job = self.job.clone().with(["-include"]).with([header.path()]);
            let attempt = self.attempt(job)?;
            if attempt.run.succeeded() {
                return self.conclude(attempt, None);
            }
        }
        // Only the plain command can reject a source.
        let attempt = self.attempt(self.job.clone())?;
        if let Some(header) = header
            && attempt.run.succeeded()
        {
            header.discard();
        }
        self.conclude(attempt, None)
    }

    fn attempt(&self, job: Job) -> Result<Attempt> {
        let (run, printed) = Runner::new(&self.builder.cancel)?.capture(&job)?;
        let printed = String::from_utf8_lossy(&printed);
        let output = format!("{printed}\n{}", run.stderr.text());
        let output = self.with_users_names(output.trim());
        Ok(Attempt { run, output })
    }

    fn with_users_names(&self, output: &str) -> String {
        let root = &self.builder.root;
        let output = root.shorten(output);
        match (&self.stage.copy, &self.stage.map) {
            (_, Some(map)) if self.stage.call.is_some() => {
                let (file, name) = (&self.plan.language.file, root.name(&self.plan.source));
                // Python quotes the name, and GCC has it with no line too.
                map.translate(&output, file, root)
                    .replace(&format!("\"{file}\""), &format!("\"{name}\""))
                    .replace(&format!("{file}: "), &format!("{name}: "))
            }
            (Some(copy), Some(map)) => map.translate(&output, copy, root),
            (Some(copy), None) if self.plan.flavour == Flavour::Local => {
                output.replace(copy, &root.name(&self.plan.source))
            }
            _ => output,
        }
    }

    /// `remark` follows the compiler's errors, unless there is more to say about how it ended.
    fn conclude(&self, attempt: Attempt, remark: Option<BuildError>) -> Result<Built<()>> {
        let Attempt { run, output } = attempt;
        if run.succeeded() {
            if command::asks_for_warnings(self.plan) && !output.is_empty() {
                std::fs::write(self.folder().join(WARNINGS), output)?;
            }
            return Ok(Ok(()));
        }
        require_room(self.folder(), &output, &self.stage.text)?;
        let BuildPlan {
            language, flavour, ..
        } = self.plan;
        if let Some(header) = missing_boost_header(&output)
            && (*flavour == Flavour::Local || language.packages.iter().any(|it| it == "boost"))
        {
            let source = self.builder.root.name(&self.plan.source);
            let missing = BuildError::NeedsBoost { source, header };
            return Ok(Err(Failure::Unavailable(missing.into())));
        }
        let lack = self.stage.call.as_ref().and_then(|it| it.lack(&output));
        if let Some(lack) = lack.or(harness_function::lacks::of_typescript(&output)) {
            return Ok(Err(Failure::Unavailable(lack.into())));
        }
        // A crate that cannot be found may be one that did not build.
        if language.family == Some(Family::Rust)
            && *flavour == Flavour::Local
            && MISSING_CRATE.iter().any(|code| output.contains(code))
            && let Some(package) = self.builder.packages.for_source(
                &self.plan.source,
                crate::source::read(&self.plan.source)?.as_ref(),
            )
            && let Err(failure) = self.builder.library(&package, language)?
        {
            return Ok(Err(failure));
        }

        let remark = match run.exit {
            Exit::Stopped(_) => Some(BuildError::CompilerStopped(self.job.limits)),
            Exit::Signal(signal) => Some(BuildError::CompilerKilled { signal }),
            Exit::Code(status) if output.is_empty() => Some(BuildError::SilentCompiler { status }),
            Exit::Code(_) => remark,
        };
        let diagnostic = match remark {
            Some(remark) if output.is_empty() => Diagnostic::new(remark),
            Some(remark) => Diagnostic::new(Verbatim(output + "\n")).because(remark),
            None => Diagnostic::new(Verbatim(output)),
        };
        // A wrapper script ends with 126 or 127 when it cannot start the real compiler.
        if run.failed_saying(&HALF_INSTALLED) || matches!(run.exit, Exit::Code(126 | 127)) {
            return Ok(Err(Failure::Unavailable(diagnostic)));
        }
        Ok(Err(Failure::Rejected(diagnostic)))
    }

    pub fn folder(&self) -> &Path {
        Path::new(&self.job.folder)
    }
}

/// For a compiler that failed in `folder`. A full disk is the harness's error, and no fault of the source.
pub fn require_room(folder: &Path, output: &str, source: &[u8]) -> Result<()> {
    let is_quoted = |words: &str| memchr::memmem::find(source, words.as_bytes()).is_some();
    // Compilers keep their own temporary files there.
    disk::require_room(&std::env::temp_dir(), ROOM_TO_BUILD)?;
    if DISK_FULL
        .iter()
        .any(|it| output.contains(it) && !is_quoted(it))
    {
        return Err(io::Error::from(ErrorKind::StorageFull))
            .context(FileError::CannotWrite(folder.display().to_string()));
    }
    disk::require_room(folder, ROOM_TO_BUILD)
}

/// GCC says `fatal error: boost/a.hpp: No such file`, and clang `fatal error: 'boost/a.hpp' file not found`.
fn missing_boost_header(output: &str) -> Option<String> {
    let (_, rest) = output.split_once("fatal error: ")?;
    let header = rest.trim_start_matches('\'').split([':', '\'']).next()?;
    header.starts_with("boost/").then(|| header.to_owned())
}
