//! Languages and judges' profiles, as data: the built-in tables, overlaid with the user's.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use harness_compare::Mode;
use toml::Spanned;

use super::errors::{Lack, SettingError};
use super::toml_tree::{FromToml, Node, Table, toml_table};
use super::values::{Factor, Size, Time};
use crate::model::{ByteSize, Diagnostic, Result};
use crate::text::document::Document;
use crate::text::names::suggest;
use crate::text::words;

/// How far `like` is followed, which also ends a circle.
const LONGEST_CHAIN: usize = 8;
const PLACEHOLDERS: [&str; 9] = [
    "source",
    "binary",
    "folder",
    "root",
    "standard",
    "depfile",
    "memory_mb",
    "thread_stack_mb",
    "stack",
];

/// The syntax of a language, where the harness has to understand some of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Rust,
    C,
    Java,
    Python,
    Node,
}

impl FromToml for Family {
    fn from_toml(node: Node) -> Result<Self> {
        node.choice(&[
            ("rust", Self::Rust),
            ("c", Self::C),
            ("java", Self::Java),
            ("python", Self::Python),
            ("node", Self::Node),
        ])
    }
}

/// A way of one judge's that no command or limit can say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Custom {
    /// All calls of a function are made in one process.
    OneProcess,
    /// The line that opens a file of input must not be uploaded.
    NoInputFile,
    /// `YES` and `NO` are taken in any letter case.
    AnyCaseYes,
    ReservedMemory,
    /// `long` has 32 bits, and `rand()` 15.
    Windows,
}

impl FromToml for Custom {
    fn from_toml(node: Node) -> Result<Self> {
        node.choice(&[
            ("one-process", Self::OneProcess),
            ("no-input-file", Self::NoInputFile),
            ("any-case-yes", Self::AnyCaseYes),
            ("reserved-memory", Self::ReservedMemory),
            ("windows", Self::Windows),
        ])
    }
}

/// A command or a list of flags, with `{placeholders}` in it.
#[derive(Clone, Debug, Default)]
pub struct Words(pub Vec<String>);

impl FromToml for Words {
    fn from_toml(node: Node) -> Result<Self> {
        let line = node.text()?;
        for after_brace in line.split('{').skip(1) {
            let name = after_brace.split_once('}').map_or("", |(name, _)| name);
            // Other text in braces belongs to the command, as in a script after `-c`.
            let is_a_name =
                !name.is_empty() && name.chars().all(|it| it.is_ascii_lowercase() || it == '_');
            if is_a_name && !PLACEHOLDERS.contains(&name) {
                let (name, suggestion) = (name.to_owned(), suggest(name, PLACEHOLDERS));
                return Err(node.error(SettingError::UnknownPlaceholder { name, suggestion }));
            }
        }
        words::split(line)
            .map(Self)
            .map_err(|error| node.error(error))
    }
}

/// What a judge adds to a limit for a slow or hungry language.
#[derive(Clone, Copy, Debug)]
pub struct Bonus<T> {
    pub times: Factor,
    pub plus: Option<T>,
}

impl<T: FromToml> FromToml for Bonus<T> {
    fn from_toml(node: Node) -> Result<Self> {
        let fields = node.fields(&["times", "plus"])?;
        Ok(Self {
            times: fields.or_default("times")?,
            plus: fields.or_default("plus")?,
        })
    }
}

impl Bonus<Time> {
    pub(super) fn applied_to(self, limit: Duration) -> Duration {
        limit.mul_f64(self.times.0) + self.plus.map_or(Duration::ZERO, |Time(plus)| plus)
    }
}

impl Bonus<Size> {
    pub(super) fn applied_to(self, limit: ByteSize) -> ByteSize {
        let scaled = (limit.0 as f64 * self.times.0) as u64;
        ByteSize(scaled + self.plus.map_or(0, |Size(plus)| plus.0))
    }
}

