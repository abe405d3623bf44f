//! Messages that any module may give: about files, misspelt names, and what other programs said.

use std::io::{self, ErrorKind};

use super::say;
use crate::disk::NotOurs;
use crate::model::{FileError, Locale, Message, Verbatim, Wording};
use crate::process::Cancelled;
use crate::text::names::Suggestion;
use crate::workspace::Role;

impl Message for Verbatim {
    fn wording(&self, locale: Locale) -> Wording {
        Wording::new(locale, self.0.clone())
    }
}

impl Message for FileError {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::CannotRead(name) => say!(locale, "cannot read {name}", "{name} 읽기 실패"),
            Self::CannotWrite(name) => say!(locale, "cannot write {name}", "{name} 쓰기 실패"),
            Self::CannotCreate(name) => say!(locale, "cannot create {name}", "{name} 만들기 실패"),
            Self::NotOrdinary => say!(locale, "it is not an ordinary file", "일반 파일이 아닙니다"),
            Self::TooLarge { limit } => say!(
                locale,
                "it is larger than the limit of {limit}",
                "크기 제한({limit})을 넘습니다"
            ),
        }
    }
}

impl Message for NotOurs {
    fn wording(&self, locale: Locale) -> Wording {
        let Self(name) = self;
        say!(
            locale,
            "{name} exists and is not earlier output of the harness, so it is left as it is",
            "{name} 파일이 이미 있고 harness가 만든 결과물이 아니어서 덮어쓰지 않았습니다"
        )
        .with_help(say!(
            locale,
            "name another file for the output, or delete this one first",
            "결과를 저장할 다른 파일을 지정하거나, 이 파일을 먼저 지우세요"
        ))
    }
}

impl Message for io::Error {
    /// The system's own words are English, so the usual ones are translated.
    fn wording(&self, locale: Locale) -> Wording {
        if let Some(own) = self
            .get_ref()
            .and_then(|it| it.downcast_ref::<harness_system::Interference>())
        {
            return own.wording(locale);
        }
        match self.kind() {
            ErrorKind::NotFound => say!(locale, "{self}", "파일이나 폴더가 없습니다"),
            ErrorKind::PermissionDenied => say!(locale, "{self}", "권한이 없습니다"),
            ErrorKind::AlreadyExists => say!(locale, "{self}", "같은 이름의 파일이 이미 있습니다"),
            ErrorKind::NotADirectory => {
                say!(locale, "{self}", "경로 중간에 폴더가 아닌 파일이 있습니다")
            }
            ErrorKind::IsADirectory => say!(locale, "{self}", "파일이 아니라 폴더입니다"),
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => say!(
                locale,
                "there is no space left on the disk",
                "디스크 공간이 부족합니다"
            )
            .with_help(say!(
                locale,
                "free some and try again; target/harness is safe to delete",
                "공간을 확보한 뒤 다시 실행하세요. target/harness 폴더는 지워도 됩니다"
            )),
            ErrorKind::ReadOnlyFilesystem => say!(locale, "{self}", "읽기 전용 디스크입니다"),
            ErrorKind::InvalidFilename => {
                say!(locale, "{self}", "파일 이름이 너무 길거나 잘못되었습니다")
            }
            ErrorKind::AddrInUse => say!(locale, "{self}", "이미 사용 중인 포트입니다"),
            ErrorKind::TimedOut => say!(locale, "{self}", "제시간에 응답이 없습니다"),
            ErrorKind::UnexpectedEof => say!(locale, "{self}", "내용이 중간에 끊겼습니다"),
            _ => say!(locale, "{self}", "시스템 오류 ({self})"),
        }
    }
}

impl Message for Suggestion {
    fn wording(&self, locale: Locale) -> Wording {
        const LISTED: usize = 24;
        match self {
            Self::Nearest(name) => {
                say!(locale, "did you mean `{name}`?", "혹시 `{name}` 아닌가요?")
            }
            Self::Choices(names) if names.is_empty() => {
                say!(locale, "there are none yet", "아직 하나도 없습니다")
            }
            Self::Choices(names) if names.len() > LISTED => {
                let first = names[..LISTED].join(", ");
                say!(
                    locale,
                    "there are {first}, …",
                    "고를 수 있는 것: {first}, …"
                )
            }
            Self::Choices(names) => {
                let all = names.join(", ");
                say!(locale, "the choices are {all}", "고를 수 있는 것: {all}")
            }
        }
    }
}

impl Message for Role {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Reference => say!(locale, "reference", "정답 코드"),
            Self::Generator => say!(locale, "generator", "생성기"),
            Self::Fixed => say!(locale, "fixed input", "고정 입력 생성기"),
            Self::Validator => say!(locale, "validator", "검증기"),
            Self::Checker => say!(locale, "checker", "체커"),
            Self::Interactor => say!(locale, "interactor", "인터랙터"),
        }
    }
}

impl Message for Cancelled {
    fn wording(&self, locale: Locale) -> Wording {
        say!(locale, "interrupted", "중단했습니다")
    }
}
