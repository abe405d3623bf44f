//! Finding the cases in a folder.

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};

use harness_text::clean;
use walkdir::{DirEntry, WalkDir};

use super::errors::CaseFault;
use super::naming::{self, Named, Side};
use crate::model::{ByteSize, Context, Diagnostic, FileError, Result};
use crate::text::names::{Root, composed, natural, slashed};

const DEEPEST: usize = 32;
const MOST_ENTRIES: usize = 250_000;
const LARGEST_CASE: ByteSize = ByteSize::mb(2048);

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct FoundCases {
    /// In natural order.
    pub cases: Vec<Case>,
    pub warnings: Vec<Diagnostic>,
}

/// A file whose name is that of an input or an answer.
struct CaseFile {
    named: Named,
    path: PathBuf,
}

/// Every file below `folder` but litter and what `skip` names, through links but not in circles.
/// A broken link is listed, so that its reader can say so.
pub fn walk(folder: &Path, root: &Root, skip: impl Fn(&Path) -> bool) -> Result<Vec<PathBuf>> {
    let leads_back = |entry: &DirEntry| {
        entry.path_is_symlink()
            && entry.path().canonicalize().is_ok_and(|target| {
                let starts_below = |path: &Path| {
                    path.canonicalize()
                        .is_ok_and(|path| path.starts_with(&target))
                };
                starts_below(folder) || entry.path().parent().is_some_and(starts_below)
            })
    };
    let wanted = |entry: &DirEntry| {
        !naming::is_litter(&entry.file_name().to_string_lossy())
            && !entry.path().strip_prefix(folder).is_ok_and(&skip)
            && !leads_back(entry)
    };
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1);
    let mut files = Vec::new();
    for (count, entry) in entries.into_iter().filter_entry(wanted).enumerate() {
        if count >= MOST_ENTRIES {
            let (folder, most) = (root.name(folder), MOST_ENTRIES);
            return Err(CaseFault::TooManyFiles { folder, most }.into());
        }
        match entry {
            Ok(entry) if entry.depth() > DEEPEST => {
                let (path, deepest) = (root.name(entry.path()), DEEPEST);
                return Err(CaseFault::TooDeep { path, deepest }.into());
            }
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                let path = error.path().unwrap_or(folder).to_owned();
                let is_broken_link = path.is_symlink() && !path.exists();
                if !is_broken_link {
                    let reason = io::Error::from(io::Error::from(error).kind());
                    return Err(reason).context(FileError::CannotRead(root.name(&path)));
                }
                if !naming::is_litter(&path.file_name().unwrap_or_default().to_string_lossy()) {
                    files.push(path);
                }
            }
        }
    }
    Ok(files)
}

/// A folder that does not exist has no cases.
pub fn find(folder: &Path, root: &Root) -> Result<FoundCases> {
    let mut found = FoundCases::default();
    if !folder.is_dir() {
        // The link may be the folder itself, or `cases` above it.
        for path in folder.ancestors().take(2) {
            refuse_broken_link(path, root)?;
        }
        return Ok(found);
    }
    let holds_sources =
        |path: &Path| path == Path::new("programs") || path == Path::new("attempts");
    let mut strays = Vec::new();
    let mut groups: BTreeMap<String, Vec<CaseFile>> = BTreeMap::new();
    for path in walk(folder, root, holds_sources)? {
        let inner = path.strip_prefix(folder).unwrap_or(&path);
        let named = naming::classify(inner);
        if named.as_ref().is_none_or(|named| named.side == Side::Bare) {
            refuse_broken_link(&path, root)?;
            strays.push(slashed(inner));
        }
        if let Some(named) = named {
            let group = groups.entry(named.key.to_lowercase()).or_default();
            group.push(CaseFile { named, path });
        }
    }
    if let [first, rest @ ..] = &naming::look_like_inputs(&strays)[..] {
        let (first, more) = (root.name(&folder.join(first)), rest.len());
        found
            .warnings
            .push(CaseFault::UnknownNaming { first, more }.into());
    }
    for mut group in groups.into_values() {
        group.sort_by(|a, b| a.path.cmp(&b.path));
        pair(&group, root, &mut found)?;
    }
    rename_namesakes(&mut found.cases, folder);
    found.cases.sort_by(|a, b| natural(&a.name, &b.name));
    Ok(found)
}

/// Whether a link leads nowhere, and by its name may have led to a folder. `notes.md` did not, and `data.v2` may have.
pub(super) fn is_lost_folder(path: &Path) -> bool {
    let extension = path.extension().map(|it| it.as_encoded_bytes());
    let is_a_file =
        extension.is_some_and(|it| it.len() <= 4 && it.iter().all(u8::is_ascii_alphabetic));
    !is_a_file && path.is_symlink() && !path.exists()
}

/// A pass without the cases behind it would be no pass.
fn refuse_broken_link(path: &Path, root: &Root) -> Result<()> {
    if is_lost_folder(path) {
        let (link, target) = (root.name(path), slashed(&path.read_link()?));
        return Err(CaseFault::BrokenLink { link, target }.into());
    }
    Ok(())
}

/// Cases that would share a name, as `1.in` and `input1.txt` do, are called by their inputs' paths.
fn rename_namesakes(cases: &mut [Case], folder: &Path) {
    let mut counts: HashMap<String, usize> = HashMap::new();
    for case in cases.iter() {
        *counts.entry(case.name.clone()).or_default() += 1;
    }
    for case in cases {
        if counts[&case.name] > 1 {
            case.name = composed(slashed(
                case.input.strip_prefix(folder).unwrap_or(&case.input),
            ));
        }
    }
}

/// Makes cases of files whose keys differ at most in letter case.
fn pair(group: &[CaseFile], root: &Root, found: &mut FoundCases) -> Result<()> {
    let (answers, mut inputs): (Vec<&CaseFile>, Vec<&CaseFile>) = group
        .iter()
        .partition(|file| file.named.side == Side::Answer);
    inputs.retain(|input| input.named.side == Side::Input || !answers.is_empty());
    if inputs.is_empty() {
        for answer in &answers {
            let answer = root.name(&answer.path);
            found
                .warnings
                .push(CaseFault::AnswerWithoutInput { answer }.into());
        }
    }
    for input in &inputs {
        // Where `A.in` and `a.in` both exist, each keeps the answer that is spelled like it.
        let mut own: Vec<&Path> = Vec::new();
        for answer in &answers {
            let is_spelled_like = |input: &&CaseFile| input.named.key == answer.named.key;
            if is_spelled_like(input) || !inputs.iter().any(is_spelled_like) {
                own.push(&answer.path);
            }
        }
        for path in own.iter().copied().chain([input.path.as_path()]) {
            check_file(path).with_context(|| FileError::CannotRead(root.name(path)))?;
        }
        for other in own.iter().skip(1) {
            if !clean::same(own[0], other)
                .with_context(|| FileError::CannotRead(root.name(other)))?
            {
                return Err(Diagnostic::new(CaseFault::DifferentAnswers {
                    input: root.name(&input.path),
                    first: root.name(own[0]),
                    second: root.name(other),
                }));
            }
        }
        found.cases.push(Case {
            name: input.named.name.clone(),
            input: input.path.clone(),
            answer: own.first().map(|path| path.to_path_buf()),
        });
    }
    Ok(())
}

fn check_file(path: &Path) -> Result<()> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(FileError::NotOrdinary.into());
    }
    if metadata.len() > LARGEST_CASE.0 {
        return Err(CaseFault::TooLarge {
            limit: LARGEST_CASE,
        }
        .into());
    }
    Ok(())
}
