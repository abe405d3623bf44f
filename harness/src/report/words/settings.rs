//! Messages about `judge.toml` and `problem.toml`.

use super::say;
use crate::model::{Locale, Message, Verbatim, Wording};
use crate::text::names::{Suggestion, suggest};
use crate::workspace::CONFIG_FILE;
use crate::workspace::errors::{Expected, Home, Lack, SettingError, SyntaxError};

impl Message for SettingError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::UnknownKey { key, known } => say!(
                locale,
                "unknown key `{key}`",
                "알 수 없는 키입니다: `{key}`"
            )
            .with_help(suggest(key, known.iter().copied()).wording(locale)),
            Self::MisplacedKey { key, home } => say!(
                locale,
                "the key `{key}` does not belong here",
                "`{key}` 키는 여기에 쓸 수 없습니다"
            )
            .with_help(home.wording(locale)),
            Self::MissingKey { key } => say!(
                locale,
                "this table needs the key `{key}`",
                "이 테이블에는 `{key}` 키가 필요합니다"
            ),
            Self::WrongType(expected) => expected.wording(locale),
            Self::UnknownValue { value, suggestion } => say!(
                locale,
                "unknown value `{value}`",
                "알 수 없는 값입니다: `{value}`"
            )
            .with_help(suggestion.wording(locale)),
            Self::ImpossibleFactor { least, most } => say!(
                locale,
                "this number is out of range",
                "범위를 벗어난 수입니다"
            )
            .with_help(say!(
                locale,
                "write {least} to {most}",
                "{least} 이상 {most} 이하의 수를 적으세요"
            )),
            Self::NoPlainFileName { name } => say!(
                locale,
                "`{name}` is not a plain file name",
                "파일 이름으로 쓸 수 없습니다: `{name}`"
            )
            .with_help(say!(
                locale,
                "write a name with no folder in it, like \"input.txt\"",
                "\"input.txt\" 형식으로 폴더 없이 이름만 적으세요"
            )),
            Self::UnknownPlaceholder { name, suggestion } => say!(
                locale,
                "unknown placeholder {{{name}}}",
                "알 수 없는 자리 표시자입니다: {{{name}}}"
            )
            .with_help(suggestion.wording(locale)),
            Self::UnknownLanguage { name, suggestion } => say!(
                locale,
                "unknown language `{name}`",
                "알 수 없는 언어입니다: `{name}`"
            )
            .with_help(suggestion.wording(locale)),
            Self::UnknownProfile { name, suggestion } => say!(
                locale,
                "unknown profile `{name}`",
                "알 수 없는 채점 프로필입니다: `{name}`"
            )
            .with_help(suggestion.wording(locale)),
            Self::IncompleteLanguage {
                name,
                lack,
                suggestion,
            } => {
                let wording = match lack {
                    Lack::Extensions => say!(
                        locale,
                        "the language `{name}` needs `extensions`",
                        "`{name}` 언어에는 `extensions` 키가 필요합니다"
                    ),
                    Lack::PlainFileName => say!(
                        locale,
                        "the language `{name}` needs a plain name as its `file`",
                        "`{name}` 언어의 `file` 값은 폴더 없는 파일 이름이어야 합니다"
                    ),
                    Lack::Command => say!(
                        locale,
                        "the language `{name}` needs `compile` or `run`",
                        "`{name}` 언어에는 `compile` 또는 `run` 키가 필요합니다"
                    ),
                };
                if matches!(suggestion, Suggestion::Nearest(nearest) if nearest == name) {
                    return wording;
                }
                let suggestion = suggestion.wording(locale);
                wording.with_help(say!(
                    locale,
                    "for a known language, {suggestion}",
                    "기본 언어의 설정을 바꾸려면 이름을 확인하세요. {suggestion}"
                ))
            }
            Self::NoSuchProblem { id, suggestion } => say!(
                locale,
                "these settings are not used, because no problem has the id `{id}`",
                "`{id}` 문제가 없어서 이 설정은 쓰이지 않습니다"
            )
            .with_help(suggestion.wording(locale)),
        }
    }
}

impl Message for Home {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::UnderHeader => say!(
                locale,
                "put it under [defaults] or [problems.<id>]",
                "[defaults] 또는 [problems.<문제>] 아래에 적으세요"
            ),
            Self::NoHeader => say!(
                locale,
                "remove this line: settings stand at the top here",
                "이 줄을 지우세요. 이 파일에서는 설정을 테이블 없이 바로 적습니다"
            ),
            Self::Config => say!(
                locale,
                "put it in {CONFIG_FILE}",
                "{CONFIG_FILE} 파일에 적으세요"
            ),
            Self::TopOfConfig => say!(
                locale,
                "put it at the top of {CONFIG_FILE}, above every [table]",
                "{CONFIG_FILE} 파일의 맨 위, 모든 [테이블]보다 앞에 적으세요"
            ),
        }
    }
}

