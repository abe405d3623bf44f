//! The index of one repository of accepted solutions.
//!
//! Surveying 100,000 files takes seconds, so the result is kept in the user's cache, for all workspaces. It is one
//! text with sorted lines, which is searched as it lies: a line for each solution under its problem's id, and one
//! more under LeetCode's slug.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::clues::is_slug;
use super::survey::Located;
use super::{Material, Survey, Workspace};
use crate::disk;
use crate::store::{self, Fingerprint, Shelf, Store};
use crate::text::document::decode;
use crate::text::names::{composed, slashed};

/// What people call a folder or a file of attempts that the judge did not take.
#[rustfmt::skip]
const FAILURES: [&str; 16] = [
    "rejected", "wrong", "fail", "failed", "unsolved", "wa", "tle", "mle", "오답", "실패", "틀림", "틀린문제", "미해결", "미완성",
    "시간초과", "메모리초과",
];
/// A folder with one of these is a problem's package, whose sources have other roles.
const PACKAGE_MARKS: [&str; 2] = ["metadata.yaml", "problem.yaml"];

pub struct Collection {
    pub folder: PathBuf,
    lines: String,
}

/// One solution. Its paths start at the collection's folder.
#[derive(Clone, Copy, PartialEq)]
pub struct IndexLine<'a> {
    /// Empty for a file that only its slug names.
    pub id: &'a str,
    /// From the link in its README, or else guessed from a name.
    pub slug: &'a str,
    pub source: &'a str,
    /// Empty if there is none.
    pub readme: &'a str,
}

/// The index holds while these have their dates.
struct Watched(Vec<(PathBuf, Option<SystemTime>)>);

fn date_of(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

impl Watched {
    /// Git rewrites its index with every pull and checkout. Without Git, a folder's date tells of a new file.
    fn of(folder: &Path) -> Self {
        let mut paths = vec![folder.to_owned(), folder.join(".git/index")];
        if !paths[1].is_file() {
            let is_wanted =
                |it: &walkdir::DirEntry| it.file_type().is_dir() && it.file_name() != "target";
            let folders = WalkDir::new(folder)
                .min_depth(1)
                .into_iter()
                .filter_entry(is_wanted);
            paths.extend(folders.flatten().map(|it| it.into_path()));
        }
        Self(
            paths
                .into_iter()
                .map(|path| (path.clone(), date_of(&path)))
                .collect(),
        )
    }

    fn is_current(&self) -> bool {
        self.0.iter().all(|(path, date)| date_of(path) == *date)
    }
}

impl Collection {
    pub fn open(folder: PathBuf, workspace: &Workspace) -> Self {
        // The largest of all archives holds only packages.
        if folder.join("testcase/boj").is_dir() {
            return Self {
                folder,
                lines: String::new(),
            };
        }
        let whole = super::absolute(&folder);
        let languages = workspace.config.catalog.extensions().join(" ");
        let key = Fingerprint::of_this_harness()
            .text(whole.as_os_str().as_encoded_bytes())
            .text(languages);
        let store = Store::at(store::users_folder());
        let entry = store.entry(Shelf::Collections, &key);
        let (index, dates) = (entry.join("index.txt"), entry.join("dates.json"));
        if store::read_json(&dates).is_some_and(|it| Watched(it).is_current())
            && let Ok(lines) = fs::read_to_string(&index)
        {
            return Self { folder, lines };
        }
        let (watched, lines) = (Watched::of(&whole), survey(&whole, workspace));
        // Without these files the next command is only slower.
        let _ = disk::replace(&index, lines.as_bytes())
            .and_then(|()| store::write_json(&dates, &watched.0));
        Self { folder, lines }
    }

    /// The solutions under an id or a slug.
    pub fn find<'a>(&'a self, key: &str) -> Vec<IndexLine<'a>> {
        let (text, wanted) = (self.lines.as_bytes(), format!("{key}\t"));
        let line_around = |at: usize| memchr::memrchr(b'\n', &text[..at]).map_or(0, |end| end + 1);
        let (mut low, mut high) = (0, text.len());
        while low < high {
            let middle = (low + high) / 2;
            if &text[line_around(middle)..] < wanted.as_bytes() {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        let lines = self.lines[line_around(low)..]
            .lines()
            .map_while(|line| line.strip_prefix(&wanted));
        let line = |fields: &'a str| match Vec::from_iter(fields.split('\t'))[..] {
            [id, slug, source, readme] => Some(IndexLine {
                id,
                slug,
                source,
                readme,
            }),
            _ => None,
        };
        lines.filter_map(line).collect()
    }
}

