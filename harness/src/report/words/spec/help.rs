//! The ways out of a description's faults.

use harness_spec::errors::Form;
use harness_spec::syntax::{Function, Rule};

use super::say;
use crate::model::{Locale, Message, Wording};
use crate::text::names::Suggestion;

pub fn did_you_mean(nearest: &str, locale: Locale) -> Wording {
    Suggestion::Nearest(nearest.to_owned()).wording(locale)
}

pub fn functions(locale: Locale) -> Wording {
    let all = Function::ALL.map(Function::name).join(", ");
    say!(
        locale,
        "an expression can use {all}",
        "식에 쓸 수 있는 함수: {all}"
    )
}

pub fn letter_ranges(locale: Locale) -> Wording {
    say!(
        locale,
        "write ranges as \"a-zA-Z\", and a plain `-` first or last",
        "범위는 \"a-zA-Z\"처럼 쓰고, `-` 글자 자체는 맨 앞이나 맨 뒤에 두세요"
    )
}

pub fn stray_help(found: char, locale: Locale) -> Wording {
    match found {
        '.' | '≤' | '≥' => say!(
            locale,
            "a range includes both ends and is written `1..=n`; comparisons are `<=` and `>=`",
            "범위는 양 끝을 포함하며 `1..=n`처럼 씁니다. 비교에는 `<=`, `>=` 기호를 쓰세요"
        ),
        '\'' | '“' | '”' => say!(
            locale,
            "put text in plain double quotes: \"YES\"",
            "글자는 `\"YES\"`처럼 보통 큰따옴표에 넣으세요"
        ),
        '×' | '·' => say!(locale, "multiply with `*`", "곱셈에는 `*` 기호를 쓰세요"),
        '−' | '–' => say!(locale, "write a minus as `-`", "빼기에는 `-` 기호를 쓰세요"),
        '&' => say!(
            locale,
            "join two conditions with `&&`",
            "두 조건은 `&&` 기호로 이으세요"
        ),
        _ => say!(
            locale,
            "remove it, or start a comment with `#`",
            "지우거나, 주석이라면 `#` 기호로 시작하세요"
        ),
    }
}

pub fn escape_help(letter: char, locale: Locale) -> Wording {
    match letter {
        'd' => say!(
            locale,
            "write the digits as \"0-9\"",
            "숫자는 \"0-9\"처럼 쓰세요"
        ),
        'w' => say!(
            locale,
            "list the letters, as in \"a-zA-Z0-9_\"",
            "`\"a-zA-Z0-9_\"`처럼 글자를 나열하세요"
        ),
        's' | 't' => say!(locale, "write a plain space", "그냥 공백을 쓰세요"),
        _ => say!(
            locale,
            "list the letters themselves, as in \"a-z\"; a backslash is `\\\\`, and a line break is a new line of the description",
            "\"a-z\"처럼 글자를 그대로 나열하세요. 역슬래시는 `\\\\`처럼 쓰고, 줄 바꿈은 명세에서도 줄을 바꿉니다"
        ),
    }
}

