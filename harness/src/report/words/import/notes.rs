//! What an import left out or kept, and what its problem still lacks.

use super::{Tally, say};
use crate::import::notes::{Doubt, DoubtKind, FormatName, Kept, LeftOut, Unusable};
use crate::model::{Locale, Message, Wording, show_time};
use crate::report::words::some_of;

impl Message for FormatName {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Proper(name) => Wording::new(locale, (*name).to_owned()),
            Self::BaekjoonPage => say!(locale, "a Baekjoon page", "백준 페이지"),
            Self::KattisPackage => say!(locale, "a Kattis package", "Kattis 패키지"),
            Self::FolderOfCases => say!(locale, "a folder of cases", "케이스 폴더"),
        }
    }
}

impl Message for LeftOut {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Program { path, why } => {
                Wording::new(locale, format!("{path}: {}", why.wording(locale)))
            }
            Self::ImpossibleLimit { key, text } => say!(
                locale,
                "{key}: `{text}` is not a possible limit",
                "{key}: `{text}` 값은 제한으로 쓸 수 없습니다"
            ),
            Self::LargeStatement { limit } => say!(
                locale,
                "the statement: it is larger than the limit of {limit}",
                "지문: 크기 제한({limit})을 넘습니다"
            ),
            Self::Dialogues => say!(
                locale,
                "the samples: they show a dialogue, not an input with its answer",
                "예제: 입력과 정답이 아니라 인터랙터와 주고받는 내용입니다"
            ),
            Self::UnreadExamples(count) => say!(
                locale,
                "examples that are not written as values: {count}",
                "값으로 읽을 수 없는 예제 {count}개"
            ),
            Self::LanguageLimits => say!(
                locale,
                "the limits of single languages: the problem has some, and this archive lacks them",
                "언어별 제한: 문제에는 있지만 이 아카이브에는 없습니다"
            ),
            Self::FunctionLabel { label } => say!(
                locale,
                "the label `{label}`: the judge calls a function of the solution, and its grader is not on the page",
                "`{label}` 표시: 채점기가 풀이의 함수를 호출하는데, 그 코드가 페이지에 없습니다"
            ),
            Self::TwoStepsLabel { label } => say!(
                locale,
                "the label `{label}`: the judge runs the solution twice, and the harness only once",
                "`{label}` 표시: 실제 채점은 풀이를 두 번 실행하지만 여기서는 한 번만 실행합니다"
            ),
            Self::PartialLabel { label } => say!(
                locale,
                "the label `{label}`: a solution passes only if it passes every case",
                "`{label}` 표시: 모든 케이스를 맞혀야 통과합니다"
            ),
            Self::StreamFile { key, name } => say!(
                locale,
                "{key}: `{name}` is not the plain name of one file, so the standard stream is used",
                "{key}: `{name}` 값은 파일 이름 하나가 아니어서 표준 입출력을 씁니다"
            ),
            Self::NotCases { first, more: 0 } => say!(
                locale,
                "{first}: not named like a case",
                "{first}: 케이스 파일의 이름이 아닙니다"
            ),
            Self::NotCases { first, more } => say!(
                locale,
                "{first} and {more} more: not named like a case",
                "{first} 외 {more}개: 케이스 파일의 이름이 아닙니다"
            ),
            Self::LoneAnswer(path) => say!(
                locale,
                "{path}: an answer with no input",
                "{path}: 입력이 없는 정답 파일입니다"
            ),
            Self::Testlib { folder } => say!(
                locale,
                "testlib.h: it is included, but did not come along; put it in {folder}/",
                "testlib.h: 필요하지만 원본에 없습니다. {folder}/ 폴더에 넣으세요"
            ),
            Self::Scoring => say!(
                locale,
                "scoring: a solution passes only if it passes every case",
                "부분 점수: 모든 케이스를 맞혀야 통과합니다"
            ),
            Self::IncludedCode => say!(
                locale,
                "include: no code is added to solutions",
                "include/: 풀이에 코드를 덧붙이지 않습니다"
            ),
            Self::StaticValidator => say!(
                locale,
                "static_validator: it is never run",
                "static_validator/: 실행하지 않습니다"
            ),
            Self::CaseWithFiles(path) => say!(
                locale,
                "{path}: it gives the solution more files",
                "{path}: 풀이에 별도의 파일을 주는 케이스입니다"
            ),
            Self::OtherFlags { cases } => {
                let cases = Tally::Cases(*cases).wording(locale);
                say!(
                    locale,
                    "{cases}: compared with other flags than most are",
                    "{cases}: 대부분의 케이스와 비교 옵션이 다릅니다"
                )
            }
            Self::OtherArguments { cases } => {
                let cases = Tally::Cases(*cases).wording(locale);
                say!(
                    locale,
                    "{cases}: the solution gets other arguments than in most",
                    "{cases}: 대부분의 케이스와 풀이의 실행 인자가 다릅니다"
                )
            }
            Self::Links { cases } => {
                let cases = Tally::Cases(*cases).wording(locale);
                say!(
                    locale,
                    "{cases}: links to cases that were taken",
                    "{cases}: 이미 가져온 케이스를 가리키는 링크입니다"
                )
            }
            Self::ValidatorArguments => say!(
                locale,
                "the input validators' arguments: they differ between groups, so none are given",
                "검증기의 인자: 그룹마다 달라서 인자 없이 실행합니다"
            ),
            Self::UnknownFlag { flag } => say!(
                locale,
                "the validator flag {flag}: it is not known",
                "`{flag}` 비교 옵션: 알 수 없는 옵션입니다"
            ),
            Self::BuildScript(path) => say!(
                locale,
                "{path}: the source is built and run like any other",
                "{path}: 소스를 다른 프로그램과 같은 방법으로 빌드하고 실행합니다"
            ),
            Self::TimeLimitChoice => say!(
                locale,
                "use_for_time_limit: the time limit comes from all accepted attempts, and only from them",
                "use_for_time_limit: 시간 제한은 정답인 예시 풀이 전체로만 정합니다"
            ),
        }
    }
}

