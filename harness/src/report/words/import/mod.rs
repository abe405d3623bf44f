//! The words of imports. Here are those of the summary that follows one.

mod errors;
mod notes;

use super::{counted, say};
use crate::model::{Locale, Message, Wording};
use crate::workspace::Role;

/// The label of a row.
#[derive(Debug)]
pub enum Row {
    From,
    Found,
    Set,
    LeftOut,
    Kept,
    Wrote,
    Next,
}

#[derive(Debug)]
pub enum Tally {
    MeasuredTime,
    Cases(usize),
    Programs { role: Role, count: usize },
    Attempts(usize),
    Statement,
    Wrote { files: usize, id: String },
    More(usize),
}

impl Message for Row {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::From => say!(locale, "from", "원본"),
            Self::Found => say!(locale, "found", "내용"),
            Self::Set => say!(locale, "set", "설정"),
            Self::LeftOut => say!(locale, "left out", "제외"),
            Self::Kept => say!(locale, "kept", "유지"),
            Self::Wrote => say!(locale, "wrote", "저장"),
            Self::Next => say!(locale, "next", "다음"),
        }
    }
}

impl Message for Tally {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::MeasuredTime => {
                say!(locale, "time limit to be measured", "시간 제한은 측정 예정")
            }
            Self::Cases(count) => counted(*count, say!(locale, "case", "케이스")),
            Self::Programs { role, count } => counted(*count, role.wording(locale)),
            Self::Attempts(count) => counted(*count, say!(locale, "attempt", "예시 풀이")),
            Self::Statement => say!(locale, "the statement", "지문"),
            Self::Wrote { files: 0, .. } => say!(locale, "nothing new", "새 파일 없음"),
            Self::Wrote { files, id } => {
                let files = counted(*files, say!(locale, "file", "파일"));
                say!(locale, "{files} in cases/{id}", "cases/{id} 폴더에 {files}")
            }
            Self::More(count) => say!(locale, "… and {count} more", "… 외 {count}개"),
        }
    }
}
