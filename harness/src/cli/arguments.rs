//! The commands and their flags. `report` has their help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use harness_compare::Mode;

use super::values::{self, Spelled};
use crate::report::Help;
use crate::report::usage::examples;
use crate::workflows::judging::Shard;
use crate::workspace::config::{Allowance, Size, Time};

#[derive(Parser)]
#[command(name = "harness", version, about = Help::Harness, after_help = examples(&["all", "run 11084 --case one-cell", "help run"]))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true, value_name = "LANGUAGE", value_parser = ["en", "ko"])]
    #[arg(hide_possible_values = true, display_order = 100, help = Help::Lang)]
    lang: Option<String>,
}

#[derive(Subcommand)]
pub enum Command {
    #[command(about = Help::All, after_help = examples(&["all", "all --fail-fast --jobs 1", "all --html report.html", "all --shard 2/3 --junit report.xml"]))]
    All(All),
    #[command(about = Help::Run, after_help = examples(&[
        "run 11084",
        "run 11084 --case one-cell",
        "run --solution a.cpp --cases tests",
        "run --command \"python3 a.py\" --cases tests --tolerance 1e-6",
    ]))]
    Run(Run),
    #[command(about = Help::Exec, after_help = examples(&["exec 11084", "exec 11084 --case one-cell --debug", "exec 11084 --debugger"]))]
    Exec(Exec),
    #[command(about = Help::Show, after_help = examples(&["show 11084"]))]
    Show {
        #[arg(help = Help::ProblemOrPath)]
        problem: Option<String>,
    },
    #[command(about = Help::List, after_help = examples(&["list"]))]
    List,
    #[command(about = Help::Check, after_help = examples(&["check 11084", "check 11084 --copy", "check 11084 --reference slow.py", "check --solution a.cpp --cases tests"]))]
    Check(Check),
    #[command(about = Help::Bundle, after_help = examples(&["bundle 11084", "bundle --solution a.cpp -o Main.cc"]))]
    Bundle {
        #[command(flatten)]
        solution: SolutionFlags,
        #[arg(short, long, value_name = "FILE", help = Help::BundleOutput)]
        output: Option<PathBuf>,
    },
    #[command(about = Help::Stress, after_help = examples(&[
        "stress 11084",
        "stress 11084 --seconds 60 --seed 7",
        "stress --solution a.cpp --reference slow.py --generator gen.py",
    ]))]
    Stress(Stress),
    #[command(about = Help::Gen, after_help = examples(&["gen 1832 --seed 7", "gen 1832 --edge", "gen 1832 --largest --save"]))]
    Gen(Generate),
    #[command(about = Help::Describe, after_help = examples(&["describe 1753", "describe 1753 --save", "describe 1753 --statement text.txt"]))]
    Describe {
        #[arg(help = Help::Problem)]
        problem: Option<String>,
        #[arg(long, value_name = "FILE", help = Help::Statement)]
        statement: Option<PathBuf>,
        #[arg(long, help = Help::DescribeSave)]
        save: bool,
    },
    #[command(about = Help::Verify, after_help = examples(&["verify", "verify 11084"]))]
    Verify {
        #[arg(help = Help::ProblemOrAll)]
        problem: Option<String>,
        #[command(flatten)]
        jobs: Jobs,
    },
    #[command(about = Help::New, after_help = examples(&["new 1753", "new leetcode_1 --language python", "new 1753 --checker"]))]
    New {
        #[arg(help = Help::NewId)]
        id: String,
        #[arg(short, long, value_name = "NAME", help = Help::NewLanguage)]
        language: Option<String>,
        #[arg(long, help = Help::NewChecker)]
        checker: bool,
    },
    #[command(about = Help::Add, after_help = examples(&["add 1753", "add 1753 < big.txt", "add 1753 --input in.txt --answer out.txt"]))]
    Add {
        #[arg(help = Help::Problem)]
        problem: Option<String>,
        #[arg(long, value_name = "FILE", help = Help::AddInput)]
        input: Option<PathBuf>,
        #[arg(long, value_name = "FILE", help = Help::AddAnswer)]
        answer: Option<PathBuf>,
        #[arg(long, help = Help::AddName)]
        name: Option<String>,
        #[arg(long, help = Help::Force)]
        force: bool,
    },
    #[command(about = Help::Import, after_help = examples(&[
        "import 1260",
