//! The words of `exec`, `show`, `init --vscode` and the keys of `watch`.

use super::{say, some_of};
use crate::events::overview::ProblemSheet;
use crate::model::{Locale, Message, Wording, show_time};
use crate::workflows::exec::ExecMessage;
use crate::workflows::vscode::VsCodeNotice;
use crate::workspace::Settings;

impl Message for ExecMessage {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::SeveralCases { name, cases } => {
                let cases = some_of(cases, locale);
                say!(
                    locale,
                    "`{name}` means several cases: {cases}",
                    "`{name}`에 해당하는 케이스가 여러 개입니다: {cases}"
                )
                .with_help(say!(
                    locale,
                    "name one of them",
                    "그중 하나를 지정하세요"
                ))
            }
            Self::UsesLastFailure => say!(
                locale,
                "the input is the one that failed last; --case chooses another",
                "마지막으로 실패한 입력을 씁니다. 다른 입력은 --case로 고르세요"
            ),
            Self::UsesFirstCase(name) => say!(
                locale,
                "the input is that of case {name}; --case chooses another",
                "{name} 케이스의 입력을 씁니다. 다른 입력은 --case로 고르세요"
            ),
            Self::NoInputToDebug => say!(
                locale,
                "a debugger needs a case, and this problem has none",
                "디버거에 넣을 케이스가 없습니다"
            )
            .with_help(say!(
                locale,
                "`harness add` makes one",
                "`harness add`로 케이스를 만드세요"
            )),
            Self::DebuggerStarts(name) => say!(
                locale,
                "{name} waits at the start: `b LINE` sets a breakpoint, `c` runs to it or to the crash, `n` steps, `p NAME` prints, `bt` lists the calls, `up` goes to the caller, `q` quits",
                "{name} 디버거가 시작 지점에서 기다립니다: `b 줄번호` 중단점, `c` 계속 실행, `n` 다음 줄, `p 변수` 값 보기, `bt` 호출 목록, `up` 호출한 곳으로, `q` 끝내기"
            ),
            Self::DebuggerIsMissing => {
                let install = match std::env::consts::OS {
                    "macos" => "xcode-select --install",
                    "windows" => "pacman -S mingw-w64-ucrt-x86_64-gdb",
                    _ => "apt install gdb",
                };
                say!(
                    locale,
                    "neither gdb nor lldb is installed",
                    "gdb와 lldb가 모두 설치되어 있지 않습니다"
                )
                .with_help(say!(
                    locale,
                    "install one: {install}",
                    "하나를 설치하세요: {install}"
                ))
            }
            Self::NoDebuggerFor { language } => say!(
                locale,
                "a debugger can be opened for C, C++, Rust and Python, but not for {language}",
                "디버거는 C, C++, Rust, Python에서만 열 수 있습니다. 이 풀이의 언어: {language}"
            )
            .with_help(say!(
                locale,
                "`exec --case NAME --debug` runs one case and shows all that it prints",
                "`exec --case NAME --debug`로 케이스 하나를 실행하고 출력을 모두 확인하세요"
            )),
        }
    }
}

impl Message for VsCodeNotice {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Created(file) => say!(locale, "Created {file}", "{file} 파일을 만들었습니다"),
            Self::Kept { file, ours } => say!(
                locale,
                "{file} is there already, and is kept as it is",
                "{file} 파일이 이미 있어서 그대로 두었습니다"
            )
            .with_help(say!(
                locale,
                "copy what you want from {ours}",
                "필요한 부분은 {ours} 파일에서 복사하세요"
            )),
            Self::HowToUse => say!(
                locale,
                "In VS Code, Run Build Task judges the open file, Run Test Task checks it, and F5 debugs its last failing case.",
                "VS Code에서 '빌드 작업 실행'은 열린 파일을 채점하고, '테스트 작업 실행'은 check를 하고, F5는 마지막으로 실패한 케이스를 디버깅합니다."
            ),
        }
    }
}

pub fn watch_keys(locale: Locale) -> Wording {
    say!(
        locale,
        "r run again · c check · f show the failing case whole · q quit",
        "r 다시 실행 · c check · f 실패한 케이스 전체 보기 · q 끝내기"
    )
}

pub fn limits(settings: &Settings, locale: Locale) -> Wording {
    let (time, memory) = (show_time(settings.limits.time), settings.limits.memory);
    let mut facts = vec![
        say!(
            locale,
            "time limit {time} · memory limit {memory}",
            "시간 제한 {time} · 메모리 제한 {memory}"
        )
        .text,
    ];
    if let Some(file) = &settings.input_file {
        facts.push(say!(locale, "input from {file}", "입력 파일 {file}").text);
    }
    if let Some(file) = &settings.output_file {
        facts.push(say!(locale, "output to {file}", "출력 파일 {file}").text);
    }
    Wording::new(locale, facts.join(" · "))
}

pub fn no_statement(sheet: &ProblemSheet, locale: Locale) -> Wording {
    let file = &sheet.statement_file;
    say!(
        locale,
        "No statement is stored. `harness import` takes one from a saved page, or you can write {file}.",
        "저장된 지문이 없습니다. 저장해 둔 페이지를 `harness import`로 가져오거나 {file} 파일을 직접 쓰세요."
    )
}

/// For its input and for its answer.
pub fn example_labels(name: &str, locale: Locale) -> [Wording; 2] {
    [
        say!(locale, "Input ({name})", "예제 입력 ({name})"),
        say!(locale, "Answer ({name})", "예제 출력 ({name})"),
    ]
}

pub fn picture(words: &str, locale: Locale) -> Wording {
    match words {
        "" => say!(locale, "[picture]", "[그림]"),
        _ => say!(locale, "[picture: {words}]", "[그림: {words}]"),
    }
}
