//! The words of `--help`: one for each command and each flag.

use clap::builder::StyledStr;

use super::say;
use crate::model::{Locale, Message, Wording};
use crate::report::locale;

#[derive(Clone, Copy, Debug)]
pub enum Help {
    Harness,
    UsageCommand,
    UsageFlag,
    Version,
    Lang,
    All,
    Run,
    Exec,
    List,
    Check,
    Bundle,
    Stress,
    Gen,
    Describe,
    Statement,
    DescribeSave,
    Verify,
    New,
    Add,
    Import,
    Listen,
    Doctor,
    Watch,
    Init,
    Completions,
    Shell,
    ProblemOrPath,
    Problem,
    ProblemOrAll,
    WatchedProblem,
    Solution,
    Command,
    Cases,
    Case,
    Shard,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Tolerance,
    Compare,
    Jobs,
    FailFast,
    Verbose,
    Json,
    Junit,
    Html,
    Copy,
    CheckSeconds,
    CheckSeed,
    NoSave,
    Reference,
    Generator,
    StressSeconds,
    Runs,
    StressSeed,
    BundleOutput,
    Largest,
    Edge,
    GenSeed,
    GenSave,
    NewId,
    NewLanguage,
    NewChecker,
    ListenNew,
    AddInput,
    AddAnswer,
    AddName,
    Force,
    ImportSource,
    ImportId,
    Port,
    InitFolder,
    VsCode,
    Show,
    ExecCase,
    Debug,
    Debugger,
    CheckHtml,
    InitArchive,
    WriteAShard,
    WriteSeconds,
    WriteJobs,
    WriteANumber,
}

impl From<Help> for StyledStr {
    fn from(help: Help) -> Self {
        help.wording(locale::chosen()).text.into()
    }
}

