//! The words of `judge`.

use super::say;
use crate::judge::{Cause, Crash, Disagreement, Hint, JudgeError, JudgeWarning};
use crate::model::{Locale, Message, Verdict, Wording, show_time};

impl Message for Verdict {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Accepted => say!(locale, "accepted", "맞았습니다!!"),
            Self::WrongAnswer => say!(locale, "wrong answer", "틀렸습니다"),
            Self::Presentation => say!(locale, "presentation error", "출력 형식이 잘못되었습니다"),
            Self::TimeLimit => say!(locale, "time limit exceeded", "시간 초과"),
            Self::MemoryLimit => say!(locale, "memory limit exceeded", "메모리 초과"),
            Self::OutputLimit => say!(locale, "output limit exceeded", "출력 초과"),
            Self::RuntimeError => say!(locale, "runtime error", "런타임 에러"),
            Self::CompileError => say!(locale, "compile error", "컴파일 에러"),
            Self::JudgeError => say!(locale, "judge error", "채점 오류"),
            Self::Unchecked => say!(locale, "unchecked", "채점하지 않음"),
            Self::Skipped => say!(locale, "skipped", "건너뜀"),
        }
    }
}

impl Message for Cause {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Mismatch(mismatch) => mismatch.wording(locale),
            Self::Rejected { by, said } => {
                let by = by.wording(locale);
                match said {
                    Some(said) => say!(locale, "the {by} says: {said}", "{by} 메시지: {said}"),
                    None => say!(
                        locale,
                        "the {by} rejects it, and gives no reason",
                        "{by}에서 오답으로 판정했고, 이유는 알려 주지 않았습니다"
                    ),
                }
            }
            Self::NoOutputFile(name) => say!(
                locale,
                "it did not write {name}, where this problem takes its output",
                "출력 파일 {name}에 답을 써야 하는데 파일을 만들지 않았습니다"
            ),
            Self::TooMuchOutput { limit } => say!(
                locale,
                "printed more than {limit}",
                "출력이 제한({limit})을 넘었습니다"
            ),
            Self::MemoryRefused => say!(
                locale,
                "asked for more memory than it could get",
                "받을 수 있는 것보다 많은 메모리를 요청했습니다"
            ),
            Self::TooMuchMemory { used, limit } => say!(
                locale,
                "used {used}, more than the limit of {limit}",
                "메모리를 {used} 써서 제한({limit})을 넘었습니다"
            ),
            Self::TooMuchTime { limit } => {
                let limit = show_time(*limit);
                say!(
                    locale,
                    "used more than {limit} of CPU time",
                    "CPU 시간이 제한({limit})을 넘었습니다"
                )
            }
            Self::TooSlowOnTheJudge(estimate) if estimate.is_much_reading() => {
                let [here, there, for_lines] =
                    [estimate.here, estimate.on_the_judge(), estimate.for_lines].map(show_time);
                let lines = estimate.lines;
                say!(
                    locale,
                    "{here} here; about {there} on the judge, of which {for_lines} for {lines} calls of `input()`",
                    "여기서는 {here}, 채점 서버에서는 약 {there} 걸립니다 (`input()` 호출 {lines}번에 {for_lines})"
                )
            }
            Self::TooSlowOnTheJudge(estimate) if !estimate.is_much_writing() => {
                let [here, there] = [estimate.here, estimate.on_the_judge()].map(show_time);
                say!(
                    locale,
                    "{here} here; about {there} on the judge",
                    "여기서는 {here}, 채점 서버에서는 약 {there} 걸립니다"
                )
            }
            Self::TooSlowOnTheJudge(estimate) => {
                let [here, there, for_writes] =
                    [estimate.here, estimate.on_the_judge(), estimate.for_writes].map(show_time);
                let writes = estimate.writes;
                say!(
                    locale,
                    "{here} here; about {there} on the judge, of which {for_writes} for {writes} writes",
                    "여기서는 {here}, 채점 서버에서는 약 {there} 걸립니다 (출력 {writes}번에 {for_writes})"
                )
            }
            Self::Asleep { cap } => {
                let cap = show_time(*cap);
                say!(
                    locale,
                    "was stopped after {cap} of mostly sleeping or waiting",
                    "{cap} 동안 대부분 기다리기만 해서 중단했습니다"
                )
            }
            Self::StackOverflow(None) => say!(locale, "stack overflow", "스택 오버플로"),
            Self::StackOverflow(Some(crash)) => {
                let crash = crash.wording(locale);
                say!(
                    locale,
                    "stack overflow ({crash})",
                    "스택 오버플로 ({crash})"
                )
            }
            Self::Crashed(crash) => crash.wording(locale),
            Self::Ended(ending) => ending.wording(locale),
            Self::DoesNotCompile(why) | Self::CannotJudge(why) => why.wording(locale),
            Self::NoAnswer => say!(
                locale,
                "there is no answer to compare with",
                "비교할 정답이 없습니다"
            ),
            Self::ReferenceTooSlow(limits) => {
                let (time, memory) = (show_time(limits.time), limits.memory);
                say!(
                    locale,
                    "not compared: the reference needs more than {time} or {memory}",
                    "정답 코드가 {time}, {memory} 안에 끝나지 않아 비교하지 못했습니다"
                )
            }
            Self::ReferencesDiffer(Disagreement { first, second }) => say!(
                locale,
                "not compared: the references {first} and {second} give different answers",
                "정답 코드끼리 답이 달라 비교하지 않았습니다: {first}, {second}"
            ),
        }
    }
}

