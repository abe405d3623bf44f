//! Who made each saved answer. An answer that a program made follows that program when it is mended.
//!
//! The record lies among the cases, so that every clone has it. It holds a checksum of each answer: one that was
//! edited since is a person's, like any that the harness did not save.

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use harness_text::clean;
use harness_text::kept_as_json;

use crate::disk;
use crate::judge::JudgeError;
use crate::model::{ByteSize, Context, FileError, Result, Verbatim};
use crate::text::document::Document;
use crate::text::names::{Root, composed, slashed};
use crate::workspace::cases::Case;

pub const FOUND: &str = "found";
pub const GENERATED: &str = "generated";
pub const FILE: &str = "made-by.json";
const LARGEST_FILE: ByteSize = ByteSize::mb(16);

/// The program that made an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Maker {
    pub program: String,
    /// It came from an archive, and is asked again only while an archive offers it.
    pub borrowed: bool,
}

kept_as_json!(Maker { program, borrowed });

struct Entry {
    /// `None` for a person.
    by: Option<Maker>,
    checksum: String,
}

kept_as_json!(Entry { by, checksum });

#[derive(Clone, Copy)]
pub enum Provenance<'a> {
    Person,
    Program(&'a Maker),
    /// It lies where the harness saves its own, and nothing says more.
    SomeReference,
}

/// The record of one folder of cases.
pub struct MadeBy {
    folder: PathBuf,
    /// By each answer's path in the folder.
    entries: BTreeMap<String, Entry>,
}

impl MadeBy {
    pub fn read(folder: &Path, root: &Root) -> Result<Self> {
        let (path, mut entries) = (folder.join(FILE), BTreeMap::new());
        if path.exists() {
            let document = Document::read(&path, root.name(&path), LARGEST_FILE)?;
            entries = serde_json::from_str(&document.text)
                .map_err(|error| Verbatim(error.to_string()))
                .context(JudgeError::DamagedRecord(root.name(&path)))?;
        }
        let folder = folder.to_owned();
        Ok(Self { folder, entries })
    }

    fn key(&self, answer: &Path) -> Option<String> {
        Some(composed(slashed(answer.strip_prefix(&self.folder).ok()?)))
    }

    pub fn provenance(&self, answer: &Path) -> Provenance<'_> {
        match self.key(answer).and_then(|key| self.entries.get(&key)) {
            Some(entry) => match &entry.by {
                Some(maker) if checksum(answer).is_ok_and(|it| it == entry.checksum) => {
                    Provenance::Program(maker)
                }
                _ => Provenance::Person,
            },
            None if self.was_saved(answer) => Provenance::SomeReference,
            None => Provenance::Person,
        }
    }

    /// Whether a person or the site gave the case's answer.
    pub fn is_given(&self, case: &Case) -> bool {
        let provenance = case.answer.as_ref().map(|answer| self.provenance(answer));
        matches!(provenance, Some(Provenance::Person))
    }

    /// Whether a file lies where hunts and `gen` save their inputs.
    pub fn was_saved(&self, file: &Path) -> bool {
        let is_inside = |name| file.starts_with(self.folder.join(name));
        is_inside(FOUND) || is_inside(GENERATED)
    }

    pub fn makers(&self) -> impl Iterator<Item = &Maker> {
        self.entries.values().filter_map(|entry| entry.by.as_ref())
    }

    /// Notes who made `content`, which is about to become the file `answer`.
    pub fn record(
        mut self,
        answer: &Path,
        content: &Path,
        by: Option<Maker>,
        root: &Root,
    ) -> Result<()> {
        let Some(key) = self.key(answer) else {
            return Ok(());
        };
        if by.is_none() && !self.was_saved(answer) && !self.entries.contains_key(&key) {
            return Ok(());
        }
        let checksum = checksum(content)?;
        self.entries.insert(key, Entry { by, checksum });
        let text = serde_json::to_string_pretty(&self.entries).map_err(io::Error::from)? + "\n";
        let path = self.folder.join(FILE);
        disk::replace(&path, text.as_bytes())
            .with_context(|| FileError::CannotWrite(root.name(&path)))
    }
}

/// It is stored, so it may never change. Line ends do not count, since Git may convert them.
fn checksum(answer: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (clean::open(answer)?, harness_text::Checksum::default());
    let mut buffer = [0; 16 << 10];
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.write(&buffer[..count]);
    }
    Ok(format!("{:016x}", hasher.finish() as u64))
}
