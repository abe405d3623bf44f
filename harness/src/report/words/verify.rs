//! The words of `verify`.

use super::{counted, say};
use crate::events::verify::{Consequence, Fact};
use crate::judge::Cause;
use crate::model::{Locale, Message, Wording};
use crate::report::command_line;

fn why(cause: &Option<Cause>, locale: Locale) -> String {
    cause
        .as_ref()
        .map(|cause| cause.wording(locale).to_string())
        .unwrap_or_default()
}

impl Message for Fact {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Error(error) => error.wording(locale),
            Self::InvalidInput(why) => {
                let why = why.wording(locale);
                say!(
                    locale,
                    "is not a valid input: {why}",
                    "입력 조건에 맞지 않습니다: {why}"
                )
            }
            Self::ValidInputs {
                cases,
                generated,
                turned_down,
            } => {
                let cases = counted(*cases, say!(locale, "case", "케이스"));
                let valid = say!(
                    locale,
                    "{cases} and {generated} generated are valid",
                    "{cases}와 생성한 입력 {generated}개가 조건에 맞습니다"
                );
                match turned_down {
                    0 => valid,
                    more => say!(
                        locale,
                        "{valid}; the validator turned down {more} more that the description allows",
                        "{valid}. 입력 명세에는 맞지만 검증기가 거부한 입력이 {more}개 있습니다"
                    ),
                }
            }
            Self::Disagrees { case, cause } => {
                let why = why(cause, locale);
                say!(
                    locale,
                    "disagrees with the answer of {case}: {why}",
                    "{case} 케이스의 정답과 다릅니다: {why}"
                )
            }
            Self::Crashes { case, cause } => {
                let why = why(cause, locale);
                say!(
                    locale,
                    "fails on {case}: {why}",
                    "{case} 케이스에서 실패합니다: {why}"
                )
            }
            Self::TooSlowForAll => say!(
                locale,
                "is too slow for every case",
                "모든 케이스에서 너무 느립니다"
            ),
            Self::Agrees { answers, too_slow } => {
                match (counted(*answers, say!(locale, "answer", "정답")), too_slow) {
                    (answers, 0) => say!(locale, "agrees with {answers}", "{answers}와 일치합니다"),
                    (answers, slow) => say!(
                        locale,
                        "agrees with {answers}, and is too slow for {slow} more",
                        "{answers}와 일치하고, {slow}개는 너무 느려 확인하지 못했습니다"
                    ),
                }
            }
            Self::Got { verdict, case, so } => {
                let code = verdict.code();
                let got = match case {
                    Some(case) => say!(locale, "{code} on {case}", "{case} 케이스에서 {code}"),
                    None => Wording::new(locale, code.to_owned()),
                };
                consequence(got, so)
            }
        }
    }
}

fn consequence(got: Wording, so: &Consequence) -> Wording {
    let locale = got.locale;
    match so {
        Consequence::AsExpected => got,
        Consequence::NotJudged(cause) => {
            Wording::new(locale, format!("{got}: {}", why(cause, locale)))
        }
        Consequence::TestsNoCase => say!(
            locale,
            "{got}, which tests no case",
            "{got} (케이스는 확인되지 않습니다)"
        ),
        Consequence::Expected { verdict, cause } => {
            let (code, why) = (verdict.code(), why(cause, locale));
            say!(
                locale,
                "{got}, where {code} is expected\n{why}",
                "{got}, 기대한 결과는 {code}\n{why}"
            )
        }
        Consequence::NoAnswers => say!(
            locale,
            "{got}: no case has an answer",
            "{got}: 정답이 있는 케이스가 없습니다"
        ),
        Consequence::NotCaught { hunt } => {
            let hunt = command_line(hunt);
            say!(
                locale,
                "{got}: no case catches it\nto find one: {hunt}",
                "{got}: 이 오답을 잡는 케이스가 없습니다\n반례 찾기: {hunt}"
            )
        }
    }
}
