//! The words that the workflows share.

use super::{say, some_of};
use crate::events::overview::LanguageNote;
use crate::model::{Locale, Message, Wording};
use crate::report::command_line;
use crate::workflows::{Notice, WorkflowError, WorkflowWarning};

/// The keys that end what is typed.
pub(super) const END_OF_INPUT: &str = if cfg!(windows) {
    "Ctrl-Z, Enter"
} else {
    "Ctrl-D"
};

impl Message for WorkflowError {
    fn wording(&self, locale: Locale) -> Wording {
        let write_a_description = say!(locale, "write an input.spec", "input.spec을 작성하세요");
        match self {
            Self::WhichProblem => {
                let list = command_line(&["list"]);
                say!(locale, "which problem?", "어느 문제인지 알 수 없습니다").with_help(say!(locale, "name one; `{list}` shows them all", "문제를 지정하세요. 목록 보기: `{list}`"))
            }
            Self::NoSuchFile(name) => say!(locale, "there is no file {name}", "{name} 파일이 없습니다"),
            Self::NoSuchFolder(name) => say!(locale, "there is no folder {name}", "{name} 폴더가 없습니다"),
            Self::NoSolution { id } => say!(locale, "{id} has no solution", "{id} 문제에 풀이가 없습니다")
                .with_help(say!(locale, "add solutions/src/bin/{id}.rs, or solutions/{id}.cpp or another language, or name a file with --solution", "solutions/src/bin/{id}.rs나 solutions/{id}.cpp 같은 파일을 만들거나 --solution으로 파일을 지정하세요")),
            Self::SeveralSolutions { id, names } => {
                let names = names.join(", ");
                say!(locale, "{id} has several solutions: {names}", "{id} 문제에 풀이가 여러 개 있습니다: {names}").with_help(say!(locale, "give one's path instead of the id", "id 대신 풀이 하나의 경로를 적으세요"))
            }
            Self::NothingToJudge => say!(locale, "there is nothing to judge", "채점할 것이 없습니다")
                .with_help(say!(locale, "a problem is solutions/src/bin/<id>.rs with cases/<id>/1.in and 1.out", "solutions/src/bin/<id>.rs와 cases/<id>/1.in, 1.out이 있으면 문제 하나가 됩니다")),
            Self::NothingChecked => say!(locale, "nothing was checked", "정답과 비교한 케이스가 없습니다")
                .with_help(say!(locale, "put each answer beside its input, as NAME.out for NAME.in", "NAME.in 옆에 정답 파일 NAME.out을 두세요")),
            Self::NothingToVerify => say!(locale, "there is nothing to verify", "검증할 것이 없습니다")
                .with_help(say!(locale, "that takes cases, and an input.spec, a programs/reference.* or attempts/", "케이스와 함께 input.spec, programs/reference.*, attempts/ 중 하나가 있어야 합니다")),
            Self::NoCases { folder } => say!(locale, "there are no cases in {folder}", "{folder} 폴더에 케이스가 없습니다")
                .with_help(say!(locale, "add two files, such as 1.in and 1.out, or name a folder with --cases", "1.in과 1.out 같은 파일 한 쌍을 넣거나 --cases로 폴더를 지정하세요")),
            Self::NoSuchCase { name, suggestion } => say!(locale, "there is no case `{name}`", "`{name}` 케이스가 없습니다").with_help(suggestion.wording(locale)),
            Self::DoesNotCompile(name) => say!(locale, "{name} does not compile\n", "{name} 컴파일 에러\n"),
            Self::CannotBeUploaded(name) => say!(locale, "{name} cannot be uploaded\n", "{name} 파일은 이대로 제출할 수 없습니다\n"),
            Self::EndedBadly(name) => Wording::new(locale, name.clone()),
            Self::OutputIsASource(name) => say!(locale, "{name} is part of the solution", "{name} 파일은 풀이의 일부입니다").with_help(say!(locale, "name another file", "다른 파일을 지정하세요")),
            Self::NoInputs { id, folder } => say!(locale, "{id} has no source of inputs", "{id} 문제에는 입력을 만들 방법이 없습니다").with_help({ let save = command_line(&["describe", id, "--save"]); say!(locale, "`{save}` drafts {folder}/input.spec; or write bounds such as `n: 1..=1000` there, or add a generator", "`{save}` 명령으로 {folder}/input.spec 초안을 만들거나, 그 파일에 `n: 1..=1000`처럼 범위를 적거나, 생성기를 추가하세요") }),
            Self::NoEdgesWithoutDescription => say!(locale, "a generator has no edge inputs", "생성기로는 경계 입력을 만들 수 없습니다").with_help(write_a_description),
            Self::NoLargestWithoutDescription => say!(locale, "a generator cannot be asked for its largest input", "생성기로는 최대 입력을 만들 수 없습니다").with_help(write_a_description),
            Self::NoSuchEdge { name, suggestion } => say!(locale, "there is no edge input `{name}`", "`{name}` 경계 입력이 없습니다").with_help(suggestion.wording(locale)),
            Self::ValidatorTakesNone => say!(locale, "the validator turns such inputs down", "검증기가 이런 입력을 모두 거부합니다")
                .with_help(say!(locale, "make input.spec say what it demands", "검증기가 요구하는 조건을 input.spec에 적으세요")),
            Self::CannotSave { folder } => say!(locale, "cannot save a case in {folder}", "{folder} 폴더에 케이스를 저장할 수 없습니다"),
            Self::UnknownLanguage { name, suggestion } => say!(locale, "unknown language `{name}`", "알 수 없는 언어입니다: `{name}`").with_help(suggestion.wording(locale)),
            Self::NoTemplate { language, file } => say!(locale, "there is no template for {language}", "{language} 템플릿이 없습니다").with_help(say!(locale, "write {file}", "{file} 파일을 만드세요")),
            Self::CargoRefusesName(id) => say!(locale, "Cargo allows no binary called `{id}`", "Cargo에서 실행 파일 이름으로 쓸 수 없습니다: `{id}`")
                .with_help(say!(locale, "choose another id, or another language", "다른 id나 다른 언어를 고르세요")),
            Self::CannotImport(source) => say!(locale, "cannot import {source}", "{source} 가져오기 실패"),
            Self::CannotImportPost => say!(locale, "cannot import a post", "받은 문제를 가져올 수 없습니다"),
            Self::CannotListen { ports } => {
                let ports = ports.iter().map(u16::to_string).collect::<Vec<_>>().join(", ");
                say!(locale, "cannot listen on port {ports}", "{ports}번 포트를 열 수 없습니다")
                    .with_help(say!(locale, "close what uses it, or choose another with --port", "그 포트를 쓰는 프로그램을 끄거나 --port로 다른 포트를 고르세요"))
            }
        }
    }
}

