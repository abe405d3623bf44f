//! The words of `check` and `stress`.

use super::{counted, say};
use crate::events::check::{Remark, StepName};
use crate::events::hunting::{Kept, NothingCompared, Origin};
use crate::model::{Locale, Message, Wording, show_time};
use crate::workflows::check::Advice;

/// The English names are also those in JSON.
impl Message for StepName {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Bundle => say!(locale, "bundle", "제출 파일"),
            Self::Cases => say!(locale, "cases", "케이스"),
            Self::Overflow => say!(locale, "overflow", "오버플로"),
            Self::Hunt => say!(locale, "hunt", "반례 찾기"),
            Self::Headroom => say!(locale, "headroom", "여유"),
        }
    }
}

impl Message for Remark {
    fn wording(&self, locale: Locale) -> Wording {
        let count_cases = |count| counted(count, say!(locale, "case", "케이스"));
        match self {
            Self::EarlierStepFailed => {
                say!(locale, "an earlier step failed", "앞 단계가 실패했습니다")
            }
            Self::Error(error) => error.wording(locale),
            Self::FailedOn {
                verdict,
                case,
                cause,
            } => {
                let code = verdict.code();
                let cause = cause
                    .as_ref()
                    .map(|cause| format!(": {}", cause.wording(locale)))
                    .unwrap_or_default();
                if case.is_empty() {
                    say!(
                        locale,
                        "{code} on a new input{cause}",
                        "새 입력에서 {code}{cause}"
                    )
                } else {
                    say!(
                        locale,
                        "{code} on {case}{cause}",
                        "{case} 케이스에서 {code}{cause}"
                    )
                }
            }
            Self::SuspectOn { verdict, case } => {
                let code = verdict.code();
                say!(
                    locale,
                    "{code} on {case}, which is no proof",
                    "{case} 케이스에서 {code} (판정은 아님)"
                )
            }
            Self::Bundled {
                file,
                size,
                is_compiled: true,
            } => say!(
                locale,
                "{file}, {size}, compiles alone with the judge's command",
                "{file}, {size}, 채점 서버의 명령으로 컴파일됩니다"
            ),
            Self::Bundled {
                file,
                size,
                is_compiled: false,
            } => say!(
                locale,
                "{file}, {size}, stands alone",
                "{file}, {size}, 이 파일 하나로 실행됩니다"
            ),
            Self::NoCases { folder } => say!(
                locale,
                "there are none; paste the examples into `harness add`, or put them in {folder}/ as 1.in and 1.out",
                "하나도 없습니다. 예제를 `harness add`에 붙여 넣거나 {folder}/에 1.in과 1.out으로 넣으세요"
            ),
            Self::NoAnswers => say!(
                locale,
                "none has an answer; put NAME.out beside NAME.in",
                "정답이 있는 케이스가 없습니다. NAME.in 옆에 NAME.out을 두세요"
            ),
            Self::Accepted { cases, unanswered } => match (count_cases(*cases), unanswered) {
                (cases, 0) => say!(locale, "{cases} accepted", "{cases} 통과"),
                (cases, open) => say!(
                    locale,
                    "{cases} accepted, and {open} with no answer ran",
                    "{cases} 통과, 정답이 없는 {open}개는 실행만 했습니다"
                ),
            },
            Self::CannotOverflow { language } => say!(
                locale,
                "integers cannot overflow in {language}",
                "{language}에는 정수 오버플로가 없습니다"
            ),
            Self::NoBuildWithChecks { language } => say!(
                locale,
                "{language} has no build with overflow checks",
                "{language}에는 오버플로를 검사하는 빌드가 없습니다"
            ),
            Self::ChecksAreOff => say!(
                locale,
                "`overflow_checks` is off",
                "`overflow_checks`가 꺼져 있습니다"
            ),
            Self::ChecksDoNotCompile => say!(
                locale,
                "it does not compile with overflow checks; install the compiler's sanitizers",
                "검사를 켜면 컴파일되지 않습니다. 컴파일러의 새니타이저를 설치하세요"
            ),
            Self::NoneFinishedWithChecks => say!(
                locale,
                "no case ran to its end with the checks on",
                "검사를 켜고 끝까지 실행된 케이스가 없습니다"
            ),
            Self::NoOverflow { cases } => {
                let cases = count_cases(*cases);
                say!(
                    locale,
                    "none in {cases}, with the checks on",
                    "검사를 켜고 실행한 {cases}에서 없음"
                )
            }
            Self::NoInputs => say!(
                locale,
                "no edge, large or random input was tried: there is no input.spec, validator or generator, and no statement with examples that gives the bounds",
                "경계, 최대, 무작위 입력을 만들지 못했습니다. input.spec, 검증기, 생성기가 없고, 지문과 예제에서도 범위를 알 수 없습니다"
            ),
            Self::Tried(tally) => tally.wording(locale),
            Self::NotTraced => say!(
                locale,
                "the solution could not be traced here, so no input was aimed at its comparisons",
                "여기서는 풀이를 추적할 수 없어, 비교 연산을 겨냥한 입력은 만들지 못했습니다"
            ),
            Self::AgreesWithOtherSolution(name) => say!(
                locale,
                "the outputs agree with {name}, which is no reference",
                "출력이 {name} 풀이와 같습니다. 다만 그 풀이가 정답 코드는 아닙니다"
            ),
            // The way out is among the last lines.
            Self::NothingCompared(why) => Wording::new(locale, why.wording(locale).text),
            Self::NothingRun => say!(locale, "nothing was run", "실행한 것이 없습니다"),
            Self::Headroom { peak, limits } => {
                let (time, time_limit) = (show_time(peak.cpu), show_time(limits.time));
                let (memory, memory_limit) = (peak.memory, limits.memory);
                say!(
                    locale,
                    "at most {time} of {time_limit}, and {memory} of {memory_limit}",
                    "최대 시간 {time} / {time_limit}, 메모리 {memory} / {memory_limit}"
                )
            }
        }
    }
}

