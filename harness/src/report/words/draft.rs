//! The comments of a drafted description, and why there is no draft.

use super::say;
use crate::model::{Locale, Message, Wording};
use harness_infer::draft::{DraftError, Measure, Note, Side, Unknown};

fn measured(name: &str, measure: Measure, locale: Locale) -> Wording {
    match measure {
        Measure::Value => Wording::new(locale, name.to_owned()),
        Measure::Length => say!(locale, "the length of {name}", "{name} 길이"),
        Measure::Repetitions => say!(locale, "the number of repetitions", "반복 횟수"),
    }
}

impl Message for Note {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::AssumedLeast { name, measure } => {
                let what = measured(name, *measure, locale);
                say!(
                    locale,
                    "{what}: lower bound assumed",
                    "{what}: 최솟값은 추정"
                )
            }
            Self::AssumedNumbering(name) => say!(
                locale,
                "{name}: taken for the number of an item",
                "{name}: 번호로 추정"
            ),
            Self::LikeExamples(name) => say!(
                locale,
                "{name}: as in every example",
                "{name}: 모든 예제의 공통점"
            ),
            Self::LettersFromExamples(name) => say!(
                locale,
                "{name}: letters from the examples",
                "{name}: 문자 종류는 예제 기준"
            ),
            Self::Typed(name) => say!(locale, "{name}: typed in", "{name}: 직접 입력"),
            Self::Seen {
                name,
                measure,
                least,
                greatest,
            } => {
                let what = measured(name, *measure, locale);
                say!(
                    locale,
                    "{what} in the examples: {least}..={greatest}",
                    "예제의 {what}: {least}..={greatest}"
                )
            }
        }
    }
}

/// The question to ask for it.
impl Message for Unknown {
    fn wording(&self, locale: Locale) -> Wording {
        let what = measured(&self.name, self.measure, locale);
        let (least, greatest) = (&self.least_seen, &self.greatest_seen);
        match self.side {
            Side::Lower => say!(
                locale,
                "lower bound of {what} ({least}..={greatest} in the examples)",
                "{what} 최솟값 (예제: {least}..={greatest})"
            ),
            Side::Upper => say!(
                locale,
                "upper bound of {what} ({least}..={greatest} in the examples)",
                "{what} 최댓값 (예제: {least}..={greatest})"
            ),
        }
    }
}

impl Message for DraftError {
    fn wording(&self, locale: Locale) -> Wording {
        let by_hand = say!(
            locale,
            "write input.spec by hand",
            "input.spec 파일을 직접 작성하세요"
        );
        match self {
            Self::NoExamples => say!(
                locale,
                "there is no example with an input to draft from",
                "초안을 만들 예제 입력이 없습니다"
            )
            .with_help(say!(
                locale,
                "add an example with `harness add`",
                "`harness add` 명령으로 예제를 추가하세요"
            )),
            Self::NotText => say!(
                locale,
                "an example's input is not UTF-8 text",
                "예제 입력이 UTF-8 텍스트가 아닙니다"
            )
            .with_help(say!(
                locale,
                "save it as UTF-8",
                "UTF-8 인코딩으로 다시 저장하세요"
            )),
            Self::TooLarge => say!(
                locale,
                "every example is too large to draft from",
                "예제가 모두 너무 커서 초안을 만들 수 없습니다"
            )
            .with_help(say!(
                locale,
                "add a small example with `harness add`",
                "`harness add` 명령으로 작은 예제를 추가하세요"
            )),
            Self::NoShape => say!(
                locale,
                "no simple description reads every example",
                "모든 예제에 맞는 간단한 입력 명세를 찾지 못했습니다"
            )
            .with_help(by_hand),
            Self::OtherArguments => say!(
                locale,
                "a draft needs examples that all have the function's arguments",
                "초안을 만들려면 함수의 인자를 모두 갖춘 예제가 있어야 합니다"
            )
            .with_help(by_hand),
            Self::CannotDraft(name) => say!(
                locale,
                "the argument `{name}` cannot be drafted",
                "`{name}` 인자의 초안을 만들 수 없습니다"
            )
            .with_help(by_hand),
            Self::NotABound(text) => say!(
                locale,
                "`{text}` is not a bound",
                "범위로 읽을 수 없습니다: `{text}`"
            )
            .with_help(say!(
                locale,
                "type a number such as 200000 or 10^9, or use an earlier name, as in n - 1",
                "200000, 10^9 같은 수를 입력하거나 n - 1 처럼 앞에 나온 이름을 쓰세요"
            )),
            Self::RejectsExample { bound, unknown } => {
                let what = measured(&unknown.name, unknown.measure, locale);
                let (least, greatest) = (&unknown.least_seen, &unknown.greatest_seen);
                say!(
                    locale,
                    "the bound {bound} does not fit the examples",
                    "예제와 맞지 않는 범위입니다: {bound}"
                )
                .with_help(say!(
                    locale,
                    "give one that allows for {what} being {least}..={greatest}",
                    "예제의 {what} 범위({least}..={greatest})가 들어가도록 입력하세요"
                ))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_quote_the_statement_and_say_the_rest_in_the_readers_language() {
        let statement =
            "첫째 줄에 N이 주어진다. 둘째 줄에 N개의 정수 A_i가 주어진다. (0 ≤ A_i ≤ 9)";
        let examples = [b"3\n1 1 2\n".to_vec(), b"2\n5 5\n".to_vec()];
        let draft = harness_infer::draft::from_statement(Some(statement), &examples).unwrap();
        let text = |locale| draft.written(&|note| note.wording(locale).text);
        let english = "N: 1..=?  # N: lower bound assumed; N in the examples: 2..=3\nA: [0..=9; N]  # “0 ≤ A_i ≤ 9”\n";
        assert_eq!(text(Locale::English), english);
        assert!(text(Locale::Korean).contains("# N: 최솟값은 추정; 예제의 N: 2..=3\n"));
    }
}
