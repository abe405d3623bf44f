//! What is wrong with a description.

use harness_spec::errors::{Encountered, Fault, Sort, Wanted};

use super::help::{
    arguments_help, did_you_mean, escape_help, form_help, functions, letter_ranges, rule_help,
    stray_help,
};
use super::{expected, say};
use crate::model::{Locale, Message, Wording};

impl Message for Fault {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
Self::Stray(found) => { let shown = found.escape_debug(); say!(locale, "unexpected `{shown}`", "쓸 수 없는 문자입니다: `{shown}`").with_help(stray_help(*found, locale)) }
Self::UnknownEscape(letter) => say!(locale, "unknown escape `\\{letter}`", "알 수 없는 이스케이프입니다: `\\{letter}`").with_help(escape_help(*letter, locale)),
Self::Expected { wanted, found, form } => expected(wanted.wording(locale), found).with_help(form_help(*form, locale)),
Self::BadArguments(function) => { let name = function.name(); say!(locale, "`{name}` cannot take this", "`{name}` 함수를 이렇게 쓸 수 없습니다").with_help(arguments_help(*function, locale)) }
Self::TooLong => say!(locale, "the description is longer than 64 KB", "입력 명세가 64 KB를 넘습니다").with_help(say!(locale, "describe the input's shape with `repeat`; the inputs themselves go in case files", "입력의 모양만 `repeat`으로 적고, 입력 자체는 케이스 파일에 넣으세요")),
Self::ControlInText => say!(locale, "a tab or control character in quotes", "따옴표 안에 탭이나 제어 문자가 있습니다").with_help(say!(locale, "use a space", "공백을 쓰세요")),
Self::UnclosedText => say!(locale, "this text is never closed", "따옴표가 닫히지 않았습니다").with_help(say!(locale, "end it with `\"` on the same line", "같은 줄에서 `\"` 기호로 닫으세요")),
Self::LetterAfterNumber => say!(locale, "a letter directly after a number", "수 바로 뒤에 글자가 있습니다").with_help(say!(locale, "write `2*n` for a product, and `10^9` for 1e9", "곱은 `2*n`, 1e9는 `10^9`처럼 쓰세요")),
Self::CommaInNumber => say!(locale, "a comma inside a number", "수 안에 쉼표가 있습니다").with_help(say!(locale, "group digits as in `200_000`, or put a space after the comma if these are two numbers", "자릿수는 `200_000`처럼 나누고, 두 수라면 쉼표 뒤를 띄우세요")),
Self::TooManyDigits => say!(locale, "too many digits", "자릿수가 너무 많습니다").with_help(say!(locale, "a real has up to 18 decimals; write a long integer as `10^80 - 1`", "실수는 소수점 아래 18자리까지입니다. 긴 정수는 `10^80 - 1`처럼 쓰세요")),
Self::ClosesNothing => say!(locale, "this `}}` closes nothing", "짝이 없는 `}}` 괄호입니다").with_help(say!(locale, "remove it", "지우세요")),
Self::UnclosedBlock => say!(locale, "this `{{` is never closed", "`{{` 괄호가 닫히지 않았습니다").with_help(say!(locale, "add `}}` after its last line", "마지막 줄 뒤에 `}}` 괄호를 넣으세요")),
Self::UnknownKeyword { word, nearest } => say!(locale, "unknown word `{word}`", "알 수 없는 단어입니다: `{word}`").with_help(did_you_mean(nearest, locale)),
Self::UnknownRule { word, nearest } => say!(locale, "unknown condition `{word}`", "알 수 없는 조건입니다: `{word}`").with_help(did_you_mean(nearest, locale)),
Self::UnknownFunction { name, nearest: Some(nearest) } => say!(locale, "unknown function `{name}`", "알 수 없는 함수입니다: `{name}`").with_help(did_you_mean(nearest, locale)),
Self::UnknownFunction { name, nearest: None } => say!(locale, "unknown function `{name}`", "알 수 없는 함수입니다: `{name}`").with_help(functions(locale)),
Self::NestedTooDeep { most } => say!(locale, "repeats, arrays and choices are nested more than {most} deep", "반복, 배열, 선택지가 {most}겹을 넘습니다").with_help(say!(locale, "join two levels into one, as in `repeat a * b`", "`repeat a * b`처럼 두 겹을 하나로 합치세요")),
Self::ExpressionTooLong => say!(locale, "this expression is too long", "식이 너무 깁니다").with_help(say!(locale, "name its parts with `let`", "`let`으로 식의 일부에 이름을 붙이세요")),
Self::LoneEquals => say!(locale, "a lone `=`", "`=` 기호가 하나뿐입니다").with_help(say!(locale, "compare with `==`; name a field with `:`", "비교에는 `==`, 이름 붙이기에는 `:` 기호를 쓰세요")),
Self::WhereOnSingleValue => say!(locale, "`where` belongs to arrays, strings and repeats", "`where` 조건은 배열, 문자열, 반복에만 붙습니다").with_help(say!(locale, "put a condition on a single value on the next line, after `require`", "값 하나에 대한 조건은 다음 줄의 `require` 뒤에 쓰세요")),
Self::UnknownBound => say!(locale, "this bound is not known yet", "아직 정해지지 않은 범위입니다").with_help(say!(locale, "replace the `?` with the bound that the statement gives", "`?` 자리에 지문에 나온 제한을 적으세요")),
Self::NoInput => say!(locale, "the description has no line of input", "입력 명세에 입력 줄이 하나도 없습니다").with_help(say!(locale, "start with `n: 1..=100`", "`n: 1..=100`처럼 시작하세요")),
Self::EmptyBlock => say!(locale, "this block has no line of input", "이 블록에 입력 줄이 없습니다").with_help(say!(locale, "add one, such as `x: 1..=9`", "`x: 1..=9` 같은 줄을 넣으세요")),
Self::EndlessRepeat => say!(locale, "nothing shows where this repeat ends", "이 반복이 어디서 끝나는지 알 수 없습니다").with_help(say!(locale, "follow it with a fixed sentinel such as \"0\", or make it the very last thing", "뒤에 \"0\" 같은 끝 표시를 두거나, 맨 마지막에 놓으세요")),
Self::TooManyFields { most } => say!(locale, "the description has more than {most} fields", "입력 명세의 항목이 {most}개를 넘습니다").with_help(say!(locale, "use an array or a `repeat`", "배열이나 `repeat`을 쓰세요")),
Self::TooManyBigFields { most } => say!(locale, "more than {most} fields go beyond 64 bits", "64비트를 넘는 항목이 {most}개보다 많습니다").with_help(say!(locale, "use an array or a `repeat`", "배열이나 `repeat`을 쓰세요")),
Self::NameTaken(name) => say!(locale, "the name `{name}` is taken", "이미 쓰이는 이름입니다: `{name}`").with_help(say!(locale, "choose another name", "다른 이름을 고르세요")),
Self::UnknownName { name, nearest: Some(nearest) } => say!(locale, "unknown name `{name}`", "알 수 없는 이름입니다: `{name}`").with_help(say!(locale, "did you mean `{nearest}`? A name must be given before it is used", "혹시 `{nearest}` 아닌가요? 이름은 쓰기 전에 먼저 정해야 합니다")),
Self::UnknownName { name, nearest: None } => say!(locale, "unknown name `{name}`", "알 수 없는 이름입니다: `{name}`").with_help(say!(locale, "give it before this place, as in `{name}: 1..=100`", "이보다 앞에서 `{name}: 1..=100`처럼 정하세요")),
Self::NameInChoice(name) => say!(locale, "unknown name `{name}`", "알 수 없는 이름입니다: `{name}`").with_help(say!(locale, "it belongs to one line of a choice", "선택지의 한 줄에서 정한 이름은 그 안에서만 쓰세요")),
Self::AmbiguousName(name) => say!(locale, "that repeat has more than one `{name}`", "그 반복 안에 같은 이름이 둘 이상 있습니다: `{name}`").with_help(say!(locale, "give them different names", "서로 다른 이름을 붙이세요")),
Self::TooManyIndexes => say!(locale, "one index too many", "인덱스가 너무 많습니다").with_help(say!(locale, "inside its repeat a name is one value; after the repeat it is the whole column", "이름은 자기 반복 안에서는 값 하나이고, 반복이 끝난 뒤에는 값 전체입니다")),
Self::DivisionByZero => say!(locale, "division by zero", "0으로 나눕니다").with_help(say!(locale, "change the divisor", "나누는 수를 바꾸세요")),
Self::ProductTooFine => say!(locale, "this product has over 18 decimals", "곱이 소수점 아래 18자리를 넘습니다").with_help(say!(locale, "use fewer decimals", "소수 자릿수를 줄이세요")),
Self::FinerThanField => say!(locale, "this has more decimals than the field", "항목보다 소수 자릿수가 많습니다").with_help(say!(locale, "round it", "반올림하세요")),
Self::NotAValueOf { field, example } => say!(locale, "this is not a value of `{field}`", "`{field}` 항목에 없는 값입니다").with_help(say!(locale, "use one of its values, such as \"{example}\"", "\"{example}\" 같은 그 항목의 값을 쓰세요")),
Self::NotANumber { quote, sort: Sort::Condition } => say!(locale, "expected a number, but `{quote}` is a condition", "수가 와야 하는데 `{quote}` 부분은 조건입니다").with_help(say!(locale, "conditions go after `require` or `where`", "조건은 `require`나 `where` 뒤에 쓰세요")),
Self::NotANumber { quote, sort: Sort::Text } => say!(locale, "expected a number, but `{quote}` is text", "수가 와야 하는데 `{quote}` 부분은 글자입니다").with_help(say!(locale, "text can be compared with a string or a field of words", "글자는 문자열이나 단어 항목과 비교하세요")),
Self::NotANumber { quote, sort: Sort::Column } => say!(locale, "expected a number, but `{quote}` is many values here", "수가 와야 하는데 여기서 `{quote}` 부분은 여러 개의 값입니다").with_help(say!(locale, "use `{quote}[0]`, `sum({quote})` or `len({quote})`; a `require` inside the repeat holds for each row", "`{quote}[0]`, `sum({quote})`, `len({quote})`처럼 쓰세요. 반복 안의 `require`는 줄마다 적용됩니다")),
Self::NotAnInteger => say!(locale, "expected an integer, found a real", "정수가 와야 하는데 실수입니다").with_help(say!(locale, "remove the decimals", "소수 부분을 지우세요")),
Self::NotACondition => say!(locale, "expected a condition", "조건이 와야 합니다").with_help(say!(locale, "compare it with something, as in `n % 2 == 1`", "`n % 2 == 1`처럼 무언가와 비교하세요")),
Self::ConditionAsValue => say!(locale, "a condition where a value should be", "값이 올 자리에 조건이 있습니다").with_help(say!(locale, "write bounds as `n: 1..=100`, and other conditions after `require`", "범위는 `n: 1..=100`처럼 쓰고, 다른 조건은 `require` 뒤에 쓰세요")),
Self::BigInExpression => say!(locale, "an integer beyond 64 bits cannot be used here", "64비트를 넘는 정수는 여기에 쓸 수 없습니다").with_help(say!(locale, "such a field can only be another one's bound, as in `b: a..=10^80`; a validator can check more", "`b: a..=10^80`처럼 다른 항목의 범위로만 쓰고, 나머지는 검증기에 맡기세요")),
Self::BadBigBound => say!(locale, "this bound cannot be worked out", "이 범위는 계산할 수 없습니다").with_help(say!(locale, "beyond 64 bits, a bound is an integer such as `10^80 - 1` with up to a million digits, or the name of another such field", "64비트를 넘는 범위에는 `10^80 - 1` 같은 백만 자리 이하의 정수나 그런 항목의 이름을 쓰세요")),
Self::GluedArray => say!(locale, "`~` cannot join an array", "배열은 `~` 기호로 붙일 수 없습니다").with_help(say!(locale, "use a string, or `,`", "문자열이나 쉼표를 쓰세요")),
Self::SpacedStringNotLast => say!(locale, "a string with spaces takes the rest of its line", "공백이 든 문자열은 줄의 나머지를 모두 차지합니다").with_help(say!(locale, "move it to the end of the line, or take the space out", "줄 끝으로 옮기거나 공백을 빼세요")),
Self::LettersBackwards => say!(locale, "a range of letters runs backwards", "글자 범위의 순서가 거꾸로입니다").with_help(letter_ranges(locale)),
Self::TooManyLetters => say!(locale, "a string has at most 12,000 different letters", "문자열에 쓸 수 있는 글자는 12,000가지까지입니다").with_help(letter_ranges(locale)),
Self::NoLetters => say!(locale, "a string needs a letter other than the space", "문자열에는 공백이 아닌 글자가 있어야 합니다").with_help(letter_ranges(locale)),
Self::NotAWord => say!(locale, "each choice must be one word", "선택지는 각각 따옴표에 든 단어 하나여야 합니다").with_help(say!(locale, "write `\"YES\" | \"NO\"`; for phrases, use a choice of lines: start each line with `|`", "`\"YES\" | \"NO\"`처럼 쓰세요. 여러 단어라면 줄마다 `|` 기호로 시작하세요")),
Self::NotAFieldOfRepeat(name) => say!(locale, "`{name}` is named twice, or is not a field of this repeat", "두 번 적었거나 이 반복의 항목이 아닙니다: `{name}`").with_help(say!(locale, "name each of its fields at most once", "이 반복의 항목을 한 번씩만 적으세요")),
Self::RuleMisused(rule) => say!(locale, "this condition does not fit those fields", "이 항목들에는 쓸 수 없는 조건입니다").with_help(rule_help(*rule, locale)),
Self::UnclearVertices => say!(locale, "the bounds do not show what the vertices are", "범위만으로는 정점이 무엇인지 알 수 없습니다").with_help(say!(locale, "give both ends a plain range, as in `u: 1..=n, v: 1..=n`", "`u: 1..=n, v: 1..=n`처럼 양 끝에 단순한 범위를 주세요")),
Self::SecondGraph => say!(locale, "a repeat holds only one graph", "반복 하나에는 그래프 하나만 담을 수 있습니다").with_help(say!(locale, "name the same two ends", "같은 두 끝점을 적으세요")),
Self::Beyond64Bits => say!(locale, "this can go beyond 64 bits", "64비트를 넘을 수 있습니다").with_help(say!(locale, "cap it, as in `min(n^3, 10^18)`; only a range between constants may go further", "`min(n^3, 10^18)`처럼 상한을 두세요. 상수 사이의 범위만 그보다 클 수 있습니다")),
Self::EmptyRange => say!(locale, "this range is empty", "범위가 비어 있습니다").with_help(say!(locale, "put the smaller bound first", "작은 쪽을 먼저 쓰세요")),
Self::NothingLeftByExcept => say!(locale, "`except` leaves no value", "`except` 때문에 남는 값이 없습니다").with_help(say!(locale, "widen the range", "범위를 넓히세요")),
Self::NegativeCount => say!(locale, "this count is negative", "개수가 음수입니다").with_help(say!(locale, "a count is 0 or more", "개수는 0 이상으로 하세요")),
Self::TooFewValues => say!(locale, "there are too few different values for that many rows", "그만큼 채우기에는 서로 다른 값이 모자랍니다").with_help(say!(locale, "widen the range, or lower the count", "범위를 넓히거나 개수를 줄이세요")),
Self::NotATreesEdgeCount => say!(locale, "a tree has one edge fewer than vertices", "트리의 간선은 정점보다 하나 적습니다").with_help(say!(locale, "the vertices are the range of the ends, so `1..=n` needs `repeat n-1`", "끝점의 범위가 곧 정점이므로, `1..=n`이면 `repeat n-1`로 쓰세요")),
Self::TooFewEdges => say!(locale, "there are too few edges to connect the vertices", "정점을 모두 잇기에는 간선이 모자랍니다").with_help(say!(locale, "n vertices need n-1 edges", "정점이 n개이면 간선을 n-1개 이상으로 하세요")),
Self::SumTooSmall => say!(locale, "that many different values cannot have so small a sum", "서로 다른 값이 그만큼 있으면 합이 그렇게 작을 수 없습니다").with_help(say!(locale, "raise the sum, or lower the count", "합을 늘리거나 개수를 줄이세요")),
Self::NotSquare => say!(locale, "a symmetric matrix is square", "대칭 행렬은 정사각형이어야 합니다").with_help(say!(locale, "give it as many rows as columns", "행과 열의 수를 같게 하세요")),
Self::OddBrackets => say!(locale, "balanced brackets have an even length", "올바른 괄호 문자열의 길이는 짝수입니다").with_help(say!(locale, "write the length as `2*n`, or as a range", "길이를 `2*n`이나 범위로 쓰세요")),
Self::Unsatisfiable => say!(locale, "no input can meet this requirement", "이 조건을 만족하는 입력이 없습니다").with_help(say!(locale, "loosen it, or widen the bounds that it uses", "조건을 느슨하게 하거나 거기에 쓰인 범위를 넓히세요")),
Self::SmallestTooLarge { limit } => say!(locale, "even the smallest input is larger than {limit}", "가장 작은 입력도 크기 제한({limit})을 넘습니다").with_help(say!(locale, "lower the smallest count", "개수의 최솟값을 줄이세요")),
Self::GaveUp => say!(locale, "gave up looking for values that meet this", "이 조건을 만족하는 값을 찾지 못했습니다").with_help(say!(locale, "if an input can meet it, say so in the bounds (`k: 1..=n`, `where distinct`), or leave the check to a validator program", "만족하는 입력이 있다면 `k: 1..=n`이나 `where distinct`처럼 범위에 적거나, 검증기에 맡기세요")),
}
    }
}

impl Message for Wanted {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Symbol(symbol) => Wording::new(locale, format!("`{symbol}`")),
            Self::Name => say!(locale, "a name", "이름"),
            Self::Value => say!(locale, "a value", "값"),
            Self::Letters => say!(locale, "letters in quotes", "따옴표에 든 글자"),
            Self::LineEnd => Encountered::LineEnd.wording(locale),
        }
    }
}
