//! The commands and their flags, and the workflows' options that they become. `report` has their help.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand};
use engine::compare::Mode;

use super::values::{self, Spelled};
use crate::judge::AfterFailure;
use crate::report::Help;
use crate::report::usage::examples;
use crate::workflows::generate::Wanted;
use crate::workflows::hunting::HuntOptions;
use crate::workflows::judging::{AllOptions, RunOptions, Shard};
use crate::workflows::{Choice, Overrides, check, exec, generate, stress};
use crate::workspace::config::{Allowance, Layer, Size, Time};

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
    #[command(about = Help::New, after_help = examples(&["new 1753", "new two_sum --language python"]))]
    New {
        #[arg(help = Help::NewId)]
        id: String,
        #[arg(short, long, value_name = "NAME", help = Help::NewLanguage)]
        language: Option<String>,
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
    #[command(about = Help::Listen, after_help = examples(&["listen", "listen --port 10043"]))]
    Listen {
        #[arg(long, value_name = "N", value_parser = values::number::<u16>, help = Help::Port)]
        port: Option<u16>,
    },
    #[command(about = Help::Doctor, after_help = examples(&["doctor"]))]
    Doctor,
    #[command(about = Help::Watch, after_help = examples(&["watch", "watch 11084"]))]
    Watch {
        #[arg(help = Help::WatchedProblem)]
        problem: Option<String>,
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
    problem: Option<String>,
    #[arg(long, value_name = "FILE", help = Help::Solution)]
    solution: Option<PathBuf>,
}

#[derive(Args)]
pub struct Jobs {
    #[arg(short, long, value_name = "N", value_parser = values::jobs, help = Help::Jobs)]
    pub jobs: Option<usize>,
}

#[derive(Args)]
struct LimitFlags {
    #[arg(long, value_name = "TIME", value_parser = values::time, help = Help::TimeLimit)]
    time_limit: Option<Spelled<Time>>,
    #[arg(long, value_name = "SIZE", value_parser = values::size, help = Help::MemoryLimit)]
    memory_limit: Option<Spelled<Size>>,
    #[arg(long, value_name = "SIZE", value_parser = values::size, help = Help::OutputLimit)]
    output_limit: Option<Spelled<Size>>,
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance, help = Help::Tolerance)]
    tolerance: Option<Spelled<Allowance>>,
    #[arg(long, value_name = "MODE", value_parser = Mode::NAMED.map(|(name, _)| name))]
    #[arg(hide_possible_values = true, help = Help::Compare)]
    compare: Option<String>,
}

#[derive(Args)]
pub struct JudgingFlags {
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(long, help = Help::FailFast)]
    fail_fast: bool,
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
    reference: Option<PathBuf>,
    #[arg(long, help = Help::NoSave)]
    no_save: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    jobs: Jobs,
    #[arg(long, help = Help::Json)]
    pub json: bool,
}

#[derive(Args)]
pub struct All {
    #[arg(long, value_name = "K/N", value_parser = values::shard, help = Help::Shard)]
    shard: Option<Shard>,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    solution: SolutionFlags,
    #[arg(long, value_name = "CMD", conflicts_with = "solution", help = Help::Command)]
    command: Option<String>,
    #[arg(long, value_name = "DIR", help = Help::Cases)]
    cases: Option<PathBuf>,
    #[arg(long = "case", value_name = "NAME", allow_hyphen_values = true, help = Help::Case)]
    picked: Vec<String>,
    // `watch` passes this.
    #[arg(long, hide = true)]
    pub watched: bool,
    #[command(flatten)]
    pub judging: JudgingFlags,
}

#[derive(Args)]
pub struct Exec {
    #[command(flatten)]
    solution: SolutionFlags,
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, help = Help::ExecCase)]
    case: Option<String>,
    #[arg(long, help = Help::Debug)]
    debug: bool,
    #[arg(long, help = Help::Debugger)]
    debugger: bool,
    // The task of `init --vscode` passes this.
    #[arg(long, hide = true)]
    for_editor: bool,
}

impl From<Exec> for exec::Options {
    fn from(exec: Exec) -> Self {
        let mode = match exec {
            Exec {
                for_editor: true, ..
            } => exec::Mode::ForEditor,
            Exec { debugger: true, .. } => exec::Mode::Debugger,
            Exec { debug: true, .. } => exec::Mode::Debug,
            _ => exec::Mode::Plain,
        };
        Self {
            choice: exec.solution.into(),
            case: exec.case,
            mode,
        }
    }
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    solution: SolutionFlags,
    #[arg(long, value_name = "DIR", help = Help::Cases)]
    cases: Option<PathBuf>,
    #[arg(long, help = Help::Copy)]
    copy: bool,
    #[arg(long, value_name = "FILE", help = Help::CheckHtml)]
    pub html: Option<PathBuf>,
    // `watch` passes this.
    #[arg(long, hide = true)]
    pub watched: bool,
    #[arg(long, value_name = "N", value_parser = values::seconds, help = Help::CheckSeconds)]
    seconds: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::CheckSeed)]
    seed: Option<u64>,
    #[command(flatten)]
    pub hunting: HuntingFlags,
}