pub fn form_help(form: Form, locale: Locale) -> Wording {
    match form {
        Form::Line => say!(
            locale,
            "separate the values of one line with `,`",
            "한 줄의 값들은 쉼표로 나누세요"
        ),
        Form::Value => say!(
            locale,
            "write a number, an earlier name, or a range such as `1..=n`",
            "수, 앞에서 정한 이름, 또는 `1..=n` 같은 범위를 쓰세요"
        ),
        Form::Array => say!(
            locale,
            "an array is `[1..=9; n]`: its values, then how many",
            "배열은 `[1..=9; n]`처럼 값 다음에 개수를 쓰세요"
        ),
        Form::String => say!(
            locale,
            "a string is `string(\"a-z\", 1..=100)`: its letters, then its length",
            "문자열은 `string(\"a-z\", 1..=100)`처럼 글자 다음에 길이를 쓰세요"
        ),
        Form::Permutation => say!(
            locale,
            "write `permutation(n)` for 1 to n, or `permutation(0..=n-1)`",
            "1부터 n까지는 `permutation(n)`, 그 밖에는 `permutation(0..=n-1)`처럼 쓰세요"
        ),
        Form::Bracket => say!(locale, "close the bracket", "괄호를 닫으세요"),
        Form::Index => say!(
            locale,
            "an index counts from 0, as in `a[n-1]`",
            "인덱스는 0부터 세어 `a[n-1]`처럼 쓰세요"
        ),
        Form::Block => say!(
            locale,
            "put the lines in braces: `repeat n {{ x: 1..=9 }}`",
            "`repeat n {{ x: 1..=9 }}`처럼 줄들을 중괄호에 넣으세요"
        ),
        Form::Conditions => say!(
            locale,
            "separate conditions with `,`",
            "조건들은 쉼표로 나누세요"
        ),
        Form::Counter => say!(locale, "write `i in 1..=n`", "`i in 1..=n`처럼 쓰세요"),
        Form::Fields => say!(
            locale,
            "name the fields, as in `distinct(y, x)`",
            "`distinct(y, x)`처럼 항목의 이름을 적으세요"
        ),
        Form::Let => say!(
            locale,
            "write `let cells = h * w`",
            "`let cells = h * w`처럼 쓰세요"
        ),
    }
}

pub fn arguments_help(function: Function, locale: Locale) -> Wording {
    match function {
        Function::Count => say!(
            locale,
            "write `count(a, 0)`, after the repeat or in its `where`",
            "반복 뒤나 그 `where`에서 `count(a, 0)`처럼 쓰세요"
        ),
        Function::Sum | Function::Len => say!(
            locale,
            "give it one name, after the repeat or in its `where`; `let` can name a product",
            "반복 뒤나 그 `where`에서 이름 하나를 주세요. 곱에는 `let`으로 이름을 붙일 수 있습니다"
        ),
        Function::Abs | Function::Prime => say!(locale, "give it one number", "수 하나를 주세요"),
        Function::Min | Function::Max | Function::Gcd => say!(
            locale,
            "give it two or more numbers; `min` and `max` also take one column",
            "수를 둘 이상 주세요. `min`과 `max`에는 배열 하나를 줄 수도 있습니다"
        ),
        Function::Previous => say!(
            locale,
            "give it a field that every row has, in a `require` inside its repeat or in the repeat's `where`",
            "모든 줄에 있는 항목의 이름을 주고, 그 반복 안의 `require`나 반복의 `where`에서 쓰세요"
        ),
    }
}

pub fn rule_help(rule: Rule, locale: Locale) -> Wording {
    match rule {
        Rule::Sorted | Rule::Descending => say!(
            locale,
            "name one field that is not a string, as in `sorted(x)`; for strings write `s >= previous(s)`",
            "`sorted(x)`처럼 문자열이 아닌 항목 하나를 적으세요. 문자열에는 `s >= previous(s)`처럼 씁니다"
        ),
        Rule::Distinct => say!(
            locale,
            "fields that are distinct together must each come once in every row",
            "함께 묶는 항목은 모든 줄에 한 번씩 나오는 것으로 하세요"
        ),
        Rule::Tree | Rule::Simple | Rule::Connected | Rule::Acyclic => say!(
            locale,
            "name the two integers of each row that are an edge's ends, as in `tree(u, v)`",
            "`tree(u, v)`처럼 간선의 양 끝인 두 정수를 적으세요"
        ),
        Rule::Symmetric => say!(
            locale,
            "name a matrix, as in `repeat n where symmetric(d) {{ d: [0..=9; n] }}`",
            "`repeat n where symmetric(d) {{ d: [0..=9; n] }}`처럼 행렬의 이름을 적으세요"
        ),
        Rule::Balanced => say!(
            locale,
            "put it after a string of brackets, as in `string(\"()\", 2*n) where balanced`",
            "`string(\"()\", 2*n) where balanced`처럼 괄호 문자열 뒤에 쓰세요"
        ),
    }
}