impl Message for Crash {
    fn wording(&self, locale: Locale) -> Wording {
        match (&self.said, &self.place) {
            (Some(said), Some(place)) => say!(locale, "{said} at {place}", "{place}에서 {said}"),
            (Some(said), None) => Wording::new(locale, said.clone()),
            (None, _) => say!(locale, "an uncaught exception", "잡지 않은 예외"),
        }
    }
}

impl Message for Hint {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Output(hint) => hint.wording(locale),
            Self::EndlessPrinting => say!(
                locale,
                "look for a loop that prints and never ends",
                "출력하면서 끝나지 않는 반복문이 있는지 찾아보세요"
            ),
            Self::ArraySizes => say!(
                locale,
                "check the sizes of arrays, and the values they come from",
                "배열 크기와 그 크기를 정하는 값을 확인하세요"
            ),
            Self::EndlessRecursionFillsMemory => say!(
                locale,
                "it also crashed; recursion that never ends looks like this",
                "비정상 종료도 함께 일어났습니다. 끝나지 않는 재귀가 이렇게 보입니다"
            ),
            Self::FlushBeforeReading => say!(
                locale,
                "flush the output before reading the reply",
                "응답을 읽기 전에 출력을 flush하세요"
            ),
            Self::BufferOutput => say!(
                locale,
                "it writes in very many small pieces; buffer the output",
                "출력을 너무 잘게 나눠서 씁니다. 모아서 한 번에 출력하세요"
            ),
            Self::Slow(part, family) => super::explain::slow_part(*part, *family, locale),
            Self::RecursionLimit => say!(
                locale,
                "Python stops at a depth of 1000 unless `sys.setrecursionlimit` raises it",
                "Python은 `sys.setrecursionlimit`으로 늘리지 않으면 재귀 깊이 1000에서 멈춥니다"
            ),
            Self::DeepRecursion => say!(
                locale,
                "the recursion goes too deep, or never ends",
                "재귀가 너무 깊거나 끝나지 않습니다"
            ),
            Self::HiddenModule => say!(
                locale,
                "a file in the solution's folder hides any standard module of its name",
                "풀이 폴더에 표준 모듈과 이름이 같은 파일이 있으면 그 모듈을 가립니다"
            ),
            Self::ExitStatus => say!(
                locale,
                "the judge takes any exit status but 0 for a crash",
                "종료 코드가 0이 아니면 런타임 에러로 채점됩니다"
            ),
            Self::KeepsState(earlier) => super::function::keeps_state(earlier, locale),
            Self::TimeAddsUp => super::function::time_adds_up(locale),
            Self::OnlyWithChecks => say!(
                locale,
                "only a build with checks shows this, and this judge runs such a build",
                "검사를 켠 빌드에서만 드러나는데, 이 채점 서버는 그런 빌드로 채점합니다"
            ),
            Self::About(mistake) => super::explain::hint(*mistake, locale),
            Self::Needs(feature) => super::explain::need(feature, locale),
            Self::OpensFile(file) => file.wording(locale),
            Self::InvalidInput(why) => {
                let why = why.wording(locale);
                say!(
                    locale,
                    "this input is not valid: {why}",
                    "이 입력은 조건에 맞지 않습니다: {why}"
                )
            }
        }
    }
}

