//! A temporary folder to run the harness in.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;

/// Rust programs with this in front need no imports.
const PRELUDE: &str = "#![allow(unused)] use std::{hint::black_box, io::{self, Read, Write}, time::Duration}; \
    fn input() -> String { io::read_to_string(io::stdin()).unwrap() } \
    fn numbers() -> Vec<i64> { let mut all = Vec::new(); for it in input().split_ascii_whitespace() { all.push(it.parse().unwrap()) } all }";

/// A Python with no packages comes first. Those of the machine could change what a test sees, and some load at every start.
/// Then comes this toolchain's own folder, so that `rustup` need not be asked for it each time.
static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("python");
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip"]).arg(&folder);
    let is_made = cfg!(unix) && venv.output().is_ok_and(|it| it.status.success());
    let path = std::env::var_os("PATH").unwrap_or_default();
    let first = is_made.then(|| folder.join("bin"));
    let toolchain = Path::new(env!("CARGO")).parent().map(Path::to_owned);
    let folders = first.into_iter().chain(toolchain);
    std::env::join_paths(folders.chain(std::env::split_paths(&path))).unwrap()
});

/// A Rust program whose `main` is on line 2 and has this body.
pub fn rust(body: &str) -> String {
    format!("{PRELUDE}\nfn main() {{ {body} }}\n")
}

pub fn echo() -> String {
    rust("io::copy(&mut io::stdin(), &mut io::stdout()).unwrap();")
}

pub struct Sandbox {
    folder: tempfile::TempDir,
    /// The user's cache. Tests share one, as a user's workspaces do.
    cache: PathBuf,
}

impl Sandbox {
    /// An empty folder, with a blank and Korean in its path.
    pub fn new() -> Self {
        let sandbox = Self {
            folder: tempfile::tempdir().unwrap(),
            cache: Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
        };
        fs::create_dir(sandbox.path("")).unwrap();
        sandbox
    }

    pub fn workspace() -> Self {
        let sandbox = Self::new();
        sandbox.settings("");
        sandbox
    }

    /// With the judge's own command, for a test in which the speed of a program or its machine code matters.
    pub fn optimising_workspace() -> Self {
        let sandbox = Self::new();
        sandbox.write("judge.toml", "");
        sandbox
    }

    /// With an empty cache in `../cache`.
    pub fn with_own_cache(mut self) -> Self {
        self.cache = self.folder.path().join("cache");
        self
    }

    /// A workspace whose `solutions` package has this library.
    pub fn cargo_workspace(library: &str) -> Self {
        let sandbox = Self::optimising_workspace();
        sandbox
            .write(
                "Cargo.toml",
                "[workspace]\nmembers = [\"solutions\"]\nresolver = \"2\"\n",
            )
            .write(
                "solutions/Cargo.toml",
                "[package]\nname = \"solutions\"\nedition = \"2021\"\n",
            )
            .write("solutions/src/lib.rs", library);
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        // Compilers for Windows take only the system's code page.
        self.folder
            .path()
            .join(if cfg!(windows) {
                "my work"
            } else {
                "내 작업"
            })
            .join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Writes `judge.toml`. Optimising is nearly half of the time that `rustc` takes for a test's program, so it is left out.
    pub fn settings(&self, text: &str) -> &Self {
        let quickly = "languages.rust.flags = '-Copt-level=0 -Cdebug-assertions=off'";
        self.write("judge.toml", format!("{quickly}\n{text}"))
    }

    /// Writes `name.in` and `name.out`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("{name}.in"), input)
            .write(&format!("{name}.out"), answer)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The user's files: everything but what is built.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        files_in(&self.path(""))
            .into_iter()
            .filter(|(name, _)| !name.starts_with("target"))
            .collect()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let installed = std::env::var_os("HARNESS_TEST_BINARY");
        let mut command = Command::new(installed.unwrap_or(env!("CARGO_BIN_EXE_harness").into()));
        command
            .args(arguments)
            .current_dir(self.path(""))
            .stdin(Stdio::null());
        command
            .env("XDG_CACHE_HOME", &self.cache)
            .env("LC_ALL", "C.UTF-8")
            .env("PATH", &*PATH);
        for variable in ["CARGO_PKG_NAME", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
            command.env_remove(variable);
        }
        command
    }