impl Message for NothingCompared {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::NoneWasMade => say!(
                locale,
                "no input could be made",
                "입력을 하나도 만들지 못했습니다"
            ),
            Self::AllTurnedDown => say!(
                locale,
                "the validator turned down every input",
                "검증기가 모든 입력을 거부했습니다"
            )
            .with_help(say!(
                locale,
                "make input.spec say what it demands",
                "검증기가 요구하는 조건을 input.spec에 적으세요"
            )),
            Self::OneAnswerIsPromised => say!(
                locale,
                "no output was compared, since the statement promises a single answer, and a drafted input may have several",
                "지문은 답이 하나뿐임을 보장하지만 초안으로 만든 입력은 답이 여럿일 수 있어서 출력을 비교하지 않았습니다"
            ),
            Self::AllSetAside => say!(
                locale,
                "no output was checked: every input was set aside",
                "모든 입력을 제외해서 출력을 비교하지 못했습니다"
            ),
            Self::OnlyWithItself => say!(
                locale,
                "the reference has the solution's own text, so their outputs agree whatever is wrong",
                "정답 코드가 풀이와 같은 코드여서, 출력이 같아도 맞다는 뜻이 아닙니다"
            ),
            Self::ReferenceTooSlow => say!(
                locale,
                "no output was checked: the reference was too slow for every input",
                "정답 코드가 모든 입력에서 너무 느려 출력을 비교하지 못했습니다"
            ),
            Self::NoReference { folder } => say!(
                locale,
                "no output was checked, only crashes and limits",
                "출력은 비교하지 않았고, 런타임 에러와 제한만 확인했습니다"
            )
            .with_help(say!(
                locale,
                "add a plain, slow solution as {folder}/programs/reference.*",
                "느려도 확실한 풀이를 {folder}/programs/reference.*로 추가하세요"
            )),
        }
    }
}