fn survey(folder: &Path, workspace: &Workspace) -> String {
    let survey = Survey::of(&[folder.to_owned()], workspace).unwrap_or_default();
    let inside = |path: &Path| slashed(path.strip_prefix(folder).unwrap_or(path));
    let mut lines = Vec::new();
    let mut add = |id: &str, slug: &str, file: &Path, readme: Option<&PathBuf>| {
        let readme = readme.map(|it| inside(it)).unwrap_or_default();
        let fields = [id, slug, &inside(file), &readme];
        if !fields.iter().any(|it| it.contains(['\t', '\n', '\r'])) && seems_accepted(file, folder)
        {
            let keys = [id, slug].into_iter().filter(|key| !key.is_empty());
            lines.extend(keys.map(|key| format!("{key}\t{}\n", fields.join("\t"))));
        }
    };
    for Located { file, problem } in &survey.solutions {
        let readme = problem
            .materials
            .iter()
            .find_map(|material| match material {
                Material::Readme(path) => Some(path),
                _ => None,
            });
        let slug = match &problem.slug {
            Some(slug) => slug.text.clone(),
            None if problem.id.starts_with("leetcode_") => slug_of_title(&problem.title),
            None => String::new(),
        };
        add(&problem.id, &slug, file, readme);
    }
    for file in &survey.passed_over.nameless {
        add(
            "",
            slug_in_name(file).as_deref().unwrap_or_default(),
            file,
            None,
        );
    }
    lines.sort_unstable();
    lines.concat()
}

/// `two-sum`, for `two-sum.py` or `two_sum.rs`.
pub fn slug_in_name(file: &Path) -> Option<String> {
    let slug = file.file_stem()?.to_str()?.replace('_', "-");
    is_slug(&slug).then_some(slug)
}

fn slug_of_title(title: &str) -> String {
    let title = title
        .to_ascii_lowercase()
        .replace(['\'', '(', ')', ',', '.'], "");
    let words = title.split(|it: char| !it.is_ascii_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
}

/// Whether nothing around a source says that it failed, or that it is no solution at all.
fn seems_accepted(file: &Path, collection: &Path) -> bool {
    let is_failure = |name: &str| FAILURES.contains(&name.replace(' ', "").to_lowercase().as_str());
    let mut folders = file.ancestors().skip(1).take_while(|it| *it != collection);
    let is_misplaced = |folder: &Path| {
        is_failure(&composed(folder.file_name().unwrap_or_default()))
            || PACKAGE_MARKS.iter().any(|mark| folder.join(mark).exists())
    };
    // In a title, where blanks or dashes part the words, they mean nothing.
    let stem = composed(file.file_stem().unwrap_or_default());
    let is_marked = stem.contains(['_', '(']) && stem.split(['_', '(', ')']).any(is_failure);
    // A backup of all one's submissions keeps each verdict beside its source.
    let record = fs::read(file.with_extension("json")).map(|it| decode(&it));
    let was_rejected =
        record.is_ok_and(|it| it.contains("\"result\"") && !it.contains("맞았습니다"));
    !is_marked && !was_rejected && !folders.any(is_misplaced)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_finds_exactly_the_lines_of_its_key() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let keys = Vec::from_iter(
                (0..random.usize(..30)).map(|_| format!("boj_{}", random.usize(..25))),
            );
            let mut lines = Vec::from_iter(
                keys.iter()
                    .map(|key| format!("{key}\t{key}\t\t풀이.py\t\n")),
            );
            lines.sort();
            let collection = Collection {
                folder: PathBuf::new(),
                lines: lines.concat(),
            };
            for key in (0..26).map(|number| format!("boj_{number}")) {
                let count = keys.iter().filter(|it| **it == key).count();
                assert_eq!(collection.find(&key).len(), count, "{key} in {keys:?}");
            }
        }
    }
}
