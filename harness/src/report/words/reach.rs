//! The words for how far a check reached, and for growth.

use super::say;
use crate::events::check::{NextStep, Reach, Source};
use crate::hunt::Growth;
use crate::model::{Locale, Message, Wording};
use crate::report::command_line;

impl Message for Reach {
    fn wording(&self, locale: Locale) -> Wording {
        let (largest, compared) = (self.largest, self.largest_compared);
        let bounds = match self.source {
            Source::Spec => say!(locale, "the bounds in input.spec", "input.spec의 최대 크기"),
            Source::Validator => say!(
                locale,
                "the validator's bounds",
                "검증기가 허용하는 최대 크기"
            ),
            _ => say!(
                locale,
                "the bounds drafted from the statement",
                "지문에서 추측한 최대 크기"
            ),
        };
        let sizes = match (self.source, &self.shortfall) {
            (Source::Cases, _) if largest.0 == 0 => {
                say!(locale, "No input was tried", "실행해 본 입력이 없습니다")
            }
            (Source::Cases, _) => say!(
                locale,
                "Only the cases were tried, up to {largest}: no edge or large input",
                "케이스만 실행했습니다 (최대 {largest}). 경계 입력과 큰 입력은 시도하지 못했습니다"
            ),
            (Source::Generators, _) => say!(
                locale,
                "Inputs went up to {largest}, and no large input is known to be among them",
                "최대 {largest} 입력까지 시도했고, 최대 크기에 닿았는지는 알 수 없습니다"
            ),
            _ if self.is_at_bounds => say!(
                locale,
                "Inputs reached {bounds}, up to {largest}",
                "{bounds}까지 시도했습니다 (최대 {largest})"
            ),
            (_, Some(shortfall)) => {
                let shortfall = shortfall.wording(locale);
                say!(
                    locale,
                    "Inputs went up to {largest}, short of {bounds}: {shortfall}",
                    "최대 {largest} 입력까지 시도했고, {bounds}에는 닿지 못했습니다: {shortfall}"
                )
            }
            (_, None) => say!(
                locale,
                "Inputs went up to {largest}, and the problem may allow larger ones",
                "최대 {largest} 입력까지 시도했지만 더 큰 입력이 있을 수 있습니다"
            ),
        };
        if self.source == Source::Cases {
            say!(locale, "{sizes}.", "{sizes}.")
        } else if !self.has_compared_made_inputs {
            say!(
                locale,
                "{sizes}.\nOutputs were compared only on the cases.",
                "{sizes}.\n출력은 케이스에서만 정답과 비교했습니다."
            )
        } else {
            say!(
                locale,
                "{sizes}.\nOutputs were compared on inputs of up to {compared}.",
                "{sizes}.\n출력은 최대 {compared} 입력까지 정답과 비교했습니다."
            )
        }
    }
}

impl NextStep {
    pub(in crate::report) fn wording(self, problem: &str, folder: &str, locale: Locale) -> Wording {
        let save = command_line(&["describe", problem, "--save"]);
        match self {
            Self::Describe => say!(
                locale,
                "Next: write down the input's bounds with `{save}`.",
                "다음 단계: `{save}` 명령으로 입력 범위를 적으세요."
            ),
            Self::ConfirmDraft => say!(
                locale,
                "Next: confirm the draft with `{save}`, so that what it finds counts.",
                "다음 단계: `{save}` 명령으로 초안을 확정하세요. 그래야 찾은 반례가 판정이 됩니다."
            ),
            Self::RefineDescription => say!(
                locale,
                "Next: say in {folder}/input.spec what large inputs must meet, or add one as programs/fixed.*.",
                "다음 단계: 큰 입력이 지켜야 할 조건을 {folder}/input.spec에 적거나, 큰 입력을 programs/fixed.*로 추가하세요."
            ),
            Self::SettleWitnesses => say!(
                locale,
                "Next: over a tenth of the inputs were set aside. Mend the reference that is wrong, or say in {folder}/input.spec what the statement promises.",
                "다음 단계: 입력의 10% 이상을 제외했습니다. 틀린 정답 코드를 고치거나, 지문이 보장하는 조건을 {folder}/input.spec에 적으세요."
            ),
            Self::LowerTheBounds => say!(
                locale,
                "Next: if the statement bounds the sizes' total or their product, say so in {folder}/input.spec.",
                "다음 단계: 지문에 크기의 합이나 곱에 대한 제한이 있다면 {folder}/input.spec에 적으세요."
            ),
            Self::AddReference => say!(
                locale,
                "Next: compare with a plain, slow solution, by `--reference FILE` or as {folder}/programs/reference.*.",
                "다음 단계: 느려도 확실한 풀이를 `--reference FILE`로 지정하거나 {folder}/programs/reference.*로 추가하세요."
            ),
        }
    }
}

