//! What every format is read into: the settings, cases and programs of one problem.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::Value;

use super::content::Content;
use super::notes::{FormatName, LeftOut};
use super::{paths, statement};
use crate::model::{parse_size, parse_time};
use crate::text::names::composed;

pub const SETTINGS_FILE: &str = "problem.toml";

#[derive(Default)]
pub struct Package {
    pub format: FormatName,
    /// As reports name it.
    pub source: String,
    pub id: Option<String>,
    pub is_baekjoon: bool,
    pub label: Label,
    pub need: Need,
    pub settings: Vec<Setting>,
    pub cases: Vec<Case>,
    /// All else, by its path in the problem's folder.
    pub files: BTreeMap<String, Content>,
    /// Those of the files that include a header of Boost.
    pub boost_programs: Vec<String>,
    pub left_out: Vec<LeftOut>,
}

/// What the source says outright about how outputs are judged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Label {
    SpecialJudge,
    Exact,
    #[default]
    Unknown,
}

/// What it seems to take to judge the problem fairly, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    #[default]
    Nothing,
    ToleranceOrChecker,
    Checker,
    Interactor,
}

/// One line of `problem.toml`.
#[derive(Clone)]
pub struct Setting {
    pub key: String,
    /// In TOML.
    pub value: String,
}

impl Setting {
    pub fn line(&self) -> String {
        format!("{} = {}", self.key, self.value)
    }
}

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
}

/// An example from a statement.
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

/// A time as `problem.toml` spells it.
pub fn seconds(time: Duration) -> String {
    format!("{}s", time.as_micros() as f64 / 1e6)
}

impl Package {
    pub fn new(format: FormatName) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    pub fn needs(&mut self, need: Need) {
        self.need = self.need.max(need);
    }

    /// Keeps what the source knows, or lets on, where no checker of its own makes that needless.
    pub fn say_whether_special(&mut self) {
        let judges =
            self.count_programs("programs/checker") + self.count_programs("programs/interactor");
        if self.label == Label::Exact {
            self.set("special_judge", "false");
        } else if self.need > Need::Nothing && judges == 0 {
            self.set("special_judge", "true");
        }
    }

    /// The value of a key, in TOML.
    pub fn setting(&self, key: &str) -> Option<&str> {
        let setting = self.settings.iter().find(|setting| setting.key == key)?;
        Some(&setting.value)
    }

    /// Sets a key to a value in TOML, unless it has one.
    pub fn set(&mut self, key: &str, value: &str) {
        if self.setting(key).is_none() {
            self.settings.push(Setting {
                key: key.into(),
                value: value.into(),
            });
        }
    }

    /// Sets a key to one line of text, unless that is empty.
    pub fn set_text(&mut self, key: &str, text: &str) {
        const LONGEST: usize = 500;
        let text = composed(text);
        let words = text
            .split(|it: char| it.is_whitespace() || it.is_control())
            .filter(|it| !it.is_empty());
        let line: String = words
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .take(LONGEST)
            .collect();
        if !line.is_empty() {
            // Without control characters, a JSON string is a TOML string.
            self.set(key, &Value::from(line).to_string());
        }
    }

    pub fn set_words(&mut self, key: &str, words: &[String]) {
        if !words.is_empty() {
            self.set(
                key,
                &Value::from(words).to_string().replace('\x7f', "\\u007f"),
            );
        }
    }

    /// Sets a key that ends in `time_limit` to a time, and any other to a size.
    pub fn set_limit(&mut self, key: &str, text: &str) {
        let value = if key.ends_with("time_limit") {
            parse_time(&composed(text)).ok().map(seconds)
        } else {
            parse_size(text)
                .ok()
                .map(|size| format!("{}MB", size.in_mb()))
        };
        match value {
            Some(value) => self.set_text(key, &value),
            None => self.leave(LeftOut::ImpossibleLimit {
                key: key.into(),
                text: text.trim().into(),
            }),
        }
    }

    /// How many programs have a path that starts so.
    pub fn count_programs(&self, start: &str) -> usize {
        let is_program = |path: &str| path.matches('/').count() == 1 && !paths::is_header(path);
        self.files
            .keys()
            .filter(|path| path.starts_with(start) && is_program(path))
            .count()
    }

    pub fn has_statement(&self) -> bool {
        self.files.contains_key(statement::FILE)
    }

    pub fn set_statement(&mut self, text: &str) {
        let (text, limit) = (statement::tidy(text), statement::LARGEST);
        if text.len() as u64 > limit.0 {
            self.leave(LeftOut::LargeStatement { limit });
        } else if !text.is_empty() {
            self.files
                .insert(statement::FILE.into(), Content::Bytes(text.into()));
        }
    }

    /// The samples of an interactive problem show a dialogue, and judging by them would fail right solutions.
    pub fn add_samples(&mut self, samples: Vec<Sample>) {
        if self.need == Need::Interactor && !samples.is_empty() {
            return self.leave(LeftOut::Dialogues);
        }
        let content = |text: String| {
            let mut text = text.replace("\r\n", "\n").replace('\u{a0}', " ");
            if !text.is_empty() && !text.ends_with('\n') {
                text.push('\n');
            }
            Content::Bytes(text.into())
        };
        for (number, sample) in (1..).zip(samples) {
            self.cases.push(Case {
                name: format!("sample_{number}"),
                input: content(sample.input),
                answer: sample.answer.map(content),
            });
        }
    }

    pub fn leave(&mut self, left_out: LeftOut) {
        // Only the last few are compared, so that a source with very many stays quick.
        if !self
            .left_out
            .iter()
            .rev()
            .take(100)
            .any(|it| *it == left_out)
        {
            self.left_out.push(left_out);
        }
    }

    /// Adds the cases and files that lie beside a page. They win over samples of the same name.
    pub fn with(mut self, beside: Self) -> Self {
        self.cases.retain(|own| {
            beside
                .cases
                .iter()
                .all(|case| !case.name.eq_ignore_ascii_case(&own.name))
        });
        self.cases.extend(beside.cases);
        self.files.extend(beside.files);
        self.left_out.extend(beside.left_out);
        self
    }

    #[cfg(test)]
    pub fn toml(&self) -> String {
        self.settings
            .iter()
            .map(|setting| setting.line() + "\n")
            .collect()
    }
}