impl Message for Unusable {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::UnknownLanguage => say!(
                locale,
                "not in a known language",
                "지원하지 않는 언어입니다"
            ),
            Self::ValidationScript => say!(
                locale,
                "checktestdata and VIVA scripts cannot be run",
                "checktestdata, VIVA 스크립트는 실행할 수 없습니다"
            ),
            Self::SeveralFiles => say!(
                locale,
                "made of several source files",
                "소스 파일이 여러 개입니다"
            ),
            Self::Python2 => say!(locale, "written in Python 2", "Python 2 코드입니다"),
            Self::Cpp14 => say!(
                locale,
                "it needs C++14, and the problem's programs are built as C++23",
                "C++14 전용인데, 이 문제의 프로그램은 C++23 표준으로 빌드합니다"
            ),
            Self::SecondChecker => say!(
                locale,
                "a problem has only one checker",
                "체커는 문제마다 하나만 둘 수 있습니다"
            ),
            Self::VaryingArguments => say!(
                locale,
                "it needs arguments that differ between groups or validators",
                "그룹이나 검증기마다 다른 인자가 필요합니다"
            ),
            Self::NoSingleVerdict => say!(
                locale,
                "the package does not say whether it passes or fails",
                "맞는 풀이인지 틀린 풀이인지 패키지에 정해져 있지 않습니다"
            ),
        }
    }
}

impl Message for Kept {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::File(name) => say!(locale, "your {name}", "기존 {name}"),
            Self::InputWithoutAnswer(name) => say!(
                locale,
                "your {name} with no answer",
                "기존 {name} (정답 파일 없음)"
            ),
            Self::Settings { file, offered } => {
                let offered = offered.join("; ");
                say!(
                    locale,
                    "your {file}, where the source has {offered}",
                    "기존 {file} (원본의 설정: {offered})"
                )
            }
        }
    }
}