/// Declares a language's keys once, for both its partial and its complete form. Where no definition
/// gives a key, it is empty, or `None` if it is among the `optional` ones.
macro_rules! language_keys {
    ($($key:ident: $type:ty,)* @optional $($optional:ident: $optional_type:ty,)*) => {
        toml_table! {
            /// One `[languages.<name>]`, which may give any of the keys.
            pub(super) struct Definition {
                like: Option<Spanned<String>>,
                $($key: Option<$type>,)*
                $($optional: Option<$optional_type>,)*
            }
        }

        /// A language under one profile.
        #[derive(Clone, Debug, Default)]
        pub struct Language {
            pub name: String,
            /// `cpp` for `cpp20`, and otherwise its own name.
            pub dialect_of: String,
            /// Those of the profile.
            pub customs: Vec<Custom>,
            /// The profile's `workload`.
            pub judge_workload: Option<Time>,
            $(pub $key: $type,)*
            $(pub $optional: Option<$optional_type>,)*
        }

        impl Language {
            fn apply(&mut self, definition: &Definition) {
                $(if let Some(value) = &definition.$key { self.$key = value.clone(); })*
                $(self.$optional = definition.$optional.or(self.$optional);)*
            }
        }
    };
}

language_keys! {
    title: String,
    extensions: Vec<String>,
    file: String,
    compile: Words,
    flags: Words,
    run: Words,
    packages: Vec<String>,
    quick: Words,
    standard: String,
    in_place: Words,
    checked: Words,
    checked_fallback: Words,
    judge_runs_checks: bool,
    unbounded_integers: bool,
    macos_flags: Words,
    windows_flags: Words,
    environment: BTreeMap<String, String>,
    version: Words,
    idle: Words,
    judge_version: String,
    locate: Words,
    install: BTreeMap<String, String>,
    @optional
    family: Family,
    time_bonus: Bonus<Time>,
    memory_bonus: Bonus<Size>,
    judge_idle_memory: Size,
    microseconds_a_write: Factor,
    microseconds_an_input: Factor,
}

impl Language {
    /// Fills in the keys that follow from others.
    fn complete(&mut self) -> Result<(), Lack> {
        let extension = self.extensions.first().ok_or(Lack::Extensions)?;
        if self.file.is_empty() {
            self.file = format!("Main.{}", extension.trim_start_matches('.'));
        }
        if Path::new(&self.file).file_name() != Some(self.file.as_ref()) {
            return Err(Lack::PlainFileName);
        }
        if self.run.0.is_empty() {
            if self.compile.0.is_empty() {
                return Err(Lack::Command);
            }
            self.run = Words(vec!["{binary}".into()]);
        }
        Ok(())
    }
}

toml_table! {
    /// One `[profiles.<name>]`: how a judge differs from the plain languages.
    pub(super) struct Profile {
        like: Option<Spanned<String>>,
        compare: Option<Mode>,
        customs: Option<Vec<Custom>>,
        workload: Option<Time>,
        languages: Table<Definition>,
    }
}

/// The languages and profiles of one file.
pub(super) struct Tables {
    pub languages: Table<Definition>,
    pub profiles: Table<Profile>,
}

pub struct Catalog {
    built_in: Tables,
    own: Tables,
}

impl Catalog {
    /// `document` is where the user's `own` tables came from.
    pub(super) fn new(built_in: Tables, own: Tables, document: &Document) -> Result<Self> {
        let catalog = Self { built_in, own };
        for profile in catalog.own.profiles.values() {
            if let Some(like) = &profile.like {
                catalog.check_profile(like, document)?;
            }
            for name in profile.languages.keys() {
                catalog.check_language(name, document)?;
            }
        }
        for (name, definition) in &catalog.own.languages {
            if let Some(like) = &definition.like {
                catalog.check_language(like, document)?;
            }
            if let Err(error) = catalog.language(name.get_ref(), "plain") {
                return Err(error.at(document.place(name.span())));
            }
        }
        Ok(catalog)
    }

    pub fn names(&self) -> Vec<&str> {
        unique(keys(&self.built_in.languages).chain(keys(&self.own.languages)))
    }

    pub fn extensions(&self) -> Vec<&str> {
        let definitions = self
            .built_in
            .languages
            .values()
            .chain(self.own.languages.values());
        let extensions = definitions.flat_map(|definition| definition.extensions.iter().flatten());
        unique(extensions.map(String::as_str))
    }

    pub(super) fn check_language(&self, name: &Spanned<String>, document: &Document) -> Result<()> {
        let (span, name, known) = (name.span(), name.get_ref().clone(), self.names());
        if known.contains(&name.as_str()) {
            return Ok(());
        }
        let suggestion = suggest(&name, known);
        Err(
            Diagnostic::new(SettingError::UnknownLanguage { name, suggestion })
                .at(document.place(span)),
        )
    }