impl Message for JudgeError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::ProgramFailed { role, name, cause, last_words } => {
                let (role, cause) = (role.wording(locale), cause.wording(locale));
                let said = last_words.as_ref().map(|words| format!(" ({words})")).unwrap_or_default();
                say!(locale, "the {role} {name} failed: {cause}{said}", "{role} {name} 실행 실패: {cause}{said}")
            }
            Self::ProgramDoesNotCompile { role, name } => {
                let role = role.wording(locale);
                say!(locale, "the {role} {name} does not compile:\n", "{role} {name} 컴파일 실패:\n")
            }
            Self::ProgramCannotBeBuilt { role, name } => {
                let role = role.wording(locale);
                say!(locale, "the {role} {name} cannot be built", "{role} {name} 빌드 실패")
            }
            Self::DamagedRecord(file) => say!(locale, "cannot read {file}, which says who made each saved answer", "저장된 정답의 출처를 적은 {file} 파일을 읽을 수 없습니다")
                .with_help(say!(locale, "mend it; or delete it, and the answers in found/ and generated/ count as the reference's", "파일을 고치세요. 지우면 found/와 generated/의 정답은 정답 코드가 만든 것으로 봅니다")),
            Self::CommandWithNamedFiles => say!(locale, "this problem uses `input_file` or `output_file`, and a `--command` runs among your own files", "이 문제는 `input_file`이나 `output_file`을 쓰는데, `--command`는 현재 폴더에서 실행되어 파일을 덮어쓸 수 있습니다")
                .with_help(say!(locale, "name the source with --solution", "--solution으로 소스 파일을 지정하세요")),
            Self::ThreadFailed => say!(locale, "a worker thread failed", "작업 스레드가 실패했습니다"),
        }
    }
}

impl Message for JudgeWarning {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::OutdatedAnswer(file) => say!(
                locale,
                "a reference made {file} and now gives another answer, which is used instead",
                "{file} 파일을 만든 정답 코드가 이제 다른 답을 내서, 새 답으로 채점합니다"
            )
            .with_help(say!(
                locale,
                "delete that file; or to keep its answer, move the case to a folder of your own",
                "그 파일을 지우세요. 저장된 답을 계속 쓰려면 케이스를 다른 폴더로 옮기세요"
            )),
            Self::ReferencesDiffer {
                disagreement,
                input,
            } => {
                let Disagreement { first, second } = disagreement;
                say!(
                    locale,
                    "the references {first} and {second} disagree on {input}, so it is set aside",
                    "정답 코드 {first}, {second}의 답이 서로 달라서 이 입력은 제외합니다: {input}"
                )
                .with_help(say!(
                    locale,
                    "either one of them is wrong, or the input breaks a promise of the statement, which input.spec can state",
                    "둘 중 하나가 틀렸거나, 입력이 문제의 조건을 어겼습니다. 빠진 조건은 input.spec에 적을 수 있습니다"
                ))
            }
            Self::NoLongerValid { input, why } => {
                let why = why.wording(locale).text;
                say!(
                    locale,
                    "{input} is no longer a valid input, so it is set aside: {why}",
                    "{input} 입력이 이제 조건에 맞지 않아 제외합니다: {why}"
                )
                .with_help(say!(
                    locale,
                    "delete it, with its answer",
                    "정답 파일과 함께 지우세요"
                ))
            }
            Self::TimeLimitNotMeasured { problem, limit } => {
                let limit = show_time(*limit);
                say!(locale, "no accepted attempt of {problem} passes here, so its time limit is {limit} and not a measured one", "{problem} 문제의 ac_ 풀이 중 통과하는 것이 없어 시간 제한을 재지 못했습니다. 기본값({limit})을 씁니다")
                    .with_help(say!(locale, "set `time_limit` in its problem.toml", "problem.toml에 `time_limit`을 설정하세요"))
            }
        }
    }
}
