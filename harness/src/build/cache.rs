//! Fingerprints of content, and the lists of files that compilers say they read.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::SystemTime;

use harness_system::patiently;
use serde::Serialize;
use serde::de::DeserializeOwned;
use twox_hash::XxHash3_128;

#[derive(Clone, Default)]
pub struct Fingerprint(XxHash3_128);

impl Fingerprint {
    pub fn text(mut self, text: impl AsRef<[u8]>) -> Self {
        self.0.write(&text.as_ref().len().to_le_bytes());
        self.0.write(text.as_ref());
        self
    }

    /// A file that cannot be read counts too, as something that no content equals.
    pub fn content(mut self, path: &Path) -> Self {
        let mut buffer = [0; 16 * 1024];
        let length = File::open(path).and_then(|mut file| {
            let mut length = 0;
            while let count @ 1.. = file.read(&mut buffer)? {
                self.0.write(&buffer[..count]);
                length += count;
            }
            Ok(length)
        });
        self.text(format!("{:?}", length.ok()))
    }

    pub fn files(self, paths: &[PathBuf]) -> Self {
        paths.iter().fold(self, |print, path| {
            print
                .text(path.as_os_str().as_encoded_bytes())
                .content(path)
        })
    }

    pub fn finish(&self) -> String {
        format!("{:024x}", self.0.finish_128() >> 32)
    }
}

/// Whether a build that began at `start` surely saw these files as they are now.
pub fn untouched_since(start: SystemTime, files: &[PathBuf]) -> bool {
    let during = start..SystemTime::now();
    files.iter().all(|file| {
        file.metadata()
            .and_then(|it| it.modified())
            .is_ok_and(|time| !during.contains(&time))
    })
}

/// The time by the clock that dates files, which can lag behind the system's own.
pub fn file_clock(folder: &Path) -> io::Result<SystemTime> {
    let probe = folder.join("clock");
    fs::write(&probe, "now")?;
    let time = probe.metadata()?.modified();
    fs::remove_file(probe).and(time)
}

/// The prerequisites of the first rule in a file that is written for `make`.
pub fn read_depfile(path: &Path) -> Option<Vec<PathBuf>> {
    let text = String::from_utf8_lossy(&fs::read(path).ok()?)
        .replace("\r\n", "\n")
        .replace("\\\n", " ");
    // The blank is for a rule with no prerequisites, which Cargo writes for a downloaded crate.
    let line = format!("{} ", text.lines().next()?);
    let rule = line.split_once(": ")?.1.replace("\\ ", "\0");
    let paths = rule.split(' ').filter(|word| !word.is_empty());
    Some(
        paths
            .map(|word| {
                word.replace('\0', " ")
                    .replace("\\#", "#")
                    .replace("$$", "$")
                    .into()
            })
            .collect(),
    )
}

/// Replaces a file in one step, so that another harness never reads half of it.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    static DRAFTS: AtomicUsize = AtomicUsize::new(0);
    let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
    let draft = path.with_extension(format!("{}-{number}.tmp", std::process::id()));
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(&draft, content)?;
    patiently(|| fs::rename(&draft, path))
}

pub fn write_json(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_whole(path, &serde_json::to_vec(value)?)
}

/// `None` for a file that is missing or damaged, which only means that the work is done again.
pub fn read_json<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Removes all but the newest few folders. Another harness may still be running one of those.
pub fn prune(parent: &Path, current: &Path) {
    const KEPT: usize = 2;
    let paths = parent
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut folders: Vec<PathBuf> = paths
        .filter(|path| path.is_dir() && path != current)
        .collect();
    folders.sort_by_cached_key(|path| path.metadata().and_then(|it| it.modified()).ok());
    for folder in folders.iter().rev().skip(KEPT) {
        let _ = fs::remove_dir_all(folder);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_lists_its_prerequisites_or_none() {
        let file = tempfile::NamedTempFile::new().unwrap();
        for (rule, expected) in [
            ("a: b\\ c \\\n d\nb:", &["b c", "d"][..]),
            ("C:\\a.rlib:\n", &[]),
        ] {
            fs::write(&file, rule).unwrap();
            assert_eq!(
                read_depfile(file.path()).unwrap(),
                Vec::from_iter(expected.iter().map(PathBuf::from))
            );
        }
    }
}
