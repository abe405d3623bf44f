//! Messages about a workspace's folders: its problems, their programs and their cases.

use super::{say, some_of};
use crate::model::{Locale, Message, Wording};
use crate::workspace::CONFIG_FILE;
use crate::workspace::errors::{CaseFault, WorkspaceError};

impl Message for WorkspaceError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::NotAName { id, name } => say!(
                locale,
                "{id}: {name:?} cannot be the name of a function or an argument",
                "{id}: 함수나 인자의 이름으로 쓸 수 없습니다: {name:?}"
            )
            .with_help(say!(
                locale,
                "a name has only letters, digits and `_`; correct `arguments` or `function` in cases/{id}/problem.toml, or the operations in its cases",
                "이름에는 글자, 숫자, `_`만 쓸 수 있습니다. cases/{id}/problem.toml 파일의 `arguments`, `function` 값이나 케이스의 연산 이름을 고치세요"
            )),
            Self::RepeatedArgument { id, name } => say!(locale, "{id}: two arguments are called `{name}`", "{id}: 두 인자의 이름이 같습니다: `{name}`")
            .with_help(say!(locale, "correct `arguments` in cases/{id}/problem.toml", "cases/{id}/problem.toml 파일의 `arguments` 값을 고치세요")),
            Self::CurrentFolderGone => say!(
                locale,
                "the current folder is gone",
                "현재 폴더가 사라졌습니다"
            )
            .with_help(say!(locale, "change to another", "다른 폴더로 이동하세요")),
            Self::NoWorkspace => say!(
                locale,
                "there is no {CONFIG_FILE} here or above",
                "이 폴더와 상위 폴더에 {CONFIG_FILE} 파일이 없습니다"
            )
            .with_help(say!(
                locale,
                "`harness init` makes a workspace, and `harness run \
                 --solution FILE --cases DIR` needs none",
                "`harness init` 명령으로 작업 공간을 만드세요. `harness run \
                 --solution 파일 --cases 폴더` 명령은 작업 공간 없이도 됩니다"
            )),
            Self::UnknownExtension { file, known } => {
                let known = known.join(", ");
                say!(
                    locale,
                    "{file} is in no known language",
                    "{file} 파일의 언어를 알 수 없습니다"
                )
                .with_help(say!(
                    locale,
                    "the known extensions are {known}; {CONFIG_FILE} can add \
                     a language, and `--command` runs anything",
                    "{CONFIG_FILE} 파일에 언어를 추가하거나 `--command` \
                     옵션으로 직접 실행하세요. 아는 확장자: {known}"
                ))
            }
            Self::TwoUnicodeForms { folder } => say!(
                locale,
                "{folder} exists twice, in two Unicode forms",
                "{folder} 폴더가 유니코드 표기만 다르게 두 개 있습니다"
            )
            .with_help(say!(
                locale,
                "move the files of one into the other",
                "한쪽의 파일을 다른 쪽으로 옮기세요"
            )),
            Self::NoSuchProblem { query, suggestion } => say!(
                locale,
                "no problem is called `{query}`",
                "`{query}` 문제를 찾을 수 없습니다"
            )
            .with_help(suggestion.wording(locale)),
            Self::SeveralProblems { query, ids } => {
                let ids = some_of(ids, locale);
                say!(
                    locale,
                    "`{query}` fits several problems: {ids}",
                    "`{query}` 이름에 맞는 문제가 여러 개입니다: {ids}"
                )
                .with_help(say!(
                    locale,
                    "give more of the id",
                    "문제 이름을 더 길게 적으세요"
                ))
            }
            Self::TwoPrograms {
                role,
                first,
                second,
            } => {
                let role = role.wording(locale);
                say!(
                    locale,
                    "{first} and {second} are both the {role}",
                    "{role} 파일이 두 개입니다: {first}, {second}"
                )
                .with_help(say!(
                    locale,
                    "remove or rename one",
                    "하나를 지우거나 이름을 바꾸세요"
                ))
            }
            Self::AttemptWithoutVerdict { file } => say!(
                locale,
                "the name of {file} gives no verdict",
                "{file} 파일의 이름에 예상 채점 결과가 없습니다"
            )
            .with_help(say!(
                locale,
                "start it with ac_, wa_, pe_, tle_, mle_, ole_, re_, ce_ or rejected_",
                "이름을 ac_, wa_, pe_, tle_, mle_, ole_, re_, \
                 ce_, rejected_ 중 하나로 시작하세요"
            )),
        }
    }
}

impl Message for CaseFault {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::BrokenLink { link, target } => say!(
                locale,
                "{link} is a link to {target}, which does not exist, so cases may be missing",
                "{link} 링크가 가리키는 {target} 경로가 없어서 케이스가 빠졌을 수 있습니다"
            )
            .with_help(say!(
                locale,
                "point the link at the right place, or delete it",
                "링크가 올바른 곳을 가리키게 고치거나, 링크를 지우세요"
            )),
            Self::TooManyFiles { folder, most } => say!(
                locale,
                "{folder} holds more than {most} files",
                "{folder} 폴더의 파일이 {most}개를 넘습니다"
            )
            .with_help(say!(
                locale,
                "is it the right folder?",
                "맞는 폴더인지 확인하세요"
            )),
            Self::TooDeep { path, deepest } => say!(
                locale,
                "{path} lies more than {deepest} folders deep",
                "폴더 깊이가 {deepest}단계를 넘습니다: {path}"
            )
            .with_help(say!(locale, "move it up", "상위 폴더로 옮기세요")),
            Self::TooLarge { limit } => say!(
                locale,
                "it is larger than {limit}, the limit for a case",
                "케이스의 크기 제한({limit})을 넘습니다"
            ),
            Self::DifferentAnswers {
                input,
                first,
                second,
            } => say!(
                locale,
                "{first} and {second} are different answers to {input}",
                "{input} 입력에 서로 다른 정답이 두 개 있습니다: {first}, {second}"
            )
            .with_help(say!(locale, "remove the wrong one", "틀린 쪽을 지우세요")),
            Self::UnknownNaming { first, more } => {
                let files = match more {
                    0 => Wording::new(locale, first.clone()),
                    _ => say!(locale, "{first} and {more} more", "{first} 외 {more}개"),
                };
                say!(
                    locale,
                    "not judged, as the naming is unknown: {files}",
                    "이름 규칙을 알 수 없어 채점하지 않습니다: {files}"
                )
                .with_help(say!(
                    locale,
                    "call a case NAME.in and NAME.out",
                    "케이스 파일은 이름.in, 이름.out 형식으로 저장하세요"
                ))
            }
            Self::AnswerWithoutInput { answer } => say!(
                locale,
                "{answer} is an answer with no input, so it is not judged",
                "{answer} 파일은 입력이 없는 정답이라 채점하지 않습니다"
            ),
        }
    }
}