impl Message for WorkflowWarning {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::LackSolutions(ids) => {
                let ids = some_of(ids, locale);
                say!(
                    locale,
                    "not judged, for lack of a solution: {ids}",
                    "풀이가 없어 채점하지 않았습니다: {ids}"
                )
            }
            Self::LackCases(ids) => {
                let ids = some_of(ids, locale);
                say!(
                    locale,
                    "not judged, for lack of cases in cases/<id>/: {ids}",
                    "cases/<id>/에 케이스가 없어 채점하지 않았습니다: {ids}"
                )
            }
            Self::BundleNotCompiled => say!(
                locale,
                "the bundle was not compiled",
                "합친 파일을 컴파일해 보지 못했습니다"
            ),
            Self::NoChecksWithoutBundle => say!(
                locale,
                "there is no build with overflow checks; `check` says why",
                "오버플로 검사를 켠 빌드를 만들지 못했습니다. 이유는 `check`에서 볼 수 있습니다"
            ),
            Self::CannotConfine => say!(
                locale,
                "this system cannot confine borrowed programs, so those of an archive run with all your rights",
                "이 시스템에서는 빌려 온 프로그램을 가둘 수 없어, 아카이브의 프로그램이 사용자 권한 그대로 실행됩니다"
            ),
            Self::RequestTurnedAway => {
                say!(locale, "a request was turned away", "요청을 거절했습니다")
            }
            Self::CounterexampleNotSaved(why) => {
                let why = why.wording(locale);
                say!(
                    locale,
                    "the counterexample is not among the cases: {why}",
                    "반례를 케이스로 저장하지 못했습니다: {why}"
                )
            }
        }
    }
}