#[derive(Args)]
pub struct Stress {
    #[command(flatten)]
    solution: SolutionFlags,
    #[arg(long, value_name = "FILE", help = Help::Generator)]
    generator: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = values::seconds, help = Help::StressSeconds)]
    seconds: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = values::number::<NonZeroUsize>, help = Help::Runs)]
    runs: Option<NonZeroUsize>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::StressSeed)]
    seed: Option<u64>,
    #[command(flatten)]
    pub hunting: HuntingFlags,
}

#[derive(Args)]
pub struct Generate {
    #[arg(help = Help::Problem)]
    problem: Option<String>,
    #[arg(long, conflicts_with = "edge", help = Help::Largest)]
    largest: bool,
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "", help = Help::Edge)]
    edge: Option<String>,
    #[arg(long, value_name = "N", value_parser = values::number::<u64>, help = Help::GenSeed)]
    seed: Option<u64>,
    #[arg(long, help = Help::GenSave)]
    save: bool,
}

impl From<SolutionFlags> for Choice {
    fn from(flags: SolutionFlags) -> Self {
        Self {
            solution: flags.solution,
            ..Self::of(flags.problem)
        }
    }
}

impl From<LimitFlags> for Overrides {
    fn from(flags: LimitFlags) -> Self {
        fn take<T>(flag: &str, given: Option<Spelled<T>>, words: &mut Vec<String>) -> Option<T> {
            let given = given?;
            words.extend([flag.to_owned(), given.text]);
            Some(given.value)
        }
        let mode = Mode::NAMED
            .into_iter()
            .find(|(name, _)| flags.compare.as_deref() == Some(name));
        let compare = mode.map(|(name, value)| Spelled {
            text: name.into(),
            value,
        });
        let mut words = Vec::new();
        let layer = Layer {
            time_limit: take("--time-limit", flags.time_limit, &mut words),
            memory_limit: take("--memory-limit", flags.memory_limit, &mut words),
            output_limit: take("--output-limit", flags.output_limit, &mut words),
            tolerance: take("--tolerance", flags.tolerance, &mut words),
            compare: take("--compare", compare, &mut words),
            ..Layer::default()
        };
        Self { layer, words }
    }
}

fn after_failure(stops: bool) -> AfterFailure {
    if stops {
        AfterFailure::SkipTheRest
    } else {
        AfterFailure::GoOn
    }
}

impl From<All> for AllOptions {
    fn from(all: All) -> Self {
        Self {
            shard: all.shard.unwrap_or(Shard {
                number: 1,
                count: 1,
            }),
            overrides: all.judging.limits.into(),
            jobs: all.judging.jobs.jobs,
            after_failure: after_failure(all.judging.fail_fast),
        }
    }
}

impl From<Run> for RunOptions {
    fn from(run: Run) -> Self {
        Self {
            choice: Choice {
                cases: run.cases,
                overrides: run.judging.limits.into(),
                ..run.solution.into()
            },
            command: run.command,
            picked: run.picked,
            is_watched: run.watched,
            is_verbose: run.judging.verbose,
            jobs: run.judging.jobs.jobs,
            after_failure: after_failure(run.judging.fail_fast || run.watched),
        }
    }
}

impl HuntingFlags {
    fn options(self, choice: Choice, generator: Option<PathBuf>) -> HuntOptions {
        HuntOptions {
            choice: Choice {
                overrides: self.limits.into(),
                ..choice
            },
            reference: self.reference,
            generator,
            saves_as_case: !self.no_save,
            jobs: self.jobs.jobs,
        }
    }
}

impl From<Check> for check::Options {
    fn from(check: Check) -> Self {
        Self {
            hunt: check.hunting.options(
                Choice {
                    cases: check.cases,
                    ..check.solution.into()
                },
                None,
            ),
            time: check.seconds.unwrap_or(Duration::from_secs(3)),
            seed: check.seed.unwrap_or(1),
            copies: check.copy,
        }
    }
}

impl From<Stress> for stress::Options {
    fn from(stress: Stress) -> Self {
        Self {
            hunt: stress
                .hunting
                .options(stress.solution.into(), stress.generator),
            time: stress.seconds,
            runs: stress.runs.map(usize::from),
            seed: stress.seed,
        }
    }
}

impl From<Generate> for generate::Options {
    fn from(generate: Generate) -> Self {
        let wanted = match generate.edge {
            Some(name) if name.is_empty() => Wanted::EdgeNames,
            Some(name) => Wanted::Edge(name),
            None if generate.largest => Wanted::Largest,
            None => Wanted::Random,
        };
        Self {
            problem: generate.problem,
            wanted,
            seed: generate.seed,
            saves: generate.save,
        }
    }
}