impl Message for Expected {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Text => {
                say!(locale, "this must be a text", "문자열이 와야 합니다").with_help(say!(
                    locale,
                    "write one text, in quotes",
                    "따옴표로 감싼 문자열 하나를 적으세요"
                ))
            }
            Self::Number => {
                say!(locale, "this must be a number", "수가 와야 합니다").with_help(say!(
                    locale,
                    "write it like 2 or 1.5, without quotes",
                    "따옴표 없이 2, 1.5 형식으로 적으세요"
                ))
            }
            Self::NumberOrText => say!(
                locale,
                "this must be a number or a text",
                "수 또는 문자열이 와야 합니다"
            )
            .with_help(say!(
                locale,
                "write a number, or a text in quotes",
                "수를 적거나 문자열을 따옴표로 감싸세요"
            )),
            Self::Boolean => say!(
                locale,
                "this must be `true` or `false`",
                "`true` 또는 `false` 값이 와야 합니다"
            )
            .with_help(say!(
                locale,
                "write one of the two, without quotes",
                "둘 중 하나를 따옴표 없이 적으세요"
            )),
            Self::ExitStatus => say!(
                locale,
                "this must be an exit status",
                "종료 코드가 와야 합니다"
            )
            .with_help(say!(
                locale,
                "write a whole number from 0 to 255",
                "0 이상 255 이하의 정수를 적으세요"
            )),
            Self::List => {
                say!(locale, "this must be a list", "목록이 와야 합니다").with_help(say!(
                    locale,
                    "write it like [\"a\", \"b\"], even for one item",
                    "항목이 하나여도 [\"a\", \"b\"] 형식으로 적으세요"
                ))
            }
            Self::Table { keys } => {
                let key = match keys.first() {
                    Some(key) => Wording::new(locale, (*key).to_owned()),
                    None => say!(locale, "name", "이름"),
                };
                say!(locale, "this must be a table", "테이블이 와야 합니다").with_help(say!(
                    locale,
                    "write it like {{ {key} = … }}, or under a header in single brackets",
                    "{{ {key} = … }} 형식으로 적거나, 대괄호 한 \
                     쌍으로 된 [머리글] 아래에 적으세요"
                ))
            }
        }
    }
}

impl Message for SyntaxError {
    fn wording(&self, locale: Locale) -> Wording {
        let example = say!(
            locale,
            "a setting looks like time_limit = \"2s\", with its text in straight quotes",
            "설정은 time_limit = \"2s\" 형식으로 적고, 문자열은 곧은 따옴표로 감싸세요"
        );
        match self {
            Self::RepeatedKey { key } => say!(
                locale,
                "duplicate key `{key}`",
                "`{key}` 키가 두 번 나옵니다"
            )
            .with_help(say!(
                locale,
                "keep only one of the two",
                "둘 중 하나만 남기세요"
            )),
            Self::Invisible(letter) => {
                let code = u32::from(*letter);
                say!(
                    locale,
                    "this line has an invisible character, U+{code:04X}",
                    "이 줄에 보이지 않는 문자(U+{code:04X})가 있습니다"
                )
                .with_help(say!(
                    locale,
                    "type the line again, with plain blanks",
                    "보통 공백으로 이 줄을 다시 입력하세요"
                ))
            }
            Self::CodeFence => say!(
                locale,
                "this line is the fence of a Markdown code block",
                "마크다운 코드 블록 표시가 들어 있습니다"
            )
            .with_help(say!(
                locale,
                "remove the lines that start with ```",
                "``` 기호로 시작하는 줄을 지우세요"
            )),
            Self::CurlyQuotes => say!(
                locale,
                "these quotes are curly",
                "둥근 따옴표는 쓸 수 없습니다"
            )
            .with_help(example),
            Self::Backslash => say!(
                locale,
                "a backslash in double quotes starts an escape",
                "큰따옴표 안의 역슬래시(\\)는 이스케이프 문자입니다"
            )
            .with_help(say!(
                locale,
                "write a path with /, or in single quotes: 'C:\\tools'",
                "경로는 / 기호로 구분하거나 'C:\\tools' 형식으로 작은따옴표로 감싸세요"
            )),
            Self::UnclosedQuote => say!(
                locale,
                "a quote is never closed",
                "따옴표가 닫히지 않았습니다"
            )
            .with_help(example),
            Self::KeyNeedsQuotes { key } => say!(
                locale,
                "a key with letters outside ASCII needs quotes",
                "한글처럼 영문이 아닌 글자가 든 키에는 따옴표가 필요합니다"
            )
            .with_help(say!(
                locale,
                "write \"{key}\"",
                "\"{key}\" 형식으로 적으세요"
            )),
            Self::NoValue => {
                say!(locale, "this key has no value", "이 키에 값이 없습니다").with_help(example)
            }
            Self::CapitalBoolean => say!(
                locale,
                "`true` and `false` are written in lower case",
                "`true`, `false` 값은 소문자로 적어야 합니다"
            ),
            Self::ValueNeedsQuotes { value } => say!(
                locale,
                "this value needs quotes",
                "이 값에는 따옴표가 필요합니다"
            )
            .with_help(say!(
                locale,
                "write '{value}'",
                "'{value}' 형식으로 적으세요"
            )),
            Self::Other(Verbatim(complaint)) => say!(
                locale,
                "this is not TOML: {complaint}",
                "TOML 문법에 맞지 않습니다"
            )
            .with_help(example),
        }
    }
}
