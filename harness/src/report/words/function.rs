//! The words of `function`.

use harness_function::errors::{FunctionError, Lack, Misfit, PassingError};

use super::{say, some_of};
use crate::bundle::LeftOut;
use crate::judge::Earlier;
use crate::model::{Locale, Message, Wording};

impl Message for FunctionError {
    fn wording(&self, locale: Locale) -> Wording {
        let name_it = say!(
            locale,
            "name the function in problem.toml, as in `function = \"twoSum\"`",
            "problem.toml에 `function = \"twoSum\"`처럼 함수 이름을 적으세요"
        );
        match self {
            Self::CannotCall(source) => say!(locale, "cannot call {source}", "{source} 파일의 함수를 호출할 수 없습니다"),
            Self::NoDriver { language } => say!(
                locale,
                "function problems cannot be judged in {language}",
                "{language} 언어로는 함수 문제를 채점할 수 없습니다"
            )
            .with_help(say!(
                locale,
                "use Python, Java, C++, JavaScript, TypeScript, Rust, Go or Kotlin",
                "Python, Java, C++, JavaScript, TypeScript, Rust, Go, Kotlin 중 하나를 쓰세요"
            )),
            Self::NoFunction => say!(
                locale,
                "it has no function `solution`, and no class `Solution` with a method",
                "`solution` 함수도, 메서드가 있는 `Solution` 클래스도 없습니다"
            )
            .with_help(say!(
                locale,
                "if the problem reads standard input, set `function = false` in its problem.toml",
                "표준 입력을 읽는 문제라면 problem.toml에 `function = false`라고 적으세요"
            )),
            Self::NoSuchFunction(name) => {
                say!(locale, "it has no function `{name}`", "`{name}` 함수가 없습니다").with_help(name_it)
            }
            Self::NoSuchClass(name) => say!(
                locale,
                "it has no class `{name}`, which the cases start with",
                "케이스의 첫 연산인 `{name}` 클래스가 없습니다"
            ),
            Self::SeveralFunctions(names) => {
                let names = some_of(names, locale);
                say!(locale, "any of these may be the solution: {names}", "어느 함수가 풀이인지 알 수 없습니다: {names}")
                    .with_help(name_it)
            }
            Self::UnsupportedType { function, written } => say!(
                locale,
                "`{function}` uses a type that is not supported: {written}",
                "`{function}` 함수에 지원하지 않는 타입이 있습니다: {written}"
            )
            .with_help(say!(
                locale,
                "numbers, text, booleans, ListNode, TreeNode, the usual kinds of Node and lists of these are",
                "수, 문자열, 불리언, ListNode, TreeNode, 흔한 형태의 Node 또는 이들의 리스트를 쓰세요"
            )),
            Self::OnlyAFunction(source) => say!(
                locale,
                "{source} is a function that nothing calls, and its problem expects a whole program",
                "{source} 파일에는 함수만 있는데, 이 문제는 표준 입력을 읽는 프로그램을 채점합니다"
            )
            .with_help(say!(
                locale,
                "for a problem of Programmers or LeetCode, set `function = true` in its problem.toml",
                "프로그래머스나 LeetCode 문제라면 problem.toml에 `function = true`라고 적으세요"
            )),
        }
    }
}

impl Message for Misfit {
    fn wording(&self, locale: Locale) -> Wording {
        let format = say!(
            locale,
            "write one JSON value a line, such as [1, 2], \"text\" or true",
            "한 줄에 JSON 값을 하나씩 쓰세요. 예: [1, 2], \"글자\", true"
        );
        match self {
            Self::Uncallable(why) => why.wording(locale),
            Self::NotAValue => say!(
                locale,
                "this argument is not a JSON value",
                "이 인자는 JSON 값이 아닙니다"
            )
            .with_help(format),
            Self::AnswerIsNotAValue => say!(
                locale,
                "the answer is not one JSON value",
                "정답이 JSON 값 하나가 아닙니다"
            )
            .with_help(format),
            Self::ArgumentCount {
                function,
                parameters,
                given,
            } => {
                let (count, parameters) = (parameters.len(), parameters.join(", "));
                say!(
                    locale,
                    "arguments: the case has {given}, and `{function}({parameters})` takes {count}",
                    "케이스의 인자는 {given}개인데 `{function}({parameters})` 함수는 {count}개를 받습니다"
                )
            }
            Self::WrongType {
                parameter,
                written,
                value,
            } => {
                let colon = if written.is_empty() { "" } else { ": " };
                say!(
                    locale,
                    "{value} does not fit the parameter `{parameter}{colon}{written}`",
                    "`{parameter}{colon}{written}` 매개변수에 맞지 않는 값입니다: {value}"
                )
                .with_help(say!(
                    locale,
                    "correct the case, or the type in the solution",
                    "케이스를 고치거나 풀이의 타입을 바꾸세요"
                ))
            }
            Self::NotOperations { class } => say!(
                locale,
                "expected a list of names that starts with \"{class}\", then a list of as many lists of arguments",
                "첫 줄은 \"{class}\"부터 시작하는 이름 목록, 둘째 줄은 같은 개수의 인자 목록이어야 합니다"
            ),
            Self::NoSuchOperation { class, name } => say!(
                locale,
                "`{class}` has no public method `{name}`",
                "`{class}` 클래스에 공개된 `{name}` 메서드가 없습니다"
            ),
        }
    }
}

