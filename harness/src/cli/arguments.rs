//! The commands and their flags. `report` has their help.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::ValueParser;
use clap::{Arg, ArgAction, Command, value_parser};
use harness_compare::Mode;

use super::values;
use crate::report::Help;
use crate::report::usage::examples;

pub fn definition() -> Command {
    let language = option("lang", "LANGUAGE", Help::Lang, ["en", "ko"]);
    command(
        "harness",
        Help::Harness,
        &["all", "run 11084 --case one-cell", "help run"],
    )
    .version(env!("CARGO_PKG_VERSION"))
    .arg(
        language
            .global(true)
            .hide_possible_values(true)
            .display_order(100),
    )
    .subcommands(judging())
    .subcommands(hunting())
    .subcommands(collecting())
    .subcommands(setting_up())
    .subcommand_required(true)
    .arg_required_else_help(true)
}

fn judging() -> Vec<Command> {
    let all = [
        "all",
        "all --fail-fast --jobs 1",
        "all --html report.html",
        "all --shard 2/3 --junit report.xml",
    ];
    let run = [
        "run 11084",
        "run 11084 --case one-cell",
        "run --solution a.cpp --cases tests",
        "run --command \"python3 a.py\" --cases tests --tolerance 1e-6",
    ];
    let exec = [
        "exec 11084",
        "exec 11084 --case one-cell --debug",
        "exec 11084 --debugger",
    ];
    let case = |help| text("case", "NAME", help).allow_hyphen_values(true);
    vec![
        command("all", Help::All, &all)
            .arg(option("shard", "K/N", Help::Shard, values::shard))
            .args(judging_flags()),
        command("run", Help::Run, &run)
            .args(solution_flags())
            .arg(text("command", "CMD", Help::Command).conflicts_with("solution"))
            .arg(path("cases", "DIR", Help::Cases))
            .arg(case(Help::Case).action(ArgAction::Append))
            // `watch` passes this.
            .arg(hidden("watched"))
            .args(judging_flags()),
        command("exec", Help::Exec, &exec)
            .args(solution_flags())
            .arg(case(Help::ExecCase))
            .arg(switch("debug", Help::Debug))
            .arg(switch("debugger", Help::Debugger))
            // The task of `init --vscode` passes this.
            .arg(hidden("for-editor")),
        command("show", Help::Show, &["show 11084"]).arg(problem(Help::ProblemOrPath)),
        command("list", Help::List, &["list"]),
    ]
}

fn hunting() -> Vec<Command> {
    let check = [
        "check 11084",
        "check 11084 --copy",
        "check 11084 --reference slow.py",
        "check --solution a.cpp --cases tests",
    ];
    let bundle = ["bundle 11084", "bundle --solution a.cpp -o Main.cc"];
    let stress = [
        "stress 11084",
        "stress 11084 --seconds 60 --seed 7",
        "stress --solution a.cpp --reference slow.py --generator gen.py",
    ];
    let generate = [
        "gen 1832 --seed 7",
        "gen 1832 --edge",
        "gen 1832 --largest --save",
    ];
    let describe = [
        "describe 1753",
        "describe 1753 --save",
        "describe 1753 --statement text.txt",
    ];
    let seconds = |help| option("seconds", "N", help, values::seconds);
    let seed = |help| option("seed", "N", help, values::number::<u64>);
    vec![
        command("check", Help::Check, &check)
            .args(solution_flags())
            .arg(path("cases", "DIR", Help::Cases))
            .arg(switch("copy", Help::Copy))
            .arg(path("html", "FILE", Help::CheckHtml))
            // `watch` and `new` pass these.
            .args([hidden("watched"), hidden("prepare")])
            .args([seconds(Help::CheckSeconds), seed(Help::CheckSeed)])
            .args(hunting_flags()),
        command("bundle", Help::Bundle, &bundle)
            .args(solution_flags())
            .arg(path("output", "FILE", Help::BundleOutput).short('o')),
        command("stress", Help::Stress, &stress)
            .args(solution_flags())
            .arg(path("generator", "FILE", Help::Generator))
            .arg(seconds(Help::StressSeconds))
            .arg(option(
                "runs",
                "N",
                Help::Runs,
                values::number::<NonZeroUsize>,
            ))
            .arg(seed(Help::StressSeed))
            .args(hunting_flags()),
        command("gen", Help::Gen, &generate)
            .arg(problem(Help::Problem))
            .arg(switch("largest", Help::Largest).conflicts_with("edge"))
            .arg(
                text("edge", "NAME", Help::Edge)
                    .num_args(0..=1)
                    .default_missing_value(""),
            )
            .arg(seed(Help::GenSeed))
            .arg(switch("save", Help::GenSave)),
        command("describe", Help::Describe, &describe)
            .arg(problem(Help::Problem))
            .arg(path("statement", "FILE", Help::Statement))
            .arg(switch("save", Help::DescribeSave)),
        command("verify", Help::Verify, &["verify", "verify 11084"])
            .args([problem(Help::ProblemOrAll), jobs()]),
    ]
}

