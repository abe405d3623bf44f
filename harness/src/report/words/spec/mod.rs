//! Messages about input descriptions.

mod breach;
mod fault;
mod help;
mod summary;

use harness_spec::errors::Encountered;

use super::say;
use crate::model::{Locale, Message, Wording};

impl Message for Encountered {
    fn wording(&self, locale: Locale) -> Wording {
        match self {
            Self::Text(text) => Wording::new(locale, format!("`{text}`")),
            Self::Blank => say!(locale, "a blank", "공백"),
            Self::LineEnd => say!(locale, "the end of the line", "줄의 끝"),
            Self::FileEnd => say!(locale, "the end of the file", "파일의 끝"),
            Self::InputEnd => say!(locale, "the end of the input", "입력의 끝"),
        }
    }
}

fn expected(wanted: Wording, found: &Encountered) -> Wording {
    let found = found.wording(wanted.locale);
    say!(
        wanted.locale,
        "expected {wanted}, found {found}",
        "와야 할 것: {wanted}, 실제: {found}"
    )
}