impl Message for PassingError {
    fn wording(&self, locale: Locale) -> Wording {
        let name_them = say!(
            locale,
            "list the arguments in problem.toml, as in `arguments = [\"nums\", \"k\"]`",
            "problem.toml에 `arguments = [\"nums\", \"k\"]`처럼 인자 이름을 적으세요"
        );
        match self {
            Self::NoNames => say!(
                locale,
                "the names of the function's arguments are not known",
                "함수의 인자 이름을 알 수 없습니다"
            )
            .with_help(name_them),
            Self::NoField(name) => say!(
                locale,
                "input.spec has no field for the argument `{name}`",
                "input.spec에 `{name}` 인자와 이름이 같은 필드가 없습니다"
            )
            .with_help(say!(
                locale,
                "give that name to a field, an array or a column, or set `arguments` in problem.toml",
                "필드나 배열에 그 이름을 붙이거나, problem.toml에 `arguments` 목록을 적으세요"
            )),
            Self::CannotFollow => say!(
                locale,
                "the lines of input.spec cannot be turned into a function's arguments",
                "input.spec의 내용을 함수의 인자로 바꿀 수 없습니다"
            )
            .with_help(say!(
                locale,
                "use neither a choice of lines nor `~`, and give each repeat a count",
                "`|` 기호로 시작하는 줄과 `~` 기호를 쓰지 말고, 반복마다 횟수를 적으세요"
            )),
            Self::Breaks { file, line } => say!(
                locale,
                "the arguments break {file}:{line}",
                "인자가 {file}:{line} 조건에 맞지 않습니다"
            ),
        }
    }
}

impl Message for Lack {
    fn wording(&self, locale: Locale) -> Wording {
        let missing = |name: &str, command: &str| {
            say!(
                locale,
                "the site has {name}, and this machine does not",
                "채점 사이트에 있는 {name} 패키지가 이 컴퓨터에는 없습니다"
            )
            .with_help(say!(
                locale,
                "in the workspace, run `{command} install {name}`",
                "작업 공간에서 `{command} install {name}` 명령을 실행하세요"
            ))
        };
        match self {
            Self::PythonPackage(name) => missing(name, "python3 -m pip"),
            Self::NodePackage(name) => missing(name, "npm"),
            Self::Python2 => say!(
                locale,
                "it fails under Python 3, and seems written for LeetCode's \"Python\", which is 2.7",
                "Python 3에서는 실패하지만, LeetCode의 \"Python\"(2.7)용 코드로 보입니다"
            )
            .with_help(say!(
                locale,
                "choose Python3 on the site, and start from that template: it has type hints, `range` and `//`",
                "사이트에서 Python3를 고르고 그 템플릿으로 작성하세요. 타입 힌트와 `range`, `//` 연산자를 씁니다"
            )),
            Self::OwnInterface => say!(
                locale,
                "it uses a function or a class that the site gives to this problem alone",
                "사이트가 이 문제에만 제공하는 함수나 클래스를 사용합니다"
            )
            .with_help(say!(
                locale,
                "such a problem can be judged only on the site",
                "이런 문제는 사이트에서만 채점할 수 있습니다"
            )),
            Self::RandCrate => say!(
                locale,
                "the site has the crate `rand`, and here a function is built with no crates",
                "채점 사이트에는 `rand` 크레이트가 있지만, 여기서는 함수를 크레이트 없이 빌드합니다"
            )
            .with_help(say!(
                locale,
                "take random numbers from `RandomState::new().hash_one(0)`, which works in both places",
                "양쪽에서 모두 되는 `RandomState::new().hash_one(0)` 값으로 난수를 만드세요"
            )),
            Self::Newer(tool, version) => say!(
                locale,
                "this needs {tool} {version} or later, and the one here is older",
                "{tool} {version} 이상이 필요한데 이 컴퓨터에는 그보다 오래된 버전이 있습니다"
            )
            .with_help(say!(
                locale,
                "install it, and put it first in PATH; `harness doctor` shows which one is found",
                "새 버전을 설치하고 PATH의 앞쪽에 두세요. 어느 것이 쓰이는지는 `harness doctor` 명령으로 확인합니다"
            )),
        }
    }
}

impl Message for LeftOut {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::OwnNodes => say!(
                locale,
                "the upload leaves out your own class of nodes, since the site has one and refuses a second",
                "사이트에 이미 있는 노드 클래스를 다시 정의하면 거부되므로, 제출 파일에서는 그 정의를 뺐습니다"
            ),
            Self::HomeInput => say!(
                locale,
                "the upload leaves out the line that opens a file of input, since the judge has no such file",
                "채점 서버에는 입력 파일이 없으므로, 제출 파일에서는 그 파일을 여는 줄을 뺐습니다"
            ),
        }
    }
}

pub fn keeps_state(earlier: &Earlier, locale: Locale) -> Wording {
    let advice = say!(
        locale,
        "The site makes all its calls in one process, so reset every static field, global and default argument",
        "사이트는 모든 호출을 한 프로세스에서 하므로 static 필드, 전역 변수, 기본 인자를 매번 초기화하세요"
    );
    match earlier {
        Earlier::One(arguments) => say!(
            locale,
            "alone it gives the expected answer, but not after a call with ({arguments}). {advice}",
            "단독으로는 기대한 답을 내지만 ({arguments}) 호출 뒤에는 그렇지 않습니다. {advice}"
        ),
        Earlier::Several(count) => say!(
            locale,
            "alone it gives the expected answer, but not after {count} other calls. {advice}",
            "단독으로는 기대한 답을 내지만 다른 호출 {count}번 뒤에는 그렇지 않습니다. {advice}"
        ),
    }
}

pub fn time_adds_up(locale: Locale) -> Wording {
    say!(
        locale,
        "each case passes alone, but the site's limit is on the sum of its tests",
        "케이스 하나씩은 통과하지만, 사이트의 시간 제한은 모든 테스트의 합에 적용됩니다"
    )
}