    /// Runs the harness with arguments that blanks separate. Tests keep every core busy already, and a hunt spends its
    /// time on each job, so it gets one unless the line says otherwise.
    pub fn run(&self, line: &str) -> Ran {
        let mut words = Vec::from_iter(line.split(' '));
        if ["check", "stress"].contains(&words[0]) && !words.contains(&"--jobs") {
            words.extend(["--jobs", "1"]);
        }
        Ran::of(&mut self.command(&words))
    }

    pub fn run_with_input(&self, line: &str, input: &str) -> Ran {
        self.write("../typed", input);
        Ran::of(
            self.command(&line.split(' ').collect::<Vec<_>>())
                .stdin(fs::File::open(self.path("../typed")).unwrap()),
        )
    }
}

/// A harness that never ends by itself. This ends it even when a test fails.
pub struct Running(pub std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    files
        .map(|it| {
            (
                it.path().strip_prefix(folder).unwrap().to_owned(),
                fs::read(it.path()).unwrap(),
            )
        })
        .collect()
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            status: output.status.code(),
            out,
            err,
        }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, parts: &[&str]) -> Self {
        for part in parts {
            assert!(
                self.out.contains(part) || self.err.contains(part),
                "no {part:?} in\n{}{}",
                self.out,
                self.err
            );
        }
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON in {self:?}"))
    }

    /// The verdict of each solution.
    #[track_caller]
    pub fn verdicts(&self) -> Vec<String> {
        column(&self.json()["results"], "verdict")
    }

    /// One field of each case of the first solution.
    #[track_caller]
    pub fn cases(&self, field: &str) -> Vec<String> {
        column(&self.json()["results"][0]["cases"], field)
    }

    /// The only solution got this verdict, and the exit status agrees.
    #[track_caller]
    pub fn gives(self, verdict: &str) -> Self {
        assert_eq!(self.verdicts(), [verdict], "{}{}", self.out, self.err);
        self.exits(match verdict {
            "AC" => 0,
            "JE" | "UNCHECKED" => 2,
            _ => 1,
        })
    }
}

pub fn column(rows: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| {
        value
            .as_str()
            .map_or_else(|| value.to_string(), str::to_owned)
    };
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| text(&row[field]))
        .collect()
}

/// Waits for something that must happen, for long enough on any busy machine.
#[track_caller]
pub fn eventually(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "{what} did not happen");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether a tool is installed. If not, the test says that it is skipped, or fails where
/// `HARNESS_TEST_REQUIRE` lists the tool.
pub fn has(tool: &str) -> bool {
    let name = if cfg!(windows) && tool == "python3" {
        "python"
    } else {
        tool
    };
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_in = |folder: PathBuf| {
        ["", ".exe", ".bat"]
            .iter()
            .any(|ending| folder.join(format!("{name}{ending}")).is_file())
    };
    let found = std::env::split_paths(&path).any(is_in);
    if !found {
        let required = std::env::var("HARNESS_TEST_REQUIRE").unwrap_or_default();
        assert!(
            !required.split(' ').any(|it| it == tool),
            "{tool} is required, and not installed"
        );
        // Unlike `eprintln!`, this is not captured.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("SKIPPED, because {tool} is not installed: {test}\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

/// What Ctrl-C does.
#[cfg(unix)]
pub fn interrupt(child: &std::process::Child) {
    assert!(
        Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
}

/// The flag for a child that [`interrupt`] can reach alone.
#[cfg(windows)]
pub const INTERRUPTIBLE: u32 = windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

/// What Ctrl-Break does, since Ctrl-C cannot be sent to one group.
#[cfg(windows)]
#[allow(unsafe_code)]
pub fn interrupt(child: &std::process::Child) {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, GenerateConsoleCtrlEvent};
    // SAFETY: a plain call.
    let sent = unsafe { GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, child.id()) };
    assert_ne!(sent, 0, "{}", std::io::Error::last_os_error());
}
