//! Which files a compiler read, and whether they changed under it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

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
