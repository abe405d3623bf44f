//! The words of `judge::evidence`.

use super::say;
use crate::events::hunting::Suspect;
use crate::judge::evidence::{Doubt, ValidityError, WitnessFault};
use crate::model::{Locale, Message, Wording};

impl Message for ValidityError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::ValidatorObjects { name, objection } if objection.said.is_none() => say!(
                locale,
                "{name} says: invalid",
                "{name} 판정: 조건에 맞지 않음"
            ),
            Self::ValidatorObjects { name, objection } => {
                let objection = objection.wording(locale);
                say!(
                    locale,
                    "{name} says: {objection}",
                    "{name} 메시지: {objection}"
                )
            }
            Self::WrongSuccessStatus {
                name,
                status,
                wanted,
            } => say!(
                locale,
                "{name} exits with {status}, and `validator_success` asks for {wanted}",
                "{name}의 종료 코드가 `validator_success`({wanted})와 다릅니다: {status}"
            ),
            Self::GeneratorPrintedInvalid(name) => say!(
                locale,
                "the generator {name} printed an invalid input",
                "생성기 {name}의 출력이 입력 조건에 맞지 않습니다"
            ),
            Self::RefusesExample { input, why } => {
                let why = why.wording(locale).text;
                say!(
                    locale,
                    "a validator refuses the example {input}: {why}",
                    "검증기가 예제 입력({input})을 거부합니다: {why}"
                )
                .with_help(say!(
                    locale,
                    "mend the validator, or remove that case if it is really invalid",
                    "검증기를 고치세요. 정말 조건에 맞지 않는 케이스라면 지우세요"
                ))
            }
            Self::Dismissed(why) => {
                let why = why.wording(locale).text;
                say!(
                    locale,
                    "a borrowed program is dismissed: {why}",
                    "빌려 온 프로그램 하나를 쓰지 않습니다: {why}"
                )
            }
            Self::DescriptionCannotCheck => say!(
                locale,
                "input.spec cannot check it",
                "input.spec으로 검사할 수 없습니다"
            ),
        }
    }
}

impl Message for Doubt {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Draft => say!(
                locale,
                "the input comes from the draft below, which may misread the statement",
                "아래 초안으로 만든 입력입니다. 초안이 지문을 잘못 읽었을 수 있습니다"
            ),
            Self::OtherSolution(name) => say!(
                locale,
                "the expected output is that of {name}, which may be the wrong one of the two",
                "비교한 답은 {name}의 출력입니다. 그쪽이 틀렸을 수도 있습니다"
            )
            .with_help(say!(
                locale,
                "to trust it, add `--reference {name}`",
                "그 풀이를 믿는다면 `--reference {name}` 옵션을 붙이세요"
            )),
            Self::OneAuthor(name) => say!(
                locale,
                "the expected output is that of {name} alone, and an accepted solution can be wrong too",
                "비교한 답은 {name} 하나의 출력입니다. 통과한 풀이도 틀릴 수 있습니다"
            )
            .with_help(say!(
                locale,
                "add one more author's repository to `archives`",
                "`archives`에 다른 사람의 저장소를 하나 더 추가하세요"
            )),
            Self::Dissent(name) => say!(
                locale,
                "most references agree on this input, but {name} does not",
                "이 입력에서 정답 코드 대부분은 답이 같지만 하나는 다릅니다: {name}"
            ),
            Self::ManyAnswers => say!(
                locale,
                "this problem takes more than one answer, and there is no checker to tell whether this is one",
                "정답이 여러 가지인 문제인데 체커가 없어 이 출력이 맞는지 알 수 없습니다"
            )
            .with_help(say!(
                locale,
                "add a checker or a `tolerance`; or if only one answer is right, set `special_judge = false`",
                "체커나 `tolerance`를 추가하세요. 정답이 하나뿐이라면 `special_judge = false`로 설정하세요"
            )),
            Self::OnlyWithChecks => say!(
                locale,
                "only the build with checks stops here. The judge's build was not seen to go wrong, but it may on another input or machine",
                "검사를 켠 빌드만 여기서 멈춥니다. 채점 서버와 같은 빌드가 틀리는 입력은 찾지 못했지만, 다른 입력이나 컴퓨터에서는 틀릴 수 있습니다"
            ),
            Self::BuildsDiffer => say!(
                locale,
                "this is the output of the build with checks, which fills unset memory with a pattern. The judge's build answers otherwise, so the answer depends on luck",
                "초기화하지 않은 메모리를 임의의 값으로 채운 빌드의 출력입니다. 채점 서버와 같은 빌드는 다른 답을 내므로, 답이 운에 달려 있습니다"
            )
            .with_help(say!(
                locale,
                "give every local variable and array a value before it is read, as in `int seen[26] = {{0}};`",
                "지역 변수와 배열은 읽기 전에 초기화하세요. 예: `int seen[26] = {{0}};`"
            )),
            Self::ManyTests => say!(
                locale,
                "the input holds very many tests, which the validator allows and the judge's inputs may not have",
                "입력 하나에 테스트가 아주 많습니다. 검증기는 허용하지만 채점 서버의 입력은 그렇지 않을 수 있습니다"
            ),
            Self::EstimatedTimeOut => say!(
                locale,
                "the time on the judge is an estimate, from this machine's speed and what reading and writing have cost there",
                "채점 서버의 시간은 이 컴퓨터의 속도와 그곳에서 입출력에 걸린 시간으로 추정한 값입니다"
            ),
            Self::NarrowTimeOut => say!(
                locale,
                "it passes the time limit by less than a quarter, and the judge's machine may be faster",
                "시간 제한을 25% 미만으로 넘었습니다. 채점 서버가 더 빠르면 통과할 수도 있습니다"
            ),
        }
    }
}