    pub(super) fn check_profile(&self, name: &Spanned<String>, document: &Document) -> Result<()> {
        let (span, name) = (name.span(), name.get_ref().clone());
        let known = unique(keys(&self.built_in.profiles).chain(keys(&self.own.profiles)));
        if known.contains(&name.as_str()) {
            return Ok(());
        }
        let suggestion = suggest(&name, known);
        Err(
            Diagnostic::new(SettingError::UnknownProfile { name, suggestion })
                .at(document.place(span)),
        )
    }

    /// The language that takes this file: a preferred one that can, or else one that lists its extension.
    pub fn name_for<'a>(&'a self, source: &Path, preferred: &'a [String]) -> Option<&'a str> {
        // BaekjoonHub calls a file `.cpp` if its problem has no title.
        let bare = || source.file_name()?.to_str()?.strip_prefix('.');
        let extension = source.extension().map_or_else(bare, |it| it.to_str())?;
        let takes = |extensions: &[String]| {
            extensions
                .iter()
                .any(|it| it.trim_start_matches('.').eq_ignore_ascii_case(extension))
        };
        for name in preferred {
            if self
                .language(name, "plain")
                .is_ok_and(|language| takes(&language.extensions))
            {
                return Some(name);
            }
        }
        for (name, definition) in self.own.languages.iter().chain(&self.built_in.languages) {
            if definition.extensions.as_deref().is_some_and(takes) {
                return Some(name.get_ref());
            }
        }
        None
    }

    /// How a profile's judge compares output, unless the problem says otherwise.
    pub fn comparison(&self, profile: &str) -> Mode {
        self.of_profile(profile, |it| it.compare)
    }

    pub fn customs(&self, profile: &str) -> Vec<Custom> {
        self.of_profile(profile, |it| it.customs.clone())
    }

    /// The last definition of a key wins.
    fn of_profile<T: Default>(&self, profile: &str, key: fn(&Profile) -> Option<T>) -> T {
        let mut value = T::default();
        for name in self.profile_chain(profile) {
            for tables in [&self.built_in, &self.own] {
                value = tables.profiles.get(name).and_then(key).unwrap_or(value);
            }
        }
        value
    }

    pub fn language(&self, name: &str, profile: &str) -> Result<Language> {
        let profiles = self.profile_chain(profile);
        let mut language = Language {
            name: name.to_owned(),
            title: name.to_owned(),
            customs: self.customs(profile),
            ..Language::default()
        };
        for &name in &profiles {
            for tables in [&self.built_in, &self.own] {
                let workload = tables.profiles.get(name).and_then(|it| it.workload);
                language.judge_workload = workload.or(language.judge_workload);
            }
        }
        for name in self.language_chain(name) {
            for tables in [&self.built_in, &self.own] {
                let by_profile = profiles
                    .iter()
                    .filter_map(|&profile| tables.profiles.get(profile)?.languages.get(name));
                for definition in tables.languages.get(name).into_iter().chain(by_profile) {
                    language.apply(definition);
                    if definition.title.is_some() || language.dialect_of.is_empty() {
                        language.dialect_of = name.to_owned();
                    }
                }
            }
        }
        language
            .complete()
            .map_err(|lack| SettingError::IncompleteLanguage {
                name: name.to_owned(),
                lack,
                suggestion: suggest(name, keys(&self.built_in.languages)),
            })?;
        Ok(language)
    }

    fn language_chain<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        chain(name, |name| {
            let like = |tables: &'a Tables| tables.languages.get(name)?.like.as_ref();
            like(&self.own).or(like(&self.built_in))
        })
    }

    fn profile_chain<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        chain(name, |name| {
            let like = |tables: &'a Tables| tables.profiles.get(name)?.like.as_ref();
            like(&self.own).or(like(&self.built_in))
        })
    }
}

/// A name after all that it is `like`, the most basic first.
fn chain<'a>(name: &'a str, like: impl Fn(&str) -> Option<&'a Spanned<String>>) -> Vec<&'a str> {
    let mut names = vec![name];
    while names.len() < LONGEST_CHAIN
        && let Some(base) = like(names[0])
    {
        names.insert(0, base.get_ref());
    }
    names
}

fn keys<T>(table: &Table<T>) -> impl Iterator<Item = &str> {
    table.keys().map(|key| key.get_ref().as_str())
}

fn unique<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names: Vec<&str> = names.collect();
    names.sort_unstable();
    names.dedup();
    names
}
