//! Why a Rust solution cannot become one file.

use harness_bundle::errors::{Malformed, Obstacle, Reason};

use super::say;
use crate::bundle::BundleError;
use crate::model::{FileError, Locale, Message, Wording};

impl Message for BundleError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::DoesNotCompile(errors) => say!(
                locale,
                "the solution does not compile:\n{errors}",
                "풀이가 컴파일되지 않습니다:\n{errors}"
            ),
            Self::CannotBundle => say!(locale, "cannot bundle", "한 파일로 합칠 수 없습니다"),
        }
    }
}

impl Message for Reason {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::System(error) => error.wording(locale),
            Self::Compiler(said) => Wording::new(locale, said.clone()),
            Self::TooMuchSource { limit } => say!(
                locale,
                "the sources come to more than {limit}",
                "소스 코드 전체가 크기 제한({limit})을 넘습니다"
            ),
            Self::NotUtf8 => say!(locale, "it is not UTF-8", "UTF-8 파일이 아닙니다").with_help(
                say!(locale, "save it as UTF-8", "UTF-8 인코딩으로 저장하세요"),
            ),
        }
    }
}

impl Message for Obstacle {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Syntax(fault) => fault.wording(locale).with_help(say!(
                locale,
                "correct the syntax there",
                "그 부분의 문법을 고치세요"
            )),
            Self::CannotRead { file } => FileError::CannotRead(file.clone()).wording(locale),
            Self::FilesNestTooDeep { file, deepest } => say!(
                locale,
                "{file}: files nest over {deepest} deep",
                "{file}: 파일 포함이 {deepest}단계를 넘습니다"
            )
            .with_help(say!(
                locale,
                "see that none includes itself",
                "자기 자신을 포함하는 파일이 없는지 확인하세요"
            )),
            Self::ModuleWithoutFile { module, file } => say!(
                locale,
                "the module `{module}` has no file",
                "`{module}` 모듈의 파일이 없습니다"
            )
            .with_help(say!(
                locale,
                "create {file} or remove this line",
                "{file} 파일을 만들거나 이 줄을 지우세요"
            )),
            Self::CannotInclude { file } => say!(
                locale,
                "cannot include {file}",
                "{file} 파일을 포함할 수 없습니다"
            )
            .with_help(say!(
                locale,
                "correct the path or the file",
                "경로나 파일을 고치세요"
            )),
            Self::UnknownInclude => say!(
                locale,
                "this file's name is known only to Cargo, as a build script's output is",
                "빌드 스크립트의 출력처럼 Cargo 안에서만 이름을 알 수 있는 파일입니다"
            )
            .with_help(say!(
                locale,
                "save the file among the sources and name it by a plain string",
                "파일을 소스 폴더에 저장하고 경로를 문자열로 직접 적으세요"
            )),
            Self::BuildScriptOutput { library } => say!(
                locale,
                "this includes the output of the build script of \
                 `{library}`, which the judge cannot run",
                "`{library}` 크레이트의 빌드 스크립트 출력을 포함하는데, \
                 채점 서버는 빌드 스크립트를 실행하지 않습니다"
            )
            .with_help(say!(
                locale,
                "save that output among the sources and include it from there",
                "그 출력을 소스 폴더에 저장하고 거기서 포함하세요"
            )),
            Self::ReadsEnvironment => say!(
                locale,
                "`env!` reads a variable that the judge lacks",
                "`env!` 매크로가 채점 서버에 없는 환경 변수를 읽습니다"
            )
            .with_help(say!(locale, "write its value here", "값을 직접 적으세요")),
            Self::ProceduralMacro { library } => say!(
                locale,
                "`{library}` is a procedural macro, which runs inside \
                 the compiler and cannot be put in one file",
                "`{library}` 크레이트는 컴파일러 안에서 실행되는 절차적 \
                 매크로라서 한 파일에 넣을 수 없습니다"
            )
            .with_help(say!(
                locale,
                "write out the code that it makes, or use `macro_rules!`",
                "매크로가 만드는 코드를 직접 적거나 `macro_rules!` 매크로를 쓰세요"
            )),
            Self::EndlessMacro => say!(
                locale,
                "macros make over 100,000 items or a million tokens",
                "매크로가 만드는 항목이 10만 개를 넘거나 토큰이 100만 개를 넘습니다"
            )
            .with_help(say!(
                locale,
                "see that this one ends",
                "이 매크로의 전개가 끝나는지 확인하세요"
            )),
            Self::CompilerFailed => say!(locale, "the compiler failed", "컴파일러가 실패했습니다"),
            Self::Library {
                name,
                edition,
                has_build_script,
            } => {
                let mut help = say!(
                    locale,
                    "correct this line, or copy what you need into the solution",
                    "이 줄을 고치거나 필요한 부분을 풀이에 복사하세요"
                );
                if edition != "2021" {
                    help = say!(
                        locale,
                        "it is written for edition {edition}, and the judge uses 2021; {help}",
                        "{edition} 에디션용 코드인데 채점 서버는 2021 에디션을 씁니다. {help}"
                    );
                }
                if *has_build_script {
                    help = say!(
                        locale,
                        "its build script is not run; {help}",
                        "빌드 스크립트는 실행되지 않습니다. {help}"
                    );
                }
                say!(
                    locale,
                    "`{name}` does not compile as part of one file",
                    "`{name}` 크레이트는 한 파일로 합치면 컴파일되지 않습니다"
                )
                .with_help(help)
            }
        }
    }
}

impl Message for Malformed {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::UnclosedQuote => say!(
                locale,
                "this quote or comment is never closed",
                "따옴표나 주석이 닫히지 않았습니다"
            ),
            Self::NoToken => say!(locale, "this is not a Rust token", "Rust 토큰이 아닙니다"),
            Self::BracketsTooDeep { deepest } => say!(
                locale,
                "brackets nest over {deepest} deep",
                "괄호 중첩이 {deepest}단계를 넘습니다"
            ),
            Self::OtherBracket => say!(
                locale,
                "this bracket is closed by another kind",
                "괄호가 다른 종류의 괄호로 닫혔습니다"
            ),
            Self::BracketClosesNothing => say!(
                locale,
                "this bracket closes nothing",
                "짝이 없는 닫는 괄호입니다"
            ),
            Self::UnclosedBracket => say!(
                locale,
                "this bracket is never closed",
                "괄호가 닫히지 않았습니다"
            ),
        }
    }
}