impl Message for Notice {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::TypeTheInput(name) => say!(
                locale,
                "{name} is running; type its input, and end it with {END_OF_INPUT}",
                "{name} 실행 중입니다. 입력을 친 뒤 {END_OF_INPUT} 키로 끝내세요"
            ),
            Self::Generated {
                file,
                has_answer: true,
            } => say!(
                locale,
                "{file} is saved, with the reference's answer",
                "{file} 파일을 정답 코드의 답과 함께 저장했습니다"
            ),
            Self::Generated {
                file,
                has_answer: false,
            } => say!(
                locale,
                "{file} is saved, with no answer",
                "{file} 파일을 정답 없이 저장했습니다"
            ),
            Self::GeneratedBefore(file) => say!(
                locale,
                "{file} has this input already",
                "같은 입력이 이미 {file}에 있습니다"
            ),
            Self::SolutionExists(file) => say!(
                locale,
                "{file} exists already, and stays as it is.",
                "{file} 파일이 이미 있어서 그대로 둡니다."
            ),
            Self::CheckerStarted(file) => say!(
                locale,
                "Fill in {file}. So far it takes only the answer itself.",
                "{file}의 빈 곳을 채우세요. 지금은 정답과 똑같은 출력만 받습니다."
            ),
            Self::SolutionStarted(file) => say!(
                locale,
                "Write your solution in {file}.",
                "{file}에 풀이를 작성하세요."
            ),
            Self::SetTheLanguage(name) => say!(
                locale,
                "to judge it that way, put language = \"{name}\" under [defaults] in judge.toml",
                "이 언어로 채점하려면 judge.toml의 [defaults] 아래에 다음 줄을 넣으세요: language = \"{name}\""
            ),
            Self::NoArchiveHasIt(id) => say!(
                locale,
                "no archive has {id}",
                "어느 아카이브에도 {id} 문제가 없습니다"
            ),
            Self::Listening(address) => say!(
                locale,
                "Listening on {address}. Click Competitive Companion on a problem or a contest; Ctrl-C stops.",
                "{address}에서 기다립니다. 문제나 대회 페이지에서 Competitive Companion을 누르세요. 끝내려면 Ctrl-C를 누르세요."
            ),
            Self::UnusualPort(port) => say!(
                locale,
                "add {port} to the custom ports in the extension's options",
                "확장 프로그램 설정의 Custom ports에 {port}번을 추가하세요"
            ),
        }
    }
}

impl Message for LanguageNote {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Needs {
                tool,
                install: Some(how),
            } => say!(locale, "needs `{tool}`: {how}", "`{tool}` 필요: {how}"),
            Self::Needs {
                tool,
                install: None,
            } => say!(locale, "needs `{tool}`", "`{tool}` 필요"),
            Self::NewerThanTheJudges(version) => say!(
                locale,
                "newer than the judge's {version}",
                "채점 서버({version})보다 새 버전"
            ),
            Self::NotGcc => say!(
                locale,
                "the judge has GCC, with extensions that this lacks",
                "채점 서버의 GCC에 있는 확장이 없음"
            ),
            Self::ShortLong => say!(
                locale,
                "`long` has 32 bits here and 64 on the judge",
                "`long`이 32비트 (채점 서버는 64비트)"
            ),
            Self::Dialect { title, standard } => {
                say!(locale, "{title} as {standard}", "{title} ({standard})")
            }
        }
    }
}
