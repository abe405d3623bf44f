//! Every sentence for users, in English and Korean side by side: one file for each module's messages.
//!
//! Korean particles depend on the sound before them, so none follows a value directly. Write
//! `{name} 파일이 없습니다`, or put the value after a colon.

mod add;
mod build;
mod bundle;
mod check;
mod compare;
pub(super) mod debugging;
mod describe;
mod draft;
mod evidence;
mod explain;
mod function;
mod general;
pub mod help;
mod hunt;
pub(super) mod import;
mod judge;
mod process;
mod reach;
mod repository;
mod settings;
mod spec;
#[cfg(test)]
mod tests;
mod validator;
mod values;
mod verify;
mod workflows;
mod workspace;

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::model::{Diagnostic, Locale, Place, Wording};

/// A [`Wording`] from two format strings, the English one and the Korean one.
macro_rules! say {
    ($locale:expr, $english:literal, $korean:literal $(,)?) => {
        $crate::model::Wording::either($locale, format_args!($english), format_args!($korean))
    };
}
pub(super) use say;

impl Wording {
    /// For text that is the same in every language, or is put together from other wordings.
    pub fn new(locale: Locale, text: String) -> Self {
        Self {
            locale,
            text,
            help: None,
        }
    }

    pub fn either(locale: Locale, english: fmt::Arguments, korean: fmt::Arguments) -> Self {
        match locale {
            Locale::English => Self::new(locale, english.to_string()),
            Locale::Korean => Self::new(locale, korean.to_string()),
        }
    }

    pub fn with_help(mut self, help: Wording) -> Self {
        self.help = Some(help.to_string());
        self
    }
}

impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)?;
        match &self.help {
            Some(help) => write!(
                f,
                "\n  {}",
                say!(self.locale, "help: {help}", "도움말: {help}")
            ),
            None => Ok(()),
        }
    }
}

impl Diagnostic {
    /// The place, the message and its reasons. The help is that of the deepest reason that has one.
    pub fn wording(&self, locale: Locale) -> Wording {
        let mut wording = self.message.wording(locale);
        if let Some(reason) = &self.reason {
            let reason = reason.wording(locale);
            let gap = if wording.text.ends_with('\n') {
                ""
            } else {
                ": "
            };
            wording.text = format!("{}{gap}{}", wording.text, reason.text);
            wording.help = reason.help.or(wording.help);
        }
        if let Some(place) = &self.place {
            let Place {
                file, line, column, ..
            } = place.as_ref();
            wording.text = format!("{file}:{line}:{column}: {}\n{}", wording.text, quote(place));
        }
        wording
    }
}

#[cfg(test)]
impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.wording(Locale::English).fmt(f)
    }
}

/// The line of a place, with carets under the fault.
fn quote(place: &Place) -> String {
    let Place {
        line,
        quote,
        marked,
        ..
    } = place;
    let gutter = " ".repeat(line.to_string().len());
    let indent = " ".repeat(quote.get(..marked.start).unwrap_or_default().width());
    let carets = "^".repeat(quote.get(marked.clone()).unwrap_or_default().width().max(1));
    format!("  {line} | {quote}\n  {gutter} | {indent}{carets}")
}

/// `1 case` and `2 cases`, or `케이스 2개`.
pub(super) fn counted(count: usize, noun: Wording) -> Wording {
    let ending = if count == 1 { "" } else { "s" };
    say!(noun.locale, "{count} {noun}{ending}", "{noun} {count}개")
}

/// The first few of a list.
pub(super) fn some_of(names: &[String], locale: Locale) -> Wording {
    const SHOWN: usize = 10;
    let first = names[..names.len().min(SHOWN)].join(", ");
    match names.len().saturating_sub(SHOWN) {
        0 => Wording::new(locale, first),
        more => say!(locale, "{first} and {more} more", "{first} 외 {more}개"),
    }
}