"import README.md",
"import page.html",
        "import ../testcase-ac/testcase/boj/1753",
        "import tests.zip --id two_sum",
    ]))]
    Import {
        #[arg(help = Help::ImportSource)]
        source: PathBuf,
        #[arg(long, help = Help::ImportId)]
        id: Option<String>,
    },
    #[command(about = Help::Listen, after_help = examples(&["listen", "listen --new", "listen --port 10043"]))]
    Listen {
        #[arg(long, value_name = "N", value_parser = values::number::<u16>, help = Help::Port)]
        port: Option<u16>,
        #[arg(long, help = Help::ListenNew)]
        new: bool,
    },
    #[command(about = Help::Doctor, after_help = examples(&["doctor"]))]
    Doctor,
    #[command(about = Help::Watch, after_help = examples(&["watch", "watch 11084"]))]
    Watch {
        #[arg(help = Help::WatchedProblem)]
        problem: Option<String>,
        #[command(flatten)]
        jobs: Jobs,
    },
    #[command(about = Help::Init, after_help = examples(&["init", "init my-solutions", "init --archive ../testcase-ac"]))]
    Init {
        #[arg(long, help = Help::VsCode)]
        vscode: bool,
        #[arg(help = Help::InitFolder)]
        folder: Option<PathBuf>,
        #[arg(long = "archive", value_name = "DIR", help = Help::InitArchive)]
        archives: Vec<PathBuf>,
    },
    #[command(about = Help::Completions, after_help = examples(&[
        "completions bash > ~/.local/share/bash-completion/completions/harness",
        "completions powershell | Out-String | Invoke-Expression",
    ]))]
    Completions {
        #[arg(hide_possible_values = true, help = Help::Shell)]
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct SolutionFlags {
    #[arg(help = Help::ProblemOrPath)]
    pub problem: Option<String>,
    #[arg(long, value_name = "FILE", help = Help::Solution)]
    pub solution: Option<PathBuf>,
}

#[derive(Args)]
pub struct Jobs {
    #[arg(short, long, value_name = "N", value_parser = values::jobs, help = Help::Jobs)]
    pub jobs: Option<usize>,
}

#[derive(Args)]
pub struct LimitFlags {
    #[arg(long, value_name = "TIME", value_parser = values::time, help = Help::TimeLimit)]
    pub time_limit: Option<Spelled<Time>>,
    #[arg(long, value_name = "SIZE", value_parser = values::size, help = Help::MemoryLimit)]
    pub memory_limit: Option<Spelled<Size>>,
    #[arg(long, value_name = "SIZE", value_parser = values::size, help = Help::OutputLimit)]
    pub output_limit: Option<Spelled<Size>>,
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance, help = Help::Tolerance)]
    pub tolerance: Option<Spelled<Allowance>>,
    #[arg(long, value_name = "MODE", value_parser = Mode::NAMED.map(|(name, _)| name))]
    #[arg(hide_possible_values = true, help = Help::Compare)]
    pub compare: Option<String>,
}

#[derive(Args)]
pub struct JudgingFlags {
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub jobs: Jobs,
    #[arg(long, help = Help::FailFast)]
    pub fail_fast: bool,
    #[arg(short, long, help = Help::Verbose)]
    pub verbose: bool,
    #[arg(long, help = Help::Json)]
    pub json: bool,
    #[arg(long, value_name = "FILE", help = Help::Junit)]
    pub junit: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = Help::Html)]
    pub html: Option<PathBuf>,
}

#[derive(Args)]
pub struct HuntingFlags {
    #[arg(long, value_name = "FILE", help = Help::Reference)]
    pub reference: Option<PathBuf>,
    #[arg(long, help = Help::NoSave)]
    pub no_save: bool,
    #[command(flatten)]
    pub limits: LimitFlags,
    #[command(flatten)]
    pub jobs: Jobs,
    #[arg(long, help = Help::Json)]
    pub json: bool,
}

#[derive(Args)]
pub struct All {
    #[arg(long, value_name = "K/N", value_parser = values::shard, help = Help::Shard)]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub solution: SolutionFlags,
    #[arg(long, value_name = "CMD", conflicts_with = "solution", help = Help::Command)]
    pub command: Option<String>,
    #[arg(long, value_name = "DIR", help = Help::Cases)]
    pub cases: Option<PathBuf>,
    #[arg(long = "case", value_name = "NAME", allow_hyphen_values = true, help = Help::Case)]
    pub picked: Vec<String>,
    // `watch` passes this.
    #[arg(long, hide = true)]
    pub watched: bool,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

#[derive(Args)]
pub struct Exec {
    #[command(flatten)]
    pub solution: SolutionFlags,
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help = Help::ExecCase)]
    pub case: Option<String>,
    #[arg(long, help = Help::Debug)]
    pub debug: bool,
    #[arg(long, help = Help::Debugger)]
    pub debugger: bool,
    // The task of `init --vscode` passes this.
    #[arg(long, hide = true)]
    pub for_editor: bool,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub solution: SolutionFlags,
    #[arg(long, value_name = "DIR", help = Help::Cases)]
    pub cases: Option<PathBuf>,
    #[arg(long, help = Help::Copy)]
    pub copy: bool,
    #[arg(long, value_name = "FILE", help = Help::CheckHtml)]
    pub html: Option<PathBuf>,
    // `watch` passes this.
    #[arg(long, hide = true)]
    pub watched: bool,
    // `watch` and `new` pass this.
    #[arg(long, hide = true)]
    pub prepare: bool,
    #[arg(long, value_name = "N", value_parser = values::seconds, help = Help::CheckSeconds)]
    pub seconds: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::CheckSeed)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub hunting: HuntingFlags,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    pub solution: SolutionFlags,
    #[arg(long, value_name = "FILE", help = Help::Generator)]
    pub generator: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = values::seconds, help = Help::StressSeconds)]
    pub seconds: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = values::number::<NonZeroUsize>, help = Help::Runs)]
    pub runs: Option<NonZeroUsize>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::StressSeed)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub hunting: HuntingFlags,
}

#[derive(Args)]
pub struct Generate {
    #[arg(help = Help::Problem)]
    pub problem: Option<String>,
    #[arg(long, conflicts_with = "edge", help = Help::Largest)]
    pub largest: bool,
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "", help = Help::Edge)]
    pub edge: Option<String>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::GenSeed)]
    pub seed: Option<u64>,
    #[arg(long, help = Help::GenSave)]
    pub save: bool,
}
