//! The words of `hunt`.

use super::say;
use crate::hunt::{HuntMessage, Tally};
use crate::model::{Locale, Message, Wording};

impl Message for HuntMessage {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::GeneratorIgnoresSeed(name) => say!(
                locale,
                "the generator {name} prints the same input for every seed",
                "생성기 {name}의 출력이 시드와 상관없이 항상 같습니다"
            )
            .with_help(say!(
                locale,
                "seed it with its first argument, or name it fixed* if one input is all it has",
                "첫 번째 인자를 시드로 쓰세요. 입력이 하나뿐이라면 이름을 fixed*로 바꾸세요"
            )),
            Self::BeyondTheTests(name) => say!(
                locale,
                "the solution is too slow for the largest inputs, but so is the accepted {name}; the judge cannot have had them, so they are set aside",
                "가장 큰 입력에서는 풀이가 느리지만 통과한 풀이({name})도 마찬가지입니다. 채점 서버에 없던 입력으로 보고 제외합니다"
            ),
            Self::EmptyLineOverlooked(name) => say!(
                locale,
                "inputs with an empty string are set aside: the accepted {name} skips such a line, so the judge seems to have had none",
                "빈 문자열이 있는 입력은 제외합니다. 통과한 풀이({name})가 빈 줄을 건너뛰므로 채점 서버에는 그런 입력이 없었던 것으로 보입니다"
            ),
            Self::InputSetAside(why) => {
                let why = why.wording(locale);
                say!(
                    locale,
                    "an input is set aside, since the statement may rule it out: {why}",
                    "지문의 조건에 어긋나는 입력일 수 있어 제외합니다: {why}"
                )
            }
            Self::FaultOnInput { fault, name, start } => {
                let (fault, start) = (fault.wording(locale), start.replace('\n', "\n    "));
                say!(
                    locale,
                    "{fault}\n  on the input {name}, which starts:\n    {start}",
                    "{fault}\n  문제가 된 입력 {name}의 앞부분:\n    {start}"
                )
            }
        }
    }
}

/// What was tried.
impl Message for Tally {
    fn wording(&self, locale: Locale) -> Wording {
        let Self {
            edges,
            largest,
            too_slow_for_reference: slow,
            turned_down,
            set_aside,
            edges_left,
            ..
        } = *self;
        let random = self.runs - edges;
        let mut wording = say!(
            locale,
            "{edges} edge and {random} random inputs, up to {largest}",
            "경계 입력 {edges}개와 무작위 입력 {random}개, 최대 {largest}"
        );
        for (count, remark) in [
            (
                slow,
                say!(
                    locale,
                    "{slow} not compared, since the reference was too slow for them",
                    "{slow}개는 정답 코드가 느려서 비교하지 못함"
                ),
            ),
            (
                turned_down,
                say!(
                    locale,
                    "{turned_down} more were turned down by the validator",
                    "{turned_down}개는 검증기가 거부함"
                ),
            ),
            (
                set_aside,
                say!(
                    locale,
                    "{set_aside} more were set aside",
                    "{set_aside}개는 제외함"
                ),
            ),
            (
                edges_left,
                say!(
                    locale,
                    "{edges_left} edge inputs were not tried at their full size",
                    "경계 입력 {edges_left}개는 최대 크기로 시도하지 못함"
                ),
            ),
        ] {
            if count > 0 {
                wording.text += &format!("; {remark}");
            }
        }
        wording
    }
}
