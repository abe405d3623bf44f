//! The line that says what is going on.

use crate::events::Progress;
use crate::model::Locale;
use crate::report::words::say;
use crate::{hunt, judge};

pub fn text(progress: Progress, locale: Locale) -> String {
    let wording = match progress {
        Progress::Idle => return String::new(),
        Progress::Judge(judge::Progress::Building { name, done, total }) => {
            let number = done + 1;
            say!(
                locale,
                "building {number}/{total}: {name}",
                "빌드 중 {number}/{total}: {name}"
            )
        }
        Progress::Judge(judge::Progress::Judging { done, total }) => say!(
            locale,
            "judging: case {done} of {total}",
            "채점 중: {done}/{total}"
        ),
        Progress::Hunt(hunt::Progress::Hunting(hunt::Tally { runs, largest, .. })) => say!(
            locale,
            "hunting: {runs} tried, up to {largest}",
            "반례 찾는 중: 입력 {runs}개, 최대 {largest}"
        ),
        Progress::Hunt(hunt::Progress::Shrinking { size, tries }) => say!(
            locale,
            "shrinking: {size} after {tries} tries; Ctrl-C keeps the best so far",
            "반례 줄이는 중: {size}, {tries}번 시도 (Ctrl-C를 누르면 지금까지의 결과를 씁니다)"
        ),
        Progress::Judge(judge::Progress::Explaining) => {
            say!(locale, "looking for the line", "원인이 된 줄을 찾는 중")
        }
        Progress::Building(name) => say!(locale, "building {name}", "빌드 중: {name}"),
        Progress::Bundling(name) => say!(locale, "bundling {name}", "한 파일로 합치는 중: {name}"),
        Progress::Importing(name) => say!(locale, "importing {name}", "가져오는 중: {name}"),
        Progress::Validating(name) => say!(locale, "validating {name}", "입력 검증 중: {name}"),
        Progress::MakingCases(id) => say!(locale, "making cases for {id}", "{id} 케이스 만드는 중"),
        Progress::ReadingValidator => say!(
            locale,
            "reading the bounds from the validator",
            "검증기에서 입력 범위를 읽는 중"
        ),
        Progress::AskingReference => say!(locale, "asking the reference", "정답 코드 실행 중"),
        Progress::AskingCompilers => say!(
            locale,
            "asking the compilers for their versions",
            "컴파일러 버전 확인 중"
        ),
    };
    wording.text
}