/// All its doubts, with the help for the last one that has any.
impl Suspect {
    pub(in crate::report) fn wording(&self, locale: Locale) -> Wording {
        let wordings = Vec::from_iter(self.doubts.iter().map(|doubt| doubt.wording(locale)));
        let texts = Vec::from_iter(wordings.iter().map(|it| it.text.as_str()));
        Wording {
            help: wordings.iter().rev().find_map(|it| it.help.clone()),
            ..Wording::new(locale, texts.join("; "))
        }
    }
}

impl Message for WitnessFault {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Empty(name) => say!(
                locale,
                "the reference {name} has no code in it",
                "정답 코드 {name} 파일이 비어 있습니다"
            )
            .with_help(say!(
                locale,
                "write it, or remove the file",
                "코드를 작성하거나 파일을 지우세요"
            )),
            Self::DoesNotCompile(name) => say!(
                locale,
                "the reference {name} does not compile here",
                "정답 코드 {name} 파일이 여기서는 컴파일되지 않습니다"
            ),
            Self::FailsExample {
                name,
                answer,
                cause,
            } => {
                let cause = cause
                    .as_ref()
                    .map(|it| format!(": {}", it.wording(locale).text))
                    .unwrap_or_default();
                say!(
                    locale,
                    "the reference {name} does not give the answer in {answer}{cause}",
                    "정답 코드 {name}의 출력이 {answer} 파일과 다릅니다{cause}"
                )
                .with_help(say!(
                    locale,
                    "one of the two files is wrong; mend or remove it",
                    "두 파일 중 하나는 틀렸습니다. 고치거나 지우세요"
                ))
            }
            Self::UnknownLanguage(name) => say!(
                locale,
                "the reference {name} is in a language that cannot run here",
                "정답 코드 {name}의 언어는 여기서 실행할 수 없습니다"
            ),
            Self::RepeatsTheSolution => say!(
                locale,
                "it has the solution's own text",
                "풀이와 같은 코드입니다"
            ),
            Self::Dismissed(why) => {
                let why = why.wording(locale).text;
                say!(
                    locale,
                    "a reference is dismissed: {why}",
                    "정답 코드 하나를 쓰지 않습니다: {why}"
                )
            }
        }
    }
}