/// `n`, `n²`, `n^1.5`; for several sizes, that of the first as they grow together.
fn power(variable: &str, exponent: f64) -> String {
    // A logarithm adds a little to the exponent, and is no reason to name another power.
    let whole = (exponent - 0.07).round();
    match whole as i32 {
        _ if (exponent - 0.07 - whole).abs() > 0.3 => format!("{variable}^{exponent:.1}"),
        1 => variable.to_owned(),
        2 => format!("{variable}²"),
        3 => format!("{variable}³"),
        _ => format!("{variable}^{exponent:.1}"),
    }
}

/// Two significant digits are all that an estimate has.
fn about(seconds: f64, locale: Locale) -> Wording {
    let rounded = |value: f64| {
        let unit = 10_f64.powf(value.log10().floor() - 1.0);
        let digits = if value < 10.0 { 1 } else { 0 };
        format!("{:.digits$}", (value / unit).round() * unit)
    };
    let (hours, seconds_shown) = (rounded(seconds / 3600.0), rounded(seconds));
    if seconds < 7200.0 {
        say!(locale, "about {seconds_shown} s", "약 {seconds_shown}초")
    } else if seconds < 1e6 {
        say!(locale, "about {hours} hours", "약 {hours}시간")
    } else {
        say!(locale, "more than a week", "일주일 이상")
    }
}

fn grouped(number: i64) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

impl Message for Growth {
    fn wording(&self, locale: Locale) -> Wording {
        /// Beyond this, the growth is more likely exponential than any power.
        const STEEPEST: f64 = 4.5;
        let variable = self.variables.first().map_or("", String::as_str);
        let (time, bound) = (power(variable, self.exponent), grouped(self.bound));
        let mut parts = Vec::new();
        if self.exponent > STEEPEST {
            parts.push(say!(
                locale,
                "time grows faster than {variable}⁴",
                "시간이 {variable}⁴보다 빠르게 늘어납니다"
            ));
        } else {
            parts.push(say!(
                locale,
                "time grows like {time}",
                "시간이 {time}에 비례합니다"
            ));
        }
        if let [_, others @ ..] = &self.variables[..]
            && !others.is_empty()
        {
            let others = others.join(", ");
            parts.push(say!(
                locale,
                ", with {others} growing along",
                " ({others}도 함께 커질 때)"
            ));
        }
        if let Some(seconds) = self
            .seconds_at_bound()
            .filter(|&seconds| seconds >= 0.1 && self.exponent <= STEEPEST)
        {
            let about = about(seconds, locale);
            parts.push(say!(
                locale,
                ": {about} at {variable} = {bound}",
                ": {variable} = {bound}에서 {about}"
            ));
        }
        if let Some(memory) = self
            .memory_exponent
            .map(|exponent| power(variable, exponent))
        {
            parts.push(say!(
                locale,
                "; memory grows like {memory}",
                "; 메모리는 {memory}에 비례"
            ));
        }
        if let Some(reference) = self
            .reference_exponent
            .map(|exponent| power(variable, exponent))
        {
            parts.push(say!(
                locale,
                "; the reference grows like {reference}",
                "; 정답 코드는 {reference}에 비례"
            ));
        }
        Wording::new(locale, parts.into_iter().map(|part| part.text).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_rounded_as_people_say_them() {
        assert_eq!(
            [1.2, 1.5, 1.9, 3.1].map(|it| power("n", it)),
            ["n", "n^1.5", "n²", "n³"]
        );
        assert_eq!(
            [0.44, 41.3, 1234.0].map(|it| about(it, Locale::English).text),
            ["about 0.4 s", "about 41 s", "about 1200 s"]
        );
        assert_eq!([7, 1000, 200_000].map(grouped), ["7", "1,000", "200,000"]);
    }
}