impl Message for Help {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Harness => say!(
                locale,
                "An offline judge: find what the judge would reject before you upload",
                "오프라인 채점기: 제출하기 전에 틀릴 곳을 먼저 찾습니다"
            ),
            Self::UsageCommand => say!(
                locale,
                "Print this message or the help of the given command",
                "이 도움말이나 명령의 도움말을 봅니다"
            ),
            Self::UsageFlag => say!(locale, "Print help", "도움말을 봅니다"),
            Self::Version => say!(locale, "Print version", "버전을 봅니다"),
            Self::Lang => say!(
                locale,
                "The language of messages: en or ko [default: the system's]",
                "메시지 언어: en 또는 ko [기본값: 시스템 언어]"
            ),
            Self::All => say!(locale, "Judge every solution", "모든 풀이를 채점합니다"),
            Self::Run => say!(locale, "Judge one problem", "문제 하나를 채점합니다"),
            Self::Exec => say!(
                locale,
                "Build a solution and run it once on this terminal, in an empty folder",
                "풀이를 빌드해서 이 터미널에서 한 번 실행합니다 (빈 폴더에서 실행)"
            ),
            Self::List => say!(
                locale,
                "Show the problems, their limits, and what each has and lacks",
                "문제 목록과 제한, 갖춘 것과 빠진 것을 보여 줍니다"
            ),
            Self::Check => say!(
                locale,
                "Rehearse the upload: bundle, judge, look for overflows, and hunt for a failing input",
                "제출 전 점검: 한 파일로 합치고, 채점하고, 오버플로와 반례를 찾습니다"
            ),
            Self::Bundle => say!(
                locale,
                "Print the one file to upload",
                "제출할 파일 하나를 출력합니다"
            ),
            Self::Stress => say!(
                locale,
                "Hunt for the smallest input that breaks a solution",
                "풀이가 틀리는 가장 작은 입력을 찾습니다"
            ),
            Self::Gen => say!(
                locale,
                "Print or save a random, edge or largest input",
                "무작위, 경계, 최대 입력을 출력하거나 저장합니다"
            ),
            Self::Describe => say!(
                locale,
                "Draft an input.spec from the validator, or from the statement and the examples",
                "검증기나 지문과 예제로 input.spec 초안을 만듭니다"
            ),
            Self::Statement => say!(
                locale,
                "Read the statement's text from this file, or - for a pipe or a paste",
                "이 파일에서 지문을 읽습니다. -를 쓰면 붙여 넣거나 파이프로 넘깁니다"
            ),
            Self::DescribeSave => say!(
                locale,
                "Make it the problem's input.spec, unless there is one",
                "문제의 input.spec으로 저장합니다. 이미 있으면 덮어쓰지 않습니다"
            ),
            Self::Verify => say!(
                locale,
                "Test the tests: inputs are valid, the reference agrees, and every attempt gets its verdict",
                "테스트를 검증합니다: 입력이 조건에 맞는지, 정답 코드와 일치하는지, 오답이 잡히는지"
            ),
            Self::New => say!(
                locale,
                "Start a solution from a template, and pull its problem from your archives",
                "템플릿으로 풀이를 시작하고, 아카이브에서 문제를 가져옵니다"
            ),
            Self::Add => say!(
                locale,
                "Add a case from a paste, a pipe or files",
                "붙여넣기, 파이프, 파일로 케이스를 추가합니다"
            ),
            Self::Import => say!(
                locale,
                "Bring in a problem from a page, an archive, a package or a folder of cases",
                "저장한 페이지, 아카이브, 패키지, 케이스 폴더에서 문제를 가져옵니다"
            ),
            Self::Listen => say!(
                locale,
                "Receive problems from the browser extension Competitive Companion",
                "브라우저 확장 Competitive Companion에서 문제를 받습니다"
            ),
            Self::Doctor => say!(
                locale,
                "Show which compilers are installed, and where they differ from the judge's",
                "설치된 컴파일러와 채점 서버와의 차이를 보여 줍니다"
            ),
            Self::Watch => say!(
                locale,
                "Judge again whenever a file is saved, starting with the case that failed last",
                "저장할 때마다 다시 채점합니다. 마지막에 틀린 케이스부터 실행합니다"
            ),
            Self::Init => say!(
                locale,
                "Make a folder a workspace, without changing any file in it",
                "폴더를 작업 공간으로 만듭니다. 있던 파일은 바꾸지 않습니다"
            ),
            Self::Completions => say!(
                locale,
                "Print a script that completes commands and flags in a shell",
                "셸 자동 완성 스크립트를 출력합니다"
            ),
            Self::Shell => say!(
                locale,
                "The shell to print it for: bash, elvish, fish, powershell or zsh",
                "셸 종류: bash, elvish, fish, powershell, zsh"
            ),
            Self::ProblemOrPath => say!(
                locale,
                "An id, a unique part of one, or a solution's path [default: the problem whose folder you are in]",
                "문제 id, id의 일부, 또는 풀이 경로 [기본값: 현재 폴더의 문제]"
            ),
            Self::Problem => say!(
                locale,
                "An id, a unique part of one, or the path of a solution [default: the problem whose folder you are in]",
                "문제 id, id의 일부 또는 풀이의 경로 [기본값: 현재 폴더의 문제]"
            ),
            Self::ProblemOrAll => say!(
                locale,
                "An id, or a unique part of one [default: every problem]",
                "문제 id나 id의 일부 [기본값: 모든 문제]"
            ),
            Self::WatchedProblem => say!(
                locale,
                "An id, a unique part of one, or a solution's path [default: whichever was saved last]",
                "문제 id, id의 일부, 또는 풀이 경로 [기본값: 마지막에 저장한 문제]"
            ),
            Self::Solution => say!(
                locale,
                "Use this source file instead of the problem's own solution",
                "문제의 풀이 대신 이 소스 파일을 씁니다"
            ),
            Self::Command => say!(
                locale,
                "Judge this command line instead, with no shell and no language bonus",
                "이 명령을 대신 채점합니다. 셸과 언어별 추가 시간은 쓰지 않습니다"
            ),
            Self::Cases => say!(
                locale,
                "Take the cases from this folder",
                "이 폴더의 케이스를 씁니다"
            ),
            Self::Case => say!(
                locale,
                "Judge only this case, or this folder of cases; may be repeated",
                "이 케이스나 케이스 폴더만 채점합니다. 여러 번 쓸 수 있습니다"
            ),
            Self::Shard => say!(
                locale,
                "Judge only the K-th of N even shares of the problems",
                "문제를 N묶음으로 나눠 K번째 묶음만 채점합니다"
            ),
            Self::TimeLimit => say!(
                locale,
                "CPU time for a case, such as 2s or 500ms",
                "케이스당 CPU 시간 (예: 2s, 500ms)"
            ),
            Self::MemoryLimit => say!(
                locale,
                "Peak memory for a case, such as 256MB",
                "케이스당 최대 메모리 (예: 256MB)"
            ),
            Self::OutputLimit => say!(
                locale,
                "Output for a case, such as 64MB",
                "케이스당 출력 크기 (예: 64MB)"
            ),
            Self::Tolerance => say!(
                locale,
                "The absolute or relative error that numbers may have, such as 1e-9",
                "허용하는 절대 또는 상대 오차 (예: 1e-9)"
            ),
            Self::Compare => say!(
                locale,
                "How output is compared: baekjoon, lines, tokens, spaces or exact",
                "출력 비교 방식: baekjoon, lines, tokens, spaces, exact"
            ),
            Self::Jobs => say!(
                locale,
                "How many programs run at once [default: one for each core]",
                "동시에 실행할 프로그램 수 [기본값: 코어 수]"
            ),
            Self::FailFast => say!(
                locale,
                "Skip a solution's remaining cases after its first failure",
                "처음 틀린 뒤의 케이스는 건너뜁니다"
            ),
            Self::Verbose => say!(
                locale,
                "Show a line for every case; with one --case, all of its input, output and standard error",
                "모든 케이스를 한 줄씩 보여 줍니다. --case가 하나면 입력, 출력, 표준 에러를 모두 보여 줍니다"
            ),
            Self::Json => say!(
                locale,
                "Print one JSON document instead",
                "결과를 JSON 문서 하나로 출력합니다"
            ),
            Self::Junit => say!(
                locale,
                "Also write the results as JUnit XML",
                "결과를 JUnit XML로도 저장합니다"
            ),
            Self::Html => say!(
                locale,
                "Also write the results as one web page",
                "결과를 웹 페이지로도 저장합니다"
            ),
            Self::Copy => say!(
                locale,
                "Put the file to upload on the clipboard",
                "제출할 파일을 클립보드에 복사합니다"
            ),
            Self::CheckSeconds => say!(
                locale,
                "How long to search beyond the edge inputs [default: 3]",
                "경계 입력 외에 더 찾아볼 시간(초) [기본값: 3]"
            ),
            Self::CheckSeed => say!(
                locale,
                "The seed of the random inputs [default: 1]",
                "무작위 입력의 시드 [기본값: 1]"
            ),
            Self::NoSave => say!(
                locale,
                "Do not add a counterexample to the problem's cases",
                "반례를 문제의 케이스로 저장하지 않습니다"
            ),
            Self::Reference => say!(
                locale,
                "Take answers from this source file, and hold them against the problem's references",
                "이 소스 파일의 답을 믿되, 문제의 정답 코드와도 맞춰 봅니다"
            ),
            Self::Generator => say!(
                locale,
                "Take inputs only from this source file, which gets a seed as its argument",
                "입력을 이 소스 파일로만 만듭니다. 시드를 인자로 넘깁니다"
            ),
            Self::StressSeconds => say!(
                locale,
                "Hunt for this long [default: 10, or no cap with --runs]",
                "반례를 찾을 시간(초) [기본값: 10, --runs가 있으면 제한 없음]"
            ),
            Self::Runs => say!(
                locale,
                "Try at most this many inputs",
                "시도할 입력의 최대 개수"
            ),
            Self::StressSeed => say!(
                locale,
                "Repeat the hunt that had this seed [default: a new one]",
                "이 시드로 했던 탐색을 반복합니다 [기본값: 새 시드]"
            ),
            Self::BundleOutput => say!(
                locale,
                "Write it to this file instead",
                "출력하는 대신 이 파일에 씁니다"
            ),
            Self::Largest => say!(
                locale,
                "The largest sizes and single values, with random data",
                "크기와 단일 값은 최대로, 나머지는 무작위로 만듭니다"
            ),
            Self::Edge => say!(
                locale,
                "An edge input; with no name, list their names",
                "경계 입력. 이름을 생략하면 목록을 보여 줍니다"
            ),
            Self::GenSeed => say!(
                locale,
                "The same seed gives the same input [default: a new one]",
                "시드가 같으면 입력도 같습니다 [기본값: 새 시드]"
            ),
            Self::GenSave => say!(
                locale,
                "Add it to the problem's cases, with the reference's answer",
                "정답 코드의 답과 함께 문제의 케이스로 저장합니다"
            ),
            Self::NewId => say!(
                locale,
                "The problem's id; a bare number means boj_<number>",
                "문제 id. 숫자만 쓰면 boj_<번호>입니다"
            ),
            Self::NewChecker => say!(
                locale,
                "Start the problem's checker instead, in the language of its solution",
                "풀이 대신 이 문제의 체커를 풀이와 같은 언어로 만듭니다"
            ),
            Self::ListenNew => say!(
                locale,
                "Start a solution of each problem too, in the language last used",
                "문제마다 마지막에 쓴 언어로 풀이 파일도 만듭니다"
            ),
            Self::NewLanguage => say!(
                locale,
                "A language's name or extension [default: that of your own template, or else rust]",
                "언어 이름이나 확장자 [기본값: 내 템플릿의 언어, 없으면 rust]"
            ),
            Self::AddInput => say!(
                locale,
                "The file with the input [default: what you paste or pipe in]",
                "입력 파일 [기본값: 붙여 넣거나 파이프로 넘긴 내용]"
            ),
            Self::AddAnswer => say!(
                locale,
                "The file with the answer, or - to paste or pipe it in [default: what the reference prints]",
                "정답 파일. -를 쓰면 붙여 넣거나 파이프로 넘깁니다 [기본값: 정답 코드의 출력]"
            ),
            Self::AddName => say!(
                locale,
                "What to call the case [default: added_1, added_2, ...]",
                "케이스 이름 [기본값: added_1, added_2, ...]"
            ),
            Self::Force => say!(
                locale,
                "Save the case even if input.spec or a validator rejects it",
                "input.spec이나 검증기가 거부해도 저장합니다"
            ),
            Self::ImportSource => say!(
                locale,
                "A number to look up in the archives, a README, a saved Baekjoon page, a boj-archive or Competitive Companion JSON file, a testcase-ac problem, a Kattis package, a folder of cases, or a zip of one of these",
                "아카이브에서 찾을 문제 번호, README, 저장한 백준 페이지, boj-archive나 Competitive Companion의 JSON, testcase-ac 문제, Kattis 패키지, 케이스 폴더, 또는 이들의 zip"
            ),
            Self::ImportId => say!(
                locale,
                "The problem's id; a bare number means boj_<number> [default: what the source suggests]",
                "문제 id. 숫자만 쓰면 boj_<번호>입니다 [기본값: 원본에서 알아낸 id]"
            ),
            Self::Port => say!(
                locale,
                "The port on this machine [default: the first free one that the extension posts to]",
                "이 컴퓨터의 포트 [기본값: 확장 프로그램이 쓰는 포트 중 비어 있는 첫 번째]"
            ),
            Self::InitArchive => say!(
                locale,
                "A local clone, such as testcase-ac, to take limits, cases and programs from; may be repeated",
                "제한, 케이스, 프로그램을 가져올 로컬 클론(예: testcase-ac). 여러 번 쓸 수 있습니다"
            ),
            Self::VsCode => say!(
                locale,
                "Also write VS Code's tasks and launch configurations",
                "VS Code의 작업과 디버그 구성도 만듭니다"
            ),
            Self::Show => say!(
                locale,
                "Print a problem's statement, limits and examples",
                "문제의 지문, 제한, 예제를 보여 줍니다"
            ),
            Self::ExecCase => say!(
                locale,
                "Feed it this case's input",
                "이 케이스의 입력을 넣습니다"
            ),
            Self::Debug => say!(
                locale,
                "Build with symbols and checks, with LOCAL and without ONLINE_JUDGE",
                "디버그 정보와 검사를 켜고, ONLINE_JUDGE 대신 LOCAL을 정의해 빌드합니다"
            ),
            Self::Debugger => say!(
                locale,
                "Open that build in gdb, lldb or pdb, on --case or the last failing input",
                "그 빌드를 gdb, lldb, pdb로 엽니다. 입력은 --case 또는 마지막으로 실패한 입력입니다"
            ),
            Self::CheckHtml => say!(
                locale,
                "Also write a page with the steps, the failure, the source and the statement",
                "단계, 반례, 소스 코드, 지문을 담은 페이지도 저장합니다"
            ),
            Self::InitFolder => say!(
                locale,
                "The folder [default: the current one]",
                "폴더 [기본값: 현재 폴더]"
            ),
            Self::WriteAShard => say!(
                locale,
                "write K/N with K from 1 to N, such as 2/3",
                "2/3처럼 K/N으로 쓰세요. K는 1부터 N까지입니다"
            ),
            Self::WriteSeconds => say!(
                locale,
                "write a number of seconds, such as 10",
                "10처럼 초 단위 숫자로 쓰세요"
            ),
            Self::WriteJobs => say!(
                locale,
                "write a number from 1 to 128",
                "1부터 128까지의 숫자로 쓰세요"
            ),
            Self::WriteANumber => say!(
                locale,
                "write a whole number, such as 7",
                "7처럼 정수로 쓰세요"
            ),
        }
    }
}
