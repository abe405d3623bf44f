//! The words of `compare`.

use harness_compare::{Difference, Mismatch, OutputHint, Whitespace};

use super::say;
use crate::model::{Locale, Message, Wording};

impl Message for Mismatch {
    fn wording(&self, locale: Locale) -> Wording {
        let (line, token, difference) = (self.line, self.token, self.difference.wording(locale));
        if self.rules.mode.is_for_values() {
            let path: String = self.path.iter().map(|index| format!("[{index}]")).collect();
            return say!(
                locale,
                "result{path}: {difference}",
                "반환값{path}: {difference}"
            );
        }
        say!(
            locale,
            "line {line}, token {token}: {difference}",
            "{line}번째 줄 {token}번째 값: {difference}"
        )
    }
}

impl Message for Difference {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Tokens { expected, found } => {
                let end = say!(locale, "the end of the output", "(더 없음)").text;
                let [expected, found] = [expected, found].map(|it| it.as_ref().unwrap_or(&end));
                say!(
                    locale,
                    "expected {expected}, found {found}",
                    "정답은 {expected}, 출력은 {found}"
                )
            }
            Self::Numbers {
                expected,
                found,
                error,
                allowed,
            } => say!(
                locale,
                "expected {expected}, found {found} (off by {error:.1e}, and {allowed:.1e} is allowed)",
                "정답은 {expected}, 출력은 {found} (오차 {error:.1e}, 허용 오차 {allowed:.1e})"
            ),
            Self::Layout { expected, found } if expected == found => say!(
                locale,
                "the whitespace before it differs",
                "앞의 공백 문자가 다릅니다"
            ),
            Self::Layout { expected, found } => {
                let (expected, found) = (expected.wording(locale), found.wording(locale));
                say!(
                    locale,
                    "expected {expected} before it, found {found}",
                    "바로 앞이 정답에서는 {expected}, 출력에서는 {found}"
                )
            }
        }
    }
}

impl Message for Whitespace {
    fn wording(&self, locale: Locale) -> Wording {
        match (self.breaks, self.blanks) {
            (0, 0) => say!(locale, "nothing", "공백 없음"),
            (0, 1) => say!(locale, "a blank", "공백 1개"),
            (0, blanks) => say!(locale, "{blanks} blanks", "공백 {blanks}개"),
            (1, 0) => say!(locale, "a line break", "줄바꿈 1개"),
            (breaks, 0) => say!(locale, "{breaks} line breaks", "줄바꿈 {breaks}개"),
            (_, blanks) => say!(
                locale,
                "a new line indented by {blanks}",
                "줄바꿈과 공백 {blanks}개"
            ),
        }
    }
}

impl Message for OutputHint {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::OnlyOrder => say!(
                locale,
                "only the order differs; if any order is right, set `compare = \"unordered\"`, or \"unordered-nested\" for the inner lists too",
                "순서만 다릅니다. 순서가 상관없는 문제라면 `compare = \"unordered\"`, 안쪽 리스트까지 상관없다면 \"unordered-nested\"로 설정하세요"
            ),
            Self::OnlyLayout => say!(
                locale,
                "every token is right; only blanks or line breaks differ",
                "값은 모두 맞고 공백이나 줄바꿈만 다릅니다"
            ),
            Self::NothingPrinted => say!(
                locale,
                "nothing was printed; answers go to standard output, which may need a flush",
                "아무것도 출력하지 않았습니다. 답을 표준 출력에 쓰는지, flush를 하는지 확인하세요"
            ),
            Self::StopsEarly => say!(
                locale,
                "the output stops early; check the last round of the loop, and that output is flushed",
                "출력이 중간에 끝납니다. 반복문의 마지막 회차와 flush를 확인하세요"
            ),
            Self::TooMuch => say!(
                locale,
                "there is more output than the answer has; debugging belongs on standard error",
                "정답보다 출력이 많습니다. 디버깅 출력은 표준 에러에 쓰세요"
            ),
            Self::LetterCase => say!(
                locale,
                "only the letter case differs",
                "대소문자만 다릅니다"
            ),
            Self::ByteOrderMark => say!(
                locale,
                "the output starts with a byte-order mark",
                "출력이 BOM으로 시작합니다"
            ),
            Self::IntegersAreExact => say!(
                locale,
                "integers must be equal even under a tolerance, unless `exact_integers = false`",
                "정수는 허용 오차가 있어도 정확히 같아야 합니다. 바꾸려면 `exact_integers = false`로 설정하세요"
            ),
            Self::NegativeResult => say!(
                locale,
                "a negative result often means an overflow",
                "음수가 나왔다면 오버플로일 가능성이 큽니다"
            ),
            Self::MoreDigits => say!(
                locale,
                "the digits that are there agree; print more of them",
                "출력한 자리까지는 맞습니다. 자릿수를 더 많이 출력하세요"
            ),
            Self::SetTolerance => say!(
                locale,
                "the numbers are close; if the problem allows an error, set `tolerance` in its problem.toml",
                "값이 거의 같습니다. 오차를 허용하는 문제라면 problem.toml에 `tolerance`를 설정하세요"
            ),
        }
    }
}