fn collecting() -> Vec<Command> {
    let new = [
        "new 1753",
        "new leetcode_1 --language python",
        "new 1753 --checker",
    ];
    let add = [
        "add 1753",
        "add 1753 < big.txt",
        "add 1753 --input in.txt --answer out.txt",
    ];
    let import = [
        "import 1260",
        "import README.md",
        "import page.html",
        "import ../testcase-ac/testcase/boj/1753",
        "import tests.zip --id two_sum",
    ];
    let listen = ["listen", "listen --new", "listen --port 10043"];
    let source = positional("SOURCE", Help::ImportSource).required(true);
    vec![
        command("new", Help::New, &new)
            .arg(positional("ID", Help::NewId).required(true))
            .arg(text("language", "NAME", Help::NewLanguage).short('l'))
            .arg(switch("checker", Help::NewChecker)),
        command("add", Help::Add, &add)
            .arg(problem(Help::Problem))
            .arg(path("input", "FILE", Help::AddInput))
            .arg(path("answer", "FILE", Help::AddAnswer))
            .arg(text("name", "NAME", Help::AddName))
            .arg(switch("force", Help::Force)),
        command("import", Help::Import, &import)
            .arg(source.value_parser(value_parser!(PathBuf)))
            .arg(text("id", "ID", Help::ImportId)),
        command("listen", Help::Listen, &listen)
            .arg(option("port", "N", Help::Port, values::number::<u16>))
            .arg(switch("new", Help::ListenNew)),
    ]
}

fn setting_up() -> Vec<Command> {
    let init = ["init", "init my-solutions", "init --archive ../testcase-ac"];
    let completions = [
        "completions bash > ~/.local/share/bash-completion/completions/harness",
        "completions powershell | Out-String | Invoke-Expression",
    ];
    let shell = positional("SHELL", Help::Shell).value_parser(value_parser!(clap_complete::Shell));
    vec![
        command("doctor", Help::Doctor, &["doctor"]),
        command("watch", Help::Watch, &["watch", "watch 11084"])
            .args([problem(Help::WatchedProblem), jobs()]),
        command("init", Help::Init, &init)
            .arg(switch("vscode", Help::VsCode))
            .arg(positional("FOLDER", Help::InitFolder).value_parser(value_parser!(PathBuf)))
            .arg(path("archive", "DIR", Help::InitArchive).action(ArgAction::Append)),
        command("completions", Help::Completions, &completions)
            .arg(shell.required(true).hide_possible_values(true)),
    ]
}

fn solution_flags() -> Vec<Arg> {
    vec![
        problem(Help::ProblemOrPath),
        path("solution", "FILE", Help::Solution),
    ]
}

fn limit_flags() -> Vec<Arg> {
    let modes = Mode::NAMED.map(|(name, _)| name);
    vec![
        option("time-limit", "TIME", Help::TimeLimit, values::time),
        option("memory-limit", "SIZE", Help::MemoryLimit, values::size),
        option("output-limit", "SIZE", Help::OutputLimit, values::size),
        option("tolerance", "ERROR", Help::Tolerance, values::tolerance),
        option("compare", "MODE", Help::Compare, modes).hide_possible_values(true),
    ]
}

fn judging_flags() -> Vec<Arg> {
    let mut flags = limit_flags();
    flags.extend([
        jobs(),
        switch("fail-fast", Help::FailFast),
        switch("verbose", Help::Verbose).short('v'),
        switch("json", Help::Json),
        path("junit", "FILE", Help::Junit),
        path("html", "FILE", Help::Html),
    ]);
    flags
}

fn hunting_flags() -> Vec<Arg> {
    let mut flags = vec![
        path("reference", "FILE", Help::Reference),
        switch("no-save", Help::NoSave),
    ];
    flags.extend(limit_flags());
    flags.extend([jobs(), switch("json", Help::Json)]);
    flags
}

fn jobs() -> Arg {
    option("jobs", "N", Help::Jobs, values::jobs).short('j')
}

fn problem(help: Help) -> Arg {
    positional("PROBLEM", help)
}

fn command(name: &'static str, about: Help, lines: &[&str]) -> Command {
    Command::new(name).about(about).after_help(examples(lines))
}

fn positional(name: &'static str, help: Help) -> Arg {
    Arg::new(name).help(help)
}

fn switch(name: &'static str, help: Help) -> Arg {
    hidden(name).hide(false).help(help)
}

fn hidden(name: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .action(ArgAction::SetTrue)
        .hide(true)
}

fn text(name: &'static str, value: &'static str, help: Help) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

fn path(name: &'static str, value: &'static str, help: Help) -> Arg {
    option(name, value, help, value_parser!(PathBuf))
}

fn option(
    name: &'static str,
    value: &'static str,
    help: Help,
    parser: impl Into<ValueParser>,
) -> Arg {
    text(name, value, help).value_parser(parser.into())
}
