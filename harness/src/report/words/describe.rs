//! The words of `describe`.

use super::say;
use crate::model::{Locale, Message, Wording};
use crate::workflows::describe::DescribeMessage;

impl Message for DescribeMessage {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::LearnedFromDisagreement => say!(
                locale,
                "one condition or more below is not from the statement's words: without it, accepted solutions differ or crash",
                "아래 조건 중 일부는 지문에서 읽은 것이 아닙니다. 그 조건이 없으면 통과한 풀이끼리 답이 다르거나 죽어서 추가했습니다"
            ),
            Self::Exists(file) => say!(
                locale,
                "{file} exists, and stays as it is",
                "{file} 파일이 이미 있어서 그대로 둡니다"
            )
            .with_help(say!(
                locale,
                "leave out --save to see the draft, or delete the file first",
                "초안만 보려면 --save를 빼고, 새로 저장하려면 그 파일을 먼저 지우세요"
            )),
            Self::Saved(file) => say!(
                locale,
                "\nSaved {file}. What fails on its inputs now counts.",
                "\n{file} 파일로 저장했습니다. 이제 이 명세의 입력에서 틀리면 오답으로 판정합니다."
            ),
            Self::HasUnknownBounds(file) => say!(
                locale,
                "{file} is saved, but some bounds are not known",
                "{file} 파일로 저장했지만 모르는 범위가 남아 있습니다"
            )
            .with_help(say!(
                locale,
                "replace each `?` in it with the bound from the statement",
                "파일의 `?`를 지문에 나온 범위로 바꾸세요"
            )),
            Self::AskingForBounds(draft) => say!(
                locale,
                "this is the draft so far:\n\n{draft}\nType each missing bound, such as 10^5 or n - 1, or press Enter to leave it.",
                "지금까지의 초안입니다:\n\n{draft}\n빠진 범위를 10^5, n - 1처럼 입력하세요. 모르면 Enter를 누르세요."
            ),
            Self::Question(unknown) => unknown.wording(locale),
            Self::LearnedWithLowerBounds => say!(
                locale,
                "some sizes here may be below the problem's own; compare them with the statement",
                "실제 문제보다 작게 잡은 크기가 있을 수 있습니다. 지문과 비교해 보세요"
            ),
        }
    }
}