impl Message for Doubt {
    fn wording(&self, locale: Locale) -> Wording {
        let id = &self.id;
        let file = format!("cases/{id}/problem.toml");
        match &self.kind {
DoubtKind::NoInteractor => say!(locale, "{id} is interactive and has no interactor, so a different answer is only a suspicion", "{id} 문제는 인터랙티브인데 인터랙터가 없어, 답이 달라도 의심으로만 표시합니다").with_help(say!(locale, "write cases/{id}/programs/interactor.cpp, or one in another language", "cases/{id}/programs/interactor.cpp 파일을 작성하세요. 다른 언어도 됩니다")),
DoubtKind::NoChecker => say!(locale, "{id} seems to need a special judge, and has no checker, so a different answer is only a suspicion", "{id} 문제는 스페셜 저지로 보이는데 체커가 없어, 답이 달라도 의심으로만 표시합니다").with_help(say!(locale, "`harness new {id} --checker` writes one to fill in", "`harness new {id} --checker` 명령으로 체커의 틀을 만들어 채우세요")),
DoubtKind::NoCheckerOrTolerance => say!(locale, "{id} seems to need a special judge, and has neither checker nor tolerance, so a different answer is only a suspicion", "{id} 문제는 스페셜 저지로 보이는데 체커도 허용 오차도 없어, 답이 달라도 의심으로만 표시합니다").with_help(say!(locale, "set `tolerance` in {file}, or start a checker with `harness new {id} --checker`", "{file} 파일에 `tolerance` 값을 적거나 `harness new {id} --checker` 명령으로 체커를 만드세요")),
DoubtKind::GuessedTolerance => say!(locale, "the tolerance of {id} rests on the statement's words alone, and Baekjoon allows one only under its special-judge label", "{id} 문제의 허용 오차는 지문만 보고 정했습니다. 백준은 스페셜 저지 표시가 있는 문제에서만 오차를 허용합니다").with_help(say!(locale, "if the problem has no such label, remove `tolerance` from {file}", "그 표시가 없는 문제라면 {file} 파일에서 `tolerance` 줄을 지우세요")),
DoubtKind::NeedsBoost { programs } => { let programs = some_of(programs, locale); say!(locale, "{id} has programs that build only where Boost is installed: {programs}", "{id} 문제에 Boost 라이브러리가 있어야 빌드되는 프로그램이 있습니다: {programs}").with_help(say!(locale, "if you lack it: `apt install libboost-dev`, or `brew install boost`", "없다면 `apt install libboost-dev` 또는 `brew install boost` 명령으로 설치하세요")) }
DoubtKind::DefaultLimits { time, memory } => { let mut defaults = Vec::new();
if let Some(time) = time.map(show_time) { defaults.push(say!(locale, "time_limit of {time}", "time_limit {time}").text); }
if let Some(memory) = memory { defaults.push(say!(locale, "memory_limit of {memory}", "memory_limit {memory}").text); }
let defaults = defaults.join(&say!(locale, " and ", ", ").text);
say!(locale, "a limit is missing, so {id} gets the default {defaults}", "원본에 제한이 없어 {id} 문제에 기본값을 씁니다: {defaults}").with_help(say!(locale, "set the real one in {file}", "{file} 파일에 실제 제한을 적으세요")) }
DoubtKind::UnusableReferences(files) => {
                let files = Vec::from_iter(files.iter().map(|it| it.wording(locale).text)).join("; ");
                say!(locale, "no reference that the archive has for {id} can run here: {files}", "아카이브에 있는 {id} 문제의 정답 코드는 여기서 실행할 수 없습니다: {files}")
            }
            DoubtKind::NoCases => say!(locale, "{id} has no cases yet", "{id} 문제에 아직 케이스가 없습니다"),
DoubtKind::NoReference { unanswered } => say!(locale, "{id} has no reference, so its inputs with no answer ({unanswered}) stay unchecked", "{id} 문제에 정답 코드가 없어, 정답이 없는 입력 {unanswered}개는 출력을 확인하지 못합니다"),
}
    }
}