impl Message for Origin {
    fn wording(&self, locale: Locale) -> Wording {
        let Self {
            found_by,
            first_size,
            size,
            ..
        } = self;
        let mut parts = vec![say!(locale, "by {found_by}", "{found_by} 입력")];
        if let Some(summary) = &self.summary {
            parts.push(Wording::new(
                locale,
                format!(" ({})", summary.wording(locale)),
            ));
        }
        if size < first_size {
            parts.push(say!(
                locale,
                ", shrunk from {first_size} to {size}",
                ", 크기 {first_size} → {size}"
            ));
        }
        if self.was_cut_short {
            parts.push(say!(
                locale,
                "; a smaller one may exist",
                "; 더 작은 반례가 있을 수 있음"
            ));
        }
        match (self.kept, &self.answer_file) {
            (Kept::AsNewCase, Some(_)) => parts.push(say!(
                locale,
                "; saved as a case, with its answer",
                "; 정답과 함께 케이스로 저장함"
            )),
            (Kept::AsNewCase, None) => {
                parts.push(say!(locale, "; saved as a case", "; 케이스로 저장함"))
            }
            (Kept::WasACase, _) => parts.push(say!(
                locale,
                "; it was a case already",
                "; 이미 있는 케이스임"
            )),
            (Kept::Aside | Kept::Nowhere, _) => {}
        }
        Wording::new(locale, parts.into_iter().map(|part| part.text).collect())
    }
}

impl Message for Advice {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::ThinTime { percent } => say!(locale, "it needs {percent}% of the time limit, and the judge's machine may be slower", "시간 제한의 {percent}%를 씁니다. 채점 서버는 더 느릴 수 있습니다"),
            Self::ThinMemory { percent } => say!(locale, "it needs {percent}% of the memory limit, and the judge may count more", "메모리 제한의 {percent}%를 씁니다. 채점 서버에서는 더 많이 나올 수 있습니다"),
            Self::ExtraBlanks => say!(locale, "a line of output ends in several blanks, and only one is known to pass", "출력 줄 끝에 공백이 여러 개 있습니다. 통과가 확인된 것은 한 개까지입니다"),
            Self::OtherBreaks => say!(locale, "it prints a blank where the answer has a line break, or the reverse; Baekjoon takes that, and other judges may not", "정답과 공백, 줄바꿈이 서로 바뀐 곳이 있습니다. 백준에서는 통과하지만 다른 곳에서는 틀릴 수 있습니다"),
            Self::ManyWrites(count) => say!(locale, "it writes its output in {count} small pieces, which is far slower on the judge", "출력을 {count}번에 나눠서 씁니다. 채점 서버에서는 훨씬 느립니다")
                .with_help(say!(locale, "buffer it, with BufWriter in Rust, '\\n' for endl in C++, or a StringBuilder in Java", "모아서 출력하세요. Rust는 BufWriter, C++은 endl 대신 '\\n', Java는 StringBuilder를 쓰면 됩니다")),
            Self::UncountedWrites => say!(locale, "this system cannot count writes, so a time-out from flushing every line was not looked for", "이 시스템에서는 출력 횟수를 세지 못해서, 줄마다 flush하다가 생기는 시간 초과는 확인하지 못했습니다")
                .with_help(say!(locale, "if it prints many lines, buffer them; in C++, print '\\n' for endl and call cin.tie(nullptr)", "출력이 많다면 모아서 출력하세요. C++에서는 endl 대신 '\\n'을 쓰고 cin.tie(nullptr)를 호출하세요")),
            Self::MuchStderr(size) => say!(locale, "it writes {size} to standard error, which costs time on the judge; remove the debugging output", "표준 에러에 {size}나 씁니다. 채점 서버에서 시간이 걸리니 디버깅 출력을 지우세요"),
            Self::SmallRand(place) => say!(
                locale,
                "{place}: on this judge `rand()` stops at 32767, and so does `random_shuffle`; use `mt19937`",
                "{place}: 이 채점 서버의 `rand()` 값은 32767까지이고 `random_shuffle`도 그렇습니다. `mt19937`을 쓰세요"
            ),
            Self::ShortLong(place) => say!(
                locale,
                "{place}: on this judge `long` has 32 bits; where it needs 64, write `long long`",
                "{place}: 이 채점 서버의 `long` 타입은 32비트입니다. 64비트가 필요하면 `long long`이라고 쓰세요"
            ),
            Self::LargeSource => say!(locale, "the file is larger than any that the judge is known to have taken", "제출이 확인된 가장 큰 파일보다 큽니다"),
        }
    }
}
