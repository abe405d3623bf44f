//! The words for solutions that lie where their author put them.

use super::{counted, say, some_of};
use crate::events::overview::Inventory;
use crate::events::overview::Unread;
use crate::import::errors::AnotherProblem;
use crate::model::{Locale, Message, Wording};
use crate::report::command_line;
use crate::workflows::repository::{ExtensionCount, RepositoryMessage};

impl Message for RepositoryMessage {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::UnknownProblem { file } => say!(
                locale,
                "there are no cases for {file}, and nothing tells which problem it solves",
                "{file} 파일이 어느 문제의 풀이인지 알 수 없어 케이스를 찾지 못했습니다"
            )
            .with_help(how_to_name("1000", file, locale)),
            Self::UnclearProblem { file, ids } => {
                let example = ids.first().map_or("1000", String::as_str);
                let ids = some_of(ids, locale);
                say!(
                    locale,
                    "which problem does {file} solve? Its name, folder, README and links point to {ids}",
                    "{file} 파일이 어느 문제의 풀이인지 분명하지 않습니다. 이름, 폴더, README, 링크가 가리키는 문제: {ids}"
                )
                .with_help(how_to_name(example, file, locale))
            }
            Self::NoExamples { id, can_hunt } => {
                let (add, check) = (command_line(&["add", id]), command_line(&["check", id]));
                let help = if *can_hunt {
                    say!(
                        locale,
                        "`{check}` makes inputs of its own; or paste an example with `{add}`",
                        "`{check}` 명령은 입력을 직접 만들어 실행해 봅니다. `{add}` 명령으로 예제를 붙여 넣어도 됩니다"
                    )
                } else {
                    say!(
                        locale,
                        "paste an example with `{add}`",
                        "`{add}` 명령으로 예제를 붙여 넣으세요"
                    )
                };
                say!(
                    locale,
                    "{id} has no cases: no archive or README has an example of it",
                    "{id} 문제에 케이스가 없습니다. 아카이브와 README에 예제가 없습니다"
                )
                .with_help(help)
            }
            Self::NothingToImport {
                id,
                has_archives: true,
            } => say!(
                locale,
                "there is no such file, and no archive has {id}",
                "그런 파일이 없고, 어느 아카이브에도 {id} 문제가 없습니다"
            ),
            Self::NothingToImport { id, .. } => say!(
                locale,
                "there is no such file, and no archive to look {id} up in",
                "그런 파일이 없고, {id} 문제를 찾아볼 아카이브도 없습니다"
            )
            .with_help(say!(
                locale,
                "name a clone at the top of judge.toml: archives = [\"../testcase-ac\"]",
                "judge.toml 맨 위에 클론의 경로를 적으세요: archives = [\"../testcase-ac\"]"
            )),
            Self::ConfigLacks { lines } => {
                let lines = lines.join("\n  ");
                say!(
                    locale,
                    "judge.toml was there already and is not changed. Put this at its top:\n  {lines}",
                    "judge.toml 파일이 이미 있어서 바꾸지 않았습니다. 맨 위에 다음을 적으세요:\n  {lines}"
                )
            }
            Self::PassedOver {
                extensions,
                nameless,
                first_nameless,
            } => {
                let mut parts = Vec::new();
                if !extensions.is_empty() {
                    parts.push(in_other_languages(extensions, locale).text);
                }
                if let Some(first) = first_nameless {
                    let files = counted(*nameless, say!(locale, "file", "파일"));
                    let part = say!(
                        locale,
                        "{files} with no clear problem, such as {first}",
                        "어느 문제인지 분명하지 않은 {files} (예: {first})"
                    );
                    parts.push(part.text);
                }
                let parts = parts.join("; ");
                say!(
                    locale,
                    "cannot be judged: {parts}",
                    "채점할 수 없음: {parts}"
                )
            }
        }
    }
}

fn how_to_name(id: &str, file: &str, locale: Locale) -> Wording {
    let command = command_line(&["run", id, "--solution", file]);
    say!(
        locale,
        "name it, as in `{command}`; or put its number in the file's name, or its link in a comment; or name a folder with --cases",
        "`{command}`처럼 문제를 지정하세요. 파일 이름에 번호를 넣거나, 주석에 문제 링크를 적거나, --cases로 폴더를 지정해도 됩니다"
    )
}

fn in_other_languages(extensions: &[ExtensionCount], locale: Locale) -> Wording {
    let total = extensions.iter().map(|it| it.files).sum();
    let files = counted(total, say!(locale, "file", "파일"));
    let kind = |it: &ExtensionCount| match it.extension.as_str() {
        "sql" => format!("SQL {}", it.files),
        other => format!(".{other} {}", it.files),
    };
    let kinds = some_of(&extensions.iter().map(kind).collect::<Vec<_>>(), locale);
    say!(
        locale,
        "{files} in other languages ({kinds})",
        "지원하지 않는 언어의 {files} ({kinds})"
    )
}

impl Message for Inventory {
    fn wording(&self, locale: Locale) -> Wording {
        let solutions = counted(self.solutions, say!(locale, "solution", "풀이"));
        let problems = counted(self.problems, say!(locale, "problem", "문제"));
        let found = say!(
            locale,
            "Inventory {solutions} of {problems}.",
            "{problems}의 {solutions}를 찾았습니다."
        );
        match self.archived {
            Some(count) => say!(
                locale,
                "{found} The archives have {count} of those problems.",
                "{found} 그중 {count}개 문제가 아카이브에 있습니다."
            ),
            None => found,
        }
    }
}

impl Message for Unread {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Archive => say!(locale, "archive", "아카이브"),
            Self::Readme => Wording::new(locale, "README".into()),
            Self::TestSuite => Wording::new(locale, "testcases/*.yml".into()),
        }
    }
}

impl Message for AnotherProblem {
    fn wording(&self, locale: Locale) -> Wording {
        let Self {
            source,
            found,
            wanted,
        } = self;
        say!(
            locale,
            "{source} holds {found}, not {wanted}",
            "{source}에는 {wanted} 대신 {found} 문제가 들어 있습니다"
        )
        .with_help(say!(locale, "rename it", "이름을 바꾸세요"))
    }
}
