//! The words of `add`.

use super::say;
use super::workflows::END_OF_INPUT;
use crate::model::{Locale, Message, Wording};
use crate::report::escape;
use crate::workflows::add::{AddMessage, Paste};

impl Message for AddMessage {
    fn wording(&self, locale: Locale) -> Wording {
        let force = say!(
            locale,
            "nothing was saved; --force saves it anyway",
            "저장하지 않았습니다. 그래도 저장하려면 --force를 붙이세요"
        );
        let add_again = say!(
            locale,
            "add the input again with --answer",
            "--answer로 정답과 함께 다시 추가하세요"
        );
        match self {
            Self::Prompt(Paste::Input) => say!(
                locale,
                "paste the input; then press {END_OF_INPUT} on an empty line",
                "입력을 붙여 넣고, 빈 줄에서 {END_OF_INPUT} 키를 누르세요"
            ),
            Self::Prompt(Paste::InputOrProblem) => say!(
                locale,
                "paste the whole problem from the browser, or an input; then press {END_OF_INPUT} on an empty line",
                "브라우저에서 복사한 문제 전체나 입력을 붙여 넣고, 빈 줄에서 {END_OF_INPUT} 키를 누르세요"
            ),
            Self::Prompt(Paste::Answer) => say!(
                locale,
                "paste the answer; then press {END_OF_INPUT} on an empty line",
                "정답을 붙여 넣고, 빈 줄에서 {END_OF_INPUT} 키를 누르세요"
            ),
            Self::Prompt(Paste::AnswerOrNothing) => say!(
                locale,
                "paste the answer, or nothing to ask the reference; then press {END_OF_INPUT} on an empty line",
                "정답을 붙여 넣고, 빈 줄에서 {END_OF_INPUT} 키를 누르세요. 비워 두면 정답 코드로 구합니다"
            ),
            Self::BadName(name) => say!(
                locale,
                "`{name}` cannot be a file's name",
                "파일 이름으로 쓸 수 없습니다: `{name}`"
            )
            .with_help(say!(
                locale,
                "use letters, digits, `_` and `-`",
                "글자, 숫자, `_`, `-`만 쓰세요"
            )),
            Self::NameTaken { id, name } => say!(
                locale,
                "{id} has a case called {name}",
                "{id} 문제에 {name} 케이스가 이미 있습니다"
            )
            .with_help(say!(locale, "choose another name", "다른 이름을 고르세요")),
            Self::OnePipeForBoth => say!(
                locale,
                "a pipe can bring only one of the input and the answer",
                "파이프로는 입력과 정답 중 하나만 받을 수 있습니다"
            )
            .with_help(say!(
                locale,
                "name a file with --input",
                "--input으로 파일을 지정하세요"
            )),
            Self::UnreadExamples(count) => say!(
                locale,
                "examples that are not written as values were left out: {count}",
                "값으로 읽을 수 없는 예제 {count}개는 뺐습니다"
            ),
            Self::NoInput => {
                say!(locale, "no input was given", "입력이 비어 있습니다").with_help(say!(
                    locale,
                    "paste one, pipe one in, or name a file with --input",
                    "붙여 넣거나, 파이프로 넘기거나, --input으로 파일을 지정하세요"
                ))
            }
            Self::CannotReadStandardInput => say!(
                locale,
                "cannot read standard input",
                "표준 입력을 읽을 수 없습니다"
            ),
            Self::LineCutByTerminal => say!(
                locale,
                "a line is too long for a terminal to pass on whole",
                "줄이 너무 길어서 터미널에서 잘렸습니다"
            )
            .with_help(say!(
                locale,
                "nothing was saved; put it in a file, and name that with --input or --answer",
                "저장하지 않았습니다. 파일에 넣고 --input이나 --answer로 지정하세요"
            )),
            Self::HasAnotherAnswer { input, answer } => say!(
                locale,
                "{input} has this input, with another answer",
                "같은 입력이 {input}에 있는데 정답이 다릅니다"
            )
            .with_help(say!(
                locale,
                "correct {answer} if it is wrong",
                "저장된 정답이 틀렸다면 {answer} 파일을 고치세요"
            )),
            Self::HasNoPlaceForAnswer { input } => say!(
                locale,
                "{input} has this input, with no answer",
                "같은 입력이 정답 없이 {input}에 있습니다"
            )
            .with_help(say!(
                locale,
                "put the answer beside it, or rename it to NAME.in and add it again",
                "그 옆에 정답 파일을 두거나, 이름을 NAME.in으로 바꾸고 다시 추가하세요"
            )),
            Self::NotValid(why) => {
                let why = why.wording(locale);
                say!(
                    locale,
                    "this input is not valid: {why}",
                    "이 입력은 조건에 맞지 않습니다: {why}"
                )
                .with_help(force)
            }
            Self::CannotValidate(why) => why.wording(locale).with_help(force),
            Self::ReferenceFailed(why) => why.wording(locale).with_help(say!(
                locale,
                "nothing was saved; give the answer with --answer",
                "저장하지 않았습니다. --answer로 정답을 직접 지정하세요"
            )),
            Self::ReferenceTooSlow => say!(
                locale,
                "the reference cannot finish this input, so the output stays unchecked",
                "정답 코드가 이 입력을 끝내지 못해서 출력은 비교하지 않습니다"
            )
            .with_help(add_again),
            Self::NoReference { id } => say!(
                locale,
                "{id} has no reference, so the output stays unchecked",
                "{id} 문제에 정답 코드가 없어서 출력은 비교하지 않습니다"
            )
            .with_help(add_again),
            Self::IsACaseAlready(name) => say!(
                locale,
                "This is the case {name} already.",
                "이미 {name} 케이스로 저장되어 있습니다."
            ),
            Self::SavedWithYourAnswer { file } => say!(
                locale,
                "Saved {file} with your answer",
                "{file} 파일을 입력한 정답과 함께 저장했습니다"
            ),
            Self::SavedWithReferenceAnswer { file, start } => {
                let start = escape::crop(start, 40);
                say!(
                    locale,
                    "Saved {file} with the reference's answer: {start}",
                    "{file} 파일을 정답 코드의 답과 함께 저장했습니다: {start}"
                )
            }
            Self::SavedWithNoAnswer { file } => say!(
                locale,
                "Saved {file} with no answer",
                "{file} 파일을 정답 없이 저장했습니다"
            ),
        }
    }
}
