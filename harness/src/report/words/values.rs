//! Messages about a single value, whether it stands in a file or after a flag.

use harness_compare::ToleranceError;

use super::say;
use crate::model::{BadQuantity, Locale, Message, Quantity, QuantityFault, Wording};
use crate::text::words::UnclosedQuote;

impl Message for BadQuantity {
    fn wording(&self, locale: Locale) -> Wording {
        let text = &self.text;
        let wording = match (self.fault, self.quantity) {
            (QuantityFault::NoNumber, Quantity::Time) => say!(
                locale,
                "`{text}` is not a time",
                "`{text}` 값은 시간이 아닙니다"
            ),
            (QuantityFault::NoNumber, Quantity::Size) => say!(
                locale,
                "`{text}` is not a size",
                "`{text}` 값은 크기가 아닙니다"
            ),
            (QuantityFault::UnknownUnit, _) => say!(
                locale,
                "`{text}` has an unknown unit",
                "`{text}` 값의 단위를 알 수 없습니다"
            ),
            (QuantityFault::OutOfRange, Quantity::Time) => {
                let most = Quantity::MOST_SECONDS;
                say!(
                    locale,
                    "`{text}` is not between 1 ms and {most} s (a bare number counts seconds)",
                    "`{text}` 값은 1 ms ~ {most} s 범위를 \
                     벗어납니다 (단위가 없으면 초로 읽습니다)"
                )
            }
            (QuantityFault::OutOfRange, Quantity::Size) => {
                let most = Quantity::LARGEST_SIZE;
                say!(
                    locale,
                    "`{text}` is not between 1 B and {most} (a bare number counts MB)",
                    "`{text}` 값은 1 B ~ {most} 범위를 벗어납니다 \
                     (단위가 없으면 MB 단위로 읽습니다)"
                )
            }
        };
        wording.with_help(match self.quantity {
            Quantity::Time => say!(
                locale,
                "write a time like \"2s\" or \"1500ms\"",
                "시간은 \"2s\", \"1500ms\" 형식으로 적으세요"
            ),
            Quantity::Size => say!(
                locale,
                "write a size like \"256MB\", \"512KB\" or \"1GB\"",
                "크기는 \"256MB\", \"512KB\", \"1GB\" 형식으로 적으세요"
            ),
        })
    }
}

impl Message for ToleranceError {
    fn wording(&self, locale: Locale) -> Wording {
        let example = say!(locale, "write it like 1e-6", "1e-6 형식으로 적으세요");
        match self {
            Self::NoNumber(text) => say!(
                locale,
                "`{text}` is not a tolerance",
                "`{text}` 값은 허용 오차가 아닙니다"
            )
            .with_help(example),
            Self::OutOfRange => say!(
                locale,
                "a tolerance is a number from 0 upward",
                "허용 오차는 0 이상의 수여야 합니다"
            )
            .with_help(example),
            Self::NoBound => say!(
                locale,
                "a tolerance needs a bound",
                "허용 오차에 값이 없습니다"
            )
            .with_help(say!(
                locale,
                "write `absolute`, `relative` or both",
                "`absolute`, `relative` 중 하나 이상을 적으세요"
            )),
            Self::AcceptsAnything(bound) => {
                let meant = if *bound > 1.0 { 1.0 / bound } else { 1e-6 };
                say!(
                    locale,
                    "a tolerance of {bound:e} would accept almost anything",
                    "허용 오차가 너무 커서({bound:e}) 거의 모든 출력이 정답이 됩니다"
                )
                .with_help(say!(
                    locale,
                    "write {meant:e}, or {{ absolute = {bound:e} }} if you mean it",
                    "{meant:e} 값으로 고치세요. 정말 그 값이라면 {{ \
                     absolute = {bound:e} }} 형식으로 적으세요"
                ))
            }
        }
    }
}

impl Message for UnclosedQuote {
    fn wording(&self, locale: Locale) -> Wording {
        let Self { quote, line } = self;
        say!(
            locale,
            "the quote {quote} is never closed in `{line}`",
            "따옴표({quote})가 닫히지 않았습니다: `{line}`"
        )
    }
}
